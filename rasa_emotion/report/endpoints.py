"""The `tracker_store` of a bot's endpoints.yml. No error from here quotes a password."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML, YAMLError
from ruamel.yaml.constructor import SafeConstructor

from rasa_emotion.errors import EmotionError

VARIABLE = re.compile(r"\$\{(.*?)\}")


@dataclass(frozen=True)
class Endpoint:
    path: Path
    options: Mapping[str, Any] = field(repr=False)

    @property
    def kind(self) -> str:
        return self.text("store_type") or self.text("type") or "in_memory"

    def text(self, key: str) -> str | None:
        value = self.options.get(key)
        return None if value in (None, "") else str(value)

    def number(self, key: str) -> int | None:
        text = self.text(key)
        if text is not None and not (text.isdecimal() and int(text) < 65536):
            raise self.fault(f"`{key}` should be a whole number below 65536")
        return None if text is None else int(text)

    def fault(self, problem: str) -> EmotionError:
        return EmotionError(f"{self.path}, under `tracker_store`: {problem}.")

    def unreadable(self, store: str, cause: object, *passwords: str | None) -> EmotionError:
        """An error that passes on the first line of what a driver said."""
        reason = str(cause).strip()
        for password in filter(None, (self.text("password"), *passwords)):
            reason = reason.replace(password, "***")
        return EmotionError(
            f"Cannot read {store}: {reason.partition(chr(10))[0].rstrip('.')}. Check that it is "
            f"running, and `tracker_store` in {self.path}. If it is only slow, raise --timeout."
        )


class _Unquoted(str):
    """Rasa expands variables only in values that have no quotes."""


class _Constructor(SafeConstructor):
    def text(self, node: Any) -> str:
        return str(node.value) if node.style else _Unquoted(node.value)


_Constructor.add_constructor("tag:yaml.org,2002:str", _Constructor.text)
# Once Rasa is imported, it tags such values for the whole process.
_Constructor.add_constructor("!env_var", _Constructor.text)


def read_endpoint(path: Path) -> Endpoint:
    yaml = YAML(typ="safe", pure=True)
    yaml.Constructor = _Constructor
    try:
        content = yaml.load(path.read_bytes())
    except (YAMLError, ValueError) as error:
        # The parser's own message quotes the line.
        mark = getattr(error, "problem_mark", None)
        place = f"{path}, line {mark.line + 1}," if mark else path
        raise EmotionError(f"{place} is not valid YAML. Check its indents and quotes.") from None
    options = content.get("tracker_store") if isinstance(content, dict) else None
    if options is None:
        raise EmotionError(
            f"{path} has no `tracker_store`, so the bot forgets its conversations when it stops. "
            "To keep them, add this and restart the bot: "
            "tracker_store: {type: SQL, dialect: sqlite, db: rasa.db}"
        )
    if not isinstance(options, dict):
        raise EmotionError(f"{path}: `tracker_store` should hold options, such as `type: SQL`.")
    return Endpoint(path, _expanded(options, path))


def _expanded(value: Any, path: Path) -> Any:
    if isinstance(value, dict):
        return {str(key): _expanded(item, path) for key, item in value.items()}
    if not isinstance(value, _Unquoted):
        return value
    names = VARIABLE.findall(value)
    if unset := [name for name in names if name not in os.environ]:
        # In `${NAME:-default}`, which Rasa does not expand either, the default may be a password.
        name = re.sub(r"\W.*", "...", unset[0])
        raise EmotionError(f"{path} uses ${{{name}}}. Set that environment variable.")
    return os.path.expandvars(str(value)) if names else str(value)
