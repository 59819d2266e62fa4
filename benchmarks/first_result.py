"""Starts the real window, shows the result for the first child in a file, and ends."""

import csv
import sys
from typing import TYPE_CHECKING

from PySide6.QtCore import QEventLoop
from PySide6.QtWidgets import QApplication

from caries_desktop.app import opening_window
from caries_desktop.services.clinic import data_folder
from caries_desktop.ui.workspace import Workspace

if TYPE_CHECKING:
    from caries_desktop.ui.window import MainWindow


def show_result(app: QApplication, answer_file: str) -> "MainWindow":
    window = opening_window(app, Workspace(data_folder()))
    window.resize(1366, 697)
    window.show()
    while not window.screens:
        app.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    wizard = window.screens["Assess a child"].wizard
    with open(answer_file, encoding="utf-8") as stream:
        wizard.form.replies = next(csv.DictReader(stream))
    wizard.finished.emit()
    app.processEvents()
    return window


if __name__ == "__main__":
    show_result(QApplication([]), sys.argv[1])
