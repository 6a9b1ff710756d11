"""Learning from a few corrections, with the network left as it is.

This is kernel logistic regression on top of the model's logits. A correction moves the windows
whose pooled vectors are near its own. Anchors, which are training windows that the model folder
keeps as vectors, hold the other readings where they were.
"""

from __future__ import annotations

import io
from dataclasses import asdict, dataclass

import numpy as np

from rasa_emotion.reading import softmax

# Fitting takes time with the cube of their number, and each later reading with their number.
MOST_CORRECTIONS = 2000
# How fast a correction's reach falls with the cosine distance.
LOCALITY = 3.0
PENALTY = 0.2
ANCHOR_WEIGHT = 0.3
# Most labelled turns are neutral, and would otherwise drown the rare ones that matter.
EMOTION_WEIGHT = 2.0
STEPS = 30


@dataclass(frozen=True)
class Adapter:
    """How vectors are standardised, and each correction's direction and push on the logits."""

    centre: np.ndarray
    spread: np.ndarray
    directions: np.ndarray
    pushes: np.ndarray

    def correction(self, vector: np.ndarray) -> np.ndarray:
        direction = _direction(vector, self.centre, self.spread)
        # Not `@`, which would start BLAS threads inside a Rasa worker.
        return _nearness(np.einsum("nd,d->n", self.directions, direction)) @ self.pushes

    def to_bytes(self) -> bytes:
        return pack(**asdict(self))

    @classmethod
    def from_bytes(cls, content: bytes) -> Adapter:
        return cls(**unpack(content))


def fit_adapter(
    vectors: np.ndarray,
    logits: np.ndarray,
    targets: np.ndarray,
    emotional: np.ndarray,
    anchor_vectors: np.ndarray,
    anchor_logits: np.ndarray,
) -> Adapter:
    """`targets` are the corrections' label numbers, and `emotional` marks those not neutral."""
    anchors = anchor_vectors.astype(np.float32)
    centre, spread = anchors.mean(axis=0), anchors.std(axis=0) + 1e-3
    directions = _direction(np.concatenate([vectors, anchors]), centre, spread)
    own = directions[: len(vectors)]
    kernel = _nearness(directions @ own.T).astype(np.float64)
    base = np.concatenate([logits, anchor_logits])
    wanted = np.concatenate([np.eye(logits.shape[1])[targets], softmax(anchor_logits)])
    weights = np.full((len(base), 1), ANCHOR_WEIGHT)
    weights[: len(own), 0] = np.where(emotional, EMOTION_WEIGHT, 1.0)

    # The diagonal keeps this invertible when a correction is given twice.
    penalty = PENALTY * (kernel[: len(own)] + 1e-4 * np.eye(len(own)))
    # A softmax's curvature is at most a half, so these steps always descend.
    step = np.linalg.inv(0.5 * kernel.T @ (weights * kernel) + penalty)
    pushes = np.zeros((len(own), logits.shape[1]))
    for _ in range(STEPS):
        errors = weights * (softmax(base + kernel @ pushes) - wanted)
        pushes -= step @ (kernel.T @ errors + penalty @ pushes)
    return Adapter(centre, spread, own, pushes)


def _direction(vectors: np.ndarray, centre: np.ndarray, spread: np.ndarray) -> np.ndarray:
    standard = (vectors - centre) / spread
    return standard / (np.linalg.norm(standard, axis=-1, keepdims=True) + 1e-9)


def _nearness(cosines: np.ndarray) -> np.ndarray:
    return np.exp(LOCALITY * (cosines - 1))


def pack(**arrays: np.ndarray) -> bytes:
    """Arrays as the bytes of an .npz file."""
    buffer = io.BytesIO()
    np.savez(buffer, **arrays)
    return buffer.getvalue()


def unpack(content: bytes) -> dict[str, np.ndarray]:
    return dict(np.load(io.BytesIO(content), allow_pickle=False))
