"""The pipeline component."""

from __future__ import annotations

import hashlib
import logging
import re
from collections.abc import Collection
from dataclasses import asdict
from pathlib import Path
from typing import Any

from rasa.engine.graph import ExecutionContext, GraphComponent
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.shared.core.domain import Domain
from rasa.shared.core.trackers import DialogueStateTracker
from rasa.shared.nlu.constants import ENTITIES, INTENT, TEXT
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from rasa_emotion import __version__
from rasa_emotion.card import Card
from rasa_emotion.corpora import read_examples
from rasa_emotion.detector import Detector
from rasa_emotion.errors import EmotionError
from rasa_emotion.events import EMOTION_KEY, newest_first, recent_emotions, window_after
from rasa_emotion.mood import follow
from rasa_emotion.plugin.carry_over import leave_emotion_behind
from rasa_emotion.plugin.entities import entities_of, rasa_is_evaluating
from rasa_emotion.plugin.graph import Uncached, bot_language, classifier_options, config_errors
from rasa_emotion.plugin.options import CLASSIFIER, ClassifierOptions
from rasa_emotion.plugin.wiring import guard

logger = logging.getLogger(__name__)

MODEL_FOLDER = "model"


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.ENTITY_EXTRACTOR, is_trainable=True)
class EmotionClassifier(GraphComponent):
    """Adds the user's emotion, read in context, to each message."""

    def __init__(
        self,
        options: ClassifierOptions,
        storage: ModelStorage,
        resource: Resource,
        language: str | None,
    ) -> None:
        self._options = options
        self._storage = storage
        self._resource = resource
        self._language = language
        # `load` sets these.
        self._detector: Detector
        self._declared_entities: Collection[str] = ()
        self._declared_intents: Collection[str] | None = None

    @staticmethod
    def get_default_config() -> dict[str, Any]:
        return asdict(ClassifierOptions())

    @classmethod
    def create(
        cls,
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
    ) -> EmotionClassifier:
        schema = execution_context.graph_schema
        with config_errors(CLASSIFIER):
            options = classifier_options(schema) or ClassifierOptions.parse(config)
        return cls(options, model_storage, resource, bot_language(schema))

    @classmethod
    def fingerprint_addon(cls, config: dict[str, Any]) -> str | None:
        """Let `rasa train --dry-run` see changed weights or examples."""
        try:
            options = ClassifierOptions.parse(config)
            examples = Path(options.examples).read_bytes() if options.examples else b""
            model = Detector.load(options.model).fingerprint
        except (EmotionError, OSError):
            # Rasa would show this under a traceback. `train` follows, and reports it.
            return None
        return f"{__version__} {model} {hashlib.sha256(examples).hexdigest()}"

    def train(self, training_data: TrainingData, *, domain: Domain | None = None) -> Uncached:
        """Check the bot, learn from the examples, and put the model into Rasa's archive."""
        options = self._options
        with config_errors(CLASSIFIER):
            detector = Detector.load(options.model, sensitivity=options.sensitivity)
            _check_language(self._language, options.model, detector.card)
            if domain is not None:
                _check_wiring(domain, options.entity, detector.card)
            if options.examples:
                detector = _adapted(detector, options.examples)
        with self._storage.write_to(self._resource) as folder:
            detector.save(folder / MODEL_FOLDER)
        return Uncached()

    @classmethod
    def load(
        cls,
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
        **kwargs: Any,
    ) -> EmotionClassifier:
        """Read all that is needed now: Rasa deletes the unpacked archive afterwards."""
        self = cls.create(config, model_storage, resource, execution_context)
        if execution_context.is_finetuning:
            return self
        options = self._options
        with config_errors(CLASSIFIER), model_storage.read_from(resource) as folder:
            self._detector = Detector.load(folder / MODEL_FOLDER, sensitivity=options.sensitivity)
            if "domain_provider" in execution_context.graph_schema.nodes:
                with model_storage.read_from(Resource("domain_provider")) as domain_folder:
                    domain = Domain.from_path(domain_folder)
                # A hand-written graph recipe does not give `train` the domain.
                _check_wiring(domain, options.entity, self._detector.card)
                self._declared_entities = frozenset(domain.entities)
                self._declared_intents = frozenset(domain.intents)
        leave_emotion_behind(options.entity)
        return self

    def process(
        self, messages: list[Message], tracker: DialogueStateTracker | None = None
    ) -> list[Message]:
        """Rasa passes the conversation so far to a parameter named `tracker`."""
        if (tracker is None or not tracker.events) and rasa_is_evaluating():
            return messages
        for message in messages:
            try:
                self._annotate(message, tracker)
            except Exception:
                # Raising would cost the user the bot's answer.
                logger.exception("Could not read a message's emotion. It goes on without one.")
        return messages

    def _annotate(self, message: Message, tracker: DialogueStateTracker | None) -> None:
        # A button's payload is read too, and Rasa then drops all that the pipeline added to it.
        entity = self._options.entity
        window = window_after(newest_first(tracker), message.get(TEXT) or "")
        reading = self._detector.predict(window)
        previous = next(iter(recent_emotions(newest_first(tracker), 1, entity)), None)
        emotion = follow(previous, reading, self._detector.card.mood_weights)
        message.set(EMOTION_KEY, asdict(emotion), add_to_output=True)
        intent = (message.get(INTENT) or {}).get("name")
        if intent and self._declared_intents is not None and intent not in self._declared_intents:
            # Rasa lets every entity influence an undeclared intent, whatever the domain says.
            logger.warning(
                "The entity '%s' is withheld, because it would break the stories of the intent "
                "'%s', which the domain does not declare. Add that to the domain's `intents`.",
                entity,
                intent,
            )
            return
        entities = entities_of(reading, entity, self._declared_entities)
        message.set(ENTITIES, [*message.get(ENTITIES, []), *entities], add_to_output=True)


def _check_language(language: str | None, model: str, card: Card) -> None:
    if language and _without_region(language) not in map(_without_region, card.languages):
        raise EmotionError(
            f"the bot's language is '{language}', but the model '{model}' reads only "
            f"{', '.join(card.languages)}. Train one for '{language}' with `rasa-emotion train`, "
            "and give its folder as `model`."
        )


def _without_region(language: str) -> str:
    return re.split("[-_]", str(language))[0].lower()


def _check_wiring(domain: Domain, entity: str, card: Card) -> None:
    if faults := guard.unsafe_wiring(domain, entity, card.labels):
        raise EmotionError(
            "this domain would break the bot's stories.\n"
            + "".join(f"- {fault}\n" for fault in faults)
            + f"If '{entity}' is the bot's own entity, give this component another name for "
            "its own, such as `entity: user_emotion`."
        )


def _adapted(detector: Detector, path: str) -> Detector:
    examples = list(read_examples(path, labelled=True, labels=detector.card.labels))
    return detector.adapt(
        [example.window for example in examples], [str(example.label) for example in examples]
    )
