"""Advice rules, read from resources/guidance. The model orders advice; it never writes it."""

from collections.abc import Iterable
from functools import cache
from typing import Literal, TypeVar

import msgspec

from .shipped import resource
from .survey import Definition, Item

Region = Literal["us", "uk"]
Water = Literal["unknown", "fluoridated", "not_fluoridated", "unsafe"]
Category = Literal["low", "moderate", "high"]  # the risk of new decay, not the model's estimate
Situation = Literal[
    "swelling", "toothache", "urgent_finding", "finding", "sign", "high", "overdue", "routine",
    "treat_today", "treat_now", "treat", "recall",
]  # fmt: skip
PasteAmount = Literal["smear", "pea"]


class Source(Definition, frozen=True):
    title: str
    year: str
    read: str  # how much of it was seen when the rules were written


class Rule(Definition, frozen=True, kw_only=True):
    source: str  # a key of Guidance.sources
    min_age: int | None = None
    max_age: int | None = None
    water: tuple[Water, ...] = ()  # empty: whatever the tap water

    def applies_at(self, age: int | None) -> bool:
        """Without an age, only advice that suits every child is given."""
        if age is None:
            return self.min_age is None and self.max_age is None
        return (self.min_age or 0) <= age <= (self.max_age or age)


class NextStep(Rule, frozen=True):
    when: Situation
    headline: str
    detail: str


class HabitAdvice(Rule, frozen=True):
    habit: str
    goal: str
    step: str
    praise: str
    drawing: str = ""
    essential_at: tuple[
        str, ...
    ] = ()  # answers that always reach the sheet, whatever the model says
    no_praise_with: tuple[str, ...] = ()  # other habits to change, beside which praise rings false


class Toothpaste(Rule, frozen=True):
    amount: PasteAmount
    text: str


class Line(Rule, frozen=True):
    text: str
    sealants: bool = False  # left out for a child who has them


class Factor(Rule, frozen=True):
    answer: str  # an item of the survey or of the examination
    is_one_of: tuple[str, ...]
    category: Category
    text: str


class Interval(Rule, frozen=True):
    category: Category
    months: int


class Guidance(Definition, frozen=True):
    sources: dict[str, Source]
    next_steps: tuple[NextStep, ...] = ()
    habits: tuple[HabitAdvice, ...] = ()
    toothpaste: tuple[Toothpaste, ...] = ()
    basics: tuple[Line, ...] = ()
    asks: tuple[Line, ...] = ()
    factors: tuple[Factor, ...] = ()
    recalls: tuple[Interval, ...] = ()
    varnish: tuple[Interval, ...] = ()

    def next_step(self, situation: Situation) -> NextStep:
        return next(rule for rule in self.next_steps if rule.when == situation)

    def advice_for(self, item: Item, age: int | None) -> HabitAdvice:
        """The survey's own wording if it has any, else ours, else the recommended answer."""
        assert item.habit
        own = item.habit
        ours = at_age([rule for rule in self.habits if rule.habit == item.id], age)
        if ours and not own.goal:
            return ours[0]
        return HabitAdvice(
            item.id,
            goal=own.goal or f"{item.label}: {item.describe(item.recommended_at(age))}",
            step=own.step,
            praise=own.praise or item.label,
            source="survey",
        )


R = TypeVar("R", bound=Rule)


def at_age(rules: Iterable[R], age: int | None) -> list[R]:
    return [rule for rule in rules if rule.applies_at(age)]


@cache
def guidance_for(region: Region, water: Water | None = None) -> Guidance:
    """The rules for a clinic with this tap water; with None, the rules for every clinic."""
    own, common = (
        msgspec.toml.decode(resource("guidance", f"{name}.toml").read_bytes(), type=Guidance)
        for name in (region, "common")
    )

    def suited(*rules: R) -> tuple[R, ...]:
        return tuple(rule for rule in rules if not water or not rule.water or water in rule.water)

    return Guidance(
        common.sources | own.sources,
        suited(*own.next_steps, *common.next_steps),
        suited(*own.habits, *common.habits),
        suited(*own.toothpaste),
        suited(*common.basics, *own.basics),
        suited(*own.asks, *common.asks),
        suited(*own.factors, *common.factors),
        suited(*own.recalls),
        suited(*own.varnish),
    )
