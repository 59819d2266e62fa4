"""What a visit says: on the family's sheet, in the chart, and beside the visit before."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from functools import partial

from ..domain.entries import Saved
from ..domain.guidance import Guidance, Situation
from ..domain.language import Translate, translator
from ..domain.survey import YES, Answers, Item, Survey
from ..domain.visit import CATEGORY_NAMES, Visit, examination_survey, new_decay_risk, present
from .result import Result, in_hundred, per_hundred
from .sheet import Sheet

_BILLING_CODES = {"low": "D0601", "moderate": "D0602", "high": "D0603"}


def at_the_dentist(result: Result, visit: Visit, guidance: Guidance, _: Translate) -> Result:
    """A family that is in the chair already is not told to find a dentist."""
    situations: dict[str, Situation] = {"urgent": "treat_now", "soon": "treat", "routine": "recall"}
    swollen = "swelling" in visit.outcome.signs
    step = guidance.next_step("treat_today" if swollen else situations[result.action])
    habits = tuple(replace(habit, is_goal=habit.id in visit.goals) for habit in result.habits)
    found = visit.examination
    doubted = {rule.praise for rule in guidance.habits if rule.habit == "fluoride_toothpaste"}
    praise = [
        p
        for p in result.praise
        if found.get("fluoride_exposure") != "no" or p not in map(_, doubted)
    ]
    return replace(
        result,
        headline=_(step.headline),
        detail=_(step.detail),
        habits=habits,
        praise=tuple(praise),
        seen=_seen(found, _),
    )


def _seen(found: Answers, _: Translate) -> tuple[str, ...]:
    words = {
        "cavities": _("We saw decay that has not been treated."),
        "infection": _("We saw signs of pain or infection."),
        "white_spots": _("We saw white spots. This is early decay, which good care can stop."),
        "plaque": _("We saw plaque, the sticky film that brushing takes off."),
    }
    lines = [text for name, text in words.items() if found.get(name) == YES]
    return tuple(lines if found.get("cavities") == YES else [*lines, _("We saw no cavities.")])


def with_care_plan(sheet: Sheet, visit: Visit, recall: str) -> Sheet:
    """`recall` is the date of the next check-up, written in the sheet's language."""
    _ = translator(sheet.language)
    low_beside_a_problem = visit.category == "low" and sheet.result.action != "routine"
    category = [] if low_beside_a_problem else [new_decay_risk(visit.category, _)]
    headings = replace(
        sheet.headings,
        asks=_("Your care plan"),
        goals=_("Goals we agreed on") if sheet.goals else sheet.headings.goals,
        goals_hint=_("Mark each one when it has become a habit.")
        if sheet.goals
        else _("Keep to the basics below."),
    )
    return replace(
        sheet,
        headings=headings,
        asks=(*category, *_plan_lines(visit, recall, _)),
        note=_("From your dentist: {note}").format(note=visit.note) if visit.note else "",
        small_print=_("Keep this sheet, and bring it to the next visit."),
    )


def chart_note(visit: Visit, result: Result, day: date, _: Translate) -> str:
    """For the practice's own software. It has no name: a clipboard can keep a history."""
    code = f" ({_BILLING_CODES[visit.category]})" if visit.guidance == "us" else ""
    findings = [
        f"{_(item.label)}: {_(item.describe(visit.examination[item.id]))}"
        for item in examination_survey().items
        if item.id in visit.examination
    ]
    goals = [habit.goal for habit in result.habits if habit.is_goal]
    parts = {
        _("Caries risk assessment"): day.isoformat() + code,
        _("Risk of new decay"): _(CATEGORY_NAMES[visit.category]),
        _("Suggested category"): f"{_(CATEGORY_NAMES[visit.suggested])} ({visit.guidance.upper()})",
        _("Reason for the change"): visit.reason,
        _("Risk factors"): "; ".join(map(_, visit.factors)),
        _("Warning sign"): "; ".join(result.signs),
        _("Findings"): "; ".join(findings),
        _("Estimate before the examination"): _estimate(visit, _, with_version=True),
        _("Care plan"): " ".join(_plan_lines(visit, visit.recall_after(day).isoformat(), _)),
        _("Goals"): "; ".join(goals),
        _("Note to the family"): visit.note,
    }
    return "\n".join(f"{heading}: {text}" for heading, text in parts.items() if text)


def side_by_side(
    visits: Sequence[Saved[Visit]], surveys: Mapping[str, Survey], _: Translate
) -> list[tuple[str, ...]]:
    """Rows of a heading, a cell for each of one or two visits, and a verdict."""
    entries = [visit.entry for visit in visits]

    def line(heading: str, cell: Callable[[Visit], str], verdict: str = "") -> tuple[str, ...]:
        return (heading, *(cell(visit) or "-" for visit in entries), verdict)

    def reply(name: str, visit: Visit) -> str:
        answer = visit.assessment.answers.get(name)
        return _(surveys[visit.survey].by_id[name].describe(answer)) if answer else ""

    rows = [
        line(_("Risk of new decay"), lambda visit: _(CATEGORY_NAMES[visit.category])),
        line(_("Estimate"), lambda visit: _estimate(visit, _)),
        line(_("Findings"), lambda visit: ", ".join(map(_, present(visit.examination)))),
    ]
    now = entries[-1]
    for item in surveys[now.survey].habits:
        verdict = _progress(item, entries[0], now, _) if len(entries) > 1 else ""
        if verdict or item.id in now.goals:
            rows.append(line(_(item.label), partial(reply, item.id), verdict or _("New goal")))
    return rows


def _progress(item: Item, then: Visit, now: Visit, _: Translate) -> str:
    """Empty for a habit that was no goal and has not changed."""
    old, new = (visit.assessment.answers.get(item.id) for visit in (then, now))
    was_goal = item.id in then.goals
    if new is None:
        return _("Goal not checked") if was_goal else ""
    on_target = item.on_target(new, now.assessment.age)
    if was_goal:
        return _("Goal met") if on_target else _("Goal not yet met")
    if old is None or old == new:
        return ""
    if not item.offers(old) or on_target == item.on_target(old, then.assessment.age):
        return _("Changed")
    return _("Better") if on_target else _("Worse")


def _estimate(visit: Visit, _: Translate, with_version: bool = False) -> str:
    assessment = visit.assessment
    if not assessment.estimate:
        return ""
    figure = in_hundred(per_hundred(assessment.estimate.risk), _)
    return f"{figure} ({assessment.model_version})" if with_version else figure


def _plan_lines(visit: Visit, recall: str, _: Translate) -> list[str]:
    plan = visit.plan
    lines = [_("Next check-up: {date}.").format(date=recall)]
    if plan.varnish_months:
        lines.append(
            _("Fluoride varnish every {months} months.").format(months=plan.varnish_months)
        )
    if plan.sealants:
        lines.append(_("Sealants on the back teeth."))
    return lines
