from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rasa.shared.utils.io import read_yaml

from rasa_emotion.errors import EmotionError
from rasa_emotion.plugin.wiring.yaml_edit import extend
from rasa_emotion.plugin.wiring.yaml_file import YamlFile


def extended(text, entries=({"name": "New"},), **options):
    entries = entries if isinstance(entries, dict) else list(entries)
    return extend(YamlFile(Path("config.yml"), text), "key", entries, **options).text


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("key:\n- a\nz: 1\n", "key:\n- a\n- name: New\nz: 1\n"),
        ("key:\n    - 'a'   # why\n", "key:\n    - 'a'   # why\n    - name: New\n"),
        ("key:\n- a", "key:\n- a\n- name: New\n"),
        ("key:\r\n- a\r\n", "key:\r\n- a\r\n- name: New\r\n"),
        ("\ufeffkey:\n- é😡\nz: 1\n", "\ufeffkey:\n- é😡\n- name: New\nz: 1\n"),
        ("key:\n- a\n\n# About z\nz: 1\n", "key:\n- a\n- name: New\n\n# About z\nz: 1\n"),
        ("key:\n- a: 1\n  # b: 2\nz: 1\n", "key:\n- a: 1\n  # b: 2\n- name: New\nz: 1\n"),
        ("---\nkey:\n- a\n...\n", "---\nkey:\n- a\n- name: New\n...\n"),
        ("key:\n- |+\n  a\n\nz: 1\n", "key:\n- |+\n  a\n\n- name: New\nz: 1\n"),
        ("key:\n- &a {b: 1}\n- *a\n", "key:\n- &a {b: 1}\n- *a\n- name: New\n"),
        ("key: [a, b]  # why\n", 'key: [a, b, {"name": "New"}]  # why\n'),
        ("key: [\n  a,  # why\n]\n", 'key: [\n  a, {"name": "New"},  # why\n]\n'),
        ("key:\n# - old\nz: 1\n", "key:\n  - name: New\n# - old\nz: 1\n"),
        ("key: null # why\nz:\n- a\n", "key: # why\n- name: New\nz:\n- a\n"),
        ("key:", "key:\n  - name: New\n"),
        ("key: ~", "key:\n  - name: New\n"),
        ("key: []\n", "key:\n  - name: New\n"),
        ("", "key:\n  - name: New\n"),
        ("# Nothing yet", "# Nothing yet\nkey:\n  - name: New\n"),
        ("z: 1\n", "z: 1\nkey:\n  - name: New\n"),
        ("  z: 1\n", "  z: 1\n  key:\n    - name: New\n"),
        ("z: |\n  a", "key:\n  - name: New\nz: |\n  a"),
        ('{"z": 1}', '{"z": 1, "key": [{"name": "New"}]}'),
        ('{"key": null, "z": 1}', '{"key": [{"name": "New"}], "z": 1}'),
    ],
)
def test_an_item_is_added_in_the_files_own_style(before, after):
    assert extended(before) == after


def test_a_missing_key_follows_its_neighbour():
    before = "a:\n    b: 1\n\n# About z\nz: 1\n"
    after = "a:\n    b: 1\n\nkey:\n    c:\n        d: 2\n\n# About z\nz: 1\n"
    assert extended(before, {"c": {"d": 2}}, after="a") == after


def test_a_list_shared_through_an_anchor_is_refused_with_the_lines_to_add():
    with pytest.raises(EmotionError, match=r"(?s)config.yml:1: .*anchors.*- name: New"):
        extended("key: &both\n- a\nother: *both\n")


@st.composite
def yaml_texts(draw):
    notes = st.sampled_from(["", "", "\n", "# note\n", "  # note: 😡\n"])
    pad = " " * draw(st.sampled_from([0, 2, 4]))
    values = st.sampled_from(["a", '"b"', "'c # d'", "{e: 1}", f"f: 1\n{pad}  g: [2]", "h  # i"])
    sections = []
    for key in draw(st.permutations(["key", "other", "more"]))[: draw(st.integers(1, 3))]:
        block = "".join(
            f"{draw(notes)}{pad}- {value}\n" for value in draw(st.lists(values, max_size=3))
        )
        body = draw(st.sampled_from([f"\n{block}", f"  # note\n{block}", " [a,b ]\n"]))
        sections.append(f"{draw(notes)}{key}:{body}")
    text = "".join(sections) + draw(notes)
    text = text.rstrip("\n") if draw(st.booleans()) else text
    return text.replace("\n", draw(st.sampled_from(["\n", "\r\n"])))


@given(yaml_texts())
def test_an_edit_is_one_insertion_that_rasa_reads_as_one_more_item(before):
    after = extended(before)
    added = len(after) - len(before)
    assert any(after[:i] + after[i + added :] == before for i in range(len(before) + 1))
    old = read_yaml(before)
    assert read_yaml(after) == {**old, "key": [*(old.get("key") or []), {"name": "New"}]}
    if "\r\n" in before:
        assert after.count("\n") == after.count("\r\n")
