"""A parent answers alone. Nothing else can be reached until staff give the passphrase."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from ...domain.child import Child
from ...domain.errors import UserError
from ...domain.language import LANGUAGE_NAMES, Language, translator
from ...domain.questionnaire import Questionnaire
from ..chips import Choice
from ..forms import Dialog, captioned, text_field
from ..language import _
from ..records.session import Session
from ..widgets import SIDE_MARGIN, STRETCH, button, card, column, discard, label, row
from ..window import MainWindow
from ..wizard.wizard import Wizard


class WaitingRoom(QWidget):
    answered = Signal()
    interrupted = Signal()  # with some answers given, but not finished
    closed = Signal()

    def __init__(
        self, window: QWidget, session: Session, child: Child, form: Questionnaire
    ) -> None:
        super().__init__()
        assert isinstance(window, MainWindow)
        self._window, self._session, self._form = window, session, form
        self._given, self._language = dict(form.replies), child.language
        self._kept = self._given
        self._wizard: Wizard | None = None
        self._stack = QStackedWidget()
        languages = Choice(_("Language"), LANGUAGE_NAMES, child.language)
        languages.chosen.connect(self._speak)
        staff = button(_("Staff only"), self._ask_passphrase, "quiet")
        top = row((label(child.name, "heading"), 1), languages, staff, margins=(SIDE_MARGIN, 6))
        self.setLayout(column(top, (self._stack, 1), gap=0))
        # This screen is itself a lock, and the idle lock would cost a slow reader the answers.
        session.idle.stop()
        window.hand_over(self)
        self._ask(0)

    def thank(self) -> None:
        _ = translator(self._language)
        words = card(
            label(_("Thank you"), "figure"),
            label(_("Please tell the staff that you have finished.")),
        )
        page = QWidget()
        page.setLayout(column(STRETCH, row(STRETCH, (words, 2), STRETCH), STRETCH))
        self._wizard = None
        self._show(page)

    def _speak(self, language: Language) -> None:
        self._language = language
        if self._wizard:
            self._ask(self._wizard.position)
        else:
            self.thank()

    def _ask(self, position: int) -> None:
        self._wizard = Wizard(self._form, translator(self._language), known_child=True)
        self._wizard.finished.connect(self.answered)
        self._wizard.abandoned.connect(self._start_over)
        self._show(self._wizard)
        self._wizard.go_to(position)

    def _start_over(self) -> None:
        self._form.replies.clear()
        self._form.replies.update(self._given)
        self._ask(0)

    def _show(self, page: QWidget) -> None:
        discard(self._stack, self._stack.currentWidget())
        self._stack.addWidget(page)

    def _ask_passphrase(self) -> None:
        dialog = Dialog(self, _("Leave the waiting room"))
        secret = text_field(_("Passphrase or recovery key"), secret=True)

        def checked(right: bool) -> None:
            if right:
                dialog.accept()
                self._leave()
            else:
                secret.clear()
                dialog.problem.state(UserError("That is not the passphrase."))

        dialog.present(
            captioned(secret),
            verb=_("Unlock"),
            action=lambda: self._session.check_passphrase(dialog, secret.text(), checked),
        )
        secret.setFocus()

    def hideEvent(self, event: QHideEvent) -> None:
        """Whether staff take over or the window is closed, what was answered is kept."""
        if not event.spontaneous() and self._wizard and self._form.replies != self._kept:
            self._kept = dict(self._form.replies)
            self.interrupted.emit()

    def _leave(self) -> None:
        self._session.idle.start(self._session.preferences.idle_minutes * 60)
        self.closed.emit()
        self._window.hand_over(None)
