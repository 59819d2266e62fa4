import codecs
import csv
import io

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from caries_desktop.domain.answers import BadAnswer, parse_answer
from caries_desktop.domain.errors import UserError
from caries_desktop.domain.language import LANGUAGE_NAMES, translator
from caries_desktop.domain.survey import Item, Number, standard_survey
from caries_desktop.files.answer_files import read_answer_file
from caries_desktop.files.output import write_table
from support.children import EXAMPLE_FILE

SURVEY = standard_survey()
CLEAN = EXAMPLE_FILE.read_text(encoding="utf-8")


@pytest.fixture
def read(tmp_path):
    def reader(content, name="answers.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_answer_file(tmp_path / name, SURVEY)

    return reader


def children(file):
    return [(row.child_id, row.name, row.answers, row.problem) for row in file.rows]


def workbook(*sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    book.save(stream := io.BytesIO())
    return stream.getvalue()


FORMS = {
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "spaces after commas": CLEAN.replace(",", ", "),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "a title and empty rows": 'Autumn "check", by age\n\n' + CLEAN.replace("\n", "\n,,\n"),
    "capital headings": CLEAN.replace("child_id,name,age", "Child ID,NAME, Age "),
    "Y and N": CLEAN.replace(",yes", ",Y").replace(",no", ",N"),
    "8.0 for 8": CLEAN.replace(",8,", ",8.0,"),
    "a repeated heading row": CLEAN.replace("003,", CLEAN.splitlines()[0] + "\n003,"),
    "byte-order mark": codecs.BOM_UTF8 + CLEAN.encode(),
    "Windows": CLEAN.encode("cp1252"),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "workbook": saved(workbook([["Notes"]], [["Title"], [], *csv.reader(CLEAN.splitlines())])),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_file_as_people_save_it_reads_like_the_clean_one(read, form):
    clean = children(read(CLEAN))
    assert (clean[3][:2], clean[1][2]["age"]) == (("004", "Example Zoë"), "8")
    assert children(read(FORMS[form])) == clean


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *((name, "cp949") for name in ("김민준", "이서연", "박", "남궁 하늘")),
        *(
            (name, "cp1252")
            for name in (
                "José Muñoz",
                "Ángel",
                "Ángel Álvarez",
                "Núñez",
                "Ibáñez",
                "Zoë",
                "Iñaki",
                "Müller",
                "ÑÚÑEZ",
            )
        ),
        *((name, "utf-8") for name in ("José", "김민준", "Ñ", "Nguyễn", "Zoë 김")),
    ],
)
@pytest.mark.parametrize("others", [0, 300, 30_000])
def test_names_survive_windows_and_korean_encodings(read, name, encoding, others):
    text = "name,age,teeth_rating\n" + "Example,7,good\n" * others + f"{name},8,fair\n"
    assert read(text.encode(encoding)).rows[-1].name == name


@pytest.mark.parametrize(
    ("item", "text", "answer"),
    [
        ("teeth_rating", " Very Good ", "very_good"),
        ("teeth_rating", "very-good", "very_good"),
        ("last_visit", "6 to 12 months", "6_to_12_months"),
        ("insurance", "None", "none"),
        ("sex", "F", "female"),
        ("toothache", "TRUE", "yes"),
        ("toothache", "0", "no"),
        ("toothache", "1,00", "yes"),
        ("toothache", "Don\u2019t know", None),
        ("toothache", "N/A", None),
        ("brushing", "5", "3"),
        ("brushing", "3 or more", "3"),
        ("age", "8,0", "8"),
        ("brushing", "3_or_more", "3"),
        ("toothache", "S", "yes"),
        ("toothache", "네", "yes"),
        ("sex", "여", "female"),
        ("sex", "Female (F)", "female"),
        ("age", "8\u200b", "8"),
        ("filled_teeth", "14", "9"),
    ],
)
def test_spellings(item, text, answer):
    assert parse_answer(SURVEY.by_id[item], text) == answer


@pytest.mark.parametrize("text", [".5", "0.5", "0,50", "5e-1"])
def test_a_fraction_may_be_written_as_any_program_saves_it(text):
    item = Item("dose", "background", "", "", "", number=Number(0, 1, whole=False))
    assert parse_answer(item, text) == "0.5"


@pytest.mark.parametrize("language", LANGUAGE_NAMES)
def test_the_wizards_own_words_are_accepted_in_every_language(read, language):
    _ = translator(language)
    for item in SURVEY.items:
        assert parse_answer(item, _("Don't know")) is None
        for option in item.choices:
            assert parse_answer(item, _(option.label)) == option.value
    file = read(f"{_('Name')},{_('Age')},{_('Toothache')}\nA,8,{_('Yes')}\n")
    assert children(file) == [("1", "A", {"age": "8", "toothache": "yes"}, "")]


@pytest.mark.parametrize(
    ("item", "text"),
    [
        *(("age", text) for text in ("0", "20", "8.5", "-8", "8+", "1,000", "inf", "1e2", "1/2")),
        *(("brushing", text) for text in ("-1", "- 1", "1-2", "2+", "twice")),
        ("school_breakfasts", "6"),
        ("filled_teeth", "99"),
        ("sex", "1"),
        ("teeth_rating", "2"),
        ("toothache", "2"),
    ],
)
def test_an_unclear_answer_is_refused_by_column_and_value(item, text):
    with pytest.raises(BadAnswer) as refusal:
        parse_answer(SURVEY.by_id[item], text)
    assert str(refusal.value).startswith(f"{item}: '{text}' is not allowed (use ")


def test_a_workbook_keeps_the_leading_zeros_that_it_shows(read):
    book = workbook([["child_id", "age"], [42, 8.0]])
    book.worksheets[0]["A2"].number_format = "00000"
    assert children(read(saved(book), "a.xlsx")) == [("00042", "", {"age": "8"}, "")]


def test_m_beside_h_is_a_girl(read):
    def sexes(*column):
        return [row.answers.get("sex") for row in read("\n".join(["sex", *column])).rows]

    assert sexes("M", "H", "m") == ["female", "male", "female"]
    assert sexes("M", "F", "H") == ["male", "female", None]
    assert sexes("M", "Girl", "H") == ["male", "female", None]
    assert sexes(*"M" * 29, "H") == [*["male"] * 29, None]


def test_a_tiny_measurement_is_read_and_offered():
    item = Item("lead", "background", "", "", "", number=Number(0, 1, whole=False))
    assert {parse_answer(item, text) for text in ("2.5E-05", "0,000025")} == {"2.5e-05"}
    assert item.offers("2.5e-05")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_row_cut_off_by_the_files_end_is_refused_but_a_short_one_is_not(read, encoding):
    def problems(text):
        return [row.problem for row in read(f"age,sex,toothache\n{text}".encode(encoding)).rows]

    assert problems("7,male,no\n8,male") == ["", "the file ends part-way through this row"]
    assert problems("7,male,no\n8,male\n") == problems("7,male\n8,male") == ["", ""]


def test_a_formula_that_was_never_worked_out_is_not_taken_for_a_blank(read):
    (row,) = read(saved(workbook([["name", "toothache"], ["=A&B", "=1>0"]])), "a.xlsx").rows
    assert (row.name, row.problem[:18]) == ("=A&B", "toothache: '=1>0' ")


def test_a_row_shifted_by_a_stray_comma_is_refused(read):
    (row,) = read("name,age,brushing\nPupil, 2,8,1\n").rows
    assert "more cells" in row.problem


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no row of column headings"),
        ("a,b\n1,2\n", "no row of column headings"),
        ("child_id,name\n1,A\n", "no column for any question"),
        ("age,sex\n", "no children"),
        ("age,Age\n1,2\n", "two columns for age"),
        ('name,age\nA,7\n"B,8\nC,9\n', "quotation mark .* row 3"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "neither CSV"),
        (b"\xd0\xcf\x11\xe0" + bytes(99), "password-protected"),
        (FORMS["workbook"][:-300], "damaged"),
        (saved(workbook([["age"], [7]], [["age"], [8]])), "more than one sheet"),
        (saved(workbook([["age", "sex", "name"], [7]], [["age", "sex"], [8]])), "than one sheet"),
        ("name,age\nZoë,7\n".encode("utf-16")[:-1], "cut short"),
        ("name,age\nZoë,7\n".encode() + "René,8\n".encode("cp1252"), "mixes text encodings"),
        ("age,name\n7," + "x" * 10_001, "10,000 characters"),
        ("age" + ",x" * 999 + "\n7" * 7_000, "6,000,000 cells"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(read, content, cause):
    with pytest.raises(UserError, match=f"answers.csv .*{cause}"):
        read(content)


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
@given(name=st.text("=+-@'\",;<>&0aé김 ", min_size=1, max_size=12).filter(lambda t: t == t.strip()))
def test_text_that_is_written_reads_back_the_same(tmp_path_factory, suffix, name):
    path = tmp_path_factory.mktemp("round-trip") / f"table{suffix}"
    write_table(path, ["name", "age"], [[name, 8]])
    assert read_answer_file(path, SURVEY).rows[0].name == name
