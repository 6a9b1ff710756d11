"""The encoder's arithmetic, arranged for training on a CPU.

With Keras's own layers, over half of a step goes to random numbers, `erf` and layer norm.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np
import tensorflow as tf

# GELU as x * sigmoid(1.702 x), which ONNX Runtime has as one fast operator.
GELU_SLOPE = 1.702
DROPOUT = 0.1


@cache
def product_type() -> tf.DType:
    """bfloat16 doubles the speed of matrix products, but only where the CPU has it."""
    try:
        with open("/proc/cpuinfo", encoding="ascii") as file:
            native = "avx512_bf16" in file.read()
    except OSError:
        native = False
    return tf.bfloat16 if native and not tf.config.list_physical_devices("GPU") else tf.float32


def dense(x: tf.Tensor, kernel: tf.Variable, bias: tf.Variable) -> tf.Tensor:
    kind = product_type()
    return tf.nn.bias_add(tf.cast(x, kind) @ tf.cast(kernel, kind), tf.cast(bias, kind))


@tf.custom_gradient
def gelu(x: tf.Tensor) -> tuple[tf.Tensor, Callable[..., tf.Tensor]]:
    scaled = x * GELU_SLOPE
    gate = tf.cast(tf.sigmoid(tf.cast(scaled, tf.float32)), x.dtype)
    return x * gate, lambda up: up * gate * (1 + scaled * (1 - gate))


def layer_norm(x: tf.Tensor, norm: Sequence[tf.Variable], epsilon: float) -> tf.Tensor:
    @tf.custom_gradient
    def standardised(x: tf.Tensor) -> tuple[tf.Tensor, Callable[..., tf.Tensor]]:
        centred = x - _mean(x)
        inverse = tf.math.rsqrt(_mean(centred * centred) + epsilon)
        y = centred * inverse
        return y, lambda up: (up - _mean(up) - y * _mean(up * y)) * inverse

    return tf.nn.bias_add(standardised(x) * norm[0], norm[1])


class Dropout:
    """Takes each mask as random rows of a pool, so that few random numbers are drawn."""

    def __init__(self, width: int) -> None:
        kept = np.random.default_rng(0).random((2048, width)) >= DROPOUT
        self._pool = tf.constant(kept / (1 - DROPOUT), product_type())

    def __call__(self, x: tf.Tensor) -> tf.Tensor:
        rows = tf.random.uniform(tf.shape(x)[:1], maxval=self._pool.shape[0], dtype=tf.int32)
        return x * tf.gather(self._pool, rows)


def _mean(x: tf.Tensor) -> tf.Tensor:
    return tf.reduce_mean(x, axis=-1, keepdims=True)
