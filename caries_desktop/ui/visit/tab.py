"""The dentist's tab: find a child or see who is due, and then one visit at a time."""

from datetime import date

from PySide6.QtWidgets import QStackedWidget, QWidget

from ...domain.child import Child
from ...domain.visit import CATEGORY_NAMES
from ...services.visits import Chart, Due, open_chart, who_is_due
from ..language import _, written_date
from ..records.child_dialog import ChildDialog
from ..records.search import ChildSearch
from ..table import Column, TableView
from ..widgets import SIDE_MARGIN, STRETCH, beside, button, card, column, discard, footer, label
from ..workspace import Workspace
from .flow import VisitFlow


class VisitsTab(QStackedWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._search = ChildSearch(workspace.session, lists_all=False)
        self._search.picked.connect(lambda key, _child: self._open(key))
        self._due: TableView[Due] = TableView(
            _("Due for a check-up"),
            [
                Column(_("Name"), lambda due: due.child.name, 5),
                Column(_("Due on"), lambda due: written_date(due.recall), 5),
                Column(_("Risk of new decay"), lambda due: _(CATEGORY_NAMES[due.category]), 5),
                Column("", _lateness, 3, lambda _due: "alarm"),
            ],
            _("Nobody is due in the next 30 days."),
        )
        self._due.picked.connect(lambda due: self._open(due.key))
        find = card(label(_("Start a visit"), "heading"), (self._search, 1))
        due = card(label(_("Due for a check-up"), "heading"), (self._due, 1))
        bottom = footer(
            button(_("Check the model against our findings"), self._check_model, "quiet"),
            button(_("Lock"), workspace.session.lock, "quiet"),
            STRETCH,
            button(_("Add a child"), self._add),
            button(_("Open"), self._open_current, "primary"),
        )
        self._use_due = False
        self._due.clicked.connect(lambda: setattr(self, "_use_due", True))
        self._search.moved.connect(lambda: setattr(self, "_use_due", False))
        home = QWidget()
        body = beside((find, 1), (due, 1), margins=(SIDE_MARGIN, 12))
        home.setLayout(column((body, 1), bottom, gap=0))
        self.addWidget(home)

    def resume(self) -> None:
        if screen := self.widget(1):
            screen.setFocus()
            if isinstance(screen, VisitFlow):
                screen.resume()
            return
        self._search.setFocus()
        self._workspace.session.ask(
            self, lambda records: who_is_due(records, date.today()), self._due.fill
        )

    def _add(self) -> None:
        child = Child(language=self._workspace.settings.sheet_language)
        session = self._workspace.session
        ChildDialog(self, session, child, lambda key, _child: self._open(key), at_school=False)

    def _open_current(self) -> None:
        found, due = self._search.current, self._due.current
        if due and (self._use_due or not found):
            self._open(due.key)
        elif found:
            self._open(found[0])
        else:
            self._search.setFocus()

    def _open(self, key: int) -> None:
        session = self._workspace.session
        session.ask(self, lambda records: open_chart(records, key, date.today()), self._begin)

    def _begin(self, chart: Chart) -> None:
        flow = VisitFlow(self._workspace, chart)
        flow.closed.connect(self._go_home)
        self._cover(flow)

    def _check_model(self) -> None:
        from .model_check import ModelCheck

        screen = ModelCheck(self._workspace)
        screen.closed.connect(self._go_home)
        self._cover(screen)
        screen.run()

    def _cover(self, screen: QWidget) -> None:
        discard(self, self.widget(1))
        self.setCurrentIndex(self.addWidget(screen))
        screen.setFocus()

    def _go_home(self) -> None:
        discard(self, self.widget(1))
        self._search.field.clear()
        self.resume()


def _lateness(due: Due) -> str:
    return _("Overdue") if due.recall < date.today() else ""
