"""The open records, which every screen shares."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication, QDialog, QWidget
from shiboken6 import isValid

from ...domain.drafts import Drafts
from ...domain.errors import UserError
from ...domain.progress import Progress
from ...domain.school import Preferences
from ...records.vault import Vault
from ...services import safekeeping
from ..tasks import Failed, Then, Worker
from .idle import IdleWatch

T = TypeVar("T")


class Session(QObject):
    """Only the worker's thread touches the records: screens hand it functions to run."""

    opened = Signal()
    locked = Signal()

    def __init__(self, home: Path, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.home = home
        self.author = ""
        self.is_demo = False
        self.worker = Worker(self)
        self.idle = IdleWatch(self)
        self.idle.expired.connect(self._lock_if_unattended)
        self._records: Vault | None = None
        self.drafts = self._real_drafts = Drafts()

    @property
    def is_open(self) -> bool:
        return self._records is not None

    @property
    def preferences(self) -> Preferences:
        assert self._records
        return self._records.preferences

    @property
    def unsaved(self) -> list[str]:
        may_name = self.is_open and not self.is_demo
        return [name if may_name else "" for name in self._real_drafts.unsaved]

    def ask(
        self,
        owner: QWidget,
        work: Callable[[Vault], T],
        then: Then[T] = None,
        failed: Failed = None,
    ) -> None:
        """Runs `work` on the records, and then `then` with its result unless they were locked."""
        if records := self._records:
            self.worker.ask(owner, lambda: work(records), self._while(records, then), failed)

    def run(
        self,
        owner: QWidget,
        title: str,
        work: Callable[[Vault, Progress], T],
        then: Then[T] = None,
        failed: Failed = None,
    ) -> None:
        """As `ask`, for long work: with a progress bar and a Cancel button."""
        if records := self._records:
            done = self._while(records, then)
            self.worker.run(owner, title, lambda progress: work(records, progress), done, failed)

    def check_passphrase(self, owner: QWidget, typed: str, then: Callable[[bool], object]) -> None:
        """The recovery key will do too. The demo has no passphrase, so anything passes."""
        self.ask(owner, lambda records: self.is_demo or records.key.answers_to(typed), then)

    def prefer(self, owner: QWidget, then: Then[None] = None, **choices: object) -> None:
        self.ask(owner, lambda records: records.prefer(**choices), then)

    def enter(self, opening: Callable[[], Vault], owner: QWidget, failed: Failed) -> None:
        """The records are adopted even if `owner` has gone, or nothing would ever close them."""

        def refused(error: UserError) -> None:
            if failed and isValid(owner):
                failed(error)

        self.worker.ask(None, opening, self.adopt, refused)

    def adopt(self, records: Vault, is_demo: bool = False) -> None:
        """Takes over records that a service has just opened."""
        self.lock()
        self._records, self.is_demo = records, is_demo
        self.drafts = Drafts() if is_demo else self._real_drafts
        self.author = self.author if is_demo else records.author
        self.idle.start(records.preferences.idle_minutes * 60)
        self.opened.emit()
        if not is_demo:
            self.worker.ask(None, lambda: safekeeping.check_clock(records))
            self.worker.ask(None, lambda: _backing_up(safekeeping.back_up_daily, records))

    def adopt_restored(self, records: Vault) -> None:
        """In another file, a draft's number could be another child's."""
        self._real_drafts = Drafts()
        self.adopt(records)

    def lock(self) -> None:
        """Entries that are still on their way to the disk are written first."""
        records, self._records = self._records, None
        if records is None:
            return
        self.idle.stop()
        for window in QApplication.topLevelWidgets():
            if isinstance(window, QDialog) and window.isVisible():
                window.reject()  # it may show a name
        self.locked.emit()
        close = Vault.close if self.is_demo else safekeeping.lock
        self.worker.ask(None, lambda: _backing_up(close, records))

    def close(self) -> None:
        """For when the program ends."""
        self.lock()
        self.worker.wait()

    def _lock_if_unattended(self) -> None:
        if not self.is_demo and not self.worker.long_jobs:
            self.lock()

    def _while(self, records: Vault, then: Then[T]) -> Callable[[T], object]:
        return lambda result: then(result) if then and self._records is records else None


def _backing_up(work: Callable[[Vault], None], records: Vault) -> None:
    try:
        work(records)
    except UserError as error:
        raise UserError("The automatic backup failed. {cause}", cause=error) from error
