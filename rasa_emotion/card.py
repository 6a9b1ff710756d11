"""What a model folder says about itself."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Card:
    """The content of card.json, less its format version and checksums."""

    architecture: str
    labels: tuple[str, ...]
    languages: tuple[str, ...]
    # How a window becomes ids: see `rasa_emotion.encoding.load_encoder`.
    encoding: dict[str, Any]
    # The calibration: logits are divided by the temperature, and each label's bias is added.
    temperature: float
    biases: tuple[float, ...]
    mood_weights: dict[str, float]
    # The name, licence and makers of all that the model learnt from.
    data: tuple[dict[str, Any], ...] = ()
    metrics: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> Card:
        frozen: dict[str, Any] = {
            name: tuple(value) if isinstance(value, list) else value
            for name, value in fields.items()
        }
        return cls(**frozen)
