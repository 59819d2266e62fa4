"""Goes once through the real window's screens and jobs, from a cold start: window_jobs.py FOLDER

Prints a line for each: its name, its seconds, the window's longest stall, and the peak MB so far.
window_speed.py prepares the folder and runs this.
"""

import sys
import time
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QDialog,
    QFileDialog,
    QLineEdit,
    QMessageBox,
)

from caries_desktop.app import opening_window
from caries_desktop.ui.forms import Problem
from caries_desktop.ui.language import _
from caries_desktop.ui.workspace import Workspace

PASSPHRASE = "a passphrase for invented pupils"
ANSWERS = {"age": "8", "last_visit": "never", "brushing": "0", "tap_water": "no"}
ANSWERS |= {"sugary_drinks": "3", "sugary_snacks": "3", "late_sugar": "yes"}


class Driver:
    def __init__(self, folder):
        self.folder, self.bugs = folder, []
        sys.excepthook = lambda _kind, error, _trace: self.bugs.append(error)
        self.app = QApplication(["window_jobs"])
        self.workspace = Workspace(folder / "here")
        self.window = opening_window(self.app, self.workspace)
        self.window.resize(1366, 697)

    def timed(self, name, begin, tells=False):
        """Until the work has ended and its result is painted."""
        loop, timer, ticks, idle = QEventLoop(), QTimer(), [time.perf_counter()], []

        def tick():
            ticks.append(time.perf_counter())
            session = vars(self.workspace).get("session")
            busy = not self.window.screens or (session and session.worker.pending)
            idle.append(bool(begun) and not busy)
            if idle[-2:] == [True, True]:
                loop.quit()

        begun = []
        timer.timeout.connect(tick)
        timer.setTimerType(Qt.TimerType.PreciseTimer)
        timer.start(1)
        begun.append(begin())
        loop.exec()
        timer.stop()
        if self.bugs or (not tells and self.shown(QMessageBox) + self.shown(Problem)):
            sys.exit(f"{name} failed: {self.bugs or 'the window shows a message'}")
        stall = max(later - earlier for earlier, later in pairwise(ticks))
        if name:
            print(name, ticks[-1] - ticks[0], stall, peak_megabytes(), sep="\t", flush=True)

    def shown(self, kind):
        return [each for each in self.window.findChildren(kind) if each.isVisible()]

    def press(self, caption, name="", tells=False):
        *_others, button = (b for b in self.shown(QAbstractButton) if b.text() == _(caption))
        self.timed(name, button.click, tells)

    def fill(self, caption, text, name=""):
        (field,) = (f for f in self.shown(QLineEdit) if f.accessibleName() == _(caption))
        self.timed(name, lambda: field.setText(text))

    def choose(self, file_name):
        """Stands in for the system's file dialogs."""
        path = str(self.folder / file_name)
        QFileDialog.getOpenFileName = lambda *_: (path, "")
        QFileDialog.exec, QFileDialog.selectedFiles = lambda _: 1, lambda _: [path]

    def dismiss(self):
        self.timed("", self.shown(QDialog)[-1].reject)


def one_child(do):
    do.timed("Load the model and the first page", do.window.show)
    wizard = do.window.screens["Assess a child"].wizard
    wizard.form.replies |= ANSWERS
    do.press("Next", "Turn a page")
    do.timed("Review", lambda: wizard.go_to(len(wizard.form.pages)))
    do.press("See the result", "Result")
    do.press("Advice sheet", "Advice sheet")
    do.press("한국어", "The sheet in Korean")
    do.choose("sheet.pdf")
    do.press("Save as PDF…", "Save the sheet")
    do.press("Settings", "Settings")
    do.press("Help", "Help")
    do.press("Where the advice comes from", "The longest help page")


def school(do):
    do.press("School day", "The locked records")
    do.fill("Passphrase or recovery key", PASSPHRASE)
    do.press("Unlock", "Unlock")
    do.choose("roster.csv")
    do.press("Import a roster file…", "Roster preview")
    do.press("Import", "Roster import")
    do.dismiss()
    do.press("Records", "Records")
    do.fill("Find a child", "zzz", "Search, no match")
    do.press("Merge laptops")
    do.fill("The other laptop's passphrase or recovery key", PASSPHRASE)
    do.choose("other.caries")
    do.press("Choose its backup and merge…", "Merge")
    do.press("Backups and passphrase")
    do.choose("stick.caries")
    do.press("Back up to a USB stick…", "Backup", tells=True)
    do.dismiss()
    do.press("Log", "Log")
    do.press("School day")
    do.press("Screening")
    picker = do.window.screens["School day"].content.picker
    do.timed("Open a class", lambda: (picker.setCurrentIndex(4), picker.activated.emit(4)))
    do.timed("", lambda: do.window.screens["School day"].content.page.table.go_to(0))
    do.press(f"{_('Enter')}   {_('Save, and next child')}", "Save a screening")
    do.press("Letters")
    do.press("Print for the class…", "A class's letters")
    do.choose("letters.pdf")
    do.press("Save as PDF…", "Save them")
    do.press("Follow-up", "Follow-up list")
    do.press("Summary", "Summary")
    do.choose("out.csv")
    do.press("Export this year's pupils…", "Export, CSV")
    do.press("Dental visit", "Who is due")
    do.press("Check the model against our findings", "Check the model")
    do.press("School day")
    do.choose("out.xlsx")
    do.press("Export this year's pupils…", "Export, xlsx")
    do.press("Lock", "Lock, with its backup")


def peak_megabytes():
    status = Path("/proc/self/status")  # Linux only
    return int(status.read_text().split("VmHWM:")[1].split()[0]) // 1024 if status.exists() else 0


def main():
    do = Driver(Path(sys.argv[1]))
    try:
        one_child(do)
        school(do)
    finally:
        sys.excepthook = sys.__excepthook__
        do.window.close()
    for name in ("sheet.pdf", "letters.pdf", "stick.caries", "out.csv", "out.xlsx"):
        assert (do.folder / name).exists(), f"{name} was not written"


if __name__ == "__main__":
    main()
