"""A Rasa project as it stands on disk, read without running its code or importing TensorFlow."""

import copy
import os
import re
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from rasa.shared.core.domain import ALL_DOMAIN_KEYS, Domain
from rasa.shared.data import is_likely_yaml_file
from rasa.shared.exceptions import RasaException

from rasa_emotion.errors import EmotionError
from rasa_emotion.model_folder import BUNDLED
from rasa_emotion.plugin.wiring.yaml_file import YamlFile

CLASSIFIER = "rasa_emotion.EmotionClassifier"
POLICY = "rasa_emotion.EmotionPolicy"
DOMAIN_SECTIONS = {
    "intents": list,
    "entities": list,
    "actions": list,
    "slots": dict,
    "forms": dict,
    "responses": dict,
}


@dataclass(frozen=True)
class Entry:
    """One component of the config, or one intent, entity, slot and so on of the domain."""

    name: str
    value: Any
    file: YamlFile
    keys: tuple[str | int, ...]

    @property
    def place(self) -> str:
        return self.file.place(*self.keys)


@dataclass(frozen=True)
class Bot:
    folder: Path
    config: YamlFile
    domain_files: tuple[YamlFile, ...]
    data_files: tuple[YamlFile, ...]

    @classmethod
    def read(
        cls,
        folder: Path,
        config: Path | None = None,
        domain: Path | None = None,
        data: Sequence[Path] = (),
    ) -> "Bot":
        if not folder.is_dir():
            raise EmotionError(f"{folder} is not a folder. Name the folder of your Rasa bot.")
        config_file = YamlFile.read(_find(folder, "config", config, "config.yml", "config.yaml"))
        if config_file.data.get("recipe", "default.v1") != "default.v1":
            raise EmotionError(
                f"{config_file.place('recipe')}: only the recipe default.v1 hands a component "
                "the conversation. Use `recipe: default.v1`."
            )
        domain_path = _find(folder, "domain", domain, "domain.yml", "domain.yaml", "domain")
        domain_files = _yaml_files(domain_path)
        if domain_path.is_dir():
            domain_files = [file for file in domain_files if file.data.keys() & ALL_DOMAIN_KEYS]
        if not domain_files:
            raise EmotionError(f"{domain_path} holds no domain file. Name yours with --domain.")
        data_paths = [_find(folder, "data", path) for path in data] or [folder / "data"]
        data_files = [file for path in data_paths for file in _yaml_files(path)]
        data_files.sort(key=lambda file: file.path)
        return cls(folder, config_file, tuple(domain_files), tuple(data_files))

    def components(self, key: str) -> list[Entry]:
        """The config's `pipeline` or `policies`, each with its options as its value."""
        components = []
        for index, item in enumerate(self.config.section(key, list)):
            if not isinstance(item, dict) or not isinstance(item.get("name"), str):
                place = self.config.place(key, index)
                raise EmotionError(f"{place}: each item of `{key}` should start with `name:`.")
            options = {option: value for option, value in item.items() if option != "name"}
            components.append(Entry(_public_name(item["name"]), options, self.config, (key, index)))
        return components

    @property
    def classifiers(self) -> list[Entry]:
        return [entry for entry in self.components("pipeline") if entry.name == CLASSIFIER]

    @property
    def policies(self) -> list[Entry]:
        """Our policies only."""
        return [entry for entry in self.components("policies") if entry.name == POLICY]

    def model(self, option: str) -> str:
        """The classifier's `model`, as Rasa finds it when it runs in the bot's folder."""
        if not isinstance(option, str) or option in BUNDLED:
            return option
        return str((self.folder / Path(option).expanduser()).absolute())

    def declared(self, section: str) -> dict[str, Entry]:
        """A section of the domain by name. As in Rasa, the first file to declare a name wins."""
        entries: dict[str, Entry] = {}
        for file in self.domain_files:
            items = file.section(section, DOMAIN_SECTIONS[section])
            for key, value in items.items() if isinstance(items, dict) else enumerate(items):
                name = str(key) if isinstance(items, dict) else name_of(value)
                entries.setdefault(name, Entry(name, value, file, (section, key)))
        return entries

    @cached_property
    def domain(self) -> Domain:
        data: dict[str, Any] = {}
        for section, kind in DOMAIN_SECTIONS.items():
            values = {name: entry.value for name, entry in self.declared(section).items()}
            data[section] = copy.deepcopy(values if kind is dict else list(values.values()))
        try:
            data["slots"] = {name: _built_in(slot) for name, slot in data["slots"].items()}
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                return Domain.from_dict(data)
        # Rasa meets a misshapen entry with whatever error Python raises first.
        except (RasaException, AttributeError, LookupError, TypeError, ValueError) as error:
            paths = ", ".join(str(file.path) for file in self.domain_files)
            raise EmotionError(
                f"Rasa cannot load the domain in {paths}: {error}\n"
                "Run `rasa data validate` for the details, and mend that first."
            ) from None

    def find_in_data(self, pattern: str) -> str | None:
        """`path:line` of the first match in the training data."""
        for file in self.data_files:
            if match := re.search(pattern, file.text, re.MULTILINE):
                line = file.text.count("\n", 0, match.start()) + 1
                return f"{file.path}:{line}"
        return None

    def annotation_of(self, entity: str) -> str | None:
        """Where the NLU data teaches an extractor to find an entity of this name."""
        name = re.escape(entity)
        return self.find_in_data(
            rf"\]\({name}[:)]|\"entity\": *\"{name}\""
            rf"|^ *- +(regex|lookup): +[\"']?{name}[\"']?\s*$"
        )


def name_of(item: Any) -> str:
    """The name in a list item, which Rasa lets people write as `- name` or `- name: ...`."""
    return str(next(iter(item), "") if isinstance(item, dict) else item)


def _public_name(name: str) -> str:
    """Our classes can also be named by their full module path."""
    return re.sub(r"^rasa_emotion\..*\.", "rasa_emotion.", name)


def _built_in(slot: dict[str, Any]) -> dict[str, Any]:
    """A stand-in for a slot of the bot's own class, which Rasa would have to import."""
    if "." not in str(slot.get("type")):
        return slot
    influences = slot.get("influence_conversation", True)
    return {"type": "text", "mappings": slot.get("mappings"), "influence_conversation": influences}


def _find(folder: Path, option: str, given: Path | None, *usual: str) -> Path:
    paths = [folder / given, given] if given else [folder / name for name in usual]
    for path in paths:
        if path.exists():
            return path
    raise EmotionError(
        f"{paths[0]} does not exist. Run this in your bot's folder, or name that folder, "
        f"or give the path with --{option}."
    )


def _yaml_files(path: Path) -> list[YamlFile]:
    if path.is_file():
        return [YamlFile.read(path)]
    # The order in which Rasa walks a domain folder, since it decides between duplicates.
    return [
        YamlFile.read(Path(parent, name))
        for parent, _, names in os.walk(path, followlinks=True)
        for name in names
        if is_likely_yaml_file(name)
    ]
