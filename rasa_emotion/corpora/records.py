"""JSON objects that each hold one example."""

from __future__ import annotations

import json
import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from rasa_emotion.corpora.columns import EXPECTED, find_columns
from rasa_emotion.corpora.example import Example
from rasa_emotion.corpora.source import Source, naming
from rasa_emotion.errors import EmotionError
from rasa_emotion.labels import standard_label
from rasa_emotion.window import Window


def parsed(text: str, source: Source, line: int = 1) -> Any:
    """The value of JSON text that starts at this line."""
    try:
        return json.loads(text.rstrip())
    except json.JSONDecodeError as error:
        raise EmotionError(
            f"{source.place(line + error.lineno - 1)}: this is not valid JSON ({error.msg}, column "
            f"{error.colno}). Give one whole object a line, or one list of objects."
        ) from error
    except (RecursionError, ValueError) as error:
        raise EmotionError(f"{source.place(line)}: this JSON cannot be read: {error}") from error


def read_json_lines(source: Source, lines: Iterable[str]) -> Iterator[Example]:
    for number, line in enumerate(lines, 1):
        if line.strip():
            yield from_record(parsed(line, source, number), source.place(number))


def from_record(record: Any, place: str) -> Example:
    if not isinstance(record, dict):
        raise EmotionError(f'{place}: a row is an object, such as {{"text": "hello"}}.')
    with naming(place):
        values = list(record.values())
        row = {field: values[index] for field, index in _columns(tuple(record)).items()}
        return Example(
            _window(row),
            label=_text(row, "label"),
            id=_text(row, "id"),
            conversation=_text(row, "conversation"),
            votes=None if row.get("votes") in (None, {}) else vote_shares(row["votes"]),
            paraphrases=_paraphrases(row.get("paraphrases") or []),
            place=place,
        )


def vote_shares(votes: Any) -> dict[str, float]:
    """Counts or shares by any name of a label, as shares by its standard name."""
    if not (
        isinstance(votes, dict)
        and all(type(count) in (int, float) and 0 <= count < 1e15 for count in votes.values())
        and any(votes.values())
    ):
        raise EmotionError('`votes` gives each label\'s count, such as {"angry": 3, "sad": 2}.')
    total = sum(votes.values())
    if math.isclose(total, 1):  # Dividing again would change the last digits of shares.
        total = 1
    shares: dict[str, float] = {}
    for name, count in votes.items():
        label = standard_label(name)
        shares[label] = shares.get(label, 0) + count / total
    return shares


@lru_cache(maxsize=32)
def _columns(keys: tuple[str, ...]) -> dict[str, int]:
    return find_columns(keys)


def _window(row: dict[str, Any]) -> Window:
    if row.get("current") is not None:
        return Window(_text(row, "earlier"), _text(row, "bot"), _text(row, "current"))
    if "turns" in row:
        return Window.of(row["turns"])
    raise EmotionError(f"the row has no message. Give {EXPECTED}.")


def _text(row: dict[str, Any], field: str) -> str:
    value = row.get(field)
    # pandas writes NaN for an empty cell.
    if value is None or value != value:
        return ""
    if isinstance(value, (list, dict)):
        part = f"the {field} turn" if field in ("earlier", "bot", "current") else f"the {field}"
        raise EmotionError(f"{part} must be text, not a {type(value).__name__}.")
    return str(value)


def _paraphrases(value: Any) -> tuple[str, ...]:
    if not isinstance(value, list) or not all(isinstance(text, str) for text in value):
        raise EmotionError("`paraphrases` must be a list of texts.")
    return tuple(value)
