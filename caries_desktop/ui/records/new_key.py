"""Choosing a passphrase, and keeping the recovery key that goes with it."""

from collections.abc import Callable
from datetime import date

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from ...domain.errors import UserError
from ...records.keys import SHORTEST_PASSPHRASE, Key, new_key
from ..forms import Dialog, captioned, text_field
from ..language import _
from ..paper.dialogs import print_with_dialog, save_with_dialog
from ..paper.recovery_page import recovery_page
from ..tasks import Worker
from ..widgets import STRETCH, button, column, label, row


class NewPassphrase(QWidget):
    def __init__(self) -> None:
        super().__init__()
        hint = _("A few words, at least {count} characters in all")
        hint = hint.format(count=SHORTEST_PASSPHRASE)
        self.first = text_field(_("New passphrase"), hint=hint, secret=True)
        self.again = text_field(_("The same again"), secret=True)
        self.setLayout(column(captioned(self.first), captioned(self.again), gap=10))

    def make_key(
        self, worker: Worker, then: Callable[[Key], object], failed: Callable[[UserError], object]
    ) -> None:
        """`then` runs only once the user has shown that the recovery key is kept."""
        passphrase = self.first.text()
        if passphrase != self.again.text():
            failed(UserError("The two passphrases are not the same."))
            return
        worker.ask(self, lambda: new_key(passphrase), lambda k: KeyDialog(self, k, then), failed)


class KeyDialog(Dialog):
    def __init__(self, parent: QWidget, key: Key, then: Callable[[Key], object]) -> None:
        super().__init__(parent, _("Keep this recovery key"))
        self._key, self._then = key, then
        groups = key.recovery_key.split("-")
        shown = label("\n".join("  ".join(groups[at : at + 5]) for at in (0, 5, 10)), "key")
        shown.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        page = [recovery_page(key.recovery_key, date.today(), _)]
        self._last = text_field(_("To go on, type the last four characters from your copy"))
        self.present(
            label(
                _(
                    "If the passphrase is forgotten, only this key opens the records. Nobody can "
                    "reset it for you. Print it or write it down, and lock it away."
                )
            ),
            shown,
            row(
                button(_("Print…"), lambda: print_with_dialog(self, page, None)),
                button(_("Save as PDF…"), lambda: save_with_dialog(self, page, None, "key.pdf")),
                STRETCH,
            ),
            captioned(self._last),
            verb=_("I have kept it"),
            action=self._confirm,
        )
        self._last.setFocus()

    def _confirm(self) -> None:
        if self._last.text().strip().upper() != self._key.recovery_key[-4:]:
            raise UserError("Those are not the last four characters of the key.")
        self.accept()
        self._then(self._key)
