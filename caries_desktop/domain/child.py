"""Who a child is, and how to tell that two descriptions are of the same one."""

import re
from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from .entries import Entry
from .language import LANGUAGE_NAMES, Language, Translate, later
from .sex import Sex
from .spelling import folded, word_key

SEX_NAMES: dict[Sex, str] = {"female": later("Girl"), "male": later("Boy"), "": later("Not given")}
_HANGUL = re.compile("[가-힣]+")
_NEEDS_ITS_GRADE = re.compile(r"(\d{1,2}반?|[A-Za-z])?")  # every grade has a class 1, or a class A


class SchoolClass(NamedTuple):
    school: str
    grade: str  # empty where the name is enough
    name: str

    def title(self, _: Translate) -> str:
        if self.grade and self.name:
            return f"{self.grade}-{self.name}"
        if self.grade:
            return _("Grade {grade}").format(grade=self.grade)
        return self.name or _("No class")


class Child(Entry, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    kind = "child"
    title = later("Details")
    one_per = "child"

    given_name: str = ""
    family_name: str = ""
    birth_date: date | None = None
    sex: Sex = ""
    language: Language = "en"  # the family's
    pupil_id: str = ""  # the school's or the practice's own number
    school: str = ""  # empty for a child who is not screened at a school
    grade: str = ""
    class_name: str = ""
    left: bool = False

    @property
    def name(self) -> str:
        if _HANGUL.fullmatch(korean := self.family_name + self.given_name):
            return korean
        return f"{self.given_name} {self.family_name}".strip()

    @property
    def sort_key(self) -> str:
        return folded(f"{self.family_name} {self.given_name}")

    @property
    def is_pupil(self) -> bool:
        return bool(self.school) and not self.left

    @property
    def school_class(self) -> SchoolClass:
        grade = self.grade if _NEEDS_ITS_GRADE.fullmatch(self.class_name) else ""
        return SchoolClass(self.school, grade, self.class_name)

    @property
    def distinction(self) -> str:
        """What tells the child from a namesake."""
        return self.pupil_id or (self.birth_date.isoformat() if self.birth_date else "")

    def may_be_called(self, name: str) -> bool:
        """False only where `name` plainly is another child's."""
        own, other = (set(re.findall(r"\w{2,}", folded(text))) for text in (self.name, name))
        return not own or not other or bool(own & other) or word_key(name) in word_key(self.name)

    def age_on(self, day: date) -> int | None:
        born = self.birth_date
        if born is None or born > day:
            return None
        return day.year - born.year - ((day.month, day.day) < (born.month, born.day))

    def describe(self, _: Translate) -> list[str]:
        phrases = [
            self.name,
            self.pupil_id,
            self.birth_date.isoformat() if self.birth_date else "",
            _(SEX_NAMES[self.sex]) if self.sex else "",
            self.school,
            _("Grade {grade}").format(grade=self.grade) if self.grade else "",
            self.class_name,
            LANGUAGE_NAMES[self.language],
            _("Left the school") if self.left else "",
        ]
        return list(filter(None, phrases))


def bare_id(pupil_id: str) -> str:
    """Without the leading zeros, which a spreadsheet may have dropped."""
    return pupil_id.lstrip("0")


def strangers(one: Child, other: Child) -> bool:
    """A name or a birth date may be corrected, but siblings and twins share only some of them."""
    if folded(one.name) == folded(other.name):
        return False
    born = one.birth_date is not None and one.birth_date == other.birth_date
    given = folded(one.given_name) == folded(other.given_name)
    family = folded(one.family_name) == folded(other.family_name)
    undated = None in (one.birth_date, other.birth_date)
    shorter, longer = sorted((folded(one.family_name), folded(other.family_name)), key=len)
    return not ((born and (given or family)) or (undated and given and shorter in longer))


class Directory:
    """Finds the stored child whom a roster row, or another laptop's record, describes."""

    def __init__(self, children: Iterable[tuple[int, Child]]) -> None:
        self.children = dict(children)
        self._by_id: dict[tuple[str, str], int] = {}
        self._by_name: dict[str, tuple[int, ...]] = defaultdict(tuple)
        for key, child in self.children.items():
            self._by_name[folded(child.name)] += (key,)
            if child.pupil_id:
                self._by_id[child.school, child.pupil_id] = key

    def with_id(self, child: Child) -> int | None:
        return self._by_id.get((child.school, child.pupil_id))

    def find(self, child: Child) -> int | None:
        key = self.with_id(child)
        if key is not None and not strangers(child, self.children[key]):
            return key
        namesakes = self._by_name.get(folded(child.name), ())
        matches = [key for key in namesakes if _same_namesake(child, self.children[key])]
        return matches[0] if len(matches) == 1 else None


def _same_namesake(one: Child, other: Child) -> bool:
    dated = one.birth_date and other.birth_date
    if dated and one.birth_date != other.birth_date:
        return False
    if one.pupil_id and other.pupil_id:
        return bare_id(one.pupil_id) == bare_id(other.pupil_id)
    return bool(dated) or (bool(one.school) and one.school_class == other.school_class)
