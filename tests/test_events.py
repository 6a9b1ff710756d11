import subprocess
import sys

from hypothesis import given
from hypothesis import strategies as st

from rasa_emotion.events import recent_emotions, window_after, windows
from rasa_emotion.window import Window


def user(text, **fields):
    return {"event": "user", "text": text, "parse_data": {}, **fields}


def bot(text):
    return {"event": "bot", "text": text}


def read(text, streak=1):
    emotion = {"label": "sad", "confidence": 1, "scores": {}, "streak": streak, "mood": -0.5}
    return user(text, parse_data={"emotion": emotion})


def step(label):
    return user(None, parse_data={"entities": [{"entity": "emotion", "value": label}]})


events = st.lists(
    st.one_of(
        st.builds(user, st.sampled_from(["a", "b", "", "/affirm"])),
        st.builds(bot, st.sampled_from(["x", "y", None])),
        st.just(user("EXTERNAL: remind", metadata={"is_external": True})),
        st.sampled_from([{"event": kind} for kind in ("restart", "session_started", "rewind")]),
    ),
    max_size=25,
)


@given(events)
def test_reading_forwards_gives_the_windows_of_the_live_path(history):
    for index, (event, window) in enumerate(windows(history)):
        typed = event["event"] == "user" and event["text"] in ("a", "b", "")
        assert window == (window_after(history[:index][::-1], event["text"]) if typed else None)


def test_text_that_only_looks_like_a_payload_is_context():
    assert window_after([bot("Pardon?"), read("/sigh")], "now") == Window("/sigh", "Pardon?", "now")


def test_the_live_path_reads_no_further_than_the_last_message():
    def past():
        yield from (bot("x"), read("a", streak=7))
        raise AssertionError("read too far")

    assert window_after(past(), "b") == Window("a", "x", "b")
    assert recent_emotions(past(), 1, "emotion")[0].streak == 7


def test_the_copy_that_two_stage_fallback_logs_counts_once():
    message = {**read("a"), "message_id": "1"}
    history = [message, {"event": "rewind"}, dict(message)]
    assert [window for _, window in windows(history)] == [Window(current="a"), None, None]
    assert len(recent_emotions(history[::-1], 2, "emotion")) == 1


def test_steps_of_a_test_story_have_a_streak_and_a_mood():
    past = [step("angry"), step("angry"), {"event": "restart"}, step("angry")]
    (latest,) = recent_emotions(past, 1, "emotion")
    assert (latest.streak, latest.mood) == (2, -0.75)


def test_another_components_emotion_key_is_passed_over():
    assert recent_emotions([user("a", parse_data={"emotion": "glad"})], 1, "emotion") == []


def test_stored_events_can_be_read_without_rasa():
    code = "import sys, rasa_emotion.events; sys.exit('rasa' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
