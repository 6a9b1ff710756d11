"""The vocabulary of a BERT-family encoder."""

from __future__ import annotations

import re

from tokenizers import Tokenizer

from rasa_emotion.encoding import CURRENT

_SHOUTING = re.compile(r"\b[A-Z]{3,}\b(?:[ ']+[A-Z]+\b)*")


class Subwords:
    """Reads a window as `[CLS] current [SEP] bot [SEP] earlier [SEP]`, less its empty turns."""

    def __init__(self, tokenizer: bytes, start_id: int, end_id: int) -> None:
        self._tokenizer = Tokenizer.from_str(tokenizer.decode())
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        # Despite its name, this makes a typed "[SEP]" ordinary text.
        self._tokenizer.encode_special_tokens = True
        self._start, self._end = start_id, end_id
        self._uncased = self._split("Word") == self._split("word")

    def ids(self, text: str) -> list[int]:
        if self._uncased:
            text = _SHOUTING.sub(r"¡ \g<0>", text)
        return self._split(text)

    def framed(self, ids: list[int], turn: int) -> list[int]:
        if turn == CURRENT:
            return [self._start, *ids, self._end]
        return [*ids, self._end] if ids else []

    def _split(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids)
