"""What the dentist sees: one key a finding."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from ...domain.questionnaire import Questionnaire
from ..language import _
from ..widgets import SIDE_MARGIN, STRETCH, button, column, footer, label, start_at
from ..wizard.page import QuestionPage


class FindingsScreen(QWidget):
    back_wanted = Signal()
    finished = Signal()

    def __init__(self, form: Questionnaire, name: str) -> None:
        super().__init__()
        self._page = QuestionPage(form, form.items, False, _, columns=2)
        onward = button(_("Care plan"), self.finished.emit, "primary")
        self._page.left.connect(lambda direction: direction > 0 and onward.setFocus())
        title = column(
            label(_("Findings"), "title"), label(name, "muted"), gap=0, margins=(SIDE_MARGIN, 10)
        )
        bottom = footer(button(_("Back"), self.back_wanted.emit), STRETCH, onward)
        self.setLayout(column(title, (self._page, 1), bottom, gap=0))
        start_at(self, next(iter(self._page.questions.values())))

    def showEvent(self, event: QShowEvent) -> None:
        self._page.enter()
