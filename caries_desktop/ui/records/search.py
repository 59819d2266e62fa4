"""Finds a child as the user types."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from ...domain.child import Child
from ...domain.errors import UserError
from ..forms import text_field
from ..language import _
from ..table import Column, TableView
from ..widgets import column, start_at, tell
from .session import Session
from .words import born, class_of

_STEPS = {Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1}


class ChildSearch(QWidget):
    """The arrows move through the results without leaving the field, and Enter picks one."""

    moved = Signal()  # `current` has changed
    picked = Signal(int, object)  # the child's key, and the Child

    def __init__(self, session: Session, lists_all: bool = True) -> None:
        """Unless `lists_all`, no name is shown before something has been typed."""
        super().__init__()
        self._session, self._lists_all = session, lists_all
        self._searches = 0
        self._pick_when_found = False
        self.field = text_field(_("Find a child"), hint=_("Find a child by name or id"))
        self.results: TableView[tuple[int, Child]] = TableView(
            _("Children found"),
            [
                Column(_("Name"), lambda found: found[1].name, 5),
                Column(_("Born"), lambda found: born(found[1]), 6),
                Column(_("Class"), lambda found: class_of(found[1]), 3),
            ],
        )
        self.field.textChanged.connect(lambda: self.refresh())
        self.results.moved.connect(self.moved)
        self.results.picked.connect(lambda found: self.picked.emit(*found))
        self.setLayout(column(self.field, (self.results, 1), gap=8))
        start_at(self, self.field)
        self.refresh()

    @property
    def current(self) -> tuple[int, Child] | None:
        return self.results.current

    def refresh(self, keep: int | None = None) -> None:
        """Searches again, and moves to the child with the key `keep`."""
        text = self.field.text()
        wanted = self._lists_all or bool(text.strip())
        self.results.when_empty = _("No child was found.") if wanted else ""
        self._searches += 1
        self._session.ask(
            self,
            lambda records: records.search(text) if wanted else {},
            lambda found: self._show(found, keep),
            self._failed,
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := _STEPS.get(Qt.Key(event.key())):
            self.results.go_to(self.results.position + step)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._pick_when_found = True
            self._pick_if_settled()
        else:
            super().keyPressEvent(event)

    def _show(self, found: dict[int, Child], keep: int | None) -> None:
        self._searches -= 1
        self.results.fill(list(found.items()), list(found).index(keep) if keep in found else 0)
        self._pick_if_settled()

    def _failed(self, error: UserError) -> None:
        self._show({}, None)
        tell(self, error.worded(_))

    def _pick_if_settled(self) -> None:
        """A fast typist's Enter must not pick from the results of an earlier keystroke."""
        if self._pick_when_found and not self._searches:
            self._pick_when_found = False
            if self.current:
                self.picked.emit(*self.current)
