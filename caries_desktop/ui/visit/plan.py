"""The estimate beside the guideline category, the care plan, and the family's goals."""

from collections.abc import Callable, Mapping
from datetime import date
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QApplication, QCheckBox, QFrame, QLayout, QWidget

from ...domain.errors import UserError
from ...domain.guidance import Category
from ...domain.settings import Settings
from ...domain.survey import Survey
from ...domain.visit import CATEGORY_NAMES, Visit, examination_survey
from ...reports.result import MOST_GOALS, VISIT_HABIT
from ...services.advise import result_of
from ...services.visits import check_visit, note_for_chart, visit_result, with_category
from ..chips import Choice
from ..forms import Dialog, Problem, captioned, text_field
from ..language import _, screen_language, written_date
from ..result.screen import banner, what_if_cards
from ..widgets import (
    SIDE_MARGIN,
    STRETCH,
    beside,
    button,
    card,
    column,
    footer,
    label,
    nothing,
    row,
    scrolling,
    start_at,
)

Keep = Callable[[Visit, Callable[[], object]], None]

_SAVE_AFTER_MS = 2000


class PlanScreen(QWidget):
    back_wanted = Signal()
    sheet_wanted = Signal()
    finished = Signal()
    changed = Signal(object)

    def __init__(
        self, visit: Visit, survey: Survey, settings: Settings, name: str, day: date, keep: Keep
    ) -> None:
        """`keep` saves the visit, and then calls its second argument."""
        super().__init__()
        self.visit = visit
        self._survey, self._settings, self._day, self._keep = survey, settings, day, keep
        self._result = visit_result(visit, survey, settings, screen_language())
        self._problem, self._status = Problem(), label("", "muted")
        self._saver = QTimer(self, singleShot=True, interval=_SAVE_AFTER_MS)
        self._saver.timeout.connect(self._save_quietly)
        cards = beside((self._category(), 1), (self._care(), 1), (self._goals(), 1), gap=10)
        body = column(banner(self._result, name), (cards, 1), gap=10, margins=(SIDE_MARGIN, 10))
        sheet = button(_("Advice sheet"), lambda: self._save(self.sheet_wanted.emit), "primary")
        bottom = footer(
            button(_("Back"), lambda: self._save(self.back_wanted.emit)),
            (self._status, 1),
            button(_("Copy the chart note"), lambda: self._save(self._copy)),
            button(_("Finish"), lambda: self._save(self.finished.emit)),
            sheet,
        )
        self.setLayout(column((scrolling(body), 1), bottom, gap=0))
        start_at(self, sheet)
        self._refresh()

    def _today(self) -> QLayout:
        chance = self._result.chance
        estimate = _("No estimate")
        if chance:
            estimate = f"{chance.headline} {chance.sentence}"
        details = button(_("Picture and habits"), self._show_estimate, "link")
        details.setEnabled(bool(chance))
        title = row((label(_("Estimate for today"), "heading"), 1), details)
        return column(title, label(estimate), label(self._result.seen[0], "strong"), gap=2)

    def _category(self) -> QFrame:
        visit = self.visit
        choice = Choice(_("Risk of new decay"), CATEGORY_NAMES, visit.category)
        choice.chosen.connect(self._choose_category)
        factors = ", ".join(map(_, visit.factors)) or _("No risk factor was recorded")
        why = _("Suggested: {category}. {factors}.")
        age = visit.assessment.age
        unknown = [
            _(item.label)
            for item in examination_survey().items
            if item.id not in visit.examination and item.applies_at(age)
        ]
        if not any(item.id in visit.assessment.answers for item in self._survey.habits):
            unknown.insert(0, _("Questions about habits"))
        self._reason = text_field(
            _("Reason for the change"), visit.reason, _("Reason for the change")
        )
        self._reason.textEdited.connect(lambda text: self._change(reason=text.strip()))
        return card(
            self._today(),
            label(_("Risk of new decay"), "heading"),
            choice,
            self._reason,
            self._problem,
            label(why.format(category=_(CATEGORY_NAMES[visit.suggested]), factors=factors)),
            label(f"{_('Not answered')}: {', '.join(unknown)}." if unknown else "", "note"),
            STRETCH,
        )

    def _care(self) -> QFrame:
        months = {n: _("{months} months").format(months=n) for n in (3, 6, 12)}
        self._choices: dict[str, Choice] = {}
        self._recall = label("", "muted")
        note = text_field(_("A line for the family"), self.visit.note, _("Printed as you type it"))
        note.textEdited.connect(lambda text: self._change(note=text.strip()))
        return card(
            label(_("Care plan"), "heading"),
            self._plan_choice(_("Next check-up in"), "recall_months", months),
            self._recall,
            self._plan_choice(
                _("Fluoride varnish every"),
                "varnish_months",
                {3: months[3], 6: months[6], 0: _("No varnish")},
            ),
            self._plan_choice(_("Sealants"), "sealants", {True: _("Yes"), False: _("No")}),
            captioned(note),
            STRETCH,
        )

    def _plan_choice(self, name: str, field: str, captions: Mapping[Any, str]) -> QLayout:
        choice = self._choices[field] = Choice(name, captions, None)
        choice.chosen.connect(
            lambda value: self._change(plan=replace(self.visit.plan, **{field: value}))
        )
        return captioned(choice)

    def _goals(self) -> QFrame:
        self._boxes = {h.id: QCheckBox(h.goal) for h in self._result.habits if h.id != VISIT_HABIT}
        for habit, box in self._boxes.items():
            box.setChecked(habit in self.visit.goals)
            box.toggled.connect(
                lambda: self._change(
                    goals=tuple(h for h, b in self._boxes.items() if b.isChecked())
                )
            )

        hint = (
            _("Pick up to three with the family.")
            if self._boxes
            else _("Goals come from the answers about habits.")
        )
        goals = column(*self._boxes.values(), STRETCH, gap=0)
        return card(label(_("Goals"), "heading"), label(hint, "note"), (goals, 1), gap=4)

    def _choose_category(self, category: Category) -> None:
        self.visit = with_category(self.visit, category)
        self._reason.setText(self.visit.reason)
        self._change()
        if category != self.visit.suggested:
            self._reason.setFocus()

    def _change(self, **choices: object) -> None:
        self.visit = replace(self.visit, **choices)
        self._status.clear()
        self.changed.emit(self.visit)
        self._saver.start()
        self._refresh()

    def _refresh(self) -> None:
        visit = self.visit
        self._problem.hide()
        try:
            check_visit(visit)
        except UserError as error:
            self._problem.state(error)
        self._reason.setVisible(visit.category != visit.suggested)
        self._recall.setText(written_date(visit.recall_after(self._day)))
        for field, choice in self._choices.items():
            choice.show_value(getattr(visit.plan, field))
        for box in self._boxes.values():
            box.setEnabled(box.isChecked() or len(visit.goals) < MOST_GOALS)

    def _save(self, then: Callable[[], object]) -> None:
        self._saver.stop()
        if self.visit.lacks_reason:
            self._reason.setFocus()
        else:
            self._keep(self.visit, then)

    def _save_quietly(self) -> None:
        if not self.visit.lacks_reason:
            self._save(nothing)

    def hideEvent(self, event: QHideEvent) -> None:
        """Another tab, or the end of the program, must not lose the last moments' changes."""
        if self._saver.isActive():
            self._save_quietly()

    def _copy(self) -> None:
        note = note_for_chart(
            self.visit, self._day, self._survey, self._settings, screen_language()
        )
        QApplication.clipboard().setText(note)
        self._status.setText(_("Copied. Paste it into the chart."))

    def _show_estimate(self) -> None:
        assessment = self.visit.assessment
        result = result_of(assessment, self._survey, self._settings, screen_language())
        dialog = Dialog(self, _("Estimate before the examination"))
        dialog.resize(self.window().size() * 0.92)
        dialog.present((what_if_cards(assessment, result), 1))
