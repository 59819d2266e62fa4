"""Where a command's notes and files go."""

import tempfile
from collections.abc import Callable
from pathlib import Path

from caries_desktop.domain.errors import UserError

Tell = Callable[[str], None]


def prepare_folders(*folders: Path) -> None:
    """Makes each, and refuses before any long work one that takes no files."""
    for folder in folders:
        if folder.is_file():
            raise UserError(f"{folder} is a file, where a folder is needed.")
        try:
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
        except OSError as error:
            raise UserError(f"The folder {folder} cannot be written: {error.strerror}.") from error
