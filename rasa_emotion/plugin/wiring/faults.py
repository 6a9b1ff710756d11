"""All that `check` looks for."""

from rasa_emotion.detector import Detector
from rasa_emotion.errors import EmotionError
from rasa_emotion.plugin.options import ClassifierOptions
from rasa_emotion.plugin.wiring.bot import Bot
from rasa_emotion.plugin.wiring.config_faults import option_fault, placement_faults, trigger_actions
from rasa_emotion.plugin.wiring.domain_faults import domain_faults
from rasa_emotion.plugin.wiring.fault import Fault
from rasa_emotion.plugin.wiring.story_faults import story_faults


def find_faults(bot: Bot) -> list[Fault]:
    """The faults in the config, then in the domain, then in the stories and rules."""
    faults = list(placement_faults(bot))
    if not bot.classifiers:
        return faults
    try:
        options = ClassifierOptions.parse(bot.classifiers[0].value)
        detector = Detector.load(bot.model(options.model), sensitivity=options.sensitivity)
    except EmotionError as error:
        # All else depends on the entity's name and the model's labels.
        return [*faults, option_fault(bot.classifiers[0], error)]
    labels = detector.card.labels
    # Before the policies, so that a domain that cannot be loaded is not blamed on them.
    in_domain = list(domain_faults(bot, options.entity, labels))
    actions: list[str] = []
    for policy in bot.policies:
        try:
            actions += trigger_actions(bot, policy, labels)
        except EmotionError as error:
            faults.append(option_fault(policy, error))
    return [*faults, *in_domain, *story_faults(bot, options.entity, labels, actions)]
