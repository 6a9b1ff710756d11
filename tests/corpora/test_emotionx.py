import json
import zipfile

import pytest

from rasa_emotion import EmotionError
from rasa_emotion.corpora import read_examples

DIALOGUES = [
    [
        {"utterance": "It\x92s here", "emotion": "joy", "annotation": "1300010"},
        {"utterance": "What?", "emotion": "surprise", "annotation": "0000050"},
        {"utterance": "Hm", "emotion": "non-neutral", "annotation": "2020100"},
        {"utterance": "Go away", "emotion": "anger", "annotation": "0010301"},
    ],
    [{"utterance": "Morning", "emotion": "neutral", "annotation": "5000000"}],
]
AUGMENTED = [[{**DIALOGUES[1][0], "utterance_de": "Good morning", "utterance_fr": "Hello"}]]


def archive(folder, members):
    with zipfile.ZipFile(folder / "corpus.zip", "w") as file:
        for name, content in members.items():
            file.writestr(name, json.dumps(content))
    return folder / "corpus.zip"


def read(folder, dialogues):
    (folder / "tv.json").write_text(json.dumps(dialogues, indent=4))
    return list(read_examples(folder / "tv.json"))


def test_only_four_labels_count_and_the_rest_are_context(tmp_path):
    assert [(e.window.turns, e.label, e.conversation) for e in read(tmp_path, DIALOGUES)] == [
        (("", "", "It's here"), "happy", "tv:1"),
        (("What?", "Hm", "Go away"), "angry", "tv:1"),
        (("", "", "Morning"), "neutral", "tv:2"),
    ]


def test_votes_are_shares_by_standard_name(tmp_path):
    assert [example.votes for example in read(tmp_path, DIALOGUES)] == [
        {"neutral": 0.2, "happy": 0.6, "surprise": 0.2},
        {"sad": 0.2, "angry": 0.6, "disgust": 0.2},
        {"neutral": 1.0},
    ]


def test_unlabelled_dialogues_give_every_utterance(tmp_path):
    examples = read(tmp_path, [[{"utterance": "a"}, {"utterance": "b"}]])
    assert [(e.id, e.label) for e in examples] == [("tv:1:1", None), ("tv:1:2", None)]


def test_a_training_zip_gives_the_plain_file_unless_told(tmp_path):
    members = {"TV/tv.augmented.json": AUGMENTED, "TV/tv.json": DIALOGUES, "TV/README": ""}
    path = archive(tmp_path, members | {"__MACOSX/TV/._tv.json": ""})
    assert [example.paraphrases for example in read_examples(path)] == [(), (), ()]
    for member in ("TV/tv.augmented.json", "tv.augmented.json"):
        [example] = read_examples(path / member)
        assert example.paraphrases == ("Good morning", "Hello")


def test_a_zip_of_two_corpora_asks_which(tmp_path):
    path = archive(tmp_path, {"tv.json": DIALOGUES, "chat.json": DIALOGUES})
    with pytest.raises(EmotionError, match=r"(?s)several.*corpus.zip/tv.json.*corpus.zip/chat"):
        read_examples(path)
    with pytest.raises(EmotionError, match="no member radio.json"):
        read_examples(path / "radio.json")


def test_a_truncated_zip_is_named(tmp_path):
    path = archive(tmp_path, {"tv.json": DIALOGUES})
    path.write_bytes(path.read_bytes()[:50])
    with pytest.raises(EmotionError, match="corpus.zip cannot be read"):
        read_examples(path)


@pytest.mark.parametrize("fault", [{"emotion": "angst"}, {"annotation": "50"}, {"utterance": None}])
def test_a_bad_utterance_is_located(tmp_path, fault):
    with pytest.raises(EmotionError, match="tv.json, dialogue 2, utterance 1: "):
        read(tmp_path, [DIALOGUES[0], [DIALOGUES[1][0] | fault]])


@pytest.mark.parametrize(("corpus", "published"), [("friends", 57.4), ("emotionpush", 74.4)])
def test_the_gold_sets_have_the_published_share_of_neutral(shared, corpus, published):
    path = shared / f"data/emotionx/2019_Eval_Labeled.zip/{corpus}_eval_gold.json"
    labels = [example.label for example in read_examples(path, labelled=True)]
    assert round(100 * labels.count("neutral") / len(labels), 1) == published


@pytest.mark.parametrize(("corpus", "rows"), [("Friends", 9497), ("EmotionPush", 12609)])
def test_the_training_sets_are_read_whole(shared, corpus, rows):
    path = shared / f"data/emotionx/2019_Train_{corpus}.zip"
    for file in (path, path / f"{corpus.lower()}.augmented.json"):
        assert sum(1 for _ in read_examples(file, labelled=True)) == rows
