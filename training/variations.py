"""More windows made from the written ones, for the students alone."""

from __future__ import annotations

import random
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from rasa_emotion import Window
from rasa_emotion.corpora import Example
from rasa_emotion.labels import NEUTRAL
from training.own_corpus import written

RECOMBINED = 20_000
MILD_VOTES = {"happy": 0.7, "sad": 0.8, "angry": 0.8}
TONES = (
    "Sorry.", "Sorry about that.", "Apologies.", "I apologise.", "My apologies.", "I'm so sorry!",
    "We're very sorry.", "I am truly sorry for the trouble.", "Please accept our apologies.",
    "Sorry for the inconvenience.", "I'm really sorry, please forgive me.", "Sorry to keep you.",
    "We deeply regret any hassle.", "I do apologize for the wait.", "Thanks for your patience.",
)  # fmt: skip
# The words of a group can stand for each other without changing the emotion.
ALIKE = (
    "you|u|ya", "your|ur", "please|pls|plz", "because|cos|cuz", "going to|gonna", "want to|wanna",
    "thanks|thx|thanx", "don't|dont|do not", "can't|cant|cannot", "i'm|im|i am", "it's|its|it is",
    "doesn't|doesnt|does not", "isn't|isnt|ain't", "though|tho", "through|thru", "what|wat|wot",
    "nothing|nothin|nuthin", "really|rly", "tomorrow|tmrw", "colour|color", "cancelled|canceled",
    "favourite|favorite", "mum|mom|dad|mother|father", "he|she", "his|her", "son|daughter",
    "wife|husband|partner", "brother|sister", "boyfriend|girlfriend", "man|woman",
    "grandma|grandpa|grandmother|grandfather", "aunt|uncle", "parcel|package", "flat|apartment",
)  # fmt: skip
NAMES = "Aisha Ben Carlos Darnell Emma Fatima Hiroshi Ivan Jamal Keisha Li Mohammed Olga Priya Wei"
ORIGINS = "American British Chinese French German Indian Iranian Mexican Nigerian Polish Syrian"
CODES = ("{0}", "#{0}", "XR-{0}", "u{0}@example.com", "example.com/{0}", "#{1}#", "#{1}#", "[{1}]")
MASKS = ("NAME", "EMAIL", "NUMBER", "URL", "ADDRESS", "ORG", "PRODUCT_ID", "APP_NAME", "SHOP_ORG")
# A request stays neutral after a filler, and takes on the emotion of an outburst.
OPENINGS = {
    "neutral": "ok|right|hi|well|one more thing|by the way|alright|hey|so|got it",
    "angry": "damn it|dammit|ffs|wtf|for god's sake|bloody hell|ugh|argh|fuck|goddamn it",
    "happy": "yay|woohoo|haha|love it|hooray",
    "sad": "oh no|what a shame|sigh|that's a pity|too bad",
}
EMOJI = {
    "neutral": "👍👌🤔👀📦📞✅❓",
    "angry": "😡😠🤬😤🖕💢👿",
    "happy": "😀😃😄😁😊😍🥰😂🎉🥳❤",
    "sad": "😢😭😞😔☹🙁😥💔😿",
}

_GROUPS = {word: group.split("|") for group in ALIKE for word in group.split("|")}
_SWAPPABLE = re.compile(rf"\b({'|'.join(sorted(_GROUPS, key=len, reverse=True))})\b(?!')")


def reworded() -> Iterator[Example]:
    """Each window with another spelling, gender, name, nationality or tone, and the same label."""
    chance = random.Random(0)

    def respelt(text: str) -> str:
        return _SWAPPABLE.sub(lambda match: chance.choice(_GROUPS[match[0]]), text)

    for example in written():
        earlier, bot, current = map(respelt, example.window.turns)
        if bot and not example.id.startswith("casual") and chance.random() < 0.5:
            tone = chance.choice(TONES)
            bot = chance.choice([f"{tone} {bot}", f"{tone} {bot}", f"{bot} {tone}"])
        if current and chance.random() < 0.1:
            name, origin = chance.choice(NAMES.split()), chance.choice(ORIGINS.split())
            opening = chance.choice([f"This is {name}.", f"{name} here,", f"I'm {origin},"])
            current = f"{opening} {current}"
        if (window := Window(earlier, bot, current)) != example.window:
            yield replace(example, window=window)


def recombined() -> Iterator[Example]:
    """Messages whose emotion hangs on their context, in other contexts, for the teacher to read."""
    chance = random.Random(0)
    labels = defaultdict(set)
    for example in written("pairs", "contrast", "starter", "news"):
        labels[example.window.current].add(example.label)
    reactions = [text for text, seen in labels.items() if len(seen) > 1 and NEUTRAL not in seen]
    kinds = ("pairs", "contrast", "starter", "news", "support", "kinds")
    contexts = [example.window for example in written(*kinds) if example.window.bot]
    for _ in range(RECOMBINED):
        yield Example(replace(chance.choice(contexts), current=chance.choice(reactions)))


def shuffled() -> Iterator[Example]:
    """Casual messages after other casual turns, with the same label and a mix as in real chat.

    Between friends, the mood of one message says little about the next, and most have none.
    """
    chance = random.Random(0)
    casual = list(written("casual"))
    for example in casual:
        for _ in range(4 if example.label == NEUTRAL else 1):
            earlier, bot = (chance.choice(chance.choice(casual).window.turns) for _ in range(2))
            yield replace(example, window=Window(earlier, bot, example.window.current))
        # The turns that were written as context have no label, so the teacher reads them.
        yield Example(Window(earlier, example.window.earlier, example.window.bot))


def untidied() -> Iterator[Example]:
    """Support windows as real logs have them, with the same label.

    Messages are run together, hold codes and masks, and follow long replies. In the rest of the
    data those are marks of neutral windows, and a model learns them as such.
    """
    chance = random.Random(0)
    support = list(written("support", "trouble"))
    calm = [e.window for e in support if e.label == NEUTRAL]
    asides = [window.current for window in calm if 3 <= len(window.current.split()) <= 12]
    replies = [window.bot for window in calm if window.bot]

    def with_codes(text: str) -> str:
        words = text.split()
        for _ in range(chance.choice([0, 0, 1, 2]) if words else 0):
            code = chance.choice(CODES).format(chance.randrange(10**5), chance.choice(MASKS))
            words.insert(chance.randint(0, len(words)), code)
        return " ".join(words)

    for window in chance.sample(calm, 1200):
        label = chance.choices(list(OPENINGS), weights=[3, 4, 1, 1])[0]
        opening = chance.choice(OPENINGS[label].split("|")) + chance.choice([",", ",", ".", ""])
        window = window if chance.random() < 0.5 else Window()
        yield Example(
            replace(window, current=f"{opening} {with_codes(chance.choice(asides))}"), label
        )
    for example in support * 2:
        earlier, bot, current = example.window.turns
        if chance.random() < 0.5:
            current = " ".join(chance.sample([current, chance.choice(asides)], 2))
        if bot and chance.random() < 0.6:
            bot = " ".join(chance.sample([bot, *chance.sample(replies, 2)], 3))
        if earlier and chance.random() < 0.4:
            earlier = f"{chance.choice(asides)} {earlier}"
        yield replace(example, window=Window(*map(with_codes, (earlier, bot, current))))


def softened() -> Iterator[Example]:
    """The troubleshooting windows, tidy and not, with part of each emotion's vote for neutral.

    Their emotion is implicit, and people who label real chats often see none in such turns.
    """
    for example in (*written("trouble"), *untidied()):
        if example.id.startswith("trouble") and example.label != NEUTRAL:
            share = MILD_VOTES[str(example.label)]
            example = replace(example, votes={str(example.label): share, NEUTRAL: 1 - share})
        yield example


def emoji_only() -> Iterator[Example]:
    """Messages that are nothing but emoji, alone and after calm turns."""
    chance = random.Random(0)
    calm = [e.window for e in written("support", "casual") if e.label == NEUTRAL]
    for label, symbols in EMOJI.items():
        for _ in range(200):
            window = chance.choice([Window(), chance.choice(calm)])
            current = "".join(chance.choices(symbols, k=chance.choice([1, 1, 2])))
            yield Example(replace(window, current=current), label)
