"""Accounts for everything in a build: its licence texts and its bill of materials."""

import json
import platform
import re
import sys
import tomllib
from collections.abc import Sequence
from importlib.metadata import Distribution, distribution, packages_distributions
from pathlib import Path, PurePath
from typing import Any

from contents import Entry, runtime_distributions
from product import BILL_OF_MATERIALS, CHECKOUT, COMMAND, VERSION

_KNOWN = tomllib.loads(Path(__file__).with_name("components.toml").read_text(encoding="utf-8"))
_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notices", re.IGNORECASE)
_LICENCES = "caries_desktop/resources/licences"


def write_notices(modules: Sequence[Entry], binaries: Sequence[Entry], work: Path) -> list[Entry]:
    """Stops the build at a part whose licence nobody has looked at."""
    packages = _packages(modules, binaries)
    fonts = [path.as_posix() for path in CHECKOUT.glob("resources/fonts/*")]
    files = [*(PurePath(name).as_posix() for name, _, _ in binaries), *fonts]
    versions = _part_versions()
    components = [
        _component(package.name, _KNOWN["packages"][package.name], package.version)
        | {"purl": f"pkg:pypi/{package.name.lower().replace('_', '-')}@{package.version}"}
        for package in packages
    ] + [
        _component(part.get("name", name), part["licence"], versions.get(name))
        for name, part in _KNOWN["parts"].items()
        if any(re.search(part["files"], file) for file in files)
    ]
    bill = {
        "bomFormat": "CycloneDX",
        "specVersion": "1.5",
        "version": 1,
        "metadata": {"component": _component(COMMAND, "MIT", VERSION) | {"type": "application"}},
        "components": components,
    }
    texts = {f"{_LICENCES}/{package.name}.txt": _licence_text(package) for package in packages}
    texts[f"{_LICENCES}/Caries-Desktop.txt"] = (CHECKOUT / "LICENSE").read_text(encoding="utf-8")
    texts[BILL_OF_MATERIALS] = json.dumps(bill, indent=2)
    entries = []
    for name, text in texts.items():
        if text:  # Qt's wheels carry none: resources/licences has theirs
            path = work / PurePath(name).name
            path.write_text(text, encoding="utf-8")
            entries.append((name, str(path), "DATA"))
    return entries


def _packages(modules: Sequence[Entry], binaries: Sequence[Entry]) -> list[Distribution]:
    owners = packages_distributions()
    file_owners = {
        Path(str(file.locate())).resolve(): name
        for name, package in runtime_distributions().items()
        for file in package.files or []
    }
    names = {"pyinstaller"}  # its loader starts the program
    for module, _, _ in modules:
        top = re.split(r"[./\\]", module)[0]  # it is named as a module, or as a file
        if top != "caries_desktop" and top not in sys.stdlib_module_names:
            names.update(owners.get(top, []))
    for name, source, kind in binaries:
        file = PurePath(name).as_posix()
        if owner := file_owners.get(Path(source).resolve()):
            names.add(owner)
        elif kind != "SYMLINK" and not _is_known_part(file):
            names.add(file)
    if unknown := names - _KNOWN["packages"].keys():
        sys.exit(f"Check the licence, then add to packaging/components.toml: {sorted(unknown)}")
    return [distribution(name) for name in sorted(names, key=str.lower)]


def _is_known_part(file: str) -> bool:
    return any(re.search(part["files"], file) for part in _KNOWN["parts"].values())


def _part_versions() -> dict[str, str]:
    """Those that can be asked for theirs, so that IT staff can match security advisories."""
    import pyexpat
    import ssl
    import zlib

    import sqlcipher3
    from PySide6.QtCore import qVersion

    database = sqlcipher3.connect(":memory:")
    database.execute("PRAGMA key = 'starts the cipher'")
    (cipher,) = database.execute("PRAGMA cipher_version").fetchone()
    (provider,) = database.execute("PRAGMA cipher_provider_version").fetchone()
    database.close()
    return {
        "Python": platform.python_version(),
        "Qt": qVersion(),
        "SQLCipher": cipher.split()[0],
        "SQLCipher-OpenSSL": provider.split()[1],
        "OpenSSL": ssl.OPENSSL_VERSION.split()[1],
        "Expat": pyexpat.EXPAT_VERSION.removeprefix("expat_"),
        "zlib": zlib.ZLIB_RUNTIME_VERSION,
    }


def _component(name: str, licence: str, version: str | None) -> dict[str, Any]:
    component = {"type": "library", "name": name, "licenses": [{"expression": licence}]}
    return component | ({"version": version} if version else {})


def _licence_text(package: Distribution) -> str:
    files = [
        file
        for file in package.files or []
        if _LICENCE_FILE.search(file.name) and file.suffix not in (".py", ".pyc")
    ]
    texts = (file.read_binary().decode(errors="replace").replace("\r\n", "\n") for file in files)
    return f"\n\n{'-' * 72}\n\n".join(dict.fromkeys(texts))
