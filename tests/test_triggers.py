import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rasa_emotion.errors import EmotionError
from rasa_emotion.labels import LABELS
from rasa_emotion.mood import Emotion
from rasa_emotion.triggers import Trigger, parse_triggers


def felt(label, confidence=0.9, mood=0.0):
    return Emotion(label, confidence, {label: confidence}, 1, mood)


def test_each_message_of_the_run_needs_the_label_and_the_confidence():
    trigger = Trigger("utter_sorry", emotion="angry", in_a_row=2, confidence=0.8)
    assert trigger.is_met([felt("angry"), felt("angry", 0.8), felt("happy")])
    assert not trigger.is_met([felt("angry")])
    assert not trigger.is_met([felt("angry"), felt("sad")])
    assert not trigger.is_met([felt("angry"), felt("angry", 0.7)])


def test_a_mood_trigger_looks_at_the_latest_mood():
    emotions = [felt("sad", mood=-0.7), felt("happy", mood=0.9)]
    assert Trigger("a", mood_below=-0.6).is_met(emotions)
    assert not Trigger("a", mood_below=-0.8).is_met(emotions)
    assert not Trigger("a", mood_above=0).is_met(emotions)
    assert Trigger("a", mood_above=0).is_met(emotions[1:])


def test_a_trigger_rests_for_the_session_or_for_its_cooldown():
    once, often = Trigger("a", "sad"), Trigger("a", "sad", cooldown=2)
    assert [once.is_rested(n) for n in (None, 1, 1000)] == [True, False, False]
    assert [often.is_rested(n) for n in (None, 1, 2, 3)] == [True, False, False, True]


@pytest.mark.parametrize(
    "entry, message",
    [
        ("angry", "write it as"),
        ({"emotion": "angry"}, "needs an `action`"),
        ({"action": "a"}, "exactly one of"),
        ({"action": "a", "emotion": "sad", "mood_below": -0.5}, "exactly one of"),
        ({"action": "a", "emotion": "angy"}, "Did you mean 'angry'?"),
        ({"action": "a", "emotion": ["sad", "angry"]}, "`emotion` must be one name"),
        ({"action": "a", "emotion": "sad", "in_row": 2}, "Did you mean 'in_a_row'?"),
        ({"action": "a", "emotion": "sad", "in_a_row": 0}, "1 or more"),
        ({"action": "a", "emotion": "sad", "in_a_row": True}, "whole number"),
        ({"action": "a", "emotion": "sad", "confidence": 80}, "from 0 to 1"),
        ({"action": "a", "emotion": "sad", "cooldown": "5m"}, "user messages"),
        ({"action": "a", "mood_below": -1}, "between -1 and 1"),
        ({"action": "a", "mood_below": float("nan")}, "between -1 and 1"),
        ({"action": "a", "mood_above": 0.5, "in_a_row": 2}, "goes with `emotion`"),
    ],
)
def test_a_bad_trigger_is_named_with_its_mend(entry, message):
    with pytest.raises(EmotionError, match=f"trigger 2: .*{re.escape(message)}"):
        parse_triggers([{"emotion": "sad", "action": "a"}, entry], LABELS)


values = st.none() | st.booleans() | st.integers(-2, 3) | st.floats() | st.sampled_from(LABELS)
keys = st.sampled_from([*Trigger.__dataclass_fields__, 1, None])


@given(values | st.lists(values | st.dictionaries(keys, values | st.lists(values), max_size=3)))
def test_any_yaml_gives_triggers_that_run_or_a_clear_error(entries):
    try:
        triggers = parse_triggers(entries, LABELS)
    except EmotionError as error:
        assert "trigger" in str(error)
    else:
        assert all(trigger.is_met([felt("sad")]) in (True, False) for trigger in triggers)
