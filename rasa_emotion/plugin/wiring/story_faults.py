"""Stories and rules that will not do on an emotion what they seem to say."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from rasa.shared.core.constants import DEFAULT_ACTION_NAMES
from rasa.shared.core.domain import USED_ENTITIES_KEY, Domain

from rasa_emotion.labels import NEUTRAL
from rasa_emotion.plugin.wiring.bot import Bot
from rasa_emotion.plugin.wiring.fault import Fault
from rasa_emotion.plugin.wiring.guard import intents_using, label_entities, slots_filled_by
from rasa_emotion.plugin.wiring.stories import Event, Story, read_stories, undeclared_intents


@dataclass(frozen=True)
class _Wiring:
    domain: Domain
    entity: str
    label_entities: Sequence[str]

    @cached_property
    def slots(self) -> set[str]:
        """Our slots that the policies cannot see. The guard reports the others."""
        names = [self.entity, *self.label_entities]
        slots = [slot for name in names for slot in slots_filled_by(self.domain, name)]
        return {slot.name for slot in slots if not slot.influence_conversation}

    @cached_property
    def influencing_slots(self) -> set[str]:
        return {slot.name for slot in self.domain.slots if slot.influence_conversation}

    def seen_entities(self, event: Event) -> frozenset[str]:
        used = self.domain.intent_config(event.name).get(USED_ENTITIES_KEY, [])
        return frozenset(event.values.keys() & used)

    def state(self, event: Event) -> tuple[object, ...] | None:
        """What the policies see of an event, apart from our label entities."""
        if event.kind != "slots":
            return event.kind, event.name, self.seen_entities(event) - set(self.label_entities)
        seen = sorted(event.values.keys() & self.influencing_slots)
        return tuple((slot, repr(event.values[slot])) for slot in seen) or None


@dataclass(frozen=True)
class _Turn:
    """A user's message in a story."""

    story: Story
    index: int
    event: Event
    label: str
    history: tuple[frozenset[object], ...]
    """For each earlier step that the policies see, the states of its alternatives."""
    reply: str | None
    is_recorded: bool

    def has_history_of(self, other: "_Turn") -> bool:
        return all(ours & theirs for ours, theirs in zip(self.history, other.history, strict=True))


def story_faults(
    bot: Bot, entity: str, labels: Sequence[str], trigger_actions: Collection[str]
) -> Iterator[Fault]:
    wiring, stories = _Wiring(bot.domain, entity, label_entities(entity, labels)), read_stories(bot)
    for intent, place in undeclared_intents(bot, stories).items():
        yield Fault(
            place,
            f"The domain lacks the intent '{intent}', so Rasa lets every entity influence it, "
            f"'{entity}' included, and its stories stop matching.",
            f"List '{intent}' under `intents`, or run `rasa-emotion init`.",
        )
    peers: dict[object, list[_Turn]] = {}
    for story in stories:
        is_recorded = _is_recorded(story, wiring)
        if not is_recorded:
            yield from _blind_tests(story, wiring)
        for turn in _turns(story, wiring, is_recorded):
            peers.setdefault((wiring.state(turn.event), len(turn.history)), []).append(turn)
    unprompted = {*trigger_actions, *DEFAULT_ACTION_NAMES}
    for turns in peers.values():
        yield from _forks_on_value([t for t in turns if t.reply not in unprompted], wiring)
    # Every intent uses a label entity that is listed bare. The guard reports that once.
    for name in bot.domain.entity_properties.default_ignored_entities:
        if name in wiring.label_entities:
            intents = set(intents_using(bot.domain, name)) - _ruled_intents(stories, name)
            for turns in peers.values():
                if turns[0].event.name in intents:
                    yield from _missing_variants(turns, name)


def _is_recorded(story: Story, wiring: _Wiring) -> bool:
    """Whether Rasa exported this story from a conversation, as `rasa interactive` does.

    It then notes the emotion of each message and the slot that this set, and tests neither.
    """
    messages = story.events("intent")
    if story.is_rule:
        return False
    if not wiring.slots:
        values = [event.values.get(wiring.entity) for _, event in messages]
        return NEUTRAL in values or (len(values) > 1 and all(values))
    for index, message in messages:
        label = message.values.get(wiring.entity, NEUTRAL)
        for step in story.steps[index + 1 :]:
            if step.options[0].kind != "slots":
                break
            if any(step.options[0].values.get(slot) == label for slot in wiring.slots):
                return True
    return False


def _blind_tests(story: Story, wiring: _Wiring) -> Iterator[Fault]:
    """Steps that name something of ours which the policies do not see."""
    for index, event in story.events("intent"):
        if label := event.values.get(wiring.entity):
            yield _tests_value(story, index, wiring.entity, f"{wiring.entity}_{label}")
        for name in wiring.label_entities:
            if name in event.values and name not in wiring.seen_entities(event):
                yield Fault(
                    story.place(index),
                    f"The {story.title} forks on '{name}', which the intent '{event.name}' does "
                    "not use, so it matches whatever the user feels.",
                    _opt_in(name),
                )
    for index, event in story.events("slots"):
        for slot in sorted(event.values.keys() & wiring.slots):
            label = event.values[slot]
            name = f"{wiring.entity}_{label}"
            yield Fault(
                story.place(index),
                f"The {story.title} tests the slot '{slot}', which stories and rules cannot "
                "see, so it matches whatever the user feels.",
                f"Use a conditional response or a trigger, or fork on a label's entity. "
                f"{_opt_in(name if name in wiring.label_entities else wiring.label_entities[-1])}",
            )


def _turns(story: Story, wiring: _Wiring, is_recorded: bool) -> Iterator[_Turn]:
    history: list[frozenset[object]] = []
    for index, step in enumerate(story.steps):
        for event in step.options:
            if event.kind == "intent":
                later = (story.steps[i].options[0] for i in range(index + 1, len(story.steps)))
                following = next((other for other in later if other.kind != "slots"), None)
                reply = following.name if following and following.kind == "action" else None
                label = str(event.values.get(wiring.entity) or "")
                yield _Turn(story, index, event, label, tuple(history), reply, is_recorded)
        if states := frozenset(filter(None, map(wiring.state, step.options))):
            history.append(states)


def _forks_on_value(turns: list[_Turn], wiring: _Wiring) -> Iterator[Fault]:
    """Stories in the exported form that only the entity's value tells from another story."""
    # Exported stories repeat one another, so only distinct turns are kept to compare with.
    rivals: dict[tuple[str, str, frozenset[str]], dict[object, _Turn]] = {}
    for turn in turns:
        if turn.reply:
            key = (turn.reply, turn.label, wiring.seen_entities(turn.event))
            rivals.setdefault(key, {})[turn.history] = turn
    for turn in turns:
        label, seen = turn.label, wiring.seen_entities(turn.event)
        if not turn.is_recorded or not turn.reply or label in ("", NEUTRAL):
            continue
        if any(
            any(map(turn.has_history_of, others.values()))
            for (reply, value, entities), others in rivals.items()
            if reply != turn.reply and value != label and entities == seen
        ):
            yield _tests_value(turn.story, turn.index, wiring.entity, f"{wiring.entity}_{label}")


def _ruled_intents(stories: list[Story], entity: str) -> set[str]:
    """Intents that a rule answers whenever they carry this entity, whatever came before."""
    return {
        event.name
        for story in stories
        for index, event in story.events("intent")
        if story.is_rule and index == 0 and entity in event.values
    }


def _missing_variants(turns: list[_Turn], entity: str) -> Iterator[Fault]:
    # A rule also matches a message with further entities, so it needs no variant.
    turns = [turn for turn in turns if not turn.story.is_rule]
    variants = {turn.history: turn for turn in turns if entity in turn.event.values}.values()
    for turn in turns:
        if not turn.is_recorded and not any(map(turn.has_history_of, variants)):
            yield Fault(
                turn.story.place(turn.index),
                f"The {turn.story.title} has no variant with '{entity}'. The intent "
                f"'{turn.event.name}' uses that entity, so a message with it leaves the story.",
                f"Copy the story with `entities: [{entity}]` on this step, or make the step an "
                "`or` of the intent with and without it.",
            )


def _tests_value(story: Story, index: int, entity: str, label_entity: str) -> Fault:
    return Fault(
        story.place(index),
        f"The {story.title} tests the value of '{entity}'. Stories and rules see only the "
        "names of entities, so it matches whatever the user feels.",
        f"Write `entities: [{label_entity}]` on this step. {_opt_in(label_entity)}",
    )


def _opt_in(entity: str) -> str:
    return (
        f"In the domain, declare `- {entity}: {{influence_conversation: false}}`, and give the "
        f"intent `use_entities: [{entity}, ...its other entities]` and `ignore_entities: []`."
    )
