"""Reads Rasa's Redis tracker store, with SCAN and MGET alone.

Rasa's own class blocks the server with KEYS, and gives only a user's last conversation session.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import Any

import redis

from rasa_emotion.report.endpoints import Endpoint
from rasa_emotion.report.tracker import Store, Tracker, parsed, tracker_of

KEYS_AT_ONCE = 20


def redis_store(endpoint: Endpoint, timeout: float) -> Store:
    host = endpoint.text("url") or "localhost"
    if "/" in host or "@" in host:
        raise endpoint.fault("for Redis, `url` is a host alone. Give `port` and `password` apart")
    port, db = endpoint.number("port") or 6379, endpoint.number("db") or 0
    client = redis.Redis(
        host=host,
        port=port,
        db=db,
        username=endpoint.text("username"),
        password=endpoint.text("password"),
        ssl=bool(endpoint.options.get("use_ssl")),
        ssl_keyfile=endpoint.text("ssl_keyfile"),
        ssl_certfile=endpoint.text("ssl_certfile"),
        ssl_ca_certs=endpoint.text("ssl_ca_certs"),
        socket_timeout=timeout,
        socket_connect_timeout=timeout,
    )
    own = endpoint.options.get("key_prefix")
    # Rasa drops any other prefix, with a warning.
    prefix = f"{own}:tracker:" if isinstance(own, str) and own.isalnum() else "tracker:"
    name = f"Redis database {db}"

    def trackers() -> Iterator[Tracker]:
        try:
            with client:
                yield from _read(client, prefix)
        except (redis.RedisError, UnicodeError) as error:
            raise endpoint.unreadable(f"{name} at {host}:{port}", error) from None

    advice = f"No key starts with '{prefix}'. Check `db` and `key_prefix` in {endpoint.path}."
    return Store(name, trackers(), advice)


def _read(client: Any, prefix: str) -> Iterator[Tracker]:
    # Scanning twice holds no list of keys. A key that comes twice is dropped with other copies.
    total = sum(1 for _ in client.scan_iter(f"{prefix}*", count=1000))
    keys, done = client.scan_iter(f"{prefix}*", count=1000), 0
    while batch := list(islice(keys, KEYS_AT_ONCE)):
        for key, value in zip(batch, client.mget(batch), strict=True):
            done += 1
            # It may have expired since the scan.
            if value is not None:
                place = f"The Redis key {key.decode(errors='replace')!r}"
                yield tracker_of(parsed(value, place), place, done / max(total, done))
