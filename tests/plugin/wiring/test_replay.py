"""A wired bot acts as it did before. `rasa test` cannot show that: it never sees our entity."""

import asyncio
import shutil

import pytest
import rasa
from rasa.core.agent import Agent
from rasa.core.test import test as run_test_stories
from rasa.core.training.interactive import _write_domain_to_file, _write_stories_to_file
from rasa.shared.core.domain import Domain
from rasa.shared.core.events import ActionExecuted, UserUttered

from rasa_emotion.plugin.wiring import guard
from tests.plugin.wiring.shop import append, edit, run, write_shop

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

TED = "  - {name: TEDPolicy, epochs: 30, max_history: 3, random_seed: 1}\n"
CALM = [
    ["hello", "it arrived broken", "yes", "thanks"],
    ["hello", "where is my parcel"],
    ["/greet", "/complain", "sure"],
    ["I want to buy a lamp", "12 High Street", "thanks"],
]
ANGRY = [
    [text if text[0] == "/" else f"{text} you stupid useless idiot, I hate you" for text in texts]
    for texts in CALM
]
TEST_STORIES = """\
stories:
  - story: refund
    steps:
      - {intent: greet, user: hello}
      - action: utter_greet
      - {intent: complain, user: "broken again, I hate you"}
      - action: utter_offer_refund
"""
BAD_WIRING = {
    "entity": ("- emotion:\n      influence_conversation: false", "- emotion"),
    "slot": (
        "emotion:\n    type: text\n    influence_conversation: false",
        "emotion:\n    type: text",
    ),
}


@pytest.fixture(scope="module", autouse=True)
def own_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RASA_CACHE_DIRECTORY", str(tmp_path_factory.mktemp("cache")))
        yield


def shop(folder, *, wired, ted=False):
    write_shop(folder)
    append(folder / "config.yml", TED if ted else "")
    (folder / "test_stories.yml").write_text(TEST_STORIES)
    if wired:
        run("init", folder)
    return folder


def train(bot):
    paths = [str(bot / name) for name in ("domain.yml", "config.yml", "data", "models")]
    return Agent.load(rasa.train(*paths).model)


def replay(agent):
    async def converse(sender, texts):
        for text in texts:
            await agent.handle_text(text, sender_id=sender)
        return await agent.tracker_store.retrieve(sender)

    return [asyncio.run(converse(str(i), texts)) for i, texts in enumerate(CALM + ANGRY)]


def actions(trackers):
    return [[e.action_name for e in t.events if isinstance(e, ActionExecuted)] for t in trackers]


def rasa_test(bot, agent):
    stories = str(bot / "test_stories.yml")
    result = asyncio.run(run_test_stories(stories, agent, e2e=True, disable_plotting=True))
    return result["accuracy"], result["actions"]


@pytest.fixture(scope="module")
def before(tmp_path_factory):
    bot = shop(tmp_path_factory.mktemp("before"), wired=False, ted=True)
    agent = train(bot)
    return bot, agent, replay(agent)


@pytest.fixture(scope="module")
def after(tmp_path_factory):
    bot = shop(tmp_path_factory.mktemp("after"), wired=True, ted=True)
    agent = train(bot)
    return bot, agent, replay(agent)


@pytest.fixture(scope="module")
def actions_without_ted(tmp_path_factory):
    return actions(replay(train(shop(tmp_path_factory.mktemp("plain"), wired=False))))


def test_calm_and_angry_users_get_the_same_actions_after_init(before, after):
    bot, _, trackers = after
    assert run("check", bot).exit_code == 0
    assert actions(trackers) == actions(before[2])
    assert {"utter_refunded", "utter_tracking", "utter_ordered"} <= set(sum(actions(trackers), []))
    labels = {
        entity["value"]
        for tracker in trackers
        for event in tracker.events
        if isinstance(event, UserUttered)
        for entity in event.entities
    }
    assert {"neutral", "angry"} <= labels
    assert trackers[-3].get_slot("emotion") == "angry"


def test_rasa_test_gives_the_same_results_after_init(before, after):
    result = rasa_test(*after[:2])
    assert result == rasa_test(*before[:2])
    assert result[0] == 1


@pytest.mark.parametrize("fault", BAD_WIRING)
def test_without_the_guard_bad_wiring_fails_the_replay_but_not_rasa_test(
    tmp_path, monkeypatch, actions_without_ted, fault
):
    monkeypatch.setattr(guard, "story_breakers", lambda *_: [])
    bot = shop(tmp_path, wired=True)
    edit(bot / "domain.yml", *BAD_WIRING[fault])
    agent = train(bot)
    assert "action_default_fallback" not in actions_without_ted[0]
    assert "action_default_fallback" in actions(replay(agent))[0]
    assert rasa_test(bot, agent)[0] == 1


@pytest.mark.parametrize("fault", BAD_WIRING)
def test_the_guard_stops_bad_wiring_with_the_mend(tmp_path, fault):
    bot = shop(tmp_path, wired=True)
    edit(bot / "domain.yml", *BAD_WIRING[fault])
    with pytest.raises(Exception) as caught:
        train(bot)
    assert "influence_conversation: false" in f"{caught.value} {caught.value.__cause__}"


def test_stories_exported_from_a_wired_bot_pass_check(after, tmp_path):
    bot = shutil.copytree(after[0], tmp_path / "bot", ignore=shutil.ignore_patterns("models"))
    exported, domain = bot / "data/exported.yml", bot / "domain.yml"
    # What `rasa interactive` does when it saves.
    for tracker in after[2]:
        events = [event.as_dict() for event in tracker.events]
        _write_stories_to_file(str(exported), events, Domain.load(domain))
        _write_domain_to_file(str(domain), events, Domain.load(domain))
    assert "emotion: angry" in exported.read_text()
    assert run("check", bot).exit_code == 0
