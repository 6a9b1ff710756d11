"""What a model says about one window."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True, slots=True)
class Reading:
    """The likeliest label, its probability, and every label's probability."""

    label: str
    confidence: float
    scores: dict[str, float]

    @classmethod
    def from_logits(cls, labels: Sequence[str], logits: np.ndarray) -> Reading:
        # Plain floats: Rasa cannot save a tracker that holds numpy's.
        scores = dict(zip(labels, softmax(logits).tolist(), strict=True))
        label = max(scores, key=scores.__getitem__)
        return cls(label, scores[label], scores)


def softmax(logits: np.ndarray) -> np.ndarray:
    """Probabilities along the last axis."""
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return odds / odds.sum(axis=-1, keepdims=True)
