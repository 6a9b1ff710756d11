"""The chat page in Chromium, served by `rasa run` with the example bot."""

import sys

import pytest
from selenium.webdriver.support.wait import WebDriverWait

from tests.plugin.live import ANGRY, EXAMPLE_BOT, FURIOUS, HAPPY, Server, copy_bot, free_port, train
from tests.report.browser import (
    DESKTOP,
    MARKUP,
    PHONE,
    chromium,
    fits_its_width,
    loaded,
    resize,
    texts,
)


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    bot = copy_bot(EXAMPLE_BOT, tmp_path_factory.mktemp("chat"))
    train(bot)
    port = free_port()
    command = [sys.executable, "-m", "rasa", "run", "-i", "127.0.0.1", "-p", port]
    with Server([*command, "--connector", "chat.channel.ChatPage"], port, bot) as server:
        server.wait()
        yield server


@pytest.fixture
def page(browser, server):
    resize(browser, *DESKTOP)
    browser.get_log("browser")
    browser.get(f"{server.url}/webhooks/chat/")
    return browser


def settle(page):
    WebDriverWait(page, 120, 0.05).until(lambda _: not texts(page, ".waiting"))


def say(page, *messages):
    for message in messages:
        page.find_element("css selector", "input").send_keys(message + "\n")
    settle(page)


def test_each_message_shows_its_emotion_and_moves_the_mood_line(page):
    say(page, HAPPY)
    assert float(texts(page, "#mood")[0]) > 0
    say(page, ANGRY)
    assert [words.split()[0] for words in texts(page, ".emotion")] == ["happy", "angry"]
    dots = page.find_elements("css selector", "circle")
    first, second = (float(dot.get_attribute("cy")) for dot in dots)
    assert first < second
    assert sorted(texts(page, "#scores dt")) == ["angry", "happy", "neutral", "sad"]
    assert not texts(page, ".trigger")


def test_a_trigger_shows_before_its_offer_and_a_restart_clears_the_mood(page):
    say(page, ANGRY, FURIOUS)
    assert texts(page, ".trigger") == ["Trigger fired: angry, 2 in a row → utter_offer_human"]
    assert texts(page, ".trigger + .bot")[0].endswith("talk to a person?")
    say(page, "yes please")
    assert texts(page, ".paused") and len(texts(page, ".trigger")) == 1
    say(page, "/restart")
    assert texts(page, "#mood") == ["0.00"] and not texts(page, "circle, .error")


def test_a_button_sends_its_payload_and_has_no_emotion(page):
    say(page, "can I get a refund")
    page.find_element("css selector", ".bot button").click()
    settle(page)
    assert texts(page, ".user")[-1] == "Yes" and len(texts(page, "circle")) == 1
    assert "order number" in texts(page, ".bot")[-1]


def test_markup_stays_text_in_a_message_and_in_the_bots_echo(page):
    say(page, MARKUP, '/give_order_id{"order_id": "<img src=x>"}')
    assert texts(page, ".user p")[0] == MARKUP
    assert "Order <img src=x> has left" in texts(page, ".bot")[-1]
    assert not texts(page, "#log img, #log script") and page.title == "Shop support"


@pytest.mark.parametrize("size", [DESKTOP, PHONE])
def test_it_fits_the_screen_and_loads_nothing_from_elsewhere(page, server, size):
    resize(page, *size)
    page.find_element("css selector", "#ideas button").click()
    say(page, "x" * 120)
    assert fits_its_width(page) and page.find_element("css selector", "svg").is_displayed()
    assert loaded(page) and all(url.startswith(f"{server.url}/") for url in loaded(page))
    assert page.get_log("browser") == []


def test_a_refusal_and_a_lost_connection_are_shown(page):
    page.execute_script("send('x'.repeat(2001))")
    settle(page)
    page.set_network_conditions(offline=True, latency=0, throughput=0)
    try:
        say(page, "hello")
    finally:
        page.delete_network_conditions()
    too_long, lost = texts(page, ".error")
    assert "2000 characters" in too_long and "does not answer" in lost
