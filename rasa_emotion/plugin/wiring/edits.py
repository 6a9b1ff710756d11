"""Show and save changes to a bot's files: all of them, or none."""

import difflib
import os
import shutil
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from rasa_emotion.errors import EmotionError


@dataclass(frozen=True)
class Edit:
    path: Path
    before: str
    after: str

    def diff(self) -> list[str]:
        old, new, name = self.before.splitlines(), self.after.splitlines(), str(self.path)
        return list(difflib.unified_diff(old, new, name, name, lineterm=""))


def save(edits: Sequence[Edit]) -> None:
    """Write each file in full beside its original, and only then swap them in."""
    drafts: list[Path] = []
    swapped: list[Edit] = []
    try:
        for edit in edits:
            drafts.append(_draft(edit.path, edit.after))
        for edit, draft in zip(edits, drafts, strict=True):
            draft.replace(edit.path.resolve())
            swapped.append(edit)
    except OSError as error:
        for done in swapped:
            _draft(done.path, done.before).replace(done.path.resolve())
        raise EmotionError(
            f"Cannot write {edit.path}: {error.strerror}. No file was changed."
        ) from None
    finally:
        for draft in drafts:
            draft.unlink(missing_ok=True)


def _draft(path: Path, text: str) -> Path:
    # Resolved, so that a symbolic link stays a link.
    target = path.resolve()
    # A rename would replace a read-only file without complaint; opening it does complain.
    target.open("r+b").close()
    handle, name = tempfile.mkstemp(dir=target.parent, prefix=f".{target.name}.", suffix=".tmp")
    try:
        with open(handle, "wb") as draft:
            draft.write(text.encode("utf-8"))
            draft.flush()
            os.fsync(handle)
        shutil.copymode(target, name)
    except OSError:
        os.unlink(name)
        raise
    # Run as root, as in a container, we would otherwise take the file from its owner.
    with suppress(PermissionError, AttributeError):
        os.chown(name, target.stat().st_uid, target.stat().st_gid)
    return Path(name)
