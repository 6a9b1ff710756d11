import json

import pytest

from rasa_emotion import Detector, EmotionError
from tests.cli.invoking import invoke
from tests.plugin.live import DESK_BOT, copy_bot, editing, load, parse, train
from tests.training.tiny import CUES


@pytest.mark.parametrize("architecture", ["bert", "bilstm"])
def test_a_model_is_trained_scored_and_served_in_rasa(architecture, encoder, data, tmp_path):
    model, recipe = tmp_path / "model", tmp_path / "recipe.yml"
    recipe.write_text("learning_rate: 5e-3\n")
    options = ["--distant", data] if architecture == "bilstm" else [recipe]
    options += ["--architecture", architecture, "--encoder", encoder, "--data", data]
    invoke("train", *options, "--out", model)

    scores = json.loads(invoke("evaluate", "--model", model, "--data", data, "--json").stdout)
    assert scores["accuracy"] > 0.95
    window = ["about my lamp", "go on", f"my lamp is {CUES['sad']}"]
    assert (
        json.loads(invoke("predict", *window, "--model", model, "--json").stdout)["label"] == "sad"
    )

    bot = copy_bot(DESK_BOT, tmp_path)
    with editing(bot / "config.yml") as config:
        ours = next(step for step in config["pipeline"] if "Emotion" in step["name"])
        ours["model"] = str(model)
    served = parse(load(train(bot).model), window[-1])["emotion"]
    assert served["scores"] == Detector.load(model).predict(window[-1]).scores


def test_training_with_nothing_says_what_to_give():
    with pytest.raises(EmotionError, match="--architecture, --data and --out"):
        invoke("train")
