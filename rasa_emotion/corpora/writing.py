"""Write examples to files that `read_examples` reads back."""

from __future__ import annotations

import csv
import json
import os
import re
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from rasa_emotion.corpora.example import Example
from rasa_emotion.corpora.source import Source
from rasa_emotion.corpora.spreadsheet import guarded
from rasa_emotion.errors import EmotionError
from rasa_emotion.labels import NEUTRAL

CSV_COLUMNS = ("id", "conversation", "earlier", "bot", "current", "label")


@contextmanager
def replacing(path: str | os.PathLike[str], encoding: str = "utf-8") -> Iterator[TextIO]:
    """A text file that takes the place of `path` only once it is complete."""
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            # A pipe or a device must be written to, not replaced. A folder fails here.
            with open(path, "w", encoding=encoding, errors="replace", newline="") as file:
                yield file
            return
        target = Path(os.path.realpath(path))
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".{target.name[:50]}.{os.urandom(4).hex()}.part")
        try:
            with open(draft, "x", encoding=encoding, errors="replace", newline="") as file:
                if target.exists():
                    shutil.copymode(target, draft)
                yield file
            os.replace(draft, target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise EmotionError(f"{path} cannot be written: {error.strerror or error}.") from error


def refuse_to_overwrite(data: str | os.PathLike[str], output: Path) -> None:
    """Stop if `output` is the data file or its archive, under any name."""
    if os.path.isfile(output) and output.samefile(Source.at(data).file):
        raise EmotionError(f"Writing {output} would overwrite the input. Choose another name.")


def write_submission(path: str | os.PathLike[str], examples: Iterable[Example]) -> None:
    """Write EmoContext's format. A row without an id gets its number, from 0."""
    with replacing(path) as file:
        file.write("id\tturn1\tturn2\tturn3\tlabel\n")
        for number, example in enumerate(examples):
            label = "others" if example.label == NEUTRAL else example.label or ""
            cells = (example.id or str(number), *example.window.turns, label)
            # The format has no quoting.
            file.write("\t".join(re.sub("[\t\r\n\0]", " ", cell) for cell in cells) + "\n")


def write_examples(path: str | os.PathLike[str], examples: Iterable[Example]) -> None:
    """Write JSON Lines, which keeps votes and paraphrases."""
    with replacing(path) as file:
        for example in examples:
            record = {
                "id": example.id,
                "conversation": example.conversation,
                **dict(zip(("turn1", "turn2", "turn3"), example.window.turns, strict=True)),
                "label": example.label,
                "votes": dict(example.votes or {}),
                "paraphrases": example.paraphrases,
            }
            kept = {key: value for key, value in record.items() if value or key == "turn3"}
            file.write(json.dumps(kept, ensure_ascii=False) + "\n")


def write_csv(
    path: str | os.PathLike[str],
    examples: Iterable[Example],
    extra: Mapping[str, Iterable[object]] | None = None,
) -> None:
    """Write a table for people to correct in a spreadsheet.

    `extra` gives further columns by name, each with a value for every example.
    """
    # Without a byte order mark, Excel garbles emoji and accents.
    with replacing(path, "utf-8-sig") as file:
        write_csv_rows(file, examples, extra)


def write_csv_rows(
    file: TextIO, examples: Iterable[Example], extra: Mapping[str, Iterable[object]] | None = None
) -> None:
    """Write the table of `write_csv` to an open file."""
    extra = extra or {}
    writer = csv.writer(file, quoting=csv.QUOTE_ALL)
    writer.writerow(map(_cell, (*CSV_COLUMNS, *extra)))
    for example, *more in zip(examples, *extra.values(), strict=True):
        row = (example.id, example.conversation, *example.window.turns, example.label or "", *more)
        writer.writerow(map(_cell, row))


def _cell(value: object) -> object:
    if value is None or isinstance(value, (int, float)):
        return value
    # CSV cannot hold a NUL.
    return guarded(str(value).replace("\0", "\ufffd"))
