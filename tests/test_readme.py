"""The README's commands, snippets and conversations, run as they stand."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from tests.plugin.live import ANGRY, DESK_BOT, EXAMPLE_BOT, Chat, copy_bot, editing, load, train

ROOT = Path(__file__).parents[1]
README = (ROOT / "README.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", README, re.DOTALL)


def test_the_python_snippet_prints_what_it_says(capsys):
    (snippet,) = blocks("python")
    exec(snippet, {})
    assert capsys.readouterr().out.split() == re.findall(r"# (\w+)", snippet)


def test_each_make_target_exists():
    for target in re.findall(r"(?:^|`)make (\w+)", README, re.MULTILINE):
        subprocess.run(["make", "--dry-run", target], cwd=ROOT, check=True, capture_output=True)


def test_the_commands_wire_a_bot_and_read_anger(tmp_path):
    bot = copy_bot(DESK_BOT, tmp_path)
    with editing(bot / "config.yml") as config:
        del config["pipeline"][-1], config["policies"][-1]
    with editing(bot / "domain.yml") as domain:
        del domain["entities"][1:], domain["slots"]["emotion"]
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    commands = [shlex.split(line, comments=True) for line in "".join(blocks("sh")).splitlines()]
    for command in (words for words in commands if words[0] != "make"):
        output = subprocess.check_output(
            command, cwd=bot, env=os.environ | {"PATH": path}, text=True
        )
        assert command[1] != "predict" or output.startswith("angry")

    line, policy = (yaml.safe_load(block)[0] for block in blocks("yaml"))
    with editing(bot / "config.yml") as config:
        assert config["pipeline"][-1] == line
        config["policies"].append(policy)
    chat = Chat(load(train(bot).model))
    chat.say(ANGRY, ANGRY)
    assert chat.fired == ["utter_offer_human"]


def test_the_conversations_are_real(tmp_path):
    shop = load(train(copy_bot(EXAMPLE_BOT, tmp_path)).model)
    for shown in blocks("text")[0].strip().split("\n\n"):
        chat, lines = Chat(shop), []
        for text in re.findall("^You: (.*)", shown, re.MULTILINE):
            lines += [f"You: {text}", *(f"Bot: {reply}" for reply in chat.say(text))]
        assert lines == shown.splitlines()


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda p: p.name
)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall("^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
