"""The main window: a bar of tabs over one screen at a time."""

from collections.abc import Callable, Mapping
from types import TracebackType
from typing import Protocol, cast

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QCloseEvent, QIcon, QPaintEvent, QPixmap
from PySide6.QtWidgets import QMessageBox, QPushButton, QStackedWidget, QWidget

from ..domain.errors import UserError, one_sentence
from .drawings import draw_tooth
from .language import _
from .picture import Picture
from .theme import colours
from .widgets import (
    SIDE_MARGIN,
    STRETCH,
    button,
    column,
    confirm,
    cramped,
    discard,
    frame,
    label,
    let_finger_drag,
    row,
    scrolling,
    smooth_painter,
    tell,
)
from .workspace import Workspace


class Screen(Protocol):
    def resume(self) -> None:
        """Called each time the screen's tab is chosen."""


class MainWindow(QWidget):
    def __init__(self, workspace: Workspace, screens: Mapping[str, Callable[[], Screen]]) -> None:
        """Each screen is built when its tab is first chosen."""
        super().__init__()
        self._workspace = workspace
        self._builders = screens
        self._start_when_painted = False
        self._guest: QWidget | None = None
        self.screens: dict[str, Screen] = {}
        self._stack = QStackedWidget()
        self._tabs = {name: self._tab(name) for name in screens}
        logo = Picture(24, lambda painter, area: draw_tooth(painter, area, colours().on_bar))
        brand = label("" if cramped() else "Caries Desktop", "brand", wrap=False)
        top = row(
            logo,
            brand,
            STRETCH,
            *self._tabs.values(),
            gap=0 if cramped() else 8,
            margins=(SIDE_MARGIN, 6),
        )
        self._scope = label("", "scope")
        self._scope.setAlignment(Qt.AlignmentFlag.AlignCenter)
        # With large text on a small screen, scrolling keeps every control within reach.
        self._top = frame("top", top)
        parts = column(self._top, (self._stack, 1), self._scope, gap=0)
        self._whole = scrolling(parts, by_finger=False)  # slow to set up, so `start` does it
        self.setLayout(column(self._whole))
        self.setWindowTitle("Caries Desktop")
        self.setWindowIcon(_icon())
        workspace.changed.connect(self._state_scope)

    def start(self) -> None:
        """Opens the first screen. Until then there is only the bar of tabs."""
        let_finger_drag(self._whole)
        if not self.screens:
            self.open_screen(next(iter(self._builders)))
        self._state_scope()
        for problem in self._workspace.problems:
            tell(self, problem.worded(_))

    def start_once_painted(self) -> None:
        self._start_when_painted = True

    def hand_over(self, screen: QWidget | None) -> None:
        """Shows `screen` alone, with no way to any tab, until called with None."""
        discard(self._stack, self._guest)
        self._guest = screen
        self._top.setHidden(screen is not None)
        if screen:
            self._stack.setCurrentIndex(self._stack.addWidget(screen))
        else:
            self.open_screen(next(name for name, tab in self._tabs.items() if tab.isChecked()))

    def open_screen(self, name: str) -> None:
        if self._guest:
            return
        if name not in self.screens:
            self.screens[name] = self._builders[name]()
        for title, tab in self._tabs.items():
            tab.setChecked(title == name)
        screen, before = cast(QWidget, self.screens[name]), self._stack.currentWidget()
        if screen is not before:
            self._stack.setCurrentIndex(self._stack.addWidget(screen))
            if before:  # or the tallest screen so far would set every screen's height
                self._stack.removeWidget(before)
        self.screens[name].resume()

    def show_error(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        """The application's exception hook. The window carries on, with what was entered."""
        if isinstance(error, KeyboardInterrupt):
            self.close()
            return
        sentence = one_sentence(error, _)
        if any(box.text().startswith(sentence) for box in self.findChildren(QMessageBox)):
            return  # a fault in painting would otherwise raise a message for each repaint
        expected = isinstance(error, UserError)
        tell(
            self,
            sentence,
            "" if expected else _("What you entered is still here. Please try again."),
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._start_when_painted:
            self._start_when_painted = False
            QTimer.singleShot(0, self, self._load_model)

    def closeEvent(self, event: QCloseEvent) -> None:
        focused = self.focusWidget() or self
        self.setFocus()  # a field that is being edited saves when it loses the focus
        self._stack.hide()  # and a screen with unsaved changes saves when it is hidden
        if event.spontaneous() and (unsaved := self._workspace.unsaved):
            from .records.words import about_to_be_lost

            event.ignore()
            self._stack.show()
            focused.setFocus()
            lines = about_to_be_lost([""] * len(unsaved) if self._guest else unsaved)
            confirm(self, "\n".join(lines), _("Close without saving"), self.close)
        else:
            self._workspace.closing.emit()

    def _load_model(self) -> None:
        from .tasks import Worker

        Worker(self).ask(self, lambda: self._workspace.pack, lambda _pack: self.start())

    def _tab(self, name: str) -> QPushButton:
        tab = button(_(name), lambda: self.open_screen(name), "tab")
        tab.setCheckable(True)
        return tab

    def _state_scope(self) -> None:
        from ..reports.model_facts import scope  # not needed to paint the empty window

        self._scope.setText(scope(not self._workspace.settings.installed_pack, _))


def _icon() -> QIcon:
    image = QPixmap(128, 128)
    image.fill(Qt.GlobalColor.transparent)
    with smooth_painter(image) as painter:
        draw_tooth(painter, image.rect().toRectF(), colours().accent)
    return QIcon(image)
