"""What a clinic sets once. Each change is saved as it is made."""

from collections.abc import Mapping
from typing import Any, get_args

from PySide6.QtWidgets import QLayout, QWidget

from ..domain.language import LANGUAGE_NAMES
from ..domain.settings import LONGEST_CONTACT, LONGEST_NAME, PAPER_NAMES, TextSize
from ..services.advise import about_estimate
from .chips import Choice
from .file_dialogs import ask_which_folder
from .forms import text_field
from .language import _
from .paper.output import usual_paper
from .result.about import show_about
from .widgets import SIDE_MARGIN, STRETCH, beside, button, card, column, label, row, scrolling
from .workspace import Workspace


class SettingsScreen(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        left = column(self._clinic(), self._sheet(), STRETCH)
        right = column(self._screen(), self._questions(), self._model(), STRETCH)
        title = row(
            label(_("Settings"), "title"),
            (label(_("Changes are saved at once."), "muted"), 1),
            gap=16,
        )
        body = column(title, (beside((left, 1), (right, 1)), 1), margins=(SIDE_MARGIN, 10))
        self.setLayout(column(scrolling(body)))
        workspace.changed.connect(self._describe_model)
        self._describe_model()

    def resume(self) -> None:
        self.setFocus()

    def _clinic(self) -> QWidget:
        return card(
            label(_("Your clinic or school"), "heading"),
            self._text(
                _("Name"), "clinic_name", LONGEST_NAME, _("Printed at the foot of each sheet")
            ),
            self._text(
                _("Contact"), "clinic_contact", LONGEST_CONTACT, _("Phone, address or email")
            ),
        )

    def _sheet(self) -> QWidget:
        settings = self._workspace.settings
        waters = {
            "unknown": _("Not known"),
            "fluoridated": _("Fluoridated"),
            "not_fluoridated": _("Not fluoridated"),
            "unsafe": _("Not safe to drink"),
        }
        regions = {"us": _("United States"), "uk": _("United Kingdom")}
        return card(
            label(_("The advice sheet"), "heading"),
            self._choice(_("Guidance"), "guidance", regions, settings.guidance),
            self._choice(_("Tap water"), "water", waters, settings.water),
            self._choice(_("Language"), "sheet_language", LANGUAGE_NAMES, settings.sheet_language),
            self._choice(_("Paper"), "paper", PAPER_NAMES, settings.paper or usual_paper()),
        )

    def _screen(self) -> QWidget:
        settings = self._workspace.settings
        looks = {"system": _("As the system"), "light": _("Light"), "dark": _("Dark")}
        sizes = {size: f"{size}%" for size in get_args(TextSize)}
        return card(
            label(_("This screen"), "heading"),
            label(_("These three take effect when the program next starts."), "muted"),
            self._choice(
                _("Language"), "screen_language", LANGUAGE_NAMES, settings.screen_language
            ),
            self._choice(_("Colours"), "appearance", looks, settings.appearance),
            self._choice(_("Text size"), "text_size", sizes, settings.text_size),
        )

    def _questions(self) -> QWidget:
        asked = self._workspace.settings.ask_sensitive
        return card(
            label(_("Sensitive questions"), "heading"),
            label(
                _(
                    "Questions such as health insurance sharpen the estimate a little. "
                    "A family may skip them, and they are never printed."
                ),
                "muted",
            ),
            self._choice(_("Ask them"), "ask_sensitive", {True: _("Yes"), False: _("No")}, asked),
        )

    def _model(self) -> QWidget:
        workspace = self._workspace
        self._model_name = label()
        self._revert = button(
            _("Use the built-in model"), lambda: workspace.change(installed_pack="")
        )
        about = button(
            _("About"), lambda: show_about(self, about_estimate(None, workspace.pack, _))
        )
        return card(
            label(_("The model"), "heading"),
            self._model_name,
            row(about, button(_("Install a model pack…"), self._install), self._revert, STRETCH),
        )

    def _describe_model(self) -> None:
        manifest = self._workspace.pack.manifest
        self._model_name.setText(f"{_(manifest.name)} ({manifest.version})")
        self._revert.setVisible(bool(self._workspace.settings.installed_pack))

    def _install(self) -> None:
        if folder := ask_which_folder(self, _("Choose the model pack's folder")):
            self._workspace.install_pack(folder)

    def _text(self, name: str, setting: str, longest: int, example: str) -> QLayout:
        field = text_field(
            name, getattr(self._workspace.settings, setting), example, longest=longest
        )
        field.editingFinished.connect(lambda: self._workspace.change(**{setting: field.text()}))
        return _named(name, field)

    def _choice(
        self, name: str, setting: str, captions: Mapping[Any, str], current: object
    ) -> QLayout:
        choice = Choice(name, captions, current)
        choice.chosen.connect(lambda value: self._workspace.change(**{setting: value}))
        return _named(name, choice)


def _named(name: str, control: QWidget) -> QLayout:
    caption = label(name)
    caption.setMinimumWidth(90)
    return row(caption, (control, 1))
