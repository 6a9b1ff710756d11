"""Scoring the behavioural suite in tests/behaviour."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import groupby
from pathlib import Path
from statistics import fmean

from rasa_emotion.corpora import Example, read_examples

SUITE = Path(__file__).parents[1] / "tests/behaviour"

Labeller = Callable[[Sequence[Example]], list[str]]


def behaviour(labeller: Labeller) -> dict[str, float]:
    """Rows right overall, pairs with both rows right, and swaps that leave the label as it was."""
    groups = {}
    for name in ("cases", "pairs", "invariance"):
        examples = list(read_examples(SUITE / f"{name}.tsv", labelled=True))
        rows = zip(examples, labeller(examples), strict=True)
        groups[name] = [list(group) for _, group in groupby(rows, lambda row: row[0].conversation)]
    every = [row for file in groups.values() for group in file for row in group]
    return {
        "overall": fmean(example.label == read for example, read in every),
        "pairs": fmean(all(e.label == read for e, read in pair) for pair in groups["pairs"]),
        "invariance": fmean(
            read == group[0][1] for group in groups["invariance"] for _, read in group[1:]
        ),
    }
