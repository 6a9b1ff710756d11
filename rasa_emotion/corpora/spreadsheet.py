"""Keep a spreadsheet from running a message as a formula."""

import re

# Text that already starts with apostrophes gets one more, so that `unguarded` is an exact inverse.
FORMULA = re.compile(r"['\s]*[=+\-@＝＋－＠]|'*[\t\r\n]")


def guarded(text: str) -> str:
    return f"'{text}" if FORMULA.match(text) else text


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell, 1) else cell
