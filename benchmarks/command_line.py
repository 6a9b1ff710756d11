"""Cold starts, and scoring files."""

from __future__ import annotations

import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path

import psutil

from benchmarks.detector import one_core
from benchmarks.inputs import CONTENDERS, OURS, Turns
from rasa_emotion import Window
from rasa_emotion.corpora import Example
from rasa_emotion.corpora.writing import write_examples

PREDICT = [str(Path(sys.executable).with_name("rasa-emotion")), "predict"]
PEER = "import sys, benchmarks.inputs as b; print(b.contender(sys.argv[1])(sys.argv[2:]))"
SIZES = (20_000, 200_000)


def measure(command: list[str]) -> tuple[float, float]:
    """A command's seconds, and its peak megabytes as sampled."""
    start, peak = time.perf_counter(), 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, process.memory_info().rss)
            time.sleep(0.01)
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, command)
    return time.perf_counter() - start, peak / 1e6


def run(sets: dict[str, list[Turns]]) -> None:
    print("| contender | cold start, s | peak MB |")
    for name in CONTENDERS:
        command = (
            [*PREDICT, "--model", name] if name in OURS else [sys.executable, "-c", PEER, name]
        )
        with one_core():
            runs = sorted(measure([*command, *sets["medium"][0]]) for _ in range(3))
        print(f"| {name} | {runs[1][0]:.2f} | {runs[1][1]:.0f} |")
    print("| model | windows | s, on all cores | a second | peak MB |")
    windows = sets["short"] + sets["medium"]
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "windows.jsonl")
        for size in SIZES:
            write_examples(path, (Example(Window(*t)) for t in islice(cycle(windows), size)))
            for name in OURS:
                seconds, peak = measure([*PREDICT, "--model", name, "--json", "--file", str(path)])
                print(f"| {name} | {size:,} | {seconds:.1f} | {size / seconds:,.0f} | {peak:.0f} |")
