"""An evaluation in the terminal."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from rasa_emotion.cli.terminal import inert
from rasa_emotion.evaluation.scoring import Evaluation

NAMES = {
    "accuracy": "accuracy",
    "emotion_f1": "emotion F1",
    "emotion_recall": "recall of emotions",
    "false_alarm_rate": "false alarms",
}
ERRORS_SHOWN = 5
LONGEST_TURN = 200


def show_evaluation(evaluation: Evaluation) -> None:
    console = Console()
    headline = [
        (NAMES[name], _percent(value), " to ".join(map(_percent, evaluation.intervals[name] or ())))
        for name, value in evaluation.scores.items()
    ]
    headline.append(("calibration error", _percent(evaluation.calibration_error), ""))
    console.print(_table((f"{evaluation.rows:,} rows", "score", "95% interval"), headline))

    by_label = (
        (label, *map(_percent, (each.precision, each.recall, each.f1)), f"{each.rows:,}")
        for label, each in evaluation.labels.items()
    )
    console.print(_table(("label", "precision", "recall", "F1", "rows"), by_label))

    confusion = (
        (label, *(f"{count:,}" for count in counts))
        for label, counts in zip(evaluation.labels, evaluation.confusion, strict=True)
    )
    console.print(_table(("true label, read as", *evaluation.labels), confusion))

    if evaluation.worst:
        console.print(Text("Worst errors", "bold"))
    for mistake in evaluation.worst[:ERRORS_SHOWN]:
        example, reading = mistake.example, mistake.reading
        verdict = f"{example.label} read as {reading.label} ({reading.confidence:.2f})"
        console.print(Text.assemble("\n", inert(verdict), "  ", (inert(example.place), "dim")))
        for turn in filter(None, example.window.turns):
            cut = "..." if len(turn) > LONGEST_TURN else ""
            console.print(Text(f"  > {inert(turn[:LONGEST_TURN])}{cut}"))


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> Table:
    columns = (
        Column(Text(inert(name)), justify="right" if index else "left", overflow="fold")
        for index, name in enumerate(header)
    )
    table = Table(*columns, box=box.SIMPLE_HEAD, pad_edge=False)
    for row in rows:
        table.add_row(*(Text(inert(cell)) for cell in row))
    return table


def _percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.1%}"
