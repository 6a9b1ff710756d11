"""Offering a person, and what the user's answer does, with no action server."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, fields
from typing import Any

from rasa.shared.core.constants import ACTION_LISTEN_NAME, REQUESTED_SLOT
from rasa.shared.core.domain import Domain
from rasa.shared.core.events import ActiveLoop, ConversationPaused, SlotSet
from rasa.shared.core.trackers import DialogueStateTracker

from rasa_emotion.errors import EmotionError
from rasa_emotion.plugin.carry_over import emotion_slots
from rasa_emotion.plugin.turn import Step, Turn, check_action
from rasa_emotion.triggers import refuse_unknown

EXAMPLE = "{offer: utter_offer_human, action: utter_hand_off}"


@dataclass(frozen=True)
class HandOff:
    """The policy's `hand_off` option."""

    # Actions.
    offer: str
    action: str
    declined: str | None = None
    # Intents.
    accept: str = "affirm"
    decline: str = "deny"
    request: str | None = None

    @classmethod
    def parse(cls, entry: Any) -> HandOff:
        if not isinstance(entry, Mapping) or not {"offer", "action"} <= entry.keys():
            raise EmotionError(f"`hand_off` needs an `offer` and an `action`, as in `{EXAMPLE}`.")
        for key, value in entry.items():
            refuse_unknown("`hand_off` option", key, [field.name for field in fields(cls)])
            if not isinstance(value, str):
                raise EmotionError(f"`{key}` of `hand_off` must be one name, not {value!r}.")
        hand_off = cls(**entry)
        for names in (hand_off.actions, list(hand_off.intents.values())):
            if repeated := [name for name in names if names.count(name) > 1]:
                raise EmotionError(f"`hand_off` gives '{repeated[0]}' two jobs. Use two names.")
        return hand_off

    @property
    def actions(self) -> list[str]:
        return [name for name in (self.offer, self.action, self.declined) if name is not None]

    @property
    def intents(self) -> dict[str, str]:
        """Each intent, by its option."""
        named = {"accept": self.accept, "decline": self.decline, "request": self.request}
        return {option: name for option, name in named.items() if name is not None}

    def check_against(self, domain: Domain) -> None:
        for action in self.actions:
            check_action(action, domain)
            if action in domain.form_names:
                raise EmotionError(
                    f"`hand_off` cannot run the form '{action}'. Use a response or a custom action."
                )
        for option, intent in self.intents.items():
            mend = f"Add it to the domain, or name another as `{option}` in `hand_off`."
            refuse_unknown("intent", intent, domain.intents, mend)

    def next_step(
        self, turn: Turn, tracker: DialogueStateTracker, domain: Domain, entity: str
    ) -> Step | None:
        """The hand-off's part in this turn, if it has one."""
        form = tracker.active_loop_name
        declines = turn.prompt == self.offer and turn.intent == self.decline
        if turn.actions:
            done = [action["name"] for action in turn.actions]
            if done[-1] == self.action:
                ending = [ActiveLoop(None), SlotSet(REQUESTED_SLOT, None)] if form else []
                return Step(ACTION_LISTEN_NAME, [*ending, ConversationPaused()])
            if declines and done == [self.declined]:
                return Step(form or ACTION_LISTEN_NAME)
            return None

        accepts = turn.prompt == self.offer and turn.intent == self.accept
        requests = self.request is not None and turn.intent == self.request
        if not (accepts or requests or declines):
            return None
        # Rasa fills slots before it asks any policy, so a "yes" or "no" that was meant for the
        # offer may already stand as the answer to a form's question.
        filled = {slot["name"] for slot in turn.slots} - emotion_slots(domain, entity)
        meant = filled & _filled_by_entities(turn, domain)
        stray = filled - meant
        if not declines:
            return Step(self.action, _restored(stray, turn, tracker, domain))
        if meant:
            # "No, it is order 123" is an answer, which the bot must have.
            return None
        if form:
            # A form that does not follow a user's message asks again, and validates nothing.
            return Step(self.declined or form, turn.taken_back(except_slots=stray))
        return Step(self.declined or ACTION_LISTEN_NAME, _restored(stray, turn, tracker, domain))


def _filled_by_entities(turn: Turn, domain: Domain) -> set[str]:
    entities = {entity["entity"] for entity in turn.message["parse_data"].get("entities") or ()}
    return {
        slot.name
        for slot in domain.slots
        if any(mapping.get("entity") in entities for mapping in slot.mappings)
    }


def _restored(
    slots: Collection[str], turn: Turn, tracker: DialogueStateTracker, domain: Domain
) -> list[SlotSet]:
    """Events that give these slots the values that they had before the turn."""
    if not slots:
        return []
    events = list(tracker.events)[: -len(turn.since)]
    before = DialogueStateTracker.from_events(tracker.sender_id, events, domain.slots)
    return [SlotSet(slot, before.get_slot(slot)) for slot in sorted(slots)]
