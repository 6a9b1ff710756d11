"""Fills in page.html. Every list and text is cut to a fixed length, which bounds its size."""

from __future__ import annotations

from dataclasses import dataclass

from jinja2 import Environment, PackageLoader, StrictUndefined

from rasa_emotion.report import charts
from rasa_emotion.report.conversations import Conversation, Message, Step
from rasa_emotion.report.outcomes import Outcome
from rasa_emotion.report.tally import Tally
from rasa_emotion.report.timeline import HOUR, timeline, utc

MOST_STEPS = 60
LONGEST_TEXT = 500


@dataclass(frozen=True)
class Excerpt:
    steps: list[Step]
    # How many steps are left out on each side.
    before: int
    after: int


def render(tally: Tally, *, source: str, model: str, has_text: bool) -> str:
    pages = Environment(
        loader=PackageLoader("rasa_emotion.report", ""),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters.update(
        count="{:,}".format,
        percent=percent,
        cut=cut,
        kind=lambda step: type(step).__name__,
        utc=lambda seconds: f"{utc(seconds):%Y-%m-%d %H:%M} UTC",
    )
    days = [f"{utc(end(tally.hours) * HOUR):%Y-%m-%d}" for end in (min, max) if tally.hours]
    return pages.get_template("page.html").render(
        tally=tally,
        source=source,
        model=model,
        has_text=has_text,
        days=" to ".join(dict.fromkeys(days)),
        upset=upset_words(tally),
        timeline=timeline(tally.hours) if tally.hours else None,
        colours=charts.colours_of(list(tally.labels)),
        triggers=sorted(tally.triggers.items(), key=lambda pair: -pair[1].total()),
        outcomes=list(Outcome),
        charts=charts,
        excerpt=excerpt,
    )


def upset_words(tally: Tally) -> str:
    """Such as "angry or sad"."""
    return " or ".join(sorted(tally.upset))


def percent(share: float) -> str:
    return f"{share:.1%}" if 0 < share < 0.0995 or 0.995 <= share < 1 else f"{share:.0%}"


def cut(text: str, length: int = LONGEST_TEXT) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def excerpt(conversation: Conversation) -> Excerpt:
    """The steps around the lowest mood, and mostly those that led to it."""
    steps = conversation.steps
    _, lowest = min(
        (step.emotion.mood, index)
        for index, step in enumerate(steps)
        if isinstance(step, Message) and step.emotion
    )
    start = max(0, min(lowest - MOST_STEPS * 2 // 3, len(steps) - MOST_STEPS))
    shown = steps[start : start + MOST_STEPS]
    return Excerpt(shown, start, len(steps) - start - len(shown))
