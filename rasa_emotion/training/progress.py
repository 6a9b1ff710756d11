"""What training shows while it works."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from typing import TypeVar

from tqdm import tqdm

Item = TypeVar("Item")


def track(items: Iterable[Item], description: str, total: int, done: int = 0) -> Iterable[Item]:
    """A bar with the time left. A log file gets a line every half minute."""
    interval = 0.2 if sys.stderr.isatty() else 30
    return tqdm(
        items,
        description,
        total,
        initial=done,
        mininterval=interval,
        maxinterval=60,
        smoothing=0.02,
    )


def say(message: str) -> None:
    tqdm.write(message, file=sys.stderr)
