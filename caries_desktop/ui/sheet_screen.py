"""The advice sheet before it is printed."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from ..domain.language import LANGUAGE_NAMES
from ..domain.settings import PAPER_NAMES, Settings
from ..reports.sheet import Sheet
from .chips import Choice
from .language import _
from .paper.dialogs import print_with_dialog, save_with_dialog
from .paper.output import usual_paper
from .paper.preview import Preview
from .paper.sheet_page import sheet_page
from .widgets import (
    SIDE_MARGIN,
    STRETCH,
    button,
    card,
    column,
    footer,
    label,
    row,
    scrolling,
    start_at,
)


class SheetScreen(QWidget):
    back_wanted = Signal()
    next_child_wanted = Signal()

    def __init__(
        self, compose: Callable[[Settings], Sheet], settings: Settings, back: str = ""
    ) -> None:
        """Choices made here are for this family only; `settings` gives the clinic's defaults."""
        super().__init__()
        self._compose = compose
        self._settings = settings
        self.sheet = compose(settings)
        self._preview = Preview(sheet_page(self.sheet), settings.paper)
        language = Choice(_("Language"), LANGUAGE_NAMES, settings.sheet_language)
        language.chosen.connect(lambda value: self._change(sheet_language=value))
        paper = Choice(_("Paper"), PAPER_NAMES, settings.paper or usual_paper())
        paper.chosen.connect(lambda value: self._change(paper=value))
        hint = "" if settings.clinic_name else _("Add your clinic's name and contact in Settings.")
        self._status = label(hint, "muted")
        send = button(_("Print…"), self._print, "primary")
        zoom = QCheckBox(_("Larger preview"))
        zoom.toggled.connect(self._preview.enlarge)
        panel = card(
            label(_("Advice sheet"), "title"),
            label(_("One page for the family to take home."), "muted"),
            label(_("Language"), "strong"),
            language,
            label(_("Paper"), "strong"),
            paper,
            zoom,
            STRETCH,
            self._status,
        )
        panel.setMinimumWidth(340)
        body = scrolling(
            row(
                (scrolling(column(self._preview)), 1),
                panel,
                gap=SIDE_MARGIN,
                margins=(SIDE_MARGIN, 10),
            )
        )
        bottom = footer(
            button(back or _("Back to the result"), self.back_wanted.emit),
            STRETCH,
            button(_("Next child"), self.next_child_wanted.emit),
            button(_("Save as PDF…"), self._save),
            send,
        )
        self.setLayout(column((body, 1), bottom, gap=0))
        start_at(self, send)

    def _change(self, **choices: object) -> None:
        self._settings = replace(self._settings, **choices)
        self.sheet = self._compose(self._settings)
        self._preview.show_page(sheet_page(self.sheet), self._settings.paper)

    def _print(self) -> None:
        if print_with_dialog(self, [sheet_page(self.sheet)], self._settings.paper):
            self._status.setText(_("Sent to the printer. Check that it comes out."))

    def _save(self) -> None:
        name = f"advice-sheet-{self.sheet.day.isoformat()}.pdf"
        if path := save_with_dialog(self, [sheet_page(self.sheet)], self._settings.paper, name):
            self._status.setText(_("Saved as {file}.").format(file=path.name))
