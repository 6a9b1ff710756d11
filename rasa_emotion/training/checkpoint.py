"""The state of an unfinished run, kept so that the same command resumes it."""

from __future__ import annotations

import hashlib
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import tensorflow as tf

from rasa_emotion.errors import EmotionError
from rasa_emotion.model_folder import read_card
from rasa_emotion.training.dataset import Dataset
from rasa_emotion.training.recipe import Recipe

BEST = "best.npz"


def checkpoint_folder(recipe: Recipe, dataset: Dataset) -> Path:
    """A folder beside the model's, named for all that shapes the weights."""
    fitting = replace(
        recipe,
        data=tuple(replace(source, credit="") for source in recipe.data),
        calibrate_on=(), label_mix={}, mood_weights={}, languages=(), quantise=True, credit="",
    )  # fmt: skip
    digest = hashlib.sha256(ascii((fitting, dataset.labels)).encode())
    for row in (*dataset.rows, *dataset.dev):
        digest.update(ascii((row.window, row.paraphrases)).encode() + row.target.tobytes())
    for path in filter(None, (recipe.vectors, recipe.distant)):
        digest.update(str(path.stat().st_mtime_ns).encode())
    if recipe.start_from:
        digest.update(ascii(read_card(recipe.start_from)).encode())
    return _runs(recipe.out) / digest.hexdigest()[:16]


def remove_checkpoint(folder: Path) -> None:
    shutil.rmtree(folder)
    if not any(folder.parent.iterdir()):
        folder.parent.rmdir()


def save_best(network: tf.keras.Model, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    np.savez(folder / "partial.npz", *network.get_weights())
    (folder / "partial.npz").replace(folder / BEST)


def best_weights(folder: Path) -> list[np.ndarray]:
    with np.load(folder / BEST) as file:
        return [file[f"arr_{number}"] for number in range(len(file))]


def load_best(network: tf.keras.Model, folder: Path) -> None:
    arrays = best_weights(folder)
    if [array.shape for array in arrays] != [array.shape for array in network.get_weights()]:
        raise EmotionError(
            f"The weights in {folder} do not fit this recipe. start_from needs the same "
            "encoder, layers, frozen_layers, tokens and labels."
        )
    network.set_weights(arrays)


def kept_checkpoint(model: Path) -> Path:
    """The checkpoint that a model was exported from: the one that its card names, or the newest."""
    name = read_card(model).metrics.get("checkpoint", "*")
    found = sorted(_runs(model).glob(f"{name}/{BEST}"), key=lambda path: path.stat().st_mtime)
    if not found:
        raise EmotionError(f"start_from needs {model} to be trained with --keep-checkpoint.")
    return found[-1].parent


def _runs(model: Path) -> Path:
    return model.with_name(f"{model.name}.checkpoints")
