"""Metrics over arrays of label indices.

`neutral` is the index of the neutral label, or None for a label set without one.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

BINS = 10


@dataclass(frozen=True, slots=True)
class LabelScore:
    precision: float
    recall: float
    f1: float
    rows: int


@dataclass(frozen=True, slots=True)
class ConfidenceBin:
    confidence: float
    accuracy: float
    rows: int


def accuracy(gold: ArrayLike, predicted: ArrayLike) -> float:
    """EmotionX's metric: its micro-F1 over all labels is the same number."""
    return headline(gold, predicted, None)["accuracy"] or 0.0


def emotion_f1(gold: ArrayLike, predicted: ArrayLike, neutral: int | None) -> float:
    """EmoContext's metric: micro-F1 over all labels but neutral."""
    return headline(gold, predicted, neutral)["emotion_f1"] or 0.0


def emotion_recall(gold: ArrayLike, predicted: ArrayLike, neutral: int | None) -> float | None:
    """The share of emotional rows given their own emotion, or None if there are none."""
    return headline(gold, predicted, neutral)["emotion_recall"]


def false_alarm_rate(gold: ArrayLike, predicted: ArrayLike, neutral: int | None) -> float | None:
    """The share of neutral rows read as an emotion, or None if there are none."""
    return headline(gold, predicted, neutral)["false_alarm_rate"]


def headline(gold: ArrayLike, predicted: ArrayLike, neutral: int | None) -> dict[str, float | None]:
    """The four metrics above, by name."""
    scores = {
        name: float(above.sum() / below.sum()) if below.any() else None
        for name, (above, below) in _ratios(gold, predicted, neutral).items()
    }
    # An F1 with nothing to find and nothing found is 0 by convention.
    return scores | {"emotion_f1": scores["emotion_f1"] or 0.0}


def confidence_intervals(
    gold: ArrayLike,
    predicted: ArrayLike,
    neutral: int | None,
    conversations: list[str] | None = None,
    *,
    resamples: int = 2000,
    seed: int = 0,
) -> dict[str, tuple[float, float] | None]:
    """A 95% percentile bootstrap interval for each headline metric.

    Whole conversations are drawn, because their rows err together. A row whose conversation is
    "" stands alone. Where the draws cannot differ (one conversation, or no false alarm at all),
    there is no interval: "0 to 0" would claim a certainty that the data does not give.
    """
    numbers: dict[str | int, int] = {}
    names = [""] * np.size(gold) if conversations is None else conversations
    groups = np.array(
        [numbers.setdefault(name or row, len(numbers)) for row, name in enumerate(names)], int
    )
    intervals: dict[str, tuple[float, float] | None] = {}
    for name, parts in _ratios(gold, predicted, neutral).items():
        sums = np.stack([np.bincount(groups, part) for part in parts], axis=1)
        if np.count_nonzero(sums[:, 1]) < 2:
            intervals[name] = None
            continue
        # Conversations with equal sums are interchangeable, so a draw only counts each kind.
        kinds, counts = np.unique(sums, axis=0, return_counts=True)
        draws = np.random.default_rng(seed).multinomial(len(sums), counts / len(sums), resamples)
        above, below = (draws @ kinds).T
        low, high = np.percentile(above[below > 0] / below[below > 0], [2.5, 97.5])
        intervals[name] = (float(low), float(high)) if low < high else None
    return intervals


def confusion_matrix(gold: ArrayLike, predicted: ArrayLike, size: int) -> np.ndarray:
    """Counts, with a row for each gold label and a column for each predicted one."""
    cells = np.asarray(gold, int) * size + np.asarray(predicted, int)
    return np.bincount(cells, minlength=size * size).reshape(size, size)


def label_scores(confusion: np.ndarray) -> list[LabelScore]:
    """Each label's precision, recall and F1. A share of nothing is 0."""
    tallies = np.stack([confusion.diagonal(), confusion.sum(0), confusion.sum(1)], axis=1)
    return [
        LabelScore(hits / max(read, 1), hits / max(rows, 1), 2 * hits / max(read + rows, 1), rows)
        for hits, read, rows in tallies.tolist()
    ]


def confidence_bins(confidence: ArrayLike, correct: ArrayLike) -> list[ConfidenceBin]:
    """Mean confidence and accuracy in each tenth of the range that holds a row."""
    sure, right = np.asarray(confidence, float), np.asarray(correct, float)
    bins = np.minimum((sure * BINS).astype(int), BINS - 1)
    return [
        ConfidenceBin(float(sure[held].mean()), float(right[held].mean()), int(held.sum()))
        for held in (bins == number for number in np.unique(bins))
    ]


def expected_calibration_error(confidence: ArrayLike, correct: ArrayLike) -> float:
    """The mean gap between confidence and accuracy over the bins, weighted by their rows."""
    bins = confidence_bins(confidence, correct)
    gaps = sum(abs(each.confidence - each.accuracy) * each.rows for each in bins)
    return gaps / max(np.size(confidence), 1)


def _ratios(
    gold: ArrayLike, predicted: ArrayLike, neutral: int | None
) -> dict[str, tuple[np.ndarray, np.ndarray]]:
    """Each metric is a ratio of two sums over rows. These are each row's shares of the two."""
    gold, predicted = np.asarray(gold), np.asarray(predicted)
    if gold.shape != predicted.shape:
        raise ValueError(f"{gold.shape} gold labels do not match {predicted.shape} predictions.")
    right = gold == predicted
    felt, read = gold != neutral, predicted != neutral
    return {
        "accuracy": (right, np.ones_like(right)),
        "emotion_f1": (2 * (right & felt), felt.astype(int) + read),
        "emotion_recall": (right & felt, felt),
        "false_alarm_rate": (~felt & read, ~felt),
    }
