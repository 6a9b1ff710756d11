"""`rasa-emotion predict`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from rasa_emotion.cli.model_options import Model, Sensitivity
from rasa_emotion.errors import EmotionError


def predict(
    turns: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="TURN...",
            help="One to three turns, oldest first: the user, the bot, the user.",
            show_default=False,
        ),
    ] = None,
    file: Annotated[
        Path | None, typer.Option(help="A file of windows or messages, in place of the turns.")
    ] = None,
    model: Model = "bert",
    sensitivity: Sensitivity = 0.5,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")] = False,
    explain: Annotated[
        bool, typer.Option("--explain", help="Show which words and turn drove the label.")
    ] = False,
    out: Annotated[
        Path | None, typer.Option(help="Write the readings to a .csv or .jsonl file.")
    ] = None,
    submission: Annotated[
        Path | None, typer.Option(help="Write the labels to a file in EmoContext's format.")
    ] = None,
) -> None:
    """Read the emotion in one window, or in each row of a file."""
    from rasa_emotion import Detector, Window
    from rasa_emotion.cli import predictions
    from rasa_emotion.corpora import Example, read_examples
    from rasa_emotion.corpora.writing import refuse_to_overwrite
    from rasa_emotion.evaluation.scoring import with_readings

    if bool(turns) == bool(file):
        raise EmotionError(
            'Give either turns or --file, such as: rasa-emotion predict "great. just great."'
        )
    if turns and len(turns) > 3:
        raise EmotionError(
            f"A window has one to three turns, not {len(turns)}. Put quotes around each turn."
        )
    _check_output(out, submission, as_json, explain)
    if file and (output := out or submission):
        refuse_to_overwrite(file, output)
    examples = read_examples(file) if file else [Example(Window.of(turns or ()))]
    detector = Detector.load(model, sensitivity=sensitivity)

    if explain:
        explained = ((example, detector.explain(example.window)) for example in examples)
        predictions.print_explanations(explained, as_json)
        return
    rows = with_readings(detector, examples)
    if submission:
        predictions.save_submission(submission, rows, detector.card.labels)
    elif out:
        predictions.save(out, rows)
    else:
        predictions.print_readings(rows, as_json)


def _check_output(out: Path | None, submission: Path | None, as_json: bool, explain: bool) -> None:
    given = {"--out": out, "--submission": submission, "--explain": explain}
    if len(chosen := [name for name, value in given.items() if value]) > 1:
        raise EmotionError(f"{chosen[0]} and {chosen[1]} do not go together. Give one of them.")
    if out and out.suffix.lower() not in (".csv", ".jsonl"):
        raise EmotionError(f"--out takes a name that ends in .csv or .jsonl, not {out.name}.")
    if as_json and (submission or (out and out.suffix.lower() == ".csv")):
        raise EmotionError("--json does not fit that file. For JSON, use --out FILE.jsonl.")
