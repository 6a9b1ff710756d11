"""A recipe's files as rows to learn from, and rows to judge by."""

from __future__ import annotations

import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from rasa_emotion.corpora import Example, read_examples
from rasa_emotion.errors import EmotionError
from rasa_emotion.labels import LABELS, standard_label
from rasa_emotion.model_folder import read_card
from rasa_emotion.training.distillation import teacher_scores
from rasa_emotion.training.recipe import Recipe, Source
from rasa_emotion.window import Window

MOST_LABELS = 100


@dataclass(frozen=True, slots=True)
class Row:
    """A window, and the probability that the model should give each label."""

    window: Window
    target: np.ndarray
    paraphrases: tuple[str, ...] = ()

    @property
    def label(self) -> int:
        return int(self.target.argmax())


@dataclass(frozen=True)
class Dataset:
    labels: tuple[str, ...]
    train: list[tuple[Source, list[Row]]]
    dev: list[Row]

    @property
    def rows(self) -> list[Row]:
        return [row for _, rows in self.train for row in rows]


def load_dataset(recipe: Recipe) -> Dataset:
    taught = read_card(recipe.teacher).labels if recipe.teacher else None
    files = [
        list(read_examples(source.path, labelled=not taught, labels=taught))
        for source in recipe.data
    ]
    labels = taught or _labels([example for file in files for example in file])
    for option in ("label_mix", "mood_weights"):
        if unknown := sorted(set(getattr(recipe, option)) - set(labels)):
            raise EmotionError(f"{option} names '{unknown[0]}'. The labels: {', '.join(labels)}.")
    if recipe.label_mix and (missing := sorted(set(labels) - set(recipe.label_mix))):
        raise EmotionError(f"label_mix needs a share for '{missing[0]}' too.")

    dev = [e for path in recipe.dev for e in read_examples(path, labelled=True, labels=labels)]
    train = []
    for source, examples in zip(recipe.data, files, strict=True):
        if not recipe.dev:
            examples, held_out = split(examples, recipe.dev_share, recipe.seed)
            dev += [example for example in held_out if example.label]
        train.append((source, _rows(examples, source, labels, recipe)))
    if not dev:
        raise EmotionError(
            "There are too few labelled conversations to hold some out as a dev set. "
            "Add more, or name a dev file."
        )
    return Dataset(labels, train, hard_rows(dev, labels))


def hard_rows(examples: Sequence[Example], labels: Sequence[str]) -> list[Row]:
    return [Row(e.window, _target(e, labels, soft=False)) for e in examples]


def folds(examples: Sequence[Example], seed: int) -> np.ndarray:
    """A number from 0 to 1 for each example, evenly spread, and the same within a conversation.

    Rows with no conversation are grouped by their message, so that no copy is left to learn from.
    """
    keys = [example.conversation or example.window.current for example in examples]
    groups = list(dict.fromkeys(keys))
    places = dict(zip(groups, np.random.default_rng(seed).permutation(len(groups)), strict=True))
    return np.array([(places[key] + 1) / len(groups) for key in keys])


def split(
    examples: Sequence[Example], share: float, seed: int
) -> tuple[list[Example], list[Example]]:
    """Training and dev examples, with no conversation in both."""
    held = folds(examples, seed) <= share
    return (
        [example for example, out in zip(examples, held, strict=True) if not out],
        [example for example, out in zip(examples, held, strict=True) if out],
    )


def draw_epoch(dataset: Dataset, recipe: Recipe, epoch: int) -> list[Row]:
    """The rows of one epoch: repeated, given other contexts, back-translated and rebalanced."""
    random = np.random.default_rng([recipe.seed, epoch])
    contexts = [row.window for row in dataset.rows if row.window.bot]
    drawn = []
    for source, rows in dataset.train:
        for index in np.resize(random.permutation(len(rows)), round(len(rows) * source.repeat)):
            row = rows[index]
            if contexts and random.random() < source.swap_context:
                context = contexts[random.integers(len(contexts))]
                row = replace(row, window=replace(context, current=row.window.current))
            drawn.append(row)
    translated = [
        Row(replace(row.window, current=text), row.target)
        for row in (drawn if recipe.back_translations else [])
        for text in row.paraphrases
    ]
    # Originals go first, so that back-translations only fill up the labels that are short.
    by_label = defaultdict(list)
    for rows in (drawn, translated):
        for index in random.permutation(len(rows)):
            by_label[rows[index].label].append(rows[index])
    return [row for rows in by_label.values() for row in rows[: recipe.rows_per_label]]


def _labels(examples: Sequence[Example]) -> tuple[str, ...]:
    """The data's own labels. As any name will do, a slip of typing would become one of them."""
    found = {example.label: example.place for example in reversed(examples) if example.label}
    for label, place in found.items():
        plain = standard_label(unicodedata.normalize("NFKC", label).strip(".,;:*'\""))
        if plain != label and plain in found:
            raise EmotionError(
                f"{place}: the label {label[:40]!r} looks like {plain[:40]!r}, which other rows "
                "have. Spell them alike, or give it a name of its own."
            )
    if not 2 <= len(found) <= MOST_LABELS:
        raise EmotionError(
            f"Training needs 2 to {MOST_LABELS} different labels, and the data has {len(found)}. "
            "Check its label column."
        )
    return (*[label for label in LABELS if label in found], *sorted(set(found) - set(LABELS)))


def _rows(
    examples: list[Example], source: Source, labels: Sequence[str], recipe: Recipe
) -> list[Row]:
    targets = [_target(example, labels, recipe.soft_labels) for example in examples]
    if recipe.teacher:
        shares = [source.teacher_share if example.label else 1.0 for example in examples]
        taught = np.flatnonzero(shares)
        scores = teacher_scores(recipe.teacher, [examples[index].window for index in taught])
        for index, own in zip(taught, scores, strict=True):
            targets[index] += shares[index] * (own - targets[index])
    return [Row(e.window, t, e.paraphrases) for e, t in zip(examples, targets, strict=True)]


def _target(example: Example, labels: Sequence[str], soft: bool) -> np.ndarray:
    votes = np.array([(example.votes or {}).get(label, 0.0) for label in labels], np.float32)
    if soft and votes.sum():
        return votes / votes.sum()
    return np.array([label == example.label for label in labels], np.float32)
