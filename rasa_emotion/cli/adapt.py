"""`rasa-emotion adapt`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from rasa_emotion.cli.model_options import Model
from rasa_emotion.errors import EmotionError


def adapt(
    examples: Annotated[Path, typer.Option(help="A file of windows with their right labels.")],
    out: Annotated[Path, typer.Option(help="The folder for the adapted model.")],
    model: Model = "bert",
) -> None:
    """Teach a model your corrections, in seconds and without TensorFlow."""
    from rasa_emotion import Detector
    from rasa_emotion.corpora import read_examples
    from rasa_emotion.model_folder import check_replaceable, locate

    check_replaceable(out)
    if out.exists() and out.samefile(locate(model)):
        raise EmotionError(f"{out} is the model to adapt. Give --out another folder, to keep it.")
    detector = Detector.load(model)
    rows = list(read_examples(examples, labelled=True, labels=detector.card.labels))
    detector.adapt([row.window for row in rows], [row.label or "" for row in rows]).save(out)
    print(f"Learnt from {len(rows):,} rows, and saved the model in {out}.")
    if earlier := detector.card.metrics.get("corrections"):
        print(f"They take the place of the {earlier:,} in {model}. To keep both, join the files.")
    print(f"To use it, give rasa_emotion.EmotionClassifier `model: {out}` in config.yml.")
