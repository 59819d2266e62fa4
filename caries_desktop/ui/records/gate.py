"""Stands in front of a screen until the records are open."""

import getpass
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtWidgets import QStackedWidget, QWidget

from ...domain.errors import UserError
from ...records.copies import SUFFIX
from ...records.keys import Key
from ...services import safekeeping
from ..file_dialogs import ask_which_file
from ..forms import Dialog, Problem, captioned, text_field
from ..language import _, written_date
from ..table import Column, TableView
from ..widgets import (
    SIDE_MARGIN,
    STRETCH,
    button,
    card,
    column,
    discard,
    frame,
    label,
    row,
    scrolling,
    start_at,
)
from ..workspace import Workspace
from .new_key import NewPassphrase
from .words import about_to_be_lost, backup_reason


class Gate(QStackedWidget):
    """Builds its content when the records are open, and destroys it when they are locked.

    If the content has a `resume` method, that is called each time it comes into view.
    """

    def __init__(self, workspace: Workspace, build: Callable[[], QWidget]) -> None:
        super().__init__()
        self._workspace, self._build = workspace, build
        self.content: QWidget | None = None
        workspace.session.opened.connect(self._changed)
        workspace.session.locked.connect(self._changed)

    def resume(self) -> None:
        session = self._workspace.session
        if not session.is_open:
            self._show(Door(self._workspace)).setFocus()
            return
        if self.content is None:
            self.content = self._build()
            page = QWidget()
            banner = [self._demo_banner()] if session.is_demo else []
            page.setLayout(column(*banner, (self.content, 1), gap=0))
            self._show(page)
        getattr(self.content, "resume", self.content.setFocus)()

    def _changed(self) -> None:
        self.content = None
        discard(self, self.currentWidget())
        if self.isVisible():
            self.resume()

    def _show(self, page: QWidget) -> QWidget:
        discard(self, self.currentWidget())
        self.addWidget(page)
        return page

    def _demo_banner(self) -> QWidget:
        words = label(_("Demo: every pupil is invented, and nothing entered here is kept."))
        leave = button(_("Leave the demo"), self._workspace.session.lock, "link")
        banner = frame("", row((words, 1), leave, margins=(SIDE_MARGIN, 0)))
        banner.setProperty("tone", "caution")
        return banner


class Door(QWidget):
    """Sets the records up, or unlocks them."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._session = session = workspace.session
        self._problem = Problem()
        self._who = text_field(_("Your name, for the log"), session.author or _account())
        if safekeeping.records_exist(session.home):
            title, lead = _("The records are locked"), _("They are encrypted on this computer.")
            self._secret = first = last = text_field(_("Passphrase or recovery key"), secret=True)
            fields, self._enter = captioned(first), button(_("Unlock"), self._unlock, "primary")
        else:
            title = _("Set up the records")
            lead = _("Children's records stay on this computer, encrypted with a passphrase.")
            self._new = NewPassphrase()
            first, last = self._new.first, self._new.again
            first.returnPressed.connect(last.setFocus)
            fields, self._enter = column(self._new), button(_("Set up"), self._set_up, "primary")
        last.returnPressed.connect(self._enter.click)
        panel = card(
            label(title, "title"),
            label(lead, "muted"),
            captioned(self._who),
            fields,
            self._problem,
            self._enter,
            row(
                button(_("Try a demo school"), self._demo, "quiet"),
                STRETCH,
                button(_("Restore a backup…"), lambda: RestoreDialog(self, workspace), "quiet"),
            ),
        )
        panel.setFixedWidth(520)
        centred = column(STRETCH, row(STRETCH, panel, STRETCH), STRETCH, margins=(0, 12))
        self.setLayout(column(scrolling(centred)))
        start_at(self, first)

    @property
    def author(self) -> str:
        return self._who.text().strip() or _account() or "?"

    def _unlock(self) -> None:
        home, secret, author = self._session.home, self._secret.text(), self.author
        self._enter.setEnabled(False)
        self._session.enter(lambda: safekeeping.unlock(home, secret, author), self, self._refused)

    def _set_up(self) -> None:
        self._new.make_key(self._session.worker, self._create, self._problem.state)

    def _create(self, key: Key) -> None:
        home, author = self._session.home, self.author
        self._enter.setEnabled(False)
        self._session.enter(lambda: safekeeping.set_up(home, key, author), self, self._refused)

    def _refused(self, error: UserError) -> None:
        self._problem.state(error)
        self._enter.setEnabled(True)
        self.setFocus()

    def _demo(self) -> None:
        from ...services.demo import demo_school

        session, pack = self._session, self._workspace.pack
        session.worker.run(
            self,
            _("Making the demo school"),
            lambda progress: demo_school(session.home, pack, progress),
            lambda records: session.adopt(records, is_demo=True),
        )


class RestoreDialog(Dialog):
    """Offered while the records are locked, so that it works when they no longer open."""

    def __init__(self, door: Door, workspace: Workspace) -> None:
        super().__init__(door, _("Restore a backup"))
        self._door, self._session = door, workspace.session
        self._choices: TableView[tuple[Path, str, str]] = TableView(
            _("Backups"),
            [Column(_("Backup"), lambda b: b[1]), Column(_("Made"), lambda b: b[2])],
            _("There is no automatic backup on this computer."),
        )
        backups = safekeeping.automatic_backups(workspace.home)
        self._choices.fill([(b.path, backup_reason(b), written_date(b.day)) for b in backups])
        self._secret = text_field(_("The backup's passphrase or recovery key"), secret=True)
        self.present(
            label(
                _(
                    "The records go back to how they were then, and children deleted since come "
                    "back. The present file is kept among the backups."
                )
            ),
            *(label(line, "alarm") for line in about_to_be_lost(self._session.unsaved)),
            self._choices,
            row(button(_("Choose a file, such as on a USB stick…"), self._browse), STRETCH),
            captioned(self._secret),
            verb=_("Restore"),
            action=self._restore,
        )

    def _browse(self) -> None:
        if path := ask_which_file(self, _("Choose a backup"), f"*{SUFFIX}"):
            self._choices.fill([(path, path.name, ""), *self._choices.things])
            self._secret.setFocus()

    def _restore(self) -> None:
        if not (choice := self._choices.current):
            raise UserError("Choose a backup first.")
        session, secret, author = self._session, self._secret.text(), self._door.author
        session.worker.run(
            self._door,
            _("Restoring the backup"),
            lambda progress: safekeeping.restore(session.home, choice[0], secret, author, progress),
            session.adopt_restored,
            self.problem.state,
        )


def _account() -> str:
    with suppress(OSError, KeyError, ImportError):
        return getpass.getuser()
    return ""
