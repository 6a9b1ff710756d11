"""Two `rasa run` processes that share a Redis behave as one."""

import os
import shutil
import sys
from contextlib import ExitStack

import pytest
import requests
from rasa.shared.utils.io import write_yaml

from rasa_emotion.events import fired_trigger, stored_emotion
from tests.plugin.live import ANGRY, FURIOUS, HAPPY, SAD, Chat, Server, free_port, load_with_sql

CONVERSATIONS = {
    "declines": [f"report: {ANGRY}", FURIOUS, "no", "number 123", "it fell", ANGRY],
    "accepts": ["hello", "/greet", ANGRY, FURIOUS, "yes", "hello"],
    "grieves": [SAD, SAD, HAPPY, SAD, "/restart", SAD],
    "persists": [ANGRY, ANGRY, ANGRY, ANGRY, "/session_start", ANGRY],
}
KILL_BEFORE_ROUND = 3


@pytest.fixture(scope="module")
def replicas(request, tmp_path_factory):
    redis = shutil.which("redis-server")
    if redis is None:
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop("the replica test needs redis-server (apt-get install redis-server)")
    archive = request.getfixturevalue("desk_archive")
    folder = tmp_path_factory.mktemp("replicas")
    with ExitStack() as servers:
        port = free_port()
        command = [redis, "--bind", "127.0.0.1", "--port", port, "--save", ""]
        servers.enter_context(Server(command, port, folder)).wait()
        store = {"type": "redis", "url": "127.0.0.1", "port": port}
        write_yaml(
            {"tracker_store": {**store, "db": 0}, "lock_store": {**store, "db": 1}},
            folder / "endpoints.yml",
        )
        run = [sys.executable, "-m", "rasa", "run", "--enable-api", "-i", "127.0.0.1"]
        pair = []
        for _ in range(2):
            port = free_port()
            command = [*run, "-p", port, "-m", archive, "--endpoints", "endpoints.yml"]
            pair.append(servers.enter_context(Server(command, port, folder)))
            pair[-1].wait()
        yield pair


def call(server, path, body=None):
    with requests.Session() as session:
        session.trust_env = False
        method = "GET" if body is None else "POST"
        response = session.request(method, server.url + path, json=body, timeout=120)
    response.raise_for_status()
    return response.json()


def readings_and_triggers(events):
    return [
        stored_emotion(event) or (event["name"], fired_trigger(event))
        for event in events
        if stored_emotion(event) or fired_trigger(event)
    ]


def test_replicas_equal_one_process_though_one_is_killed(replicas, desk_archive, tmp_path):
    desk = load_with_sql(desk_archive, tmp_path)
    single = {sender: Chat(desk, sender) for sender in CONVERSATIONS}
    for turn in range(6):
        if turn == KILL_BEFORE_ROUND:
            replicas[0].kill()
            replicas[0].start()
            replicas[0].wait()
        for offset, (sender, texts) in enumerate(CONVERSATIONS.items()):
            body = {"sender": sender, "message": texts[turn]}
            replies = call(replicas[(turn + offset) % 2], "/webhooks/rest/webhook", body)
            said = [reply["text"] for reply in replies if "text" in reply]
            assert said == single[sender].say(texts[turn])
    for sender, chat in single.items():
        stored = call(replicas[0], f"/conversations/{sender}/tracker?include_events=ALL")
        assert chat.fired
        assert readings_and_triggers(stored["events"]) == readings_and_triggers(chat.events)


def test_model_parse_has_the_entity(replicas):
    parsed = call(replicas[1], "/model/parse", {"text": ANGRY})
    assert parsed["entities"][0]["value"] == parsed["emotion"]["label"] == "angry"
