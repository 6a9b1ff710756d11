"""The forms in which `predict` gives its readings. Each takes one row at a time."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from itertools import tee
from pathlib import Path
from typing import Any

from rasa_emotion.cli.terminal import inert
from rasa_emotion.corpora import Example
from rasa_emotion.corpora.writing import replacing, write_csv, write_submission
from rasa_emotion.errors import EmotionError
from rasa_emotion.explanation import Explanation
from rasa_emotion.labels import LABELS
from rasa_emotion.reading import Reading

Rows = Iterable[tuple[Example, Reading]]


def print_readings(rows: Rows, as_json: bool) -> None:
    for example, reading in rows:
        if as_json:
            print(json.dumps(_record(example, reading)))
            continue
        cells = [reading.label, f"{reading.confidence:.2f}"]
        if example.place:
            cells += [example.id, example.window.current]
        print(*map(inert, cells), sep="\t")


def print_explanations(rows: Iterable[tuple[Example, Explanation]], as_json: bool) -> None:
    for example, explanation in rows:
        if as_json:
            weights = asdict(explanation)
            del weights["reading"]
            print(json.dumps(_record(example, explanation.reading) | {"explanation": weights}))
        else:
            # Rich is slow to import, and only this form needs it.
            from rasa_emotion.cli.highlighting import show_explanation

            show_explanation(explanation, example.id or example.place)


def save(path: Path, rows: Rows) -> None:
    """Write a .csv for a spreadsheet, or else JSON Lines."""
    if path.suffix.lower() == ".csv":
        rows, again = tee(rows)
        confidence = (round(reading.confidence, 4) for _, reading in again)
        write_csv(path, _relabelled(rows), {"confidence": confidence})
        return
    with replacing(path) as file:
        file.writelines(json.dumps(_record(*row), ensure_ascii=False) + "\n" for row in rows)


def save_submission(path: Path, rows: Rows, labels: Sequence[str]) -> None:
    if foreign := [label for label in labels if label not in LABELS]:
        raise EmotionError(
            f"EmoContext has no label {foreign[0]!r}, which this model gives. Use --out instead."
        )
    write_submission(path, _relabelled(rows))


def _relabelled(rows: Rows) -> Iterable[Example]:
    return (replace(example, label=reading.label) for example, reading in rows)


def _record(example: Example, reading: Reading) -> dict[str, Any]:
    names = {"id": example.id, "conversation": example.conversation}
    return {
        **{key: name for key, name in names.items() if name},
        **asdict(reading),
        "turns": example.window.turns,
    }
