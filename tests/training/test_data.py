from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rasa_emotion import EmotionError, Window
from rasa_emotion.corpora import Example
from rasa_emotion.corpora.writing import write_examples
from rasa_emotion.reading import softmax
from rasa_emotion.training.calibration import calibrate, mix_weights
from rasa_emotion.training.dataset import draw_epoch, load_dataset, split
from rasa_emotion.training.distant import distant_examples
from rasa_emotion.training.recipe import make_recipe, read_options
from rasa_emotion.training.vectors import read_vectors

LEAST = {"architecture": "bert", "data": "chats.csv", "out": "model"}


@given(names=st.lists(st.sampled_from("abcdefghijkl"), min_size=1), seed=st.integers(0, 99))
def test_no_conversation_is_on_both_sides_of_a_split(names, seed):
    examples = [Example(Window(current=str(n)), conversation=c) for n, c in enumerate(names)]
    train, dev = split(examples, 0.3, seed)
    assert len(train) + len(dev) == len(examples)
    assert not {e.conversation for e in train} & {e.conversation for e in dev}


@pytest.fixture
def voted(tmp_path):
    votes = {"sad": 0.6, "neutral": 0.2, "fear": 0.2}
    sad = Example(Window(current="oh no"), "sad", votes=votes, paraphrases=("oh dear", "alas"))
    plain = [Example(Window(current=str(n)), "neutral", paraphrases=("x",)) for n in range(9)]
    write_examples(tmp_path / "voted.jsonl", [sad, *plain])
    return LEAST | {"data": tmp_path / "voted.jsonl", "dev": tmp_path / "voted.jsonl"}


@pytest.mark.parametrize(("soft", "target"), [(True, [0.25, 0.75]), (False, [0, 1])])
def test_votes_become_soft_labels(voted, soft, target):
    dataset = load_dataset(make_recipe(voted | {"soft_labels": soft}))
    assert dataset.rows[0].target == pytest.approx(target)


@pytest.mark.parametrize("slip", ["angry.", "**Angry**", "others,", "\uff53\uff41\uff44"])
def test_a_mistyped_label_does_not_become_a_label_of_its_own(tmp_path, slip):
    path = tmp_path / "chats.tsv"
    rows = f"text\tlabel\nugh\tangry\nhi\tneutral\nalas\tsad\nhm\t{slip}\noh\t{slip}\n"
    path.write_text(rows, encoding="utf-8")
    with pytest.raises(EmotionError, match=r"chats\.tsv, line 5: the label .* looks like"):
        load_dataset(make_recipe(LEAST | {"data": path, "dev": path}))


def test_labels_may_hold_punctuation(tmp_path):
    path = tmp_path / "chats.tsv"
    path.write_text("text\tlabel\nugh\t-1\nyay\t1\nhi\tmisc.\n")
    dataset = load_dataset(make_recipe(LEAST | {"data": path, "dev": path}))
    assert dataset.labels == ("-1", "1", "misc.")


def test_back_translations_fill_up_only_the_rare_label(voted):
    recipe = make_recipe(voted | {"back_translations": True, "rows_per_label": 4})
    rows = draw_epoch(load_dataset(recipe), recipe, 0)
    assert Counter(row.label for row in rows) == {0: 4, 1: 3}
    assert {row.window.current for row in rows} & {"x", "alas"} == {"alas"}


def test_calibration_undoes_overconfidence_and_a_wrong_prior():
    random = np.random.default_rng(0)
    true = random.normal(0, 1.5, (20_000, 3))
    labels = (softmax(true).cumsum(axis=1) < random.random((20_000, 1))).sum(axis=1)
    temperature, biases, _ = calibrate(3 * (true + [1, 0, 0]), labels)
    assert temperature == pytest.approx(3, rel=0.05)
    assert biases[0] - biases[1] == pytest.approx(-1, abs=0.1)


def test_a_label_mix_becomes_the_prior():
    labels, mix = np.arange(3000) % 3, np.array([0.8, 0.1, 0.1])
    _, biases, _ = calibrate(np.zeros((3000, 3)), labels, mix_weights(labels, np.ones(3000), mix))
    assert softmax(biases) == pytest.approx(mix, abs=0.01)


def test_hashtags_label_a_message_and_are_taken_out(tmp_path):
    path = tmp_path / "tweets.txt"
    path.write_text("new job #Happy\nrain again #sad #monday\nboth #happy #angry\nnone #madrid\n")
    found = [(e.window.current.split(), e.label) for e in distant_examples(path)]
    assert found == [(["new", "job"], "happy"), (["rain", "again", "#monday"], "sad")]


@pytest.mark.parametrize("header", ["", "3 2\n", "\ufeff3 2\r\n\r\n"])
def test_glove_word2vec_and_fasttext_files_read_alike(header, tmp_path):
    (tmp_path / "v.txt").write_text(f"{header}Good 1 2 \n. . . 5 6\nbad -3 4e-1\n")
    found = read_vectors(tmp_path / "v.txt", {"good": 1, "bad": 1})
    assert np.array([found["good"], found["bad"]]) == pytest.approx(np.array([[1, 2], [-3, 0.4]]))


def test_a_short_row_of_vectors_names_its_line(tmp_path):
    (tmp_path / "v.txt").write_text("good 1 2\nbad 3\n")
    with pytest.raises(EmotionError, match="line 2"):
        read_vectors(tmp_path / "v.txt", {"good": 1, "bad": 1})


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"epoch": 2}, "Did you mean epochs"),
        ({"epochs": "many"}, "epochs in the recipe must be int"),
        ({"epochs": 0}, "epochs must be above 0"),
        ({"architecture": "gru"}, "bert or bilstm"),
        ({"vectors": "glove.txt"}, "bilstm architecture only"),
        ({"data": [{"repeat": 2}]}, "path is missing"),
        ({"tokens": [64]}, "three counts"),
    ],
)
def test_a_bad_recipe_names_the_option(change, cause):
    with pytest.raises(EmotionError, match=cause):
        make_recipe(LEAST | change)


def test_a_recipe_takes_its_paths_from_its_own_folder(tmp_path):
    path = tmp_path / "recipe.yml"
    path.write_text("architecture: bert\ndata: a.csv\nout: model\nlearning_rate: 2e-5\n")
    recipe = make_recipe(read_options(path))
    assert (recipe.data[0].path, recipe.learning_rate) == (Path(tmp_path, "a.csv"), 2e-5)
