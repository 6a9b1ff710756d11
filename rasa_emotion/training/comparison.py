"""Comparing word vectors for the BiLSTM by cross-validation."""

from __future__ import annotations

import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from rasa_emotion.corpora import Example
from rasa_emotion.corpora.writing import write_examples
from rasa_emotion.errors import EmotionError
from rasa_emotion.evaluation.scoring import score
from rasa_emotion.training.dataset import folds
from rasa_emotion.training.recipe import make_recipe
from rasa_emotion.training.run import train


def cross_validate(
    examples: Sequence[Example], vectors: str, count: int, epochs: int | None
) -> dict[str, np.ndarray]:
    """Each fold's accuracy and emotion F1. `vectors` is a text file, or else an encoder.

    The folds are by conversation, and the same for every candidate.
    """
    numbers = np.ceil(folds(examples, seed=0) * count).astype(int)
    if len(set(numbers)) < count:
        raise EmotionError(f"{count} folds need at least as many conversations.")
    option = "vectors" if Path(vectors).is_file() else "encoder"
    results = []
    for fold in range(1, count + 1):
        with tempfile.TemporaryDirectory() as scratch:
            data, out = Path(scratch, "train.jsonl"), Path(scratch, "model")
            write_examples(data, (examples[i] for i in np.flatnonzero(numbers != fold)))
            options: dict[str, object] = {"architecture": "bilstm", "data": data, "out": out}
            options |= {"epochs": epochs} if epochs else {}
            detector = train(make_recipe({**options, option: vectors}))
        results.append(
            score(detector, [examples[i] for i in np.flatnonzero(numbers == fold)]).as_json()
        )
    return {name: np.array([r[name] for r in results]) for name in ("accuracy", "emotion_f1")}
