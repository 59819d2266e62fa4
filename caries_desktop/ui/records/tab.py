"""Looking after the records: one child's history, safekeeping, and the log."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from ...records.database import LogLine
from ...reports.history import action_words
from ..language import _
from ..steps import Steps
from ..table import Column, TableView
from ..widgets import SIDE_MARGIN, column, start_at
from ..workspace import Workspace
from .history import HistoryPage
from .merging import MergePage
from .safekeeping import SafekeepingPage
from .session import Session
from .words import when


class RecordsTab(Steps):
    def __init__(self, workspace: Workspace) -> None:
        session = workspace.session
        pages: dict[str, Callable[[], QWidget]] = {
            _("Children"): partial(HistoryPage, workspace),
            _("Backups and passphrase"): partial(SafekeepingPage, session),
            _("Merge laptops"): partial(MergePage, session),
            _("Log"): partial(LogPage, session),
        }
        super().__init__(session, pages)


class LogPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.table: TableView[LogLine] = TableView(
            _("Log"),
            [
                Column(_("When"), lambda line: when(line.stamp), 3),
                Column(_("Who"), lambda line: line.author, 2),
                Column(_("What"), lambda n: action_words(n.action, n.kind, n.children, _), 5),
                Column(_("Name"), lambda line: line.child.name if line.child else "", 3),
            ],
        )
        self.setLayout(column(self.table, margins=(SIDE_MARGIN, 10)))
        start_at(self, self.table)
        session.ask(self, lambda records: records.log_lines(), self.table.fill)
