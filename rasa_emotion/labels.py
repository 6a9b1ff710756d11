"""The four standard labels, and the corpora's names for them."""

NEUTRAL = "neutral"
LABELS = (NEUTRAL, "happy", "sad", "angry")
ALIASES = {"others": NEUTRAL, "joy": "happy", "sadness": "sad", "anger": "angry"}
MOOD_WEIGHTS = {"happy": 1.0, "sad": -1.0, "angry": -1.0}


def standard_label(name: str) -> str:
    """Lower-case a label, and map a corpus's name for a standard label onto ours."""
    name = name.strip().lower()
    return ALIASES.get(name, name)
