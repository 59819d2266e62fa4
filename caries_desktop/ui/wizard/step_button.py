"""The row of steps above the questions."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from ..drawings import draw_mark, round_pen
from ..fonts import font
from ..theme import colours
from ..widgets import smooth_painter

_DISC = 26


class StepButton(QAbstractButton):
    """Checked while its page is on show, and ticked once every question there has a reply."""

    def __init__(self, number: int, title: str) -> None:
        super().__init__()
        self._number = number
        self._title = title
        self.complete = False
        self.setAccessibleName(f"{number}. {title}")
        self.setCheckable(True)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def sizeHint(self) -> QSize:
        return QSize(QFontMetrics(font(15, True)).horizontalAdvance(self._title) + _DISC + 20, 46)

    def minimumSizeHint(self) -> QSize:
        return QSize(_DISC + 8, 46)

    def nextCheckState(self) -> None:
        """Only the wizard decides which step is current."""

    def paintEvent(self, event: QPaintEvent) -> None:
        current = self.isChecked()
        disc = QRectF(3, 6, _DISC, _DISC)
        with smooth_painter(self) as painter:
            if self.complete and not current:
                draw_mark(painter, disc, False, colours().accent, colours().on_accent)
            else:
                painter.setPen(round_pen(colours().accent if current else colours().edge, 1))
                painter.setBrush(QColor(colours().accent if current else colours().surface))
                painter.drawEllipse(disc)
                painter.setPen(QColor(colours().on_accent if current else colours().muted))
                painter.setFont(font(13, bold=True))
                painter.drawText(disc, Qt.AlignmentFlag.AlignCenter, str(self._number))
            painter.setFont(font(15, bold=current))
            painter.setPen(QColor(colours().ink if current else colours().muted))
            words = QRectF(_DISC + 12, 6, self.width() - _DISC - 12, _DISC)
            title = painter.fontMetrics().elidedText(
                self._title, Qt.TextElideMode.ElideRight, int(words.width())
            )
            painter.drawText(words, Qt.AlignmentFlag.AlignVCenter, title)
            bar = colours().accent if current or self.complete else colours().faint
            painter.setPen(round_pen(colours().ink if self.hasFocus() else bar, 4))
            painter.drawLine(3, self.height() - 4, self.width() - 3, self.height() - 4)
