"""A strip of buttons over one page at a time, for the screens that need the records."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtWidgets import QStackedWidget, QWidget

from .language import _
from .records.session import Session
from .widgets import (
    SIDE_MARGIN,
    STRETCH,
    beside,
    button,
    column,
    cramped,
    discard,
    frame,
    row,
    scrolling,
)


class Steps(QWidget):
    """A page is built afresh each time it is chosen, so it never shows stale records."""

    def __init__(
        self, session: Session, pages: Mapping[str, Callable[[], QWidget]], *extras: QWidget
    ) -> None:
        super().__init__()
        self._pages = pages
        self.name = next(iter(pages))
        self._stack = QStackedWidget()
        self._buttons = {
            name: button(name, partial(self.open_page, name), "step") for name in pages
        }
        for each in self._buttons.values():
            each.setCheckable(True)
        tools = row(STRETCH, *extras, button(_("Lock"), session.lock, "quiet"), gap=4)
        strip = (beside if extras else row)(
            row(*self._buttons.values(), gap=2), (tools, 1), margins=(SIDE_MARGIN, 4)
        )
        whole = column(frame("footer", strip), (self._stack, 1), gap=0)
        # Scrolling by itself, a tall page does not stretch the window's other tabs.
        self.setLayout(column(scrolling(whole)) if cramped() else whole)

    @property
    def page(self) -> QWidget:
        page = self._stack.currentWidget()
        assert page
        return page

    def resume(self) -> None:
        self.open_page(self.name)

    def open_page(self, name: str) -> None:
        self.name = name
        for title, each in self._buttons.items():
            each.setChecked(title == name)
        discard(self._stack, self._stack.currentWidget())
        self._stack.addWidget(self._pages[name]())
        self.page.show()
        self.opened()

    def opened(self) -> None:
        self.page.setFocus()
