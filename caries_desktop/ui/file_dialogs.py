"""The system's dialogs for choosing files and folders."""

from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget

from .language import _


def ask_which_file(parent: QWidget, title: str, kinds: str) -> Path | None:
    name, _kind = QFileDialog.getOpenFileName(parent, title, _documents(), kinds)
    return Path(name) if name else None


def ask_which_folder(parent: QWidget, title: str) -> Path | None:
    name = QFileDialog.getExistingDirectory(parent, title, _documents())
    return Path(name) if name else None


def ask_where_to_save(parent: QWidget, file_name: str, kinds: str) -> Path | None:
    dialog = QFileDialog(parent, _("Save"), _documents(), kinds)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(Path(file_name).suffix)
    dialog.selectFile(file_name)
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    return path


def _documents() -> str:
    return QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
