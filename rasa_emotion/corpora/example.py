"""One row of a corpus."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from rasa_emotion.window import Window


@dataclass(frozen=True, slots=True)
class Example:
    """A window, with all that its file says about it."""

    window: Window
    label: str | None = None
    id: str = ""
    # Rows that share a conversation stay on one side of a dev split. "" stands alone.
    conversation: str = ""
    # Each label's share of the annotators' votes.
    votes: Mapping[str, float] | None = None
    # Back-translations of the current message.
    paraphrases: tuple[str, ...] = ()
    # Where the row stands, such as "chats.csv, line 12", for error messages.
    place: str = ""
