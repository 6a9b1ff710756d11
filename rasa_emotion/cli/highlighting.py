"""An explanation in the terminal. It is built from `Text`, which rich never reads as markup."""

from __future__ import annotations

from dataclasses import asdict

from rich.console import Console
from rich.table import Table
from rich.text import Text

from rasa_emotion.cli.terminal import inert
from rasa_emotion.explanation import Explanation, WordWeight

# Log-odds. A word that moves them by less is noise, however it ranks.
FAINTEST = 0.1
LISTED = 5
FOR, AGAINST = "yellow", "cyan"


def show_explanation(explanation: Explanation, title: str = "") -> None:
    reading, console = explanation.reading, Console()
    strongest = max((abs(word.weight) for word in explanation.words), default=0.0)
    floor = max(FAINTEST, strongest / 5)
    marked = [word for word in explanation.words if abs(word.weight) >= floor]

    table = Table.grid(padding=(0, 2))
    table.add_column(style="dim", no_wrap=True)
    table.add_column(justify="right", no_wrap=True)
    table.add_column(overflow="fold")
    for turn, text in asdict(explanation.window).items():
        if text:
            words = [word for word in marked if word.turn == turn]
            table.add_row(turn, f"{explanation.turns[turn]:+.2f}", _painted(text, words, strongest))
    # The lists say the same as the colours, for pipes and for terminals without colour.
    for name, sign, colour in (("for", 1, FOR), ("against", -1, AGAINST)):
        words = sorted((w for w in marked if w.weight * sign > 0), key=lambda w: -abs(w.weight))
        if words:
            listed = (f"{inert(word.text)} ({word.weight:+.2f})" for word in words[:LISTED])
            table.add_row(name, "", Text("  ".join(listed), colour))

    label = Text(inert(reading.label), "bold")
    console.print(label + Text(f"  {reading.confidence:.2f}  {inert(title)}".rstrip(), "not bold"))
    console.print(table)
    console.print(
        Text("Each figure is what the word or turn adds to the label's log-odds.\n", "dim")
    )


def _painted(text: str, words: list[WordWeight], strongest: float) -> Text:
    painted, done = Text(), 0
    for word in words:
        colour = FOR if word.weight > 0 else AGAINST
        strength = "bold reverse" if abs(word.weight) > strongest / 2 else "underline"
        painted.append(inert(text[done : word.start]))
        painted.append(inert(text[word.start : word.end]), f"{strength} {colour}")
        done = word.end
    return painted.append(inert(text[done:]))
