"""The paper questionnaire, in black and white."""

from functools import partial

from ...domain.language import Translate, translator
from ...reports.papers import PaperForm
from .canvas import BLACK, Canvas, PageLayout, Style
from .form_parts import GUTTER, addressed, boxes, signature
from .sheet_page import BODY, HEADLINE, NOTE

_QUESTION, _HINT = Style(10.5, bold=True), Style(8.5, colour=NOTE.colour)


def form_page(form: PaperForm) -> PageLayout:
    return partial(_form, form, translator(form.child.language))


def _form(form: PaperForm, _: Translate, canvas: Canvas) -> float:
    y = canvas.text(_("Questions about your child's teeth"), HEADLINE, 0, 0, canvas.width)
    y = addressed(canvas, form.child, y + 2, _) + 6
    consent = (
        _("We will look at children's teeth at school. May we look at your child's?")
        if form.rule == "opt_in"
        else _("We will look at children's teeth at school, unless you mark No. May we?")
    )
    y = canvas.text(consent, _QUESTION, 0, y, canvas.width)
    y = boxes(canvas, [_("Yes"), _("No")], 0, y + 2, canvas.width)
    y = signature(canvas, y - 4, [_("Parent or guardian's signature"), _("Date")])
    lead = _("Mark one box for each question, and send this page back to school.")
    top = canvas.text(lead, BODY, 0, y + 2, canvas.width) + 4
    canvas.line(0, top, canvas.width, BLACK)
    width, half = (canvas.width - GUTTER) / 2, (len(form.items) + 1) // 2
    bottom = top
    for index, item in enumerate(form.items):
        x = 0 if index < half else width + GUTTER
        y = (top if index in (0, half) else y) + 8
        y = canvas.text(f"{index + 1}. {_(item.question)}", _QUESTION, x, y, width)
        y = canvas.text(_(item.hint), _HINT, x, y, width) + 2
        answers = [_(option.label) for option in item.shown_choices] or ["__________"]
        y = boxes(canvas, [*answers, _("Don't know")], x, y, width)
        bottom = max(bottom, y)
    return canvas.text(form.sender, NOTE, 0, bottom + 8, canvas.width)
