"""All that the page says, gathered in one pass. Only the worst conversations are kept."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping

from rasa_emotion.labels import MOOD_WEIGHTS
from rasa_emotion.report.conversations import Conversation, Firing
from rasa_emotion.report.outcomes import Outcome, outcomes
from rasa_emotion.report.ranking import Ranking, answers
from rasa_emotion.report.shortlist import Shortlist
from rasa_emotion.report.timeline import HOUR

WORST = 10


class Tally:
    def __init__(self, mood_weights: Mapping[str, float]) -> None:
        # Stored readings may have the standard labels where the model has others.
        weights = {**MOOD_WEIGHTS, **mood_weights}
        self.upset = frozenset(label for label, weight in weights.items() if weight < 0)
        self.labels: Counter[str] = Counter()
        self.stored = 0
        self.hours: dict[int, Counter[str]] = defaultdict(Counter)
        # Conversations by the label of their last message.
        self.endings: Counter[str] = Counter()
        self.ever_upset = 0
        self.responses = Ranking()
        self.intents = Ranking()
        # For each response, a wording after which a user turned.
        self.wordings: dict[str, str] = {}
        self.triggers: dict[Firing, Counter[Outcome]] = defaultdict(Counter)
        self.worst: Shortlist[Conversation] = Shortlist(WORST)

    @property
    def messages(self) -> int:
        return self.labels.total()

    @property
    def conversations(self) -> int:
        """Those in which the user typed something."""
        return self.endings.total()

    @property
    def ended_upset(self) -> int:
        return sum(self.endings[label] for label in self.upset)

    def add(self, conversation: Conversation) -> None:
        """Count a conversation whose messages all have readings."""
        for message in conversation.messages:
            assert message.emotion
            self.labels[message.emotion.label] += 1
            self.stored += message.was_stored
            if message.time:
                self.hours[int(message.time // HOUR)][message.emotion.label] += 1
        for answer in answers(conversation, self.upset):
            self.responses.add((reply.name for reply in answer.replies), answer.turned)
            self.intents.add([answer.intent], answer.turned)
            for reply in answer.replies:
                if answer.turned and reply.name and reply.text:
                    self.wordings.setdefault(reply.name, reply.text)
        for firing, outcome in outcomes(conversation, self.upset):
            self.triggers[firing][outcome] += 1
        if emotions := conversation.emotions:
            self.endings[emotions[-1].label] += 1
        if lows := [emotion.mood for emotion in emotions if emotion.label in self.upset]:
            self.ever_upset += 1
            self.worst.offer(-sum(lows), conversation)
