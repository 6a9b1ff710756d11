import pytest
from hypothesis import given
from hypothesis import strategies as st

from rasa_emotion import Window
from rasa_emotion.encoding import BOT, CURRENT, EARLIER, load_encoder
from rasa_emotion.encoding.cleaning import LONGEST_WORD, clean, ends
from rasa_emotion.model_folder import TOKENIZER, read_model

CARD, FILES = read_model("bert")
ENCODER = load_encoder(CARD.encoding, FILES[TOKENIZER])
TEXT = st.builds(str.__mul__, st.text(st.characters(exclude_categories=())), st.integers(1, 300))


def ids(text):
    return ENCODER.encode(Window(current=text))[0].tolist()


def test_the_current_message_comes_first():
    _, turns = ENCODER.encode(Window("one", "two", "three"))
    assert turns.tolist() == [CURRENT] * 3 + [BOT] * 2 + [EARLIER] * 2


def test_a_typed_control_token_is_ordinary_text():
    typed = ids("a [SEP] b [CLS]")[1:-1]
    assert not {CARD.encoding["start_id"], CARD.encoding["end_id"]} & set(typed)


def test_emoji_are_read_as_their_names():
    assert ids("no😡😡😡") == ids("no enraged face")
    assert ids("👍🏽") == ids("thumbs up")


def test_shouting_survives_an_uncased_vocabulary():
    assert ids("WHERE IS IT") != ids("where is it") == ids("Where is it")


def test_cutting_keeps_the_start_and_the_end():
    assert ends("abcdefgh", 5) == "abfgh"
    assert ends([1, 2, 3], 0) == []


@pytest.mark.parametrize("padding", [" " * 5000, "\n" * 5000])
def test_padding_does_not_push_the_words_out(padding):
    assert clean(f"{padding}help{padding}", 100) == "help"


@given(text=TEXT, limit=st.integers(0, 400))
def test_cleaned_text_is_bounded_and_encodable(text, limit):
    cleaned = clean(text, limit)
    assert len(cleaned) <= limit
    assert all(len(word) <= LONGEST_WORD for word in cleaned.split())
    assert b"\0" not in cleaned.encode()


@given(turns=st.tuples(TEXT, TEXT, TEXT))
def test_no_turn_passes_its_budget(turns):
    numbers = ENCODER.encode(Window(*turns))[1].tolist()
    assert all(numbers.count(n) <= budget + 2 for n, budget in enumerate(ENCODER.budgets))
