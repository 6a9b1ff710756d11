import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import rasa
from rasa.shared.core.domain import Domain
from rasa.shared.utils.io import read_model_configuration, read_yaml_file

from rasa_emotion.errors import EmotionError
from tests.plugin.wiring.shop import CONFIG, DOMAIN, append, edit, files, run, write_shop

pytestmark = pytest.mark.filterwarnings("ignore:Slot auto-fill")

LINE = "  - name: rasa_emotion.EmotionClassifier\n"
ENTITY = "  - emotion:\n      influence_conversation: false\n"
SLOT = """\
  emotion:
    type: text
    influence_conversation: false
    mappings:
      - type: from_entity
        entity: emotion
      - type: from_intent
        value: neutral
"""


@pytest.fixture
def bot(tmp_path):
    return write_shop(tmp_path / "shop")


def assert_wired(bot, domain="domain.yml", entity="emotion"):
    loaded = Domain.load(bot / domain)
    assert entity in loaded.entity_properties.default_ignored_entities
    assert not next(slot for slot in loaded.slots if slot.name == entity).influence_conversation
    assert run("check", bot).exit_code == 0
    before = files(bot)
    assert "Already wired" in run("init", bot).output
    assert files(bot) == before


def assert_refused(bot, message, *options):
    before = files(bot)
    with pytest.raises(EmotionError, match=message):
        run("init", bot, *options)
    assert files(bot) == before


@pytest.mark.parametrize(("start", "newline"), [("", "\n"), ("\ufeff", "\r\n")])
def test_init_adds_three_things_and_keeps_every_other_byte(bot, start, newline):
    def saved(text):
        return (start + text.replace("\n", newline)).encode()

    (bot / "config.yml").write_bytes(saved(CONFIG))
    (bot / "domain.yml").write_bytes(saved(DOMAIN))
    output = run("init", bot).output
    config = CONFIG.replace("\npolicies:", f"{LINE}\npolicies:")
    domain = DOMAIN.replace("\nslots:", f"{ENTITY}\nslots:").replace("\nforms:", f"{SLOT}\nforms:")
    assert (bot / "config.yml").read_bytes() == saved(config)
    assert (bot / "domain.yml").read_bytes() == saved(domain)
    assert f"+{LINE}" in output
    assert_wired(bot)


def test_a_dry_run_shows_the_diff_and_writes_nothing(bot):
    before = files(bot)
    assert f"+{LINE}" in run("init", bot, "--dry-run").output
    assert files(bot) == before


@pytest.mark.parametrize("keys", [None, "", "pipeline: null\n# - name: Old\npolicies: ~\n"])
def test_rasas_defaults_are_written_out_where_the_config_relies_on_them(tmp_path, keys):
    from rasa.engine.recipes.default_recipe import DefaultV1Recipe

    bot = shutil.copytree(Path(rasa.__file__).parent / "cli/initial_project", tmp_path / "bot")
    if keys is not None:
        (bot / "config.yml").write_text(f"language: en\n{keys}")
    comments = [line for line in (bot / "config.yml").read_text().splitlines() if "#" in line]
    run("init", bot)
    defaults = DefaultV1Recipe.complete_config({}, {"pipeline", "policies"})
    config = read_model_configuration(bot / "config.yml")
    assert config["pipeline"] == [*defaults["pipeline"], {"name": "rasa_emotion.EmotionClassifier"}]
    assert config["policies"] == defaults["policies"]
    assert comments == [x for x in (bot / "config.yml").read_text().splitlines() if "#" in x]
    assert_wired(bot)


def test_an_empty_list_of_policies_stays_empty(bot):
    (bot / "config.yml").write_text("pipeline: [{name: KeywordIntentClassifier}]\npolicies: []\n")
    run("init", bot)
    assert read_yaml_file(bot / "config.yml")["policies"] == []
    assert_wired(bot)


@pytest.mark.parametrize(
    "rest", ["", "entities:\nslots:\n", "entities: []\nslots: {}\n", "entities: [product]"]
)
def test_missing_empty_and_flow_sections_are_filled(bot, rest):
    intents = "intents: [greet, complain, affirm, order, thank, track]\n"
    (bot / "domain.yml").write_text(intents + rest)
    run("init", bot)
    assert_wired(bot)


def test_in_a_domain_folder_each_addition_joins_its_kind(bot):
    (bot / "domain.yml").unlink()
    (bot / "domain" / "memory").mkdir(parents=True)
    head, slots, rest = (
        DOMAIN.replace("\nslots:", "|slots:").replace("\nforms:", "|forms:").split("|")
    )
    parts = {"nlu.yml": head, "memory/slots.yaml": slots, "a.yml": rest, "notes.yml": "todo: 1\n"}
    for name, text in parts.items():
        (bot / "domain" / name).write_text(text)
    run("init", bot)
    expected = parts | {"nlu.yml": head + ENTITY, "memory/slots.yaml": slots + SLOT}
    assert {name: (bot / "domain" / name).read_text() for name in parts} == expected
    assert_wired(bot, "domain")


def test_a_second_config_shares_the_wired_domain(bot):
    (bot / "live.yml").write_text(CONFIG)
    run("init", bot)
    domain = (bot / "domain.yml").read_text()
    run("init", bot, "--config", "live.yml")
    assert LINE in (bot / "live.yml").read_text()
    assert (bot / "domain.yml").read_text() == domain


def test_a_bot_with_only_the_pipeline_line_gets_the_rest(bot):
    edit(bot / "config.yml", "\npolicies:", f"{LINE}    entity: feeling\n\npolicies:")
    run("init", bot)
    assert_wired(bot, entity="feeling")
    assert_refused(bot, "already wired with the entity 'feeling'", "--entity", "other")


def test_an_intent_that_only_stories_know_is_declared(bot):
    edit(bot / "domain.yml", "  - affirm\n", "")
    append(bot / "data/nlu.yml", '  - {intent: faq/hours, examples: "- open\\n"}\n')
    append(bot / "data/rules.yml", "  - {rule: faq, steps: [intent: faq, action: utter_faq]}\n")
    run("init", bot)
    intents = read_yaml_file(bot / "domain.yml")["intents"]
    assert "affirm" in intents
    assert "faq" not in intents


def test_unset_variables_and_the_bots_own_slot_classes_do_not_matter(bot):
    edit(bot / "config.yml", "    case_sensitive: false\n", "    token: ${NOT_SET_ANYWHERE}\n")
    edit(bot / "domain.yml", "type: text", "type: addons.slots.Address\n    country: NZ")
    run("init", bot)
    assert "${NOT_SET_ANYWHERE}" in (bot / "config.yml").read_text()
    assert run("check", bot).exit_code == 0


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("domain.yml", "  - product", "  - emotion"),
        ("domain.yml", "  - product", "  - emotion_angry"),
        ("domain.yml", "  address:", "  emotion:"),
        ("domain.yml", "  - greet", "  - emotion\n  - greet"),
        ("domain.yml", "  order_form:", "  emotion:"),
        ("data/nlu.yml", "- broken", "- I feel [blue](emotion)"),
        (
            "data/nlu.yml",
            "nlu:",
            'nlu:\n  - intent: greet\n    examples: |\n      - [a]{"entity": "emotion"}',
        ),
        ("data/nlu.yml", "nlu:", "nlu:\n  - lookup: emotion\n    examples: |\n      - blue"),
    ],
)
def test_a_taken_name_stops_init_until_another_is_chosen(bot, name, old, new):
    edit(bot / name, old, new)
    assert_refused(bot, rf"{name}:\d+: .*--entity user_emotion")
    run("init", bot, "--entity", "user_emotion")
    assert read_yaml_file(bot / "config.yml")["pipeline"][-1]["entity"] == "user_emotion"
    assert_wired(bot, entity="user_emotion")


def test_a_bare_entity_is_not_called_wired(bot):
    run("init", bot)
    edit(bot / "domain.yml", ENTITY, "  - emotion\n")
    assert_refused(bot, "domain.yml:15: .*influence_conversation: false")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("config.yml", b"pipeline: []\n", "config.yml:1: .*turns NLU off"),
        ("config.yml", b"pipeline: supervised_embeddings\n", "config.yml:1: .*a list"),
        ("config.yml", b"pipeline:\n- DIETClassifier\n", "config.yml:2: .*`name:`"),
        ("config.yml", b"recipe: graph.v1\n", "default.v1"),
        ("config.yml", b"language: en\npipeline:\n\t- name: A\n", "config.yml:3 is not valid YAML"),
        ("config.yml", b"pipeline:\npipeline:\n", "config.yml:2 .*duplicate key"),
        ("domain.yml", "intents: [café]".encode("latin-1"), "domain.yml is not UTF-8"),
        ("domain.yml", b"- greet\n", "domain.yml should hold keys"),
        ("domain.yml", b"slots:\n  name:\n", "cannot load the domain"),
        ("data/rules.yml", b"rules:\n- steps: [greet]\n", "rules.yml:2: .*`steps`"),
    ],
)
def test_a_file_that_cannot_be_wired_is_named_and_nothing_is_written(bot, name, content, message):
    (bot / name).write_bytes(content)
    assert_refused(bot, message)


def test_wrong_paths_and_names_are_refused(bot):
    assert_refused(bot / "data", "config.yml does not exist.*--config")
    assert_refused(bot / "nowhere", "not a folder")
    assert_refused(bot, "nowhere does not exist.*--domain", "--domain", "nowhere")
    assert_refused(bot, "entity", "--entity", "")


@pytest.mark.parametrize("failing", ["open", "replace"])
def test_a_failure_on_the_second_file_leaves_both_as_they_were(bot, monkeypatch, failing):
    real = getattr(Path, failing)

    def fail_on_the_config(path, *arguments, **options):
        writes = "r+b" in arguments or failing == "replace"
        if writes and "config.yml" in path.name:
            raise PermissionError(13, "Permission denied")
        return real(path, *arguments, **options)

    monkeypatch.setattr(Path, failing, fail_on_the_config)
    assert_refused(bot, "Cannot write .*config.yml: Permission denied")


def test_links_and_permissions_are_kept(bot, tmp_path):
    target = (bot / "config.yml").rename(tmp_path / "elsewhere.yml")
    target.chmod(0o640)
    (bot / "config.yml").symlink_to(target)
    run("init", bot)
    assert (bot / "config.yml").is_symlink()
    assert LINE in target.read_text()
    assert target.stat().st_mode & 0o777 == 0o640


def test_neither_command_imports_tensorflow(bot):
    script = (
        "import sys; from rasa_emotion.cli.app import app\n"
        "for command in ('init', 'check'): assert not app([command], standalone_mode=False)\n"
        "assert 'tensorflow' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], cwd=bot, check=True)
