"""The user's emotion, read in context, on every message of a Rasa bot."""

from importlib import import_module
from typing import Any

from rasa_emotion.detector import Detector
from rasa_emotion.errors import EmotionError
from rasa_emotion.extras import needs
from rasa_emotion.reading import Reading
from rasa_emotion.window import Window

__version__ = "0.1.0"
__all__ = ["Detector", "EmotionError", "Reading", "Window"]

_COMPONENTS = {"EmotionClassifier": "classifier", "EmotionPolicy": "policy"}


def __getattr__(name: str) -> Any:
    """Let config.yml name the components, while the core stays free of Rasa."""
    if name not in _COMPONENTS:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    with needs("rasa"):
        return getattr(import_module(f"{__name__}.plugin.{_COMPONENTS[name]}"), name)
