"""A survey definition: the wizard, the file checks and the encoder all follow from it."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from .errors import UserError
from .shipped import resource

AGE = "age"
YES = "yes"
LABEL = "untreated_decay"  # the usual heading of what an examiner found
MOST_BUTTONS = 20
NO_AGE_LIMIT = 200
_WRITTEN_NUMBER = re.compile(r"-?\d+(\.\d+)?(e[+-]\d+)?")

Answers = Mapping[str, str]
"""Item id to answer, in the survey's own spelling. An unanswered item is absent."""

Kind = Literal["background", "sensitive", "habit", "history", "warning"]


class Definition(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, dict=True):
    """Base of values read from hand-edited files, where a misspelt key must be an error."""


class Option(Definition, frozen=True):
    value: str
    label: str


class Number(Definition, frozen=True):
    low: float
    high: float
    whole: bool = True
    or_more: bool = False  # a larger answer counts as `high`
    limit: float | None = None  # with `or_more`, the largest answer that can be true


class YoungChildren(Definition, frozen=True):
    below_age: int
    recommended: str


class Habit(Definition, frozen=True):
    recommended: str
    better: Literal["higher", "lower"] | None = None  # None: only `recommended` will do
    young_children: YoungChildren | None = None
    # Wording for a habit that the guidance files do not cover.
    goal: str = ""
    step: str = ""
    praise: str = ""


class Item(Definition, frozen=True):
    id: str
    kind: Kind
    page: str
    label: str
    question: str
    hint: str = ""
    options: tuple[Option, ...] = ()
    ordered: bool = True  # False where the options have no natural order
    number: Number | None = None
    min_age: int = 0
    max_age: int = NO_AGE_LIMIT
    skip_when: dict[str, str] = {}  # earlier answers that make the question pointless
    habit: Habit | None = None

    def __post_init__(self) -> None:
        if bool(self.options) == bool(self.number):
            raise ValueError(f"{self.id} needs either options or a number range")
        if (self.kind == "habit") != bool(self.habit):
            raise ValueError(f"{self.id} needs a habit table if, and only if, its kind is habit")
        if self.habit:
            targets = [self.habit, self.habit.young_children]
            for answer in (target.recommended for target in targets if target):
                if not self.offers(answer):
                    raise ValueError(f"{self.id} recommends {answer}, which is not an answer")

    def offers(self, answer: str) -> bool:
        if self.number:
            is_number = _WRITTEN_NUMBER.fullmatch(answer) is not None
            return is_number and self.number.low <= float(answer) <= self.number.high
        return answer in self._positions

    @cached_property
    def _positions(self) -> dict[str, float]:
        return {option.value: float(index) for index, option in enumerate(self.options)}

    @cached_property
    def choices(self) -> tuple[Option, ...]:
        """Every possible answer; empty for a number that has too many to list."""
        number = self.number
        if not number:
            return self.options
        if not number.whole or number.high - number.low >= MOST_BUTTONS:
            return ()
        counts = map(str, range(int(number.low), int(number.high) + 1))
        return tuple(Option(count, self.describe(count)) for count in counts)

    @property
    def is_yes_or_no(self) -> bool:
        return self._positions.keys() == {YES, "no"}

    @property
    def shown_choices(self) -> tuple[Option, ...]:
        """In the order of both the screen and the paper, which put yes first."""
        flip = self.is_yes_or_no and self.options[0].value != YES
        return self.choices[::-1] if flip else self.choices

    def code(self, answer: str) -> float:
        """The answer as the model sees it: the number itself, or the option's position."""
        return float(answer) if self.number else self._positions[answer]

    def describe(self, answer: str) -> str:
        if not self.number:
            return self.options[int(self.code(answer))].label
        return f"{answer}+" if self.number.or_more and float(answer) == self.number.high else answer

    @property
    def suits_every_age(self) -> bool:
        return (self.min_age, self.max_age) == (0, NO_AGE_LIMIT)

    def applies_at(self, age: int | None) -> bool:
        return age is None or self.min_age <= age <= self.max_age

    def is_pointless(self, answers: Answers) -> bool:
        return any(answers.get(name) == answer for name, answer in self.skip_when.items())

    def recommended_at(self, age: int | None) -> str:
        assert self.habit
        young = self.habit.young_children
        if young and age is not None and age < young.below_age:
            return young.recommended
        return self.habit.recommended

    def on_target(self, answer: str, age: int | None) -> bool:
        assert self.habit
        gap = self.code(answer) - self.code(self.recommended_at(age))
        return gap == 0 or self.habit.better == ("higher" if gap > 0 else "lower")

    @cached_property
    def needs_changing(self) -> Callable[[str | None, int | None], bool]:
        """Given an answer and an age. A blank is never held against a child."""
        return cache(lambda answer, age: answer is not None and not self.on_target(answer, age))


class Page(Definition, frozen=True):
    id: str
    title: str


class Survey(Definition, frozen=True):
    pages: tuple[Page, ...]
    items: tuple[Item, ...]

    def __post_init__(self) -> None:
        pages = {page.id for page in self.pages}
        uses = Counter(item.id for item in self.items)
        for item in self.items:
            if uses[item.id] > 1:
                raise ValueError(f"two items are called {item.id}")
            if item.page not in pages:
                raise ValueError(f"{item.id} is on the page {item.page}, which is not defined")
            if item.id == AGE and not item.number:
                raise ValueError("age must be a number of years")

    @cached_property
    def by_id(self) -> dict[str, Item]:
        return {item.id: item for item in self.items}

    @cached_property
    def habits(self) -> tuple[Item, ...]:
        return tuple(item for item in self.items if item.kind == "habit")

    @cached_property
    def warnings(self) -> tuple[Item, ...]:
        return tuple(item for item in self.items if item.kind == "warning")

    def offers(self, name: str, answer: str) -> bool:
        """Stored answers may be to an earlier model's survey."""
        return name in self.by_id and self.by_id[name].offers(answer)

    def usable(self, answers: Answers) -> dict[str, str]:
        return {name: answer for name, answer in answers.items() if self.offers(name, answer)}

    def applicable(self, answers: Answers) -> dict[str, str]:
        """The answers without those to questions that are not asked at this child's age."""
        kept = dict(answers)
        for name in self._not_asked(age_of(answers)):
            kept.pop(name, None)
        return kept

    @cached_property
    def _not_asked(self) -> Callable[[int | None], list[str]]:
        return cache(lambda age: [item.id for item in self.items if not item.applies_at(age)])


def age_of(answers: Answers) -> int | None:
    return int(float(answers[AGE])) if AGE in answers else None


def read_survey(path: Path) -> Survey:
    try:
        return msgspec.toml.decode(path.read_text(encoding="utf-8-sig"), type=Survey)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise UserError(
            "{path} is not a valid survey definition: {cause}.", path=path, cause=error
        ) from error


@cache
def standard_survey() -> Survey:
    """Every item that an answer file may hold."""
    return read_survey(resource("survey.toml"))
