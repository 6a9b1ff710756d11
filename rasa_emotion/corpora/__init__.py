"""Readers for the files that users bring: EmoContext, EmotionX, tables, JSON Lines, plain text."""

from rasa_emotion.corpora.example import Example
from rasa_emotion.corpora.reading import read_examples

__all__ = ["Example", "read_examples"]
