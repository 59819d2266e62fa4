"""Writes files whole or not at all, readable by their owner alone."""

import codecs
import os
import sys
import tempfile
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path

from ..domain.errors import UserError
from ..domain.progress import Progress, unwatched
from .delimited import csv_bytes
from .workbook import Cell as Cell
from .workbook import workbook_bytes

_STAGED_START, _STAGED_END = ".caries-", ".part"
_LONGEST_WRITE_SECONDS = 600


def write_whole(path: Path, content: bytes) -> None:
    """Staged beside `path`, never in a shared temporary folder, and then renamed."""
    try:
        handle, staged = tempfile.mkstemp(_STAGED_END, _STAGED_START, path.parent)
        try:
            with open(handle, "wb") as stream:
                stream.write(content)
                stream.flush()
                os.fsync(handle)
            os.replace(staged, path)
        finally:
            Path(staged).unlink(missing_ok=True)
    except OSError as error:
        raise UserError(
            "{path} could not be written: {cause}.", path=path, cause=error.strerror
        ) from error
    _sweep(path)


def _sweep(written: Path) -> None:
    """Removes what a program that was killed left beside it, which may hold names."""
    with suppress(OSError):  # another user's are not ours to remove
        abandoned = written.stat().st_mtime - _LONGEST_WRITE_SECONDS  # by that disk's own clock
        for staged in written.parent.glob(f"{_STAGED_START}*{_STAGED_END}"):
            if staged.stat().st_mtime < abandoned:
                staged.unlink()


def check_destination(path: Path, suffixes: Sequence[str], source: Path | None = None) -> None:
    """Refuses, before any long work, an output that cannot or must not be written."""
    if path.suffix.lower() not in suffixes:
        raise UserError(
            "The name {file} must end in {endings}.", file=path.name, endings=" / ".join(suffixes)
        )
    if not path.parent.is_dir():
        raise UserError("There is no folder {folder} to write into.", folder=path.parent)
    if source and path.exists() and path.samefile(source):
        raise UserError("{path} is the input file: choose another name for the output.", path=path)


def write_table(
    path: Path,
    headings: Sequence[str],
    rows: Iterable[Sequence[Cell]],
    progress: Progress = unwatched,
) -> None:
    """As xlsx if the name says so, else as CSV. Text stays text; fractions get four decimals."""
    if path.suffix.lower() == ".xlsx":
        content = workbook_bytes(headings, rows)
    else:
        content = csv_bytes(chain([headings], rows))
        if not content.isascii():  # Excel needs the byte-order mark; other readers do without
            content = codecs.BOM_UTF8 + content
    progress(1, 1)  # the last chance to cancel
    write_whole(path, content)


def print_table(headings: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
    """As UTF-8 CSV on standard output, whatever the terminal's own encoding."""
    sys.stdout.buffer.write(csv_bytes(chain([headings], rows)))
    sys.stdout.flush()
