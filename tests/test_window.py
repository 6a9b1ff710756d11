import pytest

from rasa_emotion import EmotionError, Window


@pytest.mark.parametrize(
    ("given", "turns"),
    [
        ("c", ("", "", "c")),
        (["c"], ("", "", "c")),
        (["b", "c"], ("", "b", "c")),
        (("a", "b", "c"), ("a", "b", "c")),
        (Window("a", "", "c"), ("a", "", "c")),
    ],
)
def test_the_last_turn_is_the_current_message(given, turns):
    assert Window.of(given).turns == turns


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ([], "not 0"),
        (list("abcd"), "not 4"),
        (None, "not NoneType"),
        (b"hi", "not bytes"),
        ({"text": "hi"}, "not dict"),
        (["a", None, "c"], "not NoneType"),
    ],
)
def test_what_is_no_window_is_refused_with_the_cause(given, cause):
    with pytest.raises(EmotionError, match=cause):
        Window.of(given)
