"""Imports a spreadsheet of returned questionnaires, matching its rows to pupils by id."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import reduce
from pathlib import Path

from msgspec.structs import replace

from ..domain.child import Child, bare_id
from ..domain.errors import UserError
from ..domain.progress import Progress
from ..domain.school import Consent
from ..domain.settings import Settings
from ..domain.survey import YES, Item, Option, Survey
from ..files.answer_files import CHILD_ID, AnswerRow, answers_in, column_meanings, heading_test
from ..files.tables import read_table
from ..inference.pack import Pack
from ..records.store import Records
from .questionnaires import enter_forms
from .school_day import standing_of

_CONSENT = "consent"


@dataclass(frozen=True)
class AnswersImported:
    saved: int
    rejected: dict[int, UserError]  # by row number
    ignored_columns: list[str]


def import_answers(
    records: Records, path: Path, school: str, pack: Pack, settings: Settings, progress: Progress
) -> AnswersImported:
    """A no to consent, and a warning sign, count whatever else is wrong with their row."""
    survey = _with_consent(pack.survey)
    table = read_table(path, heading_test(survey), CHILD_ID, progress)
    if CHILD_ID not in column_meanings(table.headings, survey):
        raise UserError("{file} needs a child_id column with the pupils' ids.", file=path.name)
    file, pupils = answers_in(table, survey, path.name), _Pupils(records, school)
    uses = Counter(bare_id(row.child_id) for row in file.rows)
    forms: dict[int, dict[str, str]] = defaultdict(dict)
    consents, rejected, saved = {}, {}, 0
    for row in file.rows:
        try:
            key = pupils.meant_by(row)
        except UserError as error:
            rejected[row.number] = error.with_traceback(None)
            continue
        answers = {k: a for k, a in row.answers.items() if settings.allows(survey.by_id[k])}
        consent = answers.pop(_CONSENT, None)
        fault = _fault(row, uses[bare_id(row.child_id)] > 1, bool(answers or consent))
        if fault:
            answers = {sign.id: YES for sign in survey.warnings if answers.get(sign.id) == YES}
            heard = UserError("{cause} (its warning sign was saved)", cause=fault)
            rejected[row.number] = heard if answers else fault
        if answers:
            forms[key] |= answers
            saved += not fault
        if consent and (consent != YES or not fault):
            consents[key] = consent == YES
    with records.transaction():
        enter_forms(records, forms, pack, settings, progress)
        _enter_consents(records, consents)
    return AnswersImported(saved, rejected, file.ignored_columns)


class _Pupils:
    def __init__(self, records: Records, school: str) -> None:
        self._by_id: dict[str, list[tuple[int, Child]]] = defaultdict(list)
        for key, child in records.children().items():
            if child.is_pupil and child.school == school and child.pupil_id:
                self._by_id[bare_id(child.pupil_id)].append((key, child))

    def meant_by(self, row: AnswerRow) -> int:
        if not row.child_id:
            raise UserError("There is no id.")
        found = self._by_id[bare_id(row.child_id)]
        if len(found) != 1:
            raise UserError("No single pupil of this school has the id {id}.", id=row.child_id)
        ((key, child),) = found
        if row.name and not child.may_be_called(row.name):
            raise UserError("The id {id} belongs to another child in the records.", id=row.child_id)
        return key


def _fault(row: AnswerRow, is_repeated: bool, says_something: bool) -> UserError | None:
    """Kept as sentences and values, so that the window can translate them."""
    if is_repeated:
        return UserError("The id {id} is on several rows.", id=row.child_id)
    if row.errors:
        errors: tuple[UserError, ...] = row.errors
        return reduce(lambda one, two: UserError("{one}; {two}", one=one, two=two), errors)
    if row.problem:
        return UserError(row.problem)
    return None if says_something else UserError("No question is answered.")


def _with_consent(survey: Survey) -> Survey:
    """The paper has the consent question on top, so a spreadsheet of it may too."""
    options = (Option(YES, "Yes"), Option("no", "No"))
    item = Item(_CONSENT, "background", survey.pages[0].id, "Consent", "Consent", options=options)
    return survey if _CONSENT in survey.by_id else replace(survey, items=(*survey.items, item))


def _enter_consents(records: Records, consents: Mapping[int, bool]) -> None:
    """An old spreadsheet must never undo a no."""
    for each in standing_of(records, records.children(consents)):
        if each.consent not in (False, consents[each.key]):
            records.add(each.key, Consent(consents[each.key]))
