"""A small bot with stories, rules and a form, for the wiring tests."""

from typer.testing import CliRunner

from rasa_emotion.cli.app import app

CONFIG = """\
recipe: default.v1
assistant_id: shop
language: en

pipeline:
  # Keywords need no training.
  - name: KeywordIntentClassifier
    case_sensitive: false
  - name: "EntitySynonymMapper"

policies:
  - name: MemoizationPolicy
  - name: RulePolicy
"""

DOMAIN = """\
version: "3.1"

intents:
  - greet
  - complain
  - affirm
  - order
  - thank:
      use_entities: []
  - track:
      ignore_entities: [product]

entities:
  - product  # What people buy.

slots:
  address:
    type: text
    influence_conversation: false
    mappings:
      - type: from_text
        conditions:
          - {active_loop: order_form, requested_slot: address}

forms:
  order_form:
    required_slots: [address]

responses:
  utter_greet: [{text: Hello.}]
  utter_offer_refund: [{text: "Would you like a refund?"}]
  utter_refunded: [{text: Refunded.}]
  utter_tracking: [{text: It is on its way.}]
  utter_welcome: [{text: You are welcome.}]
  utter_ask_address: [{text: "Where to?"}]
  utter_ordered: [{text: Ordered.}]
"""

NLU = """\
version: "3.1"
nlu:
  - {intent: greet, examples: "- hello\\n- good morning\\n"}
  - {intent: complain, examples: "- broken\\n- damaged\\n"}
  - {intent: affirm, examples: "- yes\\n- sure\\n"}
  - {intent: order, examples: "- buy\\n- purchase\\n"}
  - {intent: thank, examples: "- thanks\\n- cheers\\n"}
  - {intent: track, examples: "- parcel\\n- delivery\\n"}
"""

STORIES = """\
version: "3.1"
stories:
  - story: refund
    steps:
      - intent: greet
      - action: utter_greet
      - intent: complain
      - action: utter_offer_refund
      - intent: affirm
      - action: utter_refunded
  - story: track
    steps:
      - intent: greet
      - action: utter_greet
      - intent: track
      - action: utter_tracking
"""

RULES = """\
version: "3.1"
rules:
  - rule: thank
    steps:
      - intent: thank
      - action: utter_welcome
  - rule: start the order
    steps:
      - intent: order
      - action: order_form
      - active_loop: order_form
  - rule: finish the order
    condition:
      - active_loop: order_form
    steps:
      - action: order_form
      - active_loop: null
      - action: utter_ordered
"""


def write_shop(folder):
    (folder / "data").mkdir(parents=True)
    (folder / "config.yml").write_text(CONFIG)
    (folder / "domain.yml").write_text(DOMAIN)
    for name, text in {"nlu": NLU, "stories": STORIES, "rules": RULES}.items():
        (folder / "data" / f"{name}.yml").write_text(text)
    return folder


def edit(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new, 1))


def append(path, text):
    path.write_text(path.read_text() + text)


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def run(*arguments):
    """Run a command. A user's mistake is raised as an EmotionError."""
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
