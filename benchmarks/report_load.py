"""The time, peak memory and page size of `rasa-emotion report` on a made-up log.

Run `python -m benchmarks.report_load`. It needs the `report` extra.
"""

from __future__ import annotations

import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.report.logs import PLANTED, save, traffic

MESSAGES = (10_000, 100_000)
# The rest have stored readings, as a bot with the plugin leaves them.
UNSCORED = 0.05


def measure(messages: int, folder: Path) -> str:
    source = save(folder / "trackers.json", traffic(messages // 5, UNSCORED))
    page = folder / "report.html"
    command = [Path(sys.executable).with_name("rasa-emotion"), "report", source, "--out", page]
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=sys.stderr) as process:
        _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    if status:
        sys.exit("The report failed.")
    first = re.findall(r"<code>(.*?)</code>", page.read_text("utf-8").split('id="responses"')[1])[0]
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return (
        f"| {messages:,} | {source.stat().st_size / 1e6:.0f} MB | {seconds:.0f} s "
        f"| {usage.ru_utime + usage.ru_stime:.0f} s | {peak / 1e6:.0f} MB "
        f"| {page.stat().st_size / 1e3:.0f} kB | {'yes' if first == PLANTED else 'no'} |"
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        rows = [measure(messages, Path(folder)) for messages in MESSAGES]
    print("| Messages | JSON file | Time | CPU time | Peak memory | Page | Planted first |")
    print("|---|---|---|---|---|---|---|", *rows, sep="\n")


if __name__ == "__main__":
    main()
