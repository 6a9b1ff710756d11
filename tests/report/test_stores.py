"""Stores that a real Rasa bot wrote, and the ways in which endpoints.yml can be wrong."""

import asyncio
import glob
import json
import os
import shutil
import socket
import sqlite3
import subprocess
import tempfile
from collections import Counter
from contextlib import closing

import psycopg2
import pytest
import redis
from rasa.core.tracker_store import TrackerStore
from rasa.shared.core.trackers import EventVerbosity
from rasa.utils.endpoints import read_endpoint_config

from rasa_emotion.errors import EmotionError
from rasa_emotion.report import sql_store
from rasa_emotion.report.endpoints import read_endpoint
from rasa_emotion.report.outcomes import Outcome
from rasa_emotion.report.scoring import scored
from tests.cli.invoking import invoke
from tests.plugin import live
from tests.plugin.live import ANGRY, FURIOUS, HAPPY, Chat, Server, free_port
from tests.report.browser import program
from tests.report.reporting import detector, read, tally_of

PASSWORD = "hunter2-secret"
SCRIPTS = {
    "ann": ["hello", "hello", "/session_start", "hello", "/restart", HAPPY, "/session_start", "=1"],
    "tracker:bob*": ["/greet", ANGRY, FURIOUS, "yes"],
    "Zoë 😠": ["report", "number 123", "it fell", "/greet", "/session_start", "track"],
}
TYPED = Counter((who, text) for who, texts in SCRIPTS.items() for text in texts if text[0] != "/")


@pytest.fixture(scope="module")
def bot(tmp_path_factory):
    return live.load(live.train(live.copy_bot(live.DESK_BOT, tmp_path_factory.mktemp("b"))).model)


@pytest.fixture(scope="module")
def redis_port(tmp_path_factory):
    port = free_port()
    command = [program("redis-server", "redis-server"), "--bind", "127.0.0.1", "--port", port]
    command += ["--save", "", "--requirepass", PASSWORD]
    with Server(command, port, tmp_path_factory.mktemp("redis")) as server:
        server.wait()
        yield port


@pytest.fixture(scope="module")
def postgres_port():
    # Debian keeps the server's programs off the PATH, and they refuse to run as root.
    found = glob.glob("/usr/lib/postgresql/*/bin/pg_ctl") or [program("pg_ctl", "postgresql")]
    user, port = "nobody" if os.geteuid() == 0 else None, free_port()
    with tempfile.TemporaryDirectory() as folder:

        def control(*words):
            command = [found[0], "-D", f"{folder}/data", *words]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        if user:
            shutil.chown(folder, user)
        control("init", "-o", "--no-sync -A trust -U rasa -E UTF8")
        control("start", "-l", "log", "-o", f"-h 127.0.0.1 -p {port} -k {folder} -F")
        try:
            yield port
        finally:
            control("stop", "-m", "immediate")


def endpoints(folder, **options):
    path = folder / "endpoints.yml"
    path.write_text("tracker_store:\n" + "".join(f"  {k}: {v}\n" for k, v in options.items()))
    return path


def talk(bot, path, scripts=SCRIPTS):
    """Let the bot write to the store that Rasa itself makes of the file."""
    store = TrackerStore.create(read_endpoint_config(str(path), "tracker_store"), bot.domain)
    bot.tracker_store = bot.processor.tracker_store = store
    for turn in range(max(map(len, scripts.values()))):
        for sender, texts in scripts.items():
            for text in texts[turn : turn + 1]:
                Chat(bot, sender).say(text)


def assert_all_is_counted_once(source):
    found = read(source)
    assert Counter((c.sender, m.window.current) for c in found for m in c.messages) == TYPED
    tally = tally_of(found)
    assert (tally.stored, tally.conversations) == (TYPED.total(), 7)
    assert list(tally.triggers.values()) == [{Outcome.HANDED_OVER: 1}]
    assert tally.responses.answers["utter_ask_details"] == 1
    # Scoring a log gives the very readings, streaks and moods that the live bot had.
    again = scored(found, detector(), rescore=True)
    assert [each.emotions for each in again] == [each.emotions for each in found]
    page = source.with_name("report.html")
    assert f"Messages: {TYPED.total()}." in invoke("report", source, "--out", page).stdout
    assert PASSWORD not in page.read_text(encoding="utf-8")


def test_sqlite(bot, tmp_path, monkeypatch):
    source = endpoints(tmp_path, type="SQL", dialect="sqlite", db="bot.db")
    with monkeypatch.context() as patch:
        patch.chdir(tmp_path)
        talk(bot, source)
    before = (tmp_path / "bot.db").read_bytes()
    monkeypatch.setattr(sql_store, "ROWS_AT_ONCE", 7)
    assert_all_is_counted_once(source)
    with pytest.raises(EmotionError, match="would overwrite"):
        invoke("report", source, "--out", tmp_path / "bot.db")
    assert (tmp_path / "bot.db").read_bytes() == before
    assert {path.name for path in tmp_path.iterdir()} == {"bot.db", source.name, "report.html"}


def test_a_bot_can_write_to_sqlite_while_it_is_read(bot, tmp_path, monkeypatch):
    source = endpoints(tmp_path, type="sql", url=f"sqlite:///{tmp_path}/bot.db")
    talk(bot, source, {"a": ["hello"], "b": ["hello"]})
    monkeypatch.setattr(sql_store, "ROWS_AT_ONCE", 3)
    trackers = sql_store.sql_store(read_endpoint(source), 60).trackers
    next(trackers)
    Chat(bot, "b").say("track")
    assert [e["text"] for t in trackers for e in t.events if e["event"] == "user"] == ["hello"]
    assert tally_of(read(source)).messages == 3


@pytest.mark.parametrize(("db", "login_db"), [("postgres", ""), ("made_by_rasa", "template1")])
def test_postgresql_with_a_schema(bot, postgres_port, tmp_path, monkeypatch, db, login_db):
    def run(statement):
        address = f"postgresql://rasa@127.0.0.1:{postgres_port}/{db}"
        with closing(psycopg2.connect(address)) as own, own, own.cursor() as cursor:
            cursor.execute(statement)
            return cursor.description and cursor.fetchall()

    store = {"type": "SQL", "dialect": "postgresql", "url": f"127.0.0.1:{postgres_port}"}
    store |= {"username": "rasa", "password": PASSWORD, "db": db, "login_db": login_db}
    source = endpoints(tmp_path, **store)
    monkeypatch.setenv("POSTGRESQL_SCHEMA", "bot")
    assert ("does not exist" if login_db else "no table `events`") in refusal(source)
    if login_db:
        talk(bot, source, {"nobody": []})
    run("CREATE SCHEMA bot")
    talk(bot, source)
    state = f"SELECT xmin, * FROM {'public' if login_db else 'bot'}.events ORDER BY id"
    before = run(state)
    monkeypatch.setattr(sql_store, "ROWS_AT_ONCE", 40)
    assert_all_is_counted_once(source)
    assert run(state) == before


def test_redis_with_a_key_prefix(bot, redis_port, tmp_path, monkeypatch):
    monkeypatch.setenv("STORE_PASSWORD", PASSWORD)
    monkeypatch.setenv("STORE_PORT", str(redis_port))
    store = {"type": "redis", "url": "127.0.0.1", "port": "${STORE_PORT}", "db": 2}
    store |= {"password": "${STORE_PASSWORD}", "record_exp": 9000}
    # Rasa drops this prefix, for its hyphen.
    talk(bot, endpoints(tmp_path, **store, key_prefix="other-bot"), {"eve": ["hello"]})
    assert [each.sender for each in read(tmp_path / "endpoints.yml")] == ["eve"]
    source = endpoints(tmp_path, **store, key_prefix="shop")
    talk(bot, source)
    with redis.Redis("127.0.0.1", redis_port, 2, PASSWORD) as own:
        own.config_resetstat()
        before = own.info()["rdb_changes_since_last_save"]
        assert_all_is_counted_once(source)
        assert own.info()["rdb_changes_since_last_save"] == before
        assert "cmdstat_keys" not in own.info("commandstats")


def test_an_export_of_the_http_api(bot, tmp_path):
    talk(bot, endpoints(tmp_path, type="sql", db=tmp_path / "bot.db"))
    trackers = [asyncio.run(bot.tracker_store.retrieve_full_tracker(who)) for who in SCRIPTS]
    states = [tracker.current_state(EventVerbosity.ALL) for tracker in trackers]
    (tmp_path / "export.json").write_text(json.dumps(states))
    assert_all_is_counted_once(tmp_path / "export.json")


def refusal(source, *options):
    with pytest.raises(EmotionError) as error:
        invoke("report", source, "--out", source.with_name("report.html"), *options)
    assert "hunter2" not in str(error.value) and "secret" not in str(error.value)
    assert not source.with_name("report.html").exists()
    return str(error.value)


def test_empty_or_broken_sqlite(bot, tmp_path):
    file = tmp_path / "bot.db"
    source = endpoints(tmp_path, type="SQL", db=file)
    assert "there is no SQLite file" in refusal(source) and not file.exists()
    file.write_text("something else entirely")
    assert "not a database" in refusal(source)
    file.write_text("")
    assert "no table `events`" in refusal(source) and not file.stat().st_size
    talk(bot, source, {"nobody": []})
    assert "There are no conversations in the sqlite database bot.db" in refusal(source)
    with closing(sqlite3.connect(file)) as own, own:
        own.execute("INSERT INTO events (sender_id, type_name, data) VALUES ('a', 'user', '{')")
    assert "Row 1 of the sqlite database bot.db does not hold JSON" in refusal(source)


def test_empty_or_locked_redis(redis_port, tmp_path):
    store = {"type": "redis", "url": "127.0.0.1", "port": redis_port, "key_prefix": "shop"}
    empty = refusal(endpoints(tmp_path, **store, password=PASSWORD))
    assert "no conversations in Redis database 0. No key starts with 'shop:tracker:'" in empty
    assert "password" in refusal(endpoints(tmp_path, **store, password="hunter2"))


@pytest.mark.parametrize("listens", [False, True], ids=["closed", "silent"])
@pytest.mark.parametrize("kind", ["redis", "sql", "url"])
def test_an_unreachable_store(tmp_path, kind, listens):
    with socket.socket() as own:
        own.bind(("127.0.0.1", 0))
        port = own.getsockname()[1]
        if listens:
            own.listen()
        store = {"type": kind, "url": "127.0.0.1", "port": port, "password": PASSWORD}
        if kind == "url":
            store = {"type": "sql", "url": f"postgresql://rasa:{PASSWORD}@127.0.0.1:{port}/rasa"}
        message = refusal(endpoints(tmp_path, **store, dialect="postgresql"), "--timeout", 0.3)
    assert message.startswith("Cannot read") and f"127.0.0.1:{port}" in message


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "has no `tracker_store`"),
        ("tracker_store: redis", "should hold options"),
        ("tracker_store: {type: mongod, password: hunter2}", "not 'mongod'"),
        ("tracker_store: {type: my.Store}", "not 'my.Store'"),
        ("tracker_store:\n  password: *hunter2", "line 2, is not valid YAML"),
        ("tracker_store:\n  password: hunter2\n  password: secret", "line 3, is not valid YAML"),
        ("tracker_store:\n  password: hunter2${NOT_SET}", "uses ${NOT_SET}. Set that"),
        ("tracker_store:\n  password: ${NOT_SET:-hunter2}", "uses ${NOT_SET...}"),
        ("tracker_store: {type: redis, url: 127.0.0.1, port: hunter2}", "`port` should be"),
        ("tracker_store: {type: redis, url: 'redis://:hunter2@127.0.0.1'}", "a host alone"),
        ("tracker_store: {type: sql, url: 'nosuch://a:hunter2@secret@127.0.0.1/b'}", "%40"),
        ("tracker_store: {type: sql, url: 'no such://a:hunter2@127.0.0.1/b'}", "`url` should be"),
        ("tracker_store: {type: sql, dialect: nosuch, password: hunter2}", "dialect 'nosuch'"),
    ],
)
def test_a_faulty_endpoints_file(tmp_path, content, message):
    (tmp_path / "endpoints.yml").write_text(content)
    assert message in refusal(tmp_path / "endpoints.yml")


@pytest.mark.parametrize("value", ["${A}", "x${A}y${A}", '"${A}"', "'${A}'", "$A", "$A${A}", "no"])
def test_variables_are_expanded_as_rasa_does(tmp_path, monkeypatch, value):
    monkeypatch.setenv("A", "0123")
    source = endpoints(tmp_path, password=value)
    expected = read_endpoint_config(str(source), "tracker_store").kwargs["password"]
    assert read_endpoint(source).text("password") == expected
