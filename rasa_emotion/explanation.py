"""Finding what drove a reading, by leaving words and turns out."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace

import numpy as np

from rasa_emotion.card import Card
from rasa_emotion.encoding.cleaning import CHARACTERS_PER_TOKEN, shortened
from rasa_emotion.reading import Reading
from rasa_emotion.window import Window


@dataclass(frozen=True, slots=True)
class WordWeight:
    """A word, where it stands in its turn, and what it adds to the label's log-odds."""

    turn: str
    text: str
    start: int
    end: int
    weight: float


@dataclass(frozen=True, slots=True)
class Explanation:
    """A reading, with the weight of each word and turn of the window as the model cut it."""

    reading: Reading
    words: tuple[WordWeight, ...]
    turns: dict[str, float]
    window: Window


def explain(window: Window, logits: Callable[[Window], np.ndarray], card: Card) -> Explanation:
    whole = logits(window)
    reading = Reading.from_logits(card.labels, whole)
    label = card.labels.index(reading.label)
    limits = [budget * CHARACTERS_PER_TOKEN for budget in reversed(card.encoding["budgets"])]
    window = Window(*map(shortened, window.turns, limits))

    def fall(turn: str, text: str) -> float:
        return _log_odds(whole, label) - _log_odds(logits(replace(window, **{turn: text})), label)

    words, turns = [], {}
    for turn, text in asdict(window).items():
        turns[turn] = fall(turn, "")
        for word in re.finditer(r"\S+", text):
            start, end = word.span()
            # Leaving a word out shows nothing where another says the same, as in a string of
            # insults. So it is also weighed as the only word of its turn.
            last, first = fall(turn, text[:start] + text[end:]), turns[turn] - fall(turn, word[0])
            weight = (last + first) / 2
            words.append(WordWeight(turn, word[0], start, end, weight))
    return Explanation(reading, tuple(words), turns, window)


def _log_odds(logits: np.ndarray, label: int) -> float:
    return float(logits[label] - np.logaddexp.reduce(np.delete(logits, label)))
