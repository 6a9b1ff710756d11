"""Run a detector over labelled examples, and gather what there is to say about it."""

from __future__ import annotations

import heapq
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from itertools import tee
from typing import TYPE_CHECKING, Any

import numpy as np

from rasa_emotion.corpora.example import Example
from rasa_emotion.errors import EmotionError
from rasa_emotion.evaluation import metrics
from rasa_emotion.labels import NEUTRAL
from rasa_emotion.window import Window

if TYPE_CHECKING:
    from rasa_emotion import Detector, Reading


@dataclass(frozen=True, slots=True)
class Mistake:
    example: Example
    reading: Reading


@dataclass(frozen=True, slots=True)
class Evaluation:
    rows: int
    # accuracy, emotion_f1, emotion_recall and false_alarm_rate; None where no row bears on one.
    scores: dict[str, float | None]
    intervals: dict[str, tuple[float, float] | None]
    labels: dict[str, metrics.LabelScore]
    # A row for each gold label and a column for each reading, in the order of `labels`.
    confusion: list[list[int]]
    calibration_error: float
    calibration: list[metrics.ConfidenceBin]
    # The errors in which the right label had the least probability, worst first.
    worst: list[Mistake]

    def as_json(self) -> dict[str, Any]:
        """The figures. An error is given by its place, so that they hold no user's text."""
        figures = asdict(self)
        figures["worst"] = [
            {
                "place": mistake.example.place,
                "id": mistake.example.id,
                "label": mistake.example.label,
                "predicted": mistake.reading.label,
                "confidence": mistake.reading.confidence,
            }
            for mistake in self.worst
        ]
        return {**figures.pop("scores"), **figures}


def with_readings(
    detector: Detector, examples: Iterable[Example], *, context: bool = True
) -> Iterator[tuple[Example, Reading]]:
    """Each example with its reading. Only the examples being read are held in memory."""
    behind, ahead = tee(examples)
    windows = (each.window if context else Window(current=each.window.current) for each in ahead)
    return zip(behind, detector.stream(windows), strict=True)


def score(
    detector: Detector, examples: Iterable[Example], *, context: bool = True, worst: int = 100
) -> Evaluation:
    """Score a detector, keeping its `worst` errors. Without `context` it sees one turn."""
    labels = detector.card.labels
    gold, predicted, confidence, conversations = [], [], [], []
    mistakes: list[tuple[float, int, Mistake]] = []
    for example, reading in with_readings(detector, examples, context=context):
        if example.label is None or example.label not in labels:
            raise EmotionError(
                f"{example.place or example.id}: the label {example.label!r} is not one of the "
                f"model's: {', '.join(labels)}."
            )
        gold.append(labels.index(example.label))
        predicted.append(labels.index(reading.label))
        confidence.append(reading.confidence)
        conversations.append(example.conversation)
        if reading.label != example.label:
            entry = -reading.scores[example.label], -len(gold), Mistake(example, reading)
            (heapq.heappush if len(mistakes) < worst else heapq.heappushpop)(mistakes, entry)
    if not gold:
        raise EmotionError("There are no examples to score.")
    neutral = labels.index(NEUTRAL) if NEUTRAL in labels else None
    confusion = metrics.confusion_matrix(gold, predicted, len(labels))
    correct = np.equal(gold, predicted)
    return Evaluation(
        rows=len(gold),
        scores=metrics.headline(gold, predicted, neutral),
        intervals=metrics.confidence_intervals(gold, predicted, neutral, conversations),
        labels=dict(zip(labels, metrics.label_scores(confusion), strict=True)),
        confusion=confusion.tolist(),
        calibration_error=metrics.expected_calibration_error(confidence, correct),
        calibration=metrics.confidence_bins(confidence, correct),
        worst=[mistake for *_, mistake in sorted(mistakes, reverse=True)],
    )
