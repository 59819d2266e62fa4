"""An invented school, and ways to drive the screens that need the records."""

import time

from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QLineEdit

from caries_desktop.domain.findings import Findings
from caries_desktop.domain.school import Screening
from caries_desktop.files.output import write_table
from caries_desktop.records.keys import new_key
from caries_desktop.services.roster import ROSTER_COLUMNS, import_roster, preview_roster, roster_row
from support.driving import click, type_keys, visible

PASSPHRASE = "an invented passphrase"
KEY = new_key(PASSPHRASE)
SOUND = Screening(Findings(False, False, True, "none"))
URGENT = Screening(Findings(True, False, False, "urgent"))


def write_roster(path, pupils):
    rows = [[*roster_row(child), child.school, child.language] for child in pupils]
    write_table(path, [*ROSTER_COLUMNS, "school", "language"], rows)
    return path


def enrol(records, folder, pupils, **options):
    roster = preview_roster(write_roster(folder / "roster.csv", pupils), None)
    return import_roster(records, roster, **options)


def settle(window):
    """Waits for the records' worker. Returns the longest that the window was kept busy."""
    longest, worker = 0, window._workspace.session.worker
    while True:
        busy, start = worker.pending, time.perf_counter()
        QApplication.processEvents()
        longest = max(longest, time.perf_counter() - start)
        if not busy and not worker.pending:
            return longest
        time.sleep(0.002)


def dialog(window):
    settle(window)
    top = visible(window, QDialog)[-1]
    top.activateWindow()
    QApplication.processEvents()
    return top


def back_in(window):
    settle(window)
    window.activateWindow()
    QApplication.processEvents()


def open_step(window, step, tab="School day"):
    click(window, step)
    back_in(window)
    return window.screens[tab].content.page


def open_demo(window, step):
    click(window, "School day")
    click(window, "Try a demo school")
    settle(window)
    return open_step(window, step)


def unlock(window, tab="School day"):
    click(window, tab)
    type_keys(f"{PASSPHRASE}\n")
    back_in(window)
    return window.screens[tab].content.page


def lock(window):
    window._workspace.session.lock()
    back_in(window)


def field(root, name):
    return next(each for each in visible(root, QLineEdit) if each.accessibleName() == name)


def choose_file(monkeypatch, path):
    """Stands in for the system's file dialogs."""
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(path), ""))
    monkeypatch.setattr(QFileDialog, "exec", lambda _: 1)
    monkeypatch.setattr(QFileDialog, "selectedFiles", lambda _: [str(path)])
