import numpy as np
import pandas as pd
import pytest

from caries_desktop.files.answer_files import read_answer_file
from caries_desktop.training.candidates import candidate_survey
from caries_desktop.training.cli import main
from caries_desktop.training.nhanes.tables import read_nhanes_table
from support.training_data import shared, xpt

NAN = np.nan
FOOD_COLUMNS = ["SEQN", "DR1IFDCD", "DR1IGRMS", "DR1ISUGR", "DR1_020", "DR1_030Z"]


def exam(*mouths):
    """Sound mouths, but for the given codes."""
    sound = {"OHDDESTS": 1, "OHX03SE": "0", "OHX14SE": "9"}
    for tooth in range(1, 33):
        for suffix, code in (("TC", 2), ("CTC", "S"), ("CSC", ""), ("RTC", "")):
            sound[f"OHX{tooth:02}{suffix}"] = code
    return pd.DataFrame([{"SEQN": nth, **sound, **mouth} for nth, mouth in enumerate(mouths, 1)])


def people(count):
    return pd.DataFrame({"SEQN": range(1, count + 1), "RIDAGEYR": 8, "WTMECPRP": 2.5})


def table(**columns):
    return pd.DataFrame({"SEQN": [1, 2, 3], **columns})


def cohort_of(folder, tables):
    for name, rows in tables.items():
        if name.endswith(".csv"):
            rows.to_csv(folder / name, index=False)
        else:
            (folder / name).write_bytes(xpt(rows))
    assert main(["cohort", str(folder), "--out", str(folder / "out.csv")]) == 0
    return pd.read_csv(folder / "out.csv", dtype=str, keep_default_na=False).to_dict("list")


def test_counts_match_the_published_ones(tmp_path, capsys):
    out = tmp_path / "cohort.csv"
    assert main(["cohort", str(shared("nhanes", "tables")), "--out", str(out)]) == 0
    assert capsys.readouterr().out.splitlines() == [
        "2011-2012: 3,528 children, 614 with untreated decay (weighted, ages 2-19: 16.1%)",
        "2013-2014: 3,762 children, 657 with untreated decay (weighted, ages 2-19: 18.0%)",
        "2015-2016: 3,658 children, 496 with untreated decay (weighted, ages 2-19: 13.0%)",
    ]
    rows = read_answer_file(out, candidate_survey()).rows
    assert not [row.problem for row in rows if row.problem]
    assert len({name for row in rows for name in row.answers}) >= 40


@pytest.mark.parametrize("name", ["DEMO_I", "OHQ_I", "SMQFAM_I"])
def test_cdcs_xpt_reads_as_its_csv_does(name):
    from_xpt = read_nhanes_table(shared("nhanes", "xpt", f"{name}.xpt.gz"))
    from_csv = read_nhanes_table(shared("nhanes", "tables", f"{name}.csv.xz"))
    pd.testing.assert_frame_equal(from_xpt, from_csv, check_dtype=False, atol=0)


@pytest.mark.parametrize(
    ("names", "filled", "decayed", "both"),
    [
        (("DEMO_G.csv", "OHXDEN_G.csv"), ("Z", "6", ""), ("K", "01", ""), ("Z", "06", "")),
        (("P_DEMO.XPT", "P_OHXDEN.XPT"), ("F", "1", ""), ("K", "-5", ""), ("Z", "-5", "F")),
    ],
)
def test_a_filling_counts_alike_in_both_codings_decayed_or_not(
    tmp_path, names, filled, decayed, both
):
    teeth = [
        dict(zip(("OHX03CTC", "OHX03CSC", "OHX03RTC"), codes, strict=True))
        for codes in (filled, decayed, both)
    ]
    others = [{"OHX04CTC": "J"}, {"OHX04CTC": "E", "OHX03SE": "12"}, {"OHDDESTS": 2}]
    found = cohort_of(tmp_path, dict(zip(names, (people(6), exam(*teeth, *others)), strict=True)))
    assert found["untreated_decay"] == ["0", "1", "1", "1", "0"]
    assert found["filled_teeth"] == ["1", "0", "1", "0", "0"]
    assert found["extracted_teeth"] == found["sealed_teeth"] == ["0", "0", "0", "0", "1"]


def test_answers_of_the_2017_release(tmp_path):
    foods = pd.DataFrame(
        [
            (1, 92410310, 360, 38, 54_000, 6),  # soda, twice at one time
            (1, 92410310, 360, 38, 54_000, 6),
            (1, 53206000, 30, 12, 75_600, 13),  # a cookie at 21:00
            (2, 92410320, 360, 0, 80_000, 7),  # diet soda
            (2, 94000100, 200, 0, 30_000, 1),
        ],
        columns=FOOD_COLUMNS,
    )
    dental = table(OHQ030=[7, 5, 77], OHQ848G=[1, 3, 1], OHQ848Q=[5, NAN, 99])
    found = cohort_of(
        tmp_path,
        {
            "P_DEMO.xpt": people(3),
            "P_OHXDEN.xpt": exam({}, {}, {}),
            "P_OHQ.xpt": dental.assign(OHQ555Q=[18, 9, 9999], OHQ555U=[1, 2, NAN]),
            "P_HIQ.xpt": table(HIQ011=[1, 1, 2], HIQ032A=[1, NAN, NAN]),
            "P_SMQFAM.csv": table(SMD460=[0, 2, 999]),
            "P_DBQ.csv": table(DBQ400=[2, 1, 1], DBD411=[NAN, 4, 9999]),
            "P_DR1IFF.xpt": foods,
            "P_ECQ.xpt": table(ECD010=[14, 30, 9999], ECQ020=[1, 2, 9]),
        },
    )
    expected = {
        "cycle": ["2017-2020"] * 3,
        "exam_weight": ["2.5000"] * 3,
        "last_visit": ["never", "over_2_years", ""],
        "brushing": ["3", "0", ""],
        "brushing_start_age": ["1", "6", ""],
        "insurance": ["private", "public", "none"],
        "smoker_at_home": ["no", "yes", ""],
        "school_breakfasts": ["0", "4", ""],
        "sugary_drinks": ["1", "0", ""],
        "sugary_snacks": ["2", "0", ""],
        "late_sugar": ["yes", "no", ""],
        "tap_water": ["no", "yes", ""],
        "mother_age": ["14", "30", ""],
        "smoked_in_pregnancy": ["yes", "no", ""],
    }
    assert {name: found[name] for name in expected} == expected


def foods_coded(*codes):
    rows = [(child, code, 200, 0, 30_000, 1) for child, code in enumerate(codes, 1)]
    return pd.DataFrame(rows, columns=FOOD_COLUMNS)


@pytest.mark.parametrize(
    ("topic", "rows", "item", "expected"),
    [
        ("ECQ", table(ECD070A=[1, 13, 9999]), "birth_weight", ["3", "11", ""]),
        (
            "OHQ",
            table(OHQ565=[2, 9, 2], OHQ580=[2, 1, 9]),
            "fluoride_supplement",
            ["no", "yes", ""],
        ),
        ("OHQ", table(OHQ566=[2, 1, 9]), "fluoride_supplement", ["no", "yes", ""]),
        (
            "OHQ",
            table(OHQ555G=[2, 1, 9], OHQ560Q=[NAN, 30, NAN], OHQ560U=[NAN, 1, NAN]),
            "toothpaste_start_age",
            ["6", "2", ""],
        ),
        # Apple juice for babies, mango nectar, juice with water.
        ("DR1IFF", foods_coded(67202000, 64204010, 67260000), "juice", ["1", "0", "0"]),
        # Plain, for babies, sweetened.
        (
            "DR1IFF",
            foods_coded(94100100, 94300100, 94100200),
            "bottled_water",
            ["yes", "yes", "no"],
        ),
    ],
)
def test_a_candidate_item_follows_the_codebook(tmp_path, topic, rows, item, expected):
    examined = {"DEMO_H.csv": people(3), "OHXDEN_H.csv": exam({}, {}, {})}
    assert cohort_of(tmp_path, examined | {f"{topic}_H.csv": rows})[item] == expected


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({}, "has no NHANES table"),
        ({"DEMO_I.csv": "SEQN\n1"}, "lacks OHXDEN_I"),
        ({"DEMO_I.xpt": "<html>", "OHXDEN_I.csv": "SEQN\n1"}, "DEMO_I.xpt is damaged"),
        ({"DEMO_I.csv": "SEQN\n1", "OHXDEN_I.csv": "SEQN\n1"}, "lack the variable 'RIDAGEYR'"),
        (
            {"DEMO_I.csv": "SEQN,RIDAGEYR,RIAGENDR\n1,8,Male", "OHXDEN_I.csv": "SEQN\n1"},
            "not words",
        ),
    ],
)
def test_names_what_is_wrong_with_the_tables(tmp_path, capsys, files, cause):
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    assert main(["cohort", str(tmp_path), "--out", str(tmp_path / "out.csv")]) == 2
    assert cause in capsys.readouterr().err
