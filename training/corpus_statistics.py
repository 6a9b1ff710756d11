"""The figures of the data card: `python -m training.corpus_statistics`."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import fmean

from rasa_emotion.corpora import Example, read_examples
from rasa_emotion.labels import LABELS
from training.behaviour import SUITE
from training.fetch import read_table
from training.own_corpus import CORPUS, written

# The share of their word pairs that two windows must have in common.
NEAR = 0.7


def agreement() -> tuple[int, float, float]:
    """The turns that were labelled twice, the share labelled alike, and Cohen's kappa."""
    second = read_table(CORPUS / "labels/second_opinion.tsv")
    first = {
        (corpus, row["id"]): row["label"]
        for corpus in {row["corpus"] for row in second}
        for row in read_table(CORPUS / f"labels/{corpus}.tsv")
    }
    pairs = [(first[row["corpus"], row["id"]], row["label"]) for row in second]
    alike = fmean(a == b for a, b in pairs)
    chance = sum(fmean(a == n for a, _ in pairs) * fmean(b == n for _, b in pairs) for n in LABELS)
    return len(pairs), alike, (alike - chance) / (1 - chance)


def near_duplicates(examples: Sequence[Example]) -> list[bool]:
    """Whether each window is nearly the same as one before it with the same label."""
    seen: list[set[tuple[str | None, ...]]] = []
    holders = defaultdict(list)
    found = []
    for example in examples:
        words = ["", *re.findall(r"\w+|[^\w\s.,]", " ".join(example.window.turns).lower()), ""]
        own = {(example.label, *pair) for pair in zip(words, words[1:], strict=False)}
        shared = Counter(number for pair in own for number in holders[pair])
        found.append(any(n / (len(own) + len(seen[i]) - n) >= NEAR for i, n in shared.items()))
        for pair in own:
            holders[pair].append(len(seen))
        seen.append(own)
    return found


def main() -> None:
    windows = [*written(), *written(dev=True)]
    tallies = defaultdict(Counter)
    for example in windows:
        tallies[example.id.split("_")[0]][example.label] += 1
    for corpus in ("convabuse", "dbdc3", "star", "banking77"):
        tallies[corpus].update(row["label"] for row in read_table(CORPUS / f"labels/{corpus}.tsv"))
    for name, tally in tallies.items():
        print(f"| {name} | {tally.total():,} | {' | '.join(f'{tally[n]:,}' for n in LABELS)} |")
    suite = [example for path in sorted(SUITE.glob("*.tsv")) for example in read_examples(path)]
    near, messages = sum(near_duplicates(windows)), {e.window.current.lower() for e in windows}
    print(f"{len(windows):,} written: {near} near-duplicates, {len(messages):,} distinct messages")
    leaked = sum(near_duplicates(windows + suite)[len(windows) :]) - sum(near_duplicates(suite))
    print(f"{leaked} of the suite's {len(suite):,} rows are near a written window")
    print("Labelled twice: {:,} turns, {:.1%} alike, kappa {:.2f}".format(*agreement()))


if __name__ == "__main__":
    main()
