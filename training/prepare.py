"""Fetch and convert the data of recipes: `python -m training.prepare RECIPE... [--from DIR]`."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

from rasa_emotion.corpora import Example
from rasa_emotion.corpora.writing import write_examples, write_submission
from rasa_emotion.errors import EmotionError
from rasa_emotion.training.recipe import make_recipe, read_options
from training import conversations, messages
from training.fetch import HERE, fetch, pins
from training.own_corpus import labelled, written
from training.stand_in import FILES, stand_in
from training.variations import emoji_only, recombined, reworded, shuffled, softened

DOWNLOADS = (HERE / "downloads").resolve()
DATA = (HERE / "data").resolve()

Converter = Callable[[Path], Iterable[Example]]


def _ours(name: str, converter: Converter, keep: Callable[[str | None], bool]) -> Converter:
    return lambda folder: (e for e in labelled(name, converter(folder)) if keep(e.label))


def _only(converter: Converter, has_label: bool) -> Converter:
    return lambda folder: (e for e in converter(folder) if bool(e.label) == has_label)


REAL: dict[str, Converter] = {
    "convabuse": conversations.convabuse,
    "dbdc3": conversations.dbdc3,
    "star": conversations.star,
    "banking77": messages.banking77,
}
# A label decides which of a corpus's three files a turn goes to, so recipes can weigh them apart.
KINDS: dict[str, Callable[[str | None], bool]] = {
    "emotional": lambda label: label not in (None, "neutral"),
    "neutral": lambda label: label == "neutral",
    "unlabelled": lambda label: label is None,
}
# Each file in data/, with the corpora that it is made from.
CONVERTED: dict[str, tuple[list[str], Converter]] = {
    "written-support.jsonl": ([], lambda _: written("support", "kinds", "answers")),
    "written-casual.jsonl": ([], lambda _: written("casual")),
    "written-pairs.jsonl": ([], lambda _: written("pairs", "contrast", "starter")),
    "written-news.jsonl": ([], lambda _: written("news", "wording")),
    "written-reworded.jsonl": ([], lambda _: reworded()),
    "written-recombined.jsonl": ([], lambda _: recombined()),
    "written-shuffled.jsonl": ([], lambda _: shuffled()),
    "written-softened.jsonl": ([], lambda _: softened()),
    "written-emoji.jsonl": ([], lambda _: emoji_only()),
    "written-dev.jsonl": ([], lambda _: written(dev=True)),
    **{
        f"{name}-{kind}.jsonl": ([name], _ours(name, converter, keep))
        for name, converter in REAL.items()
        for kind, keep in KINDS.items()
    },
    "goemotions.jsonl": (["goemotions"], _only(messages.goemotions, True)),
    "goemotions-unlabelled.jsonl": (["goemotions"], _only(messages.goemotions, False)),
    "xed.jsonl": (["xed"], messages.xed),
    "multiwoz.jsonl": (["multiwoz"], partial(conversations.multiwoz, dev=False)),
    "multiwoz-dev.jsonl": (["multiwoz"], partial(conversations.multiwoz, dev=True)),
    "maia.jsonl": (["maia"], conversations.maia),
    "sgd.jsonl": (["sgd"], conversations.sgd),
    **{
        f"clinc150-{split}.jsonl": (["clinc150"], partial(messages.clinc150, split=split))
        for split in ("train", "val", "test")
    },
    **{
        f"stand-in-{name}.txt": (["goemotions", "xed", "dbdc3"], partial(stand_in, name=name))
        for name in FILES
    },
}


def prepare(path: Path, local: Path | None = None) -> Path:
    """Make sure of one file under downloads/ or data/. Any other is the user's own."""
    corpora, converter = CONVERTED.get(path.name, ([], None)) if path.parent == DATA else ([], None)
    if path.is_relative_to(DOWNLOADS):
        corpora = [path.relative_to(DOWNLOADS).parts[0]]
    for corpus in corpora:
        for pin in pins(corpus):
            fetch(pin, DOWNLOADS, local)
    if converter:
        DATA.mkdir(exist_ok=True)
        write = write_submission if path.suffix == ".txt" else write_examples
        write(path, converter(DOWNLOADS))
    return path


def recipe_files(path: Path) -> Iterator[Path]:
    recipe = make_recipe(read_options(path))
    yield from (source.path for source in recipe.data)
    yield from filter(None, (*recipe.dev, *recipe.calibrate_on, recipe.distant))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+", help="recipes, or files in training/data")
    parser.add_argument("--from", dest="local", type=Path, help="a folder that has the corpora")
    arguments = parser.parse_args()
    try:
        for file in arguments.files:
            for path in recipe_files(file) if file.suffix == ".yml" else [file.resolve()]:
                print(prepare(path, arguments.local))
    except (EmotionError, OSError) as error:
        sys.exit(f"Error: {error}")


if __name__ == "__main__":
    main()
