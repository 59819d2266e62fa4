"""One page of questions."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from ...domain.language import Translate
from ...domain.questionnaire import Questionnaire
from ...domain.survey import Item
from ..widgets import SIDE_MARGIN, STRETCH, beside, column, frame, scrolling
from .rows import NameRow, QuestionRow, Row, row_for


class QuestionPage(QWidget):
    changed = Signal()
    left = Signal(int)  # the user stepped past the last question (+1) or the first (-1)

    def __init__(
        self,
        form: Questionnaire,
        items: Sequence[Item],
        asks_name: bool,
        _: Translate,
        columns: int = 1,
    ) -> None:
        super().__init__()
        self._form = form
        self.questions = {item.id: row_for(item, form.replies.get(item.id), _) for item in items}
        self._rows: list[Row] = list(self.questions.values())
        if asks_name:
            name = NameRow(form.name, _)
            name.field.textChanged.connect(lambda text: setattr(form, "name", text))
            self._rows.insert(0, name)
        for row in self._rows:
            row.step.connect(lambda direction, row=row: self._step(row, direction))
        for question in self.questions.values():
            question.replied.connect(lambda reply, row=question: self._record(row, reply))
        length = -(-len(self._rows) // columns)
        parts = (self._rows[at : at + length] for at in range(0, len(self._rows), length))
        cards = (frame("card", column(*rows, STRETCH, gap=2, margins=(8, 8))) for rows in parts)
        sheet = beside(*((card, 1) for card in cards))
        self._area = scrolling(column(sheet, STRETCH, gap=0, margins=(SIDE_MARGIN, 0)))
        self.setLayout(column(self._area))

    def enter(self, item_id: str = "", from_end: bool = False) -> None:
        self._hide_unasked()
        rows = self._shown()
        if rows:
            self._focus(self.questions.get(item_id) or rows[-1 if from_end else 0])

    def enter_after(self, item_ids: Collection[str]) -> None:
        """Where typing stopped, or the next key would overwrite an answer."""
        self.enter()
        typed = [q for name, q in self.questions.items() if name in item_ids and not q.isHidden()]
        if typed:
            self._focus(typed[-1])
            self._step(typed[-1], 1)

    def _record(self, question: QuestionRow, reply: str | None) -> None:
        if reply is None:
            self._form.replies.pop(question.item.id, None)
        else:
            self._form.replies[question.item.id] = reply
        self._hide_unasked()
        self.changed.emit()

    def _hide_unasked(self) -> None:
        for question in self.questions.values():
            question.setHidden(not self._form.asks(question.item))

    def _shown(self) -> list[Row]:
        return [row for row in self._rows if not row.isHidden()]

    def _step(self, row: Row, direction: int) -> None:
        rows = self._shown()
        target = rows.index(row) + direction
        if 0 <= target < len(rows):
            self._focus(rows[target])
        else:
            self.left.emit(direction)

    def _focus(self, row: Row) -> None:
        row.setFocus()
        self._area.ensureWidgetVisible(row, 0, 12)
