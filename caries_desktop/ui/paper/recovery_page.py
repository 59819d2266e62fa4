"""The recovery key, to print and lock away."""

from datetime import date

from PySide6.QtCore import QRectF

from ...domain.language import Translate
from ..language import written_date
from .canvas import Canvas, PageLayout
from .sheet_page import BODY, HEADLINE, NOTE, TITLE


def recovery_page(recovery_key: str, day: date, _: Translate) -> PageLayout:
    groups = recovery_key.split("-")

    def lay_out(canvas: Canvas) -> float:
        width = canvas.width
        y = canvas.text(_("Recovery key for Caries Desktop"), TITLE, 0, 0, width)
        top = y = canvas.text(written_date(day), NOTE, 0, y, width) + 20
        for line in (groups[:7], groups[7:]):
            y = canvas.text("  ".join(line), HEADLINE, 16, y + 12, width - 32)
        canvas.box(QRectF(0, top, width, y + 12 - top), 1.2, 8)
        y += 20
        for paragraph in (
            _("Type this key in place of the passphrase to open the records, on any computer."),
            _("Anyone with this key and the records file can read them. Keep the two apart."),
            _("A new passphrase comes with a new key. Keep this one for older backups."),
        ):
            y = canvas.text(paragraph, BODY, 0, y + 10, width)
        return y

    return lay_out
