"""Reads an answer file: one child a row."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from operator import call
from pathlib import Path
from typing import cast

from msgspec import Struct

from ..domain.answers import BadAnswer, in_every_language, parse_answer, starts_with_yes
from ..domain.errors import UserError
from ..domain.sex import spanish_initials
from ..domain.spelling import heading_key
from ..domain.survey import YES, Item, Survey
from .tables import Row, Table, read_table

CHILD_ID = "child_id"
NAME = "name"
_OTHER_HEADINGS = {
    CHILD_ID: {"id", "pupilid", "studentid", "patientid"},
    NAME: {"childname", "childsname", "fullname", "pupilname", "studentname", "patientname"},
    "toothache": {"toothpain", "mouthpain", "dentalpain"},
}

Reading = tuple[str, str | BadAnswer] | None  # an item's id and what its cell says, if anything


class AnswerRow(Struct, frozen=True, gc=False):
    number: int
    child_id: str
    name: str
    answers: dict[str, str]  # those that could be read
    problem: str = ""
    errors: tuple[BadAnswer, ...] = ()  # one for each that could not
    unclear_sign: bool = False  # "a little" under toothache may well mean yes


@dataclass(frozen=True)
class AnswerFile:
    rows: list[AnswerRow]
    ignored_columns: list[str]

    @property
    def repeated_ids(self) -> list[str]:
        uses = Counter(row.child_id for row in self.rows if row.child_id)
        return [child_id for child_id, count in uses.items() if count > 1]


def read_answer_file(path: Path, survey: Survey) -> AnswerFile:
    examples = " / ".join(item.id for item in survey.items[:2])
    table = read_table(path, heading_test(survey), examples)
    return answers_in(table, survey, path.name)


def heading_test(survey: Survey) -> Callable[[str], bool]:
    meanings = _meanings(survey)
    return lambda text: heading_key(text) in meanings


def answers_in(table: Table, survey: Survey, file_name: str) -> AnswerFile:
    """One AnswerRow for each of the table's rows, in order."""
    columns: dict[str, int] = {}
    ignored = []
    meanings = column_meanings(table.headings, survey)
    for index, (heading, meaning) in enumerate(zip(table.headings, meanings, strict=True)):
        if meaning in columns:
            raise UserError(
                "{file} has two columns for {item}: keep just one.", file=file_name, item=meaning
            )
        if meaning:
            columns[meaning] = index
        elif heading or any(row.cells[index] for row in table.rows):
            ignored.append(heading or f"column {index + 1} (no heading)")
    items = [(item, columns[item.id]) for item in survey.items if item.id in columns]
    if not items:
        raise UserError("{file} has no column for any question of the survey.", file=file_name)
    if not table.rows:
        raise UserError("{file} has headings but no children.", file=file_name)
    reader = _RowReader(table, items, columns.get(CHILD_ID), columns.get(NAME))
    return AnswerFile([reader.read(row, nth) for nth, row in enumerate(table.rows, 1)], ignored)


def column_meanings(headings: Sequence[str], survey: Survey) -> list[str | None]:
    """For each heading, the item id (or child_id, or name) that it stands for."""
    meanings = _meanings(survey)
    keys = list(map(heading_key, headings))
    found = [meanings.get(key) for key in keys]
    for meaning, others in _OTHER_HEADINGS.items():
        stand_ins = [at for at, key in enumerate(keys) if key in others and not found[at]]
        if stand_ins and meaning not in found and meaning in meanings.values():
            found[stand_ins[0]] = meaning
    return found


def _meanings(survey: Survey) -> dict[str, str]:
    """A column may be headed by an item's id, or by its label or question in any language."""
    words = {"Name": NAME} | {
        w: item.id for item in survey.items for w in (item.question, item.label)
    }
    meanings = {
        heading_key(text): name for word, name in words.items() for text in in_every_language(word)
    }
    return meanings | {heading_key(name): name for name in (CHILD_ID, NAME, *survey.by_id)}


class _RowReader:
    def __init__(
        self,
        table: Table,
        items: Sequence[tuple[Item, int]],
        id_column: int | None,
        name_column: int | None,
    ) -> None:
        self._columns = [at for _item, at in items]
        self._parsers = [_parser(item, (row.cells[at] for row in table.rows)) for item, at in items]
        self._sign_columns = [at for item, at in items if item.kind == "warning"]
        self._id_column = id_column
        self._name_column = name_column

    def read(self, row: Row, nth: int) -> AnswerRow:
        child_id = str(nth) if self._id_column is None else row.cells[self._id_column]
        name = "" if self._name_column is None else row.cells[self._name_column]
        cells = map(row.cells.__getitem__, self._columns)
        readings = dict(filter(None, map(call, self._parsers, cells)))
        if not row.fault and BadAnswer not in map(type, readings.values()):
            return AnswerRow(row.number, child_id, name, cast(dict[str, str], readings))
        answers = {key: found for key, found in readings.items() if isinstance(found, str)}
        errors = tuple(found for found in readings.values() if isinstance(found, BadAnswer))
        # "Yes, left cheek" refuses the row, but the sign must not go unheard.
        answers |= {error.item.id: YES for error in errors if error.affirms_a_sign}
        unclear = any(error.item.kind == "warning" for error in errors) or self._shifts_a_yes(row)
        problem = row.fault or _joined(errors)
        return AnswerRow(row.number, child_id, name, answers, problem, errors, unclear)

    def _shifts_a_yes(self, row: Row) -> bool:
        """A stray separator pushes a warning sign's answer into a later cell."""
        if not row.surplus or not self._sign_columns:
            return False
        later = (*row.cells[min(self._sign_columns) :], *row.surplus)
        return "1" in later or any(map(starts_with_yes, later))


@lru_cache
def _joined(errors: tuple[BadAnswer, ...]) -> str:
    return "; ".join(map(str, errors))


def _parser(item: Item, column: Iterable[str]) -> Callable[[str], Reading]:
    initials = spanish_initials(column) if item.id == "sex" else {}

    @cache  # a column holds few distinct spellings
    def parse(cell: str) -> Reading:
        try:
            answer = parse_answer(item, initials.get(cell, cell))
        except BadAnswer as error:
            return item.id, error.with_traceback(None)
        return None if answer is None else (item.id, answer)

    return parse
