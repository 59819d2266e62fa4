"""The screening's buttons, each with its key on the number pad."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QPushButton, QWidget

from ...domain.findings import Findings, Urgency
from ...domain.pupil import Pupil
from ...domain.school import Missed, Screening
from ..language import _
from ..widgets import button, nothing

_LETTERS = {"A": "7", "R": "8", "W": "9", "Z": "0"}
UNMARKED = Findings(False, False, False, "none")


class Pad(QWidget):
    entered = Signal(object)  # a Screening or a Missed
    walk_in_wanted = Signal()
    undo_wanted = Signal()
    pressed = Signal()  # any button
    marked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._by_key: dict[str, QPushButton] = {}
        self._untreated = self._add("1", _("Untreated decay"), self._settle_urgency, "mark")
        self._treated = self._add("2", _("Treated decay"), nothing, "mark")
        self._sealants = self._add("3", _("Sealants"), nothing, "mark")
        self._early = self._add("4", _("Early care"), self._early_marked, "mark")
        self._urgent = self._add("5", _("Urgent care"), self._settle_urgency, "mark")
        self._save = self._add(_("Enter"), _("Save, and next child"), self._enter, "primary")
        self._absent = self._add("7", _("Absent"), partial(self.entered.emit, Missed("absent")))
        self._refused = self._add(
            "8", _("Child refused"), partial(self.entered.emit, Missed("refused"))
        )
        walk_in = self._add("9", _("Walk-in"), self.walk_in_wanted.emit)
        undo = self._add("0", _("Undo"), self.undo_wanted.emit)
        grid = QGridLayout(self)
        grid.setSpacing(8)
        grid.setContentsMargins(0, 0, 0, 0)
        lines = (
            [self._untreated],
            [self._treated, self._sealants],
            [self._early, self._urgent],
            [self._save],
            [self._absent, self._refused],
            [walk_in, undo],
        )
        for down, line in enumerate(lines):
            for across, each in enumerate(line):
                grid.addWidget(each, down, across, 1, 2 // len(line))

    def take_key(self, event: QKeyEvent) -> bool:
        """False for a key that is not the pad's."""
        key = chr(event.key()) if 0 < event.key() < 128 else ""
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        found = self._save if is_enter else self._by_key.get(_LETTERS.get(key, key))
        if found and not event.isAutoRepeat():  # a held key must not screen a whole class
            found.click()
        return bool(found)

    @property
    def marks(self) -> Findings:
        urgency: Urgency = (
            "urgent" if self._urgent.isChecked() else "early" if self._early.isChecked() else "none"
        )
        marks = (self._untreated, self._treated, self._sealants)
        untreated, treated, sealants = (mark.isChecked() for mark in marks)
        return Findings(untreated, treated, sealants, urgency)

    def show_pupil(self, pupil: Pupil | None, unsaved: Findings | None) -> None:
        allowed = bool(pupil and pupil.may_be_screened)
        found = unsaved or (pupil and pupil.findings) or UNMARKED
        for mark, is_marked in (
            (self._untreated, found.untreated_decay),
            (self._treated, found.treated_decay),
            (self._sealants, found.sealants),
            (self._early, found.urgency == "early"),
            (self._urgent, found.urgency == "urgent"),
        ):
            mark.setChecked(is_marked)
            mark.setEnabled(allowed)
        self._save.setEnabled(allowed)
        for missed in (self._absent, self._refused):
            missed.setEnabled(allowed and not (pupil and pupil.findings))

    def _add(
        self, key: str, caption: str, action: Callable[[], object], role: str = ""
    ) -> QPushButton:
        text = f"{key}   {caption}"
        made = self._by_key[key] = button(text, action, role)
        made.setCheckable(role == "mark")
        made.clicked.connect(self.pressed)
        if made.isCheckable():
            made.clicked.connect(self.marked)
        made.toggled.connect(lambda marked: made.setText(f"{text}  ✓" if marked else text))
        return made

    def _settle_urgency(self) -> None:
        """Untreated decay always needs care."""
        self._early.setChecked(self._untreated.isChecked() and not self._urgent.isChecked())

    def _early_marked(self) -> None:
        self._urgent.setChecked(False)
        if self._untreated.isChecked():
            self._early.setChecked(True)

    def _enter(self) -> None:
        self.entered.emit(Screening(self.marks))
