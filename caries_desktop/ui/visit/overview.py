"""A child's chart: the last two visits side by side, the trend, and the way into today's."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QApplication, QFrame, QGridLayout, QWidget

from ...domain.assessment import Assessment
from ...domain.drafts import VisitDraft
from ...domain.language import LANGUAGE_NAMES
from ...domain.settings import Settings
from ...reports.visit import side_by_side
from ...services.visits import Chart, note_for_chart
from ..language import _, screen_language, written_date
from ..records.words import born
from ..widgets import (
    SIDE_MARGIN,
    STRETCH,
    Part,
    beside,
    button,
    card,
    column,
    confirm,
    footer,
    label,
    scrolling,
    start_at,
)
from .charts import Trend


class Overview(QWidget):
    waiting_room_wanted = Signal()
    questions_wanted = Signal()
    findings_wanted = Signal()
    last_sheet_wanted = Signal()
    details_wanted = Signal()
    discard_wanted = Signal()
    closed = Signal()

    def __init__(
        self, chart: Chart, draft: VisitDraft, assessment: Assessment, settings: Settings
    ) -> None:
        super().__init__()
        child, seen = chart.child, chart.visit_on(draft.day)
        facts = "  ·  ".join(filter(None, [born(child), LANGUAGE_NAMES[child.language]]))
        title = column(label(child.name, "title"), label(facts, "muted"), gap=0)
        state = _("No recent questionnaire.")
        if chart.answered:
            state = _("Questionnaire answered on {date}.").format(
                date=written_date(chart.answered.day)
            )
        outdated = seen is not None and seen.entry.assessment.answers != assessment.answers
        if outdated:
            state = _(
                "The answers or details have changed since today's plan. Go through it again."
            )
        elif seen and not draft:
            recall = written_date(seen.entry.recall_after(draft.day))
            state = _("Today's visit is saved. Next check-up: {date}.").format(date=recall)
        ready = bool(chart.answered or seen)
        parent = button(
            _("Hand to the parent"), self.waiting_room_wanted.emit, "" if ready else "primary"
        )
        together = _("Check the answers") if ready else _("Answer together")
        findings = button(
            _("Findings and plan"), self.findings_wanted.emit, "primary" if ready else ""
        )
        today = card(
            label(_("Today"), "heading"),
            label(state),
            *self._unsaved(draft),
            *_warning_signs(chart),
            parent,
            label(_("The parent sees only the questions. Leaving needs the passphrase."), "note"),
            button(together, self.questions_wanted.emit),
            findings,
            STRETCH,
        )
        body = column(title, (beside((today, 1), (_past(chart), 3)), 1), margins=(SIDE_MARGIN, 10))
        details = button(_("Correct the details"), self.details_wanted.emit, "quiet")
        close = button(_("Next child"), self.closed.emit)
        self.setLayout(
            column(
                (scrolling(body), 1),
                footer(details, *self._last_visit(chart, settings), STRETCH, close),
                gap=0,
            )
        )
        start_at(self, close if seen and not (outdated or draft) else findings if ready else parent)

    def _unsaved(self, draft: VisitDraft) -> list[Part]:
        parts = {
            _("Questionnaire"): draft.answers,
            _("Findings and plan"): draft.findings or draft.plan,
        }
        text = _("Not saved: {name}").format(name=", ".join(n for n in parts if parts[n]))
        ask = partial(confirm, self, text, _("Discard"), self.discard_wanted.emit)
        return [label(text, "alarm"), button(_("Discard"), ask, "quiet")] if draft else []

    def _last_visit(self, chart: Chart, settings: Settings) -> list[Part]:
        if not chart.visits:
            return []
        last = chart.visits[-1]

        def copy() -> None:
            survey, language = chart.surveys[last.entry.survey], screen_language()
            note = note_for_chart(last.entry, last.day, survey, settings, language)
            QApplication.clipboard().setText(note)
            copier.setText(_("Copied"))

        copier = button(_("Copy its chart note"), copy, "quiet")
        return [button(_("Last visit's sheet"), self.last_sheet_wanted.emit, "quiet"), copier]


def _warning_signs(chart: Chart) -> list[Part]:
    if not chart.answered:
        return []
    asked = chart.answered.entry
    names = [chart.surveys[asked.survey].by_id[sign].label for sign in asked.assessment.signs]
    return [label(f"{_('Warning sign')}: {_(name)}", "alarm") for name in names]


def _past(chart: Chart) -> QFrame:
    visits = chart.visits
    if not visits:
        return card(
            label(_("Visits"), "heading"), label(_("This is the first visit."), "muted"), STRETCH
        )
    shown = visits[-2:]
    grid = QGridLayout()
    grid.setHorizontalSpacing(16)
    grid.setVerticalSpacing(12)
    headings = ("", *(written_date(visit.day) for visit in shown), "")
    for down, cells in enumerate([headings, *side_by_side(shown, chart.surveys, _)]):
        for across, cell in enumerate(cells):
            role = "strong" if not down or across == len(cells) - 1 else "" if across else "muted"
            grid.addWidget(label(cell, role, wrap=0 < across < len(cells) - 1), down, across)
            grid.setColumnStretch(across, int(across > 0))
    parts: list[Part] = [(column(grid, STRETCH), 2)]
    if len(visits) > 1:
        parts.append(
            (column(label(_("Estimate, in 100"), "note"), Trend(visits), STRETCH, gap=2), 1)
        )
    return card(label(_("Visits"), "heading"), (beside(*parts, gap=24), 1))
