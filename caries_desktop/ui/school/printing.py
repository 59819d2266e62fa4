"""Prints a class's papers in one job, each on a sheet of its own."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from ..chips import Choice
from ..forms import Dialog, captioned
from ..language import _
from ..paper.canvas import PageLayout
from ..paper.dialogs import print_with_dialog, save_with_dialog
from ..paper.form_parts import blank_back
from ..paper.preview import Preview
from ..widgets import STRETCH, button, column, label, row
from ..workspace import Workspace


class PrintDialog(Dialog):
    def __init__(
        self, parent: QWidget, workspace: Workspace, pages: Sequence[PageLayout], file_name: str
    ) -> None:
        super().__init__(parent, _("Papers to send home: {count}").format(count=len(pages)))
        self._session, self._count = workspace.session, len(pages)
        # A printer may turn to both sides without saying so.
        self._back: PageLayout | None = blank_back
        paper = workspace.settings.paper
        sides = Choice(
            _("Printing"), {False: _("Two-sided or not sure"), True: _("One-sided")}, False
        )
        sides.chosen.connect(self._set_sides)
        note = _("Two-sided gives each page a blank back, so that no two children share a sheet.")
        save = button(
            _("Save as PDF…"),
            lambda: self._finish(save_with_dialog(self, pages, paper, file_name, self._back)),
        )
        self.present(
            row(
                (Preview(pages[0], paper), 1),
                column(captioned(sides), label(note, "muted"), STRETCH, save),
            ),
            verb=_("Print…"),
            action=lambda: self._finish(print_with_dialog(self, pages, paper, self._back)),
        )

    def _set_sides(self, one_sided: bool) -> None:
        self._back = None if one_sided else blank_back

    def _finish(self, sent: object) -> None:
        if sent:
            self._session.ask(self, lambda records: records.log("printed", count=self._count))
            self.accept()
