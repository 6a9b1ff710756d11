import pytest

from rasa_emotion.encoding.cleaning import clean
from rasa_emotion.encoding.social import SocialText

COUNTS = dict.fromkeys(["so", "good", "not", "happy", "bad", "day", "cool", "the", "no"], 1000)

STORED = {
    "see https://example.com/a now": "see <url> now",
    "mail jo@example.com": "mail <email>",
    "hi @support": "hi <user>",
    "call 555-123-4567": "call <phone>",
    "on 12/03/2020": "on <date>",
    "by March 3rd": "by <date>",
    "at 10:30 pm": "at <time>",
    "only 20% off": "only <percent> off",
    "paid $12.50": "paid <money>",
    "order 42": "order <number>",
    "#nothappy": "<hashtag> not happy </hashtag>",
    "#BadDay": "<hashtag> bad day </hashtag>",
    "it is VERY LATE now": "it is <allcaps> very late </allcaps> now",
    "sooooo goooood": "so <elongated> good <elongated>",
    "what?!?!": "what ? ! <repeated>",
    "it is *very* late": "it is very <emphasis> late",
    "f**k this": "f**k <censored> this",
    "I can't, you won't and we're done": "i can not , you will not and we are done",
    "fine :) or :-( or :D": "fine <happy> or <sad> or <laugh>",
}


def tokens(text):
    return " ".join(SocialText(COUNTS).tokens(clean(text, 200)))


@pytest.mark.parametrize(("text", "expected"), STORED.items())
def test_each_kind_of_tag(text, expected):
    assert tokens(text) == expected


def test_emoticons_typed_with_a_non_breaking_hyphen():
    assert tokens("yes :\u2011) no :\u2011( ha :\u2011D") == "yes <happy> no <sad> ha <laugh>"


def test_a_heart_is_not_a_number():
    assert tokens("thanks <3") == "thanks <heart>"


def test_ekphrasis_itself_gives_the_stored_outputs(monkeypatch):
    from ekphrasis.classes import preprocessor, segmenter, spellcorrect, tokenizer
    from ekphrasis.dicts.emoticons import emoticons

    for module in (segmenter, spellcorrect):
        monkeypatch.setattr(module, "read_stats", lambda _, size: COUNTS if size == 1 else {})
    original = preprocessor.TextPreProcessor(
        normalize="url email percent money phone user time date number".split(),  # noqa: SIM905
        annotate={"hashtag", "allcaps", "elongated", "repeated", "emphasis", "censored"},
        unpack_hashtags=True,
        unpack_contractions=True,
        tokenizer=tokenizer.SocialTokenizer(lowercase=True).tokenize,
        dicts=[emoticons],
    )
    assert {text: " ".join(original.pre_process_doc(text)) for text in STORED} == STORED
