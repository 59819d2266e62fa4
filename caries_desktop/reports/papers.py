"""What the papers that go home from school say, besides the advice sheet."""

from dataclasses import dataclass
from datetime import date

from ..domain.child import Child
from ..domain.school import ConsentRule
from ..domain.survey import Item
from .sheet import Sheet


@dataclass(frozen=True)
class PaperForm:
    child: Child
    items: tuple[Item, ...]
    rule: ConsentRule
    sender: str


@dataclass(frozen=True)
class Letter:
    child: Child
    day: date | None  # of the screening, if there was one
    sheet: Sheet  # the letter gives the same findings and next step
    saw_decay: bool
    reported_pain: bool
    dentists: tuple[str, ...]
