"""The one kind of error that a user can mend."""


class EmotionError(ValueError):
    """Bad input, options or files. The message names the cause and the mend."""
