"""A JSON file of trackers: a list, a single one, or one a line."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TextIO

from rasa_emotion.errors import EmotionError
from rasa_emotion.report.tracker import Store, Tracker, tracker_of

CHUNK = 1 << 20
# A fault this near the end of what has been read may be a word or an escape that was cut in two.
LONGEST_TOKEN = 16
NOT_SPACE = re.compile(r"\S")


def file_store(path: Path) -> Store:
    advice = "Export trackers with GET /conversations/ID/tracker?include_events=ALL."
    return Store(path.name, _trackers(path), advice, path)


def _trackers(path: Path) -> Iterator[Tracker]:
    size = path.stat().st_size
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = _JsonText(file, path)
            for number, record in enumerate(text.items(), 1):
                progress = text.offset / size if size else None
                yield tracker_of(record, f"{path}, item {number}", progress)
    except UnicodeDecodeError:
        raise EmotionError(
            f"{path} is not UTF-8 text. Give a JSON file of trackers, saved as UTF-8, "
            "or the bot's endpoints.yml."
        ) from None
    except RecursionError:
        raise EmotionError(f"{path} is nested too deeply to be a file of trackers.") from None


class _JsonText:
    """Holds one item in memory at a time, where `json.load` would hold the whole export."""

    def __init__(self, file: TextIO, path: Path) -> None:
        self._file, self._path = file, path
        self._text, self._at = "", 0
        self._dropped = self._dropped_lines = 0

    @property
    def offset(self) -> int:
        return self._dropped + self._at

    def items(self) -> Iterator[Any]:
        """Each top-level value, or each of its items if it is a list."""
        while self._peek():
            if not self._take("["):
                yield self._value()
            elif not self._take("]"):
                yield self._value()
                while self._take(","):
                    yield self._value()
                if not self._take("]"):
                    raise self._fault("Expecting ',' or ']'", self._at)

    def _peek(self) -> str:
        while not (found := NOT_SPACE.search(self._text, self._at)):
            if not self._read_more():
                return ""
        self._at = found.start()
        return found[0]

    def _take(self, mark: str) -> bool:
        found = self._peek() == mark
        self._at += found
        return found

    def _value(self) -> Any:
        self._peek()
        while True:
            try:
                value, self._at = json.JSONDecoder().raw_decode(self._text, self._at)
                return value
            except json.JSONDecodeError as error:
                cut = error.pos > len(self._text) - LONGEST_TOKEN or "Unterminated" in error.msg
                if not (cut and self._read_more()):
                    raise self._fault(error.msg.removesuffix(" at"), error.pos) from None

    def _read_more(self) -> bool:
        # Doubling keeps the time for one huge item in proportion to its size.
        if more := self._file.read(max(CHUNK, len(self._text) - self._at)):
            self._dropped += self._at
            self._dropped_lines += self._text.count("\n", 0, self._at)
            self._text, self._at = self._text[self._at :] + more, 0
        return bool(more)

    def _fault(self, problem: str, position: int) -> EmotionError:
        line = self._dropped_lines + self._text.count("\n", 0, position) + 1
        return EmotionError(
            f"{self._path}, line {line}, is not valid JSON ({problem}, at character "
            f"{self._dropped + position + 1:,} of the file). Mend it, or export it again. "
            "The name of an endpoints file ends in .yml."
        )
