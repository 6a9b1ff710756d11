"""The classifier's options in config.yml."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

from rasa_emotion.errors import EmotionError
from rasa_emotion.triggers import refuse_unknown

CLASSIFIER = "EmotionClassifier"


@dataclass(frozen=True)
class ClassifierOptions:
    """`Detector.load` checks the model and the sensitivity."""

    model: str = "bert"
    sensitivity: float = 0.5
    entity: str = "emotion"
    examples: str | None = None

    @classmethod
    def parse(cls, config: Mapping[str, Any]) -> ClassifierOptions:
        for key in config:
            refuse_unknown("option", key, [field.name for field in fields(cls)])
        options = cls(**config)
        if not isinstance(options.entity, str) or not re.fullmatch(r"[\w-]+", options.entity):
            raise EmotionError(
                f"`entity` must be a name such as user_emotion, not {options.entity!r}."
            )
        if not isinstance(options.examples, str | None) or options.examples == "":
            raise EmotionError(
                f"`examples` must be the path of one labelled file, not {options.examples!r}."
            )
        return options
