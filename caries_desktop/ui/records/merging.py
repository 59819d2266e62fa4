"""Merging another laptop's records, and settling where the two disagree."""

from functools import partial

from PySide6.QtWidgets import QWidget

from ...domain.entries import Entry, Saved
from ...domain.school import Assessed
from ...records.copies import SUFFIX
from ...records.merge import Disagreement, Merged, disagreements, merge, settle
from ...reports.history import differing_answers
from ..file_dialogs import ask_which_file
from ..forms import captioned, text_field
from ..language import _
from ..table import Column, TableView
from ..widgets import (
    SIDE_MARGIN,
    STRETCH,
    beside,
    button,
    card,
    column,
    confirm,
    label,
    row,
    start_at,
)
from .history import confirm_withdrawal
from .session import Session
from .words import when


class MergePage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._secret = text_field(_("The other laptop's passphrase or recovery key"), secret=True)
        self._outcome, self._detail = label("", "strong"), label("", "muted")
        self.table: TableView[Disagreement] = TableView(
            _("Where the laptops disagree"),
            [
                Column(_("Name"), lambda matter: matter.child.name, 2),
                Column(_("First entry"), _first, 5),
                Column(_("Second entry"), _second, 5),
            ],
            _("There is nothing to settle."),
        )
        self.table.moved.connect(self._describe)
        choose = button(_("Choose its backup and merge…"), self._merge, "primary")
        choose.setEnabled(not session.is_demo)
        lead = _(
            "Back up the other laptop to a USB stick, and merge that file here. Nothing is "
            "overwritten. Where the two disagree, the more cautious entry counts until you choose."
        )
        top = card(label(lead), captioned(self._secret), row(choose, (self._outcome, 1)))
        keep = beside(
            button(_("Keep the first"), partial(self._choose, True)),
            button(_("Keep the second"), partial(self._choose, False)),
            STRETCH,
        )
        self.setLayout(
            column(top, (self.table, 1), self._detail, keep, gap=8, margins=(SIDE_MARGIN, 10))
        )
        start_at(self, self._secret)
        self._list()

    def _list(self, _result: object = None) -> None:
        self._session.ask(self, disagreements, self.table.fill)

    def _describe(self) -> None:
        matter = self.table.current
        self._detail.setText(f"{_first(matter)}\n{_second(matter)}" if matter else "")

    def _merge(self) -> None:
        secret = self._secret.text()
        if path := ask_which_file(self, _("Choose a backup"), f"*{SUFFIX}"):
            self._session.run(
                self,
                _("Merging"),
                lambda r, progress: merge(r, path, secret, progress),
                self._merged,
            )

    def _merged(self, done: Merged) -> None:
        text = _(
            "New children: {children}. New entries: {entries}. Kept deleted: {stayed_deleted}."
        )
        self._outcome.setText(text.format(**vars(done)))
        self._secret.clear()
        self._list()

    def _choose(self, keep_ours: bool) -> None:
        if not (matter := self.table.current):
            return
        work = partial(settle, matter=matter, keep_ours=keep_ours)

        def settled(_none: None) -> None:
            if not (keep_ours or matter.theirs):
                self._session.drafts.by_child.pop(matter.ours.child, None)
            self._list()

        proceed = partial(self._session.ask, self, work, settled)
        if matter.theirs:
            other = _second(matter) if keep_ours else _first(matter)
            confirm_withdrawal(self, f"{matter.child.name}, {other}", proceed)
        elif keep_ours:
            proceed()
        else:
            text = _("Delete everything held about {name} here too?")
            confirm(self, text.format(name=matter.child.name), _("Delete"), proceed)


def _first(matter: Disagreement) -> str:
    return _words(matter.ours, matter.theirs)


def _second(matter: Disagreement) -> str:
    return _words(matter.theirs, matter.ours)


def _words(saved: Saved[Entry] | None, rival: Saved[Entry] | None) -> str:
    if saved is None:
        return _("Deleted on the other laptop")
    words = saved.entry.describe(_)
    if rival and isinstance(saved.entry, Assessed) and isinstance(rival.entry, Assessed):
        words = [*differing_answers(saved.entry, rival.entry, _), *words]
    return f"{_(saved.entry.title)}: {', '.join(words)} ({saved.author}, {when(saved.stamp)})"
