"""A labelled table, saved in the ways people save one, gives the clean table's children."""

import io
import os

import numpy as np
import pandas as pd
import pytest

from caries_desktop.training.cli import main
from caries_desktop.training.data.labelled import read_labelled
from support.training_data import children

LABEL = "untreated_decay"
COUNT = 200


def clean_table():
    random = np.random.default_rng(1)
    return (
        children(COUNT)
        .astype(str)
        .assign(
            fluoride=[f"{ppb / 1000:.3f}" for ppb in random.integers(1, 1500, COUNT)],
            floss=random.choice(["yes", "no"], COUNT),
            exam_weight=[f"{weight:.3f}" for weight in random.uniform(1, 90, COUNT)],
            cycle=["9"] * 140 + ["10"] * 60,
            race=["White", "Black"] * (COUNT // 2),
        )
    )


CLEAN = clean_table()


def csv(table, encoding="utf-8", sep=",", above=""):
    return (above + table.to_csv(index=False, sep=sep)).encode(encoding)


def xlsx(table, **options):
    content = io.BytesIO()
    table.to_excel(content, index=False, engine="openpyxl", **options)
    return content.getvalue()


def later_rows(change, *columns):
    table = CLEAN.copy()
    table.loc[100:, list(columns)] = table.loc[100:, list(columns)].map(change)
    return table


SAVED = {
    "decimal commas": csv(CLEAN.map(lambda text: text.replace(".", ",")), sep=";"),
    "UTF-16 with tabs": csv(CLEAN, "utf-16", sep="\t"),
    "Windows": csv(CLEAN.assign(name="José Muñoz"), "cp1252"),
    "Korean": csv(CLEAN.assign(name="김민지").replace({"yes": "예", "no": "아니요"}), "cp949"),
    "spaced headings": csv(CLEAN.rename(columns=lambda name: name.replace("_", " ").upper() + " ")),
    "joined headings": csv(CLEAN.rename(columns=lambda name: name.title().replace("_", ""))),
    "capitals": csv(later_rows(str.upper, "teeth_rating", "floss", "race")),
    "Y and N": csv(CLEAN.replace({"floss": {"yes": "Y", "no": "n"}, LABEL: {"1": "Y", "0": "N"}})),
    "8.0": csv(later_rows("{}.0".format, "age", LABEL, "cycle")),
    "8,00": csv(later_rows("{},00".format, "age", LABEL, "cycle"), sep=";"),
    "1e-3": csv(later_rows(lambda text: f"{float(text):.4E}", "fluoride", "exam_weight")),
    ".5": csv(later_rows(lambda text: text.lstrip("0"), "fluoride")),
    "named cycles": csv(CLEAN.assign(cycle="Wave " + CLEAN["cycle"])),
    "a title that names the label": csv(CLEAN, sep=";", above="Untreated decay\n\n"),
    "empty rows": csv(CLEAN).replace(b"\n", b"\n\n,,,\n"),
    "copies": csv(pd.concat([CLEAN, CLEAN[:30].map(str.upper)])),
    "a workbook with a margin": xlsx(pd.read_csv(io.BytesIO(csv(CLEAN))), startrow=3, startcol=2),
}


@pytest.fixture
def file_of(tmp_path):
    def write(content):
        (tmp_path / "table.csv").write_bytes(content)
        return tmp_path / "table.csv"

    return write


def read(path):
    return read_labelled(path, LABEL, None, None, print)


@pytest.mark.parametrize("way", SAVED)
def test_a_study_and_an_evaluation_get_the_clean_tables_children(file_of, capsys, way):
    def seen_in(content):
        path = file_of(content)
        data = read(path).data
        capsys.readouterr()
        assert main(["evaluate", str(path), "--json"]) == 0
        arrays = (data.rows, data.labels, data.periods, data.weights, data.groups)
        return data.names, *arrays, capsys.readouterr().out

    np.testing.assert_equal(seen_in(SAVED[way]), seen_in(csv(CLEAN)))


def test_the_clean_table_is_read_as_written(file_of):
    data = read(file_of(csv(CLEAN))).data
    assert (data.period_names, data.latest.sum()) == (("9", "10"), 60)
    assert list(data.weights) == list(map(float, CLEAN["exam_weight"]))
    assert data.only(["fluoride"]).rows[:, 0] == pytest.approx(CLEAN["fluoride"].astype(float))


def test_equal_rows_are_copies_only_where_a_column_tells_children_apart(file_of):
    table = children(COUNT).drop(columns="child_id")
    numbered = table.assign(pupil=range(1000, 1000 + COUNT))
    assert len(read(file_of(csv(pd.concat([table, table[:30]])))).data) == COUNT + 30
    labelled = read(file_of(csv(pd.concat([numbered, numbered[:30]]))))
    assert (len(labelled.data), list(labelled.left_out)) == (COUNT, ["pupil"])


def test_a_comma_that_could_mark_thousands_is_not_guessed(file_of):
    table = children(COUNT).assign(grams=[f"{2500 + nth // 4:,}" for nth in range(COUNT)])
    assert "comma in 2,500 could mark" in read(file_of(csv(table))).left_out["grams"]


def test_a_study_refuses_a_row_without_its_cycle_or_weight(file_of, capsys):
    table = CLEAN.copy()
    table.loc[0, "cycle"], table.loc[1, "exam_weight"] = "NA", "0"
    path = file_of(csv(table).replace(b"child-2,", b"child,2,,"))
    labelled = read(path)
    assert capsys.readouterr().out.splitlines() == [
        "Row 2 is refused: cycle is blank.",
        "Row 3 is refused: exam_weight must be a number above 0, not '0'.",
        "Row 4 is refused: the row has more cells than there are headings.",
    ]
    assert labelled.data.period_names == ("9", "10")
    assert list(labelled.data.weights) == list(map(float, CLEAN["exam_weight"][3:]))
    assert main(["evaluate", str(path)]) == 1
    assert capsys.readouterr().out.startswith(f"{COUNT - 1} children")


def test_evaluate_names_what_it_passes_over(file_of, capsys):
    table = CLEAN.copy()
    table.loc[0, LABEL] = ""
    table.loc[1, "age"] = ""  # no estimate, but not among the ages asked for
    assert main(["evaluate", str(file_of(csv(table))), "--ages", "1-19"]) == 0
    assert capsys.readouterr().err.splitlines() == [
        "Rows dropped for having no label, no answers, or an earlier copy: 1.",
        "Ignored columns: fluoride, floss.",
    ]


BROKEN = {
    "Rows 2 and 202 of table.csv differ": csv(pd.concat([CLEAN, CLEAN[:1].assign(floss="")])),
    "two columns called Exam Weight": csv(CLEAN.assign(**{"Exam Weight": 1})),
    "is damaged": xlsx(CLEAN)[:5000],
    "neither CSV text": b"%PDF-1.4\n" + bytes(range(256)),
    "no children": csv(CLEAN[:0]),
    "more cells than there are headings": b"q1,q2,untreated_decay\n1,2,5,yes\n",
}


@pytest.mark.parametrize("command", ["study", "evaluate"])
@pytest.mark.parametrize("cause", BROKEN)
def test_a_broken_table_gets_one_sentence(file_of, tmp_path, capsys, command, cause):
    options = ["--out", str(tmp_path / "out")] if command == "study" else []
    assert main([command, str(file_of(BROKEN[cause])), *options]) == 2
    (sentence,) = capsys.readouterr().err.splitlines()
    assert cause in sentence


@pytest.mark.parametrize("blocked", ["out", "out/figures"])
@pytest.mark.parametrize("cause", ["is a file", "cannot be written"])
def test_an_unusable_output_folder_is_refused_before_any_work(
    file_of, tmp_path, capsys, blocked, cause
):
    path = tmp_path / blocked
    path.parent.mkdir(exist_ok=True)
    if cause == "is a file":
        path.touch()
    else:
        path.mkdir(mode=0o500)
        if os.access(path, os.W_OK):
            pytest.skip("this user may write anywhere")
    assert main(["study", str(file_of(csv(CLEAN))), "--out", str(tmp_path / "out")]) == 2
    (sentence,) = capsys.readouterr().err.splitlines()
    assert f"{path} {cause}" in sentence
