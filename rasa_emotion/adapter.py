"""Learning from a few corrections, with the network left as it is."""

from __future__ import annotations

import io
from dataclasses import asdict, dataclass

import numpy as np

from rasa_emotion.errors import EmotionError
from rasa_emotion.reading import softmax

MOST_CORRECTIONS = 5000


@dataclass(frozen=True)
class Adapter:
    """A linear correction to the logits, from the pooled vector."""

    weights: np.ndarray
    biases: np.ndarray

    def correction(self, vector: np.ndarray) -> np.ndarray:
        return vector @ self.weights + self.biases

    def to_bytes(self) -> bytes:
        return pack(**asdict(self))

    @classmethod
    def from_bytes(cls, content: bytes) -> Adapter:
        return cls(**unpack(content))


def fit_adapter(
    vectors: np.ndarray,
    logits: np.ndarray,
    targets: np.ndarray,
    anchor_vectors: np.ndarray,
    anchor_logits: np.ndarray,
) -> Adapter:
    if len(targets) > MOST_CORRECTIONS:
        raise EmotionError(f"Adapting takes at most {MOST_CORRECTIONS} examples.")
    inputs = np.concatenate([vectors, anchor_vectors]).astype(np.float32)
    centre = inputs.mean(axis=0)
    scale = np.linalg.norm(inputs - centre, axis=1).mean()
    inputs = (inputs - centre) / scale
    base = np.concatenate([logits, anchor_logits])
    wanted = np.concatenate([np.eye(logits.shape[1])[targets], softmax(anchor_logits)])
    weights = np.zeros((inputs.shape[1], logits.shape[1]))
    for _ in range(300):
        errors = softmax(base + inputs @ weights) - wanted
        weights -= 4 * (inputs.T @ errors + 0.1 * weights) / len(inputs)
    return Adapter(weights / scale, -centre @ weights / scale)


def pack(**arrays: np.ndarray) -> bytes:
    """Arrays as the bytes of an .npz file."""
    buffer = io.BytesIO()
    np.savez(buffer, **arrays)
    return buffer.getvalue()


def unpack(content: bytes) -> dict[str, np.ndarray]:
    return dict(np.load(io.BytesIO(content), allow_pickle=False))
