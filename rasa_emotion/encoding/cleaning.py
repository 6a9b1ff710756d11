"""Making any text short and tame before a tokenizer or a costly regex sees it."""

from __future__ import annotations

import re
import unicodedata
from typing import TypeVar

import emoji

# Generous, so that the budget of tokens and not this cut decides what ordinary text loses.
CHARACTERS_PER_TOKEN = 8
# ekphrasis's patterns take cubic time on one unbroken run, such as "a-a-a-…@aaa…".
LONGEST_WORD = 60

_PUNCTUATION = str.maketrans("‘’\x92´“”‐‑–—", "''''\"\"----")
_UNREADABLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x9f\ud800-\udfff\ufe0f\U0001f3fb-\U0001f3ff]")
_REPEATED_SYMBOL = re.compile(r"([^\x00-\x7f\w])\1+")

Cuttable = TypeVar("Cuttable", str, list[int])


def ends(items: Cuttable, limit: int) -> Cuttable:
    """At most `limit` items: the start and the end, where people say how they feel."""
    if len(items) <= limit:
        return items
    return items[: limit // 2] + items[len(items) - (limit + 1) // 2 :]


def clean(text: str, limit: int) -> str:
    """Text of at most `limit` characters, with plain punctuation, and emoji as words."""
    text = shortened(text, limit)
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFKC", _UNREADABLE.sub("", text.translate(_PUNCTUATION)))
        text = emoji.replace_emoji(_REPEATED_SYMBOL.sub(r"\1", text), _emoji_name)
        text = shortened(text, limit)
    return " ".join([w if len(w) <= LONGEST_WORD else ends(w, LONGEST_WORD) for w in text.split()])


def shortened(text: str, limit: int) -> str:
    if len(text) <= limit:
        return text
    # Padding must not push the words out of the part that is kept.
    return ends(text.strip(), limit)


def _emoji_name(_symbol: str, data: dict[str, str]) -> str:
    return f" {data.get('en', '').strip(':').replace('_', ' ').lower()} "
