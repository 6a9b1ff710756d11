"""The contextual BiLSTM of Smetanin (2019)."""

from __future__ import annotations

import numpy as np
import tensorflow as tf

from rasa_emotion.encoding import BOT, CURRENT, EARLIER
from rasa_emotion.training.lstm import Lstm, summary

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
            [Lstm(vectors.shape[1], UNITS, backwards) for backwards in (False, True)]
            for _ in range(2)
        )
        # One mask for all of a turn's words, as Keras's LSTM drops its inputs.
        self.input_dropout = layers.SpatialDropout1D(DROPOUT)
        self.dropout = layers.Dropout(DROPOUT)
        self.hidden = layers.Dense(HIDDEN, activation="relu")
        self.head = layers.Dense(labels)
        self((tf.ones([1, 3], tf.int32), tf.constant([[CURRENT, BOT, EARLIER]])))

    def call(self, inputs: tuple[tf.Tensor, tf.Tensor], training: bool = False) -> tf.Tensor:
        joined = tf.concat(
            [self.read(*inputs, turn, training) for turn in (CURRENT, BOT, EARLIER)], 1
        )
        return self.head(self.hidden(self.dropout(joined, training=training)))

    def reader(self, turn: int) -> list[Lstm]:
        return self.bot if turn == BOT else self.user

    def read(
        self, ids: tf.Tensor, turns: tf.Tensor, turn: int, training: bool = False
    ) -> tf.Tensor:
        """One turn of each window, as a vector."""
        own = turns == turn
        lengths = tf.reduce_sum(tf.cast(own, tf.int32), axis=1)
        places = tf.argmax(own, 1, tf.int32)[:, None] + tf.range(tf.reduce_max(lengths))
        words = tf.gather(ids, tf.minimum(places, tf.shape(ids)[1] - 1), batch_dims=1)
        vectors = self.noise(tf.gather(self.words, words), training=training)
        vectors = self.input_dropout(vectors, training=training)
        both = [
            summary(lstm(vectors, lengths), lengths, self.pooling) for lstm in self.reader(turn)
        ]
        return tf.concat(both, axis=1)
