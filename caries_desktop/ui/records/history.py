"""One child's record: to read, correct, export or delete."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from ...domain.child import Child
from ...domain.entries import Entry, Saved
from ...services.exports import export_child
from ..file_dialogs import ask_where_to_save
from ..language import _, written_date
from ..table import Column, TableView
from ..widgets import (
    SIDE_MARGIN,
    STRETCH,
    beside,
    button,
    column,
    confirm,
    label,
    row,
    start_at,
    tell,
)
from ..workspace import Workspace
from .child_dialog import ChildDialog
from .search import ChildSearch


class HistoryPage(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._session = session = workspace.session
        self.search = ChildSearch(session)
        self._name, self._detail = label("", "title"), label("", "muted")
        self.entries: TableView[Saved[Entry]] = TableView(
            _("History"),
            [
                Column(_("Date"), lambda saved: written_date(saved.day), 4),
                Column(_("Entry"), lambda saved: _(saved.entry.title), 3),
                Column(
                    _("Details"), _words, 7, lambda saved: "muted" if saved.withdrawn_by else ""
                ),
                Column(_("Who"), lambda saved: saved.author, 2),
            ],
        )
        self._actions = [
            button(_("Correct the details"), self._correct),
            button(_("Withdraw entry…"), self._withdraw),
            button(_("Export…"), self._export),
            button(_("Delete the child…"), self._delete),
        ]
        new = Child(language=workspace.settings.sheet_language)
        add = button(_("Add a child"), lambda: ChildDialog(self, session, new, self._saved))
        right = column(self._name, (self.entries, 1), self._detail, beside(*self._actions, gap=6))
        left = column((self.search, 1), row(add, STRETCH))
        self.setLayout(beside((left, 2), (right, 3), gap=20, margins=(SIDE_MARGIN, 10)))
        self.search.moved.connect(self._load)
        self.entries.moved.connect(self._describe)
        start_at(self, self.search.field)

    def _load(self) -> None:
        found = self.search.current
        self._name.setText(found[1].name if found else "")
        self.entries.fill([])
        for action in self._actions:
            action.setEnabled(bool(found))
        if found:
            self._session.ask(self, lambda r: r.history(found[0]), partial(self._show, found[0]))

    def _show(self, key: int, history: list[Saved[Entry]]) -> None:
        if (found := self.search.current) and found[0] == key:
            # Two laptops that import one roster each write the same details.
            once = {
                (s.year, repr(s.entry)) if isinstance(s.entry, Child) else s.id: s for s in history
            }
            self.entries.fill(list(once.values())[::-1])

    def _describe(self) -> None:
        self._detail.setText(_words(self.entries.current) if self.entries.current else "")

    def _saved(self, key: int, child: Child) -> None:
        self.search.refresh(key)

    def _correct(self) -> None:
        if found := self.search.current:
            ChildDialog(self, self._session, found[1], self._saved, found[0])

    def _withdraw(self) -> None:
        saved = self.entries.current
        if not saved or saved.withdrawn_by or isinstance(saved.entry, Child):
            tell(self, _("Choose an entry that still counts, other than the child's details."))
            return
        confirm_withdrawal(
            self,
            f"{self._name.text()}, {_(saved.entry.title)}, {written_date(saved.day)}",
            lambda: self._session.ask(self, lambda r: r.withdraw(saved.id), lambda _: self._load()),
        )

    def _export(self) -> None:
        found = self.search.current
        if found and (
            path := ask_where_to_save(self, "record.xlsx", "Excel (*.xlsx);;CSV (*.csv)")
        ):
            self._session.ask(
                self,
                lambda records: export_child(records, found[0], path, _),
                lambda _none: tell(self, _("Saved as {file}.").format(file=path.name)),
            )

    def _delete(self) -> None:
        if not (found := self.search.current):
            return
        text = _(
            "Delete everything held about {name}? This cannot be undone. Earlier backups, "
            "exports and other laptops still hold the child. To clear this computer's backups, "
            "use Replace the automatic backups."
        )
        key, child = found

        def deleted(_none: None) -> None:
            self._session.drafts.by_child.pop(key, None)
            self.search.refresh()

        delete = partial(self._session.ask, self, lambda r: r.delete_child(key), deleted)
        confirm(self, text.format(name=child.name), _("Delete"), delete)


def confirm_withdrawal(parent: QWidget, entry: str, action: Callable[[], object]) -> None:
    text = _("The entry will no longer count, but stays in the history: {entry}")
    confirm(parent, text.format(entry=entry), _("Withdraw"), action)


def _words(saved: Saved[Entry]) -> str:
    words = ", ".join(saved.entry.describe(_))
    if saved.withdrawn_by:
        return _("Withdrawn by {who}: {entry}").format(who=saved.withdrawn_by, entry=words)
    return words
