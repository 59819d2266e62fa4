"""Returned paper questionnaires, entered one by one or many at once."""

from collections.abc import Mapping
from datetime import date

from ..domain.assessment import Assessment
from ..domain.progress import Progress, unwatched, watched
from ..domain.pupil import Pupil
from ..domain.school import Assessed
from ..domain.settings import Settings
from ..domain.survey import Answers, Survey
from ..inference.pack import Pack
from ..records.store import Records
from .assess import assess, assess_all
from .children import known_answers, save_assessment
from .school_day import pupil, standing_of

_AT_ONCE = 200


def enter_form(records: Records, key: int, answers: Answers, pack: Pack) -> Pupil:
    known = known_answers(records.child(key), date.today(), pack.survey)
    result = assess(pack, {**answers, **known})
    if _is_new(result, pupil(records, key).assessed):
        save_assessment(records, key, result, pack.survey)
    return pupil(records, key)


def enter_forms(
    records: Records,
    forms: Mapping[int, Answers],
    pack: Pack,
    settings: Settings,
    progress: Progress = unwatched,
) -> None:
    """Each is laid over the child's earlier form of this year: a blank never cancels a yes."""
    keys, today = list(forms), date.today()
    with records.transaction():
        survey = records.keep_survey(pack.survey)
        for start in watched(range(0, len(keys), _AT_ONCE), progress):
            children = records.children(keys[start : start + _AT_ONCE])
            earlier = {each.key: each.assessed for each in standing_of(records, children)}
            answers = [
                still_usable(earlier[key], pack.survey, settings)
                | {**forms[key], **known_answers(child, today, pack.survey)}
                for key, child in children.items()
            ]
            for key, result in zip(children, assess_all(pack, answers), strict=True):
                if _is_new(result, earlier[key]):
                    records.add(key, Assessed(result, survey), logged=False)
        records.log("imported_answers", count=len(keys))


def still_usable(earlier: Assessed | None, survey: Survey, settings: Settings) -> dict[str, str]:
    answers = survey.usable(earlier.assessment.answers) if earlier else {}
    return {name: answers[name] for name in answers if settings.allows(survey.by_id[name])}


def _is_new(result: Assessment, earlier: Assessed | None) -> bool:
    """The same form entered again must not reopen a referral, or put off its due date."""
    return not earlier or earlier.assessment.answers != result.answers
