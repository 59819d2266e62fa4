"""xlsx workbooks, to and from rows of cells. Their libraries are slow to import."""

import io
import re
import warnings
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, time
from functools import partial
from html import unescape
from typing import Any

from ..domain.errors import UserError
from . import limits

Cell = str | int | float | None

_VALUE_ENDS = (b"</v></c>", b"</is></c>")
_CHUNK = 2**22
_MERGE = re.compile(rb'mergeCell ref="([A-Z]+)(\d+):[A-Z]+(\d+)"')
_UNWORKED = re.compile(rb'<c r="([A-Z]+)(\d+)"(?: s="\d+")?><f>([^<]*)</f>(?:<v ?/>|<v></v>)?</c>')


class _Unreported:
    """What openpyxl's streaming reader passes over in a sheet, by row and then by column."""

    def __init__(self) -> None:
        self.merges: dict[int, dict[int, int]] = defaultdict(dict)  # to the last row spanned
        self.formulas: dict[int, dict[int, str]] = defaultdict(dict)  # with no saved result

    def note(self, xml: bytes) -> None:
        from openpyxl.utils import column_index_from_string as place

        for letters, first, last in _MERGE.findall(xml):
            if first != last:
                self.merges[int(first)][place(letters.decode()) - 1] = int(last)
        for letters, row, formula in _UNWORKED.findall(xml) if b"</f>" in xml else ():
            self.formulas[int(row)][place(letters.decode()) - 1] = f"={unescape(formula.decode())}"


def worksheets(content: bytes, name: str) -> list[Callable[[], Iterator[list[str]]]]:
    """A way to read the rows of each visible sheet."""
    import openpyxl

    with _damage_named(name), warnings.catch_warnings(action="ignore"):  # about unused styles
        archive = zipfile.ZipFile(io.BytesIO(content))
        limits.check_unpacked_size(sum(part.file_size for part in archive.infolist()), name)
        scans = {part: _scanned(archive, part, name) for part in archive.namelist()}
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    shown: list[Any] = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    return [partial(_rows, sheet, scans[sheet._worksheet_path], name) for sheet in shown]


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


def _scanned(archive: zipfile.ZipFile, part: str, name: str) -> _Unreported:
    """Refuses what is plainly too large, in a moment where parsing it would take minutes."""
    found, rows, cells, tail = _Unreported(), 0, 0, b""
    with archive.open(part) as stream:
        while chunk := stream.read(_CHUNK):
            rows += sum(chunk.count(end + b"</row>") for end in _VALUE_ENDS)
            cells += sum(map(chunk.count, (*_VALUE_ENDS, b"</si>", b"</f>", b"mergeCell ")))
            if rows > limits.MOST_ROWS + 1:
                raise limits.too_many_rows(name)
            if cells > limits.MOST_CELLS + limits.MOST_COLUMNS:
                raise limits.too_many_cells(name)
            if b"<" not in chunk and len(chunk) == _CHUNK and part.endswith(".xml"):
                raise limits.cell_too_long(name)
            found.note(tail + chunk)
            tail = chunk[-limits.LONGEST_CELL :]
    return found


def _rows(sheet: Any, unreported: _Unreported, name: str) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # some programs record a wrong size, which would hide rows
    spans: dict[int, tuple[int, str]] = {}  # by column: the last row of a merged cell, and its text
    with _damage_named(name):
        for number, row in enumerate(sheet.iter_rows(), 1):
            cells = list(map(_shown, row))
            for column, formula in unreported.formulas.get(number, {}).items():
                cells[column] = formula
            for column, (last, text) in spans.items() if any(cells) else ():
                if number <= last:
                    cells += [""] * (column + 1 - len(cells))
                    cells[column] = text
            for column, last in unreported.merges.get(number, {}).items():
                spans[column] = (last, "".join(cells[column : column + 1]))
            yield cells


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
