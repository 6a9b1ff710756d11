import itertools
import os
import pickle
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rasa_emotion import Detector, EmotionError
from rasa_emotion.labels import LABELS

ANY_TEXT = st.text(st.characters(exclude_categories=()), max_size=80)
WINDOWS = st.lists(ANY_TEXT, min_size=1, max_size=3)


@pytest.fixture(scope="module", params=["bert", "bilstm"])
def detector(request):
    return Detector.load(request.param)


def assert_valid(reading):
    assert tuple(reading.scores) == LABELS
    assert all(type(score) is float and 0 <= score <= 1 for score in reading.scores.values())
    assert sum(reading.scores.values()) == pytest.approx(1)
    assert reading.confidence == reading.scores[reading.label] == max(reading.scores.values())


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("I hate this useless bot", "angry"),
        ("where is my order", "neutral"),
        ("I feel so lonely and miserable", "sad"),
        ("yay, I love it, thank you so much!", "happy"),
        ("😡", "angry"),
        ("", "neutral"),
        ("  \n", "neutral"),
    ],
)
def test_reads_a_plain_message(detector, text, label):
    assert detector.predict(text).label == label


@given(window=WINDOWS)
def test_any_text_has_a_valid_reading(detector, window):
    assert_valid(detector.predict(window))


@pytest.mark.parametrize(
    "piece",
    ["a", " ", "😀🎉", "a@", "1.", "a-", "aabbcc", "#a", "\ud800", "\0", "怒", "[SEP] ", "ﷺ"],
)
def test_a_megabyte_of_one_thing_has_a_valid_reading(detector, piece):
    assert_valid(detector.predict([piece * 1_000_000] * 3))


def test_the_end_of_a_long_message_is_read(detector):
    long = "The parcel holds one blue lamp and a cable. " * 5000
    assert detector.predict(long + "I hate you, you useless idiots").label == "angry"


@given(windows=st.lists(WINDOWS, max_size=8))
def test_a_reading_is_the_same_alone_and_in_any_batch(detector, windows):
    assert detector.predict_many(windows * 9) == [detector.predict(w) for w in windows] * 9


def test_a_stream_reads_only_a_little_ahead(detector):
    taken = itertools.count()
    next(detector.stream(f"message {number}" for number in taken))
    assert next(taken) <= 100 * os.cpu_count()


def test_one_message_is_not_taken_for_many(detector):
    with pytest.raises(EmotionError, match="list of windows"):
        detector.predict_many("hello")


def test_a_pickled_detector_reads_the_same():
    detector = Detector.load(sensitivity=0.7)
    assert pickle.loads(pickle.dumps(detector)).predict("hm, ok") == detector.predict("hm, ok")


def test_sensitivity_moves_probability_away_from_neutral():
    low, middle, high = (Detector.load(sensitivity=s).predict("hm, ok") for s in (0.2, 0.5, 0.8))
    assert low.scores["neutral"] > middle.scores["neutral"] > high.scores["neutral"]


@pytest.mark.parametrize("sensitivity", [0, 1, -0.5, "high", None, True, float("nan")])
def test_a_sensitivity_out_of_range_is_refused(sensitivity):
    with pytest.raises(EmotionError, match="between 0 and 1"):
        Detector.load("bilstm", sensitivity=sensitivity)


def test_explanation_points_at_the_telling_word(detector):
    explanation = detector.explain(["my parcel", "It ships on Monday.", "this reply is useless"])
    word = max(explanation.words, key=lambda word: word.weight)
    assert (word.turn, word.text) == ("current", "useless")
    assert explanation.window.current[word.start : word.end] == "useless"
    assert max(explanation.turns, key=explanation.turns.get) == "current"


def test_explaining_a_huge_message_weighs_only_what_the_model_reads(detector):
    assert len(detector.explain("word " * 100_000).words) < 200


def test_serving_imports_no_framework_opens_no_socket_and_leaves_no_trace(tmp_path):
    script = """
import sys
sys.addaudithook(lambda event, _: event.startswith("socket.") and sys.exit("a socket"))
from rasa_emotion import Detector
for model in ("bert", "bilstm"):
    Detector.load(model).predict("sooo BAD #notgood :(")
assert not {"rasa", "tensorflow", "transformers", "nltk"} & set(sys.modules)
"""
    environment = os.environ | {"HOME": str(tmp_path)}
    result = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, env=environment, capture_output=True
    )
    assert (result.returncode, result.stdout, result.stderr) == (0, b"", b"")
    assert not list(tmp_path.iterdir())
