"""The BERT classifier."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
import tensorflow as tf

from rasa_emotion.encoding import CURRENT
from rasa_emotion.errors import EmotionError
from rasa_emotion.training.batches import NO_TURN
from rasa_emotion.training.operations import Dropout, dense, gelu, layer_norm
from rasa_emotion.training.pretrained import Pretrained
from rasa_emotion.training.recipe import Recipe


class Bert(tf.keras.Model):
    """A pretrained encoder, a learnt vector for each turn, and a softmax layer.

    The last layer works out one vector, not one for each token, which saves five sixths of its
    cost. It starts from `[CLS]` (pooling `first`), or from the mean of the current message.
    Layers above `context_layers` likewise work on the current message alone, and attend to the
    other turns as the layers below left them.
    """

    def __init__(self, encoder: Pretrained, recipe: Recipe, labels: int) -> None:
        super().__init__()
        depth = len(encoder.layers)
        chosen = recipe.layers or range(depth)
        if not all(0 <= number < depth for number in chosen):
            raise EmotionError(f"layers must be from 0 to {depth - 1} for {recipe.encoder}.")
        if not 0 <= recipe.frozen_layers < len(chosen):
            raise EmotionError(f"frozen_layers must be from 0 to {len(chosen) - 1}.")
        if recipe.context_layers and recipe.context_layers < recipe.frozen_layers:
            raise EmotionError("context_layers must be at least frozen_layers.")
        longest = sum(recipe.tokens) + 4
        if longest > len(encoder.positions):
            raise EmotionError(f"tokens must add up to {len(encoder.positions) - 4} at most.")
        width = encoder.words.shape[1]
        self.heads, self.epsilon, self.width = encoder.heads, encoder.epsilon, width
        self.pooling, self.frozen = recipe.pooling, recipe.frozen_layers
        self.context_layers = recipe.context_layers or len(chosen)
        self.words = tf.Variable(encoder.words, trainable=recipe.tune_embeddings)
        self.positions = tf.Variable(encoder.positions[:longest], trainable=not self.frozen)
        self.norm = variables(encoder.norm, not self.frozen)
        # Added above the frozen layers, so that no gradient has to pass through those.
        self.turns = tf.Variable(tf.zeros([NO_TURN + 1, width]))
        self.blocks = [
            {k: variables(v, place >= self.frozen) for k, v in encoder.layers[number].items()}
            for place, number in enumerate(chosen)
        ]
        self.head = variables(
            (tf.random.normal([width, labels], stddev=0.02), [0.0] * labels), True
        )
        self._dropout = Dropout(width)

    def call(
        self,
        inputs: tuple[tf.Tensor, tf.Tensor],
        training: bool = False,
        watch: Callable[[tf.Tensor], None] = lambda _: None,
    ) -> tf.Tensor:
        """The logits. `watch` is shown each layer's feed-forward activations."""
        ids, turns = inputs
        x = tf.gather(self.words, ids) + self.positions[: tf.shape(ids)[1]]
        x = layer_norm(tf.reshape(x, [-1, self.width]), self.norm, self.epsilon)
        unseen = tf.where(turns == NO_TURN, -1e9, 0.0)[:, None, None, :]
        for place, block in enumerate(self.blocks):
            if place == self.frozen:
                x += tf.one_hot(tf.reshape(turns, [-1]), NO_TURN + 1) @ self.turns
            dropping = training and place >= self.frozen
            layer = partial(self._layer, x, unseen, block, dropping, watch)
            if place == len(self.blocks) - 1:
                x = layer(self._pooled(x, turns))
            else:
                x = layer(x) if place < self.context_layers else self._on_current(layer, x, turns)
        return x @ self.head[0] + self.head[1]

    def _on_current(self, layer: Any, x: tf.Tensor, turns: tf.Tensor) -> tf.Tensor:
        x = tf.reshape(x, [tf.shape(turns)[0], -1, self.width])
        longest = tf.reduce_max(tf.reduce_sum(tf.cast(turns == CURRENT, tf.int32), axis=1))
        start, rest = tf.split(x, [longest, -1], axis=1)
        changed = tf.reshape(layer(tf.reshape(start, [-1, self.width])), tf.shape(start))
        current = tf.cast(turns[:, :longest, None] == CURRENT, tf.float32)
        x = tf.concat([start + current * (changed - start), rest], axis=1)
        return tf.reshape(x, [-1, self.width])

    def _pooled(self, x: tf.Tensor, turns: tf.Tensor) -> tf.Tensor:
        x = tf.reshape(x, [tf.shape(turns)[0], -1, self.width])
        if self.pooling == "first":
            return x[:, 0]
        current = tf.cast(turns == CURRENT, tf.float32)[..., None]
        return tf.reduce_sum(x * current, axis=1) / tf.reduce_sum(current, axis=1)

    def _layer(
        self,
        tokens: tf.Tensor,
        unseen: tf.Tensor,
        block: Any,
        training: bool,
        watch: Any,
        x: tf.Tensor,
    ) -> tf.Tensor:
        size = self.width // self.heads

        def by_head(source: tf.Tensor, part: str) -> tf.Tensor:
            shape = [tf.shape(unseen)[0], -1, self.heads, size]
            return tf.transpose(tf.reshape(dense(source, *block[part]), shape), [0, 2, 1, 3])

        def added(x: tf.Tensor, source: tf.Tensor, part: str) -> tf.Tensor:
            change = dense(source, *block[part])
            change = tf.cast(self._dropout(change) if training else change, tf.float32)
            return layer_norm(x + change, block[f"{part}_norm"], self.epsilon)

        values = by_head(tokens, "value")
        scores = tf.matmul(by_head(x, "query"), by_head(tokens, "key"), transpose_b=True)
        attention = tf.nn.softmax(tf.cast(scores, tf.float32) * size**-0.5 + unseen)
        mixed = tf.transpose(tf.cast(attention, values.dtype) @ values, [0, 2, 1, 3])
        x = added(x, tf.reshape(mixed, [-1, self.width]), "mix")
        wide = gelu(dense(x, *block["expand"]))
        watch(wide)
        return added(x, wide, "shrink")


def variables(arrays: Sequence[Any], trainable: bool) -> list[tf.Variable]:
    return [tf.Variable(np.array(array, np.float32), trainable=trainable) for array in arrays]
