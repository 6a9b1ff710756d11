"""A real Rasa REST server on 127.0.0.1: latency with each contender, and a load run.

The bot is as light as can be, so that it hides none of a component's cost. Trackers are kept in
Redis, so that any growth of the server's memory is not just stored conversations.
"""

from __future__ import annotations

import asyncio
import json
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path

import aiohttp
import numpy as np
import psutil
import redis
from rasa.shared.utils.io import write_yaml
from rasa.utils.log_utils import configure_structlog

from benchmarks.inputs import CONTENDERS, OURS, Turns
from rasa_emotion import Detector
from rasa_emotion.events import stored_emotion
from tests.plugin.live import Server, free_port, train

USERS, MESSAGES, CONVERSATION_LENGTH = 50, 20_000, 5
REPLY = "Your order ships on Monday. Is there anything else that I can do?"

Conversations = dict[str, list[str]]


@contextmanager
def serving(name: str, folder: Path, store: int) -> Iterator[Server]:
    bot = folder / name
    (bot / "data").mkdir(parents=True)
    pipeline = [{"name": "KeywordIntentClassifier"}, {"name": "FallbackClassifier"}]
    if name in OURS:
        pipeline.append({"name": "rasa_emotion.EmotionClassifier", "model": name})
    elif name != "none":
        pipeline.append({"name": "benchmarks.peer_component.PeerClassifier", "peer": name})
    rule = {"rule": "answer", "steps": [{"intent": "nlu_fallback"}, {"action": "utter_reply"}]}
    files = {
        "config.yml": {
            "recipe": "default.v1",
            "assistant_id": "benchmark",
            "language": "en",
            "pipeline": pipeline,
            "policies": [{"name": "RulePolicy"}],
        },
        "domain.yml": {
            "intents": ["unused"],
            "entities": [{"emotion": {"influence_conversation": False}}],
            "responses": {"utter_reply": [{"text": REPLY}]},
        },
        "data/all.yml": {"nlu": [{"intent": "unused", "examples": "- zzz\n"}], "rules": [rule]},
        "endpoints.yml": {"tracker_store": {"type": "redis", "url": "127.0.0.1", "port": store}},
    }
    for path, content in files.items():
        write_yaml({"version": "3.1", **content}, bot / path)
    # Rasa prints as it trains, which would break up the table.
    with redirect_stdout(sys.stderr):
        archive = train(bot).model
    port = free_port()
    command = [sys.executable, "-m", "rasa", "run", "-i", "127.0.0.1", "-p", port, "-m", archive]
    with Server(command, port, bot, PYTHONPATH=str(Path(__file__).parents[1])) as server:
        server.wait()
        yield server


def conversations(prefix: str, windows: list[Turns], messages: int) -> Conversations:
    picks = np.random.default_rng(0).integers(len(windows), size=messages)
    rows = picks.reshape(-1, CONVERSATION_LENGTH)
    return {
        f"{prefix}-{n}": [windows[i][-1].lstrip("/") for i in row] for n, row in enumerate(rows)
    }


async def talk(server: Server, scripts: Conversations, users: int) -> tuple[list[float], int]:
    """Each message's milliseconds, and how many got no reply."""
    waiting, times, lost = iter(scripts.items()), [], []

    async def user(session: aiohttp.ClientSession) -> None:
        for sender, texts in waiting:
            for text in texts:
                start, body = time.perf_counter(), {"sender": sender, "message": text}
                async with session.post(f"{server.url}/webhooks/rest/webhook", json=body) as reply:
                    lost.append([each.get("text") for each in await reply.json()] != [REPLY])
                times.append((time.perf_counter() - start) * 1000)

    async with aiohttp.ClientSession() as session:
        await asyncio.gather(*(user(session) for _ in range(users)))
    return times, sum(lost)


def megabytes(server: Server) -> float:
    return psutil.Process(server.pid).memory_info().rss / 1e6


def mixed(scripts: Conversations, store: int) -> int:
    """Messages whose stored reading is not that of their own conversation's window."""
    detector, client, wrong = Detector.load(), redis.Redis("127.0.0.1", store), 0
    for sender, texts in scripts.items():
        events = json.loads(client.get(f"tracker:{sender}"))["events"]
        stored = [stored_emotion(event) for event in events if event["event"] == "user"]
        windows = [texts[0], *((a, REPLY, b) for a, b in zip(texts, texts[1:], strict=False))]
        pairs = zip(stored, detector.stream(windows), strict=True)
        wrong += sum(not own or own.scores != true.scores for own, true in pairs)
    return wrong


def load_run(name: str, server: Server, windows: list[Turns], store: int) -> str:
    scripts = conversations(f"{name}-load", windows, MESSAGES)
    start, lost, sizes = time.perf_counter(), 0, []
    for quarter in range(4):
        lost += asyncio.run(talk(server, dict(list(scripts.items())[quarter::4]), USERS))[1]
        sizes.append(f"{megabytes(server):.0f}")
    rate = MESSAGES / (time.perf_counter() - start)
    wrong = mixed(scripts, store) if name == "bert" else ""
    return f"| {name} | {rate:.0f} | {lost} | {wrong} | {', '.join(sizes)} |"


def run(sets: dict[str, list[Turns]]) -> None:
    configure_structlog()
    store, loads = free_port(), []
    with tempfile.TemporaryDirectory() as scratch:
        command = ["redis-server", "--bind", "127.0.0.1", "--port", store, "--save", ""]
        with Server(command, store, Path(scratch)) as database:
            database.wait()
            print("| component | short p50 ms | p99 | long p50 ms | p99 | worker MB |")
            for name in ("none", *CONTENDERS):
                with serving(name, Path(scratch), store) as server:
                    cells = []
                    for kind in ("short", "long"):
                        scripts = conversations(
                            name + kind, sets[kind], 50 if name == "pipeline" else 400
                        )
                        times = asyncio.run(talk(server, scripts, users=1))[0][CONVERSATION_LENGTH:]
                        cells += [f"{value:.1f}" for value in np.percentile(times, [50, 99])]
                    print(f"| {name} | {' | '.join(cells)} | {megabytes(server):.0f} |", flush=True)
                    if name in ("none", "bert"):
                        loads.append(load_run(name, server, sets["short"] + sets["medium"], store))
    print(
        "| component | messages a second | lost replies | mixed contexts | MB after each quarter |"
    )
    print("\n".join(loads))
