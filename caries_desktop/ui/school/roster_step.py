"""Choosing a roster, checking how it was read, and importing it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from ...domain.child import SEX_NAMES, Child
from ...domain.dates import DateOrder
from ...domain.errors import UserError
from ...domain.progress import Progress
from ...domain.roster import FIELDS, Columns
from ...domain.school import year_name
from ...files.roster_bundles import roster_table
from ...files.rosters import Roster, read_roster
from ...files.tables import Table
from ...records.vault import Vault
from ...services.roster import (
    Imported,
    begin_next_year,
    columns_for,
    import_roster,
    remember_columns,
)
from ..file_dialogs import ask_which_file, ask_which_folder
from ..forms import Dialog, captioned, text_field
from ..language import _
from ..records.words import about_to_be_lost, born, class_of
from ..table import Column, TableView
from ..widgets import STRETCH, beside, button, card, column, confirm, cramped, label, row, start_at
from ..workspace import Workspace
from .parts import MARGINS, TABLE_FILES, Step, combo, rejections_table, report_import


class RosterStep(Step):
    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._year = label("", "heading")
        choose = button(_("Import a roster file…"), self._choose_file, "primary")
        roster = card(
            label(_("Import the school's roster"), "heading"),
            label(
                _(
                    "Use a CSV, text or xlsx file, or a OneRoster or School Data Sync zip or "
                    "folder. You check it before anything is saved. Importing again updates by id."
                ),
                "muted",
            ),
            row(choose, button(_("Import a folder…"), self._choose_folder), STRETCH),
        )
        year = card(
            self._year,
            label(_("A new year moves pupils up a grade. Past results stay as they are."), "muted"),
            row(button(_("Begin the next school year…"), self._confirm_year), STRETCH),
        )
        self.setLayout(column(roster, year, STRETCH, margins=MARGINS))
        start_at(self, choose)

    def load(self) -> None:
        year = year_name(self.session.preferences.year)
        self._year.setText(_("School year {year}").format(year=year))
        self.setFocus()

    def _choose_file(self) -> None:
        if path := ask_which_file(self, _("Choose a roster"), f"{TABLE_FILES} *.zip"):
            self._read(path)

    def _choose_folder(self) -> None:
        if folder := ask_which_folder(self, _("Choose a roster")):
            self._read(folder)

    def _read(self, path: Path) -> None:
        def read(records: Vault, progress: Progress) -> tuple[Table, Columns]:
            table = roster_table(path, progress)
            return table, columns_for(records, table)

        self.session.run(
            self,
            _("Reading the roster"),
            read,
            lambda found: RosterDialog(self, self.workspace, *found, self._imported),
        )

    def _imported(self, done: Imported) -> None:
        text = _("Added: {added}. Updated: {updated}. Unchanged: {unchanged}. Left: {left}.")
        if done.unlisted_kept:
            text += "\n\n" + _(
                "Pupils who are not in the roster were not marked as left, as they may be in the "
                "rows left out. Mend or remove those rows, and import again."
            )
        self.changed.emit()
        report_import(self, text.format(**vars(done)), done.rejected)

    def _confirm_year(self) -> None:
        verb = _("Begin {year}").format(year=year_name(self.session.preferences.year + 1))
        text = _(
            "Each pupil moves up a grade and is due for screening again. Classes are cleared "
            "until you import the new roster. Open referrals stay on the follow-up list."
        )
        text = "\n".join([text, *about_to_be_lost(self.session.drafts.unsaved)])
        begin = partial(self.session.run, self, verb, begin_next_year, self._year_begun)
        confirm(self, text, verb, begin)

    def _year_begun(self, _result: object) -> None:
        self.session.drafts.begin_year()
        self.changed.emit()


class RosterDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        workspace: Workspace,
        table: Table,
        columns: Columns,
        then: Callable[[Imported], object],
    ) -> None:
        super().__init__(parent, _("Check the roster"))
        self._session, self._settings = workspace.session, workspace.settings
        self._table, self._columns, self._then = table, columns, then
        self._order: DateOrder | None = None
        school = self._session.preferences.roster_school or self._settings.clinic_name
        self._school = text_field(
            _("School, where the roster names none"), school or _("My school")
        )
        self._school.textEdited.connect(self._preview)
        orders = {None: _("As the dates show"), "dmy": _("Day first"), "mdy": _("Month first")}
        order = combo(_("Order of dates"), orders, self._set_order)
        self._whole = QCheckBox(_("Pupils of these schools who are not in this roster have left"))
        self._counts = label("", "strong")
        self._pupils: TableView[Child] = TableView(
            _("Pupils"),
            [
                Column(_("Id"), lambda child: child.pupil_id, 2),
                Column(_("Name"), lambda child: child.name, 4),
                Column(_("Born"), born, 4),
                Column(_("Sex"), lambda child: _(SEX_NAMES[child.sex]), 2),
                Column(_("Class"), class_of, 3),
            ],
        )
        self._rejected = rejections_table()
        self.resize(parent.window().size() * 0.94)
        self.present(
            self._mapping(),
            row((captioned(self._school), 1), (captioned(order), 1)),
            self._counts,
            (beside((self._pupils, 3), (self._rejected, 2)), 1),
            self._whole,
            verb=_("Import"),
            action=self._import,
        )
        self._preview()

    def _mapping(self) -> QGridLayout:
        grid = QGridLayout()
        headings = {n: text[:24] or str(n + 1) for n, text in enumerate(self._table.headings)}
        for place, (field, name) in enumerate(FIELDS.items()):
            box = combo(_(name), {None: _("Not imported")} | headings, partial(self._map, field))
            box.setCurrentIndex(self._columns.get(field, -1) + 1)
            grid.addLayout(captioned(box), *divmod(place, 3 if cramped() else 6))
        return grid

    def _map(self, field: str, index: int | None) -> None:
        others = {name: at for name, at in self._columns.items() if name != field}
        self._columns = others if index is None else others | {field: index}
        self._preview()

    def _set_order(self, order: DateOrder | None) -> None:
        self._order = order
        self._preview()

    @property
    def _school_name(self) -> str:
        return " ".join(self._school.text().split()) or _("My school")

    def _reading(self) -> Callable[..., Roster]:
        choices = (self._columns, self._order, self._school_name, self._settings.sheet_language)
        return partial(read_roster, self._table, *choices)

    def _preview(self) -> None:
        self._wanted = read = self._reading()
        self._session.ask(  # a reading that a later change has overtaken is skipped
            self, lambda _: read() if self._wanted is read else Roster(), self._show, self._refuse
        )

    def _show(self, roster: Roster) -> None:
        self.problem.hide()
        text = _(
            "Pupils: {pupils}. Staff and guardians: {staff}. Leavers: {left}. Left out: {out}."
        )
        counts = {"pupils": len(roster.pupils), "staff": roster.not_pupils}
        self._counts.setText(
            text.format(**counts, left=len(roster.leavers), out=len(roster.rejected))
        )
        self._pupils.fill(list(roster.pupils.values()))
        self._rejected.fill(list(roster.rejected.items()))

    def _refuse(self, error: UserError) -> None:
        self._show(Roster())
        self.problem.state(error)

    def _import(self) -> None:
        if self._session.is_demo:
            raise UserError("The demo keeps nothing. Leave it and set up the records to import.")
        read, whole = self._reading(), self._whole.isChecked()
        mapping = (self._table, self._columns, self._school_name)

        def work(records: Vault, progress: Progress) -> Imported:
            done = import_roster(records, read(progress), whole, progress)
            remember_columns(records, *mapping)
            return done

        self._session.run(self, _("Importing the roster"), work, self._finish, self.problem.state)

    def _finish(self, done: Imported) -> None:
        self.accept()
        self._then(done)
