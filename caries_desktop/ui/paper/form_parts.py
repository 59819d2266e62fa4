"""What the papers that go home from school share."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF

from ...domain.child import Child
from ...domain.language import Translate
from .canvas import BLACK, Canvas, Style
from .sheet_page import NOTE, STRONG

GUTTER = 20.0
_ANSWER = Style(10)
_BOX = 10.0


def blank_back(canvas: Canvas) -> float:
    return 0


def addressed(canvas: Canvas, child: Child, top: float, _: Translate) -> float:
    y = canvas.text(child.name, STRONG, 0, top, canvas.width)
    place = " · ".join(filter(None, [child.school, child.school_class.title(_), child.pupil_id]))
    return canvas.text(place, NOTE, 0, y, canvas.width)


def boxes(canvas: Canvas, texts: Sequence[str], left: float, y: float, width: float) -> float:
    x, bottom = 0.0, y
    for text in texts:
        needed = 8.0
        while needed < width - 15 and canvas.text_height(text, _ANSWER, needed) > 14:
            needed += 8
        if x and x + 15 + needed > width:
            x, y = 0, bottom + 2
        canvas.box(QRectF(left + x, y + 1.5, _BOX, _BOX), 0.8, 1.5)
        bottom = max(bottom, canvas.text(text, _ANSWER, left + x + 14, y, needed))
        x += needed + 27
    return bottom


def signature(canvas: Canvas, top: float, captions: Sequence[str]) -> float:
    width = canvas.width / len(captions)
    for place, caption in enumerate(captions):
        canvas.line(place * width, top + 24, width - GUTTER, BLACK)
        canvas.text(caption, NOTE, place * width, top + 25, width - GUTTER)
    return top + 40
