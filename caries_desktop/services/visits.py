"""A dentist's visit, from the family's answers to the recall list."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta

from msgspec.structs import asdict, replace

from ..domain.assessment import Assessment
from ..domain.child import Child
from ..domain.entries import Saved
from ..domain.errors import UserError
from ..domain.guidance import Category, guidance_for
from ..domain.language import Language, later, translator
from ..domain.school import Assessed
from ..domain.settings import Settings
from ..domain.survey import Answers, Survey
from ..domain.visit import Visit, care_plan, factors_present
from ..inference.pack import Pack
from ..records.store import Records
from ..reports.result import MOST_GOALS, VISIT_HABIT, Result
from ..reports.sheet import Sheet, compose_sheet
from ..reports.visit import at_the_dentist, chart_note, with_care_plan
from .advise import result_of
from .assess import assess
from .children import known_answers

FRESH_ANSWERS = timedelta(days=30)
DUE_WITHIN = timedelta(days=30)


@dataclass(frozen=True)
class Chart:
    """What the records hold for one child's next visit."""

    key: int
    child: Child
    visits: list[Saved[Visit]]  # the oldest first
    answered: Saved[Assessed] | None  # a recent questionnaire that no earlier visit has used
    surveys: dict[str, Survey]

    def visit_on(self, day: date) -> Saved[Visit] | None:
        return self.visits[-1] if self.visits and self.visits[-1].day == day else None


@dataclass(frozen=True)
class Due:
    key: int
    child: Child
    recall: date
    category: Category


def open_chart(records: Records, key: int, today: date) -> Chart:
    visits = records.entries(Visit, key)
    answered = records.latest(Assessed, [key]).get(key)
    if answered and (
        today - answered.day > FRESH_ANSWERS
        or any(answered.day <= visit.day < today for visit in visits)
    ):
        answered = None
    names = {saved.entry.survey for saved in visits} | (
        {answered.entry.survey} if answered else set()
    )
    surveys = {name: records.survey(name) for name in names}
    return Chart(key, records.child(key), visits, answered, surveys)


def assess_today(
    pack: Pack, chart: Chart, today: date, answers: Answers | None = None
) -> Assessment:
    """From `answers`, or else the chart's recent ones. The child's details have the last word."""
    if answers is None:
        latest = chart.answered or chart.visit_on(today)
        answers = latest.entry.assessment.answers if latest else {}
    return assess(
        pack, pack.survey.usable(answers) | known_answers(chart.child, today, pack.survey)
    )


def propose_visit(
    assessment: Assessment,
    survey: Survey,
    examination: Answers,
    settings: Settings,
    earlier: Visit | None = None,
) -> Visit:
    """What the guidelines suggest. The dentist's choices in `earlier` stay where they still fit."""
    if "cavities" not in examination:
        raise UserError("Say whether there are untreated cavities. The plan depends on it.")
    guidance = guidance_for(settings.guidance, settings.water)
    facts = {**assessment.answers, **examination}
    factors = factors_present(guidance, facts)
    category, reasons = (factors[0].category if factors else "low"), [f.text for f in factors]
    if not factors and not any(item.id in assessment.answers for item in survey.habits):
        category, reasons = "moderate", [later("The child's habits are not known yet")]
    habits = [
        h for h in result_of(assessment, survey, settings, "en").habits if h.id != VISIT_HABIT
    ]
    goals = [habit.id for habit in sorted(habits, key=lambda habit: not habit.is_goal)]
    visit = Visit(
        assessment=assessment,
        survey="",
        examination=dict(examination),
        guidance=settings.guidance,
        factors=tuple(dict.fromkeys(reasons)),
        suggested=category,
        category=category,
        plan=care_plan(guidance, category, facts),
        goals=tuple(goals[: MOST_GOALS - 1]),  # one or two are agreed; there is room for a third
    )
    if not earlier:
        return visit
    agreed = tuple(goal for goal in earlier.goals if goal in goals)
    had_a_choice = any(habit.id != VISIT_HABIT for habit in earlier.assessment.habits)
    visit = replace(visit, note=earlier.note, goals=agreed if had_a_choice else visit.goals)
    if earlier.suggested != visit.suggested:
        return visit
    visit = replace(with_category(visit, earlier.category), reason=earlier.reason)
    unedited = with_category(earlier, earlier.category).plan
    edits = {k: v for k, v in asdict(earlier.plan).items() if v != getattr(unedited, k)}
    return replace(visit, plan=replace(visit.plan, **edits))


def with_category(visit: Visit, category: Category) -> Visit:
    """The care plan follows the category."""
    facts = visit.assessment.answers | visit.examination
    plan = care_plan(guidance_for(visit.guidance), category, facts)
    reason = "" if category == visit.suggested else visit.reason
    return replace(visit, category=category, plan=plan, reason=reason)


def check_visit(visit: Visit) -> None:
    if visit.lacks_reason:
        raise UserError("Give a reason for changing the category.")


def save_visit(records: Records, child: int, visit: Visit, survey: Survey, day: date) -> None:
    """A child has one visit a day: saving again corrects it."""
    check_visit(visit)
    with records.transaction():
        visit = replace(visit, survey=records.keep_survey(survey))
        saved = records.latest(Visit, [child]).get(child)
        if not saved or saved.day != day:
            records.add(child, visit, day)
        elif saved.entry != visit:
            records.correct(saved.id, visit)


def who_is_due(records: Records, today: date) -> list[Due]:
    """The longest overdue first."""
    recalls = {
        saved.child: (recall, saved.entry.category)
        for saved in records.each_latest(Visit)
        if (recall := saved.entry.recall_after(saved.day)) <= today + DUE_WITHIN
    }
    due = [Due(key, child, *recalls[key]) for key, child in records.children(recalls).items()]
    return sorted(due, key=lambda each: (each.recall, each.child.sort_key))


def visit_result(visit: Visit, survey: Survey, settings: Settings, language: Language) -> Result:
    result = result_of(visit.outcome, survey, settings, language)
    return at_the_dentist(result, visit, guidance_for(visit.guidance), translator(language))


def note_for_chart(
    visit: Visit, day: date, survey: Survey, settings: Settings, language: Language
) -> str:
    return chart_note(
        visit, visit_result(visit, survey, settings, language), day, translator(language)
    )


def visit_sheet(
    visit: Visit,
    name: str,
    day: date,
    survey: Survey,
    settings: Settings,
    written: Callable[[date, Language], str],
) -> Sheet:
    language = settings.sheet_language
    result = visit_result(visit, survey, settings, language)
    guidance = guidance_for(visit.guidance, settings.water)
    sheet = compose_sheet(result, name, visit.assessment.age, day, guidance, settings)
    return with_care_plan(sheet, visit, written(visit.recall_after(day), language))
