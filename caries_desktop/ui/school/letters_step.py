"""After the day: the papers that go home."""

from PySide6.QtWidgets import QPlainTextEdit

from ...domain.errors import UserError
from ...domain.pupil import Pupil
from ...reports.papers import Letter
from ...reports.sheet import Sheet
from ...services.letters import papers_home
from ..forms import captioned
from ..language import _
from ..paper.letter_page import letter_page
from ..paper.sheet_page import sheet_page
from ..table import Column, TableView
from ..widgets import beside, button, card, label, tell
from ..workspace import Workspace
from .parts import MARGINS, Step, status_words, who_columns
from .printing import PrintDialog

_LONGEST_DENTISTS = 1000


class LettersStep(Step):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.table: TableView[Pupil] = TableView(
            _("Pupils"),
            [
                *who_columns(),
                Column(_("Screening"), status_words, 6),
                Column(_("Goes home"), _gets, 4),
            ],
            _("Import a roster first."),
        )
        self.keep_place_in(self.table)
        self._dentists = QPlainTextEdit(self.session.preferences.dentists)
        self._dentists.setAccessibleName(_("Local dentists, for the referral letter"))
        self._dentists.setPlaceholderText(_("One a line: name, address and phone"))
        self._dentists.setTabChangesFocus(True)
        self._dentists.textChanged.connect(self._keep_dentists)
        panel = card(
            (captioned(self._dentists), 1),
            label(_("Each family's papers are in their own language."), "muted"),
            button(_("Print for the class…"), lambda: self._print(self.table.things), "primary"),
            button(_("Print for this child…"), self._print_one),
        )
        self.setLayout(beside((self.table, 5), (panel, 2), margins=MARGINS))

    def load(self) -> None:
        self.list_class(self.table)

    def _keep_dentists(self) -> None:
        text = self._dentists.toPlainText()
        if len(text) > _LONGEST_DENTISTS:
            self._dentists.undo()
            tell(self, UserError("The list is too long to fit on the letter.").worded(_))
        else:
            self.session.prefer(self, dentists=text)

    def _print_one(self) -> None:
        self._print([self.table.current] if self.table.current else [])

    def _print(self, pupils: list[Pupil]) -> None:
        pack, settings = self.workspace.pack, self.workspace.settings
        self.session.ask(self, lambda r: papers_home(r, pupils, pack, settings), self._offer)

    def _offer(self, papers: list[Sheet | Letter]) -> None:
        if not papers:
            tell(self, _("There is no result to send home yet."))
            return
        pages = [letter_page(p) if isinstance(p, Letter) else sheet_page(p) for p in papers]
        PrintDialog(self, self.workspace, pages, "letters.pdf")


def _gets(pupil: Pupil) -> str:
    if pupil.needs_care:
        return _("Sheet and referral")
    return _("Advice sheet") if pupil.has_result else ""
