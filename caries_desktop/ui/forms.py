"""Fields, and dialogs that ask for a few of them."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLabel, QLayout, QLineEdit, QWidget

from ..domain.errors import UserError
from ..domain.settings import LONGEST_NAME
from .language import _
from .widgets import (
    SIDE_MARGIN,
    STRETCH,
    Part,
    button,
    column,
    cramped,
    label,
    nothing,
    row,
    scrolling,
)


def text_field(
    name: str, text: str = "", hint: str = "", secret: bool = False, longest: int = LONGEST_NAME
) -> QLineEdit:
    field = QLineEdit(text)
    field.setAccessibleName(name)
    field.setPlaceholderText(hint)
    if secret:
        field.setEchoMode(QLineEdit.EchoMode.Password)
    else:
        field.setMaxLength(longest)
    return field


def captioned(control: QWidget) -> QLayout:
    """The control under its accessible name."""
    return column(label(control.accessibleName(), "strong"), control, gap=3)


class Problem(QLabel):
    """Says, beside a form, why it was not accepted."""

    def __init__(self) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(True)
        self.setProperty("role", "alarm")
        self.hide()

    def state(self, error: UserError) -> None:
        self.setText(error.worded(_))
        self.show()


class Dialog(QDialog):
    """Opens without blocking. `action` closes it with `accept` once its work has succeeded."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Caries Desktop")  # a title is seen from other programs
        self.setMinimumWidth(560)
        self.problem = Problem()
        self._title = label(title, "title")

    def present(self, *parts: Part, verb: str = "", action: Callable[[], object] = nothing) -> None:
        """Without a `verb` there is only a Close button."""

        def attempt() -> None:
            try:
                action()
            except UserError as error:
                self.problem.state(error)

        buttons = [button(_("Cancel") if verb else _("Close"), self.reject)]
        if verb:
            buttons.append(button(verb, attempt, "primary"))
        bottom = row(STRETCH, *buttons)
        if cramped():  # or the buttons would be below the edge of the screen
            body = scrolling(column(self._title, *parts, margins=(4, 0)))
            self.setLayout(column((body, 1), self.problem, bottom, gap=4, margins=(12, 6)))
            self.resize(self.screen().availableSize() * 0.92)
        else:
            self.setLayout(
                column(self._title, *parts, self.problem, bottom, margins=(SIDE_MARGIN, 20))
            )
        buttons[-1].setDefault(True)
        self.open()
