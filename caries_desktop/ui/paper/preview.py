"""A page on screen, painted by the same code as on paper."""

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QColor, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from ...domain.settings import Paper
from ..language import _
from ..theme import colours
from ..widgets import smooth_painter
from .canvas import WHITE, FittedPage, PageLayout, Typesetter
from .output import page_size


class Preview(QWidget):
    def __init__(self, page: PageLayout, paper: Paper | None) -> None:
        super().__init__()
        self.setAccessibleName(_("Preview of the page"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(200, 300)
        self.show_page(page, paper)

    def show_page(self, page: PageLayout, paper: Paper | None) -> None:
        self._paper = QSizeF(page_size(paper).sizePoints())
        self._page = FittedPage(page, self._paper, Typesetter())
        self.update()

    def enlarge(self, to_full_width: bool) -> None:
        shape = self._paper.height() / self._paper.width()
        self.setMinimumHeight(int(self.width() * shape) if to_full_width else 300)

    def paintEvent(self, event: QPaintEvent) -> None:
        width, height = self._paper.width(), self._paper.height()
        scale = min((self.width() - 2) / width, (self.height() - 2) / height)
        with smooth_painter(self) as painter:
            painter.translate((self.width() - width * scale) / 2, 1)
            painter.scale(scale, scale)
            painter.setPen(QColor(colours().faint))
            painter.setBrush(QColor(WHITE))
            painter.drawRect(QRectF(0, 0, width, height))
            self._page.paint(painter)
