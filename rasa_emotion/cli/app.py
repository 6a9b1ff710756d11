"""The `rasa-emotion` command."""

from __future__ import annotations

import sys
from importlib import import_module

import typer

from rasa_emotion.errors import EmotionError

COMMANDS = ("predict", "init", "check", "report", "adapt", "train", "evaluate", "compare-vectors")

app = typer.Typer(
    help="Read the emotion in conversations, and wire it into Rasa bots.",
    no_args_is_help=True,
    add_completion=False,
    # Its tracebacks can show local variables, which hold users' text.
    pretty_exceptions_enable=False,
)
for command in COMMANDS:
    name = command.replace("-", "_")
    app.command(command)(getattr(import_module(f"rasa_emotion.cli.{name}"), name))


def main() -> None:
    try:
        app()
    except (EmotionError, OSError) as error:
        sys.exit(f"Error: {error}")
