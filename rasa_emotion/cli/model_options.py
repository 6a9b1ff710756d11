"""The options that choose a model."""

from typing import Annotated

import typer

Model = Annotated[str, typer.Option(help="bert, bilstm or a model folder.", metavar="MODEL")]
Sensitivity = Annotated[
    float, typer.Option(help="Between 0 and 1. Higher finds more emotion, with more false alarms.")
]
