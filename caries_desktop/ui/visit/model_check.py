"""How well the model does in this clinic, and the offer to recalibrate it."""

from datetime import date

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QStackedWidget, QWidget

from ...domain.clinic_check import ClinicCheck
from ...reports.clinic_check import findings_text, verdict_text
from ...services.clinic import pack_in_use
from ...services.clinic_check import check_model, export_for_training, recalibration_from
from ..file_dialogs import ask_where_to_save
from ..language import _, written_date
from ..widgets import (
    SIDE_MARGIN,
    STRETCH,
    Part,
    beside,
    button,
    card,
    column,
    discard,
    footer,
    label,
    scrolling,
    start_at,
)
from ..workspace import Workspace
from .charts import Calibration


class ModelCheck(QWidget):
    closed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._original = pack_in_use(
            workspace.home, replace(workspace.settings, recalibration=None)
        )
        self._body = QStackedWidget()
        self._status = label("", "muted")
        back = button(_("Back"), self.closed.emit)
        export = button(_("Export answers and findings, without names…"), self._export)
        self.setLayout(column((self._body, 1), footer(back, (self._status, 1), export), gap=0))
        start_at(self, back)

    def run(self) -> None:
        self._workspace.session.run(
            self,
            _("Checking the model"),
            lambda records, progress: check_model(records, self._original, progress),
            self._show,
        )

    def _show(self, check: ClinicCheck) -> None:
        facts = card(label(_("What we found"), "heading"), *map(label, findings_text(check, _)))
        parts: list[Part] = [(column(facts, self._recalibration(check), STRETCH), 1)]
        if check.figures:
            note = _(
                "Each dot is a fifth of the children examined. Dots on the dashed line fit best."
            )
            chart = Calibration(check.figures.points)
            parts.append(
                (card(label(_("Calibration"), "heading"), label(note, "note"), (chart, 1)), 1)
            )
        title = label(_("The model in this clinic"), "title")
        discard(self._body, self._body.currentWidget())
        self._body.addWidget(
            scrolling(column(title, (beside(*parts), 1), margins=(SIDE_MARGIN, 10)))
        )
        self.setFocus()

    def _recalibration(self, check: ClinicCheck) -> QFrame:
        workspace = self._workspace

        def use(wanted: bool) -> None:
            fresh = recalibration_from(check, self._original, date.today()) if wanted else None
            workspace.change(recalibration=fresh)
            self._show(check)

        parts: list[Part] = [label(verdict_text(check, _))]
        if workspace.pack.recalibrated and (local := workspace.settings.recalibration):
            since = _("A recalibration of {date} is in use. Past results stay as they were.")
            parts += [
                label(since.format(date=written_date(local.day)), "strong"),
                button(_("Go back to the original model"), lambda: use(False)),
            ]
        elif check.correction:
            parts.append(button(_("Use the recalibration"), lambda: use(True), "primary"))
        return card(label(_("Recalibration"), "heading"), *parts)

    def _export(self) -> None:
        path = ask_where_to_save(self, "answers-and-findings.csv", "CSV (*.csv);;Excel (*.xlsx)")
        if path:
            survey = self._original.survey
            self._workspace.session.run(
                self,
                _("Exporting"),
                lambda records, progress: export_for_training(records, survey, path, progress),
                lambda _count: self._status.setText(_("Saved as {file}.").format(file=path.name)),
            )
