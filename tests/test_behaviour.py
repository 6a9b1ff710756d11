"""The default model against the frozen suite in tests/behaviour."""

from functools import partial

import pytest

from rasa_emotion import Detector
from training.behaviour import behaviour
from training.quality import labels_of


@pytest.fixture(scope="module")
def scores():
    return behaviour(partial(labels_of, Detector.load()))


@pytest.mark.parametrize(
    ("part", "target"), [("overall", 0.9), ("pairs", 0.8), ("invariance", 0.98)]
)
def test_the_default_model_meets_its_target(scores, part, target):
    assert scores[part] >= target
