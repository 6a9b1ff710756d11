"""The domains under which our entities would silently change a bot's stories."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rasa.shared.core.domain import USED_ENTITIES_KEY, Domain
from rasa.shared.core.slots import Slot


@dataclass(frozen=True)
class Trap:
    """A fault in the domain's entry `name`, which stands under the key `section`."""

    section: str
    name: str
    problem: str
    mend: str


def unsafe_wiring(domain: Domain, entity: str, labels: Sequence[str]) -> list[str]:
    """One message, with its mend, for each way in which our entities would change the stories."""
    return [f"{trap.problem} {trap.mend}" for trap in story_breakers(domain, entity, labels)]


def story_breakers(domain: Domain, entity: str, labels: Sequence[str]) -> Iterator[Trap]:
    """What `unsafe_wiring` reports, with the entry of the domain that is at fault."""
    for name in [entity, *label_entities(entity, labels)]:
        is_declared, intents = name in domain.entities, intents_using(domain, name)
        is_ignored = name in domain.entity_properties.default_ignored_entities
        if is_declared and intents and not is_ignored:
            yield Trap(
                "entities",
                name,
                f"The entity '{name}' influences the conversation, so a message that carries it "
                "matches none of the stories written without it.",
                f"In the domain, list it as `- {name}: {{influence_conversation: false}}`.",
            )
        elif name == entity:
            yield from (_opted_into_every_message(intent, entity) for intent in intents)
        for slot in slots_filled_by(domain, name):
            # Rasa skips a mapping from an entity that the domain does not declare.
            if is_declared and slot.influence_conversation:
                yield Trap(
                    "slots",
                    slot.name,
                    f"The slot '{slot.name}' is filled from the entity '{name}' and influences "
                    "the conversation, so once it is set the stories without it stop matching.",
                    "In the domain, give the slot `influence_conversation: false`. "
                    "Conditional responses can still use it.",
                )


def label_entities(entity: str, labels: Sequence[str]) -> list[str]:
    return [f"{entity}_{label}" for label in labels]


def intents_using(domain: Domain, entity: str) -> list[str]:
    """The intents for which the policies see this entity."""
    return [
        intent
        for intent, properties in domain.intent_properties.items()
        if entity in properties[USED_ENTITIES_KEY]
    ]


def slots_filled_by(domain: Domain, entity: str) -> list[Slot]:
    return [
        slot
        for slot in domain.slots
        if any(
            mapping.get("type") == "from_entity" and mapping.get("entity") == entity
            for mapping in slot.mappings
        )
    ]


def _opted_into_every_message(intent: str, entity: str) -> Trap:
    return Trap(
        "intents",
        intent,
        f"The intent '{intent}' uses the entity '{entity}'. Every typed message carries it and "
        "stories never see its value, so it can only stop stories from matching.",
        f"In the domain, take '{entity}' out of the intent's `use_entities`. "
        f"To fork on one label, use an entity such as '{entity}_angry' there.",
    )
