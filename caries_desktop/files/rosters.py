"""Turns a roster's table into pupils. Columns that are not mapped go no further."""

from dataclasses import dataclass, field
from datetime import date

from ..domain import roster as terms
from ..domain.child import Child
from ..domain.dates import DateOrder, birth_date, date_order
from ..domain.errors import UserError
from ..domain.language import Language
from ..domain.progress import Progress, unwatched, watched
from ..domain.settings import LONGEST_NAME
from ..domain.sex import sex_of, spanish_initials
from .tables import Row, Table

_EMPTY = {"NULL", "null", "N/A", "n/a", "#N/A", "-", "\\N"}  # but Null is a family name


@dataclass
class Roster:
    pupils: dict[int, Child] = field(default_factory=dict)  # by row number
    leavers: list[Child] = field(default_factory=list)
    not_pupils: int = 0
    rejected: dict[int, UserError] = field(default_factory=dict)
    with_language: set[int] = field(default_factory=set)  # rows that state the family's
    ignored_columns: list[str] = field(default_factory=list)


def read_roster(
    table: Table,
    columns: terms.Columns,
    order: DateOrder | None = None,
    school: str = "",
    language: Language = "en",
    progress: Progress = unwatched,
) -> Roster:
    """`school` and `language` are for rows that give none. May raise OrderUnknown."""
    if not columns.keys() & {"given_name", "family_name", "full_name"}:
        raise UserError("No column of the roster is known to hold the pupils' names.")
    if not table.rows:
        raise UserError("The roster has headings but no pupils.")
    if not order and "birth_date" in columns:
        order = date_order({row.cells[columns["birth_date"]] for row in table.rows})
    sexes = (row.cells[columns["sex"]] for row in table.rows if "sex" in columns)
    initials = spanish_initials(sexes)
    roster, today = Roster(), date.today()
    unused = (text for at, text in enumerate(table.headings) if at not in columns.values())
    roster.ignored_columns = list(filter(None, unused))
    seen: dict[object, int] = {}
    for row in watched(table.rows, progress):
        cells = _cells(row, columns)
        if not row.fault and not terms.is_pupil_role(cells["role"]):
            roster.not_pupils += 1
            continue
        cells["sex"] = initials.get(cells["sex"], cells["sex"])
        stated = terms.language_of(cells["language"]) if cells["language"] else None
        try:
            if row.fault:
                raise UserError(row.fault)
            child = _child(cells, order, school, stated or language, today)
            if terms.has_left(cells["status"], child.grade):
                roster.leavers.append(child)
                continue
            identity = (child.school, child.pupil_id) if child.pupil_id else child
            if (first := seen.setdefault(identity, row.number)) != row.number:
                raise _repeated(child, first)
        except UserError as error:
            roster.rejected[row.number] = error.with_traceback(None)
            continue
        roster.pupils[row.number] = child
        if stated:
            roster.with_language.add(row.number)
    return roster


def _repeated(child: Child, first: int) -> UserError:
    if child.pupil_id:
        return UserError("It repeats the id of row {row}: {id}", row=first, id=child.pupil_id)
    return UserError("It repeats row {row}.", row=first)


def _cells(row: Row, columns: terms.Columns) -> dict[str, str]:
    cells = dict.fromkeys(terms.FIELDS, "")
    for name, column in columns.items():
        if (text := row.cells[column]) not in _EMPTY:
            cells[name] = " ".join(text.split())
    return cells


def _child(
    cells: dict[str, str], order: DateOrder | None, school: str, language: Language, today: date
) -> Child:
    if max(map(len, cells.values())) > LONGEST_NAME:
        raise UserError("A cell is past the limit of {limit} characters.", limit=LONGEST_NAME)
    if terms.NATIONAL_ID.search(" ".join(cells.values())):
        raise UserError("A chosen column holds a national id number, which is never stored.")
    if terms.ROUNDED_ID.fullmatch(cells["pupil_id"]):
        raise UserError(
            "A spreadsheet has rounded the id to {id}. Save that column as text.",
            id=cells["pupil_id"],
        )
    name = " ".join(cells[field] for field in ("full_name", "given_name", "family_name")).strip()
    if terms.NOTE.search(name) and not (cells["pupil_id"] or cells["birth_date"] or cells["sex"]):
        raise UserError("It looks like a title or a footer, and not a pupil.")
    given, family = cells["given_name"], cells["family_name"]
    if cells["full_name"] and not (given and family):
        given, family = terms.split_name(cells["full_name"])
    if not given and not family:
        raise UserError("There is no name.")
    return Child(
        given_name=given,
        family_name=family,
        birth_date=birth_date(cells["birth_date"], order, today) if cells["birth_date"] else None,
        sex=sex_of(cells["sex"]),
        language=language,
        pupil_id=cells["pupil_id"],
        school=cells["school"] or school,
        grade=terms.grade_of(cells["grade"]),
        class_name=cells["class_name"],
    )
