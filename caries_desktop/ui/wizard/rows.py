"""One question on one line: its words on the left and its answers on the right."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QButtonGroup, QFrame, QLayout, QLineEdit, QWidget

from ...domain.answers import BadAnswer, parse_answer
from ...domain.language import Translate
from ...domain.questionnaire import DONT_KNOW
from ...domain.settings import LONGEST_NAME
from ...domain.survey import Item
from ..chips import Chip
from ..widgets import STRETCH, beside, column, cramped, label, restyle, row

_DONT_KNOW_KEYS = (" ", "?")
_DONT_KNOW_WIDTH = 116
_MOST_WORDS_ON_A_LINE = 6
_ONWARD = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Down)


class Row(QFrame):
    """Marks itself while it holds the focus, and asks to move on Enter and the arrows."""

    step = Signal(int)  # +1 or -1

    def __init__(self, question: str, hint: str, answers: QLayout) -> None:
        super().__init__()
        self.setProperty("role", "row")
        self.setAccessibleName(question)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.hint = label(hint, "note")
        words = column(STRETCH, label(question, "strong"), self.hint, STRETCH, gap=1)
        self.setLayout(beside((words, 2), (answers, 3), gap=16, margins=(12, 8)))
        self.hint.setVisible(bool(hint))  # only now: without a parent it would open as a window
        self.installEventFilter(self)

    def type_into(self, field: QLineEdit) -> None:
        field.setAccessibleName(self.accessibleName())
        field.installEventFilter(self)
        self.setFocusProxy(field)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            self.mark_current(event.type() == QEvent.Type.FocusIn)
        return False

    def mark_current(self, current: bool) -> None:
        restyle(self, "current", current)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ONWARD:
            self.step.emit(1)
        elif event.key() == Qt.Key.Key_Up:
            self.step.emit(-1)
        else:
            event.ignore()


class NameRow(Row):
    def __init__(self, name: str, _: Translate) -> None:
        self.field = QLineEdit(name)
        self.field.setMaxLength(LONGEST_NAME)
        super().__init__(
            _("What is the child's name?"), _("Optional. It goes on the sheet."), row(self.field)
        )
        self.type_into(self.field)


class QuestionRow(Row):
    """A question whose answers are all on show."""

    replied = Signal(object)  # an answer, DONT_KNOW, or None when the reply is taken back

    def __init__(
        self, item: Item, reply: str | None, _: Translate, field: QWidget | None = None
    ) -> None:
        self.item = item
        self.chips, self._keys = _chips_for(item, _)
        offered = list(self.chips.values())
        self.chips[DONT_KNOW] = unsure = Chip(_("Don't know"), "?", quiet=True)
        unsure.setFixedWidth(_DONT_KNOW_WIDTH)
        answers = row(field) if field else _lines(offered, item)
        super().__init__(_(item.question), _(item.hint), row((answers, 1), unsure, gap=10))
        self._typed = ""
        self._group = QButtonGroup(self)
        for value, chip in self.chips.items():
            self._group.addButton(chip)
            chip.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the row takes the keys
            chip.clicked.connect(lambda _on=False, value=value: self._answer(value, by_key=False))
        self.setAccessibleDescription(
            ", ".join(f"{c.key} {c.caption}" for c in self.chips.values())
        )
        self._show(reply)

    def mark_current(self, current: bool) -> None:
        super().mark_current(current)
        self._typed = ""
        for chip in self.chips.values():
            chip.key_shown = current
            chip.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self._nudge(1 if key == Qt.Key.Key_Right else -1)
        elif key in (Qt.Key.Key_Backspace, Qt.Key.Key_Delete):
            self._take_back(step_if_blank=key == Qt.Key.Key_Backspace)
        elif event.text() and event.text().isprintable():
            if not event.isAutoRepeat():  # a held key must not answer a whole page
                self._press(event.text().upper())
        else:
            super().keyPressEvent(event)

    def _press(self, key: str) -> None:
        if key in _DONT_KNOW_KEYS:
            self._answer(DONT_KNOW, by_key=True)
            return
        typed, self._typed = self._typed + key, ""
        unfinished = any(keys != typed and keys.startswith(typed) for keys in self._keys)
        if unfinished:  # 1 may be the start of 12
            self._typed = typed
        if typed in self._keys:
            value = self._keys[typed]
            if unfinished:
                self._set(value)
            else:
                self._answer(value, by_key=True)

    def _answer(self, value: str, by_key: bool) -> None:
        self._set(value)
        self.setFocus()
        # A click never turns the page: the user may still be looking over it.
        if by_key or not self._is_last():
            self.step.emit(1)

    def _is_last(self) -> bool:
        page = self.parentWidget()
        return not page or self is [r for r in page.findChildren(Row) if not r.isHidden()][-1]

    def _nudge(self, direction: int) -> None:
        values = list(self.chips)
        at = values.index(self.reply) if self.reply in values else -1 if direction > 0 else 0
        self._set(values[(at + direction) % len(values)])

    def _take_back(self, step_if_blank: bool) -> None:
        self._typed = ""
        if self.reply is not None:
            self._set(None)
        elif step_if_blank:
            self.step.emit(-1)

    def _set(self, reply: str | None) -> None:
        self._show(reply)
        self.replied.emit(reply)

    def _show(self, reply: str | None) -> None:
        self.reply = reply
        self._group.setExclusive(False)  # else the last chip cannot be cleared
        for value, chip in self.chips.items():
            chip.setChecked(value == reply)
        self._group.setExclusive(True)


class NumberRow(QuestionRow):
    """A number with too many values to list, so it is typed."""

    def __init__(self, item: Item, reply: str | None, _: Translate) -> None:
        self._translate = _
        self.field = QLineEdit(reply or "")
        super().__init__(item, reply, _, self.field)
        self.type_into(self.field)
        self.field.textEdited.connect(self._read)
        self.chips[DONT_KNOW].clicked.connect(self.field.clear)

    def _read(self, text: str) -> None:
        if text in _DONT_KNOW_KEYS:
            self.chips[DONT_KNOW].click()
            return
        try:
            answer, problem = parse_answer(self.item, text), ""
        except BadAnswer as error:
            answer, problem = None, error.worded(self._translate)
        self._set(answer)
        self.hint.setText(problem or self._translate(self.item.hint))
        self.hint.setVisible(bool(self.hint.text()))
        restyle(self.hint, "role", "error" if problem else "note")


def row_for(item: Item, reply: str | None, _: Translate) -> QuestionRow:
    return (QuestionRow if item.choices else NumberRow)(item, reply, _)


def _chips_for(item: Item, _: Translate) -> tuple[dict[str, Chip], dict[str, str]]:
    """The chip for each answer, and the answer for each key."""
    labels = {option.value: _(option.label) for option in item.shown_choices}
    if item.number:  # a count is its own key
        keys = {value: value for value in labels}
        if item.number.or_more and labels:
            keys |= {str(digit): [*labels][-1] for digit in range(int(item.number.high), 10)}
        return {value: Chip(text) for value, text in labels.items()}, keys
    if item.is_yes_or_no:
        yes, no = _("Y N").split()  # the keys for yes and no
        chips = {value: Chip(text, yes if value == "yes" else no) for value, text in labels.items()}
        return chips, {"Y": "yes", "N": "no", "1": "yes", "2": "no", yes: "yes", no: "no"}
    keys = {str(place): value for place, value in enumerate(labels, 1)}
    return {value: Chip(labels[value], key) for key, value in keys.items()}, keys


def _lines(chips: list[Chip], item: Item) -> QLayout:
    length = len(chips) if item.number else _MOST_WORDS_ON_A_LINE
    if cramped():
        length = 10 if item.number else 3
    gap = 3 if len(chips) > 10 else 6
    starts = range(0, len(chips), length)
    return column(*(row(*chips[at : at + length], STRETCH, gap=gap) for at in starts), gap=gap)
