"""The three turns that a model reads."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from rasa_emotion.errors import EmotionError


@dataclass(frozen=True, slots=True)
class Window:
    """The user's earlier message, the bot's reply and the current message.

    A missing turn is `""`.
    """

    earlier: str = ""
    bot: str = ""
    current: str = ""

    @classmethod
    def of(cls, turns: WindowLike) -> Window:
        """Make a window from one message, or from one to three turns, oldest first."""
        if isinstance(turns, Window):
            return turns
        if isinstance(turns, str):
            return cls(current=turns)
        if isinstance(turns, (bytes, dict, set)) or not hasattr(turns, "__len__"):
            raise EmotionError(
                f"A window is a message or a list of turns, not {type(turns).__name__}."
            )
        if not 1 <= len(turns) <= 3:
            raise EmotionError(
                f"A window has one to three turns, not {len(turns)}. Give the user's earlier "
                "message, the bot's reply and the current message, oldest first."
            )
        for turn in turns:
            if not isinstance(turn, str):
                raise EmotionError(
                    f'A turn is text, not {type(turn).__name__}. Give "" for a missing turn.'
                )
        return cls(*[""] * (3 - len(turns)), *turns)

    @property
    def turns(self) -> tuple[str, str, str]:
        """The turns, oldest first."""
        return self.earlier, self.bot, self.current


WindowLike = Window | str | Sequence[str]
