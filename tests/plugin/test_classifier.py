import asyncio
import logging
from dataclasses import asdict

import pytest
from rasa.core.channels import CollectingOutputChannel
from rasa.nlu.emulators.wit import WitEmulator
from rasa.shared.core.training_data.story_writer.yaml_story_writer import YAMLStoryWriter
from rasa.shared.utils.io import read_yaml

from rasa_emotion import Detector
from rasa_emotion.events import stored_emotion, windows
from tests.plugin.live import ANGRY, FURIOUS, HAPPY, Chat, parse

GREETING = "Hello. What do you need?"
detector = Detector.load()


def assert_read_as(chat, *turns):
    expected = asdict(detector.predict(turns))
    assert {key: chat.message["emotion"][key] for key in expected} == expected


def names(message):
    return [entity["entity"] for entity in message["entities"]]


def test_a_message_gains_the_entity_and_the_key_and_keeps_its_own_entities(desk):
    chat = Chat(desk)
    chat.say(f"track 123, {HAPPY}")
    emotion = chat.message["emotion"]
    assert list(emotion) == ["label", "confidence", "scores", "streak", "mood"]
    order, ours = chat.message["entities"]
    assert (order["entity"], order["value"]) == ("order_id", "123")
    assert ours == {
        "entity": "emotion",
        "value": "happy",
        "confidence_entity": emotion["confidence"],
        "extractor": "EmotionClassifier",
    }


def test_the_entity_named_for_a_label_appears_only_where_declared(desk):
    assert names(parse(desk, ANGRY)) == ["emotion", "emotion_angry"]
    assert names(parse(desk, HAPPY)) == ["emotion"]


@pytest.mark.parametrize(
    "before, earlier, bot",
    [
        pytest.param([], "", "", id="first message"),
        pytest.param(["hello"], "hello", GREETING, id="several bot messages"),
        pytest.param(["hello", "blorp"], "blorp", "Pardon?", id="fallback"),
        pytest.param(["report", "number 123"], "number 123", "What happened?", id="inside a form"),
        pytest.param(
            ["report", "number 123", "it fell"], "it fell", "Reported.", id="after a form"
        ),
        pytest.param([ANGRY, "/greet"], "", GREETING, id="button"),
        pytest.param([ANGRY, "/restart"], "", "", id="restart"),
        pytest.param([ANGRY, "/session_start"], "", "", id="new session"),
    ],
)
def test_the_reading_is_that_of_the_true_window(desk, before, earlier, bot):
    chat = Chat(desk)
    chat.say(*before, "oh wonderful")
    assert_read_as(chat, earlier, bot, "oh wonderful")


def test_an_external_event_is_not_the_users_turn(desk):
    chat = Chat(desk)
    chat.say("hello")
    asyncio.run(desk.trigger_intent("remind", [], CollectingOutputChannel(), chat.tracker))
    chat.say("oh wonderful")
    assert_read_as(chat, "hello", f"{GREETING} Still there?", "oh wonderful")


def test_interleaved_users_never_mix(desk):
    calm, cross = Chat(desk), Chat(desk)
    calm.say("hello")
    cross.say(ANGRY)
    calm.say("oh wonderful")
    cross.say(FURIOUS)
    assert_read_as(calm, "hello", GREETING, "oh wonderful")
    assert_read_as(cross, ANGRY, "Sorry.", FURIOUS)
    assert cross.message["emotion"]["streak"] == 2


def test_a_button_has_no_reading_and_leaves_streak_and_mood(desk):
    chat = Chat(desk)
    chat.say(ANGRY)
    first = chat.message["emotion"]
    chat.say("/greet")
    assert "emotion" not in chat.message and names(chat.message) == []
    chat.say(FURIOUS)
    second = chat.message["emotion"]
    scores = second["scores"]
    assert second["streak"] == 2
    assert second["mood"] == pytest.approx(
        (first["mood"] + scores["happy"] - scores["sad"] - scores["angry"]) / 2
    )
    chat.say("/restart", ANGRY)
    assert chat.message["emotion"] == first


def test_stored_events_give_back_each_window_that_was_read(desk):
    chat = Chat(desk)
    chat.say("hello", "blorp", "/report", "number 123", "it fell", ANGRY)
    typed = [(stored_emotion(event), window) for event, window in windows(chat.events) if window]
    assert len(typed) == 5
    assert all(emotion.scores == detector.predict(window).scores for emotion, window in typed)


@pytest.mark.parametrize("text", ["", " ", "/ what", "🙂" * 5000, "\x00\u202e"])
def test_any_text_gets_a_reading(desk, text):
    assert parse(desk, text)["emotion"]["label"] == detector.predict(text).label


def test_exported_test_stories_hold_the_users_text_unmarked(desk):
    chat = Chat(desk)
    chat.say("123 track", ANGRY)
    story = YAMLStoryWriter().dumps(chat.tracker.as_story().story_steps, is_test_story=True)
    steps = read_yaml(story)["stories"][0]["steps"]
    assert [step["user"].strip() for step in steps if "user" in step] == [
        "[123](order_id) track",
        ANGRY,
    ]


def test_the_wit_emulator_still_answers(desk):
    answer = WitEmulator().normalise_response_json(parse(desk, ANGRY))
    assert answer["entities"]["emotion:emotion"][0]["value"] == "angry"


def test_when_inference_fails_the_user_is_answered_and_the_error_logged(desk, monkeypatch, caplog):
    def fail(self, window):
        raise RuntimeError("the runtime broke")

    monkeypatch.setattr(Detector, "predict", fail)
    chat = Chat(desk)
    with caplog.at_level(logging.ERROR):
        assert chat.say("track 123 privately") == ["Order 123 is on its way."]
    assert "the runtime broke" in caplog.text and "privately" not in caplog.text
    assert names(chat.message) == ["order_id"]
