"""Sends pages to a PDF or a printer."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from PySide6.QtCore import QBuffer, QLocale, QMarginsF
from PySide6.QtGui import QPagedPaintDevice, QPageSize, QPainter, QPdfWriter

from ...domain.errors import UserError
from ...domain.settings import Paper
from ...files.output import write_whole
from .canvas import FittedPage, PageLayout, Typesetter

JOB_TITLE = "Caries Desktop"  # print queues log their titles, so no name goes in one
_LETTER_TERRITORIES = {"US", "CA", "MX", "PR", "PH", "CL", "CO", "CR", "GT", "PA", "VE"}


def usual_paper() -> Paper:
    territory = QLocale.territoryToCode(QLocale().territory())
    return "letter" if territory in _LETTER_TERRITORIES else "a4"


def page_size(paper: Paper | None) -> QPageSize:
    letter = (paper or usual_paper()) == "letter"
    return QPageSize(QPageSize.PageSizeId.Letter if letter else QPageSize.PageSizeId.A4)


def save_pdf(pages: Iterable[PageLayout], paper: Paper | None, path: Path) -> None:
    """One document, so the fonts are embedded once however many pages there are."""
    memory = QBuffer()
    memory.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(memory)
    writer.setTitle(JOB_TITLE)
    writer.setPageSize(page_size(paper))
    writer.setPageMargins(QMarginsF())
    paint_pages(writer, fitted_to(writer, pages))
    write_whole(path, bytes(memory.data().data()))


def fitted_to(device: QPagedPaintDevice, pages: Iterable[PageLayout]) -> Iterator[FittedPage]:
    paper, typesetter = device.pageLayout().fullRectPoints().size().toSizeF(), Typesetter()
    return (FittedPage(page, paper, typesetter) for page in pages)


def paint_pages(device: QPagedPaintDevice, pages: Iterable[FittedPage]) -> None:
    """The device's origin must be the corner of the paper."""
    painter = QPainter()
    if not painter.begin(device):
        raise UserError("The printer did not take the job: check that it is switched on.")
    try:
        painter.scale(device.logicalDpiX() / 72, device.logicalDpiY() / 72)
        for index, page in enumerate(pages):
            if index and not device.newPage():
                raise UserError("The printer reported an error, so the page may not have printed.")
            page.paint(painter)
    finally:
        painter.end()
