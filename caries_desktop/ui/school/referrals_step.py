"""After the day: following up each referral."""

from dataclasses import replace
from datetime import date
from functools import partial

from PySide6.QtGui import QKeyEvent

from ...domain.referral import Referral
from ...domain.school import STEP_NAMES, URGENCY_NAMES, FollowUp, FollowUpStep
from ...services.school_day import overdue, referrals
from ..chips import Choice
from ..language import _, written_date
from ..records.words import class_of
from ..table import Column, TableView
from ..widgets import STRETCH, beside, button, column, label, row
from ..workspace import Workspace
from .parts import MARGINS, Step


class ReferralsStep(Step):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._overdue_only = False
        self._listed: dict[int, Referral] = {}
        self.table: TableView[Referral] = TableView(
            _("Referrals"),
            [
                Column(_("Name"), lambda each: each.child.name, 4),
                Column(_("School"), lambda each: each.child.school, 3),
                Column(_("Class"), lambda each: class_of(each.child), 2),
                Column(
                    _("Needs"),
                    lambda each: _(URGENCY_NAMES["urgent" if each.urgent else "early"]),
                    3,
                    lambda each: "alarm" if each.urgent and not each.closed else "",
                ),
                Column(_("Due"), _due, 5, lambda r: "caution" if r.overdue(date.today()) else ""),
                Column(_("Last step"), lambda r: _(STEP_NAMES[r.last.step]) if r.last else "", 4),
            ],
            _("Nobody is on this list."),
        )
        self.table.keys = self._key
        self.keep_place_in(self.table)
        view = Choice(_("List"), {False: _("All referrals"), True: _("Overdue")}, False)
        view.chosen.connect(self._set_view)
        self._counts = label("", "strong", wrap=False)
        steps = [
            button(f"{number}   {_(name)}", partial(self._record, step))
            for number, (step, name) in enumerate(STEP_NAMES.items(), 1)
        ]
        top = row(view, STRETCH, self._counts)
        self.setLayout(column(top, (self.table, 1), beside(*steps), gap=8, margins=MARGINS))

    def load(self) -> None:
        self.session.ask(self, referrals, self._fill)
        self.table.setFocus()

    def _fill(self, listed: list[Referral]) -> None:
        self._listed = {each.key: each for each in listed}
        self.refill(self.table, overdue(listed, date.today()) if self._overdue_only else listed)
        self._count()

    def _count(self) -> None:
        listed = self._listed.values()
        late, waiting = len(overdue(listed, date.today())), sum(not r.closed for r in listed)
        self._counts.setText(_("Open: {open}. Overdue: {late}.").format(open=waiting, late=late))

    def _set_view(self, overdue_only: bool) -> None:
        self._overdue_only = overdue_only
        self.load()

    def _key(self, event: QKeyEvent) -> bool:
        step = {str(number): step for number, step in enumerate(STEP_NAMES, 1)}.get(event.text())
        if step and not event.isAutoRepeat():
            self._record(step)
        return bool(step)

    def _record(self, step: FollowUpStep) -> None:
        referral, position, entry = self.table.current, self.table.position, FollowUp(step)
        if not referral:
            return
        key = referral.key

        def saved(_entry_id: int) -> None:
            self._listed[key] = replace(referral, last=entry)
            if [each.key for each in self.table.things[position : position + 1]] == [key]:
                self.table.put(position, self._listed[key])
            self._count()

        self.session.ask(self, lambda records: records.add(key, entry), saved)


def _due(referral: Referral) -> str:
    day = "" if referral.closed else written_date(referral.due)
    return _("Overdue: {date}").format(date=day) if referral.overdue(date.today()) else day
