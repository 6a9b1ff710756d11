"""A reading in its place in a conversation: the streak and the mood."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from rasa_emotion.reading import Reading

# The share of the mood that the newest message decides.
NEWEST_SHARE = 0.5


@dataclass(frozen=True, slots=True)
class Emotion:
    """What a message's top-level `emotion` key holds."""

    label: str
    confidence: float
    scores: dict[str, float]
    # User messages in a row with this label, this one included.
    streak: int
    # An exponential average over the conversation session, from -1 to 1.
    mood: float


def follow(previous: Emotion | None, reading: Reading, weights: Mapping[str, float]) -> Emotion:
    """Carry the streak and the mood on to a new reading. A session starts at a mood of 0."""
    valence = sum(weights.get(label, 0.0) * score for label, score in reading.scores.items())
    mood = NEWEST_SHARE * valence + (1 - NEWEST_SHARE) * (previous.mood if previous else 0.0)
    streak = previous.streak + 1 if previous and previous.label == reading.label else 1
    # Rounding can lift a sum of probabilities just past 1.
    mood = max(-1.0, min(1.0, mood))
    return Emotion(reading.label, reading.confidence, reading.scores, streak, mood)
