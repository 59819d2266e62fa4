"""Each way of installing the last commit does the main job, far from the checkout.

These take minutes, so they run only when asked for: python run.py test -m installs
"""

import json
import os
import re
import shutil
import subprocess
import sys
import venv
import zipfile
from pathlib import Path

import pytest

from caries_desktop import cli
from support.pdf import page_texts

pytestmark = [
    pytest.mark.installs,
    pytest.mark.skipif(sys.platform != "linux", reason="the release workflow tests the others"),
]
CHECKOUT = Path(__file__).parents[2]
ANSWERS = CHECKOUT / "docs" / "example-answers.csv"


def run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clone")
    run("git", "clone", CHECKOUT, folder)
    return folder


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    folder = tmp_path_factory.mktemp("environment")
    venv.create(folder, with_pip=True, symlinks=True)
    return folder


@pytest.fixture
def install(environment):
    """The dependencies stay between tests, as they are slow to install."""

    def installed(source):
        run(environment / "bin/pip", "install", "-c", CHECKOUT / "constraints.txt", source)
        return environment / "bin/caries-desktop"

    yield installed
    run(environment / "bin/pip", "uninstall", "--yes", "caries-desktop")


@pytest.fixture(scope="module")
def frozen(clone, tmp_path_factory):
    """Made where the training stack is installed, which must not get in."""
    folder = tmp_path_factory.mktemp("frozen")
    places = ("--distpath", folder, "--workpath", folder / "work")
    run(sys.executable, "-m", "PyInstaller", *places, "build.spec", cwd=clone)
    return folder / "caries-desktop"


def check_main_job(program, folder):
    assert "4 of 4 checks passed" in run(program, "self-test", cwd=folder)
    shutil.copy(ANSWERS, folder / "answers.csv")
    run(program, "score", "answers.csv", "--out", "scores.csv", cwd=folder)
    assert cli.main(["score", str(ANSWERS), "--out", str(folder / "expected.csv")]) == cli.DONE
    assert (folder / "scores.csv").read_text() == (folder / "expected.csv").read_text()
    run(program, "sheets", "answers.csv", "--out", "sheets.pdf", "--language", "ko", cwd=folder)
    assert "Example Pupil" in page_texts(folder / "sheets.pdf")[1]


def test_the_wheel(clone, install, tmp_path):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, clone)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        names = set(archive.namelist())
    assert {name.split("/")[0] for name in names if "dist-info" not in name} == {"caries_desktop"}
    assert set(run("git", "ls-files", "caries_desktop", cwd=clone).split()) <= names
    assert "caries_desktop/docs/it-guide.md" in names
    check_main_job(install(wheel), tmp_path)


def test_a_git_url(clone, install, tmp_path):
    check_main_job(install(f"git+{clone.as_uri()}"), tmp_path)


def test_the_frozen_program(frozen, tmp_path):
    check_main_job(frozen / "caries-desktop", tmp_path)


def test_the_frozen_program_goes_through_the_windows_jobs(frozen, tmp_path, monkeypatch):
    """A module that the build leaves out may be missed only deep inside one of them."""
    monkeypatch.syspath_prepend(CHECKOUT / "benchmarks")
    import window_speed

    window_speed.prepare(tmp_path / "school", 1500)
    program = window_speed.with_jobs_inside(frozen / "caries-desktop", tmp_path / "program")
    assert "Check the model" in window_speed.measured([program], tmp_path / "school", 1)


def test_the_frozen_program_accounts_for_its_parts(frozen):
    runtime = frozen / "caries-runtime"
    bill = json.loads((runtime / "sbom.cdx.json").read_text())
    names = {component["name"] for component in bill["components"]}
    assert {"Python", "Qt", "SQLCipher", "numpy", "onnxruntime", "Pretendard"} <= names
    texts = {path.stem for path in (runtime / "caries_desktop/resources/licences").iterdir()}
    assert names - texts == {"PySide6_Essentials", "shiboken6", "Pretendard"}  # under other names
    unwanted = re.compile("(?i)sklearn|pandas|jax|mrmr|readline|VirtualKeyboard|Qt6?Network")
    assert not [file for _, _, files in os.walk(frozen) for file in files if unwanted.search(file)]
    assert len(list(runtime.rglob("qtbase_[ek][so].qm"))) == 2
