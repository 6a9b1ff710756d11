"""A teacher's readings of the training windows."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np

from rasa_emotion.adapter import pack, unpack
from rasa_emotion.detector import Detector
from rasa_emotion.training.progress import track
from rasa_emotion.window import Window


def teacher_scores(teacher: Path, windows: Sequence[Window]) -> np.ndarray:
    """Each window's scores. A large teacher is slow, so they are kept beside its folder."""
    detector = _load(teacher, (teacher / "card.json").read_bytes())
    cache = teacher.with_name(f"{teacher.name}.readings") / f"{detector.fingerprint[:16]}.npz"
    kept = unpack(cache.read_bytes()) if cache.exists() else {}
    known = dict(zip(kept.get("keys", ()), kept.get("scores", ()), strict=True))
    keys = [hashlib.sha256(json.dumps(w.turns).encode()).hexdigest()[:24] for w in windows]
    new = {key: window for key, window in zip(keys, windows, strict=True) if key not in known}
    if new:
        readings = track(detector.stream(new.values()), "Teacher reads", len(new))
        for reading, key in zip(readings, new, strict=True):
            known[key] = np.array(list(reading.scores.values()), np.float32)
        cache.parent.mkdir(exist_ok=True)
        partial = cache.with_suffix(".partial")
        partial.write_bytes(pack(keys=np.array(list(known)), scores=np.array([*known.values()])))
        partial.replace(cache)
    return np.array([known[key] for key in keys])


@lru_cache(maxsize=1)
def _load(teacher: Path, _card: bytes) -> Detector:
    """One load serves all of a recipe's files; the card tells when the teacher has changed."""
    return Detector.load(teacher)
