import pytest

from rasa_emotion import Detector, EmotionError
from rasa_emotion.training import export, fit
from rasa_emotion.training.checkpoint import kept_checkpoint
from rasa_emotion.training.recipe import make_recipe
from rasa_emotion.training.run import train
from tests.cli.invoking import invoke
from tests.training.tiny import CUES, write_windows


def run(options, **keywords):
    return train(make_recipe(options), **keywords)


def test_any_label_set_is_kept_and_a_seed_gives_the_same_model(options, tmp_path):
    data = write_windows(tmp_path / "own.csv", {"calm": "listed", "furious": "rubbish"})
    options |= {"data": data, "mood_weights": {"furious": -1}}
    first, second = run(options), run(options)
    assert first.card.labels == ("calm", "furious")
    assert first.card.mood_weights == {"calm": 0, "furious": -1}
    assert first.predict("my lamp is rubbish").label == "furious"
    assert first.predict("my lamp") == second.predict("my lamp")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["model", "own.csv"]


def test_an_interrupted_run_keeps_the_old_model_and_resumes(options, monkeypatch, capsys):
    Detector.load("bilstm").save(options["out"])
    judge, losses = fit._judge, []

    def interrupting(*arguments):
        losses.append(judge(*arguments))
        if len(losses) == 3:
            raise KeyboardInterrupt
        return losses[-1]

    monkeypatch.setattr(fit, "_judge", interrupting)
    with pytest.raises(KeyboardInterrupt):
        run(options)
    assert Detector.load(options["out"]).card.architecture == "bilstm"
    assert run(options).card.metrics["dev_accuracy"] == 1
    assert "Resuming at step 24 of 48" in capsys.readouterr().err
    assert len(losses) == 5


def test_training_stops_when_the_dev_loss_no_longer_falls(options, monkeypatch):
    losses = iter([0.5, 0.4, 0.45, 0.41, 0.1])
    monkeypatch.setattr(fit, "_judge", lambda *_: next(losses))
    run(options | {"epochs": 9})
    assert list(losses) == [0.1]


def test_an_export_that_disagrees_is_not_written(options, monkeypatch):
    logits = export.keras_logits
    monkeypatch.setattr(export, "keras_logits", lambda *arguments: -logits(*arguments))
    with pytest.raises(EmotionError, match="disagrees with the Keras model"):
        run(options)
    assert not options["out"].exists()


def test_a_student_learns_from_unlabelled_text_and_a_run_starts_from_another(options, tmp_path):
    teacher = options["out"]
    run(options, keep_checkpoint=True)
    lines = tmp_path / "unlabelled.txt"
    lines.write_text("".join(f"my order is {cue}\n" for cue in CUES.values()) * 50)
    changes = {"data": lines, "dev": options["data"], "teacher": teacher, "out": tmp_path / "pupil"}
    student = run(options | changes)
    assert [student.predict(f"my order is {cue}").label for cue in CUES.values()] == list(CUES)
    assert "chats.csv" in [entry["name"] for entry in student.card.data]

    barely = {"start_from": teacher, "epochs": 1, "learning_rate": 1e-9, "out": tmp_path / "heir"}
    assert run(options | barely).card.metrics["dev_accuracy"] == 1


def test_a_run_starts_from_the_weights_that_its_parent_has_now(options, tmp_path):
    def heir_reads():
        barely = {"start_from": options["out"], "epochs": 1, "learning_rate": 1e-9}
        heir = run(options | barely | {"out": tmp_path / "heir"}, keep_checkpoint=True)
        return heir.card.metrics["dev_accuracy"]

    unlearnt = options | {"epochs": 1, "learning_rate": 1e-9}
    run(unlearnt, keep_checkpoint=True)
    assert heir_reads() < 1
    run(options, keep_checkpoint=True)
    assert heir_reads() == 1
    run(unlearnt)
    with pytest.raises(EmotionError, match="trained with --keep-checkpoint"):
        heir_reads()


def test_a_model_whose_card_names_no_checkpoint_can_be_started_from(tmp_path):
    Detector.load("bilstm").save(tmp_path / "model")
    kept = tmp_path / "model.checkpoints" / "0123456789abcdef"
    kept.mkdir(parents=True)
    (kept / "best.npz").touch()
    assert kept_checkpoint(tmp_path / "model") == kept


def test_a_pruned_model_keeps_what_it_learnt_when_pruned_again(options, tmp_path):
    wide = run(options | {"feed_forward": 24}, keep_checkpoint=True)
    barely = {"start_from": options["out"], "epochs": 1, "learning_rate": 1e-9}
    narrow = run(options | barely | {"feed_forward": 16, "out": tmp_path / "narrow"})
    assert narrow.card.metrics["dev_accuracy"] == wide.card.metrics["dev_accuracy"] == 1
    sizes = [(tmp_path / name / "model.onnx").stat().st_size for name in ("narrow", "model")]
    assert sizes[0] < sizes[1]


def test_vectors_are_compared_by_cross_validation(data, tmp_path):
    vectors = tmp_path / "vectors.txt"
    rows = (
        f"{cue} " + " ".join(str(int(i == n)) for i in range(4))
        for n, cue in enumerate(CUES.values())
    )
    vectors.write_text("\n".join(rows))
    output = invoke("compare-vectors", vectors, "--data", data, "--folds", 2).stdout
    assert float(output.split("accuracy ")[1].split("%")[0]) > 80
