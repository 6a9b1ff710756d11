import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as reference

from rasa_emotion.evaluation import metrics

PAIRS = st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=1, max_size=30)


@given(PAIRS, st.integers(0, 3))
def test_metrics_agree_with_scikit_learn(pairs, neutral):
    gold, predicted = zip(*pairs, strict=True)
    labels = [0, 1, 2, 3]
    emotions = [label for label in labels if label != neutral]
    _, recall, f1, _ = reference.precision_recall_fscore_support(
        gold, predicted, labels=emotions, average="micro", zero_division=0
    )
    assert metrics.accuracy(gold, predicted) == reference.accuracy_score(gold, predicted)
    assert metrics.emotion_f1(gold, predicted, neutral) == pytest.approx(f1)
    assert (metrics.emotion_recall(gold, predicted, neutral) or 0) == pytest.approx(recall)

    confusion = metrics.confusion_matrix(gold, predicted, 4)
    assert (confusion == reference.confusion_matrix(gold, predicted, labels=labels)).all()
    ours = [(s.precision, s.recall, s.f1, s.rows) for s in metrics.label_scores(confusion)]
    theirs = reference.precision_recall_fscore_support(
        gold, predicted, labels=labels, zero_division=0
    )
    assert np.allclose(ours, np.transpose(theirs))


def test_false_alarms_are_a_share_of_the_neutral_rows():
    assert metrics.false_alarm_rate([0, 0, 0, 0, 1, 2], [0, 0, 0, 3, 0, 1], 0) == 0.25
    assert metrics.false_alarm_rate([1, 2], [0, 2], 0) is None


def test_without_a_neutral_label_every_label_is_an_emotion():
    assert metrics.emotion_f1([0, 0, 1, 1], [0, 0, 1, 0], None) == 0.75


def test_arrays_of_unequal_length_are_refused():
    with pytest.raises(ValueError, match="do not match"):
        metrics.accuracy([0, 1], [0])


def test_calibration_error_weighs_each_bin_by_its_rows():
    error = metrics.expected_calibration_error([1.0, 0.9, 0.95, 0.55], [1, 1, 0, 1])
    assert error == pytest.approx(0.75 * (0.95 - 2 / 3) + 0.25 * 0.45)


def test_the_interval_of_independent_rows_is_the_binomial_one():
    interval = metrics.confidence_intervals([1] * 1000, [1] * 800 + [0] * 200, 0)["accuracy"]
    margin = 1.96 * (0.8 * 0.2 / 1000) ** 0.5
    assert interval == pytest.approx((0.8 - margin, 0.8 + margin), abs=0.003)


def test_repeating_rows_within_conversations_narrows_no_interval():
    gold, predicted = np.random.default_rng(0).integers(0, 4, (2, 50))
    conversations = [str(row // 10) for row in range(500)]
    repeated = metrics.confidence_intervals(gold.repeat(10), predicted.repeat(10), 0, conversations)
    assert repeated == metrics.confidence_intervals(gold, predicted, 0)


def test_a_sample_without_a_false_alarm_claims_no_certainty():
    assert metrics.confidence_intervals([0] * 5, [0] * 5, 0)["false_alarm_rate"] is None


def test_one_conversation_has_no_interval():
    assert set(metrics.confidence_intervals([0, 1], [0, 0], 0, ["a", "a"]).values()) == {None}
