"""The school day's steps, and the class that they are about."""

from functools import partial

from PySide6.QtWidgets import QComboBox

from ...domain.child import SchoolClass
from ...services.school_day import classes
from ..language import _
from ..steps import Steps
from ..workspace import Workspace
from .forms_step import FormsStep
from .letters_step import LettersStep
from .parts import Step
from .referrals_step import ReferralsStep
from .roster_step import RosterStep
from .screening_step import ScreeningStep
from .summary_step import SummaryStep


class SchoolTab(Steps):
    def __init__(self, workspace: Workspace) -> None:
        picker = QComboBox()
        picker.setAccessibleName(_("Class"))
        picker.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        picker.setMinimumContentsLength(22)
        picker.setMinimumWidth(120)  # where longer translations leave it less room
        steps = {
            _("Roster"): RosterStep,
            _("Consent and forms"): FormsStep,
            _("Screening"): ScreeningStep,
            _("Letters"): LettersStep,
            _("Follow-up"): ReferralsStep,
            _("Summary"): SummaryStep,
        }
        pages = {name: partial(step, workspace) for name, step in steps.items()}
        super().__init__(workspace.session, pages, picker)
        self._session, self.picker = workspace.session, picker
        self._classes: list[SchoolClass] = []
        picker.activated.connect(self._load)
        self._drafts = workspace.session.drafts
        self.name = self._drafts.step or (_("Screening") if self._session.is_demo else self.name)

    def opened(self) -> None:
        self._drafts.step = self.name
        if isinstance(self.page, RosterStep):
            self.page.changed.connect(self._list_classes)
        self.picker.setVisible(not isinstance(self.page, RosterStep | ReferralsStep))
        self._list_classes()

    def _list_classes(self) -> None:
        self._session.ask(self, classes, self._show_classes)

    def _show_classes(self, found: list[SchoolClass]) -> None:
        if found != self._classes:
            chosen = self._drafts.school_class
            self._classes = found
            self.picker.clear()
            self.picker.addItems([f"{each.title(_)} · {each.school}" for each in found])
            self.picker.setCurrentIndex(found.index(chosen) if chosen in found else 0)
        self._load()

    def _chosen(self) -> SchoolClass:
        return (
            self._classes[self.picker.currentIndex()] if self._classes else SchoolClass("", "", "")
        )

    def _load(self) -> None:
        if isinstance(step := self.page, Step):
            if self._chosen() != self._drafts.school_class:
                self._drafts.chosen.clear()
            step.school_class = self._drafts.school_class = self._chosen()
            step.load()
