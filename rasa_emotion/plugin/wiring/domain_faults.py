"""Faults in how the domain declares our entities and the slots that they fill."""

from collections.abc import Iterator, Sequence

from rasa.shared.core.slots import Slot

from rasa_emotion.labels import NEUTRAL
from rasa_emotion.plugin.wiring.bot import Bot
from rasa_emotion.plugin.wiring.fault import Fault
from rasa_emotion.plugin.wiring.guard import (
    intents_using,
    label_entities,
    slots_filled_by,
    story_breakers,
)


def domain_faults(bot: Bot, entity: str, labels: Sequence[str]) -> Iterator[Fault]:
    if entity not in bot.domain.entities:
        yield Fault(
            bot.domain_files[0].place("entities"),
            f"The domain does not declare the entity '{entity}'. No slot can be filled from it, "
            "and Rasa's warning about it suggests a wiring that breaks stories.",
            "Run `rasa-emotion init`.",
        )
    if place := bot.annotation_of(entity):
        yield Fault(
            place,
            f"The NLU data teaches an entity '{entity}', which is also the name of ours.",
            "Rename yours, or give EmotionClassifier another name with its option `entity`.",
        )
    for trap in story_breakers(bot.domain, entity, labels):
        yield Fault(bot.declared(trap.section)[trap.name].place, trap.problem, trap.mend)
    for name in [entity, *label_entities(entity, labels)]:
        for slot in slots_filled_by(bot.domain, name):
            yield from _reset_faults(bot, slot, name, NEUTRAL if name == entity else "false")
    for name in label_entities(entity, labels):
        yield from _idle_opt_ins(bot, name)


def _reset_faults(bot: Bot, slot: Slot, entity: str, calm: str) -> Iterator[Fault]:
    # Rasa takes the first mapping that gives a value.
    fill = [mapping.get("entity") for mapping in slot.mappings].index(entity)
    resets = [
        index
        for index, mapping in enumerate(slot.mappings)
        if mapping["type"] == "from_intent" and not mapping.keys() & {"intent", "conditions"}
    ]
    place = bot.declared("slots")[slot.name].place
    if not resets:
        yield Fault(
            place,
            f"Nothing resets the slot '{slot.name}'. A button press carries no emotion, so "
            "anger would stick through every one, and into the next conversation session.",
            f"Add `- {{type: from_intent, value: {calm}}}` as the slot's last mapping.",
        )
    elif resets[0] < fill:
        yield Fault(
            place,
            f"The slot '{slot.name}' is never filled from '{entity}': the from_intent mapping "
            "that resets it stands first, and matches every message.",
            "Put the from_entity mapping first.",
        )


def _idle_opt_ins(bot: Bot, entity: str) -> Iterator[Fault]:
    is_declared = entity in bot.domain.entities
    users = intents_using(bot.domain, entity)
    for name, intent in bot.declared("intents").items():
        used = intent.value[name].get("use_entities") if isinstance(intent.value, dict) else None
        if not isinstance(used, list) or entity not in used:
            continue
        if not is_declared:
            yield Fault(
                intent.place,
                f"The intent '{name}' uses '{entity}', which is added to a message only if the "
                "domain declares it.",
                f"Under `entities`, add `- {entity}: {{influence_conversation: false}}`.",
            )
        elif name not in users:
            yield Fault(
                intent.place,
                f"The intent '{name}' lists '{entity}' under `use_entities`, but Rasa ignores "
                "an entity that does not influence the conversation unless it is told not to.",
                "Give the intent `ignore_entities: []`.",
            )
