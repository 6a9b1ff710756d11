"""Reads Rasa's SQL tracker store, with SELECT alone.

Rasa's own class creates databases and tables, and retries for ever when the server is down.
"""

from __future__ import annotations

import os
import sqlite3
from collections.abc import Callable, Iterator
from concurrent import futures
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from threading import Thread
from typing import Any
from urllib.parse import urlsplit

import sqlalchemy as sql
from sqlalchemy.engine import URL, Engine, make_url
from sqlalchemy.exc import ArgumentError, SQLAlchemyError
from sqlalchemy.pool import NullPool

from rasa_emotion.errors import EmotionError
from rasa_emotion.report.endpoints import Endpoint
from rasa_emotion.report.tracker import KINDS, Store, Tracker, checked_events, parsed

ROWS_AT_ONCE = 5000
EVENTS = sql.table("events", *map(sql.column, ("id", "sender_id", "type_name", "data")))

# Runs a function of a connection, and returns its result.
Ask = Callable[[Callable[[Any], Any]], Any]


def sql_store(endpoint: Endpoint, timeout: float) -> Store:
    url = _url(endpoint)
    file = _sqlite_file(endpoint, url) if url.get_backend_name() == "sqlite" else None
    name = f"the {url.get_backend_name()} database {file.name if file else url.database}"
    place = f"{name} at {file or url.host or 'its default host'}" + (
        f":{url.port}" if url.port and not file else ""
    )
    try:
        engine = _sqlite_engine(file, timeout) if file else _server_engine(endpoint, url)
    except (ImportError, ArgumentError) as error:
        problem = f"there is no driver for the dialect '{url.drivername}' ({error})"
        raise endpoint.fault(f"{problem}. Install the one that the bot uses") from None

    def ask(question: Callable[[Any], Any]) -> Any:
        try:
            return _in_background(lambda: _read_only(engine, question, timeout)).result(timeout)
        except futures.TimeoutError:
            raise endpoint.unreadable(place, f"no answer in {timeout:g} s") from None
        except SQLAlchemyError as error:
            cause = getattr(error, "orig", None) or error
            raise endpoint.unreadable(place, cause, url.password) from None

    advice = f"Rasa has stored no events there. Check `db` in {endpoint.path}."
    return Store(name, _trackers(ask, name), advice, file)


def _url(endpoint: Endpoint) -> URL:
    """The address that Rasa makes of the same options."""
    host, port = endpoint.text("url") or "", endpoint.number("port")
    db = endpoint.text("db") or "rasa.db"
    with suppress(ArgumentError, ValueError, TypeError):
        if "://" in host:
            url = make_url(host)
            if endpoint.text("login_db") and url.get_backend_name() == "postgresql":
                url = url.set(database=db)
            # An @ in the password would leave the rest of it in the host, which errors show.
            if url.password is None or "@" not in f"{url.host}{url.database}{url.query}":
                return url
        else:
            address = urlsplit(f"//{host}")
            query = dict(endpoint.options.get("query") or {})
            return URL.create(
                endpoint.text("dialect") or "sqlite",
                endpoint.text("username"),
                endpoint.text("password"),
                address.hostname or host or None,
                address.port or port,
                db,
                {key: str(value) for key, value in query.items()},
            )
    raise endpoint.fault(
        "`url` should be a host, or dialect://user:password@host:port/db with any @ in the "
        "password written %40, and `query` should hold names and values"
    )


def _sqlite_file(endpoint: Endpoint, url: URL) -> Path:
    """Rasa takes the path from the folder it runs in, which is where endpoints.yml usually is."""
    given = Path(url.database or "")
    for path in (endpoint.path.parent / given, given):
        if path.is_file():
            return path
    raise endpoint.fault(
        f"there is no SQLite file {endpoint.path.parent / given}. "
        "Check `db`, or run this in the folder where the bot runs"
    )


def _sqlite_engine(file: Path, timeout: float) -> Engine:
    uri = f"{file.resolve().as_uri()}?mode=ro"
    return sql.create_engine(
        "sqlite://", creator=lambda: sqlite3.connect(uri, timeout, uri=True), poolclass=NullPool
    )


def _server_engine(endpoint: Endpoint, url: URL) -> Engine:
    arguments = {}
    if url.drivername == "postgresql":
        # Rasa's driver, which newer versions of SQLAlchemy no longer choose.
        url = url.set(drivername="postgresql+psycopg2")
    if url.get_backend_name() == "postgresql" and (schema := os.environ.get("POSTGRESQL_SCHEMA")):
        # Rasa 3.6 forgets the schema when it moves on from the login database.
        fallback = ",public" if endpoint.text("login_db") else ""
        arguments["options"] = f"-csearch_path={schema}{fallback}"
    return sql.create_engine(url, connect_args=arguments, poolclass=NullPool)


def _read_only(engine: Engine, question: Callable[[Any], Any], timeout: float) -> Any:
    with engine.connect() as connection:
        if engine.dialect.name == "postgresql":
            connection.execute(sql.text("SET TRANSACTION READ ONLY"))
            connection.execute(sql.text(f"SET LOCAL statement_timeout = {int(timeout * 1000)}"))
        return question(connection)


def _in_background(work: Callable[[], Any]) -> futures.Future[Any]:
    """Drivers share no time-out option, and a pool's thread would keep the process from ending."""
    future: futures.Future[Any] = futures.Future()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    Thread(target=run, daemon=True).start()
    return future


def _trackers(ask: Ask, name: str) -> Iterator[Tracker]:
    if not ask(lambda connection: sql.inspect(connection).has_table("events")):
        raise EmotionError(
            f"There is no table `events` in {name}, so Rasa has never used it. Check `db`, and "
            "set POSTGRESQL_SCHEMA if the bot does."
        )
    for sender, group in groupby(_rows(ask), key=lambda pair: pair[0].sender_id):
        rows, progress = zip(*group, strict=True)
        placed = ((f"Row {row.id} of {name}", row) for row in rows if row.type_name in KINDS)
        events = checked_events((place, parsed(row.data, place)) for place, row in placed)
        yield Tracker(sender, events, progress[-1])


def _rows(ask: Ask) -> Iterator[tuple[Any, float]]:
    """The rows that were there at the start, by sender, each with the share read so far.

    They come in short queries: one long one would lock a running bot out of an SQLite file.
    """

    def fetch(query: Any) -> list[Any]:
        return list(ask(lambda connection: connection.execute(query).fetchall()))

    id_, sender = EVENTS.c.id, EVENTS.c.sender_id
    [[first]], [[last]] = (fetch(sql.select(end(id_))) for end in (sql.func.min, sql.func.max))
    if last is None:
        return
    start = sql.select(EVENTS).where(id_ <= last).order_by(sender, id_).limit(ROWS_AT_ONCE)
    query, done = start, 0
    while rows := fetch(query):
        for row in rows:
            done += 1
            yield row, done / (last - first + 1)
        query = start.where(sender >= row.sender_id, (sender > row.sender_id) | (id_ > row.id))
