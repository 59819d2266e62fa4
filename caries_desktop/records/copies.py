"""Copies of a records file, which appear whole or not at all, and the rotating backups."""

import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import date
from pathlib import Path
from typing import Literal, NamedTuple

from ..domain.progress import Progress, unwatched
from .connection import Damaged, check_whole, connect, plain_faults
from .keys import Key, salt_of

SUFFIX = ".caries"
Reason = Literal["daily", "import", "merge", "rollover", "update", "replaced"]

# A file that a restore replaced may hold the only copy of something, so it never rotates out.
MOST_KEPT: dict[Reason, int] = {"daily": 10, "import": 2, "merge": 2, "rollover": 2, "update": 2}
_NAME = re.compile(r"(\d+)-(\d{4}-\d\d-\d\d)-(daily|import|merge|rollover|update|replaced)")
_STAGED = ".caries-records-"
_CHUNK = 2**20


class Backup(NamedTuple):
    number: int  # orders backups, as the clock may be wrong
    day: date
    reason: Reason
    path: Path


@contextmanager
def scratch_file(folder: Path) -> Iterator[Path]:
    """An empty file that only its owner can read. It only ever holds encrypted pages."""
    handle, name = tempfile.mkstemp(dir=folder, prefix=_STAGED)
    os.close(handle)
    try:
        yield Path(name)
    finally:
        with suppress(OSError):  # the stick may be gone
            Path(name).unlink(missing_ok=True)


def sweep(folder: Path) -> None:
    """Removes what a program that was killed left half written."""
    for path in folder.glob(_STAGED + "*"):
        path.unlink()


def put_in_place(staged: Path, path: Path) -> None:
    os.replace(staged, path)
    with suppress(OSError):  # Windows and some sticks cannot sync a folder
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def pour(source: Path, target: Path, progress: Progress = unwatched) -> None:
    size = source.stat().st_size
    with source.open("rb") as reading, target.open("wb") as writing:
        while chunk := reading.read(_CHUNK):
            progress(writing.tell() // _CHUNK, size // _CHUNK + 1)
            writing.write(chunk)
        writing.flush()
        os.fsync(writing.fileno())


def copy_checked(source: Path, path: Path, key: Key, progress: Progress = unwatched) -> None:
    """The copy gets its name only once it has been opened and each page has been checked."""
    with plain_faults(path.parent), scratch_file(path.parent) as staged:
        pour(source, staged, progress)
        if salt_of(staged) != key.salt:  # which the open file does without, but a passphrase needs
            raise Damaged
        with closing(connect(staged, key)) as copy:
            check_whole(copy)
        put_in_place(staged, path)


class Backups:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def listed(self) -> list[Backup]:
        """The newest first."""
        named = ((_NAME.fullmatch(path.stem), path) for path in self.folder.glob("*" + SUFFIX))
        found = [Backup(int(m[1]), date.fromisoformat(m[2]), m[3], p) for m, p in named if m]  # type: ignore[arg-type]
        return sorted(found, reverse=True)

    def next_path(self, reason: Reason) -> Path:
        self.folder.mkdir(mode=0o700, exist_ok=True)
        number = max((backup.number for backup in self.listed()), default=0) + 1
        return self.folder / f"{number:05}-{date.today().isoformat()}-{reason}{SUFFIX}"

    def make(self, source: Path, key: Key, reason: Reason, progress: Progress = unwatched) -> None:
        """Older backups go only once the new one has proved sound."""
        with plain_faults(self.folder):
            copy_checked(source, self.next_path(reason), key, progress)
            newest, *older = [backup for backup in self.listed() if backup.reason == reason]
            kept = [b for b in older if reason != "daily" or b.day != newest.day]
            for backup in set(older) - set(kept[: MOST_KEPT[reason] - 1]):
                backup.path.unlink()

    def has_daily(self, day: date) -> bool:
        return any((backup.reason, backup.day) == ("daily", day) for backup in self.listed())
