"""Before the day: consent, and the paper questionnaires out and back."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QDeadlineTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from ...domain.language import LANGUAGE_NAMES
from ...domain.pupil import Pupil
from ...domain.questionnaire import Questionnaire
from ...domain.school import Consent
from ...domain.survey import NO_AGE_LIMIT
from ...services.answer_import import AnswersImported, import_answers
from ...services.letters import paper_form, paper_items
from ...services.questionnaires import enter_form, still_usable
from ...services.school_day import consent_for_all, enter
from ..chips import Choice
from ..file_dialogs import ask_which_file
from ..forms import Dialog, captioned
from ..language import _
from ..paper.form_page import form_page
from ..table import Column, TableView
from ..widgets import STRETCH, beside, button, card, confirm, label, row
from ..wizard.page import QuestionPage
from ..workspace import Workspace
from .parts import MARGINS, TABLE_FILES, Step, report_import, risk_tone, risk_words, who_columns
from .printing import PrintDialog

_PAUSE_MS = 1000  # after a form, so that one key too many does not record a consent


class FormsStep(Step):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._pause = QDeadlineTimer(0)
        replies = {True: _("Family agreed"), False: _("Family said no"), None: _("No reply")}
        self.table: TableView[Pupil] = TableView(
            _("Pupils"),
            [
                *who_columns(),
                Column(_("Language"), lambda pupil: LANGUAGE_NAMES[pupil.child.language], 2),
                Column(
                    _("Consent"),
                    lambda pupil: replies[pupil.consent],
                    3,
                    lambda pupil: "" if pupil.may_be_screened else "caution",
                ),
                Column(
                    _("Result"),
                    self._result_of,
                    3,
                    lambda pupil: "alarm" if self._half_typed(pupil) else risk_tone(pupil),
                ),
            ],
            _("Import a roster first."),
        )
        self.table.keys = self._key
        self.keep_place_in(self.table)
        self.table.picked.connect(self._type_form)
        rules = {"opt_in": _("Only with a yes"), "opt_out": _("Unless they say no")}
        rule = Choice(_("Screen a child"), rules, self.session.preferences.consent_rule)
        rule.chosen.connect(
            lambda v: self.session.prefer(self, lambda _: self.load(), consent_rule=v)
        )
        panel = card(
            captioned(rule),
            button(_("Print the questionnaires…"), self._print),
            label(_("When a form comes back"), "heading"),
            row(
                button(_("Y: agreed"), partial(self._consent, True)),
                button(_("N: said no"), partial(self._consent, False)),
            ),
            button(_("Enter: type the answers"), self._type_form, "primary"),
            button(_("Import answers from a spreadsheet…"), self._import),
            button(_("All without a reply agreed…"), self._all_agreed),
            STRETCH,
        )
        self.setLayout(beside((self.table, 1), panel, margins=MARGINS))

    def load(self) -> None:
        self.list_class(self.table)

    def _half_typed(self, pupil: Pupil) -> bool:
        return bool(self.session.drafts.of(pupil.key, pupil.child).paper)

    def _result_of(self, pupil: Pupil) -> str:
        is_hidden = self._half_typed(pupil) and not pupil.needs_care
        return _("Not saved") if is_hidden else risk_words(pupil)

    def _key(self, event: QKeyEvent) -> bool:
        yes, no = (ord(letter) for letter in _("Y N").split())
        given = {ord("Y"): True, ord("N"): False, yes: True, no: False}.get(event.key())
        if given is not None and not event.isAutoRepeat() and self._pause.hasExpired():
            self._consent(given)
        return given is not None

    def _consent(self, given: bool) -> None:
        """Stays on the pupil, whose answers are typed next."""
        if not (pupil := self.table.current):
            return

        def save() -> None:
            if not given:
                self.session.drafts.of(pupil.key, pupil.child).marks = None
            self.session.ask(self, lambda r: enter(r, pupil.key, Consent(given))[1], self._update)
            self.table.setFocus()

        if given and pupil.consent is False:  # a stray key must not undo a refusal
            text = _("The family of {name} said no. Have they agreed since?")
            confirm(self, text.format(name=pupil.child.name), _("They agreed"), save)
        else:
            save()

    def _update(self, pupil: Pupil) -> None:
        for position, listed in enumerate(self.table.things):
            if listed.key == pupil.key:
                self.table.put(position, pupil)

    def _all_agreed(self) -> None:
        work = partial(consent_for_all, pupils=list(self.table.things))
        text = _("Record a yes for each pupil of this class whose family's reply is not entered?")
        confirm(
            self,
            text,
            _("They agreed"),
            lambda: self.session.ask(self, work, lambda _: self.load()),
        )

    def _print(self) -> None:
        setup = (
            self.session.preferences,
            self.workspace.pack,
            self.workspace.settings,
        )
        pupils = [pupil for pupil in self.table.things if pupil.consent is not False]
        if pages := [form_page(paper_form(pupil.child, *setup)) for pupil in pupils]:
            PrintDialog(self, self.workspace, pages, "questionnaires.pdf")

    def _type_form(self, _picked: object = None) -> None:
        if pupil := self.table.current:
            FormDialog(self, self.workspace, pupil).saved.connect(self._form_saved)

    def _form_saved(self, pupil: Pupil) -> None:
        self._pause = QDeadlineTimer(_PAUSE_MS)
        self._update(pupil)
        self.table.setFocus()

    def _import(self) -> None:
        if path := ask_which_file(self, _("Choose the answers"), TABLE_FILES):
            setup = (self.school_class.school, self.workspace.pack, self.workspace.settings)
            self.session.run(
                self,
                _("Importing the answers"),
                lambda records, progress: import_answers(records, path, *setup, progress),
                self._imported,
            )

    def _imported(self, done: AnswersImported) -> None:
        self.load()
        lines = [_("Questionnaires saved: {count}").format(count=done.saved)]
        if done.ignored_columns:
            ignored = _("These columns match no question, so they were not read: {columns}.")
            lines.append(ignored.format(columns=", ".join(done.ignored_columns)[:500]))
        report_import(self, "\n\n".join(lines), done.rejected)


class FormDialog(Dialog):
    """Every question on the paper, in its order, so that the keys never fall out of step."""

    saved = Signal(object)

    def __init__(self, parent: QWidget, workspace: Workspace, pupil: Pupil) -> None:
        super().__init__(parent, pupil.child.name)
        self._workspace, self._key = workspace, pupil.key
        pack = workspace.pack
        self._items = paper_items(
            pupil.child, workspace.session.preferences.year, pack, workspace.settings
        )
        rows = [
            replace(item, question=f"{number}. {_(item.question)}", hint="", skip_when={})
            for number, item in enumerate(self._items, 1)
        ]
        rows = [replace(item, min_age=0, max_age=NO_AGE_LIMIT) for item in rows]
        self._form = Questionnaire(pack.survey.pages, rows)
        self._earlier = still_usable(pupil.assessed, pack.survey, workspace.settings)
        self._edits = workspace.session.drafts.of(pupil.key, pupil.child).paper
        self._form.replies = self._edits.over(self._earlier)
        page = QuestionPage(self._form, rows, False, _)
        self.resize(parent.window().size() * 0.94)
        hint = _("One key for each answer, and Space for a blank. The last answer saves the form.")
        self.present(label(hint, "muted"), (page, 1), verb=_("Save"), action=self._save)
        page.enter_after(self._edits.touched)
        # Only now, or resuming after the last question would save the form unseen.
        page.left.connect(lambda direction: self._save() if direction > 0 else None)

    def done(self, result: int) -> None:
        if self._workspace.session.is_open:  # saved or cancelled, and not closed by the lock
            self._edits.settle()
        super().done(result)

    def _save(self) -> None:
        replies, pack = self._form.replies, self._workspace.pack
        # The age may come from the birth date, so the assessment applies the age limits.
        asked = [item.id for item in self._items if not item.is_pointless(replies)]
        off_paper = self._earlier.keys() - {item.id for item in self._items}
        answers = {
            name: replies[name] for name in (*sorted(off_paper), *asked) if replies.get(name)
        }
        work = partial(enter_form, key=self._key, answers=answers, pack=pack)
        self._workspace.session.ask(self, work, self._saved, self.problem.state)

    def _saved(self, pupil: Pupil) -> None:
        self.accept()
        self.saved.emit(pupil)
