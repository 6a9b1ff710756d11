"""Made-up logs, with events shaped as Rasa stores them."""

import json
import random
import uuid
from dataclasses import asdict

from rasa_emotion.labels import LABELS, MOOD_WEIGHTS
from rasa_emotion.mood import follow
from rasa_emotion.reading import Reading

# 2024-03-04, a Monday, at midnight UTC.
START = 1_709_510_400
DAY = 86_400
PLANTED = "utter_no_refunds"
TEXTS = {
    "neutral": "what time do you open",
    "happy": "thank you so much, I love it! I am so happy",
    "sad": "I am so sad and heartbroken, I could cry",
    "angry": "I hate this useless bot",
}


class Log:
    """One user's tracker. Each method adds events, and returns the log."""

    def __init__(self, sender="user", time=START):
        self.sender, self.time, self.events = sender, time, []
        self.session()

    def add(self, kind, **fields):
        self.time += 1
        self.events.append({"event": kind, "timestamp": self.time, **fields})
        return self

    def session(self):
        self._emotion = None
        self.add("action", name="action_session_start").add("session_started")
        return self.add("action", name="action_listen")

    def user(self, label, text=None, intent="ask", confidence=0.91, stored=True):
        parse_data = {"intent": {"name": intent, "confidence": 1.0}, "entities": []}
        if stored:
            scores = {**dict.fromkeys(LABELS, (1 - confidence) / 3), label: confidence}
            self._emotion = follow(self._emotion, Reading(label, confidence, scores), MOOD_WEIGHTS)
            parse_data["emotion"] = asdict(self._emotion)
        text = TEXTS[label] if text is None else text
        return self.add("user", text=text, parse_data=parse_data, message_id=uuid.uuid4().hex)

    def press(self, intent):
        return self.user(None, f"/{intent}", intent, stored=False)

    def bot(self, name, text="Here you are.", trigger=None):
        self.add("action", name=name, metadata={"emotion_trigger": trigger} if trigger else {})
        self.add("bot", text=text, metadata={"utter_action": name})
        return self.add("action", name="action_listen")

    def offer(self):
        return self.bot("utter_offer_human", "A person?", trigger="angry, 2 in a row")

    @property
    def record(self):
        return {"sender_id": self.sender, "events": self.events}


def save(path, logs):
    """Write a JSON list of trackers, one at a time."""
    with path.open("w", encoding="utf-8") as file:
        file.write("[")
        for number, log in enumerate(logs):
            file.write(",\n" * bool(number) + json.dumps(log.record))
        file.write("]")
    return path


def traffic(conversations, unscored=0.0, seed=0):
    """Conversations of five messages over 60 days.

    Users turn angry after `PLANTED` 35% of the time, and after other responses 6%. Of the
    responses, a few hundred are so rare that some will anger all who saw them.
    """
    chance = random.Random(seed)
    for number in range(conversations):
        log = Log(f"user{number}", START + chance.randrange(60 * DAY))
        label, stored = "neutral", chance.random() >= unscored
        for _ in range(5):
            topic = chance.randrange(30)
            name = PLANTED if topic == 0 else f"utter_answer_{topic}"
            if chance.random() < 80 / conversations:
                name = f"utter_rare_{chance.randrange(300)}"
            log.user(label, intent=f"ask_{topic}", stored=stored).bot(name)
            angry = chance.random() < (0.35 if name == PLANTED else 0.06)
            label = "angry" if angry else chance.choices(LABELS[:3], (85, 12, 3))[0]
        yield log
