"""Leads through the pages of a questionnaire to its review."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from ...domain.language import Translate
from ...domain.questionnaire import Questionnaire
from ...domain.survey import Item
from ..widgets import (
    SIDE_MARGIN,
    STRETCH,
    button,
    column,
    confirm,
    cramped,
    discard,
    footer,
    label,
    row,
)
from .page import QuestionPage
from .review import review
from .step_button import StepButton


class Wizard(QWidget):
    finished = Signal()
    abandoned = Signal()

    def __init__(self, form: Questionnaire, _: Translate, known_child: bool = False) -> None:
        """A `known_child` has a name already, and the answers go on to the dentist."""
        super().__init__()
        self._known_child = known_child
        self._ = _
        self.form = form
        self.position = 0
        self._review_position = len(form.pages)
        self._pages: dict[int, QuestionPage] = {}
        self._review: QWidget | None = None
        self._stack = QStackedWidget()
        titles = [*(_(page.title) for page in form.pages), _("Review")]
        self._steps = [StepButton(number, title) for number, title in enumerate(titles, 1)]
        for position, step in enumerate(self._steps):
            step.clicked.connect(lambda _on=False, position=position: self.go_to(position))
        self._help = label(
            _("Press an answer's key to move on. Space: don't know. Enter: skip. ↑: go back."),
            "note",
        )
        self._help.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._back = button(_("Back"), lambda: self._turn(-1))
        self._next = button(_("Next"), lambda: self._turn(1), "primary")
        self._next.setMinimumWidth(150)
        steps = row(*((step, 1) for step in self._steps), gap=8, margins=(SIDE_MARGIN, 10))
        start_over = button(_("Start over"), self._start_over, "quiet")
        bottom = footer(start_over, (row(self._help), 9), STRETCH, self._back, self._next)
        self.setLayout(column(steps, (self._stack, 1), bottom, gap=0))
        self.go_to(0)

    def go_to(self, position: int, item_id: str = "", from_end: bool = False) -> None:
        self.position = position
        reviewing = position == self._review_position
        self._back.setEnabled(position > 0)
        last_words = self._("Done") if self._known_child else self._("See the result")
        self._next.setText(last_words if reviewing else self._("Next"))
        self._help.setVisible(not reviewing and not cramped())
        if reviewing:
            self._next.setFocus()
            discard(self._stack, self._review)
            self._review = review(self.form, self.go_to_item, self._)
            self._stack.setCurrentIndex(self._stack.addWidget(self._review))
        else:
            page = self._page(position)
            self._stack.setCurrentWidget(page)
            page.enter(item_id, from_end)
        self._mark_steps()

    def go_to_item(self, item: Item) -> None:
        self.go_to([page.id for page in self.form.pages].index(item.page), item.id)

    def resume(self) -> None:
        self.go_to(self.position)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_PageDown:
            self._turn(1)
        elif event.key() in (Qt.Key.Key_PageUp, Qt.Key.Key_Backspace):
            self._turn(-1)
        else:
            event.ignore()

    def _page(self, position: int) -> QuestionPage:
        """Built when first shown, so that the window opens sooner."""
        if position not in self._pages:
            items = [i for i in self.form.items if i.page == self.form.pages[position].id]
            page = self._pages[position] = QuestionPage(
                self.form, items, position == 0 and not self._known_child, self._
            )
            page.changed.connect(self._mark_steps)
            page.left.connect(lambda direction: self._turn(direction, from_end=direction < 0))
            self._stack.addWidget(page)
        return self._pages[position]

    def _turn(self, direction: int, from_end: bool = False) -> None:
        target = self.position + direction
        while 0 < target < self._review_position and not self.form.asked_on(
            self.form.pages[target]
        ):
            target += direction
        if target > self._review_position:
            self.finished.emit()
        elif target >= 0:
            self.go_to(target, from_end=from_end)

    def _mark_steps(self) -> None:
        for position, step in enumerate(self._steps):
            step.setChecked(position == self.position)
        for page, step in zip(self.form.pages, self._steps, strict=False):
            step.complete = all(item.id in self.form.replies for item in self.form.asked_on(page))
            step.update()

    def _start_over(self) -> None:
        if self.form.started:
            confirm(
                self,
                self._("Clear this child's answers?"),
                self._("Clear the answers"),
                self.abandoned.emit,
            )
        else:
            self.go_to(0)
