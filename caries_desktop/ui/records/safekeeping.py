"""Backups, the passphrase and the idle lock."""

from datetime import date

from PySide6.QtWidgets import QWidget

from ...records.copies import SUFFIX, Backup
from ...records.keys import Key
from ...services.safekeeping import back_up_to, change_passphrase, renew_backups
from ..chips import Choice
from ..file_dialogs import ask_where_to_save
from ..forms import Dialog, captioned
from ..language import _, written_date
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
    tell,
)
from .new_key import NewPassphrase
from .session import Session
from .words import backup_reason


class SafekeepingPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._backups: TableView[Backup] = TableView(
            _("Automatic backups"),
            [Column(_("Made"), lambda b: written_date(b.day)), Column(_("Backup"), backup_reason)],
        )
        save = button(_("Back up to a USB stick…"), self._back_up, "primary")
        backups = card(
            label(_("Backups"), "heading"),
            label(_("Automatic backups are on this computer. Keep one elsewhere too."), "muted"),
            row(save, STRETCH),
            (self._backups, 1),
            label(_("To restore one, press Lock, then Restore a backup."), "muted"),
            row(button(_("Replace the automatic backups…"), self._renew), STRETCH),
        )
        minutes = {count: str(count) for count in (2, 5, 10, 30)}
        idle = Choice(
            _("Minutes without use before locking"), minutes, session.preferences.idle_minutes
        )
        idle.chosen.connect(self._set_idle)
        change = button(_("Change the passphrase…"), self._ask_passphrase)
        change.setEnabled(not session.is_demo)
        lock = card(label(_("Locking"), "heading"), captioned(idle), row(change, STRETCH), STRETCH)
        self.setLayout(beside((backups, 1), (column(lock), 1), margins=(SIDE_MARGIN, 10)))
        start_at(self, save)
        self._list()

    def _list(self, _result: object = None) -> None:
        self._session.ask(self, lambda records: records.backups.listed(), self._backups.fill)

    def _set_idle(self, minutes: int) -> None:
        self._session.prefer(self, idle_minutes=minutes)
        self._session.idle.start(minutes * 60)

    def _back_up(self) -> None:
        if path := ask_where_to_save(self, f"records-{date.today()}{SUFFIX}", f"*{SUFFIX}"):
            done = _("The backup was saved and checked. It opens with the present passphrase.")
            self._session.run(
                self,
                _("Saving the backup"),
                lambda records, progress: back_up_to(records, path, progress),
                lambda _none: tell(self, done),
            )

    def _renew(self) -> None:
        text = _(
            "Delete every automatic backup, and make one of the records as they are now? "
            "Children whom you have deleted are then gone from this computer's backups too."
        )
        title = _("Saving the backup")
        confirm(
            self,
            text,
            _("Replace"),
            lambda: self._session.run(self, title, renew_backups, self._list),
        )

    def _ask_passphrase(self) -> None:
        dialog, fields = Dialog(self, _("Change the passphrase")), NewPassphrase()
        done = _("The passphrase was changed. Backups kept elsewhere still need the old one.")

        def change(key: Key) -> None:
            dialog.accept()
            self._session.run(
                self,
                _("Change the passphrase"),
                lambda records, progress: change_passphrase(records, key, progress),
                lambda _none: tell(self, done),
            )

        dialog.present(
            fields,
            verb=_("Next"),
            action=lambda: fields.make_key(self._session.worker, change, dialog.problem.state),
        )
