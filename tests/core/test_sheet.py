from datetime import date

import numpy as np
import pytest
from PySide6.QtCore import QSizeF

from caries_desktop.domain.language import LANGUAGE_NAMES
from caries_desktop.domain.settings import Settings
from caries_desktop.services.advise import sheet_for
from caries_desktop.services.assess import assess
from caries_desktop.ui.fonts import load_fonts
from caries_desktop.ui.paper.canvas import FittedPage, Typesetter
from caries_desktop.ui.paper.output import page_size, save_pdf
from caries_desktop.ui.paper.sheet_page import BODY, sheet_page
from support.children import EVERYTHING_WRONG, GOOD_HABITS, POOR_HABITS
from support.pdf import page_pixels, page_sizes, page_texts

SIZES = {"a4": (595, 842), "letter": (612, 792)}


@pytest.fixture
def compose(pack, qapp):
    load_fonts()
    return lambda answers, name="Example", **settings: sheet_for(
        assess(pack, answers), name, date(2027, 3, 4), pack.survey, Settings(**settings)
    )


@pytest.fixture
def printed(tmp_path):
    def text_of(sheet, paper="a4"):
        save_pdf([sheet_page(sheet)], paper, tmp_path / "sheet.pdf")
        (text,) = page_texts(tmp_path / "sheet.pdf")
        return text

    return text_of


def test_the_sheet_holds_everything_a_family_needs(compose, printed):
    sheet = compose(
        POOR_HABITS | {"brushing": "1"}, clinic_name="Example Clinic", clinic_contact="555 0100"
    )
    text = printed(sheet)
    wanted = [
        *("Example", "March", "Book a dental check soon", sheet.result.chance.headline),
        *("Usual at age 8", "High chance", "Sealants", "Example Clinic", "555 0100"),
        *(words for goal in sheet.goals for words in (goal.goal, goal.step)),
    ]
    assert [words for words in wanted if words not in text] == []
    assert [goal.id for goal in sheet.goals] == [h.id for h in sheet.result.habits[:3]]


@pytest.mark.parametrize("paper", SIZES)
@pytest.mark.parametrize("language", LANGUAGE_NAMES)
def test_the_worst_case_is_one_legible_grey_page(compose, printed, tmp_path, paper, language):
    sheet = compose(
        EVERYTHING_WRONG | {"smoker_at_home": "no", "tap_water": "yes", "brushing": "2"},
        "Wolfeschlegelstein " * 20,
        sheet_language=language,
        guidance="uk",
        clinic_name="Clinic name " * 30,
        clinic_contact="Long address " * 40,
    )
    assert sheet.result.chance
    assert sheet.small_print[-8:] in printed(sheet, paper)
    assert page_sizes(tmp_path / "sheet.pdf") == [SIZES[paper]]
    pixels = page_pixels(tmp_path / "sheet.pdf")[..., :3]
    assert (pixels == pixels[..., :1]).all()
    down, across = np.nonzero(pixels[..., 0] < 250)
    width, height = SIZES[paper]
    assert min(across.min(), down.min(), width - across.max(), height - down.max()) >= 36
    size = QSizeF(page_size(paper).sizePoints())
    assert BODY.size * FittedPage(sheet_page(sheet), size, Typesetter()).scale >= 9


@pytest.mark.parametrize("language", LANGUAGE_NAMES)
@pytest.mark.parametrize(
    "name", ["<b>O'Neil</b> & {x}", "José Muñoz", "김민준", "=SUM(A1) ANA-MARIA 3x4"]
)
def test_any_name_prints_as_typed_in_any_language(compose, printed, name, language):
    assert name in printed(compose(GOOD_HABITS, name, sheet_language=language))


def test_sensitive_answers_are_never_printed(compose, printed):
    text = printed(compose(POOR_HABITS | {"insurance": "public", "food_worry": "yes"})).lower()
    assert [word for word in ("insur", "public", "food", "money") if word in text] == []


def test_no_small_number_stands_beside_a_warning_sign(compose, printed):
    text = printed(compose(GOOD_HABITS | {"toothache": "yes"}))
    assert "Call a dentist today" in text
    assert "in 100" not in text
    assert "Low" not in text


def test_a_low_result_still_says_to_keep_up_check_ups(compose, printed):
    text = printed(compose(GOOD_HABITS))
    assert "Low chance" in text
    assert "Keep up regular check-ups" in text


def test_a_bedtime_bottle_reaches_the_sheet_though_the_model_has_no_figure_for_it(compose):
    goals = [goal.id for goal in compose(EVERYTHING_WRONG).goals]
    assert sorted(goals) == ["bedtime_bottle", "brushing", "fluoride_toothpaste"]


def test_fonts_are_embedded_once_however_many_sheets(compose, tmp_path):
    save_pdf([sheet_page(compose(POOR_HABITS))] * 20, "a4", tmp_path / "many.pdf")
    assert (tmp_path / "many.pdf").read_bytes().count(b"/FontFile2") == 2  # regular and bold
