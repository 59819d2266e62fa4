import random
import zipfile
from datetime import date, timedelta
from pathlib import Path

import openpyxl
import pytest
from msgspec.structs import replace

from caries_desktop.cli import main
from caries_desktop.domain.child import Child
from caries_desktop.domain.language import translator
from caries_desktop.domain.progress import Cancelled, unwatched
from caries_desktop.domain.roster import guess_columns
from caries_desktop.domain.school import Assessed, Consent
from caries_desktop.domain.settings import Settings
from caries_desktop.files.roster_bundles import roster_table
from caries_desktop.files.rosters import read_roster
from caries_desktop.services.answer_import import import_answers
from caries_desktop.services.demo import invented_pupils
from caries_desktop.services.exports import export_pupils
from caries_desktop.services.roster import begin_next_year, preview_roster
from caries_desktop.services.school_day import pupil
from support.children import POOR_HABITS, write_answers
from support.school import enrol, write_roster

SAMPLES = Path(__file__).parents[3] / "shared" / "rosters"
ADA = "007,Ada,Demo,2019-04-23,female,1,1A"


@pytest.fixture
def roster(tmp_path, capsys):
    def run(source, *options, encoding="utf-8"):
        path = source
        if isinstance(source, str):
            (path := tmp_path / "roster.txt").write_text(source, encoding=encoding)
        status = main(["roster", str(path), *options])
        out, err = capsys.readouterr()
        return status, out.splitlines()[1:], err

    return run


@pytest.mark.parametrize(
    "text",
    [
        "Student_Number\tFirst_Name\tLast_Name\tDOB\tGender\tGrade_Level\tHome_Room\tEnroll_Status\n"
        "007\tAda\tDemo\t04/23/2019\tF\t1\t1A\t0\n8\tBen\tDemo\tNULL\tM\t1\t1A\t2",
        "student.studentNumber,student.firstName,student.lastName,student.birthdate,"
        "student.gender,student.grade,Homeroom\n007,Ada,Demo,4/23/19 0:00,F,01,1A",
        "Class list\n\nadno;Legal Forename;Legal Surname;DOB;Gender;Year;Reg\n"
        "007;Ada;Demo;23 April 2019;Female;Year 1;1A",
        "ID,Name,,DOB,Sex,Grade,Class\n,Last,First\n007,Demo,Ada,2019-04-23,F,1,1A",
        'ID,Name,Date of birth,Sex,Grade,Class,Password\n007,"Demo, Ada",43578,girl,1st,1A,x',
    ],
)
def test_each_system_gives_the_same_pupil(roster, text):
    assert roster(text)[:2] == (0, [ADA])


def test_a_korean_roster_and_its_national_ids(roster):
    text = "학년,반,번호,성명,학생개인번호,성별,생년월일,주민등록번호\n"
    text += "1,2,3,홍길동,01,남,2019.04.23.,190423-3000000"
    assert roster(text, encoding="cp949")[:2] == (0, ["01,길동,홍,2019-04-23,male,1,2"])


def test_spanish_initials_and_an_id_that_a_spreadsheet_rounded(roster):
    status, rows, cause = roster("matrícula,nombre,sexo\n1,Ada,M\n2,Ben,H\n2.01904E+11,Cal,H\n")
    assert (status, rows) == (1, ["1,Ada,,,female,,", "2,Ben,,,male,,"])
    assert "rounded the id" in cause


def test_a_pupils_row_is_not_taken_for_the_headings(roster):
    assert len(roster(",Name,Type\n0,Ada Demo,Student\n1,Ben Demo,Student\n")[1]) == 2


def test_a_sheet_of_staff_is_no_second_roster(roster, tmp_path):
    book = openpyxl.Workbook()
    for row in (["Name", "Grade", "Class"], ["Ada Demo", 1, "1A"]):
        book.active.append(row)
    book.create_sheet().append(["Grade", "Class", "Teacher"])
    book.save(tmp_path / "r.xlsx")
    assert roster(tmp_path / "r.xlsx")[:2] == (0, [",Ada,Demo,,,1,1A"])


def test_footers_are_refused_and_unread_columns_named(roster):
    status, rows, causes = roster(
        "Child's Name,Student #,Curso,Bus\nTeacher: Example,,,\n"
        "Ada Demo,007,1º,9\nTotal pupils 1,,,\n"
    )
    assert (status, rows) == (1, ["007,Ada,Demo,,,1,"])
    assert (causes.count("footer"), causes.splitlines()[0]) == (2, "Ignored columns: Bus.")


def test_merged_cells_count_for_each_row_and_join_two_rows_of_headings(roster, tmp_path):
    book = openpyxl.Workbook()
    for row in (["Name", "", "Class"], ["First", "Last"], ["Ada", "Demo", "1A"], ["Ben", "Demo"]):
        book.active.append(row)
    book.active.append(["Cal", "Demo"])
    for cells in ("A1:B1", "C1:C2", "C3:C4"):
        book.active.merge_cells(cells)
    book.save(tmp_path / "r.xlsx")
    assert roster(tmp_path / "r.xlsx")[1] == [",Ada,Demo,,,,1A", ",Ben,Demo,,,,1A", ",Cal,Demo,,,,"]


def test_class_lists_numbered_from_one_do_not_turn_one_child_into_another(records, tmp_path):
    ash = Child(given_name="Ava", family_name="Ash", pupil_id="1", school="Other")
    enrol(records, tmp_path, [ash])
    assert list(enrol(records, tmp_path, [replace(ash, family_name="Cedar")]).rejected) == [2]
    assert enrol(records, tmp_path, [replace(ash, family_name="Ash Cedar")]).updated == 1


def test_date_order_is_decided_for_the_column_or_asked(roster):
    text = "id,name,dob\n1,Ada Demo,04/05/2019\n"
    status, _rows, cause = roster(text)
    assert status == 2 and "--date-order" in cause
    assert "2019-04-05" in roster(text, "--date-order", "mdy")[1][0]
    assert "2019-05-04" in roster(text + "2,Ben Demo,23/04/2019")[1][0]


def test_every_rejected_row_has_its_reason(roster):
    status, rows, causes = roster(
        "id,name,dob\n1,A B,\n1,C D,\n2,,\n3,E F,2019-02-30\n4,G H,2999-01-01"
    )
    assert (status, len(rows)) == (1, 1)
    expected = ["repeats the id", "no name", "cannot be read", "after today"]
    assert all(words in line for words, line in zip(expected, causes.splitlines(), strict=True))


def test_a_oneroster_zip(roster, tmp_path):
    files = {
        "users": "sourcedId,status,role,givenName,familyName,grades\n007,,student,Ada,Demo,01\n"
        "8,,teacher,T,Demo,\n9,tobedeleted,student,Ben,Demo,KG",
        "demographics": "sourcedId,birthDate,sex\n007,2019-04-23,female",
        "classes": "sourcedId,title,classType\nm,Maths,scheduled\nh,1A,homeroom",
        "enrollments": "sourcedId,classSourcedId,userSourcedId\n1,m,007\n2,h,007",
    }
    with zipfile.ZipFile(tmp_path / "r.zip", "w") as archive:
        for name, text in files.items():
            archive.writestr(f"export/{name}.csv", text)
    skipped = "Skipped staff and guardians: 1. Leavers: 1.\n"
    assert roster(tmp_path / "r.zip") == (0, [ADA], skipped)


@pytest.mark.skipif(not SAMPLES.exists(), reason="the vendors' sample rosters are not here")
@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("school-data-sync/v1_100", 86),
        ("school-data-sync/v2.1", 4),
        ("earthmover/students_anytown.csv", 1199),
    ],
)
def test_vendors_samples(roster, name, count):
    status, rows, _causes = roster(SAMPLES / name)
    assert (status, len(rows)) == (0, count)
    assert "P@ss" not in "".join(rows)


def test_importing_again_updates_by_id_but_never_swaps_a_child(records, tmp_path):
    first, second, third, _fourth = invented_pupils(4)
    stranger = replace(third, given_name="Some", family_name="Body")
    done = enrol(
        records, tmp_path, [replace(first, class_name="1B", birth_date=None), second, stranger]
    )
    assert (done.added, done.updated, done.unchanged, list(done.rejected)) == (0, 1, 1, [4])
    assert records.child(1) == replace(first, class_name="1B")
    assert enrol(records, tmp_path, [first], whole_school=True).left == 3


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx"])
@pytest.mark.parametrize("seed", range(5))
def test_export_then_import_is_the_same(records, tmp_path, name, seed):
    chance = random.Random(seed)
    pieces = [*"=+-@'\",;|<>&\\é김0a", "<b>", "_x0041_", "1+1", "TRUE", "1e3", "x y", "N" * 60]

    def odd():
        return "".join(chance.choices(pieces, k=chance.randint(2, 3)))

    for key, child in records.children().items():
        born = date(2008, 1, 1) + timedelta(chance.randrange(6000))
        texts = {field: odd() for field in ("given_name", "family_name", "class_name")}
        records.add(key, replace(child, birth_date=born, pupil_id=f"{odd()}{key}", **texts))
    export_pupils(records, tmp_path / name)
    assert set(preview_roster(tmp_path / name, None).pupils.values()) == set(
        records.children().values()
    )


def test_answers_from_a_spreadsheet_go_by_id(records, tmp_path, pack):
    rows = [{"child_id": number} | POOR_HABITS for number in ("1", "000002", "2", "99")]
    path = write_answers(tmp_path / "answers.csv", rows)
    done = import_answers(records, path, "Demo School", pack, Settings(), unwatched)
    saved, rejected = done.saved, done.rejected
    assert (saved, list(rejected)) == (1, [3, 4, 5])
    assert records.latest(Assessed)[1].entry.assessment.estimate


def test_a_no_outlasts_the_year_and_a_yes_does_not(records):
    records.add(1, Consent(True))
    records.add(2, Consent(False))
    begin_next_year(records)
    assert [pupil(records, key).consent for key in (1, 2)] == [None, False]


@pytest.mark.parametrize("name", ["roster.csv", "roster.xlsx"])
def test_cancel_stops_the_reading_partway(tmp_path, name):
    path, calls = write_roster(tmp_path / name, invented_pupils(100)), []

    def cancel_at_the_tenth(done, total):
        calls.append(done)
        if len(calls) % 10 == 0:
            raise Cancelled

    with pytest.raises(Cancelled):
        roster_table(path, cancel_at_the_tenth)
    table = roster_table(path)
    with pytest.raises(Cancelled):
        read_roster(table, guess_columns(table.headings), progress=cancel_at_the_tenth)
    assert len(calls) == 20


def test_a_no_in_a_spreadsheet_is_recorded_and_never_undone(records, tmp_path, pack):
    records.prefer(consent_rule="opt_out")
    records.add(4, Consent(False))
    (path := tmp_path / "answers.csv").write_text(
        "child_id,Consent,toothache\n1,N,\n2,no,perhaps\n3,yes,no\n4,yes,no"
    )
    done = import_answers(records, path, "Demo School", pack, Settings(), unwatched)
    saved, rejected = done.saved, done.rejected
    assert [pupil(records, key).consent for key in (1, 2, 3, 4)] == [False, False, True, False]
    assert (saved, list(rejected)) == (2, [3])
    assert "'perhaps' is not allowed" in str(rejected[3])
    spanish = rejected[3].worded(translator("es"))
    assert "'perhaps'" in spanish
    assert "not allowed" not in spanish
