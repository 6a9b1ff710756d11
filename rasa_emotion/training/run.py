"""A training run, from recipe to model folder."""

from __future__ import annotations

import tensorflow as tf

from rasa_emotion.corpora import read_examples
from rasa_emotion.detector import Detector
from rasa_emotion.model_folder import check_replaceable
from rasa_emotion.training.architectures import build_model
from rasa_emotion.training.checkpoint import checkpoint_folder, remove_checkpoint
from rasa_emotion.training.dataset import hard_rows, load_dataset
from rasa_emotion.training.export import export
from rasa_emotion.training.fit import fit
from rasa_emotion.training.progress import say
from rasa_emotion.training.recipe import Recipe


def train(recipe: Recipe, keep_checkpoint: bool = False) -> Detector:
    """Fit, export and save a model. `recipe.out` is untouched until all else has worked."""
    check_replaceable(recipe.out)
    dataset = load_dataset(recipe)
    judged = [
        hard_rows(list(read_examples(path, labelled=True, labels=dataset.labels)), dataset.labels)
        for path in recipe.calibrate_on
    ]
    say(f"{len(dataset.rows):,} windows to train on, {len(dataset.dev):,} to judge by.")
    folder = checkpoint_folder(recipe, dataset)
    model = build_model(recipe, dataset, resuming=bool(tf.train.latest_checkpoint(str(folder))))
    seconds = fit(model.network, model.encoder, dataset, recipe, folder)
    run = {"training_seconds": round(seconds), "checkpoint": folder.name}
    detector = export(model, dataset, judged or [dataset.dev], recipe, run)
    detector.save(recipe.out)
    if not keep_checkpoint:
        remove_checkpoint(folder)
    return detector
