from collections import Counter
from datetime import datetime, timezone

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from rasa_emotion import Window
from rasa_emotion.report.outcomes import Outcome
from rasa_emotion.report.ranking import Ranking, chance_of_at_least, wilson
from rasa_emotion.report.scoring import scored
from rasa_emotion.report.shortlist import Shortlist
from rasa_emotion.report.timeline import HOUR, timeline
from tests.report.logs import PLANTED, START, TEXTS, Log, traffic
from tests.report.reporting import detector, sessions, tally_of


def blamed(*logs):
    ranking = tally_of(sessions(*logs)).responses
    return {name: (ranking.turned[name], count) for name, count in ranking.answers.items()}


def test_all_replies_between_a_calm_and_an_upset_message_are_counted_once():
    log = Log().user("happy").bot("a").bot("b").bot("a").user("sad")
    assert blamed(log) == {"a": (1, 1), "b": (1, 1)}


def test_a_user_who_was_already_upset_blames_nothing():
    assert blamed(Log().user("sad").bot("a").user("angry").bot("b").press("x").user("angry")) == {}


def test_a_curt_word_after_anger_is_not_calm():
    log = Log().user("angry").user("angry").user("neutral", "no").bot("a").user("angry")
    assert blamed(log) == {}


def test_a_user_who_arrives_angry_does_not_blame_the_greeting():
    assert blamed(Log().bot("hi").user("angry"), Log().press("greet").bot("hi").user("angry")) == {}


def test_a_button_is_a_calm_answer():
    log = Log().press("greet").bot("menu").press("track").bot("ask").press("yes").bot("late")
    assert blamed(log.user("angry")) == {"ask": (0, 1), "late": (1, 1)}


def test_blame_stops_at_a_new_session_and_a_restart():
    log = Log().user("neutral").bot("a").session().user("angry").user("neutral").bot("b")
    assert blamed(log.add("restart").user("angry")) == {}


def test_a_custom_actions_text_goes_under_its_name_and_a_persons_under_none():
    log = Log().user("neutral").add("action", name="action_look_up").add("bot", text="No.")
    log.add("action", name="action_listen").add("bot", text="Typed by a colleague")
    assert blamed(log.user("angry")) == {"action_look_up": (1, 1)}


def test_the_intent_is_that_of_the_calm_message():
    log = Log().user("neutral", intent="refund").bot("a").user("angry", intent="complain")
    assert [rank.name for rank in tally_of(sessions(log)).intents.ranks()] == ["refund"]


def test_reminders_buttons_and_copies_are_not_messages():
    log = Log().user("neutral").bot("a").user("angry")
    log.events.append({**log.events[-1], "timestamp": START + 100})
    log.press("yes").add("user", text="EXTERNAL: remind", metadata={"is_external": True})
    tally = tally_of(sessions(log, log))
    assert (tally.messages, tally.conversations, tally.responses.all_answers) == (2, 1, 1)


def test_rare_responses_do_not_top_the_list():
    ranking = Ranking()
    for name, turned, calm in [
        ("1of1", 1, 0),
        ("2of2", 2, 0),
        ("bad", 200, 800),
        ("ok", 300, 4700),
    ]:
        for outcome in [True] * turned + [False] * calm:
            ranking.add([name], outcome)
    found = [(rank.name, rank.stands_out) for rank in ranking.ranks()]
    assert found == [("bad", True), ("ok", False), ("2of2", False), ("1of1", False)]


def test_a_small_log_can_still_name_a_response():
    logs = [Log().user("neutral").bot("ok").user("neutral").bot("bad").user("angry")]
    logs += [Log().user("neutral").bot("bad").user("angry") for _ in range(5)]
    logs += [Log().user("neutral").bot("ok").user("neutral") for _ in range(20)]
    (top,) = tally_of(sessions(*logs)).responses.ranks()
    assert (top.name, top.stands_out) == ("bad", True)


@pytest.mark.parametrize("seed", range(3))
def test_only_the_planted_response_stands_out(seed):
    ranks = tally_of(sessions(*traffic(800, seed=seed))).responses.ranks()
    assert [rank.name for rank in ranks if rank.stands_out] == [PLANTED] == [ranks[0].name]


@given(st.integers(0, 300), st.integers(1, 300), st.integers(0, 100))
def test_the_statistics_agree_with_scipy(hits, more, percent):
    trials, rate = max(hits, more), percent / 100
    expected = stats.binomtest(hits, trials).proportion_ci(method="wilson")
    assert wilson(hits, trials) == pytest.approx(tuple(expected), abs=1e-6)
    tail = stats.binom.sf(hits - 1, trials, rate)
    assert chance_of_at_least(hits, trials, rate) == pytest.approx(tail, abs=1e-9)


@pytest.mark.parametrize(
    ("after", "outcome"),
    [
        (lambda log: log, Outcome.LEFT),
        (lambda log: log.user("happy"), Outcome.RECOVERED),
        (lambda log: log.user("neutral").user("neutral"), Outcome.RECOVERED),
        (lambda log: log.user("neutral", "no"), Outcome.STAYED_LOW),
        (lambda log: log.user("happy").user("angry"), Outcome.STAYED_LOW),
        (lambda log: log.user("neutral", "yes").add("pause"), Outcome.HANDED_OVER),
        (lambda log: log.session().user("happy"), Outcome.LEFT),
    ],
)
def test_what_came_after_a_trigger(after, outcome):
    log = after(Log().user("angry").user("angry").offer())
    ((firing, counts),) = tally_of(sessions(log)).triggers.items()
    assert (firing.action, counts) == ("utter_offer_human", {outcome: 1})


def test_a_trigger_for_happy_users_has_nothing_to_recover_from():
    log = Log().user("happy").bot("utter_rate_us", trigger="happy, 1 in a row").user("happy")
    assert list(tally_of(sessions(log)).triggers.values()) == [{Outcome.NOT_UPSET: 1}]


def test_endings_and_the_worst_conversations():
    tally = tally_of(
        sessions(
            Log("mended").user("angry").user("happy"),
            Log("fine").user("neutral"),
            Log("lost").user("angry").user("sad").press("bye"),
        )
    )
    assert tally.endings == {"happy": 1, "neutral": 1, "sad": 1}
    assert (tally.ever_upset, tally.ended_upset) == (2, 1)
    assert [each.sender for each in tally.worst.items()] == ["lost", "mended"]


def test_only_messages_with_no_reading_are_scored_unless_all_are_asked_for():
    log = Log().user("happy", TEXTS["angry"]).bot("a", "Sorry.").user("sad", stored=False)
    (kept,), (redone,) = (scored(sessions(log), detector(), rescore=flag) for flag in (False, True))
    reading = detector().predict(Window(TEXTS["angry"], "Sorry.", TEXTS["sad"]))
    assert kept.emotions[1].scores == reading.scores
    assert (kept.emotions[0].label, redone.emotions[0].label) == ("happy", "angry")


def test_a_foreign_emotion_key_is_not_taken_for_a_reading():
    log = Log().user("angry")
    log.events[-1]["parse_data"]["emotion"]["mood"] = "low"
    tally = tally_of(sessions(log))
    assert (tally.stored, tally.labels) == (0, {"angry": 1})


@given(st.lists(st.integers(0, 5000), min_size=1), st.sampled_from([1, 10, 100]))
def test_the_timeline_keeps_every_message(offsets, stretch):
    hours = {START // HOUR + offset * stretch: Counter(sad=2) for offset in offsets}
    periods = timeline(hours).periods
    assert sum(counts["sad"] for counts in periods.values()) == 2 * len(hours)
    assert len(periods) <= 125


def test_weeks_start_on_monday():
    found = timeline({START // HOUR + 24 * day: Counter(sad=1) for day in (2, 6, 100)})
    assert found.unit == "week"
    assert found.periods[datetime(2024, 3, 4, tzinfo=timezone.utc)] == {"sad": 2}


@given(st.lists(st.integers(0, 20)), st.integers(1, 5))
def test_a_shortlist_keeps_the_top_distinct_items(numbers, size):
    shortlist = Shortlist(size)
    for number in numbers:
        shortlist.offer(number, number, key=number)
    assert shortlist.items() == sorted(set(numbers), reverse=True)[:size]
