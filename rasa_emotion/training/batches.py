"""Encoded windows as padded batches."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from rasa_emotion.encoding import Encoder
from rasa_emotion.training.dataset import Row

# The turn number of padding.
NO_TURN = 3
# Rows are sorted by length within this many batches: little padding, and still mixed.
SORTED_BATCHES = 40


@dataclass(frozen=True)
class Batch:
    ids: np.ndarray
    turns: np.ndarray
    targets: np.ndarray


def batches(
    rows: Sequence[Row], encoder: Encoder, size: int, random: np.random.Generator
) -> Iterator[Batch]:
    """All rows, in a random order of batches whose windows have about the same length."""
    order = random.permutation(len(rows))
    for start in range(0, len(rows), size * SORTED_BATCHES):
        part = [rows[index] for index in order[start : start + size * SORTED_BATCHES]]
        encoded = sorted(
            ((*encoder.encode(r.window), r.target) for r in part), key=lambda e: len(e[0])
        )
        for first in random.permutation(range(0, len(part), size)):
            ids, turns, targets = zip(*encoded[first : first + size], strict=True)
            yield Batch(padded(ids, 0), padded(turns, NO_TURN), np.array(targets, np.float32))


def padded(rows: Sequence[np.ndarray], filler: int) -> np.ndarray:
    table = np.full((len(rows), max(map(len, rows))), filler, np.int32)
    for line, row in zip(table, rows, strict=True):
        line[: len(row)] = row
    return table
