"""The BiLSTM's vocabulary, and a vector for each of its words."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path

import numpy as np

from rasa_emotion.encoding.cleaning import clean
from rasa_emotion.encoding.social import SocialText
from rasa_emotion.encoding.words import PADDING, RESERVED
from rasa_emotion.errors import EmotionError
from rasa_emotion.training.pretrained import load_pretrained

MOST_WORDS = 30_000
# Pretrained words that the data lacks are kept too, up to this size: users will type them.
FILLED_WORDS = 20_000
# The spread of GloVe's values, which the paper's noise of 0.1 presumes.
SPREAD = 0.4


def word_table(
    texts: Iterable[str], vectors: Path | None, encoder: str, seed: int
) -> tuple[dict[str, int], np.ndarray]:
    """Each word's count, in the order of their ids, and the table of vectors."""
    splitter = SocialText({})
    seen = Counter(token for text in set(texts) for token in splitter.tokens(clean(text, 1000)))
    # Sorted in full, because a set's order changes from run to run.
    counts = dict(sorted(seen.items(), key=lambda item: (-item[1], item[0]))[:MOST_WORDS])
    known = read_vectors(vectors, counts) if vectors else _encoder_vectors(encoder, counts)
    counts = {word: count for word, count in counts.items() if word in known or count > 1}
    for word in known:
        if len(counts) < FILLED_WORDS:
            counts.setdefault(word, 1)
    found = np.array(list(known.values()))
    centre, scale = found.mean(axis=0), SPREAD / max(found.std(), 1e-8)
    shape = (RESERVED + len(counts), len(centre))
    table = np.random.default_rng(seed).normal(0, SPREAD, shape).astype(np.float32)
    for number, word in enumerate(counts, RESERVED):
        if word in known:
            table[number] = (known[word] - centre) * scale
    table[PADDING] = 0
    return counts, table


def read_vectors(path: Path, wanted: Mapping[str, int]) -> dict[str, np.ndarray]:
    """The wanted words, and the first plain ones, of a GloVe, word2vec or fastText text file."""
    found: dict[str, np.ndarray] = {}
    width = 0
    with open(path, encoding="utf-8-sig", errors="replace") as file:
        for number, line in enumerate(file, 1):
            # Not at any white space: a word may be a non-breaking space.
            parts = line.rstrip(" \t\r\n").replace("\t", " ").split(" ")
            if not line.strip() or (not width and re.fullmatch(r"\d+\s+\d+\s*", line)):
                continue  # word2vec and fastText start with their counts of words and dimensions.
            width = width or len(parts) - 1
            # Some of GloVe's words hold spaces.
            word = " ".join(parts[:-width] or parts[:1]).lower()
            if word not in found and (
                word in wanted or (number <= FILLED_WORDS and word.isalpha())
            ):
                try:
                    found[word] = np.array(parts[1:][-width:], np.float32).reshape(max(width, 1))
                except ValueError as error:
                    raise EmotionError(
                        f"{path}, line {number}: expected a word and {width} numbers. "
                        "Word vectors must be in the text format, not the binary one."
                    ) from error
    if not found.keys() & wanted.keys():
        raise EmotionError(f"{path} has a vector for none of the data's words.")
    return found


def _encoder_vectors(name: str, wanted: Mapping[str, int]) -> dict[str, np.ndarray]:
    """Each word as the mean of its subwords' embeddings. A tag is read as its name."""
    encoder = load_pretrained(name)
    tokenizer = encoder.tokenizer
    pieces = (tokenizer.decode([number]).strip() for number in range(len(tokenizer)))
    words = list(dict.fromkeys([*wanted, *(p for p in pieces if re.fullmatch("[a-z]{2,}", p))]))
    spelt = [" " + re.sub(r"^</?(\w+)>$", r"\1 *", word) for word in words]
    ids = tokenizer(spelt, add_special_tokens=False)["input_ids"]
    return {
        word: encoder.words[own].mean(axis=0) * len(own) ** 0.5
        for word, own in zip(words, ids, strict=True)
        if own and tokenizer.unk_token_id not in own
    }
