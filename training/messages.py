"""Windows from the corpora of single messages."""

from __future__ import annotations

import csv
import json
import random
import re
from collections.abc import Iterator
from pathlib import Path

from rasa_emotion.corpora import Example
from rasa_emotion.labels import NEUTRAL
from rasa_emotion.window import Window
from training.conversations import detokenised

# The other emotions, such as approval, gratitude and remorse, straddle two of our labels.
GOEMOTIONS = {
    "angry": ("anger", "annoyance"),
    "sad": ("sadness", "disappointment", "grief"),
    "happy": ("joy", "amusement", "excitement", "love", "relief"),
    NEUTRAL: ("neutral", "curiosity", "confusion", "realization"),
}
XED = {"1": "angry", "5": "happy", "6": "sad"}
NAMES = ("Alex", "Priya", "Chen", "Maria", "Omar", "Sam", "Aisha", "Tom", "Yuki", "Kofi", "Anna")


def goemotions(folder: Path) -> Iterator[Example]:
    """All three splits. A comment that maps to no label of ours, or to several, gets none."""
    names = (folder / "goemotions/emotions.txt").read_text(encoding="utf-8").split()
    ours = {name: label for label, group in GOEMOTIONS.items() for name in group}
    for split in ("train", "dev", "test"):
        for text, numbers, name in _lines(folder / f"goemotions/{split}.tsv"):
            found = {ours.get(names[int(number)]) for number in numbers.split(",")}
            labels = found - {None} if NEUTRAL not in found else found
            label = labels.pop() if len(labels) == 1 else None
            yield Example(Window(current=_unmasked(text)), label, name)


def xed(folder: Path) -> Iterator[Example]:
    """Subtitle lines of one emotion or none, less the marks that tell the two files apart."""
    felt = [(text, XED.get(numbers)) for text, numbers in _lines(folder / "xed/en-annotated.tsv")]
    plain = [(row[-1], NEUTRAL) for row in _lines(folder / "xed/neu_en.txt")]
    for text, label in felt + plain:
        if label and re.search("[a-z]", text):
            yield Example(Window(current=detokenised(_unmasked(text))), label)


def clinc150(folder: Path, split: str) -> Iterator[Example]:
    """Requests to an assistant, taken as neutral."""
    for text, _ in json.loads((folder / "clinc150/data_full.json").read_bytes())[split]:
        yield Example(Window(current=text), NEUTRAL)


def banking77(folder: Path) -> Iterator[Example]:
    """The training split. An id is the row's number, from 0."""
    with open(folder / "banking77/train.csv", encoding="utf-8", newline="") as file:
        for number, row in enumerate(csv.DictReader(file)):
            yield Example(Window(current=" ".join(row["text"].split())), id=str(number))


def _lines(path: Path) -> Iterator[list[str]]:
    quoting = csv.QUOTE_NONE if path.parent.name == "xed" else csv.QUOTE_MINIMAL
    with open(path, encoding="utf-8", newline="") as file:
        yield from filter(None, csv.reader(file, delimiter="\t", quoting=quoting))


def _unmasked(text: str) -> str:
    """Users type names, never masks."""
    return re.sub(r"\[ ?[A-Z]{4,} ?\]", lambda _: random.Random(text).choice(NAMES), text)
