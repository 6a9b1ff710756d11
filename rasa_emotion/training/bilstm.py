"""The contextual BiLSTM of Smetanin (2019)."""

from __future__ import annotations

import numpy as np
import tensorflow as tf

from rasa_emotion.encoding import BOT, CURRENT, EARLIER
from rasa_emotion.encoding.words import PADDING

UNITS = 64
HIDDEN = 30
NOISE = 0.1
DROPOUT = 0.2

layers = tf.keras.layers


class BiLstm(tf.keras.Model):
    """One BiLSTM reads both of the user's turns, and another reads the bot's."""

    def __init__(self, vectors: np.ndarray, labels: int, pooling: str, tune: bool) -> None:
        super().__init__()
        self.pooling = pooling
        self.words = tf.Variable(vectors, trainable=tune, dtype=tf.float32)
        self.noise = layers.GaussianNoise(NOISE)
        self.user, self.bot = (
            layers.Bidirectional(
                layers.LSTM(UNITS, dropout=DROPOUT, return_sequences=pooling == "max")
            )
            for _ in range(2)
        )
        self.dropout = layers.Dropout(DROPOUT)
        self.hidden = layers.Dense(HIDDEN, activation="relu")
        self.head = layers.Dense(labels)
        self((tf.ones([1, 3], tf.int32), tf.constant([[CURRENT, BOT, EARLIER]])))

    def call(self, inputs: tuple[tf.Tensor, tf.Tensor], training: bool = False) -> tf.Tensor:
        joined = tf.concat(
            [self.read(*inputs, turn, training) for turn in (CURRENT, BOT, EARLIER)], 1
        )
        return self.head(self.hidden(self.dropout(joined, training=training)))

    def reader(self, turn: int) -> tf.keras.layers.Bidirectional:
        return self.bot if turn == BOT else self.user

    def read(
        self, ids: tf.Tensor, turns: tf.Tensor, turn: int, training: bool = False
    ) -> tf.Tensor:
        """One turn of each window, as a vector."""
        own = tf.ragged.boolean_mask(ids, turns == turn).to_tensor(PADDING)
        mask = own != PADDING
        vectors = self.noise(tf.gather(self.words, own), training=training)
        states = self.reader(turn)(vectors, mask=mask, training=training)
        if self.pooling == "last":
            return states
        return tf.reduce_max(tf.where(mask[..., None], states, -1.0), axis=1)
