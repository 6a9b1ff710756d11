import json
import shutil
from pathlib import Path

import pytest

from rasa_emotion import Detector, EmotionError
from rasa_emotion.model_folder import BUNDLED, locate


@pytest.fixture
def folder(tmp_path):
    return Path(shutil.copytree(locate("bilstm"), tmp_path / "model"))


def edit_card(folder, **changes):
    card = json.loads((folder / "card.json").read_text())
    (folder / "card.json").write_text(json.dumps(card | changes))


@pytest.mark.parametrize("model", BUNDLED)
def test_a_bundled_model_is_at_most_25_mb(model):
    assert sum(path.stat().st_size for path in locate(model).iterdir()) <= 25e6


@pytest.mark.parametrize("name", ["model.onnx", "tokenizer.json", "anchors.npz", "card.json"])
def test_a_truncated_file_is_named(folder, name):
    (folder / name).write_bytes((folder / name).read_bytes()[:200])
    with pytest.raises(EmotionError, match=f"{name} is truncated"):
        Detector.load(folder)


def test_one_altered_byte_of_the_weights_is_found(folder):
    weights = bytearray((folder / "model.onnx").read_bytes())
    weights[len(weights) // 2] ^= 1
    (folder / "model.onnx").write_bytes(weights)
    with pytest.raises(EmotionError, match="model.onnx is truncated or altered"):
        Detector.load(folder)


def test_a_missing_file_is_named(folder):
    (folder / "tokenizer.json").unlink()
    with pytest.raises(EmotionError, match="tokenizer.json is missing"):
        Detector.load(folder)


def test_swapped_labels_are_found(folder):
    edit_card(folder, labels=["angry", "happy", "sad", "neutral"])
    with pytest.raises(EmotionError, match="card.json is altered"):
        Detector.load(folder)


def test_a_card_that_is_only_laid_out_differently_loads(folder):
    edit_card(folder)
    assert Detector.load(folder).fingerprint == Detector.load("bilstm").fingerprint


def test_a_newer_format_asks_for_an_upgrade(folder):
    edit_card(folder, format=2)
    with pytest.raises(EmotionError, match="format 2.*Upgrade"):
        Detector.load(folder)


def test_an_unknown_model_lists_the_choices():
    with pytest.raises(EmotionError, match="no such folder.*bert, bilstm"):
        Detector.load("roberta")


def test_a_detector_outlives_its_folder_and_can_write_it_again(folder):
    detector = Detector.load(folder)
    shutil.rmtree(folder)
    detector.save(folder)
    assert Detector.load(folder).predict("oh no") == detector.predict("oh no")


def test_saving_never_replaces_other_files(folder):
    (folder / "notes.txt").write_text("mine")
    with pytest.raises(EmotionError, match="notes.txt"):
        Detector.load("bilstm").save(folder)
    assert (folder / "notes.txt").read_text() == "mine"


def test_a_swap_that_fails_leaves_the_old_model(folder, monkeypatch):
    rename = Path.rename

    def failing(self, target):
        if self.name == "new":
            raise OSError("disk full")
        return rename(self, target)

    monkeypatch.setattr(Path, "rename", failing)
    with pytest.raises(OSError, match="disk full"):
        Detector.load("bert").save(folder)
    assert Detector.load(folder).card.architecture == "bilstm"
    assert list(folder.parent.iterdir()) == [folder]
