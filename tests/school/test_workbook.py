import os

import openpyxl
import pytest

from caries_desktop.domain.progress import Cancelled
from caries_desktop.files.output import write_table


def test_text_stays_text_and_numbers_numbers(tmp_path):
    texts = ["=1+1", "007", "<b>&amp;</b>", " 김하나 ", "a\nb"]
    row = [*texts, 0.123456, 3, *[None] * 20, "last"]
    write_table(tmp_path / "t.xlsx", [f"h{n}" for n in range(28)], iter([row, ["bell\a"]]))
    sheet = openpyxl.load_workbook(tmp_path / "t.xlsx").active
    assert [(cell.value, cell.data_type) for cell in sheet[2][:5]] == [(t, "s") for t in texts]
    assert [sheet[at].value for at in ("F2", "G2", "AB2", "A3")] == [
        0.1235,
        3,
        "last",
        "bell_x0007_",
    ]
    assert (sheet["F2"].number_format, sheet["A1"].font.b, sheet.freeze_panes) == (
        "0.0000",
        True,
        "A2",
    )


@pytest.mark.parametrize("name", ["t.xlsx", "t.csv"])
def test_a_cancelled_export_leaves_the_earlier_file_and_nothing_else(tmp_path, name):
    def rows():
        yield ["Invented"]
        raise Cancelled

    (tmp_path / name).write_text("earlier")
    with pytest.raises(Cancelled):
        write_table(tmp_path / name, ["name"], rows())
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


def test_what_a_killed_export_left_goes_with_the_next_but_a_running_ones_file_stays(tmp_path):
    for name in (".caries-killed.part", ".caries-running.part", "download.part"):
        (tmp_path / name).write_text("Invented")
    for old in (".caries-killed.part", "download.part"):
        os.utime(tmp_path / old, (0, 0))
    write_table(tmp_path / "t.csv", ["name"], [])
    assert sorted(os.listdir(tmp_path)) == [".caries-running.part", "download.part", "t.csv"]
