"""The vocabulary of the BiLSTM."""

from __future__ import annotations

import json

from rasa_emotion.encoding.social import SocialText

PADDING, UNKNOWN, EMPTY = range(3)
RESERVED = 3


class Words:
    """The tokenizer file maps each word to its count, in the order of their ids."""

    def __init__(self, tokenizer: bytes) -> None:
        counts = json.loads(tokenizer)
        self._ids = {word: number for number, word in enumerate(counts, RESERVED)}
        self._text = SocialText(counts)

    def ids(self, text: str) -> list[int]:
        return [self._ids.get(token, UNKNOWN) for token in self._text.tokens(text)]

    def framed(self, ids: list[int], turn: int) -> list[int]:
        return ids or [EMPTY]
