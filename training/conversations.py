"""Windows from the dialogue corpora, under the ids that our label files use."""

from __future__ import annotations

import csv
import json
import re
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from rasa_emotion.corpora.example import Example
from rasa_emotion.labels import NEUTRAL
from rasa_emotion.window import Window

MAIA_LABELS = {
    "happiness": "happy",
    "disappointment": "sad",
    "frustration": "angry",
    "anger": "angry",
}


def user_windows(conversation: str, turns: Iterable[tuple[bool, str]]) -> Iterator[Example]:
    """One example for each user turn of (is the user, text) pairs, numbered from 0."""
    earlier, replies, number = "", list[str](), 0
    for is_user, text in turns:
        text = " ".join(text.split())
        if not is_user:
            replies.append(text)
            continue
        window = Window(earlier, " ".join(replies), text)
        yield Example(window, id=f"{conversation}:{number}", conversation=conversation)
        earlier, replies, number = text, [], number + 1


def detokenised(text: str) -> str:
    """Undo the spaces that a tokeniser left, which a model would learn as a corpus's mark."""
    text = re.sub(r" (?=[.,!?;:%)]|n't\b|'(?:s|m|d|ll|re|ve)\b)", "", text)
    return re.sub(r"(?<=\w) ?' (?=(?:s|t|m|d|ll|re|ve)\b)", "'", text).strip()


def convabuse(folder: Path) -> Iterator[Example]:
    """The file has a row for each annotator; a window's id is its first row's number."""
    seen = set()
    with open(folder / "convabuse/ConvAbuseEMNLPfull.csv", encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            turns = [" ".join(row[name].split()) for name in ("prev_user", "agent", "user")]
            key = (row["conv_id"], row["prev_agent"], *turns)
            if key not in seen:
                seen.add(key)
                window = Window.of(["" if turn == "_" else turn for turn in turns])
                yield Example(window, id=row["example_no"], conversation=row["conv_id"])


def dbdc3(folder: Path) -> Iterator[Example]:
    with zipfile.ZipFile(folder / "dbdc3/DBDC3.zip") as archive:
        for name in sorted(archive.namelist()):
            if "dbdc3_revised/en/" in name and name.endswith(".json"):
                turns = json.loads(archive.read(name))["turns"]
                yield from user_windows(
                    Path(name).name.removesuffix(".log.json"),
                    ((turn["speaker"] == "U", turn["utterance"]) for turn in turns),
                )


def star(folder: Path) -> Iterator[Example]:
    for path in sorted((folder / "star/dialogues").glob("*.json"), key=lambda p: int(p.stem)):
        events = json.loads(path.read_bytes())["Events"]
        spoken = (event for event in events if event["Action"] in ("utter", "pick_suggestion"))
        yield from user_windows(path.stem, ((e["Agent"] == "User", e["Text"]) for e in spoken))


def multiwoz(folder: Path, dev: bool) -> Iterator[Example]:
    """Task dialogues, taken as neutral. One in five is kept back, to count false alarms on."""
    with zipfile.ZipFile(folder / "multiwoz/val.json.zip") as archive:
        dialogues = json.loads(archive.read("val.json"))
    for number, (name, dialogue) in enumerate(dialogues.items()):
        if (number % 5 == 0) == dev:
            turns = ((i % 2 == 0, detokenised(t["text"])) for i, t in enumerate(dialogue["log"]))
            yield from (replace(example, label=NEUTRAL) for example in user_windows(name, turns))


def sgd(folder: Path) -> Iterator[Example]:
    """Task dialogues, all taken as neutral."""
    for path in sorted((folder / "sgd").glob("dialogues_*.json")):
        for dialogue in json.loads(path.read_bytes()):
            turns = ((turn["speaker"] == "USER", turn["utterance"]) for turn in dialogue["turns"])
            for example in user_windows(dialogue["dialogue_id"], turns):
                yield replace(example, label=NEUTRAL)


def maia(folder: Path) -> Iterator[Example]:
    """Customer turns that show exactly one of our emotions, or only neutrality and empathy."""
    names = (folder / "maia/labels.txt").read_text(encoding="utf-8").split()
    for number, dialogue in enumerate(json.loads((folder / "maia/de_client_02.json").read_bytes())):
        turns = [(turn["floor"] == "inbound", turn) for turn in dialogue["turns"]]
        texts = ((user, " ".join(t["text_mt" if user else "text_src"])) for user, t in turns)
        customers = (turn for user, turn in turns if user)
        for example, turn in zip(user_windows(str(number), texts), customers, strict=True):
            felt = {names[index] for index in turn["Emotion"]}
            ours = {MAIA_LABELS[name] for name in felt if name in MAIA_LABELS}
            if len(ours) == 1:
                yield replace(example, label=ours.pop())
            elif felt <= {"neutral", "empathy"}:
                yield replace(example, label=NEUTRAL)
