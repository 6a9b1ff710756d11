"""Getting the open corpora, each file by its pinned URL and checksum."""

from __future__ import annotations

import csv
import hashlib
import urllib.request
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from rasa_emotion.errors import EmotionError

HERE = Path(__file__).parent
STAR = "https://raw.githubusercontent.com/RasaHQ/STAR/3058975092cdd09798e4a3a9e4ae135755824545"


@dataclass(frozen=True)
class Pin:
    path: str
    url: str
    sha256: str


def read_table(path: Path) -> list[dict[str, str]]:
    with open(path, encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def pins(corpus: str) -> Iterator[Pin]:
    for row in read_table(HERE / "pins.tsv"):
        if row["path"].startswith(f"{corpus}/"):
            yield Pin(**row)
    for row in read_table(HERE / "pins_star.tsv") if corpus == "star" else []:
        path = f"dialogues/{row['dialogue']}.json"
        yield Pin(f"star/{path}", f"{STAR}/{path}", row["sha256"])


def fetch(pin: Pin, downloads: Path, local: Path | None = None) -> None:
    """Put the file in `downloads`: from the folder `local` if one is given, or else its URL."""
    target = downloads / pin.path
    if target.is_file() and hashlib.sha256(target.read_bytes()).hexdigest() == pin.sha256:
        return
    source = (local / pin.path).resolve().as_uri() if local else pin.url
    try:
        with urllib.request.urlopen(source, timeout=60) as response:
            content = response.read()
    except OSError as error:
        raise EmotionError(
            f"Cannot get {source}: {error}. --from takes a folder that holds {pin.path}."
        ) from error
    if hashlib.sha256(content).hexdigest() != pin.sha256:
        raise EmotionError(f"{source} is not the pinned file: its SHA-256 is not {pin.sha256}.")
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_bytes(content)
