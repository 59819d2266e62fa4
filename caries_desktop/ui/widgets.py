"""Small builders that every screen uses."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QMouseEvent, QPaintDevice, QPainter
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMessageBox,
    QPushButton,
    QScrollArea,
    QScroller,
    QSizePolicy,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from .language import _

STRETCH = None
SIDE_MARGIN = 24
_WIDEST_WORD = 360

Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | None
"""What a row or column holds: a thing, a thing with its share of spare room, or STRETCH."""
Margins = tuple[int, int]  # left and right, top and bottom
Box = TypeVar("Box", bound=QBoxLayout)


def nothing() -> None:
    """For where an action is needed and none is wanted."""


class _Label(QLabel):
    def minimumSizeHint(self) -> QSize:
        """One endless word, as in a mistyped name, must not push the buttons off the screen."""
        least = super().minimumSizeHint()
        return least.boundedTo(QSize(_WIDEST_WORD, least.height())) if self.wordWrap() else least


def label(text: str = "", role: str = "", wrap: bool = True) -> QLabel:
    """Always plain text, so that a name such as <b> is shown as typed."""
    made = _Label()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setWordWrap(wrap)
    made.setProperty("role", role)
    return made


class _Button(QPushButton):
    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """A double click is one press: a second would act on the next child."""


def button(text: str, action: Callable[[], object], role: str = "") -> QPushButton:
    made = _Button(text)
    made.setProperty("role", role)
    made.setAutoDefault(True)  # Enter presses the focused button
    made.setCursor(Qt.CursorShape.PointingHandCursor)
    made.clicked.connect(lambda: action())
    return made


def row(*parts: Part, gap: int = 12, margins: Margins = (0, 0)) -> QHBoxLayout:
    return _filled(QHBoxLayout(), parts, gap, margins)


def column(*parts: Part, gap: int = 12, margins: Margins = (0, 0)) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, gap, margins)


def cramped() -> bool:
    """True where enlarged text leaves too little width to set things side by side."""
    return QApplication.primaryScreen().availableSize().width() < 1000 and (
        QApplication.primaryScreen().devicePixelRatio() > 1
    )


def beside(*parts: Part, gap: int = 12, margins: Margins = (0, 0)) -> QBoxLayout:
    """A row, or a column where the screen is cramped."""
    if not cramped():
        return row(*parts, gap=gap, margins=margins)
    stacked = (part[0] if isinstance(part, tuple) else part for part in parts)
    return column(*stacked, gap=min(gap, 8), margins=margins)


def _filled(box: Box, parts: tuple[Part, ...], gap: int, margins: Margins) -> Box:
    box.setSpacing(gap)
    box.setContentsMargins(*margins, *margins)
    for part in parts:
        thing, share = part if isinstance(part, tuple) else (part, 0)
        if thing is STRETCH:
            box.addStretch(1)
        elif isinstance(thing, QLayout):
            box.addLayout(thing, share)
        elif thing is not None:
            box.addWidget(thing, share)
    return box


def frame(role: str, layout: QLayout) -> QFrame:
    made = QFrame()
    made.setProperty("role", role)
    made.setLayout(layout)
    return made


def card(*parts: Part, gap: int = 10) -> QFrame:
    return frame("card", column(*parts, gap=gap, margins=(20, 16)))


def footer(*parts: Part) -> QFrame:
    return frame(
        "footer",
        row(*parts, gap=4, margins=(8, 2)) if cramped() else row(*parts, margins=(SIDE_MARGIN, 8)),
    )


def scrolling(layout: QLayout, by_finger: bool = True) -> QScrollArea:
    content = QWidget()
    content.setProperty("role", "scrolled")
    content.setLayout(layout)
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    # It asks for no height of its own, or a scrolling area around it would scroll in its place.
    area.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
    area.setMinimumHeight(80)
    area.setWidget(content)
    if by_finger:
        let_finger_drag(area)
    return area


def let_finger_drag(area: QScrollArea) -> None:
    QScroller.grabGesture(area.viewport())


class _PassFocus(QObject):
    def __init__(self, screen: QWidget, control: QWidget) -> None:
        super().__init__(screen)
        self._control = control

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusIn:
            self._control.setFocus()
        return False


def start_at(screen: QWidget, control: QWidget) -> None:
    """Focus given to `screen` goes to `control`. A focus proxy would make Tab skip the rest."""
    screen.installEventFilter(_PassFocus(screen, control))


def restyle(widget: QWidget, name: str, value: object) -> None:
    """Sets a property that the style sheet reads; Qt does not notice that by itself."""
    widget.setProperty(name, value)
    widget.style().unpolish(widget)
    widget.style().polish(widget)


def smooth_painter(surface: QPaintDevice) -> QPainter:
    painter = QPainter(surface)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    return painter


def discard(stack: QStackedWidget, widget: QWidget | None) -> None:
    if widget is not None:
        stack.removeWidget(widget)
        widget.setParent(None)
        widget.deleteLater()


def tell(parent: QWidget | None, text: str, detail: str = "") -> None:
    """Returns at once, unless there is no window to keep the message alive."""
    box = _message(parent, text, detail)
    if parent:
        box.open()
    else:
        box.exec()


def confirm(parent: QWidget, text: str, verb: str, action: Callable[[], object]) -> None:
    """Runs `action` only if the user presses the button called `verb`. Enter cancels."""
    box = _message(parent, text, "")
    box.setDefaultButton(box.addButton(_("Cancel"), QMessageBox.ButtonRole.RejectRole))
    box.addButton(verb, QMessageBox.ButtonRole.DestructiveRole).clicked.connect(lambda: action())
    box.open()


def _message(parent: QWidget | None, text: str, detail: str) -> QMessageBox:
    box = QMessageBox(parent)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setWindowTitle("Caries Desktop")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(f"{text}\n\n{detail}" if detail else text)
    return box
