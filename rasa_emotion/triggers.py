"""When a conversation's emotions call for an action."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, fields
from difflib import get_close_matches
from typing import Any

from rasa_emotion.errors import EmotionError
from rasa_emotion.mood import Emotion

EXAMPLE = "{emotion: angry, in_a_row: 2, action: utter_offer_human}"
CONDITIONS = ("emotion", "mood_below", "mood_above")


@dataclass(frozen=True)
class Trigger:
    """One entry of the policy's `triggers`. It has exactly one of the `CONDITIONS`."""

    action: str
    emotion: str | None = None
    in_a_row: int = 1
    confidence: float = 0.0
    mood_below: float | None = None
    mood_above: float | None = None
    # User messages for which it stays quiet after firing. None is the rest of the session.
    cooldown: int | None = None

    def is_met(self, emotions: Sequence[Emotion]) -> bool:
        """Whether the session's last `in_a_row` emotions, newest first, meet the condition."""
        if len(emotions) < self.in_a_row:
            return False
        if self.mood_below is not None:
            return emotions[0].mood < self.mood_below
        if self.mood_above is not None:
            return emotions[0].mood > self.mood_above
        return all(
            emotion.label == self.emotion and emotion.confidence >= self.confidence
            for emotion in emotions[: self.in_a_row]
        )

    def is_rested(self, messages_since_firing: int | None) -> bool:
        """Whether it may fire, given the user messages since it last did, this one included."""
        if messages_since_firing is None:
            return True
        return self.cooldown is not None and messages_since_firing > self.cooldown

    @property
    def condition(self) -> str:
        """The condition in words, for logs and reports."""
        if self.mood_below is not None:
            return f"mood below {self.mood_below}"
        if self.mood_above is not None:
            return f"mood above {self.mood_above}"
        return f"{self.emotion}, {self.in_a_row} in a row"


def parse_triggers(entries: Any, labels: Collection[str] | None = None) -> tuple[Trigger, ...]:
    """Read `triggers` as config.yml gives it. `labels` are the model's, where they are known."""
    if not isinstance(entries, list) or not entries:
        raise EmotionError(f"`triggers` must list one or more triggers, such as `- {EXAMPLE}`.")
    triggers = []
    for number, entry in enumerate(entries, start=1):
        try:
            triggers.append(_parse_trigger(entry, labels))
        except EmotionError as error:
            raise EmotionError(f"trigger {number}: {error}") from None
    return tuple(triggers)


def refuse_unknown(kind: str, name: Any, known: Collection[str], mend: str = "") -> None:
    """Stop at a name in config.yml that is not among the known ones, and offer the nearest."""
    if isinstance(name, str) and name in known:
        return
    guess = "".join(f" Did you mean '{near}'?" for near in get_close_matches(str(name), known, 1))
    mend = mend or f"Use one of: {', '.join(known)}."
    raise EmotionError(f"there is no {kind} {name!r}.{guess} {mend}")


def _parse_trigger(entry: Any, labels: Collection[str] | None) -> Trigger:
    if not isinstance(entry, Mapping):
        raise EmotionError(f"write it as `{EXAMPLE}`, not {entry!r}.")
    for key, value in entry.items():
        refuse_unknown("option", key, [field.name for field in fields(Trigger)])
        _check_value(key, value)
    if "action" not in entry:
        raise EmotionError("it needs an `action` to run.")
    if sum(key in entry for key in CONDITIONS) != 1:
        raise EmotionError("it needs exactly one of `emotion`, `mood_below` and `mood_above`.")
    for key in ("in_a_row", "confidence"):
        if key in entry and "emotion" not in entry:
            raise EmotionError(f"`{key}` goes with `emotion`, not with a mood. Take it out.")
    if "emotion" in entry and labels is not None:
        refuse_unknown("label", entry["emotion"], labels)
    return Trigger(**entry)


def _check_value(key: str, value: Any) -> None:
    whole = isinstance(value, int) and not isinstance(value, bool)
    number = whole or isinstance(value, float)
    if key == "in_a_row":
        fits, wanted = whole and value >= 1, "a whole number of messages, 1 or more"
    elif key == "cooldown":
        fits, wanted = whole and value >= 0, "a whole number of user messages, 0 or more"
    elif key == "confidence":
        fits, wanted = number and 0 <= value <= 1, "a number from 0 to 1"
    elif key in ("mood_below", "mood_above"):
        fits, wanted = number and -1 < value < 1, "a number between -1 and 1"
    else:
        fits, wanted = isinstance(value, str) and bool(value), "one name"
    if not fits:
        raise EmotionError(f"`{key}` must be {wanted}, not {value!r}.")
