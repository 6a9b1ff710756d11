import csv
import json

import pytest

from rasa_emotion.corpora import read_examples
from rasa_emotion.errors import EmotionError
from tests.cli.invoking import invoke
from tests.report.logs import DAY, PLANTED, START, Log, save, traffic

FORMULAS = ['=HYPERLINK("x", "y")', "+1", "-_-", "@you", "'=1", "\t=1", 'two\nlines, "quoted" 😠']


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def report(tmp_path):
    def run(logs, *options):
        result = invoke("report", save(tmp_path / "log.json", logs), *options)
        return result, (tmp_path / "report.html").read_text(encoding="utf-8")

    return run


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def rewrite(path, rows):
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)


def test_a_log_from_before_the_plugin_names_the_planted_response(report):
    result, page = report(traffic(600, unscored=0.2))
    assert "Messages: 3,000. Conversations: 600." in result.stdout
    assert f"After {PLANTED}," in result.stdout and f"After <code>{PLANTED}" in page
    assert "Reading" in result.stderr and "100%" in result.stderr
    assert "http" not in page.replace("http-equiv", "")


def test_no_text_leaves_out_messages_echoes_slots_and_senders(report):
    log = Log("secret-sender").user("neutral", "I am secret-name").add("slot", value="secret-slot")
    log.bot("utter_echo", "Hello secret-name").user("angry", "secret-rant")
    log.user(None, '/inform{"pin": "secret-pin"}', "inform", stored=False)
    assert all(f"secret-{word}" in report([log])[1] for word in ("sender", "name", "rant"))
    result, page = report([log], "--no-text")
    assert "secret" not in page + result.output
    assert "utter_echo" in page and "Conversation 1" in page


def test_huge_conversations_make_a_small_page(report):
    logs = [Log(f"{number}" * 9000) for number in range(10)]
    for log in logs:
        for _ in range(40):
            log.user("angry", '"' * 3000).bot("<" * 3000, "&" * 3000).bot("b").bot("c")
    for _ in range(3000):
        logs[0].user("sad")
    page = report(logs)[1]
    assert len(page.encode()) < 2_500_000 and "lines not shown" in page


def test_events_with_only_text_are_enough(tmp_path):
    events = [{"event": "user", "text": "broken \ud83d emoji, I hate this useless bot"}]
    (tmp_path / "bare.json").write_text(json.dumps({"events": events}))
    assert "Messages: 1." in invoke("report", "bare.json", "--uncertain", "a.csv").stdout
    assert "no timestamps" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_since_leaves_out_earlier_conversations(report):
    logs = [Log("a", START - DAY).user("sad"), Log("b", START).user("happy").user("happy")]
    assert "Messages: 2." in report(logs, "--since", "2024-03-04")[0].stdout
    with pytest.raises(EmotionError, match="since 2024-03-05"):
        report(logs, "--since", "2024-03-05")


def test_the_table_has_the_least_certain_windows_once_each(report, tmp_path):
    logs = [Log().user("sad", f"m{n}", confidence=n / 10) for n in (9, 4, 6, 4, 5)]
    report(logs, "--uncertain", "fix.csv", "--rows", 3)
    rows = [(row["current"], row["label"], row["guess"]) for row in table(tmp_path / "fix.csv")]
    assert rows == [("m4", "", "sad"), ("m5", "", "sad"), ("m6", "", "sad")]


def test_formulas_stay_text_and_read_back_once_corrected(report, tmp_path):
    logs = [Log("=A1").user("sad", text).bot("a", text).user("sad", text) for text in FORMULAS]
    report(logs, "--uncertain", "fix.csv")
    rows = table(tmp_path / "fix.csv")
    assert not any(cell.startswith(tuple("=+-@\t")) for row in rows for cell in row.values())
    with pytest.raises(EmotionError, match="line 2: the row has no label"):
        invoke("adapt", "--examples", "fix.csv", "--out", "model")
    rewrite(tmp_path / "fix.csv", [{**row, "label": "angry"} for row in rows])
    examples = list(read_examples("fix.csv", labelled=True))
    expected = [turns for text in FORMULAS for turns in [("", "", text), (text,) * 3]]
    assert [example.window.turns for example in examples] == expected
    invoke("adapt", "--examples", "fix.csv", "--out", "model")


def test_a_table_is_replaced_only_while_it_has_no_labels(report, tmp_path):
    for _ in range(2):
        report([Log().user("happy")], "--uncertain", "fix.csv")
    rewrite(tmp_path / "fix.csv", [{**table(tmp_path / "fix.csv")[0], "label": "sad"}])
    with pytest.raises(EmotionError, match="would be lost"):
        report([Log().user("happy")], "--uncertain", "fix.csv")
    assert table(tmp_path / "fix.csv")[0]["label"] == "sad"


@pytest.mark.parametrize(
    ("logs", "options", "message"),
    [
        ([], [], "There are no conversations in log.json"),
        ([Log().press("greet")], [], "No user has typed a message in log.json"),
        ([], ["--out", "log.json"], "--out would overwrite"),
        ([], ["--out", "a.csv", "--uncertain", "a.csv"], "--uncertain would overwrite"),
        ([], ["--uncertain", "a.xlsx"], "ends in .csv"),
        ([], ["--uncertain", "a.csv", "--no-text"], "does not go with"),
        ([], ["--out", "."], "cannot be written"),
    ],
)
def test_a_mistake_is_named_and_the_last_page_is_kept(report, tmp_path, logs, options, message):
    (tmp_path / "report.html").write_text("last week")
    with pytest.raises(EmotionError, match=message):
        report(logs, *options)
    assert (tmp_path / "report.html").read_text() == "last week"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["log.json", "report.html"]


@pytest.mark.parametrize(("source", "fault"), [("x.yml", "does not exist"), (".", "is a folder")])
def test_a_source_that_is_no_file(source, fault):
    with pytest.raises(EmotionError, match=fault):
        invoke("report", source)
