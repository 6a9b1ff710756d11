"""A fitted network as a detector: checked against Keras, and calibrated."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import numpy as np

from rasa_emotion.adapter import pack
from rasa_emotion.card import Card
from rasa_emotion.detector import Detector
from rasa_emotion.errors import EmotionError
from rasa_emotion.labels import MOOD_WEIGHTS
from rasa_emotion.model_folder import ANCHORS, GRAPH, TOKENIZER, read_card
from rasa_emotion.reading import softmax
from rasa_emotion.training.architectures import Model
from rasa_emotion.training.calibration import calibrate, mix_weights
from rasa_emotion.training.dataset import Dataset, Row
from rasa_emotion.training.fit import forward_function, keras_logits
from rasa_emotion.training.graph import FLOAT, PRECISIONS, Graph
from rasa_emotion.training.progress import say
from rasa_emotion.training.recipe import Recipe

CHECKED_ROWS = 500
# The most probability that the export may move between labels, in the mean over windows.
LARGEST_DRIFT = 0.03
ANCHOR_ROWS = 1200


def export(
    model: Model, dataset: Dataset, judged: list[list[Row]], recipe: Recipe, run: dict[str, Any]
) -> Detector:
    """`judged` holds the sets to calibrate on, each of which counts equally.

    `run` is what the card will say of the fitting.
    """
    weights = {**MOOD_WEIGHTS, **recipe.mood_weights}
    card = Card(
        architecture=recipe.architecture,
        labels=dataset.labels,
        languages=recipe.languages,
        encoding=model.encoding,
        temperature=1.0,
        biases=(0.0,) * len(dataset.labels),
        mood_weights={label: weights.get(label, 0.0) for label in dataset.labels},
        data=_credits(recipe, dataset),
    )
    random = np.random.default_rng(recipe.seed)
    files, checks = _faithful(model, card, _sample(dataset.dev, CHECKED_ROWS, random), recipe)
    raw = Detector(card, files)

    rows = [row for part in judged for row in part]
    _, logits = raw.features(row.window for row in rows)
    labels = np.array([row.label for row in rows])
    shares = np.concatenate([np.full(len(part), 1 / len(part)) for part in judged])
    if recipe.label_mix:
        shares = mix_weights(labels, shares, np.array([recipe.label_mix[n] for n in card.labels]))
    temperature, biases, loss = calibrate(logits, labels, shares)
    right = (logits / temperature + biases).argmax(axis=1) == labels

    vectors, logits = raw.features(row.window for row in _anchors(dataset, random))
    files[ANCHORS] = pack(
        anchor_vectors=vectors.astype(np.float16), anchor_logits=logits / temperature + biases
    )
    metrics = {
        "dev_accuracy": round(float(np.average(right, weights=shares)), 4),
        "dev_loss": round(loss, 4),
        **checks,
        **run,
    }
    return Detector(
        replace(card, temperature=temperature, biases=tuple(biases.tolist()), metrics=metrics),
        files,
    )


def _faithful(
    model: Model, card: Card, rows: list[Row], recipe: Recipe
) -> tuple[dict[str, bytes], dict[str, Any]]:
    """The files of the fastest graph that agrees with Keras, and how well it does."""
    theirs = keras_logits(forward_function(model.network), model.encoder, rows)
    for precision in PRECISIONS if recipe.quantise else [FLOAT]:
        files = {GRAPH: model.export(Graph(precision)), TOKENIZER: model.tokenizer}
        _, ours = Detector(card, files).features(row.window for row in rows)
        drift = np.abs(softmax(ours) - softmax(theirs)).sum(axis=1).mean() / 2
        say(f"As {precision}, scores differ from Keras's by {drift:.3f} on average.")
        if drift <= LARGEST_DRIFT:
            alike = float(np.mean(ours.argmax(axis=1) == theirs.argmax(axis=1)))
            return files, {"precision": precision, "export_agreement": round(alike, 4)}
    raise EmotionError(
        f"The export disagrees with the Keras model, even as {FLOAT}. This is a fault of "
        "rasa_emotion or ONNX Runtime. The fitted weights are kept."
    )


def _anchors(dataset: Dataset, random: np.random.Generator) -> list[Row]:
    """Training rows of each label, whose readings adapting will try to leave as they are."""
    rows, labels = dataset.rows, range(len(dataset.labels))
    each = ANCHOR_ROWS // len(labels)
    return [r for n in labels for r in _sample([r for r in rows if r.label == n], each, random)]


def _sample(rows: list[Row], count: int, random: np.random.Generator) -> list[Row]:
    return [rows[index] for index in random.permutation(len(rows))[:count]]


def _credits(recipe: Recipe, dataset: Dataset) -> tuple[dict[str, Any], ...]:
    """What the model learnt from, itself or through another model."""
    credits = [
        {"name": source.path.name, "rows": len(rows), "credit": source.credit}
        for source, rows in dataset.train
    ]
    start = recipe.vectors.name if recipe.vectors else recipe.encoder.rstrip("/").split("/")[-1]
    credits.append({"name": start, "credit": recipe.credit})
    if recipe.distant:
        credits.append({"name": recipe.distant.name, "credit": ""})
    for parent in filter(None, (recipe.teacher, recipe.start_from)):
        names = {credit["name"] for credit in credits}
        credits += [credit for credit in read_card(parent).data if credit["name"] not in names]
    return tuple(credits)
