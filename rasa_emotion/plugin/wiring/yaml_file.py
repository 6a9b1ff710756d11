"""One of a bot's YAML files: its exact text, its data, and the line of each entry."""

import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML, YAMLError
from ruamel.yaml.constructor import SafeConstructor
from ruamel.yaml.nodes import MappingNode, Node, SequenceNode

from rasa_emotion.errors import EmotionError


class _Constructor(SafeConstructor):
    """Rasa refuses a `${VARIABLE}` that is not set. Wiring a bot should not need its secrets."""


_Constructor.add_constructor("!env_var", lambda _, node: os.path.expandvars(node.value))


@dataclass(frozen=True)
class YamlFile:
    path: Path
    text: str

    @classmethod
    def read(cls, path: Path) -> "YamlFile":
        try:
            # Bytes, so that line endings and a byte order mark survive.
            return cls(path, path.read_bytes().decode("utf-8"))
        except UnicodeDecodeError:
            raise EmotionError(f"{path} is not UTF-8. Save it as UTF-8, as Rasa needs.") from None
        except OSError as error:
            raise EmotionError(f"Cannot read {path}: {error.strerror}.") from None

    @cached_property
    def data(self) -> dict[str, Any]:
        """The top-level keys and their values."""
        yaml = YAML(typ="safe")
        yaml.Constructor = _Constructor
        try:
            data = yaml.load(self.text) or {}
        except YAMLError as error:
            mark = getattr(error, "problem_mark", None)
            place = f"{self.path}:{mark.line + 1}" if mark else self.path
            problem = getattr(error, "problem", None) or error
            raise EmotionError(f"{place} is not valid YAML: {problem}.") from None
        if not isinstance(data, dict):
            raise EmotionError(f"{self.path} should hold keys and their values, as `key: value`.")
        return data

    @cached_property
    def root(self) -> Any:
        """The parsed nodes, whose marks are indices into `text`. Slower than `data`."""
        return YAML(typ="safe", pure=True).compose(self.text)

    def section(self, key: str, kind: type) -> Any:
        """The list or dict under a top-level key; an empty one if there is none."""
        value = self.data.get(key)
        if value is None:
            return kind()
        if not isinstance(value, kind):
            shape = "a list, each item after a dash" if kind is list else "names, with no dashes"
            raise EmotionError(f"{self.place(key)}: `{key}` should hold {shape}.")
        return value

    def place(self, *keys: str | int) -> str:
        """`path:line` of the entry that these keys lead to, or of the nearest one above it."""
        node, line = self.root, 0
        for key in keys:
            if isinstance(node, SequenceNode) and isinstance(key, int):
                start = node = node.value[key]
            elif pair := entry(node, key):
                start, node = pair
            else:
                break
            line = start.start_mark.line
        return f"{self.path}:{line + 1}"


def entry(node: Node | None, key: str | int) -> tuple[Any, Any] | None:
    """The key's node and its value's node, if `node` is a mapping that has this key."""
    pairs = node.value if isinstance(node, MappingNode) else []
    return next((pair for pair in pairs if pair[0].value == key), None)
