"""Adding the classifier's line to Rasa's own starter bot changes nothing that it does."""

import asyncio
import random
from pathlib import Path

import pytest
import rasa
import rasa.core.test
import rasa.nlu.test
from rasa.shared.utils.io import read_yaml_file

from tests.plugin.live import ANGRY, Chat, copy_bot, editing, load, parse, train

RASA = Path(rasa.__file__).parent
CONVERSATIONS = [
    ["hello", "I feel great", "bye"],
    ["hi", "I am so sad", "no", "are you a bot?"],
    ["hello you stupid bot", "my day was horrible, I hate it", "yes"],
    [ANGRY, "/greet", "/mood_unhappy", "/affirm"],
]


@pytest.fixture(scope="module")
def starter(tmp_path_factory):
    return copy_bot(RASA / "cli/initial_project", tmp_path_factory.mktemp("starter"))


@pytest.fixture(scope="module")
def agents(starter):
    """The starter bot with Rasa's defaults written out and seeded, without our line and with."""
    defaults = read_yaml_file(RASA / "engine/recipes/config_files/default_config.yml")
    with editing(starter / "config.yml") as config:
        for section in ("pipeline", "policies"):
            config[section] = [
                {**part, "random_seed": 1} if "epochs" in part else part
                for part in defaults[section]
            ]
        config["assistant_id"] = "starter"
    plain = load(train(starter).model)
    with editing(starter / "config.yml") as config:
        config["pipeline"].append({"name": "rasa_emotion.EmotionClassifier"})
    ours = load(train(starter).model)
    assert parse(ours, ANGRY)["entities"][0]["value"] == "angry"
    return plain, ours


@pytest.mark.filterwarnings("ignore:Parsed an entity")
@pytest.mark.parametrize("texts", CONVERSATIONS)
def test_its_replies_are_the_same(agents, texts):
    def replies(agent):
        random.seed(0)
        chat = Chat(agent)
        return [chat.say(text) for text in texts]

    plain, ours = map(replies, agents)
    assert ours == plain and any(plain)


def test_its_rasa_test_results_are_the_same(agents, starter, tmp_path):
    # Without an annotated entity, Rasa would write no entity report to compare.
    with editing(starter / "data/nlu.yml") as data:
        data["nlu"].append({"intent": "greet", "examples": "- hello [Sam](name)\n"})

    async def results(agent, folder):
        folder.mkdir()
        stories, nlu = str(starter / "tests/test_stories.yml"), str(starter / "data/nlu.yml")
        common = {"disable_plotting": True, "errors": True}
        await rasa.core.test.test(stories, agent, out_directory=str(folder), e2e=True, **common)
        await rasa.nlu.test.run_evaluation(
            nlu, agent.processor, str(folder), domain_path=str(starter / "domain.yml"), **common
        )
        return {path.name: path.read_text() for path in folder.iterdir()}

    plain = asyncio.run(results(agents[0], tmp_path / "plain"))
    assert {"story_report.json", "intent_report.json", "failed_test_stories.yml"} <= plain.keys()
    assert asyncio.run(results(agents[1], tmp_path / "ours")) == plain
