"""A read-only table that works out only the rows on screen, however many it holds."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QKeyEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from .fonts import font
from .theme import colours
from .widgets import cramped, smooth_painter

T = TypeVar("T")
Index = QModelIndex | QPersistentModelIndex

ROW_HEIGHT = 34
_PADDING = 12  # around wrapped text; a little more than the style sheet and Qt take
_ROOT = QModelIndex()
_DISPLAY, _INK, _FONT = (
    Qt.ItemDataRole.DisplayRole,
    Qt.ItemDataRole.ForegroundRole,
    Qt.ItemDataRole.FontRole,
)


@dataclass(frozen=True)
class Column(Generic[T]):
    heading: str
    text: Callable[[T], str]
    share: int = 1  # of the table's width
    tone: Callable[[T], str] | None = None  # a colour's name; the text must say the same


class _Model(QAbstractTableModel):
    def __init__(self, columns: Sequence[Column[Any]]) -> None:
        super().__init__()
        self.columns = columns
        self.things: list[Any] = []

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.things)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if role == _DISPLAY and orientation == Qt.Orientation.Horizontal:
            return self.columns[section].heading
        return None

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role not in (_DISPLAY, _INK, _FONT):
            return None
        column, thing = self.columns[index.column()], self.things[index.row()]
        if role == _DISPLAY:
            return column.text(thing)
        if not (tone := column.tone and column.tone(thing)):
            return None
        return QColor(getattr(colours(), tone)) if role == _INK else font(15, tone == "alarm")


class TableView(QTableView, Generic[T]):
    moved = Signal()  # to another row, or to none
    picked = Signal(object)  # with Enter or a double click

    def __init__(self, name: str, columns: Sequence[Column[T]], when_empty: str = "") -> None:
        super().__init__()
        self.when_empty = when_empty
        self.keys: Callable[[QKeyEvent], bool] | None = None  # sees each key first
        self._model = _Model(columns)
        self._model.setParent(self)
        self.setModel(self._model)
        self.setAccessibleName(name)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        if cramped():  # in a page that scrolls, it would shrink to its heading
            self.setMinimumHeight(5 * ROW_HEIGHT)
        self.setWordWrap(False)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(ROW_HEIGHT)
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setSectionsClickable(False)
        header.setHighlightSections(False)
        header.setStretchLastSection(True)
        self.selectionModel().currentRowChanged.connect(self.moved)
        self.doubleClicked.connect(self._pick)

    @property
    def things(self) -> list[T]:
        return self._model.things

    @property
    def position(self) -> int:
        return self.currentIndex().row()

    @property
    def current(self) -> T | None:
        return self.things[self.position] if self.position >= 0 else None

    def wrap_text(self) -> None:
        """Each row gets the height that its text needs, once it is on screen."""
        self.setWordWrap(True)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().setMinimumSectionSize(ROW_HEIGHT)

    def fill(self, things: Sequence[T], position: int = 0) -> None:
        self._model.beginResetModel()
        self._model.things = list(things)
        self._model.endResetModel()
        if things:
            self.go_to(position)
        else:
            self.moved.emit()

    def put(self, position: int, thing: T) -> None:
        self.things[position] = thing
        last = self._model.index(position, len(self._model.columns) - 1)
        self._model.dataChanged.emit(self._model.index(position, 0), last)

    def go_to(self, position: int) -> None:
        self.setCurrentIndex(self._model.index(max(0, min(position, len(self.things) - 1)), 0))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.keys and self.keys(event):
            return
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._pick()
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Where keys record things, a stray letter must not move to another child."""
        if not self.keys:
            super().keyboardSearch(search)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        shares = [column.share for column in self._model.columns]
        for index, share in enumerate(shares):
            self.setColumnWidth(index, self.viewport().width() * share // sum(shares))

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.wordWrap():
            self._fit_rows()
        super().paintEvent(event)
        if not self.things:
            with smooth_painter(self.viewport()) as painter:
                painter.setPen(QColor(colours().muted))
                centred = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.viewport().rect(), centred, self.when_empty)

    def _fit_rows(self) -> None:
        for position in range(max(self.rowAt(0), 0), len(self.things)):
            if self.rowViewportPosition(position) > self.viewport().height():
                break
            cells = enumerate(column.text(self.things[position]) for column in self._model.columns)
            self.setRowHeight(position, max(self._height_of(text, at) for at, text in cells))

    def _height_of(self, text: str, column: int) -> int:
        """Qt's own size hint is too tight for the style sheet's borders, and loses a line."""
        room = QRect(0, 0, self.columnWidth(column) - 2 * _PADDING, 0)
        return (
            self.fontMetrics().boundingRect(room, Qt.TextFlag.TextWordWrap, text).height()
            + _PADDING
        )

    def _pick(self) -> None:
        if self.current is not None:
            self.picked.emit(self.current)
