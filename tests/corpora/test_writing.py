import csv
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rasa_emotion import EmotionError, Window
from rasa_emotion.corpora import Example, read_examples
from rasa_emotion.corpora.writing import write_csv, write_examples, write_submission

TEXT = st.text("=+-@'\",;\t\r\n \\aé😀\u2028", max_size=6)
EXAMPLES = st.lists(
    st.builds(
        Example,
        st.builds(Window, TEXT, TEXT, TEXT),
        label=st.sampled_from([None, "sad", "bored"]),
        id=st.sampled_from(["1", "-7", "=a"]),
        conversation=st.sampled_from(["", "+4412"]),
    ),
    min_size=1,
    max_size=4,
)
HELLO = Example(Window(current="hello"), "neutral")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("written")


def read_back(path):
    return [replace(example, place="") for example in read_examples(path)]


@given(EXAMPLES, st.sampled_from([None, {"sad": 0.7, "angry": 0.2, "happy": 0.1}]), st.lists(TEXT))
def test_json_lines_read_back_unchanged(folder, examples, votes, paraphrases):
    examples = [replace(each, votes=votes, paraphrases=tuple(paraphrases)) for each in examples]
    write_examples(folder / "a.jsonl", examples)
    assert read_back(folder / "a.jsonl") == examples


@given(EXAMPLES, TEXT)
def test_csv_holds_no_formula_and_reads_back_unchanged(folder, examples, note):
    write_csv(folder / "a.csv", examples, {"note": [note] * len(examples)})
    assert read_back(folder / "a.csv") == examples
    with open(folder / "a.csv", encoding="utf-8-sig", newline="") as file:
        cells = [cell for row in csv.reader(file) for cell in row]
    assert not [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@"))]


def test_a_submission_has_one_line_a_row(tmp_path):
    write_submission(tmp_path / "test.txt", [HELLO, Example(Window('"a', "b\tc", "d\ne"), "sad")])
    assert (tmp_path / "test.txt").read_text() == (
        'id\tturn1\tturn2\tturn3\tlabel\n0\t\t\thello\tothers\n1\t"a\tb c\td e\tsad\n'
    )


@pytest.mark.parametrize("write", [write_examples, write_csv, write_submission])
def test_an_interrupted_write_leaves_the_old_file(tmp_path, write):
    def interrupted():
        yield HELLO
        raise KeyboardInterrupt

    (path := tmp_path / "old").write_text("precious")
    with pytest.raises(KeyboardInterrupt):
        write(path, interrupted())
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_text() == "precious"


def test_a_private_file_stays_private_behind_its_link(tmp_path):
    (path := tmp_path / "private.jsonl").touch(0o600)
    (link := tmp_path / "link.jsonl").symlink_to(path)
    write_examples(link, [HELLO])
    assert read_back(path) == [HELLO]
    assert path.stat().st_mode & 0o777 == 0o600


def test_a_folder_cannot_be_written(tmp_path):
    with pytest.raises(EmotionError, match="cannot be written"):
        write_examples(tmp_path, [HELLO])
