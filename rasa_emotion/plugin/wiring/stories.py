"""A bot's stories and rules as written, with the line of each step.

Rasa's own reader keeps no lines, and multiplies a story for each `or`.
"""

import re
from dataclasses import dataclass
from typing import Any

from rasa_emotion.errors import EmotionError
from rasa_emotion.plugin.wiring.bot import Bot
from rasa_emotion.plugin.wiring.yaml_file import YamlFile


@dataclass(frozen=True)
class Event:
    """What a step says: a user's intent, a bot's action, slots, or something else."""

    kind: str
    name: str
    values: dict[str, Any]
    """The entities of an intent, or the slots that were set."""


@dataclass(frozen=True)
class Step:
    options: tuple[Event, ...]
    """One event, or the alternatives of an `or`."""
    keys: tuple[str | int, ...]


@dataclass(frozen=True)
class Story:
    title: str
    is_rule: bool
    steps: tuple[Step, ...]
    """A rule's conditions come first."""
    file: YamlFile

    def events(self, kind: str) -> list[tuple[int, Event]]:
        """Each event of this kind, with the index of its step."""
        return [
            (index, event)
            for index, step in enumerate(self.steps)
            for event in step.options
            if event.kind == kind
        ]

    def place(self, index: int) -> str:
        return self.file.place(*self.steps[index].keys)


def read_stories(bot: Bot) -> list[Story]:
    return [
        _story(file, section, index)
        for file in bot.data_files
        # NLU files are large, and need no parsing.
        if re.search(r"\b(stories|rules)[\"']? *:", file.text)
        for section in ("stories", "rules")
        for index in range(len(file.section(section, list)))
    ]


def undeclared_intents(bot: Bot, stories: list[Story]) -> dict[str, str]:
    """Intents that stories use and the domain lacks, each with the place of its first use.

    Rasa ignores `influence_conversation` for such an intent, and featurizes every entity.
    """
    places: dict[str, str] = {}
    known = {"", *bot.domain.intents}
    for story in stories:
        for index, event in story.events("intent"):
            if event.name not in known:
                known.add(event.name)
                # Rasa itself declares a retrieval intent, such as `faq` for `faq/prices`.
                if not bot.find_in_data(rf"intent: +[\"']?{re.escape(event.name)}/"):
                    places[event.name] = story.place(index)
    return places


def _story(file: YamlFile, section: str, index: int) -> Story:
    raw, kind = file.data[section][index], "rule" if section == "rules" else "story"
    try:
        steps = tuple(
            Step(tuple(map(_event, step.get("or") or [step])), (section, index, part, position))
            for part in ("condition", "steps")
            for position, step in enumerate(raw.get(part) or [])
        )
    except (AttributeError, TypeError):
        raise EmotionError(
            f"{file.place(section, index)}: this {kind} should have `steps`, a list of items such "
            "as `- intent: greet`. Run `rasa data validate` for the details."
        ) from None
    return Story(f"{kind} '{raw.get(kind, '')}'", kind == "rule", steps, file)


def _event(step: dict[str, Any]) -> Event:
    if "intent" in step:
        intent = str(step["intent"] or "").strip().lstrip("/").partition("/")[0]
        return Event("intent", intent, _values(step.get("entities")))
    for kind in ("action", "checkpoint", "active_loop", "user", "bot"):
        if kind in step:
            return Event(kind, str(step[kind]), {})
    return Event("slots", "", _values(step.get("slot_was_set")))


def _values(items: list[Any] | None) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for item in items or []:
        values |= item if isinstance(item, dict) else {item: None}
    return values
