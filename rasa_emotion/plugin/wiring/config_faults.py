"""Faults in where config.yml puts our component and our policy, and in their options."""

from collections.abc import Iterator, Sequence

from rasa_emotion.errors import EmotionError
from rasa_emotion.plugin.turn import check_action
from rasa_emotion.plugin.wiring.bot import CLASSIFIER, POLICY, Bot, Entry
from rasa_emotion.plugin.wiring.fault import Fault
from rasa_emotion.triggers import parse_triggers

_WRITE_DEFAULTS = (
    "List the bot's others too. For Rasa's defaults, take ours out, leaving the key empty, and "
    "run `rasa-emotion init`, which writes them out."
)


def placement_faults(bot: Bot) -> Iterator[Fault]:
    if bot.classifiers:
        yield from _pipeline_faults(bot)
    elif bot.policies:
        yield Fault(
            bot.policies[0].place,
            f"The pipeline has no {CLASSIFIER}, so this policy's triggers never fire.",
            "Run `rasa-emotion init`.",
        )
    else:
        yield Fault(
            bot.config.place("pipeline"),
            f"The pipeline has no {CLASSIFIER}.",
            "Run `rasa-emotion init`.",
        )
    if bot.policies and all(policy.name == POLICY for policy in bot.components("policies")):
        yield Fault(
            bot.policies[0].place,
            f"{POLICY} is the only policy. Rasa supplies its defaults only for an empty key, so "
            "no story or rule would be followed.",
            f"{_WRITE_DEFAULTS} Then put ours back.",
        )


def trigger_actions(bot: Bot, policy: Entry, labels: Sequence[str]) -> list[str]:
    """The actions of the policy's triggers. Raises the error that `rasa train` would."""
    actions = [trigger.action for trigger in parse_triggers(policy.value.get("triggers"), labels)]
    for action in actions:
        check_action(action, bot.domain)
    return actions


def option_fault(component: Entry, error: EmotionError) -> Fault:
    return Fault(
        component.place, f"`rasa train` will refuse the options of {component.name}.", str(error)
    )


def _pipeline_faults(bot: Bot) -> Iterator[Fault]:
    pipeline, (ours, *repeats) = bot.components("pipeline"), bot.classifiers
    if len(pipeline) == len(bot.classifiers):
        yield Fault(
            ours.place,
            f"{CLASSIFIER} is the only component. Rasa supplies its defaults only for an empty "
            "key, so the bot would recognise no intent.",
            _WRITE_DEFAULTS,
        )
    for repeat in repeats:
        yield Fault(repeat.place, f"The pipeline lists {CLASSIFIER} twice.", "Remove one.")
    for later in pipeline[pipeline.index(ours) :]:
        if later.name.endswith("EntitySynonymMapper"):
            yield Fault(
                later.place,
                f"This runs after {CLASSIFIER}, so it would rewrite a label that is a synonym.",
                f"Move it above {CLASSIFIER}.",
            )
