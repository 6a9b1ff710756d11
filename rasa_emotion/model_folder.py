"""The versioned folder that holds a model: reading it whole, and writing it safely."""

from __future__ import annotations

import hashlib
import json
import os
import tempfile
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

from rasa_emotion.card import Card
from rasa_emotion.errors import EmotionError

FORMAT = 1
BUNDLED = ("bert", "bilstm")

CARD = "card.json"
GRAPH = "model.onnx"
TOKENIZER = "tokenizer.json"
ANCHORS = "anchors.npz"
ADAPTER = "adapter.npz"

ModelName = str | os.PathLike[str]


def locate(model: ModelName) -> Path:
    """The folder of a bundled model's name, or the given folder."""
    if not isinstance(model, (str, os.PathLike)):
        raise EmotionError(f"A model is bert, bilstm or a folder's path, not {model!r}.")
    folder = Path(__file__).parent / "models" / model if model in BUNDLED else Path(model)
    folder = folder.expanduser()
    if not (folder / CARD).is_file():
        cause = f"the folder has no {CARD}" if folder.is_dir() else "there is no such folder"
        raise EmotionError(
            f"Cannot load the model '{model}': {cause}. "
            "Use bert, bilstm, or a folder that `rasa-emotion train` wrote."
        )
    return folder


def read_card(model: ModelName) -> Card:
    """A model's card, without reading its weights."""
    return _read_sealed(locate(model))[0]


def read_model(model: ModelName) -> tuple[Card, dict[str, bytes]]:
    """A model's card and files, each checked against its checksum."""
    folder = locate(model)
    card, checksums = _read_sealed(folder)
    files = {}
    for name, checksum in checksums.items():
        if not (folder / name).is_file():
            raise _damaged(folder, f"{name} is missing")
        files[name] = (folder / name).read_bytes()
        if _sha256(files[name]) != checksum:
            raise _damaged(folder, f"{name} is truncated or altered (its checksum differs)")
    return card, files


def sealed(card: Card, files: Mapping[str, bytes]) -> dict[str, Any]:
    """card.json: the card, each file's checksum, and a checksum of both."""
    checksums = {name: _sha256(content) for name, content in sorted(files.items())}
    fields = {"format": FORMAT, **asdict(card), "files": checksums}
    return {**fields, "checksum": _checksum(fields)}


def check_replaceable(folder: Path) -> None:
    """Refuse to write a model over anything but an empty folder or another model."""
    if not folder.exists():
        return
    if not folder.is_dir():
        raise EmotionError(f"{folder} is a file. Name a folder for the model.")
    others = sorted(set(os.listdir(folder)) - {CARD, GRAPH, TOKENIZER, ANCHORS, ADAPTER})
    if others:
        raise EmotionError(
            f"{folder} holds {others[0]}, which is no part of a model and would be lost. "
            "Name a new folder, or one that holds only a model."
        )


def write_model(folder: Path, card: Card, files: Mapping[str, bytes]) -> None:
    """Write beside the folder and then swap, so that a failure leaves the old model whole."""
    folder = folder.expanduser().resolve()
    check_replaceable(folder)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=f".{folder.name}-") as scratch:
        new, old = Path(scratch, "new"), Path(scratch, "old")
        new.mkdir()
        text = json.dumps(sealed(card, files), indent=2) + "\n"
        for name, content in {**files, CARD: text.encode()}.items():
            (new / name).write_bytes(content)
        try:
            if folder.exists():
                folder.rename(old)
            new.rename(folder)
        finally:
            if old.exists() and not folder.exists():
                old.rename(folder)


def _read_sealed(folder: Path) -> tuple[Card, dict[str, str]]:
    try:
        fields = json.loads((folder / CARD).read_bytes())
        newer = fields["format"] > FORMAT
    except (ValueError, KeyError, TypeError) as error:
        raise _damaged(folder, f"{CARD} is truncated or not a model's card") from error
    if newer:
        raise EmotionError(
            f"The model in {folder} has format {fields['format']}, which is newer than the "
            f"format {FORMAT} that this rasa_emotion reads. Upgrade rasa_emotion."
        )
    if fields.pop("checksum", None) != _checksum(fields):
        raise _damaged(folder, f"{CARD} is altered (its checksum differs)")
    del fields["format"]
    checksums = fields.pop("files")
    return Card.from_json(fields), checksums


def _checksum(fields: dict[str, Any]) -> str:
    return _sha256(json.dumps(fields, sort_keys=True).encode())


def _sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _damaged(folder: Path, cause: str) -> EmotionError:
    return EmotionError(
        f"The model in {folder} is damaged: {cause}. Copy or train the model again."
    )
