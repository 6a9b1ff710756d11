"""Recognise a file's format, and check the labels of its rows."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

from rasa_emotion.corpora.columns import EXPECTED, known_fields
from rasa_emotion.corpora.emotionx import read_dialogues
from rasa_emotion.corpora.example import Example
from rasa_emotion.corpora.records import from_record, parsed, read_json_lines
from rasa_emotion.corpora.source import Source
from rasa_emotion.corpora.tables import find_header, read_table
from rasa_emotion.errors import EmotionError
from rasa_emotion.labels import standard_label
from rasa_emotion.window import Window

HEAD_LINES = 30


def read_examples(
    path: str | os.PathLike[str], *, labelled: bool = False, labels: Iterable[str] | None = None
) -> Iterator[Example]:
    """Stream the examples of a file in any supported format.

    `labelled` demands a label on each row, and `labels` allows only those. A bad
    row, or a file with no rows, raises `EmotionError`.
    """
    allowed = None if labels is None else [standard_label(label) for label in labels]
    return _checked(Source.at(path), labelled, allowed)


def _checked(source: Source, labelled: bool, allowed: Sequence[str] | None) -> Iterator[Example]:
    example = None
    for example in _examples(source):
        label = standard_label(example.label or "") or None
        if labelled and label is None:
            raise EmotionError(
                f"{example.place}: the row has no label. Give one under `label`, or remove the row."
            )
        if label and allowed is not None and label not in allowed:
            raise EmotionError(
                f"{example.place}: the label {label[:40]!r} is not one of {', '.join(allowed)}."
            )
        yield example if label == example.label else replace(example, label=label)
    if example is None:
        raise EmotionError(f"{source.path} has no rows.")


def _examples(source: Source) -> Iterator[Example]:
    rest = source.lines()
    head = list(islice(rest, HEAD_LINES))
    lines = chain(head, rest)
    start, suffix = "".join(head).lstrip(), source.path.suffix.lower()
    if re.match(r'\[[\s\[]*\{\s*"', start) or (suffix == ".json" and start.startswith("[")):
        return _read_json_list(source, "".join(lines))
    if re.match(r'\{\s*"', start) or suffix in (".json", ".jsonl", ".ndjson"):
        return read_json_lines(source, lines)
    header = find_header(head)
    # In plain text, a line that says only "message" is a message.
    if header and (suffix != ".txt" or _is_table(head) or len(known_fields(header.names)) > 1):
        return read_table(source, header, lines)
    if not start or (suffix == ".txt" and not _is_table(head)):
        return _read_messages(source, lines)
    raise EmotionError(
        f"{source.path}: no header in the first {HEAD_LINES} lines names the message's column. "
        f"Name it {EXPECTED}, and any labels `label`. A file of one message a line ends in .txt, "
        "and has no tabs."
    )


def _is_table(head: Sequence[str]) -> bool:
    filled = [line.strip() for line in head if line.strip()]
    return sum("\t" in line for line in filled) > len(filled) / 2


def _read_messages(source: Source, lines: Iterable[str]) -> Iterator[Example]:
    for number, line in enumerate(lines, 1):
        if line.strip():
            yield Example(Window(current=line.rstrip("\r\n")), place=source.place(number))


def _read_json_list(source: Source, text: str) -> Iterator[Example]:
    items = parsed(text, source)
    if items and isinstance(items[0], list):
        return read_dialogues(source, items)
    return (from_record(item, f"{source.path}, item {n}") for n, item in enumerate(items, 1))
