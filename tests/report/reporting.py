"""Reading a source as the command does, up to the tally."""

from functools import cache

from rasa_emotion import Detector
from rasa_emotion.report.conversations import conversations
from rasa_emotion.report.scoring import scored
from rasa_emotion.report.sources import open_store
from rasa_emotion.report.tally import Tally
from rasa_emotion.report.tracker import tracker_of

detector = cache(Detector.load)


def read(source, timeout=60):
    return list(conversations(open_store(source, timeout).trackers))


def sessions(*logs):
    return list(conversations(tracker_of(log.record, "log", None) for log in logs))


def tally_of(found):
    tally = Tally(detector().card.mood_weights)
    for conversation in scored(found, detector()):
        tally.add(conversation)
    return tally
