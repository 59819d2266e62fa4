"""What goes into the frozen program, and what stays out."""

import re
import sys
from collections.abc import Iterable
from importlib.metadata import Distribution, distribution, packages_distributions
from pathlib import Path, PurePath
from typing import get_args

from packaging.requirements import Requirement
from product import CHECKOUT, REQUIREMENTS

from caries_desktop.domain.language import Language
from caries_desktop.ui.help.guides import guides, pictures

Entry = tuple[str, str, str]
"""PyInstaller's: the name in the build, the file that it comes from, and its kind."""

# Only parts of Qt that are under the LGPL belong in these two. Virtual Keyboard is not.
_QT_MODULES = {"Core", "DBus", "Gui", "PrintSupport", "Widgets", "XcbQpa"}
_QT_PLUGINS = re.compile(
    r"platforms/(lib)?q(windows|cocoa|xcb|offscreen)\.|printsupport/"
    r"|platforminputcontexts/lib(compose|ibus)|platformthemes/libqxdgdesktopportal"
)
_QT_TRANSLATIONS = {f"qtbase_{language}.qm" for language in get_args(Language)}
_UNUSED_FILES = re.compile(
    r"opengl32sw\.dll"
    r"|(lib)?onnxruntime\."  # the Python module has its own copy of the runtime
    r"|ucrtbase\.dll|api-ms-win-"  # part of Windows 10
)
# A Linux desktop supplies the other libraries, and its own match its drivers and fonts.
_LINUX_EXTRAS = re.compile(r"libpython|libxcb-(cursor|icccm|image|keysyms|render-util|util)\.")
_VISUAL_CPP = re.compile(r"(msvcp|vcruntime)140(_\w+)?\.dll", re.IGNORECASE)
UNUSED_MODULES = [
    *("PySide6.QtNetwork", "ssl", "_ssl", "http", "ftplib", "urllib.request", "xmlrpc"),
    *("readline", "curses", "tkinter", "sqlite3", "bz2", "lzma", "_uuid"),  # readline is GPL
    *("asyncio", "multiprocessing", "doctest", "pdb", "pydoc", "tarfile", "unittest", "_pydecimal"),
    *(f"numpy.{part}" for part in ("f2py", "fft", "polynomial", "random", "testing")),
    *(f"onnxruntime.{part}" for part in ("quantization", "tools", "transformers")),
]
# Opening a file for each module slows the start, so most are packed into the program. Windows' two
# programs then hold a copy each, so large ones that are seldom needed stay outside.
KEPT_AS_FILES = [
    *("chardet", "email", "openpyxl", "xlsxwriter", "xml"),
    "caries_desktop.cli",  # benchmarks/window_speed.py puts its jobs in this one's place
]


def data_files() -> list[tuple[str, str]]:
    pages = guides(CHECKOUT / "docs")
    files = [
        *(path for folder in ("models", "resources") for path in (CHECKOUT / folder).rglob("*.*")),
        *CHECKOUT.glob("docs/__init__.py"),
        *pages,
        *(picture for page in pages for picture in pictures(page)),
    ]
    return [
        (str(path), str("caries_desktop" / path.parent.resolve().relative_to(CHECKOUT)))
        for path in files
        if path.suffix != ".pyc"
    ]


def runtime_distributions(requirements: Iterable[str] = REQUIREMENTS) -> dict[str, Distribution]:
    found: dict[str, Distribution] = {}
    for requirement in map(Requirement, requirements):
        if not requirement.marker or requirement.marker.evaluate({"extra": ""}):
            package = distribution(requirement.name)
            found |= {package.name: package} | runtime_distributions(package.requires or [])
    return found


def unwanted_modules() -> list[str]:
    """Whatever else is installed stays out, such as the training stack."""
    needed = {*runtime_distributions(), "pyinstaller"}
    others = {
        module for module, owners in packages_distributions().items() if needed.isdisjoint(owners)
    }
    return [*UNUSED_MODULES, *sorted(others - {"caries_desktop"}), "caries_desktop.training"]


def pruned(entries: Iterable[Entry]) -> list[Entry]:
    kept = [entry for entry in entries if _wanted(entry)]
    return _with_one_visual_cpp(kept) if sys.platform == "win32" else kept


def _wanted(entry: Entry) -> bool:
    name, source, kind = entry
    path = PurePath(name).parent / source if kind == "SYMLINK" else PurePath(name)
    if path.parts[0] == "PySide6":
        if "plugins" in path.parts:
            return bool(_QT_PLUGINS.search(path.as_posix()))
        if "translations" in path.parts:
            return path.name in _QT_TRANSLATIONS
    if module := re.search(r"PySide6/(?:.*/)?(?:lib)?Qt6?([A-Z]\w+)", path.as_posix()):
        return module[1] in _QT_MODULES
    if sys.platform == "linux" and kind == "BINARY" and len(path.parts) == 1:
        return bool(_LINUX_EXTRAS.match(path.name))
    return not _UNUSED_FILES.match(path.name.lower())


def _with_one_visual_cpp(entries: list[Entry]) -> list[Entry]:
    """Windows uses whichever copy loads first, and an old one can crash a newer library."""
    copies = [entry for entry in entries if _VISUAL_CPP.fullmatch(PurePath(entry[0]).name)]
    newest = {
        Path(source).name.lower(): source
        for source in sorted((source for _, source, _ in copies), key=_file_version)
    }
    others = [entry for entry in entries if entry not in copies]
    return [*others, *((name, source, "BINARY") for name, source in newest.items())]


def _file_version(library: str) -> tuple[int, int]:
    import pefile

    with pefile.PE(library) as image:
        version = image.VS_FIXEDFILEINFO[0]
        return version.FileVersionMS, version.FileVersionLS
