import pytest

from tests.cli.invoking import invoke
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
from tests.report.logs import PLANTED, Log, save, traffic


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    with chromium() as browser:
        folder = tmp_path_factory.mktemp("page")
        worst = Log(MARKUP[:50]).user("neutral", "x" * 400, MARKUP).bot(MARKUP, MARKUP)
        worst.user("angry", MARKUP).user("angry").bot("utter_offer_human", trigger=MARKUP)
        for _ in range(4):
            worst.user("angry")
        odd = Log("odd").user("<img src=x>$^$", "a label of another model")
        source = save(folder / "trackers.json", [*traffic(600), worst, odd])
        invoke("report", source, "--out", folder / "report.html")
        browser.get((folder / "report.html").as_uri())
        yield browser


def test_it_names_the_planted_response_first(page):
    assert texts(page, "#finding code") == [PLANTED]
    assert texts(page, "#responses tbody code")[0] == PLANTED
    assert texts(page, "#intents tbody code")[0] == "ask_0"
    assert texts(page, "#figures dd")[:2] == ["3,008", "602"]


def test_it_has_its_charts_and_transcripts(page):
    counts = [len(texts(page, f"#{part} svg")) for part in ("time", "endings", "worst")]
    assert counts == [2, 1, 10]
    assert texts(page, "#triggers caption") == ["Fired 1 time"]
    closed = page.find_elements("css selector", "details")[1]
    assert not closed.find_element("css selector", ".transcript").is_displayed()
    closed.find_element("css selector", "summary").click()
    assert closed.find_element("css selector", ".transcript").is_displayed()


def test_markup_stays_text(page):
    assert texts(page, "details:first-of-type .transcript p")[1:3] == [MARKUP, MARKUP]
    assert texts(page, "summary strong")[0] == MARKUP[:50]
    assert not texts(page, "script, img")
    assert page.title == "Where users get upset"


def test_it_loads_nothing_and_logs_no_error(page):
    assert loaded(page) == []
    assert page.get_log("browser") == []


@pytest.mark.parametrize("size", [DESKTOP, PHONE])
def test_it_fits_the_screen(page, size):
    resize(page, *size)
    assert fits_its_width(page)
    charts = page.find_elements("css selector", "#time svg")
    assert [chart.is_displayed() for chart in charts] == [size == DESKTOP, size == PHONE]
