"""Counts of each label by hour, merged into periods that suit the time they span."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone

HOUR = 3600
# Each unit, and the most days that it is used for.
UNITS = (("hour", 3), ("day", 92), ("week", 730), ("month", 3650), ("year", float("inf")))
DAYS = {"hour": 1 / 24, "day": 1, "week": 7, "month": 30, "year": 365}


@dataclass(frozen=True)
class Timeline:
    unit: str
    # By the start of each period that has messages, oldest first.
    periods: dict[datetime, Counter[str]]


def utc(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, timezone.utc)


def timeline(hours: Mapping[int, Counter[str]]) -> Timeline:
    """`hours` are counted from 1970, and there is at least one."""
    days = (max(hours) - min(hours)) / 24
    unit = next(unit for unit, most in UNITS if days <= most)
    periods: dict[datetime, Counter[str]] = defaultdict(Counter)
    for hour in sorted(hours):
        periods[_start(utc(hour * HOUR), unit)].update(hours[hour])
    return Timeline(unit, dict(periods))


def _start(hour: datetime, unit: str) -> datetime:
    day = hour.replace(hour=0)
    return {
        "hour": hour,
        "day": day,
        "week": day - timedelta(days=day.weekday()),
        "month": day.replace(day=1),
        "year": day.replace(month=1, day=1),
    }[unit]
