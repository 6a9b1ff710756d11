import json
import subprocess
import sys

import pytest

from rasa_emotion import Detector, EmotionError
from rasa_emotion.corpora import read_examples
from tests.cli.invoking import invoke

WINDOWS = [
    ["where is my parcel", "It is delayed again.", "you useless idiot, I hate you"],
    ['"hi', "Hello!", "what time do you open"],
    ["hi", "It is free.", "=) I love it, I am so happy 😀"],
]


@pytest.fixture(scope="module")
def readings():
    return Detector.load().predict_many(WINDOWS)


@pytest.fixture
def file(tmp_path):
    rows = [["id", "turn1", "turn2", "turn3"], *([f"r{n}", *w] for n, w in enumerate(WINDOWS))]
    (path := tmp_path / "test.txt").write_text(
        "".join("\t".join(r) + "\r\n" for r in rows), "utf-8"
    )
    return path


def test_one_window_prints_its_label_without_slow_imports(readings):
    script = "from rasa_emotion.cli.app import main; main()"
    command = [sys.executable, "-X", "importtime", "-c", script, "predict", *WINDOWS[0]]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert result.stdout == f"{readings[0].label}\t{readings[0].confidence:.2f}\n"
    imported = {line.split("|")[-1].strip() for line in result.stderr.splitlines()}
    assert "onnxruntime" in imported
    assert not imported & {"rasa", "tensorflow", "transformers", "matplotlib", "rich.console"}


def test_a_file_gives_one_object_a_row(file, readings):
    lines = invoke("predict", "--file", file, "--json").stdout.splitlines()
    assert [(r["id"], r["label"], r["scores"]) for r in map(json.loads, lines)] == [
        (f"r{n}", reading.label, reading.scores) for n, reading in enumerate(readings)
    ]


def test_sensitivity_moves_the_scores(readings):
    result = invoke("predict", *WINDOWS[1], "--json", "--sensitivity", 0.9)
    assert json.loads(result.stdout)["scores"]["neutral"] < readings[1].scores["neutral"]


@pytest.mark.parametrize(
    ("option", "name"), [("--out", "a.csv"), ("--out", "a.jsonl"), ("--submission", "a.txt")]
)
def test_written_files_read_back_with_their_labels(file, readings, option, name):
    invoke("predict", "--file", file, option, out := file.with_name(name))
    assert [(list(e.window.turns), e.label) for e in read_examples(out)] == [
        (window, reading.label) for window, reading in zip(WINDOWS, readings, strict=True)
    ]


def test_a_submission_says_others_for_neutral(file):
    invoke("predict", "--file", file, "--submission", out := file.with_name("out.txt"))
    assert out.read_text("utf-8").splitlines()[2] == "\t".join(["r1", *WINDOWS[1], "others"])


def test_the_input_is_never_overwritten(file):
    before = file.read_bytes()
    (link := file.with_name("link.txt")).symlink_to(file)
    with pytest.raises(EmotionError, match="would overwrite the input"):
        invoke("predict", "--file", file, "--submission", link)
    assert file.read_bytes() == before


def test_a_bad_row_leaves_no_output(file):
    file.write_bytes(file.read_bytes() + b"9\tshort\r\n")
    with pytest.raises(EmotionError, match="line 5"):
        invoke("predict", "--file", file, "--out", file.with_name("out.csv"))
    assert list(file.parent.iterdir()) == [file]


def test_an_explanation_names_the_strongest_word():
    explained = json.loads(invoke("predict", *WINDOWS[0], "--explain", "--json").stdout)
    strongest = max(explained["explanation"]["words"], key=lambda word: word["weight"])
    shown = invoke("predict", *WINDOWS[0], "--explain").stdout
    assert shown.startswith(explained["label"])
    assert f"{strongest['text']} ({strongest['weight']:+.2f})" in shown
    assert all(turn in shown for turn in WINDOWS[0])


@pytest.mark.parametrize("options", [[], ["--explain"]])
def test_users_text_stays_text_in_the_terminal(tmp_path, options):
    (path := tmp_path / "a.txt").write_text("[/red] :smile: \x1b[2J \x9b \u202e", "utf-8")
    shown = invoke("predict", "--file", path, *options).stdout
    assert r"[/red] :smile: \x1b[2J \x9b \u202e" in shown
    assert not set(shown) & set("\x1b\x9b\u202e")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "either turns or --file"),
        (["hi", "--file", "a.csv"], "either turns or --file"),
        (["I", "am", "so", "cross"], "Put quotes around each turn"),
        (["hi", "--out", "a.xlsx"], "ends in .csv or .jsonl"),
        (["hi", "--out", "a.csv", "--explain"], "do not go together"),
        (["hi", "--submission", "a.txt", "--json"], "--json does not fit"),
    ],
)
def test_a_wrong_call_names_the_mend(arguments, message):
    with pytest.raises(EmotionError, match=message):
        invoke("predict", *arguments)
