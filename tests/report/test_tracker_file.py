import json
import tracemalloc
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rasa_emotion.errors import EmotionError
from rasa_emotion.report import tracker_file
from rasa_emotion.report.conversations import conversations
from rasa_emotion.report.sources import open_store
from tests.report.logs import Log, save, traffic
from tests.report.reporting import read, tally_of

LAYOUTS = {
    "list": lambda records: json.dumps(records),
    "indented": lambda records: "\ufeff" + json.dumps(records, indent=2).replace("\n", "\r\n"),
    "lines": lambda records: "\n".join(json.dumps(each, ensure_ascii=False) for each in records),
    "joined": lambda records: "[]" + "".join(json.dumps([each]) for each in records),
}


@given(st.lists(st.text(), max_size=3), st.sampled_from(list(LAYOUTS)), st.integers(1, 200))
def test_any_layout_reads_alike_wherever_the_chunks_end(tmp_path_factory, texts, layout, chunk):
    path = tmp_path_factory.getbasetemp() / "layout.json"
    records = [Log().user("sad", text).record for text in texts]
    path.write_bytes(LAYOUTS[layout](records).encode())
    with mock.patch.object(tracker_file, "CHUNK", chunk):
        assert [each.messages[0].window.current for each in read(path)] == texts


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'[{"events": []},\n{"events": [private}]', "line 2, is not valid JSON"),
        (b'[{"events": []},\n\n{"events": [{"text": "private', "line 3, is not valid JSON"),
        (b'[{"events": []}', "Expecting ',' or ']'"),
        (b"text,label\nprivate,sad", "line 1, is not valid JSON"),
        ('[{"events": []}]'.encode("utf-16"), "is not UTF-8"),
        (b"[" * 100_000, "nested too deeply"),
        (b'[{"events": []}, {"private": 1}]', "item 2 is not a tracker"),
        (b'{"events": null}', "include_events=ALL"),
        (b'{"events": ["private"]}', "item 1, event 1 is not a Rasa event"),
        (b'{"events": [{"event": "user", "text": ["private"]}]}', "`text` should be text"),
        (b'{"events": [{"event": "bot", "metadata": 3}]}', "`metadata` should be an object"),
        (b'{"events": [{"event": "user", "timestamp": 1709510400000}]}', "seconds since 1970"),
    ],
    ids=range(12),
)
def test_a_malformed_file_is_named_with_the_place_and_no_text(tmp_path, content, message):
    (tmp_path / "bad.json").write_bytes(content)
    with pytest.raises(EmotionError, match=f"bad.json.*{message}") as error:
        read(tmp_path / "bad.json")
    assert "private" not in str(error.value)


def test_memory_does_not_grow_with_the_file(tmp_path, monkeypatch):
    monkeypatch.setattr(tracker_file, "CHUNK", 10_000)
    tally_of([])
    peaks = []
    for count in 500, 2000:
        store = open_store(save(tmp_path / "log.json", traffic(count)), 1)
        tracemalloc.start()
        assert tally_of(conversations(store.trackers)).messages == 5 * count
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.4 * peaks[0]
