"""Builds the Qt application and connects its parts.

Screens are imported when their tab is first chosen, so that the window appears sooner.
"""

import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QApplication, QWidget

from .domain.errors import UserError
from .domain.language import later
from .domain.settings import Paper
from .services.clinic import data_folder
from .ui.fonts import load_fonts
from .ui.language import use_language
from .ui.theme import apply_theme
from .ui.window import MainWindow, Screen
from .ui.workspace import Workspace

if TYPE_CHECKING:
    from .reports.sheet import Sheet

_DISPLAY_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
_ROOMY_SIZE = (1366, 768)


def build_window(app: QApplication, workspace: Workspace) -> MainWindow:
    window = _empty_window(app, workspace)
    window.start()
    return window


def opening_window(app: QApplication, workspace: Workspace) -> MainWindow:
    """It appears before the model has loaded, and then opens its first screen."""
    window = _empty_window(app, workspace)
    window.start_once_painted()
    return window


def _empty_window(app: QApplication, workspace: Workspace) -> MainWindow:
    def one_child() -> Screen:
        from .ui.one_child import OneChild

        return OneChild(workspace)

    def gated(build: Callable[[], QWidget]) -> Screen:
        from .ui.records.gate import Gate

        return Gate(workspace, build)

    def visits() -> QWidget:
        from .ui.visit.tab import VisitsTab

        return VisitsTab(workspace)

    def school_day() -> QWidget:
        from .ui.school.tab import SchoolTab

        return SchoolTab(workspace)

    def records() -> QWidget:
        from .ui.records.tab import RecordsTab

        return RecordsTab(workspace)

    def settings() -> Screen:
        from .ui.settings_screen import SettingsScreen

        return SettingsScreen(workspace)

    def help_screen() -> Screen:
        from .ui.help.screen import HelpScreen

        return HelpScreen()

    use_language(app, workspace.settings.screen_language)
    apply_theme(app, workspace.settings.appearance)
    window = MainWindow(
        workspace,
        {
            later("Assess a child"): one_child,
            later("Dental visit"): lambda: gated(visits),
            later("School day"): lambda: gated(school_day),
            later("Records"): lambda: gated(records),
            later("Settings"): settings,
            later("Help"): help_screen,
        },
    )
    QShortcut(Qt.Key.Key_F1, window).activated.connect(lambda: window.open_screen("Help"))
    return window


def run_window() -> int:
    if sys.platform == "linux" and not any(map(os.environ.get, _DISPLAY_VARIABLES)):
        raise UserError("There is no display to open the window on; --help lists the commands.")
    workspace = Workspace(data_folder())
    # Qt reads this once, as it starts, and enlarges text and controls together.
    os.environ.setdefault("QT_SCALE_FACTOR", str(workspace.settings.text_size / 100))
    app = QApplication(["caries-desktop"])
    window = opening_window(app, workspace)
    sys.excepthook = window.show_error
    window.resize(*_ROOMY_SIZE)
    if app.primaryScreen().availableGeometry().contains(window.rect().adjusted(0, 0, 80, 80)):
        window.show()
    else:
        window.resize(window.size().boundedTo(app.primaryScreen().availableSize()))
        window.showMaximized()
    return app.exec()


def write_sheets(sheets: Sequence["Sheet"], paper: Paper | None, path: Path) -> None:
    """Needs no display."""
    from .ui.paper.output import save_pdf
    from .ui.paper.sheet_page import sheet_page

    # Only Linux needs the offscreen plugin; elsewhere it would lose the system's fallback fonts.
    platform = ["-platform", "offscreen"] if sys.platform == "linux" else []
    if not QApplication.instance():
        QApplication(["caries-desktop", *platform])
    load_fonts()
    save_pdf(map(sheet_page, sheets), paper, path)
