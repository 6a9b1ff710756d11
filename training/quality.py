"""The table of the bundled models beside VADER: `python -m training.quality [--from DIR]`."""

from __future__ import annotations

import argparse
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from pathlib import Path
from statistics import fmean

import numpy as np
import yaml

from benchmarks.peers import vader
from rasa_emotion import Detector, Window
from rasa_emotion.corpora import Example, read_examples
from rasa_emotion.evaluation.metrics import headline
from rasa_emotion.evaluation.scoring import score
from rasa_emotion.labels import LABELS
from rasa_emotion.mood import Emotion, follow
from rasa_emotion.triggers import parse_triggers
from training.behaviour import Labeller, behaviour
from training.fetch import HERE
from training.prepare import DATA, DOWNLOADS, prepare

EMOTIONX = DOWNLOADS / "emotionx"
FRIENDS = EMOTIONX / "2019_Train_Friends.zip"
# The files of chat, of task dialogues and of requests. Choose between runs on DEV alone.
TEST = (
    EMOTIONX / "2019_Eval_Labeled.zip/emotionpush_eval_gold.json",
    DATA / "sgd.jsonl",
    DATA / "clinc150-test.jsonl",
)
DEV = (
    EMOTIONX / "2019_Train_EmotionPush.zip",
    DATA / "multiwoz-dev.jsonl",
    DATA / "clinc150-val.jsonl",
)
CORRECTIONS = 200
DRAWS = 5

Figures = Iterator[tuple[str, str]]
Corpus = list[Example]


def labels_of(detector: Detector, examples: Sequence[Example]) -> list[str]:
    return [reading.label for reading in detector.stream(e.window for e in examples)]


def vader_labels(examples: Sequence[Example]) -> list[str]:
    """VADER is given the right one of sad and angry, which it cannot tell apart."""
    classify = vader()
    read = ((classify(example.window.current), example.label) for example in examples)
    return [own if own != "negative" else "sad" if gold == "sad" else "angry" for own, gold in read]


def scores(labeller: Labeller, examples: Corpus) -> dict[str, float]:
    gold = [LABELS.index(str(example.label)) for example in examples]
    found = headline(gold, [LABELS.index(label) for label in labeller(examples)], neutral=0)
    return {name: value or 0.0 for name, value in found.items()}


def label_figures(labeller: Labeller, sets: dict[str, Corpus], dev: bool) -> Figures:
    chat = sets["chat"]
    alone = [replace(example, window=Window(current=example.window.current)) for example in chat]
    for name, examples in (("", chat), (", no context", alone)):
        found = scores(labeller, examples)
        yield f"EmotionPush accuracy{name}", _percent(found["accuracy"])
        yield f"EmotionPush emotion F1{name}", _percent(found["emotion_f1"])
    found = scores(labeller, sets["maia"])
    yield "MAIA emotion F1 (dev)", _percent(found["emotion_f1"])
    yield "MAIA false alarms (dev)", _percent(found["false_alarm_rate"])
    for name, key in (("MultiWOZ" if dev else "SGD", "tasks"), ("CLINC150", "requests")):
        yield f"{name} false alarms", _percent(scores(labeller, sets[key])["false_alarm_rate"])
    for name, value in ({} if dev else behaviour(labeller)).items():
        yield f"Behavioural suite, {name}", _percent(value)


def detector_figures(detector: Detector, sets: dict[str, Corpus], dev: bool) -> Figures:
    yield from label_figures(partial(labels_of, detector), sets, dev)
    yield "EmotionPush calibration error", f"{score(detector, sets['chat']).calibration_error:.3f}"
    yield "Task dialogues that fire the example trigger", _percent(firing(detector, sets["tasks"]))
    for name, key in (("MAIA", "maia"), ("Friends", "friends")):
        gain, loss, seconds = np.mean(
            [adapting(detector, sets[key], n, dev) for n in range(DRAWS)], 0
        )
        yield f"Adapting on {name}: emotion F1", f"{100 * gain:+.1f}"
        yield f"Adapting on {name}: {'written windows' if dev else 'suite'}", f"{100 * loss:+.1f}"
        yield f"Adapting on {name}: seconds", f"{seconds:.1f}"


def firing(detector: Detector, examples: Corpus) -> float:
    """The share of conversations in which one of the example bot's triggers is met."""
    policies = yaml.safe_load((HERE.parent / "example_bot/config.yml").read_bytes())["policies"]
    triggers = parse_triggers(next(p["triggers"] for p in policies if "triggers" in p))
    fired = []
    for _, turns in groupby(examples, lambda example: example.conversation):
        emotions: list[Emotion] = []
        met = False
        for reading in detector.stream(example.window for example in turns):
            emotions.insert(
                0, follow(next(iter(emotions), None), reading, detector.card.mood_weights)
            )
            met |= any(trigger.is_met(emotions) for trigger in triggers)
        fired.append(met)
    return fmean(fired)


def adapting(detector: Detector, examples: Corpus, seed: int, dev: bool) -> tuple[float, ...]:
    """The change in F1 on other dialogues, the change on unrelated windows, and the time."""
    dialogues = [list(turns) for _, turns in groupby(examples, lambda e: e.conversation)]
    turns = [
        e for i in np.random.default_rng(seed).permutation(len(dialogues)) for e in dialogues[i]
    ]
    taught = turns[:CORRECTIONS]
    others = [e for e in turns[CORRECTIONS:] if e.conversation != taught[-1].conversation][:2000]
    start = time.perf_counter()
    adapted = detector.adapt([e.window for e in taught], [str(e.label) for e in taught])
    seconds = time.perf_counter() - start

    def measure(labeller: Labeller) -> np.ndarray:
        rest = scores(labeller, _written())["accuracy"] if dev else behaviour(labeller)["overall"]
        return np.array([scores(labeller, others)["emotion_f1"], rest])

    return (*measure(partial(labels_of, adapted)) - measure(partial(labels_of, detector)), seconds)


def _written() -> Corpus:
    return list(read_examples(DATA / "written-dev.jsonl"))


def _percent(share: float) -> str:
    return f"{100 * share:.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="*", default=["bert", "bilstm"])
    parser.add_argument("--from", dest="local", type=Path, help="a folder that has the corpora")
    parser.add_argument("--dev", action="store_true", help="use dev data, and no test set")
    arguments = parser.parse_args()
    paths = (*(DEV if arguments.dev else TEST), DATA / "maia.jsonl", FRIENDS)
    names = ("chat", "tasks", "requests", "maia", "friends")
    sets = {
        n: list(read_examples(prepare(p, arguments.local)))
        for n, p in zip(names, paths, strict=True)
    }
    if arguments.dev:
        prepare(DATA / "written-dev.jsonl")
    columns = {
        model: dict(detector_figures(Detector.load(model), sets, arguments.dev))
        for model in arguments.models
    }
    columns["VADER"] = dict(label_figures(vader_labels, sets, arguments.dev))
    print(f"| | {' | '.join(columns)} |\n|---|{'---:|' * len(columns)}")
    for name in next(iter(columns.values())):
        print(f"| {name} | {' | '.join(column.get(name, '') for column in columns.values())} |")


if __name__ == "__main__":
    main()
