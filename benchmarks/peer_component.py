"""A peer as users would paste it into their pipeline."""

from __future__ import annotations

from typing import Any

from rasa.engine.graph import GraphComponent
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.shared.nlu.training_data.message import Message

from benchmarks.inputs import contender


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.ENTITY_EXTRACTOR, is_trainable=False)
class PeerClassifier(GraphComponent):
    def __init__(self, peer: str) -> None:
        self._read = contender(peer)

    @classmethod
    def create(cls, config: dict[str, Any], *_: Any, **__: Any) -> PeerClassifier:
        return cls(config["peer"])

    def process(self, messages: list[Message]) -> list[Message]:
        for message in messages:
            entity = {"entity": "emotion", "value": self._read(("", "", message.get("text")))}
            message.set("entities", [*message.get("entities", []), entity], add_to_output=True)
        return messages
