import asyncio

import pytest
import rasa.core.test
from rasa.shared.importers.rasa import RasaFileImporter
from rasa.validator import Validator

from tests.plugin.live import ANGRY, EXAMPLE_BOT, FURIOUS, Chat, load

ASK_ORDER = "What's your order number? (Try 1001 or 1002.)"


@pytest.fixture(scope="module")
def shop(example_archive):
    return load(example_archive)


def actions(chat):
    names = [event["name"] for event in chat.events if event["event"] == "action"]
    return [name for name in names if not name.startswith("action_")]


def test_tone_one_intent_gets_two_answers(shop):
    calm, cross = Chat(shop), Chat(shop)
    assert calm.say("where is my order") == ["Sure, let's find it.", ASK_ORDER]
    apology, question = cross.say("where the hell is my order, this is ridiculous")
    assert "sorry you've had to chase" in apology and question == ASK_ORDER
    assert calm.message["intent"]["name"] == cross.message["intent"]["name"] == "track_order"


def test_tone_is_reset_by_a_button(shop):
    assert Chat(shop).say(ANGRY, "/greet") == Chat(shop).say("/greet")


@pytest.mark.parametrize("text", ["great. just great.", "oh wonderful", "wow, thanks a lot"])
@pytest.mark.parametrize("order", ["1001", "1002"])
def test_a_short_reaction_is_answered_in_the_tone_that_was_read(shop, order, text):
    chat = Chat(shop)
    (reply,) = chat.say(f"where is order {order}", text)
    openings = {"angry": "I know", "sad": "I'm sorry", "happy": "Glad", "neutral": "Is there"}
    assert reply.startswith(openings[chat.message["emotion"]["label"]])


def test_path_an_angry_refund_skips_the_policy(shop):
    calm, cross = Chat(shop), Chat(shop)
    calm.say("what is your returns policy?", "/affirm", "1002", "it is too small")
    cross.say("I hate this stupid junk, give me my damn money back")
    forms = ["refund_form"] * 3
    assert actions(calm) == ["utter_refund_policy", *forms, "utter_refund_started"]
    assert actions(cross) == ["utter_refund_at_once", "refund_form"]


def test_trigger_offers_a_person_inside_the_form(shop):
    accepting, declining = Chat(shop), Chat(shop)
    for chat in accepting, declining:
        (offer,) = chat.say("where the hell is my order, this is ridiculous", FURIOUS)
        assert offer.endswith("talk to a person?")
    accepting.say("yes please")
    assert accepting.tracker.is_paused() and accepting.tracker.active_loop_name is None
    assert declining.say("no thanks") == ["All right, let's carry on.", ASK_ORDER]
    assert "arrives today" in declining.say("1002")[0]


def test_a_person_comes_on_request_or_after_the_bots_own_offer(shop):
    for texts in (["where is my order", "can I talk to a human"], ["it arrived broken", "yes"]):
        chat = Chat(shop)
        assert chat.say(*texts)[0].startswith("I'm passing you")
        assert chat.tracker.is_paused()


def test_its_test_stories_pass(shop, tmp_path):
    stories = str(EXAMPLE_BOT / "tests/test_stories.yml")
    evaluation = rasa.core.test.test(
        stories, shop, out_directory=str(tmp_path), e2e=True, disable_plotting=True
    )
    result = asyncio.run(evaluation)
    assert "- story" not in (tmp_path / "failed_test_stories.yml").read_text()
    assert result["accuracy"] == 1


def test_its_data_is_valid():
    paths = (str(EXAMPLE_BOT / name) for name in ("config.yml", "domain.yml", "data"))
    validator = Validator.from_importer(RasaFileImporter(*paths))
    assert validator.verify_nlu(ignore_warnings=False)
    assert validator.verify_story_structure(ignore_warnings=False)
