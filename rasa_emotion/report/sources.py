"""Which reader a source needs. Each is imported only then, with its driver."""

from __future__ import annotations

from pathlib import Path

from rasa_emotion.errors import EmotionError
from rasa_emotion.report.tracker import Store
from rasa_emotion.report.tracker_file import file_store


def open_store(source: Path, timeout: float) -> Store:
    """The store that an endpoints.yml names, or a JSON file of trackers."""
    if source.is_dir() or not source.exists():
        fault = "is a folder" if source.is_dir() else "does not exist"
        raise EmotionError(
            f"{source} {fault}. Give the bot's endpoints.yml, or a JSON file of trackers."
        )
    if source.suffix.lower() not in (".yml", ".yaml"):
        return file_store(source)

    from rasa_emotion.report.endpoints import read_endpoint

    endpoint = read_endpoint(source)
    if endpoint.kind.lower() == "sql":
        from rasa_emotion.report.sql_store import sql_store

        return sql_store(endpoint, timeout)
    if endpoint.kind.lower() == "redis":
        from rasa_emotion.report.redis_store import redis_store

        return redis_store(endpoint, timeout)
    raise endpoint.fault(
        f"the report reads the types SQL and redis, not '{endpoint.kind}'. Export the trackers "
        "to a JSON file, with GET /conversations/ID/tracker?include_events=ALL, and give that"
    )
