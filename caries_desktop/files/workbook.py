"""xlsx workbooks, to and from rows of cells. Their libraries are slow to import."""

import io
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, time
from functools import partial
from typing import Any

from ..domain.errors import UserError
from . import limits

Cell = str | int | float | None

_VALUE_ENDS = (b"</v></c>", b"</is></c>")
_CHUNK = 2**22


def worksheets(content: bytes, name: str) -> list[Callable[[], Iterator[list[str]]]]:
    """A way to read the rows of each visible sheet."""
    import openpyxl

    with _damage_named(name), warnings.catch_warnings(action="ignore"):  # about unused styles
        _refuse_if_plainly_too_large(zipfile.ZipFile(io.BytesIO(content)), name)
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    return [partial(_rows, each, name) for each in book.worksheets if each.sheet_state == "visible"]


def workbook_bytes(headings: Sequence[str], rows: Iterable[Sequence[Cell]]) -> bytes:
    """Built in memory, because the library's leaner way puts the names in temporary files."""
    import xlsxwriter

    content = io.BytesIO()
    book = xlsxwriter.Workbook(content, {"in_memory": True})
    sheet = book.add_worksheet()
    bold, fraction = book.add_format({"bold": True}), book.add_format({"num_format": "0.0000"})
    sheet.set_column(0, len(headings) - 1, 16)
    sheet.freeze_panes(1, 0)
    for across, heading in enumerate(headings):
        sheet.write_string(0, across, heading, bold)
    for down, row in enumerate(rows, 1):
        for across, cell in enumerate(row):
            if isinstance(cell, float):
                sheet.write_number(down, across, round(cell, 4), fraction)
            elif isinstance(cell, int):
                sheet.write_number(down, across, cell)
            elif cell:
                sheet.write_string(down, across, cell)
    book.close()
    while sheet.table:  # a row at a time: freeing a million cells at once would halt the window
        sheet.table.popitem()
    return content.getvalue()


@contextmanager
def _damage_named(name: str) -> Iterator[None]:
    try:
        yield
    except UserError:
        raise
    except Exception as error:  # openpyxl lets its parsers' errors through, of many kinds
        raise UserError("{file} is damaged, or is not an xlsx workbook.", file=name) from error


def _refuse_if_plainly_too_large(archive: zipfile.ZipFile, name: str) -> None:
    """Of any sheet. Counting closing tags takes a moment, where parsing them takes minutes."""
    limits.check_unpacked_size(sum(part.file_size for part in archive.infolist()), name)
    for part in archive.infolist():
        rows = cells = 0
        with archive.open(part) as stream:
            while chunk := stream.read(_CHUNK):
                rows += sum(chunk.count(end + b"</row>") for end in _VALUE_ENDS)
                cells += sum(map(chunk.count, (*_VALUE_ENDS, b"</si>")))
                if rows > limits.MOST_ROWS + 1:
                    raise limits.too_many_rows(name)
                if cells > limits.MOST_CELLS + limits.MOST_COLUMNS:
                    raise limits.too_many_cells(name)
                if b"<" not in chunk and len(chunk) == _CHUNK and part.filename.endswith(".xml"):
                    raise limits.cell_too_long(name)


def _rows(sheet: Any, name: str) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # some programs record a wrong size, which would hide rows
    with _damage_named(name):
        for row in sheet.iter_rows():
            yield list(map(_shown, row))


def _shown(cell: Any) -> str:
    """A cell as text, with the leading zeros that its format shows."""
    value = cell.value
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, datetime):
        return value.date().isoformat() if value.time() == time() else value.isoformat(" ")
    if type(value) in (int, float) and float(value).is_integer():
        pattern = cell.number_format
        return str(int(value)).zfill(0 if pattern.strip("0") else len(pattern))
    return str(value)
