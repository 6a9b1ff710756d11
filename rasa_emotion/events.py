"""What a tracker's events say about a conversation.

Events are the plain dicts that Rasa stores, so this module does not import Rasa. They are read
as they happened: Rasa's `applied_events` forgets fallbacks and the turns of a form, which the
user does not. A parameter named `past` gives them newest first, and is read no further than needed.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields
from itertools import takewhile
from typing import Any

from rasa_emotion.labels import MOOD_WEIGHTS
from rasa_emotion.mood import Emotion, follow
from rasa_emotion.reading import Reading
from rasa_emotion.window import Window

Event = Mapping[str, Any]

# The top-level key of a message's parse data.
EMOTION_KEY = "emotion"
# The key, in an action event's metadata, of the condition that made a trigger run the action.
TRIGGER_KEY = "emotion_trigger"

_EMOTION_FIELDS = [field.name for field in fields(Emotion)]


def newest_first(tracker: Any) -> Iterator[Event]:
    """The `past` of a live Rasa tracker, which Rasa Pro may give as None."""
    return (event.as_dict() for event in reversed(tracker.events if tracker is not None else ()))


def starts_session(event: Event) -> bool:
    return event["event"] in ("session_started", "restart")


def this_session(past: Iterable[Event]) -> Iterator[Event]:
    return takewhile(lambda event: not starts_session(event), past)


def is_user_turn(event: Event) -> bool:
    """A typed message or a button press. Rasa also logs reminders and API calls as the user's."""
    return event["event"] == "user" and not (event.get("metadata") or {}).get("is_external")


def is_button(turn: Event) -> bool:
    """A payload such as `/affirm`. A text that only looks like one keeps its reading."""
    return (turn.get("text") or "").lstrip().startswith("/") and stored_emotion(turn) is None


def stored_emotion(turn: Event) -> Emotion | None:
    """What the classifier read in this user turn, if it read it."""
    stored = (turn.get("parse_data") or {}).get(EMOTION_KEY)
    if not isinstance(stored, Mapping) or any(name not in stored for name in _EMOTION_FIELDS):
        return None
    return Emotion(*(stored[name] for name in _EMOTION_FIELDS))


def fired_trigger(event: Event) -> str | None:
    """The trigger's condition, if this is an action that a trigger ran."""
    return (event.get("metadata") or {}).get(TRIGGER_KEY) if event["event"] == "action" else None


def window_after(past: Iterable[Event], current: str) -> Window:
    """The window of a message that follows these events."""
    earlier = ""
    replies = []
    for event in this_session(past):
        if is_user_turn(event):
            earlier = "" if is_button(event) else event.get("text") or ""
            break
        if event["event"] == "bot" and event.get("text"):
            replies.append(event["text"])
    return Window(earlier, " ".join(reversed(replies)), current)


def windows(events: Iterable[Event]) -> Iterator[tuple[Event, Window | None]]:
    """Each event, oldest first, with the window that the classifier reads if it is typed text."""
    recent: list[Event] = []
    for event in events:
        window = None
        if is_user_turn(event):
            if event.get("text") is not None and not _repeats(event, recent):
                window = None if is_button(event) else window_after(reversed(recent), event["text"])
            recent = []
        recent.append(event)
        yield event, window


def recent_emotions(past: Iterable[Event], count: int, entity: str) -> list[Emotion]:
    """The session's last `count` emotions, newest first. Turns with no reading are passed over."""
    found: list[Emotion | Reading] = []
    for turn in _user_turns(past):
        if item := stored_emotion(turn) or story_reading(turn, entity):
            found.append(item)
            # A stored emotion sums up all before it.
            if len(found) >= count and isinstance(item, Emotion):
                break
    emotions: list[Emotion] = []
    for item in reversed(found):
        previous = emotions[-1] if emotions else None
        emotions.append(item if isinstance(item, Emotion) else follow(previous, item, MOOD_WEIGHTS))
    return emotions[::-1][:count]


def story_reading(turn: Event, entity: str) -> Reading | None:
    """A test story's step has no text to read, and states its label as the entity's value."""
    if turn.get("text") is None:
        for stated in (turn.get("parse_data") or {}).get("entities") or ():
            if stated.get("entity") == entity and (label := stated.get("value")):
                return Reading(label, 1.0, {label: 1.0})
    return None


def messages_since_firing(past: Iterable[Event], action: str) -> int | None:
    """User turns since a trigger last ran this action in this session. None if none did."""
    count = 0
    for event in this_session(past):
        if fired_trigger(event) and event["name"] == action:
            return count
        count += is_user_turn(event)
    return None


def _user_turns(past: Iterable[Event]) -> Iterator[Event]:
    later: list[Event] = []
    for turn in filter(is_user_turn, this_session(past)):
        if not _repeats(turn, later):
            yield turn
        later = [turn]


def _repeats(turn: Event, neighbours: list[Event]) -> bool:
    """Rasa's two-stage fallback logs a copy of the message that ends it."""
    return bool(
        neighbours
        and turn.get("message_id")
        and all(turn.get(key) == neighbours[0].get(key) for key in ("message_id", "text"))
    )
