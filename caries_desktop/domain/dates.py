"""Birth dates as people write them. Day or month first is decided once for a whole column."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, timedelta
from typing import Literal

from .errors import UserError

DateOrder = Literal["dmy", "mdy"]

EARLIEST_YEAR = 1901  # a date in 1900 is a spreadsheet's zero
_MONTHS = {
    name: number
    for number, names in enumerate(
        (
            *("jan ene", "feb", "mar", "apr abr", "may", "jun", "jul", "aug ago", "sep set"),
            *("oct", "nov", "dec dic"),
        ),
        1,
    )
    for name in names.split()
}
_TIME = re.compile(r"[t ]\s*\d{1,2}:\d\d.*$")
_EITHER_WAY = re.compile(r"(\d{1,2})[-/. ]+(\d{1,2})[-/. ]+(\d{4}|\d\d)\.?", re.ASCII)
_YEAR_FIRST = re.compile(r"(\d{4})[-/.년 ]+(\d{1,2})[-/.월 ]+(\d{1,2})[.일]?", re.ASCII)
_COMPACT = re.compile(r"(\d{4})(\d\d)(\d\d)", re.ASCII)
_SERIAL = re.compile(r"([34]\d{4}|5[0-4]\d{3})(?:\.0+)?", re.ASCII)
_SPREADSHEET_DAY_ZERO = date(1899, 12, 30)


class OrderUnknown(UserError):
    pass


def date_order(texts: Iterable[str]) -> DateOrder | None:
    """None if no date depends on it. Raises OrderUnknown if the dates do not settle it."""
    proofs: dict[DateOrder, str] = {}
    doubtful = ""
    for text in texts:
        if match := _EITHER_WAY.fullmatch(_tidy(text)):
            first, second = int(match[1]), int(match[2])
            if min(first, second) <= 12 < max(first, second) <= 31:
                proofs.setdefault("dmy" if first > 12 else "mdy", text)
            elif first != second and max(first, second) <= 12:
                doubtful = doubtful or text
    if len(proofs) == 2:
        raise OrderUnknown(
            "The birth dates mix day first ({dmy}) and month first ({mdy}): say which is right.",
            dmy=proofs["dmy"],
            mdy=proofs["mdy"],
        )
    if doubtful and not proofs:
        raise OrderUnknown(
            "Birth dates such as {date} could be day first or month first: say which.",
            date=doubtful,
        )
    return next(iter(proofs), None)


def birth_date(text: str, order: DateOrder | None, today: date) -> date:
    with suppress(ValueError):
        born = _parsed(_tidy(text), order, today)
        if born > today:
            raise UserError(
                "The birth date {date} is after today's date on this computer.", date=text[:40]
            )
        if born.year >= EARLIEST_YEAR:
            return born
    # What was in the cell is not repeated: it may be a national id number.
    raise UserError("The birth date cannot be read. Write it as year-month-day: 2019-04-23.")


def typed_birth_date(text: str, today: date) -> date | None:
    if not text.strip():
        return None
    try:
        return birth_date(text, date_order([text]), today)
    except OrderUnknown:
        raise UserError(
            "That could be day first or month first. Write it as year-month-day: 2019-04-23."
        ) from None


def _tidy(text: str) -> str:
    return _TIME.sub("", unicodedata.normalize("NFKC", text).strip().lower()).strip()


def _parsed(text: str, order: DateOrder | None, today: date) -> date:
    if match := _YEAR_FIRST.fullmatch(text) or _COMPACT.fullmatch(text):
        return date(*map(int, match.groups()))
    if match := _SERIAL.fullmatch(text):
        return _SPREADSHEET_DAY_ZERO + timedelta(int(match[1]))
    if match := _EITHER_WAY.fullmatch(text):
        day, month = (match[2], match[1]) if order == "mdy" else (match[1], match[2])
        return date(_full_year(match[3], today), int(month), int(day))
    (month_number,) = [_MONTHS[w[:3]] for w in re.findall("[a-z]{3,}", text) if w[:3] in _MONTHS]
    day, year = re.findall("[0-9]+", text)
    if len(day) == 4:
        day, year = year, day
    if len(day) > 2 or len(year) not in (2, 4):
        raise ValueError
    return date(_full_year(year, today), month_number, int(day))


def _full_year(digits: str, today: date) -> int:
    year = int(digits)
    return year if len(digits) > 2 else today.year - (today.year - year) % 100
