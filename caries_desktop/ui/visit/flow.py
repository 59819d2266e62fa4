"""One child's visit: questions, findings, plan and sheet. Each step is saved as it ends."""

from collections.abc import Callable
from datetime import date
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from ...domain.assessment import Assessment
from ...domain.child import Child
from ...domain.drafts import VisitDraft
from ...domain.errors import UserError
from ...domain.questionnaire import Questionnaire
from ...domain.survey import AGE, Survey
from ...domain.visit import Visit, examination_survey
from ...records.vault import Vault
from ...services.advise import new_questionnaire
from ...services.children import known_answers, save_assessment
from ...services.visits import (
    Chart,
    assess_today,
    open_chart,
    propose_visit,
    save_visit,
    visit_sheet,
)
from ..language import _, written_date
from ..records.child_dialog import ChildDialog
from ..sheet_screen import SheetScreen
from ..widgets import discard, tell
from ..wizard.wizard import Wizard
from ..workspace import Workspace
from .findings import FindingsScreen
from .overview import Overview
from .plan import PlanScreen
from .waiting_room import WaitingRoom


class VisitFlow(QStackedWidget):
    closed = Signal()

    def __init__(self, workspace: Workspace, chart: Chart) -> None:
        super().__init__()
        self._workspace, self._chart, self._day = workspace, chart, date.today()
        self._childs_draft = workspace.session.drafts.of(chart.key, chart.child)
        if self._draft.day == self._day:
            self._show_overview()
        else:
            self._start_afresh()

    def resume(self) -> None:
        """Another tab may have changed the child's record, which this one must not write over."""

        def compare(chart: Chart) -> None:
            if chart != self._chart:
                self._chart = chart
                self._show_overview()

        def leave(error: UserError) -> None:
            tell(self.window(), error.worded(_))
            self.closed.emit()

        work = partial(open_chart, key=self._chart.key, today=self._day)
        self._workspace.session.ask(self, work, compare, leave)

    @property
    def _draft(self) -> VisitDraft:
        return self._childs_draft.visit

    def _start_afresh(self) -> None:
        self._childs_draft.visit = VisitDraft(self._day)
        self._show_overview()

    @property
    def _visit(self) -> Visit | None:
        saved = self._chart.visit_on(self._day)
        return self._draft.plan or (saved.entry if saved else None)

    def _assessment(self, answers: dict[str, str] | None = None) -> Assessment:
        return assess_today(self._workspace.pack, self._chart, self._day, answers)

    def _show_overview(self) -> None:
        screen = Overview(self._chart, self._draft, self._assessment(), self._workspace.settings)
        screen.waiting_room_wanted.connect(self._hand_to_parent)
        screen.questions_wanted.connect(self._show_questions)
        screen.findings_wanted.connect(self._go_to_findings)
        screen.discard_wanted.connect(self._start_afresh)
        screen.last_sheet_wanted.connect(self._show_last_sheet)
        screen.details_wanted.connect(self._correct_details)
        screen.closed.connect(self.closed)
        self._show(screen)

    def _correct_details(self) -> None:
        chart, session = self._chart, self._workspace.session

        def reload(_key: int, _child: Child) -> None:
            self._store(lambda _records: None, self._show_overview)

        ChildDialog(self, session, chart.child, reload, chart.key, bool(chart.child.school))

    def _blank_form(self, for_parent: bool) -> Questionnaire:
        """It leaves out what the child's details say, and a parent is not asked for the chart."""
        pack = self._workspace.pack
        known = known_answers(self._chart.child, self._day, pack.survey)
        whole = new_questionnaire(pack, self._workspace.settings)
        items = [
            i for i in whole.items if i.id not in known and not (for_parent and i.kind == "history")
        ]
        return Questionnaire(whole.pages, items)

    def _form(self, for_parent: bool) -> Questionnaire:
        form = self._blank_form(for_parent)
        form.replies = self._draft.answers.over(self._assessment().answers)
        return form

    def _show_questions(self) -> None:
        form = self._form(for_parent=False)
        wizard = Wizard(form, _, known_child=True)
        wizard.finished.connect(lambda: self._keep_answers(form, self._show_findings))
        wizard.abandoned.connect(self._drop_answers)
        self._show(wizard)
        wizard.resume()

    def _drop_answers(self) -> None:
        self._draft.answers.settle()
        self._show_overview()

    def _hand_to_parent(self) -> None:
        form = self._form(for_parent=True)
        room = WaitingRoom(self.window(), self._workspace.session, self._chart.child, form)
        room.answered.connect(lambda: self._keep_answers(form, room.thank))
        room.interrupted.connect(lambda: self._keep_answers(form, self._show_overview))
        room.closed.connect(self._show_overview)

    def _keep_answers(self, answered: Questionnaire, then: Callable[[], object]) -> None:
        form = self._blank_form(for_parent=False)  # staff may have begun before the parent
        form.replies = answered.replies
        asked = {item.id for item in form.items}
        others = {
            key: answer for key, answer in self._assessment().answers.items() if key not in asked
        }
        assessment, key = self._assessment(others | form.answers()), self._chart.key
        survey = self._workspace.pack.survey
        self._draft.answers.settle()
        self._store(lambda records: save_assessment(records, key, assessment, survey), then)

    def _go_to_findings(self) -> None:
        if self._draft.answers:  # the plan must hear of a toothache among them
            self._keep_answers(self._form(for_parent=False), self._show_findings)
        else:
            self._show_findings()

    def _show_findings(self) -> None:
        exam = examination_survey()
        form = Questionnaire(exam.pages, exam.items)
        age, visit = self._assessment().answers.get(AGE), self._visit
        saved = (visit.examination if visit else {}) | ({AGE: age} if age else {})
        form.replies = self._draft.findings.over(saved)
        screen = FindingsScreen(form, self._draft.findings, self._chart.child.name)
        screen.back_wanted.connect(self._show_overview)
        screen.finished.connect(lambda: self._propose(form))
        self._show(screen)

    def _propose(self, findings: Questionnaire) -> None:
        survey, settings = self._workspace.pack.survey, self._workspace.settings
        visit = propose_visit(self._assessment(), survey, findings.answers(), settings, self._visit)
        self._draft.plan = visit
        self._draft.findings.settle()
        if visit.lacks_reason:
            self._show_plan(survey)
        else:
            self._keep(visit, survey, lambda: self._show_plan(survey))

    def _show_plan(self, survey: Survey) -> None:
        assert self._visit
        screen = PlanScreen(
            self._visit,
            survey,
            self._workspace.settings,
            self._chart.child.name,
            self._day,
            lambda visit, then: self._keep(visit, survey, then),
        )
        screen.changed.connect(lambda visit: setattr(self._draft, "plan", visit))
        screen.back_wanted.connect(self._show_findings)
        screen.sheet_wanted.connect(
            lambda: self._show_sheet(_("Back to the plan"), lambda: self._show_plan(survey))
        )
        screen.finished.connect(self._show_overview)
        self._show(screen)

    def _show_last_sheet(self) -> None:
        self._show_sheet(_("Back"), self._show_overview)

    def _show_sheet(self, back: str, go_back: Callable[[], object]) -> None:
        last, child = self._chart.visits[-1], self._chart.child
        visit, survey = last.entry, self._chart.surveys[last.entry.survey]
        screen = SheetScreen(
            lambda chosen: visit_sheet(visit, child.name, last.day, survey, chosen, written_date),
            replace(self._workspace.settings, sheet_language=child.language),
            back,
        )
        screen.back_wanted.connect(go_back)
        screen.next_child_wanted.connect(self.closed)
        self._show(screen)

    def _keep(self, visit: Visit, survey: Survey, then: Callable[[], object]) -> None:
        key, day = self._chart.key, self._day
        if self._workspace.session.is_open:  # a lock hides the plan too, but can save nothing
            self._draft.plan = None
        self._store(lambda records: save_visit(records, key, visit, survey, day), then)

    def _store(self, save: Callable[[Vault], object], then: Callable[[], object]) -> None:
        key, day = self._chart.key, self._day

        def work(records: Vault) -> Chart:
            save(records)
            return open_chart(records, key, day)

        def saved(chart: Chart) -> None:
            self._chart = chart
            then()

        self._workspace.session.ask(self, work, saved)

    def _show(self, screen: QWidget) -> None:
        discard(self, self.currentWidget())
        self.addWidget(screen)
        screen.setFocus()

    def focusInEvent(self, event: QFocusEvent) -> None:
        screen = self.currentWidget()
        if isinstance(screen, Wizard):
            screen.resume()
        elif screen:
            screen.setFocus()
