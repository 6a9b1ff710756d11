"""The project's own corpus: written windows, and labels for real turns."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from rasa_emotion.corpora import Example, read_examples
from rasa_emotion.labels import NEUTRAL
from training.fetch import read_table

CORPUS = Path(__file__).parent / "corpus"
# A borderline emotion gives the rest of its vote to neutral.
BORDERLINE_VOTE = 0.65


def written(pattern: str = "*") -> Iterator[Example]:
    """Windows with the same message form one conversation, so a dev split keeps pairs whole."""
    for path in sorted((CORPUS / "written").glob(f"{pattern}.tsv")):
        for example in read_examples(path, labelled=True):
            yield replace(example, conversation=example.window.current.lower())


def labelled(corpus: str, examples: Iterable[Example]) -> Iterator[Example]:
    """A corpus's examples with our labels. One that we did not read, or could not call, has none."""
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
