import random
import shutil
import sys

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtPrintSupport import QPrinterInfo
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QScrollBar

from caries_desktop.cli import main
from caries_desktop.domain.shipped import shipped_pack_folder
from caries_desktop.domain.survey import standard_survey
from caries_desktop.services.assess import assess
from caries_desktop.services.clinic import read_settings
from caries_desktop.ui import one_child
from caries_desktop.ui.result.chance import ChanceCard
from caries_desktop.ui.result.habits import HabitsCard
from caries_desktop.ui.wizard.wizard import Wizard
from support.children import EVERYTHING_WRONG, GOOD_HABITS, POOR_HABITS, read_rows, write_answers
from support.driving import click, fill_in, messages, tap, type_keys, visible, words_on
from support.pdf import page_texts


def show_result(window, answers, name="Example"):
    type_keys(name)
    fill_in(window, answers)
    click(window, "See the result")
    return words_on(window)


def choose_file(path):
    """Answers the next file dialog."""

    def choose():
        if dialog := QApplication.activeModalWidget():
            dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
            dialog.accept()
        else:
            QTimer.singleShot(10, choose)

    QTimer.singleShot(0, choose)


def random_child(seed):
    chance = random.Random(seed)
    items = [item for item in standard_survey().items if item.kind != "warning"]
    given = [item for item in items if item.id == "age" or chance.random() < 0.8]
    child = {item.id: chance.choice(item.choices).value for item in given}
    return {item.id: child[item.id] for item in given if not item.is_pointless(child)}


@pytest.mark.parametrize("seed", range(12))
def test_the_window_score_and_the_sheet_agree(window, tmp_path, seed):
    child = random_child(seed)
    source = write_answers(tmp_path / "in.csv", [child])
    assert main(["score", str(source), "--out", str(tmp_path / "out.csv")]) == 0
    assert main(["sheets", str(source), "--out", str(tmp_path / "batch.pdf")]) == 0
    (scored,) = read_rows(tmp_path / "out.csv")
    figure = f"About {max(1, round(float(scored['risk']) * 100))} in 100"
    band = f"{scored['band'].title()} chance"
    shown = show_result(window, child, "<b>Example</b>")
    assert window.findChild(ChanceCard).headline.text() == figure
    assert band in shown
    switches = list(window.findChild(HabitsCard).switches)
    assert switches == scored["habits"].split(";")[: len(switches)]
    click(window, "Advice sheet")
    choose_file(tmp_path / "sheet.pdf")
    click(window, "Save as PDF…")
    (text,), (in_batch,) = (page_texts(tmp_path / name) for name in ("sheet.pdf", "batch.pdf"))
    assert figure in text and band in text
    assert text.replace("<b>Example</b>", "1") == in_batch


def test_what_if_switches_move_the_picture_to_the_models_own_figure(window, pack):
    show_result(window, POOR_HABITS)
    picture, switches = window.findChild(ChanceCard).picture, window.findChild(HabitsCard).switches
    before = picture.count
    tap(switches["last_visit"])
    tap(switches["sugary_drinks"])
    changed = assess(pack, POOR_HABITS | {"last_visit": "6_to_12_months", "sugary_drinks": "0"})
    assert picture.count == round(changed.estimate.risk * 100) < before
    tap(switches["last_visit"])
    tap(switches["sugary_drinks"])
    assert picture.count == before


def test_good_habits_get_praise_and_missing_answers_are_listed(window):
    shown = show_result(window, {k: v for k, v in GOOD_HABITS.items() if k != "swelling"})
    assert "Keep up regular check-ups" in shown
    assert "Brushes twice a day" in shown
    assert "): Swelling, " in shown


def test_toothache_is_never_shown_as_low(window):
    shown = show_result(window, GOOD_HABITS | {"toothache": "yes"})
    assert "Call a dentist today" in shown
    assert "High: warning sign" in shown
    assert "Low" not in shown


def test_too_few_answers_still_give_the_next_step(window):
    shown = show_result(window, {"swelling": "yes"})
    assert "No estimate" in shown
    assert "See a dentist today" in shown


def test_the_fullest_result_fits_a_small_laptop(window):
    show_result(window, EVERYTHING_WRONG)
    QTest.qWait(10)
    assert visible(window, QScrollBar) == []


def test_one_click_says_what_the_model_is(window, pack):
    show_result(window, POOR_HABITS)
    click(window, "About this estimate")
    shown = words_on(window)
    assert pack.manifest.population in shown
    assert f"{pack.manifest.accuracy[0].auc:.2f}" in shown
    assert "Teeth and gums" in shown


def test_the_next_child_starts_blank_and_nothing_is_stored(window, home):
    show_result(window, POOR_HABITS)
    click(window, "Next child")
    assert not window.findChild(Wizard).form.started
    assert window.findChild(ChanceCard) is None
    assert list(home.iterdir()) == []


@pytest.mark.qt_no_exception_capture
def test_an_unexpected_error_shows_a_plain_message_and_keeps_the_answers(window, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", window.show_error)
    with monkeypatch.context() as broken:
        broken.setattr(one_child, "assess", lambda *_: {}["Example's secret"])
        show_result(window, POOR_HABITS)
    (message,) = messages(window)
    assert "Something unexpected went wrong" in message
    assert "secret" not in message
    click(window, "OK")
    click(window, "See the result")
    assert "High chance" in words_on(window)


@pytest.mark.qt_no_exception_capture
def test_with_no_printer_the_user_is_pointed_to_the_pdf(window, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", window.show_error)
    monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", list)
    show_result(window, GOOD_HABITS)
    click(window, "Advice sheet")
    click(window, "Print…")
    assert messages(window) == [
        "No printer is set up on this computer. Save a PDF and print it elsewhere."
    ]


def test_a_visit_to_settings_keeps_the_answers_and_reaches_the_sheet(window, home, tmp_path):
    show_result(window, POOR_HABITS)
    click(window, "Advice sheet")
    click(window, "Settings")
    visible(window, QLineEdit)[0].setFocus()
    type_keys("Example Clinic")
    click(window, "No")  # to the sensitive questions
    click(window, "Assess a child")
    choose_file(tmp_path / "sheet")
    click(window, "Save as PDF…")
    (text,) = page_texts(tmp_path / "sheet.pdf")
    assert "Example Clinic" in text
    assert "High chance" in text
    assert read_settings(home).clinic_name == "Example Clinic"
    assert "insurance" not in [item.id for item in window.findChild(Wizard).form.items]


def test_a_pack_installed_from_a_stick_outlives_it_and_its_damage_is_reported(
    open_window, home, tmp_path
):
    stick = shutil.copytree(shipped_pack_folder(), tmp_path / "stick")
    window = open_window()
    click(window, "Settings")
    choose_file(stick)
    click(window, "Install a model pack…")
    shutil.rmtree(stick)
    assert messages(open_window()) == []
    (home / "packs" / read_settings(home).installed_pack / "model.onnx").write_bytes(b"")
    (message,) = messages(open_window())
    assert "is damaged" in message
    assert "The built-in model is in use." in message
