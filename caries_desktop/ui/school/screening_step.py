"""On the day: the class in order of risk, and findings from the number pad."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QModelIndex, QPoint
from PySide6.QtWidgets import QCheckBox, QScrollArea, QWidget

from ...domain.child import Child
from ...domain.drafts import Draft, Marks
from ...domain.entries import Entry
from ...domain.errors import UserError
from ...domain.pupil import Pupil
from ...domain.school import Missed
from ...records.vault import Vault
from ...services import school_day
from ..chips import Choice
from ..language import _
from ..table import Column, TableView
from ..widgets import STRETCH, Part, beside, card, column, cramped, label, row, tell
from ..workspace import Workspace
from .pad import UNMARKED, Pad
from .parts import MARGINS, Step, risk_tone, risk_words, status_words, who_columns
from .walk_in import WalkInDialog


class ScreeningStep(Step):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._drafts = self.session.drafts
        # A pupil, the entry once it is saved, and the marks that an absence cleared.
        self._undoable: list[tuple[int, list[int], Marks | None]] = []
        self._saving: set[int] = set()
        self._discreet = QCheckBox(_("Hide other children's results"))
        self._discreet.setChecked(True)
        self.table: TableView[Pupil] = TableView(
            _("Pupils"),
            [
                *who_columns(),
                Column(
                    _("Result"),
                    self._unless_hidden(risk_words, _("Hidden")),
                    3,
                    self._unless_hidden(risk_tone, "muted"),
                ),
                Column(
                    _("Screening"),
                    self._status_of,
                    6,
                    lambda p: "alarm" if self._left_unsaved(p) else "",
                ),
            ],
            _("Nobody is on this list."),
        )
        self._pad = Pad()
        self._pad.entered.connect(self._save)
        self._pad.walk_in_wanted.connect(self._walk_in)
        self._pad.undo_wanted.connect(self._undo)
        self._pad.pressed.connect(self._keep_focus)
        self._pad.marked.connect(self._keep_marks)
        self.keep_place_in(self.table)
        self.table.keys = self._pad.take_key
        self.table.moved.connect(self._show_pupil)
        self._discreet.toggled.connect(self._hide_results)
        views = {"risk": _("Likeliest first"), "name": _("By name"), "make_up": _("Make-up list")}
        view = Choice(_("List"), views, self._drafts.view)
        view.chosen.connect(self._set_view)
        self._name, self._about, self._status = label("", "title"), label(), label("", "muted")
        left = column(row(view, STRETCH, self._discreet), (self.table, 1), gap=8)
        panel = card(self._name, self._about, self._pad, STRETCH, self._status, gap=8)
        parts: list[Part] = [(left, 3), (panel, 2)]
        self.setLayout(beside(*(parts[::-1] if cramped() else parts), margins=MARGINS))

    def load(self) -> None:
        last = self._drafts.chosen.get(type(self))
        self._list([] if last is None else [last])

    def _list(self, also: list[int]) -> None:
        """A walk-in stays listed while chosen or marked, or the next key would be another's."""
        marked = [key for key, draft in self._drafts.by_child.items() if draft.marks]
        listed = partial(
            school_day.screening_list,
            school_class=self.school_class,
            view=self._drafts.view,
            also=also + marked,
        )
        self._undoable.clear()
        self.table.fill([])  # or a key could go to a child of the list before
        self.session.ask(self, listed, self._fill)
        self.table.setFocus()

    def _fill(self, pupils: list[Pupil]) -> None:
        self._status.clear()
        if not self.refill(self.table, pupils):
            self._advance(0)

    def _draft(self, pupil: Pupil) -> Draft:
        return self._drafts.of(pupil.key, pupil.child)

    def _keep_marks(self) -> None:
        if pupil := self.table.current:
            is_new = self._pad.marks != (pupil.findings or UNMARKED)
            self._draft(pupil).marks = Marks(self._pad.marks, pupil.findings) if is_new else None

    def _left_unsaved(self, pupil: Pupil) -> bool:
        is_left = pupil is not self.table.current
        return is_left and pupil.may_be_screened and bool(self._draft(pupil).marks)

    def _status_of(self, pupil: Pupil) -> str:
        if self._left_unsaved(pupil):
            return _("Not saved")
        return status_words(pupil, self._discreet.isChecked())

    def _set_view(self, view: str) -> None:
        self._drafts.view = view
        self._list([])

    def _unless_hidden(self, words: Callable[[Pupil], str], instead: str) -> Callable[[Pupil], str]:
        return lambda pupil: instead if self._discreet.isChecked() else words(pupil)

    def _hide_results(self) -> None:
        self.table.viewport().update()
        self._keep_focus()

    def _keep_focus(self) -> None:
        self.table.setFocus()

    def _show_pupil(self) -> None:
        pupil = self.table.current
        allowed = bool(pupil and pupil.may_be_screened)
        marks = self._draft(pupil).marks if pupil else None
        self._pad.show_pupil(pupil, marks.over(pupil.findings) if pupil and marks else None)
        self._name.setText(pupil.child.name if pupil else _("Nobody is waiting"))
        about = ""
        if pupil:
            words = risk_words(pupil) if allowed else _("No consent: do not screen.")
            about = "  ·  ".join(
                filter(None, [pupil.child.school_class.title(_), pupil.child.distinction, words])
            )
        self._about.setText(about)
        if cramped():
            _scroll_to(self._name)

    def _save(self, entry: Entry) -> None:
        """Moves on at once; the row changes only when the entry is on the disk."""
        if not (pupil := self.table.current):
            return
        saved: list[int] = []

        def work(records: Vault) -> Pupil:
            entry_id, updated = school_day.enter(records, pupil.key, entry)
            saved.append(entry_id)
            return updated

        draft = self._draft(pupil)
        marks, draft.marks = draft.marks, None
        self._saving.add(pupil.key)
        self._undoable.append((pupil.key, saved, marks if isinstance(entry, Missed) else None))
        self.session.ask(self, work, self._saved, partial(self._failed, pupil, marks))
        self._advance(self.table.position + 1)

    def _saved(self, pupil: Pupil) -> None:
        self._saving.discard(pupil.key)
        self._put(pupil)
        waiting = sum(map(self._is_due, self.table.things))
        text = _("Saved: {name}. Still waiting: {count}")
        self._status.setText(text.format(name=pupil.child.name, count=waiting))

    def _failed(self, pupil: Pupil, marks: Marks | None, error: UserError) -> None:
        self._draft(pupil).marks = marks
        self._saving.discard(pupil.key)
        self._go_to(pupil)
        tell(self, _("Not saved: {name}").format(name=pupil.child.name), error.worded(_))

    def _undo(self) -> None:
        if not self._undoable:
            return
        key, saved, marks = self._undoable.pop()
        self._drafts.by_child[key].marks = marks

        def work(records: Vault) -> Pupil:
            for entry_id in saved:
                records.withdraw(entry_id)
            return school_day.pupil(records, key)

        for position, pupil in enumerate(self.table.things):
            if pupil.key == key:  # at once, or the next key would go to another child
                self.table.put(position, replace(pupil, findings=None, missed=None))
                self._go_to(self.table.things[position])
        self.session.ask(self, work, self._undone)

    def _undone(self, pupil: Pupil) -> None:
        position = self._put(pupil)
        if pupil.findings and position == self.table.position:
            self._show_pupil()
        self._status.setText(_("Undone: {name}").format(name=pupil.child.name))

    def _is_due(self, pupil: Pupil) -> bool:
        due = pupil.needs_make_up if self._drafts.view == "make_up" else pupil.waiting
        return due and pupil.key not in self._saving

    def _advance(self, start: int) -> None:
        pupils = self.table.things
        for position in (*range(start, len(pupils)), *range(min(start, len(pupils)))):
            if self._is_due(pupils[position]):
                self.table.go_to(position)
                break
        else:
            self.table.setCurrentIndex(QModelIndex())  # the last child's result must not linger
            self.table.clearSelection()
            self._drafts.chosen.pop(type(self), None)
        self._show_pupil()

    def _put(self, pupil: Pupil) -> int | None:
        position = next((n for n, p in enumerate(self.table.things) if p.key == pupil.key), None)
        if position is not None:
            self.table.put(position, pupil)
        return position

    def _go_to(self, pupil: Pupil) -> None:
        position = self._put(pupil)
        if position is None:
            position = self.table.position if self.table.current else len(self.table.things)
            self.table.fill([*self.table.things[:position], pupil, *self.table.things[position:]])
        self.table.go_to(position)
        self._show_pupil()
        self.table.setFocus()

    def _walk_in(self) -> None:
        school, grade, name = self.school_class
        grade = grade or next((pupil.child.grade for pupil in self.table.things), "")
        language = self.workspace.settings.sheet_language
        template = Child(school=school, grade=grade, class_name=name, language=language)
        WalkInDialog(self, self.session, template, self._go_to)


def _scroll_to(top: QWidget) -> None:
    """With large text, the child's name and the marks must be in view while keys are pressed."""
    area = top.parentWidget()
    while area and not isinstance(area, QScrollArea):
        area = area.parentWidget()
    if isinstance(area, QScrollArea) and (content := area.widget()):
        area.verticalScrollBar().setValue(top.mapTo(content, QPoint()).y())
