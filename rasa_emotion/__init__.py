"""The user's emotion, read in context, on every message of a Rasa bot."""

__version__ = "0.1.0"
