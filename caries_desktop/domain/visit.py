"""A dentist's visit: findings, the guideline category for new decay, and the care plan."""

import calendar
from collections.abc import Iterable
from datetime import date
from functools import cache
from typing import get_args

from msgspec import Struct

from .assessment import Assessment, with_findings
from .entries import Entry
from .findings import Findings
from .guidance import Category, Factor, Guidance, Interval, Region, at_age
from .language import Translate, later
from .shipped import resource
from .survey import YES, Answers, Survey, age_of, read_survey

CATEGORIES: tuple[Category, ...] = get_args(Category)
CATEGORY_NAMES: dict[Category, str] = {
    "low": later("Low"),
    "moderate": later("Moderate"),
    "high": later("High"),
}


class CarePlan(Struct, frozen=True, gc=False):
    recall_months: int
    varnish_months: int  # 0: none
    sealants: bool


class Visit(Entry, frozen=True, kw_only=True, gc=False):
    kind = "visit"
    title = later("Dental visit")

    assessment: Assessment  # as the questionnaire gave it, before the findings
    survey: str  # the key under which the records keep the survey that was asked
    examination: dict[str, str]
    guidance: Region
    factors: tuple[str, ...]  # those that set `suggested`, in English
    suggested: Category
    category: Category
    reason: str = ""  # why `category` is not `suggested`
    plan: CarePlan
    goals: tuple[str, ...] = ()  # ids of habits
    note: str = ""  # the dentist's own line for the family

    @property
    def findings(self) -> Findings | None:
        return findings_of(self.examination)

    @property
    def outcome(self) -> Assessment:
        return with_findings(self.assessment, self.findings)

    @property
    def lacks_reason(self) -> bool:
        return self.category != self.suggested and not self.reason.strip()

    def recall_after(self, day: date) -> date:
        year, month = divmod(day.year * 12 + day.month - 1 + self.plan.recall_months, 12)
        return date(year, month + 1, min(day.day, calendar.monthrange(year, month + 1)[1]))

    def describe(self, _: Translate) -> list[str]:
        found = [_(label) for label in present(self.examination)]
        return [new_decay_risk(self.category, _), *found, *filter(None, [self.reason, self.note])]

    @property
    def caution(self) -> int:
        return CATEGORIES.index(self.category)


@cache
def examination_survey() -> Survey:
    return read_survey(resource("examination.toml"))


def present(examination: Answers) -> list[str]:
    return [item.label for item in examination_survey().items if examination.get(item.id) == YES]


def new_decay_risk(category: Category, _: Translate) -> str:
    return _("Risk of new decay: {category}").format(category=_(CATEGORY_NAMES[category]))


def findings_of(examination: Answers) -> Findings | None:
    """None until the dentist has said whether there are cavities."""
    if "cavities" not in examination:
        return None
    found = {name for name, answer in examination.items() if answer == YES}
    return Findings(
        untreated_decay="cavities" in found,
        treated_decay="recent_fillings" in found,
        sealants="molars_sealed" in found,
        urgency="urgent" if "infection" in found else "early" if "cavities" in found else "none",
    )


def factors_present(guidance: Guidance, facts: Answers) -> list[Factor]:
    """The strongest first. Without an age, a factor counts whatever ages it is meant for."""
    age = age_of(facts)
    rules = guidance.factors if age is None else at_age(guidance.factors, age)
    found = [factor for factor in rules if facts.get(factor.answer) in factor.is_one_of]
    return sorted(found, key=lambda factor: -CATEGORIES.index(factor.category))


def care_plan(guidance: Guidance, category: Category, facts: Answers) -> CarePlan:
    age = age_of(facts)

    def months(rules: Iterable[Interval]) -> int:
        return next((rule.months for rule in at_age(rules, age) if rule.category == category), 0)

    of_age = any(ask.sealants for ask in at_age(guidance.asks, age))
    sealants = of_age and facts.get("molars_sealed") != YES
    return CarePlan(months(guidance.recalls), months(guidance.varnish), sealants)
