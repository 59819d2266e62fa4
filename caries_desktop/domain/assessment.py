"""One child's result, and the rules that turn an estimate into what to do next."""

from collections.abc import Collection
from operator import attrgetter
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from .findings import Findings
from .manifest import Band, Manifest
from .survey import AGE, YES, Answers, Item, Survey, age_of

Action = Literal["routine", "soon", "urgent"]

URGENT_SIGNS = ("swelling", "toothache")


class HabitToChange(Struct, frozen=True, gc=False):
    id: str
    contribution: float | None  # its part of risk - risk_if_changed; None if the model has none


class Estimate(Struct, frozen=True, gc=False):
    """The model's risk for each way of bringing `habits` to their recommended answers."""

    habits: tuple[str, ...]
    risks: tuple[float, ...]  # bit i of the index is set where habits[i] is as recommended
    contributions: tuple[float, ...]  # one for each habit

    @property
    def risk(self) -> float:
        return self.risks[0]

    @property
    def risk_if_changed(self) -> float:
        return min(self.risks[-1], self.risk)

    def risk_with(self, changed: Collection[str]) -> float:
        index = sum(1 << bit for bit, habit in enumerate(self.habits) if habit in changed)
        return min(self.risks[index], self.risk)  # float32 noise must not read as a rise


class Assessment(Struct, frozen=True, kw_only=True, gc=False):
    answers: dict[str, str]
    model_version: str
    outcome: str  # what the model estimates the chance of
    estimate: Estimate | None
    problem: str  # why there is no estimate
    usual_risk: float
    usual_age: int | None = None  # the age that it is usual for; None: for all children
    signs: tuple[str, ...]  # the warning signs reported
    overruled: bool  # a sign or a finding says more than the estimate does
    band: Band | None
    action: Action
    habits: tuple[HabitToChange, ...]  # largest contribution first
    findings: Findings | None = None
    recalibrated: bool = False

    @property
    def age(self) -> int | None:
        return age_of(self.answers)


def asked_items(survey: Survey, features: Collection[str]) -> tuple[Item, ...]:
    """The items worth a family's time: those that move the estimate, the advice or the action."""
    return tuple(
        item
        for item in survey.items
        if item.id in features or item.id == AGE or item.kind in ("habit", "warning")
    )


def why_no_estimate(answers: Answers, manifest: Manifest) -> str:
    """Empty where the model may be used."""
    age = age_of(answers)
    if manifest.age_range:
        youngest, oldest = manifest.age_range
        if age is None:
            return f"age: not answered (an estimate needs an age from {youngest} to {oldest})"
        if not youngest <= age <= oldest:
            return f"age: {age} is outside the model's range ({youngest} to {oldest})"
    given = len(answers.keys() & manifest.features) - (AGE in answers and AGE in manifest.features)
    if given < manifest.min_answers:
        return (
            f"too few answers: an estimate needs at least {manifest.min_answers} "
            f"that the model uses, besides age, and has {given}"
        )
    return ""


def off_target(survey: Survey, answers: Answers) -> tuple[str, ...]:
    age = age_of(answers)
    return tuple([h.id for h in survey.habits if h.needs_changing(answers.get(h.id), age)])


def warning_signs(survey: Survey, answers: Answers) -> tuple[str, ...]:
    return tuple([item.id for item in survey.warnings if answers.get(item.id) == YES])


def next_action(band: Band | None, signs: Collection[str]) -> Action:
    if signs and any(sign in signs for sign in URGENT_SIGNS):
        return "urgent"
    return "soon" if signs or band == "high" else "routine"


def action_after(findings: Findings, signs: Collection[str]) -> Action:
    if findings.urgency == "urgent":
        return "urgent"
    return next_action("high" if findings.needs_care else None, signs)


def with_findings(assessment: Assessment, findings: Findings | None) -> Assessment:
    """A look in the mouth overrules the estimate, but cannot rule out pain or swelling."""
    if findings is None:
        return assessment
    signs = tuple(s for s in assessment.signs if s in URGENT_SIGNS or findings.needs_care)
    band: Band | None = "high" if signs or findings.needs_care else None
    action = action_after(findings, signs)
    return replace(
        assessment, findings=findings, signs=signs, overruled=True, band=band, action=action
    )


def ranked(habits: Collection[str], estimate: Estimate | None) -> tuple[HabitToChange, ...]:
    """Habits with a figure, largest first, and then the rest in the survey's order."""
    names, parts = (estimate.habits, estimate.contributions) if estimate else ((), ())
    figured = sorted(map(HabitToChange, names, parts), key=attrgetter("contribution"), reverse=True)
    return (*figured, *[HabitToChange(habit, None) for habit in habits if habit not in names])
