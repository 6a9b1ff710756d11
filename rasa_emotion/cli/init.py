"""`rasa-emotion init`: wire an existing bot."""

from pathlib import Path
from typing import Annotated

import typer

from rasa_emotion.extras import needs

BotFolder = Annotated[Path, typer.Argument(help="The bot's folder.")]
ConfigFile = Annotated[
    Path | None, typer.Option("--config", "-c", help="The config file, if not config.yml.")
]
DomainPath = Annotated[
    Path | None,
    typer.Option("--domain", "-d", help="The domain file or folder, if not domain.yml or domain."),
]
DataPaths = Annotated[
    list[Path] | None,
    typer.Option("--data", help="A file or folder of training data, if not data. Can be repeated."),
]

_COLOURS = {"+": "green", "-": "red", "@": "cyan"}


def init(
    bot: BotFolder = Path("."),
    config: ConfigFile = None,
    domain: DomainPath = None,
    data: DataPaths = None,
    entity: Annotated[
        str | None, typer.Option(help="The name of the entity and the slot, if not emotion.")
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show the diff only.")] = False,
) -> None:
    """Add the classifier, its entity and its slot to a Rasa bot, and show the diff."""
    with needs("rasa"):
        from rasa_emotion.plugin.wiring.bot import Bot
        from rasa_emotion.plugin.wiring.edits import save
        from rasa_emotion.plugin.wiring.wire import plan_wiring

    edits = plan_wiring(Bot.read(bot, config, domain, data or ()), entity)
    if not edits:
        typer.echo("Already wired: nothing to change. `rasa-emotion check` looks for faults.")
        return
    if not dry_run:
        save(edits)
    for edit in edits:
        for line in edit.diff():
            typer.secho(line, fg=_COLOURS.get(line[0]))
    if dry_run:
        typer.echo("\nDry run: nothing was written.")
    else:
        paths = " and ".join(str(edit.path) for edit in edits)
        typer.echo(f"\nChanged {paths}. Next: `rasa-emotion check`, then `rasa train`.")
