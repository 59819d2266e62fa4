import re
import shutil
import subprocess
import sys

import openpyxl
import pytest

from caries_desktop.cli import main
from caries_desktop.domain.settings import Settings
from caries_desktop.services.assess import assess
from caries_desktop.services.clinic import save_settings
from support.children import EXAMPLE_FILE, GOOD_HABITS, POOR_HABITS, read_rows, write_answers
from support.pdf import page_sizes, page_texts
from support.watching import Watched


@pytest.fixture
def run(tmp_path, capsys, qapp):
    def runner(command, children, out, *options):
        source = write_answers(tmp_path / "in.csv", children)
        status = main([command, str(source), "--out", str(tmp_path / out), *options])
        return status, capsys.readouterr().err

    return runner


def test_score_writes_the_documented_columns(run, tmp_path, pack):
    assert run("score", [POOR_HABITS], "out.csv") == (0, "")
    expected = assess(pack, POOR_HABITS)
    assert read_rows(tmp_path / "out.csv") == [
        {
            "child_id": "1",
            "risk": f"{expected.estimate.risk:.4f}",
            "band": "high",
            "action": "soon",
            "habits": ";".join(habit.id for habit in expected.habits),
            "risk_if_changed": f"{expected.estimate.risk_if_changed:.4f}",
            "problem": "",
        }
    ]


def test_a_bad_row_is_refused_and_the_rest_are_written(run, tmp_path):
    rows = [
        GOOD_HABITS | {"child_id": "007", "name": "Private Name", "shoe": "3"},
        GOOD_HABITS | {"child_id": "007", "name": "Private Name", "sex": "x", "toothache": "yes"},
        GOOD_HABITS | {"child_id": "9", "toothache": "a little"},
    ]
    status, said = run("score", rows, "out.csv")
    good, bad, unclear = read_rows(tmp_path / "out.csv")
    assert status == 1
    assert (good["child_id"], good["band"], good["problem"]) == ("007", "low", "")
    assert (bad["risk"], bad["band"], bad["action"]) == ("", "high", "urgent")
    assert bad["problem"] == "sex: 'x' is not allowed (use female, male)"
    assert unclear["action"] == "soon"
    assert "Ignored columns: shoe." in said
    assert "more than one row: 007." in said
    assert "Row 3 refused: sex" in said
    assert "Private Name" not in said


@pytest.mark.parametrize(("signs", "action"), [("no,yes", "soon"), ("no,no", "routine")])
def test_a_sign_pushed_aside_by_a_stray_comma_is_not_filed_as_routine(tmp_path, signs, action):
    source, out = tmp_path / "in.csv", tmp_path / "out.csv"
    source.write_text(f"age,tap_water,name,toothache,swelling\n8,yes,Pupil,,{signs}\n")
    assert main(["score", str(source), "--out", str(out)]) == 1
    assert [(row["risk"], row["action"]) for row in read_rows(out)] == [("", action)]


def test_an_id_never_becomes_a_formula(run, tmp_path):
    child = GOOD_HABITS | {"child_id": "=1+1"}
    run("score", [child], "out.xlsx")
    run("score", [child], "out.csv")
    cell = openpyxl.load_workbook(tmp_path / "out.xlsx").active["A2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")
    assert read_rows(tmp_path / "out.csv")[0]["child_id"] == "'=1+1"


def test_sensitive_answers_are_not_used_once_the_clinic_switches_them_off(run, tmp_path, home):
    children = [POOR_HABITS, POOR_HABITS | {"insurance": "none", "food_worry": "yes"}]
    run("score", children, "on.csv")
    save_settings(home, Settings(ask_sensitive=False))
    run("score", children, "off.csv")
    assert len({row["risk"] for row in read_rows(tmp_path / "on.csv")}) == 2
    assert len({row["risk"] for row in read_rows(tmp_path / "off.csv")}) == 1


@pytest.mark.parametrize(
    ("command", "out", "options", "cause"),
    [
        ("score", "in.csv", [], "is the input file"),
        ("score", "out.pdf", [], "must end in"),
        ("score", "absent/out.csv", [], "no folder"),
        ("score", "out.csv", ["--model", "nowhere"], "no model pack folder at nowhere"),
        ("sheets", "out.pdf", ["--paper", "a5"], "invalid choice"),
    ],
)
def test_nothing_done_gives_status_2_and_one_sentence(run, tmp_path, command, out, options, cause):
    status, said = run(command, [GOOD_HABITS], out, *options)
    assert (status, said.count("\n")) == (2, 1)
    assert cause in said
    assert [path.name for path in tmp_path.iterdir()] == ["in.csv"]


def test_an_output_that_cannot_be_replaced_leaves_nothing_behind(run, tmp_path):
    (tmp_path / "out.csv").mkdir()
    status, said = run("score", [GOOD_HABITS], "out.csv")
    assert (status, "could not be written" in said) == (2, True)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.csv", "out.csv"]


def test_sheets_skips_a_refused_row_unless_it_has_a_warning_sign(run, tmp_path):
    rows = [
        GOOD_HABITS | {"name": "First"},
        GOOD_HABITS | {"name": "Second", "age": "45"},
        {"name": "Third", "swelling": "yes"},
    ]
    status, _ = run("sheets", rows, "out.pdf", "--paper", "letter")
    first, third = page_texts(tmp_path / "out.pdf")
    assert status == 1
    assert "First" in first
    assert "Third" in third
    assert "See a dentist today" in third
    assert page_sizes(tmp_path / "out.pdf") == [(612, 792)] * 2


def test_sheets_follows_the_language_and_guidance_asked_for(run, tmp_path):
    run("sheets", [GOOD_HABITS], "out.pdf", "--language", "es", "--guidance", "uk")
    (text,) = page_texts(tmp_path / "out.pdf")
    assert "Nombre" in text
    assert "150 ml" in text


def test_score_loads_neither_qt_nor_the_training_stack(tmp_path):
    command = [sys.executable, "-X", "importtime", "-m", "caries_desktop", "score", EXAMPLE_FILE]
    done = subprocess.run([*command, "--out", tmp_path / "o.csv"], capture_output=True, text=True)
    assert done.returncode == 0
    assert "onnxruntime" in done.stderr
    assert not re.search(r"PySide6|sklearn|pandas|openpyxl", done.stderr)


@pytest.mark.skipif(not shutil.which("strace"), reason="needs strace to watch system calls")
@pytest.mark.parametrize(("command", "out"), [("score", "out.xlsx"), ("sheets", "out.pdf")])
def test_a_command_opens_no_connection_and_leaves_only_its_output(tmp_path, command, out):
    watched = Watched(tmp_path)
    arguments = watched.command(command, EXAMPLE_FILE, "--out", tmp_path / out)
    done = subprocess.run(arguments, env=watched.environment, capture_output=True)
    assert (done.returncode, done.stderr, (tmp_path / out).exists()) == (0, b"", True)
    assert watched.network_calls() == []
    assert watched.files_left() == []


def test_a_sign_with_a_remark_is_heard_and_loose_headings_are_understood(run, tmp_path):
    rows = [
        GOOD_HABITS | {"ID": "a1", "Child name": "First", "swelling": "Yes, left cheek"},
        GOOD_HABITS | {"ID": "a2", "Child name": "Second", "swelling": "a little"},
    ]
    run("score", rows, "out.csv")
    scored = [(row["child_id"], row["action"]) for row in read_rows(tmp_path / "out.csv")]
    assert scored == [("a1", "urgent"), ("a2", "soon")]
    run("sheets", rows, "out.pdf")
    first, second = page_texts(tmp_path / "out.pdf")
    assert "See a dentist today" in first
    assert "Second" in second
