"""The project's own corpus: written windows, and labels for real turns."""

from __future__ import annotations

import zlib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from rasa_emotion.corpora import Example, read_examples
from rasa_emotion.labels import NEUTRAL
from training.fetch import read_table

CORPUS = Path(__file__).parent / "corpus"
# A borderline emotion gives the rest of its vote to neutral.
BORDERLINE_VOTE = 0.65
DEV_ONE_IN = 14


def written(*kinds: str, dev: bool = False) -> Iterator[Example]:
    """The files of some kinds, or of all. The split is by message, so it keeps pairs whole."""
    for path in sorted((CORPUS / "written").glob("*.tsv")):
        if not kinds or path.stem.split("_")[0] in kinds:
            for example in read_examples(path, labelled=True):
                held_out = zlib.crc32(example.window.current.lower().encode()) % DEV_ONE_IN == 0
                if held_out == dev:
                    yield replace(example, id=path.stem)


def labelled(corpus: str, examples: Iterable[Example]) -> Iterator[Example]:
    """A corpus with our labels. A turn that was not read, or too close to call, has none."""
    rows = {row["id"]: row for row in read_table(CORPUS / f"labels/{corpus}.tsv")}
    for example in examples:
        row = rows.get(example.id)
        if not row or (row["label"], row["borderline"]) == (NEUTRAL, "1"):
            yield example
        elif row["borderline"] == "1":
            votes = {row["label"]: BORDERLINE_VOTE, NEUTRAL: 1 - BORDERLINE_VOTE}
            yield replace(example, label=row["label"], votes=votes)
        else:
            yield replace(example, label=row["label"])
