"""EmotionX's lists of dialogues, by the task's official protocol."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from rasa_emotion.corpora.example import Example
from rasa_emotion.corpora.records import vote_shares
from rasa_emotion.corpora.source import Source, naming
from rasa_emotion.errors import EmotionError
from rasa_emotion.labels import LABELS, standard_label
from rasa_emotion.window import Window

# The order of the digits in an "annotation".
VOTED = ("neutral", "joy", "sadness", "fear", "anger", "surprise", "disgust")
CONTEXT_ONLY = ("fear", "surprise", "disgust", "non-neutral")
# Friends holds Windows-1252 punctuation as control characters: U+0092 for an apostrophe.
MENDS = str.maketrans(
    {"\x85": "...", "\x91": "'", "\x92": "'", "\x93": '"', "\x94": '"', "\x96": "-", "\x97": "--"}
)


def read_dialogues(source: Source, dialogues: list[Any]) -> Iterator[Example]:
    """An example for each utterance of the four labels, or of none. The rest are only context."""
    corpus = source.path.stem
    for number, dialogue in enumerate(dialogues, 1):
        where = f"{source.path}, dialogue {number}"
        if not isinstance(dialogue, list):
            raise EmotionError(f"{where}: a dialogue is a list of utterances.")
        window = Window()
        for turn, line in enumerate(dialogue, 1):
            place = f"{where}, utterance {turn}"
            with naming(place):
                if not isinstance(line, dict) or not isinstance(line.get("utterance"), str):
                    raise EmotionError('it needs its text under the key "utterance".')
                label, votes = _label(line), _votes(line)
            window = Window(window.bot, window.current, line["utterance"].translate(MENDS))
            if label not in CONTEXT_ONLY:
                yield Example(
                    window,
                    label,
                    id=f"{corpus}:{number}:{turn}",
                    conversation=f"{corpus}:{number}",
                    votes=votes,
                    paraphrases=tuple(
                        text.translate(MENDS)
                        for key, text in line.items()
                        if key.startswith("utterance_") and isinstance(text, str) and text.strip()
                    ),
                    place=place,
                )


def _label(line: dict[str, Any]) -> str:
    label = standard_label(str(line.get("emotion") or ""))
    if label not in ("", *LABELS, *CONTEXT_ONLY):
        raise EmotionError(
            f"{label[:40]!r} is not one of EmotionX's emotions: {', '.join(VOTED)}, non-neutral. "
            "For labels of your own, use CSV or JSON Lines."
        )
    return label


def _votes(line: dict[str, Any]) -> dict[str, float] | None:
    digits = line.get("annotation")
    if not digits:
        return None
    if not isinstance(digits, str) or not re.fullmatch("(?!0{7})[0-9]{7}", digits):
        raise EmotionError('"annotation" is seven counts of votes in quotes, such as "4100000".')
    counts = zip(VOTED, map(int, digits), strict=True)
    return vote_shares({name: count for name, count in counts if count})
