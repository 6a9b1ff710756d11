"""Making scores mean what they say, for the mix of labels that a model will meet."""

from __future__ import annotations

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

# Holds the calibration near none at all, as firmly as this many rows would.
RESTRAINT = 2.0


def mix_weights(labels: np.ndarray, weights: np.ndarray, mix: np.ndarray) -> np.ndarray:
    """The rows' weights, changed so that each label holds its share of `mix`."""
    held = np.bincount(labels, weights, minlength=len(mix))
    return weights * mix[labels] / held[labels]


def calibrate(
    logits: np.ndarray, labels: np.ndarray, weights: np.ndarray | None = None
) -> tuple[float, np.ndarray, float]:
    """The temperature and biases that make the labels likeliest, and the loss that remains."""
    logits = logits.astype(np.float64)

    def loss(values: np.ndarray) -> float:
        scores = log_softmax(logits * np.exp(-values[0]) + values[1:], axis=1)
        return -np.average(scores[np.arange(len(labels)), labels], weights=weights)

    start = np.zeros(1 + logits.shape[1])
    best = minimize(lambda v: loss(v) + RESTRAINT * (v @ v) / len(labels), start).x
    return float(np.exp(best[0])), best[1:], float(loss(best))
