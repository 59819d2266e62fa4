"""What has been entered but not saved. It is held in memory only, and outlasts the lock."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date

from .child import Child, SchoolClass
from .findings import Findings
from .survey import Answers
from .visit import Visit


class Edits:
    """Changes to a form's saved replies."""

    def __init__(self) -> None:
        self._saved: dict[str, str] = {}
        self._replies: dict[str, str] = {}

    def __bool__(self) -> bool:
        return self._replies != self._saved

    @property
    def touched(self) -> set[str]:
        return {name for name, _reply in self._saved.items() ^ self._replies.items()}

    def over(self, saved: Answers) -> dict[str, str]:
        """The replies to go on editing. What was not touched follows `saved`, which may be new."""
        touched = self.touched
        kept = {name: reply for name, reply in saved.items() if name not in touched}
        self._replies = kept | {name: r for name, r in self._replies.items() if name in touched}
        self._saved = dict(saved)
        return self._replies

    def settle(self) -> None:
        """The changes so far are saved, or given up."""
        self._saved = dict(self._replies)


@dataclass
class Marks:
    """On the screening's pad."""

    made: Findings
    saved_then: Findings | None

    def over(self, saved: Findings | None) -> Findings:
        """They must not hide what another laptop has found since."""
        return self.made | saved if saved and saved != self.saved_then else self.made


@dataclass
class VisitDraft:
    day: date = date.min
    answers: Edits = field(default_factory=Edits)
    findings: Edits = field(default_factory=Edits)
    plan: Visit | None = None

    def __bool__(self) -> bool:
        return bool(self.answers or self.findings or self.plan)


@dataclass
class Draft:
    name: str = ""
    visit: VisitDraft = field(default_factory=VisitDraft)
    paper: Edits = field(default_factory=Edits)
    marks: Marks | None = None


@dataclass
class Drafts:
    """Of one records file, with the place where work on the school day stopped."""

    by_child: defaultdict[int, Draft] = field(default_factory=lambda: defaultdict(Draft))
    step: str = ""
    school_class: SchoolClass | None = None
    view: str = "risk"  # of the screening's list
    chosen: dict[type, int] = field(default_factory=dict)  # each step's child

    def of(self, key: int, child: Child) -> Draft:
        draft = self.by_child[key]
        draft.name = child.name
        return draft

    def begin_year(self) -> None:
        """In place, because an open visit holds its child's draft."""
        for draft in self.by_child.values():
            draft.visit, draft.paper, draft.marks = VisitDraft(draft.visit.day), Edits(), None
        self.view, self.chosen = Drafts.view, {}

    @property
    def unsaved(self) -> list[str]:
        """The children's names."""
        return [d.name for d in self.by_child.values() if d.visit or d.paper or d.marks]
