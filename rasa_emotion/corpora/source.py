"""The lines of a file, or of a member of a zip archive."""

from __future__ import annotations

import io
import os
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from rasa_emotion.errors import EmotionError

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers")
DATA_SUFFIXES = (".json", ".jsonl", ".csv", ".tsv", ".txt")
# Bytes that are not UTF-8 are decoded to these surrogates, so that the error can name the line.
NOT_TEXT = re.compile("[\0\udc80-\udcff]")


@dataclass(frozen=True, slots=True)
class Source:
    """A file on disk, and the member to read if it is an archive."""

    file: Path
    member: str = ""

    @classmethod
    def at(cls, path: str | os.PathLike[str]) -> Source:
        """Find `chats.csv`, `corpus.zip` or `corpus.zip/member.json`."""
        path = Path(path)
        file = next((part for part in (path, *path.parents) if os.path.exists(part)), path)
        if file.suffix.lower() == ".zip" and file.is_file():
            return cls(file, _member(file, "/".join(path.relative_to(file).parts)))
        if not os.path.exists(path):
            raise EmotionError(f"{path}: there is no such file.")
        if path.is_dir():
            raise EmotionError(f"{path} is a folder. Name a file in it.")
        if path.suffix.lower() in WORKBOOKS:
            raise EmotionError(f"{path} is a workbook. Save the sheet as CSV UTF-8.")
        return cls(path)

    @property
    def path(self) -> Path:
        """The name that a user would give."""
        return self.file / self.member.lstrip("/")

    def place(self, line: int) -> str:
        return f"{self.path}, line {line}"

    def lines(self) -> Iterator[str]:
        """Each line, with its line end."""
        try:
            with ExitStack() as stack:
                if self.member:
                    data = stack.enter_context(zipfile.ZipFile(self.file)).open(self.member)
                else:
                    data = stack.enter_context(self.file.open("rb"))
                text = io.TextIOWrapper(data, "utf-8-sig", "surrogateescape", newline="")
                for number, line in enumerate(stack.enter_context(text), 1):
                    if found := NOT_TEXT.search(line):
                        fault = "a NUL" if found[0] == "\0" else "a byte in another encoding"
                        raise EmotionError(
                            f"{self.place(number)}: this is not UTF-8 text: it holds {fault}. "
                            "Save the file with the encoding UTF-8 (in Excel: CSV UTF-8)."
                        )
                    # Files joined with `cat` keep each part's byte order mark.
                    yield line.removeprefix("\ufeff")
        except (OSError, zipfile.BadZipFile, zlib.error, RuntimeError) as error:
            raise EmotionError(f"{self.path} cannot be read: {error}") from error


@contextmanager
def naming(place: str) -> Iterator[None]:
    """Put a place in front of the message of any error inside."""
    try:
        yield
    except EmotionError as error:
        raise EmotionError(f"{place}: {error}") from None


def _member(archive: Path, wanted: str) -> str:
    try:
        with zipfile.ZipFile(archive) as opened:
            members = [PurePosixPath(name) for name in opened.namelist()]
    except (OSError, zipfile.BadZipFile) as error:
        raise EmotionError(f"{archive} cannot be read as a zip archive: {error}") from error
    # macOS adds a hidden "._" twin of each file.
    members = [m for m in members if m.suffix.lower() in DATA_SUFFIXES and m.name[0] != "."]
    if wanted:
        found = [m for m in members if str(m) == wanted] or [m for m in members if m.name == wanted]
    else:
        found = [m for m in members if ".augmented" not in m.suffixes] or members
    if len(found) == 1:
        return str(found[0])
    if not members:
        raise EmotionError(f"{archive} holds no data file ({', '.join(DATA_SUFFIXES)}).")
    fault = "holds several files" if found else f"has no member {wanted}"
    choices = "".join(f"\n  {archive}/{member}" for member in (found or members)[:10])
    raise EmotionError(f"{archive} {fault}. Name one of these:{choices}")
