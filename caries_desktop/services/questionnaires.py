"""Returned paper questionnaires, typed in one by one or read from a spreadsheet."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from datetime import date
from functools import reduce
from pathlib import Path

from msgspec.structs import replace

from ..domain.assessment import Assessment
from ..domain.errors import UserError
from ..domain.progress import Progress, unwatched, watched
from ..domain.pupil import Pupil
from ..domain.school import Assessed, Consent
from ..domain.settings import Settings
from ..domain.survey import YES, Answers, Item, Option, Survey
from ..files.answer_files import CHILD_ID, AnswerRow, answers_in, column_meanings, heading_test
from ..files.tables import read_table
from ..inference.pack import Pack
from ..records.store import Records
from .assess import assess, assess_all
from .children import known_answers, save_assessment
from .school_day import pupil, standing_of

_AT_ONCE = 200
_CONSENT = "consent"


def enter_form(records: Records, key: int, answers: Answers, pack: Pack) -> Pupil:
    known = known_answers(records.child(key), date.today(), pack.survey)
    result = assess(pack, {**answers, **known})
    if _is_new(result, pupil(records, key).assessed):
        save_assessment(records, key, result, pack.survey)
    return pupil(records, key)


def enter_forms(
    records: Records, forms: Mapping[int, Answers], pack: Pack, progress: Progress = unwatched
) -> None:
    keys, today = list(forms), date.today()
    with records.transaction():
        survey = records.keep_survey(pack.survey)
        for start in watched(range(0, len(keys), _AT_ONCE), progress):
            children = records.children(keys[start : start + _AT_ONCE])
            answers = [
                {**forms[key], **known_answers(child, today, pack.survey)}
                for key, child in children.items()
            ]
            earlier = {each.key: each.assessed for each in standing_of(records, children)}
            for key, result in zip(children, assess_all(pack, answers), strict=True):
                if _is_new(result, earlier[key]):
                    records.add(key, Assessed(result, survey), logged=False)
        records.log("imported_answers", count=len(keys))


def _is_new(result: Assessment, earlier: Assessed | None) -> bool:
    """The same form entered again must not reopen a referral, or put off its due date."""
    return not earlier or earlier.assessment.answers != result.answers


def import_answers(
    records: Records, path: Path, school: str, pack: Pack, settings: Settings, progress: Progress
) -> tuple[int, dict[int, UserError]]:
    """How many rows were saved, and why each other was not. Rows go to pupils by id alone."""
    survey = _with_consent(pack.survey)
    table = read_table(path, heading_test(survey), CHILD_ID, progress)
    if CHILD_ID not in column_meanings(table.headings, survey):
        raise UserError("{file} needs a child_id column with the pupils' ids.", file=path.name)
    rows = answers_in(table, survey, path.name).rows
    by_id = defaultdict(list)
    for key, child in records.children().items():
        if child.is_pupil and child.school == school and child.pupil_id:
            by_id[child.pupil_id.lstrip("0")].append(key)  # spreadsheets drop leading zeros
    uses = Counter(row.child_id.lstrip("0") for row in rows)
    forms, consents, rejected = {}, {}, {}
    for row in rows:
        number = row.child_id.lstrip("0")
        if len(by_id[number]) != 1 or not row.child_id:
            rejected[row.number] = UserError(
                "No single pupil of this school has the id {id}.", id=row.child_id
            )
            continue
        key = by_id[number][0]
        answers = {k: a for k, a in row.answers.items() if settings.allows(survey.by_id[k])}
        consent = answers.pop(_CONSENT, None)
        if uses[number] > 1:
            rejected[row.number] = UserError("The id {id} is on several rows.", id=row.child_id)
        elif row.problem:
            rejected[row.number] = _why_unreadable(row)
        elif answers:
            forms[key] = answers
        elif not consent:
            rejected[row.number] = UserError("No question is answered.")
        if consent == YES and row.number not in rejected:
            consents[key] = True
        elif consent and consent != YES:  # a no counts whatever else is wrong with its row
            consents[key] = False
    with records.transaction():
        enter_forms(records, forms, pack, progress)
        _enter_consents(records, consents)
    return len(forms), rejected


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


def _why_unreadable(row: AnswerRow) -> UserError:
    """Kept as sentences and values, so that the window can translate them."""
    if not row.errors:
        return UserError(row.problem)
    errors: tuple[UserError, ...] = row.errors
    return reduce(lambda one, two: UserError("{one}; {two}", one=one, two=two), errors)
