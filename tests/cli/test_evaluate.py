import json
import os
import sys

import pytest

from rasa_emotion import Detector, EmotionError, Window
from rasa_emotion.corpora import Example, read_examples
from rasa_emotion.corpora.writing import write_csv
from tests.cli.invoking import invoke

MISLABELLED = Example(Window(current="[/b] I love it, I am so happy! \x1b[2J"), "sad")
EXAMPLES = [
    Example(Window("hi", "Hello!", "what time do you open"), "neutral"),
    Example(Window("hi", "No.", "you useless idiot, I hate you"), "angry"),
    Example(Window(current="this is wonderful, I am so happy!"), "happy"),
    MISLABELLED,
]


@pytest.fixture
def data(tmp_path):
    write_csv(tmp_path / "errors.csv", EXAMPLES)
    return tmp_path / "errors.csv"


def test_json_has_both_official_metrics(data):
    figures = json.loads(invoke("evaluate", "--data", data, "--json").stdout)
    assert (figures["rows"], figures["accuracy"], figures["false_alarm_rate"]) == (4, 0.75, 0)
    assert figures["emotion_f1"] == pytest.approx(2 / 3)
    assert figures["labels"]["happy"]["precision"] == 0.5
    assert [mistake["place"] for mistake in figures["worst"]] == [f"{data}, line 5"]


def test_context_and_sensitivity_reach_the_model(data):
    options = ["--json", "--no-context", "--sensitivity", 0.8]
    bins = json.loads(invoke("evaluate", "--data", data, *options).stdout)["calibration"]
    readings = Detector.load(sensitivity=0.8).predict_many(e.window.current for e in EXAMPLES)
    total = sum(each["confidence"] * each["rows"] for each in bins)
    assert total == pytest.approx(sum(reading.confidence for reading in readings))


def test_the_scorecard_shows_errors_as_text(data):
    shown = invoke("evaluate", "--data", data).stdout
    assert "75.0%" in shown
    assert "sad read as happy" in shown
    assert r"[/b] I love it, I am so happy! \x1b[2J" in shown


def test_the_folder_gets_metrics_errors_and_plots(data, tmp_path):
    result = invoke("evaluate", "--data", data, "--json", "--out", out := tmp_path / "scores")
    assert json.loads((out / "metrics.json").read_text()) == json.loads(result.stdout)
    assert [each.window for each in read_examples(out / "errors.csv")] == [MISLABELLED.window]
    for name in ("confusion.png", "calibration.png"):
        assert (out / name).read_bytes().startswith(b"\x89PNG")


def test_without_matplotlib_only_the_plots_are_left_out(data, tmp_path, monkeypatch):
    monkeypatch.delitem(sys.modules, "rasa_emotion.evaluation.plots", raising=False)
    monkeypatch.setitem(sys.modules, "matplotlib.figure", None)
    result = invoke("evaluate", "--data", data, "--out", out := tmp_path / "scores")
    assert ".[train]" in result.stderr
    assert sorted(path.name for path in out.iterdir()) == ["errors.csv", "metrics.json"]


def test_a_folder_is_reused_until_its_errors_are_edited(data, tmp_path):
    arguments = ["evaluate", "--data", data, "--out", tmp_path / "scores"]
    invoke(*arguments)
    invoke(*arguments)
    errors = tmp_path / "scores/errors.csv"
    os.utime(errors, (0, errors.stat().st_mtime + 60))
    with pytest.raises(EmotionError, match="may hold your corrections"):
        invoke(*arguments)


def test_the_data_is_not_overwritten(data):
    with pytest.raises(EmotionError, match="would overwrite the input"):
        invoke("evaluate", "--data", data, "--out", data.parent)
