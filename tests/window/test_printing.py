import sys

import pytest
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QWidget

from caries_desktop.ui.paper.dialogs import print_dialog, send_to
from caries_desktop.ui.paper.sheet_page import BODY
from caries_desktop.ui.tasks import ProgressDialog
from support.driving import visible
from support.pdf import page_texts


def page(text):
    return lambda canvas: canvas.text(text, BODY, 0, 0, canvas.width)


PAGES = [page("Ada"), page("Ben"), page("Cleo")]


@pytest.fixture
def printer(qapp, tmp_path):
    """Qt's own print engine, with a file in place of a queue."""
    made = QPrinter()
    made.setOutputFileName(str(tmp_path / "job.pdf"))
    return made


def test_each_child_keeps_a_sheet_in_either_order(window, printer):
    assert send_to(printer, window, PAGES, page("back"))
    assert page_texts(printer.outputFileName()) == ["Ada", "back", "Ben", "back", "Cleo", "back"]
    printer.setPageOrder(QPrinter.PageOrder.LastPageFirst)
    assert send_to(printer, window, PAGES, page("back"))
    assert page_texts(printer.outputFileName()) == ["Cleo", "back", "Ben", "back", "Ada", "back"]


def test_without_backs_the_job_is_one_sided(window, printer):
    printer.setDuplex(QPrinter.DuplexMode.DuplexLongSide)
    assert send_to(printer, window, PAGES, None)
    assert printer.duplex() == QPrinter.DuplexMode.DuplexNone


def test_a_cancelled_job_is_never_begun(window, printer, tmp_path):
    def cancelling(canvas):
        visible(window, ProgressDialog)[0].reject()
        return 0

    assert not send_to(printer, window, [PAGES[0], cancelling, PAGES[1]], None)
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the dialog is the system's")
def test_the_dialog_offers_no_page_ranges_and_no_file(window, printer):
    dialog = print_dialog(printer, window)
    controls = ("printRange", "pagesRadioButton", "pageSetCombo")
    assert [name for name in controls if dialog.findChild(QWidget, name).isEnabled()] == []
    assert not dialog.testOption(QPrintDialog.PrintDialogOption.PrintToFile)
