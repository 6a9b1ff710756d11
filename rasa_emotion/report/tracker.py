"""One user's stored events, whichever store or file they come from."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rasa_emotion.errors import EmotionError
from rasa_emotion.events import EMOTION_KEY, TRIGGER_KEY, Event

KINDS = ("user", "bot", "action", "session_started", "restart", "pause")
YEAR_3000 = 32_503_680_000

_NUMBER = (int, float)
_KIND_NAMES = {str: "text", dict: "an object", _NUMBER: "a number"}
# All that the report reads in an event of these `KINDS`. Any of it may be missing or null.
_SHAPE: dict[str, Any] = {
    "text": str,
    "name": str,
    "timestamp": _NUMBER,
    "metadata": {"utter_action": str, TRIGGER_KEY: str},
    "parse_data": {"intent": {"name": str}},
}


@dataclass(frozen=True)
class Tracker:
    sender: str
    # Oldest first, over all of the user's conversation sessions.
    events: Iterable[Event]
    # The share of the store that has been read, where that is known.
    progress: float | None = None


@dataclass(frozen=True)
class Store:
    # Words for messages and for the page. They hold no password.
    name: str
    # Read once, lazily.
    trackers: Iterable[Tracker]
    # What to check if it has no conversations.
    if_empty: str
    file: Path | None = None


def tracker_of(record: Any, place: str, progress: float | None) -> Tracker:
    """A tracker as Rasa's HTTP API gives it, or as its Redis store keeps it, under `name`."""
    if not isinstance(record, dict) or not isinstance(record.get("events"), list):
        raise EmotionError(
            f'{place} is not a tracker. It should be {{"sender_id": ..., "events": [...]}}, as '
            "GET /conversations/ID/tracker?include_events=ALL gives it."
        )
    numbered = ((f"{place}, event {n}", event) for n, event in enumerate(record["events"], 1))
    sender = record.get("sender_id", record.get("name", ""))
    return Tracker(str(sender), checked_events(numbered), progress)


def parsed(text: str | bytes | None, place: str) -> Any:
    """A value that a store keeps as JSON."""
    try:
        return json.loads(text or "")
    except (ValueError, RecursionError):
        raise EmotionError(f"{place} does not hold JSON, so Rasa did not write it.") from None


def checked_events(events: Iterable[tuple[str, Any]]) -> Iterator[Event]:
    """Of events and their places, the events that bear on the report. Errors quote no text."""
    for place, event in events:
        if not isinstance(event, dict) or not isinstance(event.get("event"), str):
            raise EmotionError(f'{place} is not a Rasa event, such as {{"event": "user", ...}}.')
        if event["event"] in KINDS:
            _check_shape(event, _SHAPE, place)
            if not 0 <= (event.get("timestamp") or 0) < YEAR_3000:
                raise EmotionError(f"{place}: `timestamp` should be in seconds since 1970.")
            parse_data = event.get("parse_data") or {}
            if not _is_reading(parse_data.get(EMOTION_KEY)):
                # Another component may own a key of this name. The message is then scored.
                parse_data.pop(EMOTION_KEY, None)
            yield event


def _check_shape(record: Mapping[str, Any], shape: Mapping[str, Any], place: str) -> None:
    for key, wanted in shape.items():
        if (value := record.get(key)) is None:
            continue
        kind = dict if isinstance(wanted, dict) else wanted
        if not isinstance(value, kind):
            raise EmotionError(f"{place}: `{key}` should be {_KIND_NAMES[kind]}.")
        if kind is dict:
            _check_shape(value, wanted, place)


def _is_reading(stored: Any) -> bool:
    return (
        isinstance(stored, dict)
        and isinstance(stored.get("label"), str)
        and isinstance(stored.get("streak"), int)
        and all(
            isinstance(stored.get(key), _NUMBER) and -1 <= stored[key] <= 1
            for key in ("confidence", "mood")
        )
    )
