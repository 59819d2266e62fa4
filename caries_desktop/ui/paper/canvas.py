"""Lays out a printed page in points, and shrinks it until it fits the paper."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QTextLayout, QTextOption

from ..drawings import round_pen
from ..fonts import font

BLACK, GREY, LIGHT, WHITE = "#000000", "#444444", "#999999", "#ffffff"
MARGIN = 40.0  # 14 mm, clear of what any office printer cannot reach

_FINE = 10  # Qt sizes fonts in whole pixels, so text is set ten times too large and scaled
_LINE_SPACING = 1.3
_SHRINK_STEP = 0.96

Mark = Callable[[QPainter], None]


@dataclass(frozen=True)
class Style:
    size: float
    bold: bool = False
    colour: str = BLACK
    align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft


class Typesetter:
    """Breaks text into lines once for a whole print job, where most text repeats."""

    def __init__(self) -> None:
        self._blocks: dict[tuple[str, Style, int], QTextLayout] = {}

    def block(self, text: str, style: Style, width: float) -> QTextLayout:
        key = (text, style, round(width * _FINE))
        if key not in self._blocks:
            self._blocks[key] = _set_lines(*key)
        return self._blocks[key]


def _set_lines(text: str, style: Style, width: int) -> QTextLayout:
    block = QTextLayout(text, font(round(style.size * _FINE), style.bold))
    option = QTextOption(style.align)
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    block.setTextOption(option)
    block.setCacheEnabled(True)
    pitch = style.size * _FINE * _LINE_SPACING
    block.beginLayout()
    while (line := block.createLine()).isValid():
        line.setLineWidth(width)
        line.setPosition(QPointF(0, line.lineNumber() * pitch + (pitch - line.height()) / 2))
    block.endLayout()
    return block


class Canvas:
    """Collects marks without painting them, so that a layout can be measured and tried again."""

    def __init__(self, width: float, height: float, typesetter: Typesetter) -> None:
        self.width = width
        self.height = height
        self.marks: list[Mark] = []
        self._typesetter = typesetter

    def text_height(self, text: str, style: Style, width: float) -> float:
        lines = self._typesetter.block(text, style, width).lineCount() if text else 0
        return lines * style.size * _LINE_SPACING

    def text(self, text: str, style: Style, x: float, y: float, width: float) -> float:
        """Returns where the text ends."""
        block = self._typesetter.block(text, style, width)

        def mark(painter: QPainter) -> None:
            painter.save()
            painter.scale(1 / _FINE, 1 / _FINE)
            painter.setPen(QColor(style.colour))
            block.draw(painter, QPointF(x * _FINE, y * _FINE))
            painter.restore()

        self.marks.append(mark)
        return y + self.text_height(text, style, width)

    def line(self, x: float, y: float, width: float, colour: str = LIGHT) -> None:
        def mark(painter: QPainter) -> None:
            painter.setPen(round_pen(colour, 0.6))
            painter.drawLine(QPointF(x, y), QPointF(x + width, y))

        self.marks.append(mark)

    def box(self, area: QRectF, weight: float = 1, radius: float = 2) -> None:
        def mark(painter: QPainter) -> None:
            painter.setPen(round_pen(BLACK, weight))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(area, radius, radius)

        self.marks.append(mark)


PageLayout = Callable[[Canvas], float]
"""Puts one page on a canvas, and returns the height that it needs."""


class FittedPage:
    """A page laid out for paper of a size in points, and shrunk until it fits."""

    def __init__(self, layout: PageLayout, paper: QSizeF, typesetter: Typesetter) -> None:
        self.scale = 1.0
        room = paper - QSizeF(2 * MARGIN, 2 * MARGIN)
        while True:
            self._canvas = Canvas(room.width() / self.scale, room.height() / self.scale, typesetter)
            if layout(self._canvas) <= self._canvas.height:
                break
            self.scale *= _SHRINK_STEP

    def paint(self, painter: QPainter) -> None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(MARGIN, MARGIN)
        painter.scale(self.scale, self.scale)
        for mark in self._canvas.marks:
            mark(painter)
        painter.restore()
