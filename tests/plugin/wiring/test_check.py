import re
from pathlib import Path

import pytest

from rasa_emotion import Detector
from tests.plugin.wiring.shop import append, edit, run, write_shop

LINE = "  - name: rasa_emotion.EmotionClassifier\n"
POLICY = """\
  - name: rasa_emotion.EmotionPolicy
    triggers:
      - {emotion: angry, in_a_row: 2, action: utter_offer_refund}
"""
NOT_INFLUENCING = ":\n      influence_conversation: false\n"
RESET = "      - type: from_intent\n        value: neutral\n"
FILL = "      - type: from_entity\n        entity: emotion\n"
OPT_IN = "  - complain: {use_entities: [emotion_angry], ignore_entities: []}\n"
ANGRY = "{intent: complain, entities: [emotion_angry]}"
OPENING = "intent: greet, action: utter_greet"


@pytest.fixture
def bot(tmp_path):
    bot = write_shop(tmp_path / "shop")
    run("init", bot)
    return bot


@pytest.fixture
def forking_bot(bot):
    edit(bot / "domain.yml", "  - product", f"  - emotion_angry{NOT_INFLUENCING}  - product")
    edit(bot / "domain.yml", "  - complain\n", OPT_IN)
    return bot


def add_story(bot, steps):
    append(bot / "data/stories.yml", f"  - {{story: new, steps: [{steps}]}}\n")


def assert_passes(bot):
    result = run("check", bot)
    assert (result.exit_code, result.output) == (0, "No faults in the wiring.\n")


def assert_one_fault(bot, name, line_has, problem, mend):
    result = run("check", bot)
    assert result.exit_code == 1
    found = re.fullmatch(
        r"(.+?):(\d+): (.+)\n  Mend: (.+)\n\n1 fault in the wiring.\n", result.output
    )
    assert found, result.output
    assert found[1] == str(bot / name)
    assert line_has in (bot / name).read_text().splitlines()[int(found[2]) - 1]
    assert problem in found[3]
    assert mend in found[4]


def test_a_wired_bot_with_a_trigger_passes(bot):
    append(bot / "config.yml", POLICY)
    assert_passes(bot)


def test_the_example_bot_passes_and_needs_no_wiring():
    bot = Path(__file__).parents[3] / "example_bot"
    assert_passes(bot)
    assert "Already wired" in run("init", bot, "--dry-run").output


def test_a_model_folder_is_found_from_the_bots_folder(bot):
    Detector.load().save(bot / "mine")
    edit(bot / "config.yml", LINE, f"{LINE}    model: mine\n")
    assert_passes(bot)


def test_a_bot_that_was_never_wired_is_sent_to_init(tmp_path):
    bot = write_shop(tmp_path)
    assert_one_fault(bot, "config.yml", "pipeline:", "no rasa_emotion.EmotionClassifier", "init")


@pytest.mark.parametrize(
    ("old", "new", "line_has", "problem", "mend"),
    [
        (f"- emotion{NOT_INFLUENCING}", "- emotion\n", "- emotion", "influences", ": false"),
        (f"  - emotion{NOT_INFLUENCING}", "", "entities:", "does not declare", "init"),
        ("  - product", "  - emotion_sad\n  - product", "emotion_sad", "influences", ": false"),
        (
            f"    influence_conversation: false\n    mappings:\n{FILL}",
            f"    mappings:\n{FILL}",
            "  emotion:",
            "slot 'emotion' is filled from the entity 'emotion' and influences",
            "influence_conversation: false",
        ),
        (RESET, "", "  emotion:", "Nothing resets", "from_intent, value: neutral"),
        (RESET, f"{RESET}        intent: greet\n", "  emotion:", "Nothing resets", "last mapping"),
        (FILL + RESET, RESET + FILL, "  emotion:", "never filled", "from_entity mapping first"),
        ("  - complain\n", OPT_IN, "complain", "only if the domain declares", "- emotion_angry:"),
        (
            "  - complain\n",
            OPT_IN.replace("_angry", ""),
            "complain",
            "Every typed",
            "emotion_angry",
        ),
    ],
)
def test_a_trap_in_the_domain_is_found(bot, old, new, line_has, problem, mend):
    edit(bot / "domain.yml", old, new)
    assert_one_fault(bot, "domain.yml", line_has, problem, mend)


def test_a_fault_in_a_domain_folder_names_its_file(bot):
    (bot / "domain").mkdir()
    (bot / "domain.yml").rename(bot / "domain/main.yml")
    (bot / "domain/more.yml").write_text("entities:\n- size\n- emotion_happy\n")
    assert_one_fault(bot, "domain/more.yml", "emotion_happy", "influences", "false")


KEYWORDS = "pipeline:\n  - name: KeywordIntentClassifier\n"
RULES = "policies:\n  - name: RulePolicy\n"


@pytest.mark.parametrize(
    ("config", "line_has", "problem", "mend"),
    [
        (f"{KEYWORDS}{LINE}  - name: EntitySynonymMapper\n", "Synonym", "rewrite", "above"),
        (f"pipeline:\n{LINE}", "EmotionClassifier", "no intent", "init"),
        (f"{KEYWORDS}{LINE}policies:\n{POLICY}", "EmotionPolicy", "only policy", "init"),
        (f"{KEYWORDS}{RULES}{POLICY}", "EmotionPolicy", "never fire", "init"),
        (f"{KEYWORDS}{LINE}{LINE}", "EmotionClassifier", "twice", "Remove"),
        (f"{KEYWORDS}{LINE}    sensitivity: 7\n", "EmotionClassifier", "refuse", "between 0"),
        (f"{KEYWORDS}{LINE}    model: nowhere\n", "EmotionClassifier", "refuse", "nowhere"),
        (KEYWORDS + LINE + RULES + POLICY.replace("angry", "cross"), "Policy", "refuse", "cross"),
        (KEYWORDS + LINE + RULES + POLICY.replace("refund", "x"), "Policy", "refuse", "offer_x"),
    ],
)
def test_a_trap_in_the_config_is_found(bot, config, line_has, problem, mend):
    (bot / "config.yml").write_text(config)
    assert_one_fault(bot, "config.yml", line_has, problem, mend)


@pytest.mark.parametrize(
    ("steps", "problem"),
    [
        ("{intent: order, entities: [emotion: angry]}", "tests the value of 'emotion'"),
        ("or: [intent: thank, {intent: order, entities: [emotion: angry]}]", "tests the value"),
        ("intent: order, slot_was_set: [emotion: angry]", "tests the slot 'emotion'"),
        (ANGRY, "'complain' does not use"),
        (
            f"{OPENING}, {{intent: track, entities: [emotion: angry]}}, "
            "slot_was_set: [emotion: angry]",
            "tests the value",
        ),
    ],
)
def test_a_story_that_cannot_see_what_it_tests_is_found(bot, steps, problem):
    add_story(bot, f"{steps}, action: utter_offer_refund")
    assert_one_fault(bot, "data/stories.yml", "story: new", problem, "use_entities: [emotion_angry")


def test_a_rule_with_the_slot_as_its_condition_is_found(bot):
    rule = "  - rule: calm\n    condition:\n      - slot_was_set: [emotion: angry]\n"
    append(bot / "data/rules.yml", f"{rule}    steps: [action: utter_offer_refund]\n")
    assert_one_fault(bot, "data/rules.yml", "slot_was_set", "rule 'calm' tests the slot", "trigger")


def test_an_intent_that_the_domain_lacks_is_found(bot):
    edit(bot / "domain.yml", "  - affirm\n", "")
    assert_one_fault(bot, "data/stories.yml", "intent: affirm", "lacks the intent", "`intents`")


def test_an_entity_of_the_bots_own_with_our_name_is_found(bot):
    edit(bot / "data/nlu.yml", "- broken", "- I feel [blue](emotion)")
    assert_one_fault(bot, "data/nlu.yml", "[blue]", "also the name of ours", "`entity`")


def test_an_opt_in_that_rasa_ignores_is_found(forking_bot):
    edit(forking_bot / "domain.yml", ", ignore_entities: []}", "}")
    assert_one_fault(forking_bot, "domain.yml", "complain", "ignores", "`ignore_entities: []`")


@pytest.mark.parametrize("steps", ["intent: thank", ANGRY, f"intent: order, action: a, {ANGRY}"])
def test_a_story_needs_an_angry_variant_with_the_same_history(forking_bot, steps):
    add_story(forking_bot, f"{steps}, action: utter_refunded")
    assert_one_fault(
        forking_bot, "data/stories.yml", "intent: complain", "'refund' has no variant", "`or`"
    )


def test_a_copy_of_the_story_is_a_variant(forking_bot):
    add_story(forking_bot, f"{OPENING}, {ANGRY}, action: utter_refunded")
    assert_passes(forking_bot)


def test_an_or_step_is_a_variant(forking_bot):
    edit(forking_bot / "data/stories.yml", "intent: complain", f"or: [intent: complain, {ANGRY}]")
    assert_passes(forking_bot)


def test_a_rule_for_the_angry_intent_is_a_variant_of_every_story(forking_bot):
    rule = f"  - {{rule: angry, steps: [{ANGRY}, action: utter_refunded]}}\n"
    append(forking_bot / "data/rules.yml", rule)
    assert_passes(forking_bot)


def exported(intent, label, action):
    entities = f"emotion: {label}" + (", emotion_angry: angry" if label == "angry" else "")
    noted = f"slot_was_set: [emotion: {label}]"
    return f"{{intent: {intent}, entities: [{entities}]}}, {noted}, action: {action}"


def test_exported_stories_pass_beside_a_fork_and_a_trigger(forking_bot):
    append(forking_bot / "config.yml", POLICY)
    add_story(forking_bot, f"{OPENING}, {ANGRY}, action: utter_refunded")
    hello = exported("greet", "angry", "utter_greet")
    add_story(forking_bot, f"{hello}, {exported('complain', 'angry', 'utter_refunded')}")
    add_story(forking_bot, f"{hello}, {exported('track', 'angry', 'utter_offer_refund')}")
    add_story(forking_bot, exported("complain", "sad", "utter_offer_refund"))
    assert_passes(forking_bot)


def test_with_no_slot_an_exported_story_is_still_told_from_a_test_of_the_value(bot):
    slot = "  emotion:\n    type: text\n    influence_conversation: false\n    mappings:\n"
    edit(bot / "domain.yml", slot + FILL + RESET, "")
    step = "{intent: order, entities: [emotion: angry]}, action: utter_ordered"
    add_story(bot, f"{{intent: greet, entities: [emotion: neutral]}}, action: utter_greet, {step}")
    assert_passes(bot)
    add_story(bot, step)
    assert_one_fault(bot, "data/stories.yml", "story: new", "tests the value", "emotion_angry")


def test_all_faults_are_reported_at_once(bot):
    edit(bot / "domain.yml", RESET, "")
    edit(bot / "config.yml", LINE, f"{LINE}  - name: EntitySynonymMapper\n")
    add_story(bot, "{intent: order, entities: [emotion: sad]}")
    assert run("check", bot).output.endswith("3 faults in the wiring.\n")
