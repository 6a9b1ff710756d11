"""Work out what `init` adds to a bot."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import rasa

from rasa_emotion.errors import EmotionError
from rasa_emotion.labels import NEUTRAL
from rasa_emotion.model_folder import read_card
from rasa_emotion.plugin.options import ClassifierOptions
from rasa_emotion.plugin.wiring.bot import CLASSIFIER, DOMAIN_SECTIONS, Bot
from rasa_emotion.plugin.wiring.edits import Edit
from rasa_emotion.plugin.wiring.guard import label_entities, slots_filled_by, story_breakers
from rasa_emotion.plugin.wiring.stories import read_stories, undeclared_intents
from rasa_emotion.plugin.wiring.yaml_edit import Entries, extend
from rasa_emotion.plugin.wiring.yaml_file import YamlFile

# Read as a file, because importing Rasa's recipe imports TensorFlow.
RASA_DEFAULTS = Path(rasa.__file__).parent / "engine/recipes/config_files/default_config.yml"


def plan_wiring(bot: Bot, entity: str | None = None) -> list[Edit]:
    """The edits that wire this bot; none if it is wired. Writes nothing."""
    options = _options(bot, entity)
    parsed = ClassifierOptions.parse(options)
    entity, labels = parsed.entity, read_card(bot.model(parsed.model)).labels
    _refuse_taken_name(bot, entity, labels)
    wired = replace(_with_domain(bot, entity), config=_config(bot, options))
    for trap in story_breakers(wired.domain, entity, labels):
        place = bot.declared(trap.section)[trap.name].place
        raise EmotionError(f"{place}: {trap.problem} {trap.mend} Nothing was written.")
    # The domain first: without the config's line, its additions do nothing.
    files = zip([*bot.domain_files, bot.config], [*wired.domain_files, wired.config], strict=True)
    return [Edit(old.path, old.text, new.text) for old, new in files if old.text != new.text]


def _entity_declaration(entity: str) -> dict[str, Any]:
    return {entity: {"influence_conversation": False}}


def _slot_declaration(entity: str) -> dict[str, Any]:
    return {
        "type": "text",
        "influence_conversation": False,
        "mappings": [
            {"type": "from_entity", "entity": entity},
            {"type": "from_intent", "value": NEUTRAL},
        ],
    }


def _options(bot: Bot, entity: str | None) -> dict[str, Any]:
    """The options of the classifier that the bot has, or of the one to add."""
    if not bot.classifiers:
        return {} if entity in (None, ClassifierOptions.entity) else {"entity": entity}
    classifier = bot.classifiers[0]
    present = classifier.value.get("entity", ClassifierOptions.entity)
    if entity not in (None, present):
        raise EmotionError(
            f"{classifier.place}: the bot is already wired with the entity '{present}'. Leave out "
            "--entity, or rename the entity in the config and the domain yourself."
        )
    return classifier.value


def _refuse_taken_name(bot: Bot, entity: str, labels: Sequence[str]) -> None:
    entities, slots = bot.declared("entities"), bot.declared("slots")
    filled = [slot.name for slot in slots_filled_by(bot.domain, entity)]
    # A second config over a domain that an earlier run wired.
    is_our_domain = (
        entity in entities
        and entities[entity].value == _entity_declaration(entity)
        and entity in slots
        and slots[entity].value == _slot_declaration(entity)
    )
    if bot.classifiers or is_our_domain:
        taken = [slots[entity]] if entity in slots and not filled else []
    else:
        taken = [found for key in DOMAIN_SECTIONS if (found := bot.declared(key).get(entity))]
        taken += [entities[name] for name in label_entities(entity, labels) if name in entities]
        taken += [slots[name] for name in filled]
    if place := taken[0].place if taken else bot.annotation_of(entity):
        raise EmotionError(
            f"{place}: the bot already uses the name '{entity}'. Nothing was written. "
            f"Choose another name for ours, for example: rasa-emotion init --entity user_{entity}"
        )


def _config(bot: Bot, options: dict[str, Any]) -> YamlFile:
    config, defaults = bot.config, YamlFile.read(RASA_DEFAULTS).data
    if config.data.get("pipeline") == []:
        raise EmotionError(
            f"{config.place('pipeline')}: `pipeline: []` turns NLU off, so the bot understands no "
            "typed message. List your components there, or remove the `[]` to get Rasa's defaults."
        )
    # Rasa supplies its defaults only while a key is empty, so one line of ours would lose them.
    for key in ("pipeline", "policies"):
        if config.data.get(key) is None:
            config = extend(config, key, defaults[key])
    if bot.classifiers:
        return config
    # Last, where no EntitySynonymMapper can rewrite the label.
    return extend(config, "pipeline", [{"name": CLASSIFIER, **options}])


def _with_domain(bot: Bot, entity: str) -> Bot:
    if intents := list(undeclared_intents(bot, read_stories(bot))):
        bot = _declare(bot, "intents", intents, after="version")
    if entity not in bot.domain.entities:
        bot = _declare(bot, "entities", [_entity_declaration(entity)], after="intents")
    if not slots_filled_by(bot.domain, entity):
        bot = _declare(bot, "slots", {entity: _slot_declaration(entity)}, after="entities")
    return bot


def _declare(bot: Bot, section: str, entries: Entries, after: str) -> Bot:
    """Add to the domain file that holds most of this section, or else of its neighbour."""

    def fit(file: YamlFile) -> tuple[bool, int, bool]:
        size = len(file.section(section, DOMAIN_SECTIONS[section]))
        return section in file.data, size, after in file.data

    home = max(sorted(bot.domain_files, key=lambda file: file.path), key=fit)
    edited = extend(home, section, entries, after=after)
    return replace(bot, domain_files=tuple(edited if f is home else f for f in bot.domain_files))
