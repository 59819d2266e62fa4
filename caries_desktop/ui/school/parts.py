"""What the steps of the school day share."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, TypeVar

from PySide6.QtWidgets import QComboBox, QWidget

from ...domain.child import SchoolClass
from ...domain.errors import UserError
from ...domain.pupil import Pupil
from ...domain.referral import Referral
from ...domain.school import ABSENCE_NAMES, Screening
from ...reports.result import band_name
from ...services.school_day import class_list
from ..forms import Dialog
from ..language import _
from ..table import Column, TableView
from ..widgets import SIDE_MARGIN, label
from ..workspace import Workspace

MARGINS = (SIDE_MARGIN, 10)
TABLE_FILES = "*.csv *.tsv *.txt *.text *.xlsx"

Listed = TypeVar("Listed", Pupil, Referral)


class Step(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.session = workspace.session
        self.school_class = SchoolClass("", "", "")

    def load(self) -> None:
        """Called when the step comes into view, and when another class is chosen."""

    def list_class(self, table: TableView[Pupil]) -> None:
        table.fill([])  # or a key could go to a child of the class before
        work = partial(class_list, school_class=self.school_class)
        self.session.ask(self, work, partial(self.refill, table))
        table.setFocus()

    def keep_place_in(self, table: TableView[Listed]) -> None:
        def note() -> None:
            if table.current:
                self.session.drafts.chosen[type(self)] = table.current.key

        table.moved.connect(note)

    def refill(self, table: TableView[Listed], listed: Sequence[Listed]) -> bool:
        """Back at the child last chosen, for whom the next key is meant. False if not listed."""
        keys, chosen = [each.key for each in listed], self.session.drafts.chosen.get(type(self))
        table.fill(listed, keys.index(chosen) if chosen in keys else 0)
        return chosen in keys


def combo(name: str, captions: Mapping[Any, str], chosen: Callable[[Any], object]) -> QComboBox:
    box, values = QComboBox(), list(captions)
    box.setAccessibleName(name)
    box.addItems(list(captions.values()))
    box.activated.connect(lambda index: chosen(values[index]))
    return box


def who_columns() -> list[Column[Pupil]]:
    return [
        Column(_("Name"), lambda pupil: pupil.child.name, 4),
        Column(_("Id"), lambda pupil: pupil.child.distinction, 2, lambda _pupil: "muted"),
    ]


def risk_words(pupil: Pupil) -> str:
    """Findings take the estimate's place."""
    if pupil.findings:
        return _("Needs care") if pupil.needs_care else _("No decay seen")
    result = pupil.result
    if result is None:
        return _("No questionnaire")
    if result.signs:
        return _("High: warning sign")
    return band_name(result.band, _) if result.band else _("No estimate")


def risk_tone(pupil: Pupil) -> str:
    if pupil.findings:
        return "alarm" if pupil.needs_care else "good"
    band = pupil.result.band if pupil.result else None
    return {"high": "alarm", "moderate": "caution", "low": "good", None: "muted"}[band]


def status_words(pupil: Pupil, discreet: bool = False) -> str:
    if pupil.findings:
        if pupil.reports_pain and not discreet and not pupil.findings.needs_care:
            return _("Toothache or swelling reported")
        return _("Screened") if discreet else ", ".join(Screening(pupil.findings).describe(_))
    if not pupil.may_be_screened:
        return _("No consent")
    return _(ABSENCE_NAMES[pupil.missed]) if pupil.missed else _("Waiting")


def rejections_table() -> TableView[tuple[int, UserError]]:
    columns: Sequence[Column[tuple[int, UserError]]] = [
        Column(_("Row"), lambda each: str(each[0])),
        Column(_("Why it is left out"), lambda each: each[1].worded(_), 9),
    ]
    table = TableView(_("Rows left out"), columns, _("No row is left out."))
    table.wrap_text()
    return table


def report_import(parent: QWidget, text: str, rejected: Mapping[int, UserError]) -> None:
    dialog = Dialog(parent, _("Import finished"))
    if not rejected:
        dialog.present(label(text))
        return
    table = rejections_table()
    table.fill(sorted(rejected.items()))
    dialog.setMinimumWidth(760)
    dialog.present(label(text), table)
