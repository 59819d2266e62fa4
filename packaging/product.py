"""What every installer says about the program."""

import runpy
import tomllib
from pathlib import Path
from string import Template

CHECKOUT = Path(__file__).resolve().parent.parent
_PROJECT = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["project"]

NAME = "Caries Desktop"
COMMAND: str = _PROJECT["name"]
SUMMARY: str = _PROJECT["description"]
REQUIREMENTS: list[str] = _PROJECT["dependencies"]
VERSION: str = runpy.run_path(str(CHECKOUT / "caries_desktop" / "__init__.py"))["__version__"]
PUBLISHER = "The Caries Desktop contributors"
COPYRIGHT = f"Copyright (c) 2027 {PUBLISHER}"
BUNDLE_ID = "org.caries-desktop.CariesDesktop"
# Uninstalling deletes this folder whole, so no other program may have one of the same name.
RUNTIME_FOLDER = "caries-runtime"
BILL_OF_MATERIALS = "sbom.cdx.json"


class _Template(Template):
    delimiter = "@"  # NSIS and WiX both have their own use for $


def filled(template: str, **values: object) -> str:
    text = (CHECKOUT / "packaging" / "templates" / template).read_text(encoding="utf-8")
    facts = {
        "name": NAME,
        "command": COMMAND,
        "summary": SUMMARY,
        "version": VERSION,
        "publisher": PUBLISHER,
        "copyright": COPYRIGHT,
        "runtime_folder": RUNTIME_FOLDER,
    }
    return _Template(text).substitute(facts | values)


def windows_version_resource(program: str) -> object:
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, VERSION.split(".")), 0)
    strings = {
        "CompanyName": PUBLISHER,
        "FileDescription": NAME,
        "FileVersion": VERSION,
        "LegalCopyright": COPYRIGHT,
        "OriginalFilename": f"{program}.exe",
        "ProductName": NAME,
        "ProductVersion": VERSION,
    }
    us_english, unicode = 0x0409, 0x04B0
    table = info.StringTable(
        f"{us_english:04X}{unicode:04X}", [info.StringStruct(*pair) for pair in strings.items()]
    )
    return info.VSVersionInfo(
        ffi=info.FixedFileInfo(filevers=numbers, prodvers=numbers),
        kids=[
            info.StringFileInfo([table]),
            info.VarFileInfo([info.VarStruct("Translation", [us_english, unicode])]),
        ],
    )
