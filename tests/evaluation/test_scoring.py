from itertools import count, islice

import pytest

from rasa_emotion import Detector, EmotionError, Window
from rasa_emotion.bulk import CHUNK, cores
from rasa_emotion.corpora import Example
from rasa_emotion.evaluation.scoring import score, with_readings

MESSAGES = ["I love it!", "you useless idiot", "what time is it", "I feel so lonely", "ok", "why"]
EXAMPLES = [Example(Window("I hate this", "Sorry.", text), "sad", id=text) for text in MESSAGES]


@pytest.fixture(scope="module")
def detector():
    return Detector.load()


def test_the_worst_errors_give_the_right_label_least(detector):
    readings = {example.id: detector.predict(example.window) for example in EXAMPLES}
    wrong = [text for text in MESSAGES if readings[text].label != "sad"]
    wrong.sort(key=lambda text: readings[text].scores["sad"])
    evaluation = score(detector, EXAMPLES, worst=2)
    assert [mistake.example.id for mistake in evaluation.worst] == wrong[:2]
    assert evaluation.scores["accuracy"] == pytest.approx(1 - len(wrong) / len(MESSAGES))


def test_without_context_only_the_message_is_read(detector):
    rows = list(with_readings(detector, EXAMPLES, context=False))
    assert rows == list(zip(EXAMPLES, detector.predict_many(MESSAGES), strict=True))


def test_readings_come_before_the_examples_end(detector):
    taken = count()
    endless = (Example(Window(current="hi")) for _ in taken)
    assert len(list(islice(with_readings(detector, endless), 3))) == 3
    assert next(taken) <= CHUNK * (2 * cores() + 2)


def test_a_label_that_the_model_lacks_is_refused(detector):
    with pytest.raises(EmotionError, match="line 2: the label 'bored'"):
        score(detector, [Example(Window(current="hm"), "bored", place="line 2")])
