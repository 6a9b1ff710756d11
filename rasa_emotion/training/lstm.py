"""An LSTM layer on TensorFlow's fused kernel.

On a CPU, Keras's own runs each time step as dozens of small operations, and is slow to trace.
"""

from __future__ import annotations

import numpy as np
import tensorflow as tf


class Lstm(tf.keras.layers.Layer):
    """Keras's weights and initial values, with the gates in order input, forget, cell, output."""

    def __init__(self, inputs: int, units: int, backwards: bool = False) -> None:
        super().__init__()
        self.units, self.backwards = units, backwards
        self.kernel = self.add_weight("kernel", (inputs, 4 * units), initializer="glorot_uniform")
        self.recurrent = self.add_weight("recurrent", (units, 4 * units), initializer="orthogonal")
        self.bias = tf.Variable(np.repeat(np.array([0, 1, 0, 0], np.float32), units))

    def call(self, vectors: tf.Tensor, lengths: tf.Tensor) -> tf.Tensor:
        """The states in the order of reading, for rows that are padded at the end."""
        if self.backwards:
            vectors = tf.reverse_sequence(vectors, lengths, seq_axis=1)
        start, unused = tf.zeros([tf.shape(vectors)[0], self.units]), tf.zeros([self.units])
        states = tf.raw_ops.BlockLSTMV2(
            seq_len_max=tf.shape(vectors, tf.int64)[1],
            x=tf.transpose(vectors, [1, 0, 2]),
            cs_prev=start,
            h_prev=start,
            w=tf.concat([self.kernel, self.recurrent], axis=0),
            wci=unused,
            wcf=unused,
            wco=unused,
            b=self.bias,
        ).h
        return tf.transpose(states, [1, 0, 2])


def summary(states: tf.Tensor, lengths: tf.Tensor, pooling: str) -> tf.Tensor:
    """Each row's `last` state, or the `max` of its states."""
    if pooling == "last":
        return tf.gather(states, lengths - 1, batch_dims=1)
    return tf.reduce_max(tf.where(tf.sequence_mask(lengths)[..., None], states, -1.0), axis=1)
