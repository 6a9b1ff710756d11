"""Window to ids: the one path that serving, training and evaluation share."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from rasa_emotion.encoding.cleaning import CHARACTERS_PER_TOKEN, clean, ends
from rasa_emotion.window import Window

# The order of the turns in a model's input, and their numbers in `turns`.
CURRENT, BOT, EARLIER = range(3)


class Vocabulary(Protocol):
    def ids(self, text: str) -> list[int]:
        """The ids of one cleaned turn."""

    def framed(self, ids: list[int], turn: int) -> list[int]:
        """A turn's ids with the control tokens that its architecture needs."""


@dataclass(frozen=True)
class Encoder:
    """A vocabulary, and the most tokens read of the current, bot and earlier turns."""

    vocabulary: Vocabulary
    budgets: tuple[int, ...]

    def encode(self, window: Window) -> tuple[np.ndarray, np.ndarray]:
        """The window's ids, and the turn that each belongs to."""
        ids: list[int] = []
        turns: list[int] = []
        for turn, (text, budget) in enumerate(zip(window.turns[::-1], self.budgets, strict=True)):
            text = clean(text, budget * CHARACTERS_PER_TOKEN)
            own = ends(self.vocabulary.ids(text), budget) if text else []
            own = self.vocabulary.framed(own, turn)
            ids += own
            turns += [turn] * len(own)
        return np.array(ids, np.int32), np.array(turns, np.int32)


def load_encoder(settings: dict[str, Any], tokenizer: bytes) -> Encoder:
    """The encoder that a card's `encoding` and a folder's tokenizer file describe."""
    vocabulary: Vocabulary
    # Each kind is imported on demand, to keep the other's library out of the start-up time.
    if settings["kind"] == "subwords":
        from rasa_emotion.encoding.subwords import Subwords

        vocabulary = Subwords(tokenizer, settings["start_id"], settings["end_id"])
    else:
        from rasa_emotion.encoding.words import Words

        vocabulary = Words(tokenizer)
    return Encoder(vocabulary, tuple(settings["budgets"]))
