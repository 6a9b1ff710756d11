"""Show users' text in a terminal without letting it act there."""

import re
import sys

# Control characters start escape sequences, and direction marks reorder the rest of a line.
ACTIVE = re.compile("[\0-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def inert(text: str) -> str:
    """Text on one line, with control characters and any that stdout cannot hold spelled out."""
    text = re.sub("[\t\r\n\u2028\u2029]", " ", text)
    text = ACTIVE.sub(lambda found: ascii(found[0])[1:-1], text)
    encoding = sys.stdout.encoding or "utf-8"
    return text.encode(encoding, "backslashreplace").decode(encoding)
