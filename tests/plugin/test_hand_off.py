import pytest

from tests.plugin.live import ANGRY, FURIOUS, Chat

TO_THE_OFFER = {
    "no form": [ANGRY, FURIOUS],
    "form that found no answer": [f"report: {ANGRY}", FURIOUS],
    "form that takes any text": [f"report: {ANGRY}", f"123, {FURIOUS}"],
}


def offered(desk, place):
    chat = Chat(desk)
    assert chat.say(*TO_THE_OFFER[place])[-1] == "A person?"
    return chat


def slots(chat, *without):
    values = chat.tracker.current_slot_values()
    return {name: value for name, value in values.items() if name not in ("emotion", *without)}


@pytest.mark.parametrize("answer", ["yes", "/affirm", "get me a human"])
@pytest.mark.parametrize("place", TO_THE_OFFER)
def test_accepting_ends_any_form_and_pauses(desk, place, answer):
    chat = offered(desk, place)
    before = slots(chat, "requested_slot")
    assert chat.say(answer) == ["Passing you on."]
    assert chat.tracker.is_paused() and chat.tracker.active_loop_name is None
    assert slots(chat) == {**before, "requested_slot": None}
    assert chat.say("hello") == []
    assert chat.say("/restart", "hello") == ["Hello.", "What do you need?"]


@pytest.mark.parametrize("answer", ["no", "/deny"])
@pytest.mark.parametrize(
    "place, question, rest",
    [
        ("form that found no answer", "Which order?", ["number 123", "it fell"]),
        ("form that takes any text", "What happened?", ["it fell"]),
    ],
)
def test_declining_asks_the_forms_question_again(desk, place, question, rest, answer):
    chat = offered(desk, place)
    before = slots(chat)
    assert chat.say(answer) == [question]
    assert slots(chat) == before
    label = chat.message.get("emotion", {}).get("label", "neutral")
    assert chat.tracker.get_slot("emotion") == label
    assert chat.say(*rest) == ["Reported."]


def test_declining_outside_a_form_changes_no_slot_and_the_story_resumes(desk):
    chat = Chat(desk)
    assert chat.say(f"survey: {ANGRY}", FURIOUS) == ["A person?"]
    chat.say("no")
    assert chat.tracker.get_slot("agreed") is None
    assert chat.say("/affirm") == ["Thanks for answering."]


def test_a_no_that_holds_the_answer_goes_to_the_form(desk):
    assert offered(desk, "form that found no answer").say("no, it is 123") == ["What happened?"]


def test_a_later_yes_is_not_taken_for_accepting(desk):
    chat = offered(desk, "form that takes any text")
    assert chat.say("no", "yes") == ["Reported."]
    assert not chat.tracker.is_paused()
