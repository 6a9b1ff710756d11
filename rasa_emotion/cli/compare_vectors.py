"""`rasa-emotion compare-vectors`."""

from pathlib import Path
from typing import Annotated

import typer

from rasa_emotion.extras import needs


def compare_vectors(
    candidates: Annotated[
        list[str], typer.Argument(help="Text files of word vectors, or encoders by name or folder.")
    ],
    data: Annotated[Path, typer.Option(help="A labelled file.")],
    folds: Annotated[int, typer.Option(min=2)] = 5,
    epochs: Annotated[int | None, typer.Option(min=1)] = None,
) -> None:
    """Cross-validate the BiLSTM with each set of word vectors."""
    from rasa_emotion.corpora import read_examples

    examples = list(read_examples(data, labelled=True))
    with needs("train"):
        from rasa_emotion.training.comparison import cross_validate

    for candidate in candidates:
        scores = cross_validate(examples, candidate, folds, epochs).items()
        spread = (f"{name} {each.mean():.1%} ± {each.std(ddof=1):.1%}" for name, each in scores)
        print(f"{candidate}: {', '.join(spread)}")
