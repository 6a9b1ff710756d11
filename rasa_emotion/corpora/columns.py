"""Which column, or JSON key, holds which part of an example."""

from __future__ import annotations

import re
from collections.abc import Sequence

from rasa_emotion.errors import EmotionError

# Names are compared without case, spaces or punctuation. Where a file has two names for one
# field, the first name of its list wins; any other pair is refused.
NAMES = {
    "earlier": ("turn1", "earlier", "earliermessage", "previous", "previousmessage", "prevuser"),
    "bot": ("turn2", "bot", "botreply", "botmessage", "botresponse", "reply", "agent"),
    "current": (
        "turn3", "current", "currentmessage", "text", "message", "usermessage", "utterance",
        "sentence",
    ),
    "turns": ("turns", "window"),
    "label": ("label", "emotion"),
    "id": ("id", "messageid"),
    "conversation": ("conversation", "conversationid", "convid", "dialogueid", "senderid"),
    "votes": ("votes",),
    "paraphrases": ("paraphrases",),
}  # fmt: skip
FIELDS = {name: field for field, names in NAMES.items() for name in names}
JSON_ONLY = ("turns", "votes", "paraphrases")
EXPECTED = "`text` for single messages, or `turn1`, `turn2` and `turn3` for windows"


def plain_name(name: str) -> str:
    return re.sub(r"[\W_]+", "", name).lower()


def known_fields(names: Sequence[str]) -> set[str]:
    return {FIELDS[name] for name in map(plain_name, names) if name in FIELDS}


def find_columns(names: Sequence[str]) -> dict[str, int]:
    """The position of each field that the names hold."""
    plain = [plain_name(name) for name in names]
    if "turn4" in plain:
        raise EmotionError(
            "a window has three turns, but there is a turn4. "
            "Name the last three turn1, turn2 and turn3."
        )
    columns: dict[str, int] = {}
    for field, aliases in NAMES.items():
        # Beside a lone message, "reply" or "agent" is what came after it, or who answered.
        if field == "bot" and "earlier" not in columns:
            aliases = aliases[:2]
        found = [i for i, name in enumerate(plain) if name in aliases]
        found = [i for i in found if plain[i] == aliases[0]] or found
        if len(found) > 1:
            raise EmotionError(
                f"{names[found[0]]!r} and {names[found[1]]!r} name the same thing. "
                "Rename the one that should be ignored."
            )
        if found:
            columns[field] = found[0]
    return columns
