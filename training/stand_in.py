"""Files of EmoContext's format, size and label mix, made from open data.

They show that the recipes run at full size, and how long they take. Scores on them say nothing
about EmoContext.
"""

from __future__ import annotations

import random
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from rasa_emotion.corpora import Example
from rasa_emotion.labels import LABELS, NEUTRAL
from training.conversations import dbdc3
from training.messages import goemotions, xed

# Each file's rows, and the share of them that is `others`.
FILES = {"train": (30_160, 0.5), "dev": (2_755, 0.85), "test": (5_509, 0.85)}


def stand_in(folder: Path, name: str) -> Iterator[Example]:
    """Labelled single messages, each after two turns of real chat. No two files share one."""
    chance = random.Random(0)
    contexts = [example.window for example in dbdc3(folder) if example.window.earlier]
    messages = {e.window.current: e.label for e in (*goemotions(folder), *xed(folder))}
    pools = {label: [text for text, own in messages.items() if own == label] for label in LABELS}
    for pool in pools.values():
        chance.shuffle(pool)
    for file, (size, others) in FILES.items():
        each = round(size * (1 - others) / 3)
        counts = dict.fromkeys(LABELS, each) | {NEUTRAL: size - 3 * each}
        rows = []
        for label, count in counts.items():
            # The training file repeats messages of a label that is short; the others never do.
            pool = pools[label]
            first, last = {"train": (0.0, 0.7), "dev": (0.7, 0.8), "test": (0.8, 1.0)}[file]
            own = pool[int(first * len(pool)) : int(last * len(pool))]
            rows += [(own[number % len(own)], label) for number in range(count)]
        chance.shuffle(rows)
        if file == name:
            for text, label in rows:
                yield Example(replace(chance.choice(contexts), current=text), label)
