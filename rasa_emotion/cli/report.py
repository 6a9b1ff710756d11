"""`rasa-emotion report`."""

from __future__ import annotations

import os
from collections.abc import Generator
from contextlib import closing
from datetime import datetime, timezone
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rasa_emotion.cli.model_options import Model, Sensitivity
from rasa_emotion.cli.terminal import inert
from rasa_emotion.errors import EmotionError
from rasa_emotion.extras import needs

if TYPE_CHECKING:
    from rasa_emotion.report.tally import Tally
    from rasa_emotion.report.tracker import Store, Tracker


def report(
    source: Annotated[
        Path, typer.Argument(help="The bot's endpoints.yml, or a JSON file of trackers.")
    ],
    out: Annotated[Path, typer.Option(help="The page to write.")] = Path("report.html"),
    no_text: Annotated[
        bool, typer.Option("--no-text", help="Leave out all messages, replies and sender ids.")
    ] = False,
    since: Annotated[
        datetime | None,
        typer.Option(formats=["%Y-%m-%d"], help="Only conversations from this day on, in UTC."),
    ] = None,
    uncertain: Annotated[
        Path | None, typer.Option(help="Also write the least certain windows to this CSV file.")
    ] = None,
    rows: Annotated[int, typer.Option(min=1, help="How many windows --uncertain writes.")] = 100,
    model: Model = "bert",
    sensitivity: Sensitivity = 0.5,
    rescore: Annotated[
        bool, typer.Option("--rescore", help="Score all messages, even those with a reading.")
    ] = False,
    timeout: Annotated[
        float, typer.Option(min=0.1, max=3600, help="Seconds to wait for each answer of the store.")
    ] = 15,
) -> None:
    """Write an HTML page on how users felt, and which responses upset them."""
    from rasa_emotion import Detector
    from rasa_emotion.corpora.writing import replacing
    from rasa_emotion.report.conversations import conversations
    from rasa_emotion.report.scoring import scored
    from rasa_emotion.report.sources import open_store
    from rasa_emotion.report.tally import Tally
    from rasa_emotion.report.uncertain import Uncertain, refuse_to_lose_labels

    if no_text and uncertain:
        raise EmotionError("--uncertain writes users' text, so it does not go with --no-text.")
    with needs("report"):
        from rasa_emotion.report.page import render

        store = open_store(source, timeout)
    _check_outputs([source, store.file], out, uncertain)
    if uncertain:
        refuse_to_lose_labels(uncertain)
    detector = Detector.load(model, sensitivity=sensitivity)
    tally, doubts = Tally(detector.card.mood_weights), Uncertain(rows)

    # Opened first, so that a path that cannot be written fails before the long read.
    with replacing(out) as page, closing(_with_progress(store)) as trackers:
        found = conversations(trackers)
        if since:
            start = since.replace(tzinfo=timezone.utc).timestamp()
            found = (each for each in found if (each.start or 0) >= start)
        for conversation in scored(found, detector, rescore=rescore):
            tally.add(conversation.without_text() if no_text else conversation)
            if uncertain:
                doubts.add(conversation)
        if not tally.messages:
            period = f" since {since:%Y-%m-%d}" if since else ""
            raise EmotionError(f"No user has typed a message in {store.name}{period}.")
        page.write(render(tally, source=store.name, model=Path(model).name, has_text=not no_text))
    _print_summary(tally, out)
    if uncertain:
        typer.echo(
            f"Wrote {doubts.write(uncertain):,} windows to {uncertain}. "
            "Fill in `label`, and delete the rows that you skip."
        )


def _check_outputs(inputs: list[Path | None], out: Path, uncertain: Path | None) -> None:
    if uncertain and uncertain.suffix.lower() != ".csv":
        raise EmotionError(f"--uncertain takes a name that ends in .csv, not {uncertain.name}.")
    taken = [os.path.realpath(path) for path in inputs if path]
    for option, path in (("--out", out), ("--uncertain", uncertain)):
        if path and os.path.realpath(path) in taken:
            raise EmotionError(f"{option} would overwrite {path}. Choose another name.")
        taken.append(os.path.realpath(path or out))


def _with_progress(store: Store) -> Generator[Tracker, None, None]:
    """The store's trackers, with a bar on stderr from the first one on."""
    from rich.console import Console
    from rich.progress import Progress

    trackers = iter(store.trackers)
    if (first := next(trackers, None)) is None:
        raise EmotionError(f"There are no conversations in {store.name}. {store.if_empty}")
    with Progress(console=Console(stderr=True)) as bar:
        task = bar.add_task("Reading", total=None if first.progress is None else 1)
        for tracker in chain([first], trackers):
            yield tracker
            bar.update(task, completed=tracker.progress)
        bar.update(task, total=1, completed=1)


def _print_summary(tally: Tally, out: Path) -> None:
    from rasa_emotion.report.page import cut, percent, upset_words

    typer.echo(
        f"Wrote {out}. Messages: {tally.messages:,}. Conversations: {tally.conversations:,}."
    )
    for top in tally.responses.ranks()[:1]:
        if top.stands_out:
            typer.echo(
                f"After {inert(cut(top.name))}, {percent(top.rate)} of calm users turned "
                f"{upset_words(tally)} ({top.turned:,} of {top.answers:,})."
            )
