"""The settings and model pack that every screen shares."""

from functools import cached_property
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from ..domain.errors import UserError
from ..domain.settings import Settings
from ..services.clinic import install_pack, pack_in_use, read_settings, save_settings

if TYPE_CHECKING:
    from ..inference.pack import Pack
    from .records.session import Session


_shapes_pack = attrgetter("installed_pack", "water", "recalibration")


class Workspace(QObject):
    changed = Signal()
    closing = Signal()

    def __init__(self, home: Path) -> None:
        """What cannot be loaded goes into `problems`: the window must open, to let it be mended."""
        super().__init__()
        self.home = home
        self.problems: list[UserError] = []
        self.settings = Settings()
        try:
            self.settings = read_settings(home)
        except UserError as error:
            self._fall_back(error)

    @cached_property
    def pack(self) -> "Pack":
        """Loaded when first needed, which is after the window has appeared."""
        try:
            return pack_in_use(self.home, self.settings)
        except UserError as error:
            self._fall_back(error)
            return pack_in_use(self.home, self.settings)

    @cached_property
    def session(self) -> "Session":
        """Made when first needed: a one-off assessment never touches the records."""
        from .records.session import Session

        session = Session(self.home, self)
        self.closing.connect(session.close)
        return session

    @property
    def unsaved(self) -> list[str]:
        """A name for each child with unsaved entries; blank while the records are locked."""
        return self.session.unsaved if "session" in vars(self) else []

    def change(self, **choices: object) -> None:
        self._adopt(replace(self.settings, **choices))

    def install_pack(self, folder: Path) -> None:
        self._adopt(install_pack(self.home, folder, self.settings))

    def _adopt(self, settings: Settings) -> None:
        if settings == self.settings:
            return
        same_pack = _shapes_pack(settings) == _shapes_pack(self.settings)
        pack = self.pack if same_pack else pack_in_use(self.home, settings)
        save_settings(self.home, settings)
        self.settings, self.pack = settings, pack
        self.changed.emit()

    def _fall_back(self, error: UserError) -> None:
        self.settings = replace(self.settings, installed_pack="")
        self.problems.append(UserError("{problem} The built-in model is in use.", problem=error))
