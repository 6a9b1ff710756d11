"""The turn that the policy is asked about, and the step that it answers with."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import takewhile

from rasa.shared.core.constants import ACTION_LISTEN_NAME
from rasa.shared.core.domain import Domain
from rasa.shared.core.events import Event as RasaEvent
from rasa.shared.core.events import SlotSet, UserUtteranceReverted
from rasa.shared.core.trackers import DialogueStateTracker

from rasa_emotion.events import Event, newest_first, this_session
from rasa_emotion.triggers import refuse_unknown


@dataclass(frozen=True)
class Step:
    """An action to run, and the events to log before it."""

    action: str
    events: Sequence[RasaEvent] = ()
    metadata: dict[str, str] | None = None


def check_action(action: str, domain: Domain) -> None:
    """Stop at an action in config.yml that no step could run."""
    mend = "Add it to the domain's `responses` or `actions`."
    refuse_unknown("action", action, domain.action_names_or_texts, mend)


@dataclass(frozen=True)
class Turn:
    """The latest user event, and what has happened since, oldest first."""

    message: Event
    since: list[Event]
    # The bot's last action before it listened to this message.
    prompt: str | None

    @classmethod
    def latest(cls, tracker: DialogueStateTracker) -> Turn | None:
        past = this_session(newest_first(tracker))
        since: list[Event] = []
        for event in past:
            if event["event"] == "user":
                before = takewhile(lambda earlier: earlier["event"] != "user", past)
                actions = (earlier["name"] for earlier in before if earlier["event"] == "action")
                prompt = next((name for name in actions if name != ACTION_LISTEN_NAME), None)
                return cls(event, since[::-1], prompt)
            since.append(event)
        return None

    @property
    def intent(self) -> str | None:
        return (self.message["parse_data"].get("intent") or {}).get("name")

    @property
    def actions(self) -> list[Event]:
        return [event for event in self.since if event["event"] == "action"]

    @property
    def slots(self) -> list[Event]:
        return [event for event in self.since if event["event"] == "slot"]

    def was_rejected_by(self, form: str | None) -> bool:
        """Whether the form has found no answer in the message."""
        return any(
            event["event"] == "action_execution_rejected" and event["name"] == form
            for event in self.since
        )

    def taken_back(self, *, except_slots: Collection[str] = ()) -> list[RasaEvent]:
        """Events that hide this turn from the form and the stories, and keep its slots."""
        kept = [slot for slot in self.slots if slot["name"] not in except_slots]
        return [UserUtteranceReverted(), *(SlotSet(slot["name"], slot["value"]) for slot in kept)]
