"""Add entries to a YAML file by inserting text, so that the rest stays byte for byte.

A round trip through a YAML library would re-indent, re-wrap and re-quote the user's file.
"""

import json
import re
import textwrap
from collections.abc import Iterator
from contextlib import suppress
from io import StringIO
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.nodes import CollectionNode, MappingNode, Node, SequenceNode

from rasa_emotion.errors import EmotionError
from rasa_emotion.plugin.wiring.yaml_file import YamlFile, entry

Entries = list[Any] | dict[str, Any]

_INDENT_OF_FIRST_ENTRY = re.compile(r"^( *)[^\s#]", re.MULTILINE)


def extend(file: YamlFile, key: str, entries: Entries, *, after: str = "") -> YamlFile:
    """The file with `entries` at the end of the top-level `key`.

    A key that is missing is added after the key `after`, or else at the end.
    """
    present = file.section(key, type(entries))
    merged = present + entries if isinstance(entries, list) else present | entries
    for text in _attempts(file, key, entries, after):
        edited = YamlFile(file.path, text)
        # Anchors and block scalars let an insertion change other values. Never hand that back.
        with suppress(EmotionError):
            if edited.data == {**file.data, key: merged}:
                return edited
    raise EmotionError(
        f"{file.place(key)}: cannot add to `{key}` without changing other values, as happens "
        "when YAML anchors share it. Nothing was written. Add this yourself, then run init "
        f"again:\n{_block(file, key, entries)}"
    )


def _attempts(file: YamlFile, key: str, entries: Entries, after: str) -> Iterator[str]:
    text, root = file.text, file.root
    pair = entry(root, key)
    if pair is None:
        yield from _with_new_key(file, key, entries, after)
        return
    name, value = pair
    is_empty = not file.data[key]
    if root.flow_style and is_empty:
        yield text[: name.start_mark.index] + _flow({key: entries}) + text[value.end_mark.index :]
    elif is_empty:
        # Drop the `null`, `~`, `[]` or `{}`, and keep any comment on the key's line.
        start, end = value.start_mark.index, value.end_mark.index
        if end > start:
            text = text[:start].rstrip(" ") + text[end:]
        below = _next_line(text, name.end_mark.index)
        yield _insert(text, below, _block(file, key, entries).partition("\n")[2])
    elif value.flow_style:
        yield _after_last_flow_entry(text, value, entries)
    elif first := _INDENT_OF_FIRST_ENTRY.search(text, _next_line(text, name.end_mark.index)):
        lines = textwrap.dedent(_block(file, key, entries).partition("\n")[2])
        for end in _section_ends(file, key):
            yield _insert(text, end, textwrap.indent(lines, first[1]))


def _with_new_key(file: YamlFile, key: str, entries: Entries, after: str) -> Iterator[str]:
    text, root, lines = file.text, file.root, _block(file, key, entries)
    if not file.data:
        yield _insert(text, len(text), lines)
    elif root.flow_style:
        yield _after_last_flow_entry(text, root, {key: entries})
    else:
        gap = "\n" if re.search(r"\n\r?\n[\w#]", text) else ""
        last = root.value[-1][0]
        for end in _section_ends(file, after if entry(root, after) else last.value):
            yield _insert(text, end, gap + lines)
        # Nothing can follow a block scalar that ends the file with no line break.
        yield _insert(text, last.start_mark.index - last.start_mark.column, lines + gap)


def _section_ends(file: YamlFile, key: str) -> tuple[int, int]:
    """Where a top-level key's lines end: before the blank and comment lines below, and after."""
    names = [name for name, _ in file.root.value]
    following = [name.value for name in names].index(key) + 1
    mark = names[following].start_mark if following < len(names) else file.root.end_mark
    end = mark.index if mark.index == len(file.text) else mark.index - mark.column
    lines = file.text[:end].splitlines(keepends=True)
    while not lines[-1].strip() or lines[-1].startswith("#"):
        lines.pop()
    return sum(map(len, lines)), end


def _after_last_flow_entry(text: str, node: Node, entries: Entries) -> str:
    last = node.value[-1] if isinstance(node, SequenceNode) else node.value[-1][1]
    end = last.end_mark.index
    return f"{text[:end]}, {_flow(entries)}{text[end:]}"


def _next_line(text: str, index: int) -> int:
    return text.find("\n", index) + 1 or len(text)


def _insert(text: str, index: int, lines: str) -> str:
    """Insert whole lines, with the file's own line ending."""
    before = text[:index]
    if before.lstrip("\ufeff") and not before.endswith("\n"):
        lines = "\n" + lines
    return before + lines.replace("\n", "\r\n" if "\r\n" in text else "\n") + text[index:]


def _flow(entries: Entries) -> str:
    """The entries in flow style, without the brackets around them."""
    return json.dumps(entries, ensure_ascii=False)[1:-1]


def _block(file: YamlFile, key: str, entries: Entries) -> str:
    """The key and its entries in block style, indented as the file indents its own."""
    margin = file.root.start_mark.column if file.data else 0
    step, dash = _indent(file, MappingNode), _indent(file, SequenceNode)
    yaml, lines = YAML(), StringIO()
    yaml.indent(mapping=step, sequence=dash + 2, offset=dash)
    yaml.dump({key: entries}, lines)
    return textwrap.indent(lines.getvalue(), " " * margin)


def _indent(file: YamlFile, kind: type[CollectionNode]) -> int:
    for name, value in file.root.value if file.data else []:
        below = value.start_mark.line > name.start_mark.line
        if isinstance(value, kind) and below and not value.flow_style:
            return value.start_mark.column - name.start_mark.column
    return 2
