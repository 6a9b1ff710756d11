"""The windows that the model is least sure of, as a table to correct."""

from __future__ import annotations

from pathlib import Path

from rasa_emotion.corpora import Example, read_examples
from rasa_emotion.corpora.writing import write_csv
from rasa_emotion.errors import EmotionError
from rasa_emotion.mood import Emotion
from rasa_emotion.report.conversations import Conversation
from rasa_emotion.report.shortlist import Shortlist

# Excel cuts a longer cell, and one character may go to the guard against formulas.
LONGEST_CELL = 32_766


class Uncertain:
    def __init__(self, rows: int) -> None:
        self._rows: Shortlist[tuple[Example, Emotion]] = Shortlist(rows)

    def add(self, conversation: Conversation) -> None:
        for message in conversation.messages:
            window, emotion = message.window, message.emotion
            if emotion and window.current.strip() and max(map(len, window.turns)) <= LONGEST_CELL:
                example = Example(window, conversation=conversation.sender)
                self._rows.offer(-emotion.confidence, (example, emotion), key=window)

    def write(self, path: Path) -> int:
        """Leaves `label` empty, so that a row nobody has checked cannot teach the model a guess."""
        rows = self._rows.items()
        extra: dict[str, list[object]] = {
            "guess": [emotion.label for _, emotion in rows],
            "confidence": [round(emotion.confidence, 3) for _, emotion in rows],
        }
        write_csv(path, [example for example, _ in rows], extra)
        return len(rows)


def refuse_to_lose_labels(path: Path) -> None:
    """Only an earlier table that nobody has labelled may be replaced."""
    if not path.is_file() or not path.stat().st_size:
        return
    try:
        untouched = not any(example.label for example in read_examples(path))
    except EmotionError:
        untouched = False
    if not untouched:
        raise EmotionError(
            f"{path} has labels or other work in it, which would be lost. "
            "Give --uncertain another name."
        )
