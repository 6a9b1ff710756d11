"""Keeps the emotion slot out of what a new conversation session inherits.

Rasa logs a slot event for each message, and copies every slot event of a session into the next.
A returning user would start with the last session's anger, and their stored tracker would grow
with the square of their visits. Rasa can switch this off only for all slots at once, or through
an action server, so its built-in action is wrapped here. Other slots carry over as before.
"""

from __future__ import annotations

from functools import wraps
from typing import Any

from rasa.core.actions.action import ActionSessionStart
from rasa.shared.core.domain import Domain
from rasa.shared.core.events import Event, SlotSet

# The entities of the classifiers loaded in this process.
_entities: set[str] = set()


def emotion_slots(domain: Domain, entity: str) -> set[str]:
    """The slots that every typed message overwrites with its label."""
    mapping = {"type": "from_entity", "entity": entity}
    return {slot.name for slot in domain.slots if mapping in slot.mappings}


def leave_emotion_behind(entity: str) -> None:
    """From now on, start each session without the slots that follow this entity."""
    if not _entities:
        _wrap_session_start()
    _entities.add(entity)


def _wrap_session_start() -> None:
    start_session = ActionSessionStart.run

    @wraps(start_session)
    async def run(
        self: Any, output_channel: Any, nlg: Any, tracker: Any, domain: Domain, *rest: Any
    ) -> list[Event]:
        events = await start_session(self, output_channel, nlg, tracker, domain, *rest)
        ours = {slot for entity in _entities for slot in emotion_slots(domain, entity)}
        return [event for event in events if not (isinstance(event, SlotSet) and event.key in ours)]

    ActionSessionStart.run = run
