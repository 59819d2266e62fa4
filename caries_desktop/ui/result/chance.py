"""The chance, as a number and as 100 children beside the usual figure."""

from functools import lru_cache

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from ...reports.result import Chance, Result, in_hundred
from ..drawings import FIGURE_COLUMNS, draw_figures
from ..language import _
from ..theme import colours
from ..widgets import STRETCH, card, column, label, row, smooth_painter

_BAND_TONES = {"low": "good", "moderate": "caution", "high": "alarm"}


class Hundred(QWidget):
    """100 children. Those whom a what-if takes out of the count are left as outlines."""

    def __init__(self, count: int, colour: str) -> None:
        super().__init__()
        self._before = count
        self._colour = colour
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(130, 130)
        self.set_count(count)

    def sizeHint(self) -> QSize:
        return QSize(200, 200)

    def set_count(self, count: int) -> None:
        self.count = count
        self.setAccessibleName(
            _("Picture of 100 children, {count} of them marked").format(count=count)
        )
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        ratio = self.devicePixelRatioF()
        cell = int((min(self.width(), self.height()) - 4) * ratio / FIGURE_COLUMNS)
        with QPainter(self) as painter:
            painter.scale(1 / ratio, 1 / ratio)
            painter.translate(round(-cell * 0.15), 4)  # figures line up with the text
            for place in range(100):
                colour = self._colour if place < max(self.count, self._before) else colours().rule
                figure = _figure(cell, colour, not self.count <= place < self._before)
                down, across = divmod(place, FIGURE_COLUMNS)
                painter.drawImage(across * cell, down * cell, figure)


@lru_cache(8)
def _figure(pixels: int, colour: str, filled: bool) -> QImage:
    """One child. Stamping it is many times quicker than filling a hundred outlines."""
    image = QImage(pixels, pixels, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with smooth_painter(image) as painter:
        side = pixels * FIGURE_COLUMNS
        draw_figures(painter, QRectF(0, 0, side, side), range(1), colour, filled)
    return image


class ChanceCard(QWidget):
    def __init__(self, result: Result, chance: Chance) -> None:
        super().__init__()
        self._chance = chance
        self._sentence = chance.sentence
        if result.overruled:
            self._sentence = _(
                "Do not rely on the number below: it leaves out the warning sign. "
                "The family's sheet gives no number."
            )
        self._overruled = result.overruled
        self.headline = label("", "figure", wrap=False)
        self._explanation = label()
        self._caption = label("", "strong")
        self._figure = label("", "muted")
        self.picture = Hundred(
            chance.count, colours().muted if result.overruled else colours().accent
        )
        own = column(self._caption, self._figure, (self.picture, 1), gap=2)
        usual = column(
            label(chance.usual_caption, "strong"),
            label(chance.usual_headline, "muted"),
            (Hundred(chance.usual_count, colours().muted), 1),
            gap=2,
        )
        self._band = band_pill(result)
        top = row(self.headline, STRETCH, self._band)
        body = card(
            column(top, self._explanation, gap=0), (row((own, 1), (usual, 1), gap=24), 1), gap=20
        )
        self.setLayout(column(body))
        self.show_what_if(None)

    def show_what_if(self, count: int | None) -> None:
        """None: as answered."""
        chance = self._chance
        figure = chance.headline if count is None else in_hundred(count, _)
        self.picture.set_count(chance.count if count is None else count)
        self._figure.setText(figure)
        self._caption.setText(
            chance.own_caption if count is None else _("With the habits you picked")
        )
        self.headline.setText(_("Needs a dentist") if self._overruled else figure)
        as_answered = count is None or self._overruled
        self._band.setVisible(as_answered)
        self._explanation.setText(
            self._sentence
            if as_answered
            else _(
                "among children with the habits you picked, against {count} as answered."
            ).format(count=chance.count)
        )


def findings_card(result: Result) -> QFrame:
    top = row(label(_("What we saw"), "figure", wrap=False), STRETCH, band_pill(result))
    before = _("A look in the mouth overrules the estimate, which was: {estimate}.")
    note = before.format(estimate=result.chance.headline) if result.chance else ""
    return card(top, *map(label, result.seen), label(note, "muted"), STRETCH)


def no_estimate_card(result: Result) -> QFrame:
    reason = _("The model needs an age that it was built for, and a few of the other answers.")
    top = row(label(_("No estimate"), "figure", wrap=False), STRETCH, band_pill(result))
    return card(
        top, label(reason), label(_("The advice and the sheet still apply."), "muted"), STRETCH
    )


def band_pill(result: Result) -> QWidget:
    holder = QWidget()
    if result.band:
        pill = label(result.band_words, "pill", wrap=False)
        pill.setProperty("tone", _BAND_TONES[result.band])
        holder.setLayout(column(STRETCH, pill, STRETCH, gap=0))
    return holder
