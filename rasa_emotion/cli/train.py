"""`rasa-emotion train`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from rasa_emotion.errors import EmotionError
from rasa_emotion.extras import needs


def train(
    recipe: Annotated[
        Path | None, typer.Argument(help="A recipe file. Options override it.")
    ] = None,
    architecture: Annotated[str | None, typer.Option(help="bert or bilstm.")] = None,
    data: Annotated[list[Path] | None, typer.Option(help="A labelled file. Repeatable.")] = None,
    dev: Annotated[
        list[Path] | None, typer.Option(help="A file to judge by. Default: a tenth of the data.")
    ] = None,
    out: Annotated[Path | None, typer.Option(help="The model folder to write.")] = None,
    encoder: Annotated[str | None, typer.Option(help="A hub name, or a folder.")] = None,
    vectors: Annotated[Path | None, typer.Option(help="Word vectors for the BiLSTM.")] = None,
    distant: Annotated[Path | None, typer.Option(help="Messages to tune those vectors on.")] = None,
    epochs: Annotated[int | None, typer.Option(help="The most passes over the data.")] = None,
    seed: Annotated[int | None, typer.Option(help="Seeds the split, order and weights.")] = None,
    keep_checkpoint: Annotated[
        bool,
        typer.Option("--keep-checkpoint", help="Keep the weights, to export again or start from."),
    ] = False,
) -> None:
    """Fit a model on your own files, or by a recipe. Run it again to resume."""
    if not recipe and not (architecture and data and out):
        raise EmotionError("Give a recipe file, or --architecture, --data and --out.")
    given: dict[str, Any] = {
        "architecture": architecture, "data": data or None, "dev": dev or None, "out": out,
        "encoder": encoder, "vectors": vectors, "distant": distant, "epochs": epochs, "seed": seed,
    }  # fmt: skip
    with needs("train"):
        from rasa_emotion.training.recipe import make_recipe, read_options

        options = read_options(recipe) if recipe else {}
        plan = make_recipe(options | {name: v for name, v in given.items() if v is not None})

        from rasa_emotion.training import run

    metrics = run.train(plan, keep_checkpoint).card.metrics
    print(f"Wrote {plan.out}. Dev accuracy: {metrics['dev_accuracy']:.1%}.")
