"""The page's charts, as SVG to put inline."""

from __future__ import annotations

import io
import itertools
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import timezone
from typing import Any

import matplotlib
import numpy as np
from markupsafe import Markup
from matplotlib import dates, ticker
from matplotlib.figure import Figure

from rasa_emotion.labels import NEUTRAL
from rasa_emotion.mood import Emotion
from rasa_emotion.report.timeline import DAYS, Timeline

COLOURS = {"angry": "#c8372d", "sad": "#3572c6", "happy": "#6cbf84", NEUTRAL: "#b4bcc8"}
OTHER_COLOURS = ("#8e5bb5", "#e39b2d", "#2a9d9f", "#a0674b", "#d873a8", "#7d8a2e")
INK, RULE = "#566070", "#e2e6ec"
MOST_POINTS = 200
# For ticks that are years, months, days, hours, minutes and seconds apart, and for the first tick
# of the next larger unit.
TICKS = ["%Y", "%b", "%d %b", "%H:%M", "%H:%M", "%S"]
FIRST_TICKS = ["", "%Y", "%d %b", "%d %b", "%H:%M", "%H:%M"]
STYLE = {
    "svg.fonttype": "none",
    "font.size": 10,
    "text.color": INK,
    "axes.labelcolor": INK,
    "axes.edgecolor": RULE,
    "axes.axisbelow": True,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "grid.color": RULE,
    "xtick.color": INK,
    "ytick.color": INK,
    "xtick.major.size": 0,
    "ytick.major.size": 0,
}


def colours_of(labels: Sequence[str]) -> dict[str, str]:
    """Each label's colour, in the order in which charts show them."""
    standard = {label: colour for label, colour in COLOURS.items() if label in labels}
    return standard | dict(zip(sorted({*labels} - {*COLOURS}), itertools.cycle(OTHER_COLOURS)))


@matplotlib.rc_context(STYLE)
def over_time(timeline: Timeline, colours: Mapping[str, str], width: float) -> Markup:
    """Each emotion's share of a period's messages, above the number of messages."""
    figure = Figure(figsize=(width, 3.3), constrained_layout=True)
    shares, volume = figure.subplots(2, sharex=True, gridspec_kw={"height_ratios": [3.5, 1]})
    days, step = dates.date2num(list(timeline.periods)), DAYS[timeline.unit]
    totals = np.array([counts.total() for counts in timeline.periods.values()])
    below = np.zeros(len(days))
    for label, colour in colours.items():
        if label != NEUTRAL:
            share = np.array([counts[label] for counts in timeline.periods.values()]) / totals
            shares.bar(days, share, step * 0.82, bottom=below, color=colour)
            below = below + share
    shares.set(ylabel="share of messages", ylim=(0, min(1, max(0.05, below.max() * 1.08))))
    shares.yaxis.set_major_locator(ticker.MaxNLocator(5, steps=[1, 2, 5, 10]))
    shares.yaxis.set_major_formatter(ticker.PercentFormatter(1, decimals=0))
    volume.bar(days, totals, step * 0.82, color=COLOURS[NEUTRAL])
    margin = step * max(0.7, (7 - (days[-1] - days[0]) / step) / 2)
    volume.set(ylabel="messages", xlim=(days[0] - margin, days[-1] + margin))
    volume.yaxis.set_major_locator(ticker.MaxNLocator(2, integer=True))
    volume.yaxis.set_major_formatter("{x:,.0f}")
    locator = dates.AutoDateLocator(timezone.utc, minticks=2, maxticks=round(3 + width / 1.5))
    locator.intervald[dates.DAILY] = [1, 2, 7, 14]
    volume.xaxis.set_major_locator(locator)
    volume.xaxis.set_major_formatter(
        dates.ConciseDateFormatter(locator, timezone.utc, TICKS, FIRST_TICKS, show_offset=False)
    )
    for axes in shares, volume:
        axes.grid(axis="y")
    figure.align_ylabels()
    return _svg(figure)


@matplotlib.rc_context(STYLE)
def endings(counts: Counter[str], colours: Mapping[str, str], width: float) -> Markup:
    figure = Figure(figsize=(width, 0.2 + 0.36 * len(colours)), constrained_layout=True)
    axes = figure.subplots()
    values = [counts[label] for label in colours]
    bars = axes.barh(range(len(values)), values, 0.68, color=list(colours.values()))
    axes.bar_label(bars, [f"{n / counts.total():.0%} ({n:,})" for n in values], padding=5)
    # Matplotlib reads text between dollar signs as a formula.
    axes.set_yticks(range(len(values)), [label[:20].replace("$", r"\$") for label in colours])
    axes.set(xticks=[], xlim=(0, max(values) * (1 + 1.7 / width)))
    axes.invert_yaxis()
    axes.spines["bottom"].set_visible(False)
    return _svg(figure)


@matplotlib.rc_context(STYLE)
def mood_line(emotions: Sequence[Emotion], colours: Mapping[str, str]) -> Markup:
    """The mood after each message. Of a long conversation, the lowest of each stretch."""
    moods = [emotion.mood for emotion in emotions]
    stretches = np.array_split(np.arange(len(moods)), min(len(moods), MOST_POINTS))
    shown = [min(stretch, key=lambda index: moods[index]) for stretch in stretches]
    numbers, values = [index + 1 for index in shown], [moods[index] for index in shown]
    figure = Figure(figsize=(3.8, 1.5))
    axes = figure.add_axes((0.12, 0.28, 0.85, 0.68))
    axes.plot([0, *numbers], [0, *values], color=INK, linewidth=1.3)
    size = 34 if len(shown) < 40 else 6
    axes.scatter(numbers, values, size, [colours[emotions[i].label] for i in shown], zorder=3)
    axes.set(ylim=(-1.15, 1.15), yticks=[-1, 0, 1], ylabel="mood", xlabel="message")
    axes.xaxis.set_major_locator(ticker.MaxNLocator(6, integer=True))
    axes.spines["bottom"].set_visible(False)
    axes.grid(axis="y")
    return _svg(figure)


def _svg(figure: Any) -> Markup:
    file = io.StringIO()
    figure.savefig(
        file, format="svg", metadata=dict.fromkeys(("Creator", "Date", "Format", "Type"))
    )
    svg = file.getvalue()
    # HTML needs no prologue or namespaces, and the groups' ids would repeat from chart to chart.
    return Markup(re.sub(r' xmlns(:\w+)?="[^"]*"|(?<=<g) id="[^"]*"', "", svg[svg.index("<svg") :]))
