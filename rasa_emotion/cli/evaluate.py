"""`rasa-emotion evaluate`."""

from __future__ import annotations

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from rasa_emotion.cli.model_options import Model, Sensitivity
from rasa_emotion.errors import EmotionError


def evaluate(
    data: Annotated[Path, typer.Option(help="A file of labelled windows or messages.")],
    model: Model = "bert",
    sensitivity: Sensitivity = 0.5,
    no_context: Annotated[
        bool, typer.Option("--no-context", help="Show the model only the current message.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    out: Annotated[
        Path | None, typer.Option(help="A folder for the metrics, the worst errors and plots.")
    ] = None,
) -> None:
    """Score a model on labelled data."""
    from rasa_emotion import Detector
    from rasa_emotion.cli.scorecard import show_evaluation
    from rasa_emotion.corpora import read_examples
    from rasa_emotion.evaluation import saving
    from rasa_emotion.evaluation.scoring import score

    if out:
        saving.check_folder(out, data)
    detector = Detector.load(model, sensitivity=sensitivity)
    examples = read_examples(data, labelled=True, labels=detector.card.labels)
    evaluation = score(detector, examples, context=not no_context)
    if as_json:
        print(json.dumps(evaluation.as_json()))
    else:
        show_evaluation(evaluation)
    if out:
        saving.save_figures(evaluation, out)
        try:
            saving.save_plots(evaluation, out)
        except EmotionError as error:
            print(f"The plots were left out. {error}", file=sys.stderr)
        print(f"Saved in {out}", file=sys.stderr)
