"""Training real Rasa bots, and talking to them."""

import asyncio
import os
import shutil
import socket
import subprocess
import time
import uuid
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

import rasa.model_training
from rasa.core.agent import Agent
from rasa.core.tracker_store import SQLTrackerStore
from rasa.shared.core.trackers import EventVerbosity
from rasa.shared.utils.io import read_yaml_file, write_yaml

from rasa_emotion.events import fired_trigger

EXAMPLE_BOT = Path(__file__).resolve().parents[2] / "example_bot"
DESK_BOT = Path(__file__).parent / "desk"

# Any usable model reads these alike, in any context.
ANGRY = "I hate this useless bot"
FURIOUS = "you are a stupid idiot, I am furious"
HAPPY = "thank you so much, I love it! I am so happy"
SAD = "I am so sad and heartbroken, I could cry"


def copy_bot(source, folder):
    ignored = shutil.ignore_patterns("models", ".rasa", "results")
    return Path(shutil.copytree(source, folder / "bot", ignore=ignored))


@contextmanager
def editing(path):
    content = read_yaml_file(path)
    yield content
    write_yaml(content, path)


def own_cache(bot):
    """Trainings of one bot share Rasa's cache, as they do for a user."""
    return mock.patch.dict(os.environ, RASA_CACHE_DIRECTORY=str(bot / ".rasa"))


def train(bot, **options):
    paths = (str(bot / name) for name in ("domain.yml", "config.yml", "data", "models"))
    with own_cache(bot):
        return rasa.model_training.train(*paths, fixed_model_name=uuid.uuid4().hex, **options)


def load(archive, **parts):
    return Agent.load(str(archive), **parts)


def load_with_sql(archive, folder):
    """Rasa's default store keeps only the last conversation session, and this one keeps all."""
    return load(archive, tracker_store=SQLTrackerStore(db=str(folder / "trackers.db")))


def parse(agent, text):
    return asyncio.run(agent.parse_message(text))


class Chat:
    """One user's conversation."""

    def __init__(self, agent, sender=None):
        self.agent = agent
        self.sender = sender or uuid.uuid4().hex

    def say(self, *texts):
        """Send each text, and return the bot's replies to the last."""
        for text in texts:
            replies = asyncio.run(self.agent.handle_text(text, sender_id=self.sender))
        return [reply["text"] for reply in replies if "text" in reply]

    @property
    def tracker(self):
        return asyncio.run(self.agent.tracker_store.retrieve_full_tracker(self.sender))

    @property
    def events(self):
        return self.tracker.current_state(EventVerbosity.ALL)["events"]

    @property
    def message(self):
        """The parse data of the last message, even if Rasa has rewound it."""
        return [event for event in self.events if event["event"] == "user"][-1]["parse_data"]

    @property
    def fired(self):
        return [event["name"] for event in self.events if fired_trigger(event)]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    """A process of ours that listens on 127.0.0.1."""

    def __init__(self, command, port, folder, **environment):
        self.port = port
        self.url = f"http://127.0.0.1:{port}"
        self._command = [str(word) for word in command]
        self._folder = folder
        self._environment = {**os.environ, **environment}
        self._log = folder / f"{port}.log"

    def start(self):
        with self._log.open("ab") as log:
            self._process = subprocess.Popen(
                self._command, cwd=self._folder, env=self._environment, stdout=log, stderr=log
            )

    @property
    def pid(self):
        return self._process.pid

    def wait(self):
        for _ in range(3000):
            assert self._process.poll() is None, self._log.read_text()
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return
            time.sleep(0.1)
        raise TimeoutError(self._log.read_text())

    def kill(self):
        self._process.kill()
        self._process.wait()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.kill()
