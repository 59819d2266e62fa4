"""What the dentist sees: one key a finding."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QFocusEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from ...domain.drafts import Edits
from ...domain.questionnaire import Questionnaire
from ..language import _
from ..widgets import SIDE_MARGIN, STRETCH, button, column, footer, label
from ..wizard.page import QuestionPage


class FindingsScreen(QWidget):
    back_wanted = Signal()
    finished = Signal()

    def __init__(self, form: Questionnaire, edits: Edits, name: str) -> None:
        super().__init__()
        self._edits = edits
        self._page = QuestionPage(form, form.items, False, _, columns=2)
        onward = button(_("Care plan"), self.finished.emit, "primary")
        self._page.left.connect(lambda direction: direction > 0 and onward.setFocus())
        title = column(
            label(_("Findings"), "title"), label(name, "muted"), gap=0, margins=(SIDE_MARGIN, 10)
        )
        bottom = footer(button(_("Back"), self.back_wanted.emit), STRETCH, onward)
        self.setLayout(column(title, (self._page, 1), bottom, gap=0))

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self._page.enter_after(self._edits.touched)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._page.enter_after(self._edits.touched)
