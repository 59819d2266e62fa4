"""Runs `caries-desktop self-test` as a second program, so that not even a crash loses work."""

import sys

from PySide6.QtCore import QProcess
from PySide6.QtWidgets import QApplication, QWidget

from ...files.output import write_whole
from ..file_dialogs import ask_where_to_save
from ..language import _
from ..widgets import STRETCH, button, card, column, label, restyle, row
from .text_box import text_box


class SelfTestPage(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._process = QProcess(self)
        self._process.finished.connect(lambda status: self._conclude(passed=status == 0))
        self._process.errorOccurred.connect(lambda: self._conclude(passed=False))
        if app := QApplication.instance():  # killed, it would leave its temporary folder behind
            app.aboutToQuit.connect(self._wait)
        self._verdict = label()
        self._report = text_box(_("Self-test report"))
        self._copy = button(_("Copy the report"), self._copy_report)
        self._save = button(_("Save the report…"), self._save_report)
        self._run = button(_("Run the self-test"), self._start, "primary")
        purpose = _(
            "Checks the model, the sheets and the encryption on this computer, with invented "
            "children. It does not open your records, and its report holds no personal data."
        )
        whole = card(
            label(_("Self-test"), "title"),
            label(purpose, "muted"),
            row(self._run, (self._verdict, 1)),
            (self._report, 1),
            row(self._copy, self._save, STRETCH),
        )
        self.setLayout(column(whole))
        self._show("", "", "")

    def _start(self) -> None:
        if self._process.state() == QProcess.ProcessState.NotRunning:
            self._show(_("Checking…"), "muted", "")
            module = [] if getattr(sys, "frozen", False) else ["-m", "caries_desktop"]
            self._process.start(sys.executable, [*module, "self-test"])

    def _wait(self) -> None:
        self._process.waitForFinished()

    def _conclude(self, passed: bool) -> None:
        # Standard error is left out: a library's own messages may name the user's folders.
        report = bytes(self._process.readAllStandardOutput().data()).decode(errors="replace")
        if passed:
            self._show(_("Everything works."), "strong", report)
        else:
            verdict = _("Something is wrong. Give the report to your IT staff.")
            self._show(verdict, "alarm", report or _("The self-test stopped before its end."))

    def _show(self, verdict: str, role: str, report: str) -> None:
        self._verdict.setText(verdict)
        restyle(self._verdict, "role", role)
        self._report.setPlainText(report)
        self._report.setAccessibleDescription(verdict)
        self._copy.setEnabled(bool(report))
        self._save.setEnabled(bool(report))
        if report and self._run.hasFocus():
            self._report.setFocus()  # so that a screen reader says the result

    def _copy_report(self) -> None:
        QApplication.clipboard().setText(self._report.toPlainText())

    def _save_report(self) -> None:
        if path := ask_where_to_save(self, "caries-desktop-self-test.txt", "*.txt"):
            write_whole(path, self._report.toPlainText().encode())
