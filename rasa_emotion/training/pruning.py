"""Narrowing an encoder's feed-forward layers, where most of its time goes."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
import tensorflow as tf

from rasa_emotion.encoding import Encoder
from rasa_emotion.training.bert import Bert
from rasa_emotion.training.dataset import Row
from rasa_emotion.training.pretrained import Pretrained

SAMPLE = 200


def narrowed(
    encoder: Pretrained, network: Bert, words: Encoder, rows: list[Row], width: int
) -> Pretrained:
    """The encoder with the units whose output varies most on the rows, in the network's layers.

    A unit that goes leaves its mean output behind, in the next bias.
    """
    activations: list[tf.Tensor] = []
    # One window at a time, so that no padding is counted.
    for row in rows[:: len(rows) // SAMPLE + 1]:
        ids, turns = words.encode(row.window)
        network.call((tf.constant(ids[None]), tf.constant(turns[None])), watch=activations.append)
    layers = list(encoder.layers)
    for place, number in enumerate(network.chosen):
        seen = tf.cast(tf.concat(activations[place :: len(network.chosen)], 0), tf.float32).numpy()
        layer = encoder.layers[number]
        (expand, expand_bias), (shrink, shrink_bias) = layer["expand"], layer["shrink"]
        ranked = np.argsort(-seen.std(axis=0) * np.linalg.norm(shrink, axis=1))
        kept, gone = ranked[:width], ranked[width:]
        layers[number] = layer | {
            "expand": (expand[:, kept], expand_bias[kept]),
            "shrink": (shrink[kept], shrink_bias + seen.mean(axis=0)[gone] @ shrink[gone]),
        }
    return replace(encoder, layers=layers)
