"""Latency through Python, on one core."""

from __future__ import annotations

import os
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np

from benchmarks.inputs import CONTENDERS, OURS, Turns, contender

ROUNDS = 3
PIPELINE_WINDOWS = 15
HOSTILE = {
    "empty": "",
    "a megabyte of one character": "a" * 10**6,
    "a megabyte of spaces": " " * 10**6,
    "emoji": "😀🎉😡👍🏽" * 2000,
    "a@a@": "a@" * 500_000,
    "1.1.": "1." * 500_000,
    "broken addresses": f"{'a-' * 15}@{'a' * 29} " * 10_000,
    "hashtags": f"#{'thereisnoend' * 4} " * 10_000,
    "doubled letters": "aaabbccddeeffgghhiijjkkllmmnnoo " * 10_000,
    "surrogates": "\ud800" * 10_000,
    "NUL": "\0" * 10_000,
    "other scripts": "怒っています غاضب злой ﷺ " * 10_000,
    "[SEP]": "[SEP] " * 10_000,
}


@contextmanager
def one_core() -> Iterator[None]:
    """Threads and processes that start inside keep to that core too."""
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(allowed)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)


def milliseconds(work: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    work(*arguments)
    return (time.perf_counter() - start) * 1000


def run(sets: dict[str, list[Turns]]) -> None:
    with one_core():
        readers = {name: contender(name) for name in CONTENDERS}
        print("| messages | contender | p50 ms | p99 ms | a second | speed, as int8 = 1 |")
        for kind, windows in sets.items():
            times = defaultdict(list)
            # Contenders take turns, so that a busy moment costs them all alike.
            for name, read in list(readers.items()) * ROUNDS:
                own = windows[:: len(windows) // PIPELINE_WINDOWS if name == "pipeline" else 1]
                read(own[0])
                times[name] += [milliseconds(read, turns) for turns in own]
            for name, own in times.items():
                middle, tail = np.percentile(own, [50, 99])
                rate, ratio = 1000 / np.mean(own), np.median(times["int8"]) / middle
                print(
                    f"| {kind} | {name} | {middle:.2f} | {tail:.2f} | {rate:,.0f} | {ratio:.2f} |"
                )
        for name in OURS:
            took = {kind: milliseconds(readers[name], (t, t, t)) for kind, t in HOSTILE.items()}
            worst = max(took, key=took.__getitem__)
            print(f"{name}: the slowest hostile window, {worst}, takes {took[worst]:.1f} ms")
