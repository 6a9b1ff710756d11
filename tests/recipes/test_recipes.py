import hashlib
from collections import Counter

import pytest

from rasa_emotion import EmotionError
from rasa_emotion.labels import LABELS
from rasa_emotion.training.recipe import make_recipe, read_options
from training import conversations
from training.fetch import HERE, Pin, fetch, read_table
from training.own_corpus import CORPUS, written
from training.prepare import CONVERTED, DATA, REAL, recipe_files
from training.stand_in import stand_in

RECIPES = sorted((HERE / "recipes").glob("*.yml"))


@pytest.mark.parametrize("path", RECIPES, ids=lambda path: path.stem)
def test_a_recipe_names_only_files_that_can_be_prepared(path):
    assert {file.name for file in recipe_files(path) if file.parent == DATA} <= set(CONVERTED)


@pytest.mark.parametrize("name", ["teacher", "bundled-bert", "bundled-bilstm"])
def test_bundled_models_learn_only_from_allowed_data_with_credits(name):
    recipe = make_recipe(read_options(HERE / f"recipes/{name}.yml"))
    allowed = ("written", "goemotions", "xed", "multiwoz.", "clinc150-train", *REAL)
    assert all(source.path.name.startswith(allowed) and source.credit for source in recipe.data)


def test_the_written_corpus_is_large_and_its_dev_messages_are_unseen():
    train, dev = list(written()), list(written(dev=True))
    assert len(train) >= 10_000
    assert {example.label for example in train + dev} == set(LABELS)
    assert not {e.window.current for e in train} & {e.window.current for e in dev}


def test_a_file_is_taken_only_with_its_pinned_checksum(tmp_path):
    source = tmp_path / "source.txt"
    source.write_bytes(b"right")
    pin = Pin("corpus/file.txt", source.as_uri(), hashlib.sha256(b"right").hexdigest())
    fetch(pin, tmp_path / "first")
    fetch(pin, tmp_path / "second", local=tmp_path / "first")
    assert (tmp_path / "second/corpus/file.txt").read_bytes() == b"right"
    source.write_bytes(b"wrong")
    with pytest.raises(EmotionError, match="SHA-256"):
        fetch(pin, tmp_path / "third")
    assert not (tmp_path / "third").exists()


@pytest.mark.parametrize("corpus", REAL)
def test_each_of_our_labels_finds_its_turn(corpus, shared):
    ids = {row["id"] for row in read_table(CORPUS / f"labels/{corpus}.tsv")}
    assert ids <= {example.id for example in REAL[corpus](shared / "data")}


def test_the_measuring_sets_have_their_published_sizes(shared):
    assert len(list(conversations.maia(shared / "data"))) == 455
    assert len(list(conversations.sgd(shared / "data"))) == 2276


def test_the_stand_in_has_emocontexts_size_and_mix(shared):
    train, test = (list(stand_in(shared / "data", name)) for name in ("train", "test"))
    assert (len(train), len(test)) == (30_160, 5_509)
    assert Counter(e.label for e in test)["neutral"] / len(test) == pytest.approx(0.85, abs=0.005)
    assert not {e.window.current for e in train} & {e.window.current for e in test}
