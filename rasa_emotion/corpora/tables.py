"""CSV and TSV files, EmoContext's among them."""

from __future__ import annotations

import csv
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from rasa_emotion.corpora.columns import JSON_ONLY, find_columns, known_fields, plain_name
from rasa_emotion.corpora.example import Example
from rasa_emotion.corpora.source import Source, naming
from rasa_emotion.corpora.spreadsheet import unguarded
from rasa_emotion.errors import EmotionError
from rasa_emotion.window import Window

SEPARATORS = "\t,;|"
# A table of one column has no separator, so its messages may hold any of them.
NO_SEPARATOR = "\x1f"
LONGEST_CELL = 10_000_000
EMOCONTEXT = ["id", "turn1", "turn2", "turn3"]


@dataclass(frozen=True, slots=True)
class Header:
    line: int
    text: str
    separator: str
    names: list[str]

    def reader(self, lines: Iterable[str], quoted: bool) -> Iterator[list[str]]:
        return csv.reader(
            lines,
            delimiter=self.separator,
            quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
            skipinitialspace=f"{self.separator} " in self.text,
            strict=True,
        )


def find_header(head: Sequence[str]) -> Header | None:
    """The header among a file's first lines. Titles may stand above it."""
    lone = None
    widest = dict.fromkeys(SEPARATORS, 0)
    for number, line in enumerate(head, 1):
        for separator in SEPARATORS:
            names = next(csv.reader([line[:10_000]], delimiter=separator), [])
            if len(names) == 1 and any(other in line for other in SEPARATORS):
                continue
            known, filled = known_fields(names), sum(bool(name.strip()) for name in names)
            # Under a line as wide as itself, `bob,text,hello` is a row and not a header.
            if "current" in known and (filled > widest[separator] or filled == len(known)):
                header = Header(number, line, separator if names[1:] else NO_SEPARATOR, names)
                if len(known) > 1 or (filled > 1 and not lone):
                    return header
                # "Message" alone on a line may be a title.
                lone = lone or header
            widest[separator] = max(widest[separator], filled)
    return lone


def read_table(source: Source, header: Header, lines: Iterable[str]) -> Iterator[Example]:
    # The module's own limit is shorter than a pasted log.
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_CELL))
    with naming(source.place(header.line)):
        columns = find_columns(header.names)
    columns = {field: index for field, index in columns.items() if field not in JSON_ONLY}
    tabbed = header.separator == "\t" or (
        header.separator == NO_SEPARATOR and source.path.suffix.lower() == ".tsv"
    )
    quoted = not tabbed or '"' in header.text or _was_saved_with_quotes(source, header)
    # Only `write_csv` guards formulas. In another file, '-' is a face.
    has_guards = plain_name(header.names[columns["current"]]) == "current"
    width, needed = len(header.names), max(columns.values()) + 1
    for number, _, cells in _rows(source, header, lines, quoted):
        if not "".join(cells).strip() or (width > 1 and cells == header.names):
            continue
        place = source.place(number)
        if len(cells) < needed or "".join(cells[width:]).strip():
            mend = "Put quotes around a message that holds" if quoted else "No message may hold"
            separator = "tab" if tabbed else repr(header.separator)
            raise EmotionError(
                f"{place}: the header has {width} columns, but this row has {len(cells)}. "
                f"Keep empty cells. {mend} a {separator} or a line break."
            )
        row = {
            field: unguarded(cells[i]) if has_guards else cells[i] for field, i in columns.items()
        }
        yield Example(
            Window(row.get("earlier", ""), row.get("bot", ""), row["current"]),
            label=row.get("label"),
            id=row.get("id", "").strip(),
            conversation=row.get("conversation", "").strip(),
            place=place,
        )


def _rows(
    source: Source, header: Header, lines: Iterable[str], quoted: bool
) -> Iterator[tuple[int, list[str], list[str]]]:
    """For each row below the header: the number of its first line, its lines and its cells."""
    number, taken = header.line + 1, list[str]()

    def remembered() -> Iterator[str]:
        for line in islice(lines, header.line, None):
            taken.append(line)
            yield line

    try:
        for cells in header.reader(remembered(), quoted):
            yield number, taken.copy(), cells
            number += len(taken)
            taken.clear()
    except csv.Error as error:
        if "field limit" in str(error):
            fault = f"a cell is longer than {LONGEST_CELL:,} characters, or its quote never closes."
        else:
            fault = (
                "a quote is not closed, or text follows it. Put quotes around the whole "
                'message, and double those inside it: "a ""quoted"" word".'
            )
        raise EmotionError(f"{source.place(number)}: {fault}") from error


def _was_saved_with_quotes(source: Source, header: Header) -> bool:
    """Whether the quotes of a tab-separated file are a spreadsheet's, and not the users' own.

    Spreadsheets and pandas quote cells; EmoContext and most scripts do not. It takes a cell that
    needed its quotes, and no quote anywhere that a spreadsheet would have written another way.
    """
    if not source.file.is_file():  # A pipe cannot be read twice.
        return False
    is_emocontext = [plain_name(name) for name in header.names[:4]] == EMOCONTEXT
    reasons = '"\t\r\n' if is_emocontext else '"\t\r\n,'
    tabs, needed_quotes = len(header.names) - 1, False
    try:
        for _, lines, cells in _rows(source, header, source.lines(), quoted=True):
            text = "".join(lines)
            if '"' not in text:
                continue
            fits_as_typed = all(line.count("\t") == tabs for line in lines if line.strip())
            if fits_as_typed and (len(lines) > 1 or len(cells) <= tabs):
                return False  # Whole cells or rows lie between two stray quotes.
            for cell in cells:
                if '"' + cell.replace('"', '""') + '"' in text:
                    needed_quotes |= any(reason in cell for reason in reasons)
                elif '"' in cell:
                    return False
    except EmotionError:
        return False
    return needed_quotes
