"""How our components sit in Rasa's training graph, so that every `rasa train` checks them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

import pluggy
from rasa.engine.graph import GraphSchema, SchemaNode
from rasa.plugin import plugin_manager
from rasa.shared.exceptions import InvalidConfigException

from rasa_emotion.errors import EmotionError
from rasa_emotion.plugin.options import CLASSIFIER, ClassifierOptions

NLU_DATA = "nlu_training_data_provider"


@dataclass(frozen=True)
class Uncached:
    """A result of `train` that Rasa can fingerprint but not cache.

    Rasa skips a cached `train` when only the language or another component has changed, and our
    checks would go with it. With this result `train` always runs, and `--dry-run` stays truthful.
    """

    def fingerprint(self) -> str:
        return "rasa_emotion"


@contextmanager
def config_errors(component: str) -> Iterator[None]:
    """Rasa buries any error but its own under a traceback."""
    try:
        yield
    except EmotionError as error:
        raise InvalidConfigException(f"rasa_emotion.{component}: {error}") from error


def bot_language(schema: GraphSchema) -> str | None:
    """The `language` of config.yml. Only the training graph holds it."""
    return schema.nodes[NLU_DATA].config.get("language") if NLU_DATA in schema.nodes else None


def classifier_options(schema: GraphSchema) -> ClassifierOptions | None:
    """The options of the graph's classifier, if it has one."""
    nodes = _classifiers(schema.nodes)
    if len(nodes) > 1:
        raise EmotionError(f"the pipeline lists {CLASSIFIER} more than once. Keep one.")
    return ClassifierOptions.parse(nodes[0].config) if nodes else None


def _classifiers(nodes: Mapping[str, SchemaNode]) -> list[SchemaNode]:
    return [
        node
        for node in nodes.values()
        if any(base.__name__ == CLASSIFIER for base in node.uses.__mro__)
    ]


class _DomainForClassifier:
    """Hands `train` the domain where there is one.

    A plain `domain` parameter would break `rasa train nlu`, whose graph has no domain.
    """

    @pluggy.HookimplMarker("rasa")
    def modify_default_recipe_graph_train_nodes(self, train_nodes: dict[str, SchemaNode]) -> None:
        # The graph holds the classifier only at Rasa's second call, before it adds the policies.
        for node in _classifiers(train_nodes):
            node.needs["domain"] = "domain_for_core_training_provider"
            # Otherwise each run of our `train` would run the featurizers before it too.
            node.needs["training_data"] = NLU_DATA


plugin_manager().register(_DomainForClassifier())
