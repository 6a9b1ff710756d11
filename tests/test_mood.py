import pytest
from hypothesis import given
from hypothesis import strategies as st

from rasa_emotion.labels import LABELS, MOOD_WEIGHTS
from rasa_emotion.mood import follow
from rasa_emotion.reading import Reading


def sure(label):
    return Reading(label, 1.0, {label: 1.0})


def after(readings, weights=MOOD_WEIGHTS):
    emotion = None
    for reading in readings:
        emotion = follow(emotion, reading, weights)
    return emotion


@st.composite
def readings(draw):
    odds = draw(st.lists(st.floats(1e-9, 1), min_size=4, max_size=4))
    scores = {label: odd / sum(odds) for label, odd in zip(LABELS, odds, strict=True)}
    label = max(scores, key=scores.get)
    return Reading(label, scores[label], scores)


@pytest.mark.parametrize(
    "labels, streak, mood",
    [
        ("angry", 1, -0.5),
        ("angry angry", 2, -0.75),
        ("angry sad", 1, -0.75),
        ("angry angry neutral", 1, -0.375),
        ("angry happy happy", 2, 0.625),
    ],
)
def test_streak_and_mood(labels, streak, mood):
    emotion = after(map(sure, labels.split()))
    assert (emotion.streak, emotion.mood) == (streak, mood)


def test_a_model_with_other_labels_brings_its_own_weights():
    assert after([sure("afraid")], {"afraid": -0.5}).mood == -0.25


@given(st.lists(readings(), min_size=1, max_size=30))
def test_mood_is_the_exponential_average_of_happy_less_sad_and_angry(history):
    values = [r.scores["happy"] - r.scores["sad"] - r.scores["angry"] for r in reversed(history)]
    mood = after(history).mood
    assert mood == pytest.approx(sum(v / 2 ** (age + 1) for age, v in enumerate(values)))
    assert -1 <= mood <= 1
