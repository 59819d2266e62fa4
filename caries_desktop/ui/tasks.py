"""Work in the background, with progress and cancel, so that the window never freezes."""

import gc
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QApplication, QDialog, QProgressBar, QWidget
from shiboken6 import isValid

from ..domain.errors import UserError
from ..domain.progress import Cancelled, Progress
from .language import _
from .widgets import SIDE_MARGIN, STRETCH, button, column, label, nothing, row, tell

T = TypeVar("T")
Then = Callable[[T], object] | None
Failed = Callable[[UserError], object] | None

_TICK_MS = 50
_TURN_SECONDS = 0.0002
_unfinished: set[Future[Any]] = set()  # of every worker, as collection is off for all or none


class ProgressDialog(QDialog):
    """Any thread may call `report`."""

    def __init__(self, parent: QWidget, title: str, can_cancel: bool = True) -> None:
        super().__init__(parent)
        self.setWindowTitle("Caries Desktop")
        self.setWindowModality(Qt.WindowModality.WindowModal)
        self.setMinimumWidth(420)
        self._state = (0, 0)
        self._cancelled = False
        self._bar = QProgressBar()
        self._bar.setAccessibleName(title)
        self._bar.setTextVisible(False)
        self._cancel = button(_("Cancel"), self.reject)
        self._cancel.setEnabled(can_cancel)
        parts = label(title, "heading"), self._bar, row(STRETCH, self._cancel)
        self.setLayout(column(*parts, margins=(SIDE_MARGIN, 20)))
        timer = QTimer(self)
        timer.timeout.connect(self._show_state)
        timer.start(_TICK_MS)
        self._show_state()
        self.show()

    def report(self, done: int, total: int) -> None:
        if self._cancelled:
            raise Cancelled
        self._state = (done, total)

    def reject(self) -> None:
        """It stays up until the work has really stopped."""
        self._cancelled |= self._cancel.isEnabled()
        self._cancel.setEnabled(False)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.reject()
        event.ignore()

    def finish(self) -> None:
        self.accept()
        self.deleteLater()

    def _show_state(self) -> None:
        done, total = self._state
        self._bar.setMaximum(total)
        self._bar.setValue(done)


class _Job(NamedTuple):
    work: Callable[[], object]
    future: Future[Any]
    conclude: Callable[[Future[Any]], None]


class Worker(QObject):
    """Runs jobs in order on one thread, and hands each result back on the window's thread.

    `then` is skipped if its `owner` is gone by then. A UserError goes to `failed`, or else
    into a message; any other error goes to the application's exception hook.
    """

    _finished = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._jobs: deque[_Job] = deque()
        self.long_jobs = 0
        self._executor = ThreadPoolExecutor(1)
        # Painting gives up Python's lock hundreds of times, and waits this long to get it back.
        sys.setswitchinterval(_TURN_SECONDS)
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def pending(self) -> int:
        return len(self._jobs)

    def ask(
        self,
        owner: QWidget | None,
        work: Callable[[], T],
        then: Then[T] = None,
        failed: Failed = None,
    ) -> None:
        """For work that takes a moment."""
        self._submit(work, partial(_conclude, owner, then, failed))

    def run(
        self,
        owner: QWidget,
        title: str,
        work: Callable[[Progress], T],
        then: Then[T] = None,
        failed: Failed = None,
    ) -> None:
        """For long work, behind a progress bar with a Cancel button."""
        dialog = ProgressDialog(owner.window(), title)
        self.long_jobs += 1

        def conclude(future: Future[T]) -> None:
            self.long_jobs -= 1
            if isValid(dialog):
                dialog.finish()
            _conclude(owner, then, failed, future)

        self._submit(lambda: work(dialog.report), conclude)

    def wait(self) -> None:
        """Blocks until the jobs so far are done; for when the program is closing."""
        self._executor.submit(nothing).result()

    def _submit(self, work: Callable[[], T], conclude: Callable[[Future[T]], None]) -> None:
        """A Qt object freed on the wrong thread crashes, so that thread frees nothing of a job's.

        Collection waits, and the job is held here until the thread has gone on to the next one.
        """
        gc.disable()
        future = self._executor.submit(work)
        self._jobs.append(_Job(work, future, conclude))
        _unfinished.add(future)
        future.add_done_callback(_unfinished.discard)
        self._executor.submit(self._finished.emit)

    def _deliver(self) -> None:
        job = self._jobs.popleft()
        if not _unfinished:
            gc.enable()
        job.conclude(job.future)


def _conclude(owner: QWidget | None, then: Then[Any], failed: Failed, future: Future[Any]) -> None:
    wanted = owner is None or isValid(owner)
    try:
        result = future.result()
    except Cancelled:
        return
    except UserError as error:
        if failed and wanted:
            failed(error)
        else:  # a save that failed must be told, even if its screen has gone
            tell(owner.window() if owner and wanted else _any_window(), error.worded(_))
        return
    if then and wanted:
        then(result)


def _any_window() -> QWidget | None:
    return next((window for window in QApplication.topLevelWidgets() if window.isVisible()), None)


@contextmanager
def stepping(
    owner: QWidget, title: str, steps: Sequence[T], can_cancel: bool = True
) -> Iterator[Iterator[T]]:
    """For work that must stay on the window's thread, such as painting pages.

    The window is served between steps, and Cancel ends the `with` block.
    """
    if len(steps) == 1:
        yield iter(steps)
        return
    dialog = ProgressDialog(owner.window(), title, can_cancel)

    def each() -> Iterator[T]:
        for done, step in enumerate(steps):
            QApplication.processEvents()
            dialog.report(done, len(steps))
            yield step

    try:
        yield each()
    except Cancelled:
        pass
    finally:
        dialog.finish()
