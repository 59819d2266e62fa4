"""The year's summary, on screen and as a PDF, and the export."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPaintEvent
from PySide6.QtWidgets import QComboBox, QWidget

from ...domain.school import year_name
from ...records.vault import Vault
from ...reports.summary import HIDDEN_NOTE, MEASURES, SCREENED, Line
from ...services.exports import export_pupils
from ...services.summary import summarise
from ..file_dialogs import ask_where_to_save
from ..fonts import font
from ..language import _
from ..paper.dialogs import save_with_dialog
from ..paper.summary_page import CHARTED, line_name, summary_page
from ..table import Column, TableView
from ..theme import colours
from ..widgets import STRETCH, beside, button, card, column, label, row, smooth_painter
from ..workspace import Workspace
from .parts import MARGINS, Step


class SummaryStep(Step):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._schools: dict[str, list[Line]] = {}
        self._year = self.session.preferences.year
        self._years = QComboBox()
        self._years.setAccessibleName(_("School year"))
        self._years.setMinimumWidth(150)
        self._years.activated.connect(self._set_year)
        self._title, self._status = label("", "heading", wrap=False), label("", "muted")
        headings = {SCREENED: _("Screened")} | {key: _(name) for key, name in MEASURES.items()}
        self.table: TableView[Line] = TableView(
            _("Summary"),
            [
                Column("", lambda line: line_name(line, _)),
                *(Column(name, partial(Line.text, measure=key)) for key, name in headings.items()),
            ],
            _("Nobody has been screened in this school and year."),
        )
        self._charts = [_Chart(measure) for measure in CHARTED]
        top = row(
            *(self._years, self._title, STRETCH, self._status),
            button(_("Export this year's pupils…"), self._export),
            button(_("Save as PDF…"), self._save, "primary"),
        )
        charts = beside(
            *((card(label(c.accessibleName(), "strong"), (c, 1)), 1) for c in self._charts)
        )
        note = label(_(HIDDEN_NOTE), "note")
        self.setLayout(column(top, (self.table, 1), note, (charts, 1), gap=8, margins=MARGINS))

    def load(self) -> None:
        year = self._year

        def work(records: Vault) -> tuple[list[int], dict[str, list[Line]]]:
            return records.years(), summarise(records, year)

        self.session.ask(self, work, lambda found: self._show(*found))
        self.table.setFocus()

    def _set_year(self) -> None:
        self._year = self._years.currentData()
        self.load()

    def _show(self, years: list[int], schools: dict[str, list[Line]]) -> None:
        self._years.clear()
        for year in years:
            self._years.addItem(year_name(year), year)
        self._years.setCurrentIndex(self._years.findData(self._year))
        self._schools, lines = schools, schools.get(self.school_class.school, [])
        self._title.setText(self.school_class.school[:50])
        self.table.fill(lines, len(lines))
        for chart in self._charts:
            chart.show_lines(lines)

    def _save(self) -> None:
        pages = [summary_page(name, self._year, lines, _) for name, lines in self._schools.items()]
        paper, name = self.workspace.settings.paper, f"summary-{self._year}.pdf"
        if pages and (path := save_with_dialog(self, pages, paper, name)):
            self._status.setText(_("Saved as {file}.").format(file=path.name))

    def _export(self) -> None:
        if path := ask_where_to_save(self, "screening.xlsx", "Excel (*.xlsx);;CSV (*.csv)"):
            self.session.run(
                self,
                _("Exporting"),
                lambda records, progress: export_pupils(records, path, progress),
                lambda _none: self._status.setText(_("Saved as {file}.").format(file=path.name)),
            )


class _Chart(QWidget):
    """The share with one finding in each grade. The table gives the same figures in words."""

    def __init__(self, measure: str) -> None:
        super().__init__()
        self._measure = measure
        self._lines: Sequence[Line] = ()
        self.setAccessibleName(_(MEASURES[measure]))
        self.setMinimumHeight(110)

    def show_lines(self, lines: Sequence[Line]) -> None:
        self._lines = lines
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        shares = [line.share(measure) or 0 for line in self._lines for measure in CHARTED]
        floor, centred = self.height() - 20, Qt.AlignmentFlag.AlignCenter
        scale = (floor - 20) / max(0.1, *shares, 0)  # the same for all three charts
        width = self.width() / max(1, len(self._lines))
        with smooth_painter(self) as painter:
            painter.setFont(font(12))
            painter.setPen(QColor(colours().ink))
            for place, line in enumerate(self._lines):
                share, x = line.share(self._measure), place * width
                top = floor - (share or 0) * scale
                fill = colours().accent_deep if line.grade is None else colours().accent
                painter.fillRect(QRectF(x + width / 5, top, width * 0.6, floor - top), QColor(fill))
                figure = "*" if share is None else f"{share:.0%}"
                painter.drawText(QRectF(x - 9, top - 18, width + 18, 18), centred, figure)
                name = _("All") if line.grade is None else line.grade
                painter.drawText(QRectF(x, floor, width, 20), centred, name)
