"""What `check` reports."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Fault:
    place: str
    """`path:line`"""
    problem: str
    mend: str
