"""`rasa-emotion check`: find the faults in a bot's wiring."""

from pathlib import Path

import typer

from rasa_emotion.cli.init import BotFolder, ConfigFile, DataPaths, DomainPath
from rasa_emotion.extras import needs


def check(
    bot: BotFolder = Path("."),
    config: ConfigFile = None,
    domain: DomainPath = None,
    data: DataPaths = None,
) -> None:
    """Find faults in a Rasa bot's emotion wiring, each with its place and mend. Exits 1 on any."""
    with needs("rasa"):
        from rasa_emotion.plugin.wiring.bot import Bot
        from rasa_emotion.plugin.wiring.faults import find_faults

    faults = find_faults(Bot.read(bot, config, domain, data or ()))
    for fault in faults:
        typer.echo(f"{typer.style(fault.place, bold=True)}: {fault.problem}")
        typer.echo(f"  {typer.style('Mend:', fg='green')} {fault.mend}\n")
    if faults:
        typer.secho(f"{len(faults)} fault{'s' * (len(faults) > 1)} in the wiring.", fg="red")
        raise typer.Exit(1)
    typer.secho("No faults in the wiring.", fg="green")
