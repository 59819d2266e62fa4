"""Tries each part of an installation on invented children, and reports on it."""

import platform
import re
import sys
import tempfile
from collections.abc import Callable, Sequence
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from .. import __version__
from ..domain.errors import UserError, one_sentence
from ..domain.language import LANGUAGE_NAMES
from ..domain.settings import Settings
from ..domain.shipped import resource
from ..domain.survey import Answers
from ..reports.sheet import Sheet
from .clinic import pack_in_use, read_settings

if TYPE_CHECKING:
    from ..inference.pack import Pack

WriteSheets = Callable[[Sequence[Sheet], Path], None]


class Report(NamedTuple):
    """For IT staff and fault reports, so it is in English and holds nothing personal."""

    text: str
    failures: list[str]


def self_test(home: Path, write_sheets: WriteSheets) -> Report:
    """Reads the clinic's settings and model pack, and never its records.

    Each check imports its own libraries, so that one that will not load is reported.
    """
    system = f"{platform.platform()}, Python {platform.python_version()}"
    lines = [f"Caries Desktop {__version__} on {system}"]
    failures = []
    with tempfile.TemporaryDirectory(prefix="caries-self-test-") as name:
        scratch = Path(name)
        checks: dict[str, Callable[[], str]] = {
            "Model": lambda: _load_model(home),
            "Scoring": lambda: _score(home, scratch),
            "Sheets": lambda: _print(home, scratch, write_sheets),
            "Records": lambda: _encrypt(scratch),
        }
        for title, check in checks.items():
            try:
                lines.append(f"ok      {title}: {check()}")
            except Exception as error:
                failures.append(title)
                lines.append(f"FAILED  {title}: {_without_folders(error, home, scratch)}")
    lines.append(f"{len(checks) - len(failures)} of {len(checks)} checks passed.")
    return Report("\n".join(lines), failures)


def _load_model(home: Path) -> str:
    settings = read_settings(home)
    manifest = pack_in_use(home, settings).manifest
    origin = "the clinic's pack" if settings.installed_pack else f"version {manifest.version}"
    return f"{origin} gave its {len(manifest.known_answers)} known answers."


def _invented_child(pack: "Pack") -> Answers:
    """One who gives the middle answer to every question."""
    items = [item for item in pack.features if item.choices]
    return {item.id: item.choices[len(item.choices) // 2].value for item in items}


def _score(home: Path, scratch: Path) -> str:
    from ..files.output import write_table
    from .assess import assess
    from .batch import Batch

    pack = pack_in_use(home, Settings())
    answers = _invented_child(pack)
    expected = assess(pack, answers).estimate
    workbook, text = scratch / "answers.xlsx", scratch / "answers.csv"
    for path in (workbook, text):
        write_table(path, ["name", *answers], [["Niño de ejemplo", *answers.values()]])
    text.write_bytes(text.read_bytes().decode("utf-8-sig").encode("cp1252"))  # as Excel saves it
    for path in (workbook, text):
        ((_row, found),) = Batch(path, pack, Settings())
        if not expected or found.estimate != expected:
            raise UserError("{file} did not give the expected result.", file=path.name)
    return "an invented child got the same estimate directly, from CSV and from xlsx."


def _print(home: Path, scratch: Path, write_sheets: WriteSheets) -> str:
    from .advise import sheet_for
    from .assess import assess

    pack = pack_in_use(home, Settings())
    child = assess(pack, _invented_child(pack))
    sheets = [
        sheet_for(child, "", date.today(), pack.survey, Settings(sheet_language=code))
        for code in LANGUAGE_NAMES
    ]
    path = scratch / "sheets.pdf"
    write_sheets(sheets, path)
    document = path.read_bytes()
    pages = len(re.findall(rb"/Type /Page\b", document))
    if pages != len(sheets) or not re.search(rb"/FontName /\S*Pretendard", document):
        raise UserError("{file} did not give the expected result.", file=path.name)
    return f"a PDF was written in {', '.join(LANGUAGE_NAMES)} with the bundled font."


def _encrypt(scratch: Path) -> str:
    from .safekeeping import check_encryption

    check_encryption(scratch / "data")
    return "an encrypted file was made, and opened with its passphrase and its recovery key."


def _without_folders(error: Exception, home: Path, scratch: Path) -> str:
    """A folder's path often holds the name of the person who uses the computer."""
    sentence = str(error) if isinstance(error, ImportError) else one_sentence(error)
    folders = {
        home: "[data folder]",
        scratch: "[temporary folder]",
        resource().parent: "[program folder]",
        Path(sys.prefix): "[program folder]",
        Path.home(): "[home folder]",
    }
    for folder in sorted(folders, key=lambda path: len(path.parts), reverse=True):
        if folder.name:  # a service account's home may be the root
            sentence = re.sub(re.escape(str(folder)), folders[folder], sentence, flags=re.I)
    return sentence
