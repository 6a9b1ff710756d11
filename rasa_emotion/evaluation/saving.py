"""The files that an evaluation leaves in a folder."""

from __future__ import annotations

import json
from pathlib import Path

from rasa_emotion.corpora.writing import refuse_to_overwrite, replacing, write_csv
from rasa_emotion.errors import EmotionError
from rasa_emotion.evaluation.scoring import Evaluation
from rasa_emotion.extras import needs

METRICS, ERRORS, CONFUSION, CALIBRATION = FILES = (
    "metrics.json",
    "errors.csv",
    "confusion.png",
    "calibration.png",
)


def check_folder(folder: Path, data: Path) -> None:
    """Refuse a folder in which saving would destroy the data, or someone's corrections."""
    if folder.exists() and not folder.is_dir():
        raise EmotionError(f"{folder} is a file. Give --out the name of a folder.")
    for name in FILES:
        refuse_to_overwrite(data, folder / name)
    errors, metrics = folder / ERRORS, folder / METRICS
    # The metrics are written last, so a newer table is one that somebody saved.
    if errors.exists() and not (
        metrics.exists() and errors.stat().st_mtime <= metrics.stat().st_mtime
    ):
        raise EmotionError(f"{errors} may hold your corrections. Move it, or choose another --out.")


def save_figures(evaluation: Evaluation, folder: Path) -> None:
    """Write the metrics, and the worst errors as a table that can be corrected and read back."""
    worst = evaluation.worst
    extra: dict[str, list[object]] = {
        "predicted": [mistake.reading.label for mistake in worst],
        "confidence": [round(mistake.reading.confidence, 4) for mistake in worst],
        "place": [mistake.example.place for mistake in worst],
    }
    write_csv(folder / ERRORS, (mistake.example for mistake in worst), extra)
    with replacing(folder / METRICS) as file:
        file.write(json.dumps(evaluation.as_json(), indent=2) + "\n")


def save_plots(evaluation: Evaluation, folder: Path) -> None:
    # Even if the plots cannot be drawn, an earlier run's must not stand beside these metrics.
    for name in (CONFUSION, CALIBRATION):
        (folder / name).unlink(missing_ok=True)
    with needs("train"):
        from rasa_emotion.evaluation.plots import calibration_plot, confusion_plot

    for name, plot in ((CONFUSION, confusion_plot), (CALIBRATION, calibration_plot)):
        with replacing(folder / name) as file:
            plot(evaluation).savefig(file.buffer, format="png")
