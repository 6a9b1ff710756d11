import pytest

from rasa_emotion import Detector, EmotionError
from tests.cli.invoking import invoke

MESSAGES = ["my build is red", "the build went red", "red build again"]


@pytest.fixture
def corrections(tmp_path):
    (path := tmp_path / "a.csv").write_text("text,label\n" + ",sad\n".join([*MESSAGES, ""]))
    return path


def test_the_saved_model_has_learnt_the_corrections(corrections, tmp_path):
    invoke("adapt", "--examples", corrections, "--out", out := tmp_path / "model")
    before, after = (Detector.load(model).predict(MESSAGES[0]) for model in ("bert", out))
    assert after.scores["sad"] > before.scores["sad"]
    with pytest.raises(EmotionError, match="is the model to adapt"):
        invoke("adapt", "--examples", corrections, "--model", out, "--out", out)


def test_a_mistyped_label_names_its_line_and_saves_nothing(corrections, tmp_path):
    corrections.write_text("text,label\nhi,sad\nho,sadd\n")
    with pytest.raises(EmotionError, match="a.csv, line 3: the label 'sadd'"):
        invoke("adapt", "--examples", corrections, "--out", tmp_path / "model")
    assert not (tmp_path / "model").exists()
