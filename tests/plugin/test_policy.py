import sys

import pytest
from rasa.utils.endpoints import EndpointConfig

from tests.plugin.live import (
    ANGRY,
    DESK_BOT,
    FURIOUS,
    HAPPY,
    SAD,
    Chat,
    Server,
    copy_bot,
    editing,
    free_port,
    load,
    load_with_sql,
    train,
)

OFFER = ["A person?"]
# Starts the form, with one angry message counted.
ANGRY_REPORT = f"report: {ANGRY}"


@pytest.fixture
def chat(desk):
    return Chat(desk)


def test_a_trigger_replaces_the_turn_once_in_a_session(chat):
    assert [chat.say(ANGRY) for _ in range(4)] == [["Sorry."], OFFER, ["Sorry."], ["Sorry."]]
    (event,) = [event for event in chat.events if event.get("name") == "utter_offer_human"]
    assert event["policy"] == "EmotionPolicy"
    assert event["metadata"]["emotion_trigger"] == "angry, 2 in a row"


def test_another_emotion_breaks_the_run(chat):
    chat.say(ANGRY, "/greet", HAPPY, "/greet", ANGRY)
    assert chat.fired == []


def test_a_cooldown_counts_user_messages(chat):
    assert [chat.say(SAD) == ["There, there."] for _ in range(5)] == [1, 0, 0, 1, 0]


def test_a_button_never_fires_a_trigger(chat):
    chat.say(SAD, "/greet", "/greet", "/greet", "/greet")
    assert chat.fired == ["utter_comfort"]


def test_the_story_resumes_after_a_trigger(chat):
    assert chat.say("/survey", SAD) == ["There, there."]
    assert chat.say("/affirm") == ["Thanks for answering."]


def test_a_replaced_turn_keeps_what_the_user_said(chat):
    assert chat.say(ANGRY, "damn it, track order 123, you stupid bot") == OFFER
    assert chat.say("/deny", "/track") == ["Order 123 is on its way."]


def test_a_message_that_fell_back_counts(chat):
    unknown = "you stupid useless piece of junk"
    assert chat.say(unknown) == ["Pardon?"]
    assert chat.say(unknown) == OFFER


@pytest.mark.parametrize("command", ["/restart", "/session_start"])
def test_a_new_session_starts_the_count_and_the_trigger_afresh(chat, command):
    assert chat.say(ANGRY, ANGRY, command, ANGRY) == ["Sorry."]
    assert chat.say(ANGRY) == OFFER


def test_a_restart_is_never_overridden(chat):
    chat.say(ANGRY, f"start over, {FURIOUS}")
    assert chat.message["emotion"]["streak"] == 2
    assert chat.fired == [] and "restart" in [event["event"] for event in chat.events]


def test_inside_a_form_it_fires_after_the_answer_is_taken(chat):
    assert chat.say(ANGRY_REPORT, f"123, {FURIOUS}") == ["What happened?", *OFFER]
    assert chat.say("it fell") == ["Reported."]
    assert (chat.tracker.get_slot("order_id"), chat.tracker.get_slot("details")) == (
        "123",
        "it fell",
    )


def test_a_form_still_takes_the_answer_after_an_outburst_that_was_none(chat):
    assert chat.say(ANGRY_REPORT, FURIOUS) == OFFER
    assert chat.say("number 123") == ["What happened?"]
    assert chat.say("it fell") == ["Reported."]


def test_a_forms_last_answer_is_submitted_and_the_trigger_waits(chat):
    assert chat.say("/report", f"123, {ANGRY}", FURIOUS) == ["Reported."]
    assert chat.say(ANGRY) == OFFER


def test_a_restarted_process_carries_on_from_the_sql_store(desk_archive, tmp_path):
    def restarted():
        return Chat(load_with_sql(desk_archive, tmp_path), "user")

    assert restarted().say(ANGRY_REPORT) == ["Which order?"]
    assert restarted().say(FURIOUS) == OFFER
    chat = restarted()
    assert chat.say("no") == ["Which order?"]
    chat.say(ANGRY, ANGRY)
    assert chat.message["emotion"]["streak"] >= 2 and chat.fired == ["utter_offer_human"]


def test_two_stage_fallback_carries_on_around_a_trigger(tmp_path):
    bot = copy_bot(DESK_BOT, tmp_path)
    with editing(bot / "data/stories.yml") as data:
        loop = "action_two_stage_fallback"
        steps = [{"intent": "nlu_fallback"}, {"action": loop}, {"active_loop": loop}]
        data["rules"].append({"rule": "two stages", "steps": steps})
    chat = Chat(load(train(bot).model))
    chat.say("you stupid useless piece of junk")
    assert chat.tracker.active_loop_name == loop
    assert chat.say(ANGRY) == OFFER
    assert chat.say("hello") == ["Hello.", "What do you need?"]


@pytest.fixture(scope="module")
def reacting(tmp_path_factory):
    """The desk bot with the shipped custom action, on a real action server."""
    bot = copy_bot(DESK_BOT, tmp_path_factory.mktemp("reacting"))
    with editing(bot / "config.yml") as config:
        config["policies"][-1]["triggers"] = [
            {"emotion": "angry", "action": "action_react_then_answer"},
            {"mood_above": 0.6, "action": "report_form"},
        ]
    with editing(bot / "domain.yml") as domain:
        domain["actions"] = ["action_react_then_answer"]
    port = free_port()
    actions = "rasa_emotion.plugin.actions"
    command = [sys.executable, "-m", "rasa_sdk", "--actions", actions, "--port", port]
    with Server(command, port, bot, SANIC_HOST="127.0.0.1") as server:
        archive = train(bot).model
        server.wait()
        yield load(archive, action_endpoint=EndpointConfig(f"{server.url}/webhook"))


def test_react_then_answer_the_request(reacting):
    replies = Chat(reacting).say("damn it, track order 123")
    assert replies == ["I hear you.", "Order 123 is on its way."]


def test_react_then_start_a_storys_form(reacting):
    chat = Chat(reacting)
    assert chat.say(ANGRY_REPORT) == ["I hear you.", "Which order?"]
    assert chat.say("number 123", "it fell") == ["Reported."]


def test_react_then_answer_a_request_that_interrupts_a_form(reacting):
    assert Chat(reacting).say("/report", ANGRY) == ["I hear you.", "Sorry.", "Which order?"]


def test_a_mood_can_start_a_form(reacting):
    chat = Chat(reacting)
    assert chat.say(HAPPY) == ["Pardon?"]
    assert chat.say(HAPPY) == ["Which order?"]
    assert chat.say("number 123") == ["What happened?"]
