"""Builds the installers into dist/, from a clean checkout. See docs/building.md."""

import argparse
import hashlib
import os
import platform
import runpy
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import linux
import macos
import windows
from product import BILL_OF_MATERIALS, CHECKOUT, COMMAND, REQUIREMENTS, RUNTIME_FOLDER, VERSION

SYSTEMS = {"windows": windows, "linux": linux, "macos": macos}
HERE = {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")
_FREEZERS = ["pillow", "pyinstaller"]  # constraints.txt has their versions


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    possible = [HERE, "windows"] if HERE == "linux" else [HERE]
    parser.add_argument("system", nargs="?", default=HERE, choices=possible)
    system = parser.parse_args().system
    os.chdir(CHECKOUT)
    work, out = Path("build", system), Path("dist", system)
    shutil.rmtree(out, ignore_errors=True)
    for folder in (work, out):
        folder.mkdir(parents=True, exist_ok=True)
    freeze = ["-m", "PyInstaller", "-y", "--clean", "--log-level=WARN"]
    freeze += [f"--workpath={work}", f"--distpath={work}", "build.spec"]
    subprocess.run([*python_for(system, work), *freeze], check=True)
    processor = platform.machine().lower() if system == HERE != "windows" else "x64"
    stem = f"{COMMAND}-{VERSION}-{system}-{processor}"
    SYSTEMS[system].write_installers(work, out, stem)
    shutil.copy(work / COMMAND / RUNTIME_FOLDER / BILL_OF_MATERIALS, out / f"{stem}.cdx.json")
    write_checksums(out)
    for file in sorted(out.iterdir()):
        print(f"{file.stat().st_size / 2**20:6.1f} MiB  {file}")


def python_for(system: str, work: Path) -> list[str]:
    """The command of a Python for `system` that holds the pinned packages."""
    requirements = work / "requirements.txt"
    requirements.write_text("\n".join([*REQUIREMENTS, *_FREEZERS, ""]))
    if system != HERE:
        subprocess.run(["packaging/wine/setup.sh", requirements], check=True)
        return ["packaging/wine/python.sh"]
    # The build loads Qt, and reads the package's dependencies from the libraries that it finds.
    launcher = runpy.run_path("run.py")
    launcher["install_system_packages"](
        launcher["DRAWING_LIBRARIES"] | launcher["WINDOW_LIBRARIES"], {"dpkg-shlibdeps": "dpkg-dev"}
    )
    environment = work / "venv"
    python = environment / ("Scripts/python.exe" if system == "windows" else "bin/python")
    if not python.exists():
        venv.create(environment, with_pip=True, symlinks=system != "windows")
    install = ["-m", "pip", "install", "-q", "-r", str(requirements), "-c", "constraints.txt"]
    subprocess.run([python, *install], check=True)
    return [str(python)]


def write_checksums(folder: Path) -> None:
    """As `sha256sum --check` reads them."""
    lines = [
        f"{hashlib.sha256(file.read_bytes()).hexdigest()}  {file.name}\n"
        for file in sorted(folder.iterdir())
    ]
    (folder / "SHA256SUMS").write_text("".join(lines), newline="\n")


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as error:
        sys.exit(f"{error.cmd[0]} failed: its reason is above.")
    except FileNotFoundError as error:
        sys.exit(f"{error.filename or 'A tool'} is missing: see docs/building.md.")
