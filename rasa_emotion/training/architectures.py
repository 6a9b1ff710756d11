"""What differs between the two architectures: vocabulary, network and graph."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import tensorflow as tf

from rasa_emotion.encoding import Encoder, load_encoder
from rasa_emotion.training.bert import Bert
from rasa_emotion.training.bert_graph import bert_graph
from rasa_emotion.training.bilstm import BiLstm
from rasa_emotion.training.bilstm_graph import bilstm_graph
from rasa_emotion.training.checkpoint import best_weights, kept_checkpoint, load_best
from rasa_emotion.training.dataset import Dataset
from rasa_emotion.training.distant import distant_examples, tuned_vectors
from rasa_emotion.training.graph import Graph
from rasa_emotion.training.pretrained import load_pretrained
from rasa_emotion.training.pruning import narrowed, with_width
from rasa_emotion.training.recipe import Recipe
from rasa_emotion.training.vectors import word_table


@dataclass(frozen=True)
class Model:
    """A Keras network from (ids, turns) to logits, and what its folder will need."""

    network: tf.keras.Model
    encoding: dict[str, Any]
    tokenizer: bytes
    export: Callable[[Graph], bytes]

    @property
    def encoder(self) -> Encoder:
        return load_encoder(self.encoding, self.tokenizer)


def build_model(recipe: Recipe, dataset: Dataset, resuming: bool = False) -> Model:
    """The model to fit. One that a checkpoint will fill skips distant supervision."""
    tf.keras.utils.set_random_seed(recipe.seed)
    if recipe.architecture == "bert":
        return _bert(recipe, dataset)
    return _bilstm(recipe, dataset, resuming)


def _bert(recipe: Recipe, dataset: Dataset) -> Model:
    encoder = load_pretrained(recipe.encoder)
    network = Bert(encoder, recipe, len(dataset.labels))
    encoding = {
        "kind": "subwords",
        "budgets": list(recipe.tokens),
        "start_id": encoder.tokenizer.cls_token_id,
        "end_id": encoder.tokenizer.sep_token_id,
    }
    tokenizer = encoder.tokenizer.backend_tokenizer.to_str().encode()
    if recipe.start_from:
        folder = kept_checkpoint(recipe.start_from)
        # That run may have pruned its feed-forward layers, whose biases then give their width.
        pairs = zip(best_weights(folder), network.weights, strict=False)
        if widths := [
            len(kept) for kept, own in pairs if kept.ndim == 1 and kept.shape != own.shape
        ]:
            network = Bert(with_width(encoder, widths[0]), recipe, len(dataset.labels))
        load_best(network, folder)
    if recipe.feed_forward:
        words = load_encoder(encoding, tokenizer)
        weights = narrowed(network, words, dataset.rows, recipe.feed_forward)
        width = min(recipe.feed_forward, network.blocks[0]["expand"][1].shape[0])
        network = Bert(with_width(encoder, width), recipe, len(dataset.labels))
        network.set_weights(weights)
    return Model(network, encoding, tokenizer, partial(bert_graph, network))


def _bilstm(recipe: Recipe, dataset: Dataset, resuming: bool) -> Model:
    distant = distant_examples(recipe.distant) if recipe.distant else []
    windows = [row.window for row in dataset.rows] + [example.window for example in distant]
    texts = (turn for window in windows for turn in window.turns)
    counts, vectors = word_table(texts, recipe.vectors, recipe.encoder, recipe.seed)
    encoding = {"kind": "words", "budgets": list(recipe.tokens)}
    tokenizer = json.dumps(counts, separators=(",", ":")).encode()
    if distant and not resuming:
        vectors = tuned_vectors(vectors, distant, load_encoder(encoding, tokenizer), recipe.seed)
    network = BiLstm(vectors, len(dataset.labels), recipe.pooling, recipe.tune_embeddings)
    if recipe.start_from:
        load_best(network, kept_checkpoint(recipe.start_from))
    return Model(network, encoding, tokenizer, partial(bilstm_graph, network))
