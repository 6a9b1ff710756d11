"""Distant supervision: tuning word vectors on single messages before the BiLSTM sees them."""

from __future__ import annotations

import re
from pathlib import Path

import numpy as np
import tensorflow as tf

from rasa_emotion.corpora import Example, read_examples
from rasa_emotion.encoding import CURRENT, Encoder
from rasa_emotion.errors import EmotionError
from rasa_emotion.training.batches import batches
from rasa_emotion.training.dataset import hard_rows
from rasa_emotion.training.fit import step_function
from rasa_emotion.training.lstm import Lstm, summary
from rasa_emotion.training.progress import track
from rasa_emotion.window import Window

HASHTAGS = {
    "happy": "happy happiness joy joyful excited delighted glad cheerful blessed thrilled yay",
    "sad": "sad sadness depressed depressing unhappy heartbroken lonely grief miserable crying",
    "angry": "angry anger mad furious rage annoyed annoying irritated frustrated outraged fuming",
}
FROZEN_EPOCHS, FREE_EPOCHS = 1, 5
BATCH_SIZE = 256

_LABEL_OF = {tag: label for label, tags in HASHTAGS.items() for tag in tags.split()}
_HASHTAG = re.compile(rf"#({'|'.join(_LABEL_OF)})\b", re.IGNORECASE | re.ASCII)


def distant_examples(path: Path) -> list[Example]:
    """Messages with a label, or with hashtags of one emotion, which are then taken out."""
    found = []
    for example in read_examples(path):
        text = example.window.current
        labels = {_LABEL_OF[tag.lower()] for tag in _HASHTAG.findall(text)}
        if example.label:
            found.append(Example(Window(current=text), example.label))
        elif len(labels) == 1:
            found.append(Example(Window(current=_HASHTAG.sub("", text).strip()), labels.pop()))
    if len({example.label for example in found}) < 2:
        raise EmotionError(
            f"{path} needs messages of at least two emotions, shown by a label column "
            "or by hashtags such as #happy, #sad and #angry."
        )
    return found


class _SmallLstm(tf.keras.Model):
    def __init__(self, vectors: np.ndarray, labels: int) -> None:
        super().__init__()
        self.words = tf.Variable(vectors)
        self.lstm = Lstm(vectors.shape[1], 64)
        self.head = tf.keras.layers.Dense(labels)
        self((tf.ones([1, 1], tf.int32), tf.constant([[CURRENT]])))

    def call(self, inputs: tuple[tf.Tensor, tf.Tensor], training: bool = False) -> tf.Tensor:
        ids, turns = inputs
        lengths = tf.reduce_sum(tf.cast(turns == CURRENT, tf.int32), axis=1)
        return self.head(summary(self.lstm(tf.gather(self.words, ids), lengths), lengths, "last"))


def tuned_vectors(
    vectors: np.ndarray, examples: list[Example], encoder: Encoder, seed: int
) -> np.ndarray:
    """The vectors after a small LSTM has learnt the examples: first frozen, then free."""
    labels = sorted({str(example.label) for example in examples})
    network = _SmallLstm(vectors, len(labels))
    rows = hard_rows(examples, labels)
    epoch = list(batches(rows, encoder, BATCH_SIZE, np.random.default_rng(seed)))
    others = [variable for variable in network.trainable_variables if variable is not network.words]
    for epochs, variables in ((FROZEN_EPOCHS, others), (FREE_EPOCHS, network.trainable_variables)):
        step = step_function(network, tf.keras.optimizers.legacy.Adam(1e-3), variables)
        for batch in track(epoch * epochs, "Distant supervision", len(epoch) * epochs):
            step(batch.ids, batch.turns, batch.targets)
    return network.words.numpy()
