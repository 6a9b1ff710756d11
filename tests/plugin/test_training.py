import json
import re
import shutil

import pytest
import rasa.model_training
from rasa.shared.exceptions import InvalidConfigException

from rasa_emotion import Detector
from tests.plugin.live import (
    ANGRY,
    DESK_BOT,
    Chat,
    copy_bot,
    editing,
    load,
    own_cache,
    parse,
    train,
)

JARGON = "the flange is wobbling"


@pytest.fixture(scope="module")
def trained_desk(tmp_path_factory):
    bot = copy_bot(DESK_BOT, tmp_path_factory.mktemp("cached"))
    train(bot)
    return bot


@pytest.fixture
def bot(trained_desk, tmp_path):
    """A bot that has been trained before, so that Rasa's cache could skip our checks."""
    bot = copy_bot(trained_desk, tmp_path)
    (bot / ".rasa").symlink_to(trained_desk / ".rasa")
    return bot


def configure(bot, section, **options):
    with editing(bot / "config.yml") as config:
        config[section][-1].update(options)


def assert_refused(bot, message, **options):
    with pytest.raises(InvalidConfigException, match=re.escape(message)):
        train(bot, **options)


def train_nlu(bot):
    with own_cache(bot):
        return rasa.model_training.train_nlu(
            str(bot / "config.yml"), str(bot / "data/nlu.yml"), str(bot / "models")
        )


def served_scores(bot):
    return parse(load(train(bot).model), JARGON)["emotion"]["scores"]


@pytest.mark.parametrize(
    "options, message",
    [
        ({"modle": "bert"}, "no option 'modle'. Did you mean 'model'?"),
        ({"model": "nowhere"}, "Use bert, bilstm, or a folder"),
        ({"sensitivity": 2}, "sensitivity must be a number between 0 and 1"),
        ({"entity": ""}, "`entity` must be a name"),
        ({"examples": ["a.csv"]}, "`examples` must be the path of one labelled file"),
        ({"examples": "nowhere.csv"}, "nowhere.csv"),
    ],
)
def test_a_bad_classifier_option_stops_training(bot, options, message):
    configure(bot, "pipeline", **options)
    assert_refused(bot, message)


@pytest.mark.parametrize(
    "options, message",
    [
        ({"trigger": []}, "Did you mean 'triggers'?"),
        ({"triggers": None}, "must list one or more triggers"),
        ({"triggers": [{"emotion": "livid", "action": "utter_sorry"}]}, "no label 'livid'"),
        ({"triggers": [{"emotion": "sad", "action": "utter_sory"}]}, "no action 'utter_sory'"),
        ({"hand_off": {"offer": "utter_sorry"}}, "needs an `offer` and an `action`"),
        ({"hand_off": {"offer": "utter_sorry", "action": "utter_sorry"}}, "two jobs"),
        ({"hand_off": {"offer": "utter_sorry", "action": "x"}}, "no action 'x'"),
        ({"hand_off": {"offer": "utter_sorry", "action": "report_form"}}, "cannot run the form"),
        ({"hand_off": {"offer": "utter_sorry", "action": "utter_menu", "accept": "x"}}, "intent"),
    ],
)
def test_a_bad_policy_option_stops_training(bot, options, message):
    configure(bot, "policies", **options)
    assert_refused(bot, message)


def test_the_policy_needs_the_classifier(bot):
    with editing(bot / "config.yml") as config:
        config["pipeline"].pop()
    assert_refused(bot, "no trigger can fire without")


def test_a_language_that_the_model_does_not_cover_stops_training(bot):
    train_nlu(bot)
    with editing(bot / "config.yml") as config:
        config["language"] = "de"
    assert_refused(bot, "the bot's language is 'de'")
    with pytest.raises(InvalidConfigException, match="language"):
        train_nlu(bot)


@pytest.mark.parametrize("force", [False, True])
def test_listing_the_entity_bare_stops_training(bot, force):
    with editing(bot / "domain.yml") as domain:
        domain["entities"][1] = "emotion"
    assert_refused(bot, "influence_conversation: false", force_training=force)


def test_an_nlu_model_needs_no_domain(bot):
    assert parse(load(train_nlu(bot)), ANGRY)["entities"][0]["value"] == "angry"


def test_the_entity_can_be_renamed_and_the_sensitivity_set(bot):
    configure(bot, "pipeline", entity="feeling", sensitivity=0.9)
    with editing(bot / "domain.yml") as domain:
        domain["entities"].append({"feeling_angry": {"influence_conversation": False}})
    chat = Chat(load(train(bot).model))
    chat.say(ANGRY)
    assert [entity["entity"] for entity in chat.message["entities"]] == ["feeling", "feeling_angry"]
    assert chat.message["emotion"]["scores"] == Detector.load(sensitivity=0.9).predict(ANGRY).scores
    assert chat.say(ANGRY) == ["A person?"]


def test_the_archive_holds_the_model_and_never_a_stale_one(bot, tmp_path):
    folder = tmp_path / "model"
    configure(bot, "pipeline", model=str(folder))
    Detector.load().save(folder)
    before = served_scores(bot)
    assert train(bot, dry_run=True).code == 0

    changed = Detector.load().adapt([JARGON], ["angry"])
    changed.save(folder)
    assert train(bot, dry_run=True).code == 1
    archive = train(bot).model
    shutil.rmtree(folder)
    assert parse(load(archive), JARGON)["emotion"]["scores"] == changed.predict(JARGON).scores
    assert changed.predict(JARGON).scores != before


def test_examples_adapt_the_model_and_a_changed_file_retrains(bot, tmp_path):
    path = tmp_path / "corrections.jsonl"
    configure(bot, "pipeline", examples=str(path))
    unadapted = Detector.load().predict(JARGON).scores
    for label in ("angry", "sad"):
        path.write_text(json.dumps({"text": JARGON, "label": label}))
        assert train(bot, dry_run=True).code == 1
        assert served_scores(bot)[label] > unadapted[label]
    path.write_text(json.dumps({"text": JARGON, "label": "livid"}))
    assert_refused(bot, "line 1: the label 'livid'")


def test_finetuning_keeps_both_components(bot):
    tuned = train(bot, model_to_finetune=train(bot).model)
    assert Chat(load(tuned.model)).say(ANGRY, ANGRY) == ["A person?"]


def test_the_entity_is_withheld_from_an_intent_that_the_domain_lacks(bot, caplog):
    with editing(bot / "domain.yml") as domain:
        domain["intents"].remove("survey")
    chat = Chat(load(train(bot).model))
    question = chat.say("survey")
    assert chat.message["entities"] == [] and chat.message["emotion"]["streak"] == 1
    assert "withheld" in caplog.text
    assert question == Chat(chat.agent).say("/survey")
