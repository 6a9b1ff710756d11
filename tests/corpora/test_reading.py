import csv
import io
import json
import os
import threading
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rasa_emotion import EmotionError, Window
from rasa_emotion.corpora import read_examples

EMOCONTEXT = "id\tturn1\tturn2\tturn3\tlabel\r\n"
TABLE = 'turn1,turn2,turn3,label\nhi,"Late, sorry.","a ""great"" café",angry\n,,ok 😀,happy\n'
ROWS = [(("hi", "Late, sorry.", 'a "great" café'), "angry"), (("", "", "ok 😀"), "happy")]


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("files")

    def read(content, name="chats.csv", **options):
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_examples(folder / name, **options))

    return read


def rows(examples):
    return [(example.window.turns, example.label) for example in examples]


def messages(examples):
    return [example.window.current for example in examples]


def resaved(**dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(csv.reader(io.StringIO(TABLE)))
    return text.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        TABLE,
        "\ufeff" + TABLE,
        TABLE.replace("\n", "\r"),
        TABLE.replace("\n", "\n,,,\n\n"),
        TABLE.replace("\n", ",,\n"),
        TABLE.replace("turn", "Turn ").replace("label", " EMOTION").replace("angry", "Anger "),
        TABLE.replace("turn1,turn2,turn3", "earlier,bot_reply,message"),
        "Chats of March,,,\nExported,yesterday\n\n" + TABLE,
        "Message\n" + TABLE,
        "sep=;\n" + resaved(delimiter=";"),
        resaved(delimiter="|"),
        resaved(delimiter="\t"),
        resaved(delimiter="\t", quoting=csv.QUOTE_ALL),
        'turn1, turn2, turn3, label\nhi, "Late, sorry.", "a ""great"" café", angry\n,,ok 😀,joy',
    ],
)
def test_tables_as_people_save_them_read_alike(read, content):
    assert rows(read(content)) == ROWS


def test_joined_files_skip_the_second_header(read):
    assert rows(read(("\ufeff" + TABLE) * 2)) == ROWS * 2


def test_emocontext_gives_ids_labels_and_places(read):
    [example] = read(EMOCONTEXT + "7\tHi\tHello 😀\tFINE\tothers\r\n", "train.txt")
    assert example.window == Window("Hi", "Hello 😀", "FINE")
    assert (example.id, example.label) == ("7", "neutral")
    assert example.place.endswith("train.txt, line 2")


def test_emocontext_may_be_unlabelled(read):
    content = "id\tturn1\tturn2\tturn3\r\n0\ta\tb\tc\r\n"
    assert rows(read(content, "test.txt")) == [(("a", "b", "c"), None)]
    with pytest.raises(EmotionError, match="test.txt, line 2: the row has no label"):
        read(content, "test.txt", labelled=True)


TYPED = st.sampled_from(['"a', 'a"', '"a"', '"a, b"', '"a" b', 'a "b" c', '"', "a", "'-'", ""])


@given(st.lists(st.tuples(TYPED, TYPED, TYPED), min_size=1, max_size=4))
def test_emocontext_keeps_quotes_as_typed(read, windows):
    lines = ("\t".join([str(n), *turns, "sad\r\n"]) for n, turns in enumerate(windows))
    assert rows(read(EMOCONTEXT + "".join(lines), "dev.txt")) == [(w, "sad") for w in windows]


@pytest.mark.parametrize("row", ['0\t"a\tb"\tc\tsad\n', '0\ta\tb\t"c\tsad\n1\ta\tb\tc"\tsad\n'])
def test_two_stray_quotes_join_nothing(read, row):
    expected = [tuple(line.split("\t")[1:4]) for line in row.splitlines()]
    assert [example.window.turns for example in read(EMOCONTEXT + row, "dev.txt")] == expected


def test_a_spreadsheets_tsv_may_hold_line_breaks(read):
    examples = read('label\ttext\nsad\t"one\ntwo"\nsad\tthree\n', "chats.tsv")
    assert messages(examples) == ["one\ntwo", "three"]
    assert examples[1].place.endswith("line 4")


def test_one_column_keeps_its_commas(read):
    assert messages(read('text\nno, text\n"yes, really"\n')) == ["no, text", "yes, really"]


def test_other_columns_are_ignored(read):
    [example] = read(",user,text,reply,votes,Conversation ID,label\n0,bob,hi,Hello,3,c1,Bored\n")
    assert rows([example]) == [(("", "", "hi"), "bored")]
    assert example.conversation == "c1"


def test_a_row_is_never_taken_for_the_header(read):
    assert messages(read("who,kind,message\nbot,text,hello\n")) == ["hello"]
    with pytest.raises(EmotionError, match="no header"):
        read("who,kind,body\nbot,text,hello\nbob,text,hi\n")


def test_a_long_message_is_read_whole(read):
    assert messages(read(f"text,label\n{'a' * 200_000},sad\n")) == ["a" * 200_000]


def test_plain_text_is_one_message_a_line(read):
    lines = ["message", '"no", I said', "[wait] {what}"]
    assert messages(read("\r\n\r\n".join(lines), "chats.txt")) == lines


def test_json_lines_give_votes_and_paraphrases(read):
    record = {"id": 0, "Text": "ugh", "label": "Anger", "votes": {"anger": 3, "others": 1}}
    lines = [record | {"paraphrases": ["argh"]}, {"turns": ["Hello", "hi"], "label": None}]
    first, second = read("\n\n".join(map(json.dumps, lines)), "chats.txt")
    assert (first.id, first.label, first.paraphrases) == ("0", "angry", ("argh",))
    assert first.votes == {"angry": 0.75, "neutral": 0.25}
    assert rows([second]) == [(("", "Hello", "hi"), None)]


def test_a_json_list_of_rows_is_read(read):
    content = json.dumps([{"text": "hi", "label": "joy"}], indent=2)
    assert rows(read(content, "chats.json")) == [(("", "", "hi"), "happy")]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "text,label\nhi,sad\nwell, no,sad\n", "line 3: the header has 2 columns"),
        ("a.csv", 'text,label\n"hi,sad\nho,sad\n', "line 2: a quote is not closed"),
        ("a.csv", 'text,label\n"a\nb",sad\nhi,glad\n', "line 4: the label 'glad' is not one"),
        ("a.csv", "text,label\nhi, \n", "line 2: the row has no label"),
        ("a.csv", "text,message,label\n", "line 1: 'text' and 'message' name the same"),
        ("a.csv", "turn1,turn2,turn3,turn4\n", "line 1: a window has three turns"),
        ("a.csv", "text,label\nhi,sad\ncafé,sad\n".encode("cp1252"), "line 3: this is not UTF-8"),
        ("a.csv", "text,label\nhi,sad\n".encode("utf-16"), "line 1: this is not UTF-8"),
        ("a.csv", "text,label\n", "has no rows"),
        ("a.csv", "", "has no rows"),
        ("a.txt", EMOCONTEXT + '0\t"a\tb\tsad\r\n', "line 2: the header has 5 columns"),
        ("a.txt", "0\ta\tb\tc\tsad\n", "no header"),
        ("a.xlsx", b"PK", "Save the sheet as CSV"),
        ("a.jsonl", '{"text": "a", "label": "sad"}\n{"text": \n', "line 2: this is not valid JSON"),
        ("a.jsonl", '"hi"', "line 1: a row is an object"),
        ("a.jsonl", '{"body": "a"}', "line 1: the row has no message"),
        ("a.jsonl", '{"text": ["a"]}', "line 1: the current turn must be text"),
        ("a.jsonl", '{"turns": ["a", "b", "c", "d"]}', "line 1: A window has one to three"),
        ("a.jsonl", '{"text": "a", "votes": {"sad": -1}}', "line 1: `votes`"),
        ("a.jsonl", '{"text": "a", "paraphrases": "b"}', "line 1: `paraphrases`"),
    ],
)
def test_a_fault_names_the_file_and_line(read, name, content, message):
    with pytest.raises(EmotionError, match=f"{name}.*{message}"):
        read(content, name, labelled=True, labels=["neutral", "sad"])


def test_a_missing_file_or_a_folder_is_named(tmp_path):
    with pytest.raises(EmotionError, match="gone.csv: there is no such file"):
        read_examples(tmp_path / "gone.csv")
    with pytest.raises(EmotionError, match="is a folder"):
        read_examples(tmp_path)


PIECES = ["text", "label", '"', ",", "\t", ";", "\n", "\r", "[", "]", "{", "}", ":", "1", " ", "\0"]


@given(st.lists(st.sampled_from(PIECES)).map("".join), st.sampled_from(["csv", "txt", "json"]))
def test_any_file_is_read_or_refused_by_name(read, content, suffix):
    for start in ("", "text\tlabel\n", "text\n", '[[{"utterance":'):
        try:
            assert read(start + content, f"any.{suffix}")
        except EmotionError as error:
            assert f"any.{suffix}" in str(error)


def test_a_pipe_loses_no_rows(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    content = "text\tlabel\n" + "hi\tsad\n" * 100
    threading.Thread(target=pipe.write_text, args=[content], daemon=True).start()
    assert messages(read_examples(pipe)) == ["hi"] * 100


@pytest.mark.parametrize(
    ("header", "row"), [("text,id\n", "%s,1\n"), ("text\tid\n", "%s\t1\n"), ("", '{"text":"%s"}\n')]
)
def test_a_file_is_never_held_in_memory(tmp_path, header, row):
    (path := tmp_path / "big").write_text(header + row % ("a" * 2000) * 2000)
    tracemalloc.start()
    try:
        assert sum(1 for _ in read_examples(path)) == 2000
        assert tracemalloc.get_traced_memory()[1] < path.stat().st_size / 5
    finally:
        tracemalloc.stop()
