import gc
import threading

import pytest

from caries_desktop.app import opening_window
from caries_desktop.ui.tasks import Worker
from caries_desktop.ui.workspace import Workspace


@pytest.mark.parametrize("chosen", [None, "Help"])
def test_the_first_screen_opens_unless_another_was_chosen(qapp, qtbot, home, chosen):
    window = opening_window(qapp, Workspace(home))
    qtbot.addWidget(window)
    window.show()
    if chosen:
        window.open_screen(chosen)
    qtbot.waitUntil(lambda: bool(window._scope.text()))
    assert list(window.screens) == [chosen or "Assess a child"]


def test_what_a_job_holds_is_freed_on_the_windows_thread(qtbot):
    freed_on, worker = [], Worker()

    class Held:
        def __call__(self):
            return Held()

        def __del__(self):
            freed_on.append(threading.current_thread())

    for _ in range(50):
        worker.ask(None, Held())
    qtbot.waitUntil(lambda: len(freed_on) == 100)
    assert set(freed_on) == {threading.main_thread()}


def test_collection_waits_for_every_workers_job(qtbot):
    slow, quick, release = Worker(), Worker(), threading.Event()
    slow.ask(None, lambda: release.wait(10))
    quick.ask(None, list)
    qtbot.waitUntil(lambda: not quick.pending)
    assert not gc.isenabled()
    release.set()
    qtbot.waitUntil(gc.isenabled)
