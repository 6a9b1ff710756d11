"""Trackers, cut into conversation sessions of plain steps."""

from __future__ import annotations

import hashlib
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace

from rasa_emotion import events
from rasa_emotion.events import Event
from rasa_emotion.mood import Emotion
from rasa_emotion.report.tracker import Tracker
from rasa_emotion.window import Window


@dataclass(frozen=True, slots=True)
class Message:
    """What the user typed."""

    window: Window
    intent: str | None
    time: float | None
    # None until it is scored, if the bot stored no reading.
    emotion: Emotion | None
    was_stored: bool


@dataclass(frozen=True, slots=True)
class Press:
    """A button, or a payload that the chat widget sent."""

    intent: str | None


@dataclass(frozen=True, slots=True)
class Reply:
    # The response, or the custom action that wrote the text. None if the bot did not write it.
    name: str | None
    text: str


@dataclass(frozen=True, slots=True)
class Firing:
    condition: str
    action: str


@dataclass(frozen=True, slots=True)
class Pause:
    """The bot stops answering, as it does to hand over to a person."""


Step = Message | Press | Reply | Firing | Pause


@dataclass(frozen=True, slots=True)
class Conversation:
    """One conversation session."""

    sender: str
    steps: list[Step]
    # The time of the user's first turn.
    start: float | None

    @property
    def messages(self) -> list[Message]:
        return [step for step in self.steps if isinstance(step, Message)]

    @property
    def emotions(self) -> list[Emotion]:
        return [message.emotion for message in self.messages if message.emotion]

    def without_text(self) -> Conversation:
        """Names and readings alone. The bot's text goes too, since it may echo the user's."""
        steps = [
            replace(step, window=Window())
            if isinstance(step, Message)
            else replace(step, text="")
            if isinstance(step, Reply)
            else step
            for step in self.steps
        ]
        return Conversation("", steps, self.start)


def conversations(trackers: Iterable[Tracker]) -> Iterator[Conversation]:
    """Every session in which the user took a turn. A turn that is stored twice comes once."""
    # SQLite keeps a nameless database in a temporary file, so memory does not grow with the store.
    with closing(sqlite3.connect("")) as seen:
        seen.execute("CREATE TABLE turns (digest BLOB PRIMARY KEY) WITHOUT ROWID")

        def is_new(sender: str, turn: Event) -> bool:
            if not turn.get("message_id"):
                return True
            identity = ascii((sender, turn["message_id"], turn.get("timestamp"), turn.get("text")))
            digest = hashlib.blake2b(identity.encode(), digest_size=16).digest()
            return seen.execute("INSERT OR IGNORE INTO turns VALUES (?)", [digest]).rowcount == 1

        for tracker in trackers:
            for session in _sessions(tracker, is_new):
                if any(isinstance(step, Message | Press) for step in session.steps):
                    yield session


def _sessions(tracker: Tracker, is_new: Callable[[str, Event], bool]) -> Iterator[Conversation]:
    steps: list[Step] = []
    start = action = None
    in_copy = False
    for event, window in events.windows(tracker.events):
        if events.starts_session(event):
            yield Conversation(tracker.sender, steps, start)
            steps, start, in_copy = [], None, False
        elif events.is_user_turn(event):
            in_copy = not is_new(tracker.sender, event)
            start = start or event.get("timestamp")
        elif event["event"] == "action":
            action = None if event.get("name") == "action_listen" else event.get("name")
        if not in_copy and (step := _step(event, window, action)):
            steps.append(step)
    yield Conversation(tracker.sender, steps, start)


def _step(event: Event, window: Window | None, action: str | None) -> Step | None:
    if events.is_user_turn(event):
        intent = ((event.get("parse_data") or {}).get("intent") or {}).get("name")
        if window is None:
            return Press(intent) if events.is_button(event) else None
        emotion = events.stored_emotion(event)
        return Message(window, intent, event.get("timestamp"), emotion, emotion is not None)
    if event["event"] == "bot":
        response = (event.get("metadata") or {}).get("utter_action")
        return Reply(response or action, event.get("text") or "")
    if condition := events.fired_trigger(event):
        return Firing(condition, action or "")
    return Pause() if event["event"] == "pause" else None
