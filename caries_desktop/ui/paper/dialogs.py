"""Printing and saving pages, through the system's dialogs."""

import sys
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrinterInfo
from PySide6.QtWidgets import QDialog, QWidget

from ...domain.errors import UserError
from ...domain.settings import Paper
from ..file_dialogs import ask_where_to_save
from ..language import _
from ..tasks import stepping
from .canvas import PageLayout
from .output import JOB_TITLE, fitted_to, page_size, paint_pages, save_pdf


def print_with_dialog(
    parent: QWidget,
    pages: Sequence[PageLayout],
    paper: Paper | None,
    back: PageLayout | None = None,
) -> bool:
    """Each page gets a sheet of its own, with `back` behind it if given. False if cancelled."""
    if not QPrinterInfo.availablePrinterNames():
        raise UserError("No printer is set up on this computer. Save a PDF and print it elsewhere.")
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName(JOB_TITLE)
    printer.setPageSize(page_size(paper))
    dialog = print_dialog(printer, parent)
    accepted = dialog.exec() == QDialog.DialogCode.Accepted
    dialog.deleteLater()
    if not accepted:
        return False
    # On Linux the dialog puts the printer's default paper in place of the one that was chosen.
    default = QPrinterInfo(printer).defaultPageSize().id()
    if sys.platform == "linux" and paper and printer.pageLayout().pageSize().id() == default:
        printer.setPageSize(page_size(paper))
    return send_to(printer, parent, pages, back)


def print_dialog(printer: QPrinter, parent: QWidget) -> QPrintDialog:
    """Without page ranges, which could put two children on one sheet, or its own unsafe files."""
    dialog = QPrintDialog(printer, parent)
    dialog.setOption(QPrintDialog.PrintDialogOption.PrintPageRange, False)
    dialog.setOption(QPrintDialog.PrintDialogOption.PrintToFile, False)
    if ranges := dialog.findChild(QWidget, "gbPrintRange"):  # Qt's own dialog offers them anyway
        ranges.setEnabled(False)
    return dialog


def send_to(
    printer: QPrinter, parent: QWidget, pages: Sequence[PageLayout], back: PageLayout | None
) -> bool:
    """Qt cannot take a job back once begun, so Cancel is offered only while pages are laid out."""
    printer.setFullPage(True)
    if not back:
        printer.setDuplex(QPrinter.DuplexMode.DuplexNone)
    if printer.pageOrder() == QPrinter.PageOrder.LastPageFirst:
        pages = pages[::-1]
    fitted = []
    with stepping(parent, _("Preparing the pages"), _sides(pages, back)) as steps:
        fitted = list(fitted_to(printer, steps))
    if fitted:
        with stepping(parent, _("Printing"), fitted, can_cancel=False) as ready:
            paint_pages(printer, ready)
    return bool(fitted)


def save_with_dialog(
    parent: QWidget,
    pages: Sequence[PageLayout],
    paper: Paper | None,
    file_name: str,
    back: PageLayout | None = None,
) -> Path | None:
    """None if cancelled."""
    if path := ask_where_to_save(parent, file_name, "PDF (*.pdf)"):
        with stepping(parent, _("Preparing the pages"), _sides(pages, back)) as steps:
            save_pdf(steps, paper, path)
            return path
    return None


def _sides(pages: Sequence[PageLayout], back: PageLayout | None) -> list[PageLayout]:
    return [side for page in pages for side in (page, back) if side]
