"""Telling users which optional dependencies a feature needs."""

from collections.abc import Iterator
from contextlib import contextmanager

from rasa_emotion.errors import EmotionError


@contextmanager
def needs(extra: str) -> Iterator[None]:
    """Turn a missing package into the command that installs its extra."""
    try:
        yield
    except ModuleNotFoundError as error:
        python = " (on Python 3.10)" if extra in ("rasa", "train") else ""
        raise EmotionError(
            f"This needs {error.name}, which is not installed. In a clone of rasa_emotion, "
            f'run{python}: pip install ".[{extra}]"'
        ) from error
