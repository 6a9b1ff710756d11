from functools import partial

import pytest

from rasa_emotion import Detector, EmotionError
from rasa_emotion.adapter import MOST_CORRECTIONS
from training.behaviour import behaviour
from training.quality import labels_of

JARGON = [f"the {part} is wobbling" for part in ("flange", "sprocket", "gasket", "bracket")]


@pytest.fixture(scope="module", params=["bert", "bilstm"])
def detector(request):
    return Detector.load(request.param)


def test_corrections_are_learnt_and_reach_similar_messages_alone(detector):
    adapted = detector.adapt(JARGON, ["joy"] * len(JARGON))
    for text in (*JARGON, "the spindle is wobbling"):
        assert detector.predict(text).label != "happy"
        assert adapted.predict(text).label == "happy"
    before, after = (behaviour(partial(labels_of, d))["overall"] for d in (detector, adapted))
    assert after >= before - 0.01


def test_an_adapted_model_is_saved_whole(detector, tmp_path):
    adapted = detector.adapt(JARGON * 2, ["angry"] * 8)
    adapted.save(tmp_path / "model")
    assert Detector.load(tmp_path / "model").predict("wobbling") == adapted.predict("wobbling")
    assert adapted.fingerprint != detector.fingerprint


@pytest.mark.parametrize(
    ("windows", "labels", "cause"),
    [
        (["a"], ["livid"], "no label 'livid'"),
        (["a", "b"], ["sad"], "1 labels for 2 windows"),
        ([], [], "not 0"),
        (["a"] * (MOST_CORRECTIONS + 1), ["sad"] * (MOST_CORRECTIONS + 1), "rasa-emotion train"),
    ],
)
def test_bad_corrections_are_refused(detector, windows, labels, cause):
    with pytest.raises(EmotionError, match=cause):
        detector.adapt(windows, labels)
