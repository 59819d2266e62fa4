"""The referral letter, in black and white."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QRectF

from ...domain.language import Translate, translator
from ...reports.papers import Letter
from ..language import written_date
from .canvas import BLACK, Canvas, PageLayout
from .form_parts import addressed, boxes, signature
from .sheet_page import BODY, HEADLINE, NOTE, STRONG, TITLE


def letter_page(letter: Letter) -> PageLayout:
    return partial(_letter, letter, translator(letter.child.language))


def _reasons(letter: Letter, _: Translate) -> Iterator[str]:
    if letter.day:
        looked = _("We looked at your child's teeth at school on {date}.")
        yield looked.format(date=written_date(letter.day, letter.sheet.language))
    if letter.saw_decay:  # "We saw no decay" would undercut a referral for pain or injury
        yield from letter.sheet.result.seen[:1]
    if letter.reported_pain:
        yield _("You told us that your child has toothache or swelling.")


def _letter(letter: Letter, _: Translate, canvas: Canvas) -> float:
    sheet, width = letter.sheet, canvas.width
    y = canvas.text(_("Your child needs to see a dentist"), TITLE, 0, 0, width)
    y = addressed(canvas, letter.child, y + 6, _)
    y = canvas.text(_("Dear parent or guardian,"), BODY, 0, y + 18, width)
    top = canvas.text(" ".join(_reasons(letter, _)), BODY, 0, y + 8, width) + 12
    y = canvas.text(sheet.result.headline, HEADLINE, 14, top + 10, width - 28)
    y = canvas.text(sheet.result.detail, BODY, 14, y, width - 28) + 10
    canvas.box(QRectF(0, top, width, y - top), 3 if sheet.result.action == "urgent" else 1.2, 8)
    y = canvas.text(_("Where to get care"), STRONG, 0, y + 14, width)
    for line in (*letter.dentists, _("If you need help to find a dentist, ask the school nurse.")):
        y = canvas.text(line, BODY, 0, y + 3, width)
    y = canvas.text(_("A look at school does not replace a dental exam."), BODY, 0, y + 12, width)
    y = canvas.text(sheet.clinic_name, STRONG, 0, y + 12, width)
    y = canvas.text(sheet.clinic_contact, BODY, 0, y, width)
    y = max(y + 24, canvas.height - 240)
    for x in range(0, int(width) - 5, 10):
        canvas.line(x, y, 5, BLACK)
    y = canvas.text(_("Cut here, and send this part back to school."), NOTE, 0, y + 4, width)
    y = addressed(canvas, letter.child, y + 6, _) + 4
    for reply in (
        _("My child has seen a dentist."),
        _("We have booked a visit."),
        _("I need help to find or pay for a dentist."),
        _("We do not plan to go."),
    ):
        y = boxes(canvas, [reply], 0, y + 6, width)
    y = signature(canvas, y, [_("Dentist's name"), _("Date of the visit")])
    return signature(canvas, y, [_("Parent or guardian's signature"), _("Date")])
