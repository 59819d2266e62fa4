"""The one reader of CSV and xlsx tables, as people really save them."""

import csv
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import islice, zip_longest
from pathlib import Path
from typing import NamedTuple

from ..domain.errors import UserError
from ..domain.language import later
from ..domain.progress import Progress, unwatched
from ..domain.spelling import plain
from . import limits
from .delimited import ends_mid_line, separations
from .workbook import worksheets

_HEADING_SEARCH_ROWS = 50
# Empty cells take time too. There is room for a spreadsheet's million empty rows, 30 cells wide.
_MOST_SCANNED = 32_000_000
_LEAST_ROW_COST = 25
_MOST_SHARED_CELLS = 4096
_ZIP_SIGNATURE = b"PK\x03\x04"
_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"
_TOO_WIDE = later("the row has more cells than there are headings")
_CUT_SHORT = later("the file ends part-way through this row")

Grid = Iterable[list[str]]
Recognise = Callable[[str], bool]


class Row(NamedTuple):
    number: int  # as a spreadsheet shows it
    cells: list[str]  # trimmed; one for each heading
    fault: str = ""  # why the cells cannot be matched to the headings
    surplus: tuple[str, ...] = ()  # the filled cells past the last heading


@dataclass(frozen=True)
class Table:
    headings: list[str]
    rows: list[Row]


class _Headings(NamedTuple):
    """A row that may be the table's headings."""

    known: list[str]
    filled: int
    start: int  # the row's index

    def rivals(self, best: "_Headings") -> bool:
        """A second class's sheet may lack a column or two. A sheet of notes or staff lacks more."""
        leads_alike = best.known[0] in self.known and 2 * len(self.known) > len(best.known)
        return leads_alike or len(self.known) == len(best.known)


def read_table(
    path: Path, is_heading: Recognise, wanted: str, progress: Progress = unwatched
) -> Table:
    """The table under the row with most headings that `is_heading` knows.

    `wanted` names such a heading, for the message when there is none.
    """
    limits.check_file_size(path.stat().st_size, path.name)
    return parse_table(path.read_bytes(), path.name, is_heading, wanted, progress)


def parse_table(
    content: bytes, name: str, is_heading: Recognise, wanted: str, progress: Progress = unwatched
) -> Table:
    if content.startswith(_OLE_SIGNATURE):
        raise UserError(
            "{file} is an old or password-protected workbook: save it as xlsx or CSV.", file=name
        )
    is_workbook = content.startswith(_ZIP_SIGNATURE)
    readings = worksheets(content, name) if is_workbook else separations(content, name)
    found = [(_heading_row(read(), is_heading), read) for read in readings]
    if not any(match.known for match, _read in found):
        raise UserError(
            "{file} has no row of column headings that includes {wanted}.", file=name, wanted=wanted
        )
    best, read = max(found, key=lambda match: (len(match[0].known), match[0].filled))
    if is_workbook and sum(match.rivals(best) for match, _read in found) > 1:
        raise UserError(
            "{file} has more than one sheet with these headings: save each in its own file.",
            file=name,
        )
    may_be_cut = not is_workbook and ends_mid_line(content)
    return _table(read(), best.start, is_heading, name, may_be_cut, progress)


def _heading_row(grid: Grid, is_heading: Recognise) -> _Headings:
    """The first row with the most known headings, unless it is a title that happens to be one."""
    best = _Headings([], 0, 0)
    try:
        for index, cells in enumerate(islice(grid, _HEADING_SEARCH_ROWS)):
            short = (c for c in cells[: limits.MOST_COLUMNS] if 0 < len(c) <= limits.LONGEST_CELL)
            known = [plain(cell) for cell in short if is_heading(cell.strip())]
            row = _Headings(known, sum(map(bool, cells)), index)
            was_title = best.filled == 1 < row.filled and row.known == best.known
            if len(row.known) > len(best.known) or was_title:
                best = row
    except csv.Error:
        pass  # a wrong separator; with the right one, the full read names the fault
    return best


def _table(
    grid: Grid, start: int, is_heading: Recognise, name: str, may_be_cut: bool, progress: Progress
) -> Table:
    headings: list[str] = []
    rows: list[Row] = []
    short_rows = []
    trimmed = lru_cache(_MOST_SHARED_CELLS)(partial(_trimmed, name))  # equal cells share memory
    number, scanned = start, 0
    try:
        for number, raw in enumerate(islice(grid, start, None), start + 1):
            progress(0, 0)  # the number of rows is not known until the end
            scanned += max(len(raw), _LEAST_ROW_COST)
            if scanned > _MOST_SCANNED or len(rows) * len(headings) > limits.MOST_CELLS:
                raise limits.too_many_cells(name)
            if not any(raw):
                continue
            if len(rows) >= limits.MOST_ROWS:
                raise limits.too_many_rows(name)
            if len(raw) > limits.MOST_COLUMNS and any(raw[limits.MOST_COLUMNS :]):
                raise limits.too_many_columns(name)
            cells = list(map(trimmed, raw[: limits.MOST_COLUMNS]))
            if not headings:
                headings = cells
            elif number == start + 2 and "" in headings and _are_subheadings(cells, is_heading):
                headings = [
                    below or above for above, below in zip_longest(headings, cells, fillvalue="")
                ]
            elif any(cells) and not _repeats(cells, headings):
                rows.append(_row(number, cells, len(headings)))
                if len(cells) < len(headings):
                    short_rows.append(number)
    except csv.Error as error:
        raise UserError(
            "{file} has a stray quotation mark or an overlong cell in row {row}.",
            file=name,
            row=number + 1,
        ) from error
    # Some programs leave off a row's last empty cells, but not those of the last row alone.
    if may_be_cut and len(rows) > 1 and short_rows == [number]:
        rows[-1] = rows[-1]._replace(fault=_CUT_SHORT)
    return Table(headings, rows)


def _trimmed(name: str, cell: str) -> str:
    if len(cell) > limits.LONGEST_CELL:
        raise limits.cell_too_long(name)
    return cell.strip()


def _are_subheadings(cells: list[str], is_heading: Recognise) -> bool:
    """As Last and First are, under Name."""
    filled = list(filter(None, cells))
    return len(filled) > 1 and all(map(is_heading, filled))


def _repeats(cells: list[str], headings: list[str]) -> bool:
    """Pasted-together exports repeat their heading row."""
    if cells[0].lstrip("\ufeff") != headings[0]:
        return False
    return list(map(plain, cells)) == list(map(plain, headings))


def _row(number: int, cells: list[str], width: int) -> Row:
    if len(cells) == width:
        return Row(number, cells)
    surplus = tuple(filter(None, cells[width:]))
    fitted = cells[:width] + [""] * (width - len(cells))
    return Row(number, fitted, _TOO_WIDE if surplus else "", surplus)
