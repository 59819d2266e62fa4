"""CSV and its kin, to and from rows of cells."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from ..domain.errors import UserError
from . import limits
from .workbook import Cell

_SEPARATORS = ",;\t|"
_UNICODE = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le"]
# chardet cannot place a name or two by letter frequencies: Núñez is valid Korean too.
_MARKS = {
    "cp949": re.compile(  # a whole word of Hangul
        rb"[\xb0-\xc8](?<![A-Za-z\x80-\xff].)[\xa1-\xfe](?:[\xb0-\xc8][\xa1-\xfe])*+"
        rb"(?![A-Za-z\x80-\xff])"
    ),
    "utf-8": re.compile(rb"\xc3[\x80-\xbf]"),  # so that one stray byte is refused, not all garbled
}
_FORMULA_STARTS = ("=", "+", "-", "@")


def separations(content: bytes, name: str) -> list[Callable[[], Iterator[list[str]]]]:
    """A way to read the rows for each separator that the file may have."""
    import chardet

    code_page = next((page for page, mark in _MARKS.items() if mark.search(content)), "cp1252")
    encoding = chardet.detect(
        content,
        max_bytes=len(content) + 1,
        include_encodings=[*_UNICODE, code_page],
        no_match_encoding=code_page,
    )["encoding"]
    if not encoding:
        raise _not_text(name)
    return [partial(_rows, content, encoding, separator, name) for separator in _SEPARATORS]


def ends_mid_line(content: bytes) -> bool:
    return not content.endswith((b"\n", b"\r", b"\n\0", b"\r\0"))


def csv_bytes(rows: Iterable[Sequence[Cell]]) -> bytes:
    content = io.BytesIO()
    with io.TextIOWrapper(content, "utf-8", newline="") as text:
        csv.writer(text).writerows(map(_written, row) for row in rows)
        text.flush()
        return content.getvalue()


def _rows(content: bytes, encoding: str, separator: str, name: str) -> Iterator[list[str]]:
    lines = _lines(content, encoding, name)
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    return (list(map(_unguarded, row)) for row in rows) if b"'" in content else rows


def _lines(content: bytes, encoding: str, name: str) -> Iterator[str]:
    text = io.TextIOWrapper(io.BytesIO(content), encoding, newline="")
    try:
        while line := text.readline(limits.LONGEST_LINE + 1):
            if len(line) > limits.LONGEST_LINE:
                raise limits.line_too_long(name)
            if "\0" in line:
                raise _not_text(name)
            yield line
    except UnicodeError as error:
        raise UserError("{file} is cut short, or mixes text encodings.", file=name) from error


def _not_text(name: str) -> UserError:
    return UserError(
        "{file} is neither CSV text in a usual encoding nor an xlsx workbook.", file=name
    )


def _written(cell: Cell) -> Cell:
    """An apostrophe keeps a spreadsheet from running text as a formula."""
    if isinstance(cell, str):
        return "'" + cell if _needs_guard(cell) else cell
    return f"{cell:.4f}" if isinstance(cell, float) else cell


def _unguarded(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and _needs_guard(cell) else cell


def _needs_guard(text: str) -> bool:
    return text.lstrip("'").startswith(_FORMULA_STARTS)
