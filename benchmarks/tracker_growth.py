"""What the emotion slot adds to one returning user's tracker, and to the time of a turn.

Run `python benchmarks/tracker_growth.py`. It needs the `rasa` extra, and takes a few minutes.
"""

from __future__ import annotations

import asyncio
import json
import os
import shutil
import statistics
import tempfile
import time
from pathlib import Path

os.environ["RASA_TELEMETRY_ENABLED"] = "false"

import rasa.model_training
from rasa.core.actions.action import ActionSessionStart
from rasa.core.agent import Agent
from rasa.core.tracker_store import SQLTrackerStore
from rasa.utils.log_utils import configure_structlog

EXAMPLE_BOT = Path(__file__).resolve().parents[1] / "example_bot"
SESSIONS = 50
MESSAGES = ["hello", "how long does delivery take", "this is ridiculous", "thanks", "bye"]


async def visit(archive: str, database: Path, *, slot: bool) -> str:
    """One row of the table: the same user's visits, stored in SQLite."""
    store = SQLTrackerStore(dialect="sqlite", db=str(database))
    agent = Agent.load(archive, tracker_store=store)
    if not slot:
        next(slot for slot in agent.domain.slots if slot.name == "emotion").mappings = []
    turns = []
    for _ in range(SESSIONS):
        await agent.handle_text("/session_start")
        for text in MESSAGES:
            start = time.perf_counter()
            await agent.handle_text(text)
            turns.append(1000 * (time.perf_counter() - start))
    events = [event.as_dict() for event in (await store.retrieve_full_tracker("default")).events]
    ours = sum(event["event"] == "slot" and event["name"] == "emotion" for event in events)
    five = 5 * len(MESSAGES)
    first, last = statistics.median(turns[:five]), statistics.median(turns[-five:])
    return f"{ours} | {len(json.dumps(events)) / 1000:.0f} | {first:.1f} | {last:.1f}"


def main() -> None:
    configure_structlog()
    rasas_own_start = ActionSessionStart.run
    with tempfile.TemporaryDirectory() as scratch:
        ignored = shutil.ignore_patterns("models", ".rasa")
        os.chdir(shutil.copytree(EXAMPLE_BOT, Path(scratch, "bot"), ignore=ignored))
        archive = rasa.model_training.train("domain.yml", "config.yml", "data").model
        rows = {
            "no slot": asyncio.run(visit(archive, Path("none.db"), slot=False)),
            "the slot": asyncio.run(visit(archive, Path("ours.db"), slot=True)),
        }
        ActionSessionStart.run = rasas_own_start
        rows["the slot, if it carried over"] = asyncio.run(
            visit(archive, Path("all.db"), slot=True)
        )
    print("| | slot events | tracker, kB | ms a turn, first 5 sessions | last 5 |")
    print("|---|---|---|---|---|")
    for name, row in rows.items():
        print(f"| {name} | {row} |")


if __name__ == "__main__":
    main()
