"""Reads a labelled file's table, and evens out the ways in which programs save one."""

import re
from collections.abc import Collection
from decimal import Decimal
from functools import cache
from pathlib import Path

from caries_desktop.domain.errors import UserError
from caries_desktop.domain.spelling import heading_key, plain
from caries_desktop.domain.survey import Survey
from caries_desktop.files.answer_files import CHILD_ID, column_meanings
from caries_desktop.files.tables import Row, Table, read_table

from .cells import answered, nearly_all_differ, numbers

# An exponent needs its sign, as 3E1 could be a class's name.
_NUMBER = re.compile(r"-?(\d{1,15}|\d{0,15}[.,]\d{1,20})(e[+-]\d{1,3})?", re.ASCII | re.IGNORECASE)
# Neither thousands, as in 1,250, nor two codes, as in 1,2.
_SURE_DECIMAL_COMMA = re.compile(r"-?((0|\d{4,}),\d+|\d\d+,\d\d?)")


def read_labelled_table(path: Path, label: str, survey: Survey) -> Table:
    """A faulty row is emptied, or its shifted or cut cells would pass for odd labels."""
    wanted = f"the label column {label} (name another with --label)"
    table = read_table(path, lambda text: heading_key(text) == heading_key(label), wanted)
    if not table.rows:
        raise UserError(f"{path.name} has headings but no children.")
    if all(row.fault for row in table.rows):
        raise UserError(f"No row of {path.name} can be read: {table.rows[0].fault}.")
    texts = {text for row in table.rows for text in row.cells}
    offered = {text for item in survey.items for o in item.options for text in (o.value, o.label)}
    spellings = _number_spellings(texts - offered)
    rows = [
        row._replace(cells=["" if row.fault else spellings.get(text, text) for text in row.cells])
        for row in table.rows
    ]
    return Table(table.headings, rows)


def without_copies(table: Table, survey: Survey) -> Table:
    """A child pasted in twice could be both learned from and tested on.

    Equal rows count as copies only if some cell of theirs tells children apart.
    """
    spelling = cache(plain)
    first: dict[tuple[str, ...], Row] = {}
    originals = [first.setdefault(tuple(map(spelling, row.cells)), row) for row in table.rows]
    if len(first) == len(table.rows):
        return table
    telling = [
        at
        for at, meaning in enumerate(column_meanings(table.headings, survey))
        if meaning == CHILD_ID or nearly_all_differ(answered([cells[at] for cells in first]))
    ]
    rows = [
        row
        for row, original in zip(table.rows, originals, strict=True)
        if row is original or not answered([row.cells[at] for at in telling])
    ]
    return Table(table.headings, rows)


def _number_spellings(texts: Collection[str]) -> dict[str, str]:
    """Such as 8 for 8.00, 0.001 for 1e-3 and, where commas are decimal, 1.25 for 1,250."""
    decimal_commas = any(map(_SURE_DECIMAL_COMMA.fullmatch, texts))
    written = [text for text in texts if _NUMBER.fullmatch(text) and not text.isdigit()]
    readable = numbers(written)
    spellings = {}
    for text in written:
        value = Decimal(text.replace(",", "."))
        if text in readable:
            respell = value == int(value)
        else:
            respell = decimal_commas or "," not in text or "e" in text.lower()
        if respell:
            spellings[text] = f"{value.normalize():f}"
    return spellings
