"""Reading windows with a model."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime

from rasa_emotion.adapter import MOST_CORRECTIONS, Adapter, fit_adapter, unpack
from rasa_emotion.bulk import in_parallel
from rasa_emotion.card import Card
from rasa_emotion.encoding import load_encoder
from rasa_emotion.errors import EmotionError
from rasa_emotion.explanation import Explanation, explain
from rasa_emotion.labels import NEUTRAL, standard_label
from rasa_emotion.model_folder import (
    ADAPTER,
    ANCHORS,
    GRAPH,
    TOKENIZER,
    ModelName,
    read_model,
    sealed,
    write_model,
)
from rasa_emotion.reading import Reading
from rasa_emotion.window import Window, WindowLike


class Detector:
    """A model, held wholly in memory. It can be shared between threads, and pickled."""

    def __init__(self, card: Card, files: Mapping[str, bytes], sensitivity: float = 0.5) -> None:
        self.card = card
        self.sensitivity = sensitivity
        self._files = files
        self._biases = np.array(card.biases) + _lean(card.labels, sensitivity)
        self._adapter = Adapter.from_bytes(files[ADAPTER]) if ADAPTER in files else None
        self._encoder = load_encoder(card.encoding, files[TOKENIZER])
        options = onnxruntime.SessionOptions()
        # One window is too little work to share, and idle threads would fight Rasa's workers.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        # A memory pattern is kept for each length of input, and saves no time here.
        options.enable_mem_pattern = False
        self._session = onnxruntime.InferenceSession(
            files[GRAPH], options, providers=["CPUExecutionProvider"]
        )
        # The emoji table is built on first use, which no user should wait for.
        self.predict("🙂")

    @classmethod
    def load(cls, model: ModelName = "bert", *, sensitivity: float = 0.5) -> Detector:
        """Load `bert`, `bilstm` or a model folder.

        A `sensitivity` above 0.5 finds more emotion, with more false alarms; one below, less.
        """
        return cls(*read_model(model), sensitivity)

    def save(self, folder: ModelName) -> None:
        """Write the model as a folder. The sensitivity is no part of it."""
        write_model(Path(folder), self.card, self._files)

    @property
    def fingerprint(self) -> str:
        """A hash of all that `save` writes."""
        return str(sealed(self.card, self._files)["checksum"])

    def predict(self, window: WindowLike) -> Reading:
        """Read one message, or up to three turns, oldest first."""
        return Reading.from_logits(self.card.labels, self._logits(Window.of(window)))

    def predict_many(self, windows: Iterable[WindowLike]) -> list[Reading]:
        """One reading for each window, in order, each equal to that of `predict`."""
        return list(self.stream(windows))

    def stream(self, windows: Iterable[WindowLike]) -> Iterator[Reading]:
        """As `predict_many`, but lazily: any number of windows takes the same memory."""
        if isinstance(windows, str):
            raise EmotionError("Give a list of windows. For one message, use `predict`.")
        return in_parallel(self.predict, windows)

    def explain(self, window: WindowLike) -> Explanation:
        """Which words and which turn drove the label."""
        return explain(Window.of(window), self._logits, self.card)

    def adapt(self, windows: Iterable[WindowLike], labels: Sequence[str]) -> Detector:
        """A new detector that has learnt from corrections, in place of any earlier ones."""
        windows, names = list(windows), [standard_label(label) for label in labels]
        if len(names) != len(windows):
            raise EmotionError(f"There are {len(names)} labels for {len(windows)} windows.")
        if not 1 <= len(names) <= MOST_CORRECTIONS:
            raise EmotionError(
                f"Adapting takes 1 to {MOST_CORRECTIONS:,} examples, not {len(names):,}. "
                "With more, use `rasa-emotion train`."
            )
        if unknown := sorted(set(names) - set(self.card.labels)):
            raise EmotionError(
                f"The model has no label '{unknown[0]}'. Use {', '.join(self.card.labels)}, "
                "or train a model on your own labels."
            )
        targets = np.array([self.card.labels.index(name) for name in names])
        emotional, anchors = np.array(names) != NEUTRAL, unpack(self._files[ANCHORS])
        adapter = fit_adapter(*self.features(windows), targets, emotional, **anchors)
        card = replace(self.card, metrics={**self.card.metrics, "corrections": len(names)})
        return Detector(card, {**self._files, ADAPTER: adapter.to_bytes()}, self.sensitivity)

    def features(self, windows: Iterable[WindowLike]) -> tuple[np.ndarray, np.ndarray]:
        """The windows' pooled vectors, and their calibrated logits before any adapting."""
        rows = list(in_parallel(self._run, map(Window.of, windows)))
        logits = np.array([logits + self.card.biases for _, logits in rows])
        return np.array([vector for vector, _ in rows]), logits

    def _logits(self, window: Window) -> np.ndarray:
        vector, logits = self._run(window)
        if self._adapter:
            logits = logits + self._adapter.correction(vector)
        return logits + self._biases

    def _run(self, window: Window) -> tuple[np.ndarray, np.ndarray]:
        # Windows never share a run: int8 scales come from the input, so a batch would let
        # one window change another's reading.
        ids, turns = self._encoder.encode(window)
        vector, logits = self._session.run(["pooled", "logits"], {"ids": ids, "turns": turns})
        return vector, logits / self.card.temperature

    def __reduce__(self) -> tuple[Any, ...]:
        return Detector, (self.card, self._files, self.sensitivity)


def _lean(labels: Sequence[str], sensitivity: float) -> np.ndarray:
    """What the sensitivity adds to each logit: its own log-odds, for every emotion."""
    if not isinstance(sensitivity, (int, float)) or not 0 < sensitivity < 1:
        raise EmotionError(
            f"sensitivity must be a number between 0 and 1, not {sensitivity!r}. "
            "The default is 0.5; higher finds more emotion."
        )
    if sensitivity != 0.5 and NEUTRAL not in labels:
        raise EmotionError("sensitivity needs a model with a neutral label. Leave it out.")
    log_odds = math.log(sensitivity / (1 - sensitivity))
    return np.array([0.0 if label == NEUTRAL else log_odds for label in labels])
