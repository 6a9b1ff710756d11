"""Which responses and intents come right before a calm user gets upset."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field

from rasa_emotion.mood import Emotion
from rasa_emotion.report.conversations import Conversation, Message, Press, Reply

# From two angry messages, one happy message or two neutral ones lift the mood above this.
# A bare "no" to the offer of a person does not.
LOW_MOOD = -0.25
Z_95 = 1.959964
# With fewer answers than this, a name that does not stand out goes to the end of the list.
ENOUGH = 10
# The risk that luck alone makes any name of a list stand out.
FALSE_ALARM = 0.01


@dataclass(frozen=True, slots=True)
class Answer:
    """A calm user's turn, what the bot replied, and whether the user's next turn was upset."""

    intent: str | None
    replies: list[Reply]
    turned: bool


@dataclass(frozen=True, slots=True)
class Rank:
    name: str
    turned: int
    answers: int
    low: float
    high: float
    stands_out: bool

    @property
    def rate(self) -> float:
        return self.turned / self.answers

    @property
    def is_rare(self) -> bool:
        return self.answers < ENOUGH and not self.stands_out


@dataclass
class Ranking:
    answers: Counter[str] = field(default_factory=Counter)
    turned: Counter[str] = field(default_factory=Counter)
    all_answers: int = 0
    all_turned: int = 0

    def add(self, names: Iterable[str | None], turned: bool) -> None:
        self.all_answers += 1
        self.all_turned += turned
        for name in filter(None, set(names)):
            self.answers[name] += 1
            self.turned[name] += turned

    @property
    def usual_rate(self) -> float:
        return self.all_turned / max(self.all_answers, 1)

    def ranks(self) -> list[Rank]:
        """The names after which anyone turned, by the low end of their intervals."""
        ranks = []
        for name, turned in (+self.turned).items():
            answers = self.answers[name]
            luck = chance_of_at_least(turned, answers, self.usual_rate) * len(self.answers)
            ranks.append(Rank(name, turned, answers, *wilson(turned, answers), luck < FALSE_ALARM))
        # The interval alone would put one out of one, from 21%, above 200 out of 1,000.
        return sorted(ranks, key=lambda r: (not r.stands_out, r.is_rare, -r.low, r.name))


def is_calm(emotion: Emotion, upset: Collection[str]) -> bool:
    return emotion.label not in upset and emotion.mood >= LOW_MOOD


def answers(conversation: Conversation, upset: Collection[str]) -> Iterator[Answer]:
    """Each turn that a user took while calm."""
    # None until the user has shown either: one who arrives angry was not angered by the greeting.
    calm: bool | None = None
    intent, replies = None, list[Reply]()
    for step in conversation.steps:
        if isinstance(step, Reply):
            replies.append(step)
        elif isinstance(step, Message | Press):
            emotion = step.emotion if isinstance(step, Message) else None
            if calm:
                yield Answer(intent, replies, emotion is not None and emotion.label in upset)
            if emotion:
                calm = is_calm(emotion, upset)
            elif calm is None and replies:
                # The user chose this button. A payload before any reply is the widget's own.
                calm = True
            intent, replies = step.intent, []


def wilson(hits: int, trials: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share."""
    centre = hits + Z_95**2 / 2
    spread = Z_95 * math.sqrt(hits * (trials - hits) / trials + Z_95**2 / 4)
    scale = trials + Z_95**2
    return max(0.0, (centre - spread) / scale), min(1.0, (centre + spread) / scale)


def chance_of_at_least(hits: int, trials: int, rate: float) -> float:
    """The binomial distribution's upper tail."""
    if not 0 < rate < 1:
        return float(hits <= trials * rate)
    return sum(
        math.exp(
            math.lgamma(trials + 1)
            - math.lgamma(count + 1)
            - math.lgamma(trials - count + 1)
            + count * math.log(rate)
            + (trials - count) * math.log1p(-rate)
        )
        for count in range(hits, trials + 1)
    )
