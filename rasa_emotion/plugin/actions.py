"""A custom action for the bot's action server. It needs only `rasa_sdk`."""

from __future__ import annotations

from typing import Any

from rasa_sdk import Action, Tracker
from rasa_sdk.events import ActionReverted
from rasa_sdk.executor import CollectingDispatcher


class ReactThenAnswer(Action):
    """Says `utter_react`, and then lets the bot answer the request as it would have.

    Subclass it with another `action` and `response` for a second reaction.
    """

    action = "action_react_then_answer"
    response = "utter_react"

    def name(self) -> str:
        return self.action

    async def run(
        self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any
    ) -> list[dict[str, Any]]:
        dispatcher.utter_message(response=self.response)
        # No story holds this action, so the policies must not see it, or they would fall back.
        return [ActionReverted()]
