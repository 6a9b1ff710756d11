"""Real windows that no bundled model was trained on, and the contenders that read them."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from benchmarks import peers

PEER_FOLDER = Path(__file__).parents[1] / "training/runs/int8-peer"
OURS = ("bert", "bilstm")
CONTENDERS = (*OURS, "int8", "pipeline", "vader")

Turns = tuple[str, str, str]


def contender(name: str) -> Callable[[Turns], str]:
    """Ours read all three turns, and the peers the current message alone."""
    if name in OURS:
        from rasa_emotion import Detector

        detector = Detector.load(name)
        return lambda turns: detector.predict(turns).label
    classify = peers.int8(PEER_FOLDER) if name == "int8" else getattr(peers, name)()
    return lambda turns: classify(turns[-1])


def real_windows(local: Path | None) -> dict[str, list[Turns]]:
    """Windows with all three turns: chat, task dialogues, and the longest support messages."""
    from rasa_emotion.corpora import read_examples
    from training.prepare import DATA, prepare
    from training.quality import DEV

    def full(path: Path) -> list[Turns]:
        examples = read_examples(prepare(path, local))
        return [example.window.turns for example in examples if all(example.window.turns)]

    support = sorted(full(DATA / "maia.jsonl"), key=lambda turns: -len(turns[-1]))
    return {
        "short": full(DEV[0])[::30][:300],
        "medium": full(DATA / "sgd.jsonl")[::6][:300],
        "long": support[:60],
    }
