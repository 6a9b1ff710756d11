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


def narrowed(network: Bert, words: Encoder, rows: list[Row], width: int) -> list[np.ndarray]:
    """The network's weights, with only the units whose output varies most on the rows.

    A unit that goes leaves its mean output behind, in the next bias.
    """
    activations: list[tf.Tensor] = []
    # One window at a time, so that no padding is counted.
    for row in rows[:: len(rows) // SAMPLE + 1]:
        ids, turns = words.encode(row.window)
        network.call((tf.constant(ids[None]), tf.constant(turns[None])), watch=activations.append)
    weights = {variable.ref(): variable.numpy() for variable in network.weights}
    for place, block in enumerate(network.blocks):
        seen = tf.cast(tf.concat(activations[place :: len(network.blocks)], 0), tf.float32).numpy()
        keys = [variable.ref() for variable in (*block["expand"], *block["shrink"])]
        expand, expand_bias, shrink, shrink_bias = (weights[key] for key in keys)
        ranked = np.argsort(-seen.std(axis=0) * np.linalg.norm(shrink, axis=1))
        kept, gone = ranked[:width], ranked[width:]
        shrink_bias = shrink_bias + seen.mean(axis=0)[gone] @ shrink[gone]
        pruned = (expand[:, kept], expand_bias[kept], shrink[kept], shrink_bias)
        weights.update(zip(keys, pruned, strict=True))
    return list(weights.values())


def with_width(encoder: Pretrained, width: int) -> Pretrained:
    """An encoder of the shape that holds weights of that width."""
    layers = []
    for layer in encoder.layers:
        (expand, expand_bias), (shrink, shrink_bias) = layer["expand"], layer["shrink"]
        expanding = (expand[:, :width], expand_bias[:width])
        layers.append(layer | {"expand": expanding, "shrink": (shrink[:width], shrink_bias)})
    return replace(encoder, layers=layers)
