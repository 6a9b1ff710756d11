"""The entities that a reading adds to a message."""

from __future__ import annotations

import inspect
from collections.abc import Collection
from typing import Any

from rasa_emotion.plugin.options import CLASSIFIER
from rasa_emotion.reading import Reading


class _Spanless(dict[str, Any]):
    """An entity with no `start` or `end`: any span would corrupt exported stories.

    Rasa's wit emulator indexes both, and gets an empty span.
    """

    def __missing__(self, key: str) -> int:
        if key in ("start", "end"):
            return 0
        raise KeyError(key)


def entities_of(reading: Reading, entity: str, declared: Collection[str]) -> list[dict[str, Any]]:
    """The entity, and the one named for the label if the domain declares it."""
    for_label = f"{entity}_{reading.label}"
    return [
        _Spanless(
            entity=name,
            value=reading.label,
            confidence_entity=reading.confidence,
            extractor=CLASSIFIER,
        )
        for name in ([entity, for_label] if for_label in declared else [entity])
    ]


def rasa_is_evaluating() -> bool:
    """Whether `rasa test` is the caller.

    It counts an entity that the test data does not annotate as a mistake, in every story and
    NLU report. Rasa gives a component no flag for this, so the call stack has to tell.
    """
    frame = inspect.currentframe()
    while frame is not None:
        if frame.f_globals.get("__name__") in ("rasa.core.test", "rasa.nlu.test"):
            return True
        frame = frame.f_back
    return False
