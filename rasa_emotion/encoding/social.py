"""ekphrasis's preprocessing, as the BiLSTM's paper sets it up.

The patterns and emoticons are ekphrasis's own. Its `TextPreProcessor` cannot run in a bot: it
downloads word statistics, writes to the home folder, keeps users' messages in its caches, and
takes exponential time on a word with many doubled letters.
"""

from __future__ import annotations

import math
import re
import warnings
from collections.abc import Mapping
from itertools import islice, product

with warnings.catch_warnings():
    # Its sources hold invalid escapes and a nested set, which Python warns of.
    warnings.simplefilter("ignore")
    from ekphrasis.classes.exmanager import ExManager
    from ekphrasis.dicts.emoticons import emoticons

    _PATTERNS = {
        name.lower(): re.compile(pattern)
        for name, pattern in ExManager.expressions.items()
        if name != "EMOJI"  # Slow to compile, and cleaning has turned emoji into words.
    }
    _KINDS = "tag cashtag acronym ltr_face rtl_face censored rest_emoticons word eastern_emoticons"
    _TOKEN = re.compile("|".join(f"(?:{_PATTERNS[k].pattern})" for k in _KINDS.split()) + r"|\S")

# Each tag, with a far cheaper pattern that any text holding one matches.
_NORMALISED = [
    (_PATTERNS[tag], re.compile(sign), f" <{tag}> ")
    for tag, sign in {
        "url": r"http|www\.",
        "email": "@",
        "percent": "%",
        "money": "[$€£¢]",
        "phone": r"\d{4}",
        "user": "@",
        "time": r"\d[:AaPp]",
        "date": r"(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)|\d[-/.]\d",
        "number": r"\d",
    }.items()
]
_TAGGABLE = re.compile(r"[\d@]|http|www\.")
_TRIPLE = re.compile(r"([a-zA-Z])\1\1")
_DOUBLE = re.compile(r"([a-z])\1")
_CONTRACTION = re.compile(r"\b(\w+?)(n't|'ll|'re|'ve|'m)\b|\blet's\b|\by'all\b", re.I | re.A)
_ENDINGS = {"n't": "not", "'ll": "will", "'re": "are", "'ve": "have", "'m": "am"}
_IRREGULAR = {
    "can't": "can not",
    "won't": "will not",
    "shan't": "shall not",
    "ain't": "ain't",
    "let's": "let us",
    "y'all": "you all",
}
_MOST_SPELLINGS = 64
_LONGEST_SEGMENT = 20


class SocialText:
    """Splits a cleaned turn into words and tags. Word counts guide hashtags and elongations."""

    def __init__(self, counts: Mapping[str, int]) -> None:
        self._counts = counts
        self._log_total = math.log10(sum(counts.values()) + 10)

    def tokens(self, text: str) -> list[str]:
        if _TAGGABLE.search(text):
            text = _normalised(text)
        tokens = []
        for chunk in self._annotated(text).split():
            for token in [chunk] if chunk.isalpha() else _TOKEN.findall(chunk):
                tokens.append(emoticons.get(token.lower(), token.lower()))
        return tokens

    def _annotated(self, text: str) -> str:
        if not text.islower():
            text = _PATTERNS["allcaps"].sub(r" <allcaps> \g<0> </allcaps> ", text)
        if "#" in text:
            text = _PATTERNS["hashtag"].sub(self._hashtag, text)
        if _TRIPLE.search(text):
            text = _PATTERNS["elongated"].sub(self._elongation, text)
        text = _PATTERNS["repeat_puncts"].sub(_repetition, text)
        if "*" in text:
            text = _PATTERNS["emphasis"].sub(lambda m: f" {m[0].strip('*')} <emphasis> ", text)
            text = _PATTERNS["censored"].sub(r" \g<0> <censored> ", text)
        return _CONTRACTION.sub(_expansion, text) if "'" in text else text

    def _hashtag(self, match: re.Match[str]) -> str:
        parts = re.split("[-_ ]+", _PATTERNS["camel_split"].sub(r" \1", match[0][1:]))
        words = [self._segmented(part) if part.islower() else part for part in parts]
        return f" <hashtag> {' '.join(words)} </hashtag> "

    def _segmented(self, letters: str) -> str:
        """The likeliest split into words. An unknown word is less likely the longer it is."""
        best = [(0.0, "")]
        for end in range(1, len(letters) + 1):
            splits = []
            for start in range(max(0, end - _LONGEST_SEGMENT), end):
                word = letters[start:end]
                count = self._counts.get(word)
                likelihood = (math.log10(count) if count else 1 - len(word)) - self._log_total
                splits.append((best[start][0] + likelihood, f"{best[start][1]} {word}"))
            best.append(max(splits))
        return best[-1][1]

    def _elongation(self, match: re.Match[str]) -> str:
        """The commonest word that has each repeated letter once or twice."""
        word = _PATTERNS["normalize_elong"].sub(r"\1\1", match[0].lower())
        parts = _DOUBLE.split(word)
        choices = [(part * 2, part) if i % 2 else (part,) for i, part in enumerate(parts)]
        spellings = map("".join, islice(product(*choices), _MOST_SPELLINGS))
        return f" {max(spellings, key=lambda spelling: self._counts.get(spelling, 0))} <elongated> "


def _normalised(text: str) -> str:
    # Emoticons come first, or "<3" and ":3" would be read as numbers.
    text = " ".join([emoticons.get(c, c) if "3" in c else c for c in text.split()])
    for pattern, sign, tag in _NORMALISED:
        if sign.search(text):
            text = pattern.sub(tag, text)
    return text


def _repetition(match: re.Match[str]) -> str:
    return f" {''.join(sorted(set(match[0]), reverse=True))} <repeated> "


def _expansion(match: re.Match[str]) -> str:
    return _IRREGULAR.get(match[0].lower()) or f"{match[1]} {_ENDINGS[match[2].lower()]}"
