"""The one fit loop: warm-up and decay, early stopping, and resuming."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import tensorflow as tf

from rasa_emotion.encoding import Encoder
from rasa_emotion.errors import EmotionError
from rasa_emotion.training.batches import NO_TURN, Batch, batches, padded
from rasa_emotion.training.calibration import calibrate
from rasa_emotion.training.checkpoint import load_best, save_best
from rasa_emotion.training.dataset import Dataset, Row, draw_epoch
from rasa_emotion.training.progress import say, track
from rasa_emotion.training.recipe import Recipe

WARM_UP = 0.06
SECONDS_BETWEEN_CHECKPOINTS = 120
IDS = tf.TensorSpec([None, None], tf.int32)

Forward = Callable[[np.ndarray, np.ndarray], tf.Tensor]


def fit(
    network: tf.keras.Model, encoder: Encoder, dataset: Dataset, recipe: Recipe, folder: Path
) -> float:
    """Leave the network with its best epoch's weights, and return the seconds that it took."""
    per_epoch = math.ceil(len(draw_epoch(dataset, recipe, 0)) / recipe.batch_size)
    if not per_epoch:
        raise EmotionError("No rows are left to train on. Add data, or raise repeat.")
    # An epoch of a small file passes over it several times, so as to be worth judging.
    per_epoch = max(per_epoch, math.ceil(recipe.fewest_steps / recipe.epochs))
    total = per_epoch * recipe.epochs
    rate = tf.Variable(0.0)
    # The legacy Adam is one fused operation, and several times as fast on a CPU.
    optimizer = tf.keras.optimizers.legacy.Adam(rate, epsilon=1e-6)
    state = tf.train.Checkpoint(
        network=network, optimizer=optimizer, done=tf.Variable(0), seconds=tf.Variable(0.0),
        best_loss=tf.Variable(np.inf), stale=tf.Variable(0),
    )  # fmt: skip
    saver = tf.train.CheckpointManager(state, str(folder), max_to_keep=1)
    if saver.latest_checkpoint:
        state.restore(saver.latest_checkpoint).expect_partial()
        say(f"Resuming at step {int(state.done)} of {total}.")
    step = step_function(network, optimizer, network.trainable_variables)
    forward = forward_function(network)
    done, saved = int(state.done), time.monotonic()
    left = 0 if state.stale >= recipe.patience else total - done
    stream = islice(_batches(dataset, recipe, encoder, per_epoch, done), left)
    for batch in track(stream, "Training", total, done):
        rate.assign(recipe.learning_rate * min((done + 1) / (WARM_UP * total), 1 - done / total))
        if not np.isfinite(step(batch.ids, batch.turns, batch.targets)):
            raise EmotionError("Training diverged. Lower the learning_rate.")
        done += 1
        if done % per_epoch == 0:
            loss = _judge(forward, encoder, dataset.dev, f"Epoch {done // per_epoch}")
            state.stale.assign(0 if loss < state.best_loss else state.stale + 1)
            if state.stale == 0:
                state.best_loss.assign(loss)
                save_best(network, folder)
        if done % per_epoch == 0 or time.monotonic() - saved > SECONDS_BETWEEN_CHECKPOINTS:
            state.done.assign(done)
            state.seconds.assign_add(time.monotonic() - saved)
            saver.save()
            saved = time.monotonic()
            if state.stale >= recipe.patience:
                break
    load_best(network, folder)
    return float(state.seconds)


def step_function(network: tf.keras.Model, optimizer: Any, variables: list[tf.Variable]) -> Any:
    @tf.function(input_signature=[IDS, IDS, tf.TensorSpec([None, None])], autograph=False)
    def step(ids: tf.Tensor, turns: tf.Tensor, targets: tf.Tensor) -> tf.Tensor:
        with tf.GradientTape() as tape:
            logits = network((ids, turns), training=True)
            loss = tf.reduce_mean(tf.nn.softmax_cross_entropy_with_logits(targets, logits))
        # Adam's path for sparse gradients is slower than making them dense.
        gradients = map(tf.convert_to_tensor, tape.gradient(loss, variables))
        optimizer.apply_gradients(zip(gradients, variables, strict=True))
        return loss

    return step


def forward_function(network: tf.keras.Model) -> Forward:
    return tf.function(lambda *inputs: network(inputs), input_signature=[IDS, IDS], autograph=False)


def keras_logits(forward: Forward, encoder: Encoder, rows: Sequence[Row]) -> np.ndarray:
    """The network's logits for the rows, in order."""
    encoded = [encoder.encode(row.window) for row in rows]
    order = np.argsort([len(ids) for ids, _ in encoded])
    parts = []
    for start in range(0, len(rows), 64):
        ids, turns = zip(*(encoded[index] for index in order[start : start + 64]), strict=True)
        parts.append(forward(padded(ids, 0), padded(turns, NO_TURN)))
    return np.concatenate(parts)[np.argsort(order)]


def _batches(
    dataset: Dataset, recipe: Recipe, encoder: Encoder, per_epoch: int, done: int
) -> Iterator[Batch]:
    """The same endless stream for the same seed, from step `done` on."""

    def of_epoch(epoch: int) -> Iterator[Batch]:
        random = np.random.default_rng([recipe.seed, epoch])
        while True:
            yield from batches(
                draw_epoch(dataset, recipe, epoch), encoder, recipe.batch_size, random
            )

    first, skipped = divmod(done, per_epoch)
    for epoch in range(first, recipe.epochs):
        yield from islice(of_epoch(epoch), skipped if epoch == first else 0, per_epoch)


def _judge(forward: Forward, encoder: Encoder, dev: list[Row], name: str) -> float:
    """The dev loss once calibrated, so that growing confidence alone does not stop a run."""
    logits, labels = keras_logits(forward, encoder, dev), np.array([row.label for row in dev])
    temperature, biases, loss = calibrate(logits, labels)
    accuracy = np.mean((logits / temperature + biases).argmax(axis=1) == labels)
    say(f"{name}: dev loss {loss:.4f}, accuracy {accuracy:.1%}")
    return loss
