"""A Rasa channel that serves the chat page, and tells it what was read in each message.

In the bot's folder: rasa run -i 127.0.0.1 --connector chat.channel.ChatPage
The page is then at http://127.0.0.1:5005/webhooks/chat/
"""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from dataclasses import asdict
from itertools import dropwhile
from pathlib import Path
from typing import Any

from rasa.core.channels.channel import CollectingOutputChannel, InputChannel, UserMessage
from sanic import Blueprint, HTTPResponse, Request, response

from rasa_emotion import events

FILES = {"": "index.html", "chat.css": "chat.css", "chat.js": "chat.js"}
# The browser loads nothing from elsewhere, and runs no script that a message might hold.
HEADERS = {"Content-Security-Policy": "default-src 'self'; img-src data:"}
LONGEST_MESSAGE = 2000


class ChatPage(InputChannel):
    @classmethod
    def name(cls) -> str:
        return "chat"

    def blueprint(self, on_new_message: Callable[[UserMessage], Awaitable[Any]]) -> Blueprint:
        routes = Blueprint("chat")

        async def file(request: Request) -> HTTPResponse:
            name = FILES.get(request.path.rpartition("/")[2], "index.html")
            return await response.file(Path(__file__).with_name(name), headers=dict(HEADERS))

        for path, name in FILES.items():
            routes.add_route(file, f"/{path}", name=name.replace(".", "_"))

        @routes.post("/message")
        async def receive(request: Request) -> HTTPResponse:
            body = request.json if isinstance(request.json, dict) else {}
            sender, text = body.get("sender"), body.get("text")
            if not all(
                isinstance(v, str) and 0 < len(v) <= LONGEST_MESSAGE for v in (sender, text)
            ):
                fault = f"Send `sender` and `text`, each of 1 to {LONGEST_MESSAGE} characters."
                return response.json({"error": fault}, status=400)
            agent = request.app.ctx.agent
            if not (agent and agent.is_ready()):
                fault = "The bot has no model. Run `rasa train`, and start it again."
                return response.json({"error": fault}, status=503)
            output = CollectingOutputChannel()
            # The prefix keeps the page away from the conversations of other channels.
            message = UserMessage(text, output, f"chat-{sender}", input_channel=self.name())
            await on_new_message(message)
            tracker = await agent.tracker_store.retrieve(message.sender_id)
            return response.json({"replies": output.messages, **_turn(tracker, message.message_id)})

        return routes


def _turn(tracker: Any, message_id: str) -> dict[str, Any]:
    """This message's emotion, the triggers that it fired, and the session's mood line."""
    session = list(events.this_session(events.newest_first(tracker)))[::-1]
    # After /restart, the new session does not hold the message.
    turn = list(dropwhile(lambda event: event.get("message_id") != message_id, session))
    emotion = events.stored_emotion(turn[0]) if turn else None
    return {
        "emotion": asdict(emotion) if emotion else None,
        "triggers": [
            {"condition": condition, "action": event["name"]}
            for event in turn
            if (condition := events.fired_trigger(event))
        ],
        "moods": [
            {"label": each.label, "mood": each.mood}
            for each in filter(None, map(events.stored_emotion, session))
        ],
        "paused": tracker.is_paused(),
    }
