"""The policy that runs triggers."""

from __future__ import annotations

import logging
from typing import Any

from rasa.core.policies.policy import Policy, PolicyPrediction, confidence_scores_for
from rasa.engine.graph import ExecutionContext
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.shared.core.constants import (
    ACTION_LISTEN_NAME,
    USER_INTENT_BACK,
    USER_INTENT_RESTART,
    USER_INTENT_SESSION_START,
)
from rasa.shared.core.domain import Domain
from rasa.shared.core.trackers import DialogueStateTracker

from rasa_emotion import events
from rasa_emotion.errors import EmotionError
from rasa_emotion.model_folder import read_card
from rasa_emotion.plugin.graph import NLU_DATA, Uncached, classifier_options, config_errors
from rasa_emotion.plugin.hand_off import HandOff
from rasa_emotion.plugin.options import CLASSIFIER, ClassifierOptions
from rasa_emotion.plugin.turn import Step, Turn, check_action
from rasa_emotion.triggers import Trigger, parse_triggers, refuse_unknown

logger = logging.getLogger(__name__)

POLICY = "EmotionPolicy"
COMMANDS = (USER_INTENT_RESTART, USER_INTENT_BACK, USER_INTENT_SESSION_START)


@DefaultV1Recipe.register(
    DefaultV1Recipe.ComponentType.POLICY_WITHOUT_END_TO_END_SUPPORT, is_trainable=True
)
class EmotionPolicy(Policy):
    """Runs an action when the user's emotion calls for it, whatever the intent."""

    @staticmethod
    def get_default_config() -> dict[str, Any]:
        # RulePolicy's priority is 6.
        return {"triggers": None, "hand_off": None, "priority": 7}

    def __init__(
        self,
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
        featurizer: Any = None,
    ) -> None:
        self._schema = execution_context.graph_schema
        with config_errors(CLASSIFIER):
            self._classifier = classifier_options(self._schema)
        self._entity = (self._classifier or ClassifierOptions()).entity
        with config_errors(POLICY):
            for key in config:
                refuse_unknown("option", key, list(self.get_default_config()))
            if type(config["priority"]) is not int:
                raise EmotionError(
                    f"`priority` must be a whole number, not {config['priority']!r}."
                )
            self._triggers = parse_triggers(config["triggers"])
            hand_off = config["hand_off"]
            self._hand_off = None if hand_off is None else HandOff.parse(hand_off)
        super().__init__(config, model_storage, resource, execution_context, featurizer)

    def train(self, domain: Domain, **kwargs: Any) -> Uncached:
        """There is nothing to learn. Check that all that the options name exists."""
        with config_errors(CLASSIFIER):
            labels = read_card(self._classifier.model).labels if self._classifier else None
        with config_errors(POLICY):
            # `rasa train core` has no pipeline to look at.
            if self._classifier is None and NLU_DATA in self._schema.nodes:
                raise EmotionError(
                    f"no trigger can fire without `- name: rasa_emotion.{CLASSIFIER}` at the end "
                    "of the pipeline. Add it, or run `rasa-emotion init`."
                )
            for trigger in parse_triggers(self.config["triggers"], labels):
                check_action(trigger.action, domain)
            if self._hand_off:
                self._hand_off.check_against(domain)
        return Uncached()

    def predict_action_probabilities(
        self, tracker: DialogueStateTracker, domain: Domain, **kwargs: Any
    ) -> PolicyPrediction:
        turn = Turn.latest(tracker)
        step = self._next_step(turn, tracker, domain) if turn else None
        if step is None:
            # The lowest priority, so that not even a tie at no confidence goes to us.
            return PolicyPrediction(self._default_predictions(domain), POLICY, policy_priority=0)
        return PolicyPrediction(
            confidence_scores_for(step.action, 1.0, domain),
            POLICY,
            self.priority,
            optional_events=list(step.events),
            # An active form predicts with this flag, which outranks any priority.
            is_no_user_prediction=True,
            # The stories resume as if the turn had not happened.
            hide_rule_turn=True,
            action_metadata=step.metadata,
        )

    def _next_step(self, turn: Turn, tracker: DialogueStateTracker, domain: Domain) -> Step | None:
        if turn.intent in COMMANDS:
            return None
        if self._hand_off and (
            step := self._hand_off.next_step(turn, tracker, domain, self._entity)
        ):
            return step
        if any(action["policy"] == POLICY for action in turn.actions):
            return _after_trigger(turn, tracker, domain)
        if _may_interrupt(turn, tracker) and (trigger := self._due(turn, tracker)):
            logger.debug("The trigger '%s' runs '%s'.", trigger.condition, trigger.action)
            return Step(trigger.action, metadata={events.TRIGGER_KEY: trigger.condition})
        return None

    def _due(self, turn: Turn, tracker: DialogueStateTracker) -> Trigger | None:
        message = turn.message
        if not (events.stored_emotion(message) or events.story_reading(message, self._entity)):
            return None
        count = max(trigger.in_a_row for trigger in self._triggers)
        emotions = events.recent_emotions(events.newest_first(tracker), count, self._entity)
        for trigger in self._triggers:
            if trigger.is_met(emotions) and trigger.is_rested(
                events.messages_since_firing(events.newest_first(tracker), trigger.action)
            ):
                return trigger
        return None


def _may_interrupt(turn: Turn, tracker: DialogueStateTracker) -> bool:
    """A form sees the message first: a slot that it does not validate at once, it never does."""
    form = tracker.active_loop_name
    if form is None:
        return not turn.actions
    if turn.actions:
        return tracker.latest_action_name == form
    return turn.was_rejected_by(form)


def _after_trigger(turn: Turn, tracker: DialogueStateTracker, domain: Domain) -> Step | None:
    """End the turn, unless the trigger's action is a form, or has undone itself to let it go on."""
    last = turn.actions[-1]
    stands = tracker.latest_action_name == last["name"] and last["name"] not in domain.form_names
    if not (events.fired_trigger(last) and stands):
        return None
    if tracker.is_active_loop_rejected:
        # A form stays deaf after a message that it rejected, and would miss the next answer.
        return Step(ACTION_LISTEN_NAME, turn.taken_back())
    return Step(ACTION_LISTEN_NAME)
