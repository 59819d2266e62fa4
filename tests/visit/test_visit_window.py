import random
from datetime import date, timedelta

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QLineEdit, QScrollBar

from caries_desktop.domain.child import Child
from caries_desktop.domain.school import Assessed
from caries_desktop.domain.visit import Visit
from caries_desktop.services import safekeeping
from caries_desktop.services.clinic import read_settings
from caries_desktop.services.questionnaires import enter_form
from caries_desktop.ui.sheet_screen import SheetScreen
from caries_desktop.ui.visit.charts import Trend
from support.children import EVERYTHING_WRONG, GOOD_HABITS, POOR_HABITS
from support.driving import (
    click,
    close_by_hand,
    fill_in,
    messages,
    press,
    questions,
    type_keys,
    unnamed,
    visible,
    words_on,
)
from support.school import back_in, dialog, field


@pytest.fixture
def enter(window, records, home, qtbot):
    """Unlocks the records in the window, and gives a way to wait for words to show."""

    def until(words):
        qtbot.waitUntil(lambda: words in words_on(window), timeout=30_000)
        assert unnamed(window) == []

    def entering():
        records.close()
        click(window, "Dental visit")
        type_keys("a long passphrase\n")
        until("Start a visit")
        return until

    return entering


def stored(window, kind):
    window.close()
    records = safekeeping.unlock(window._workspace.home, "a long passphrase", "Test")
    found = [saved.entry for saved in records.entries(kind)]
    records.close()
    return found


def test_a_whole_visit_from_the_waiting_room_to_the_chart_note(window, patient, seen, enter):
    seen(patient, 100, POOR_HABITS, cavities="yes")
    until = enter()
    type_keys("patient\n")
    until("No recent questionnaire")

    click(window, "Hand to the parent")
    until("¿")
    asked = fill_in(window, POOR_HABITS | {"sugary_drinks": "0", "brushing": "1"}, "Siguiente")
    assert not {"age", "filled_teeth"} & set(asked)
    click(window, "English")
    click(window, "Done")
    until("Thank you")
    click(window, "Staff only")
    type_keys("a long passphrase\n")
    until("Questionnaire answered on")

    type_keys("\n")
    until("Untreated cavities?")
    type_keys("nnnnnnnnny\n")
    until("Suggested: High. Sweet snacks more than 3 times a day.")
    click(window, "Moderate")
    click(window, "Advice sheet")
    until("Give a reason")
    type_keys("Yesterday was a party")
    click(window, "Copy the chart note")
    until("Copied.")
    note = QApplication.clipboard().text()
    assert "D0602" in note
    assert "Yesterday was a party" in note
    assert "Patient" not in note

    click(window, "Advice sheet")
    until("One page for the family")
    assert window.findChild(SheetScreen).sheet.language == "es"
    click(window, "Back to the plan")
    click(window, "Finish")
    until("Today's visit is saved")
    assert visible(window, Trend)
    _, visit = stored(window, Visit)
    assert (visit.suggested, visit.category, visit.plan.recall_months) == ("high", "moderate", 6)


def test_a_parent_can_reach_nothing_else_and_loses_nothing(window, patient, enter):
    until = enter()
    type_keys("patient\n")
    until("No recent questionnaire")
    click(window, "Hand to the parent")
    press(Qt.Key.Key_F1)
    press(Qt.Key.Key_Escape)
    assert not {"Settings", "Dental visit", "Help"} & {
        b.text() for b in visible(window, QAbstractButton)
    }
    type_keys("3")
    click(window, "Staff only")
    type_keys("a wrong guess\n")
    until("That is not the passphrase.")
    assert questions(window)
    type_keys("a long passphrase\n")
    until("Questionnaire answered on")
    assert stored(window, Assessed)[0].assessment.answers == {"age": "8", "general_health": "good"}


def test_the_fullest_plan_fits_and_a_last_change_survives_closing(
    window, records, seen, enter, qtbot
):
    toddler = Child(family_name="Patient", birth_date=date.today() - timedelta(days=800))
    seen(
        records.add_child(toddler),
        0,
        EVERYTHING_WRONG,
        cavities="yes",
        plaque="yes",
        white_spots="yes",
    )
    until = enter()
    type_keys("patient\n")
    until("Today's visit is saved")
    click(window, "Findings and plan")
    assert visible(window, QScrollBar) == []
    click(window, "Care plan")
    until("Pick up to three")
    qtbot.wait(20)
    assert visible(window, QScrollBar) == []
    click(window, "12 months")
    assert stored(window, Visit)[0].plan.recall_months == 12


def test_a_clinic_with_other_children_recalibrates_and_goes_back(
    window, records, seen, enter, home
):
    generated = random.Random(0)
    with records.transaction():
        for number in range(400):
            poor = number % 2
            answers = (POOR_HABITS if poor else GOOD_HABITS) | {"age": str(3 + number % 15)}
            decay = generated.random() < (0.85 if poor else 0.4)
            child = records.add_child(Child(given_name=f"Generated {number}"))
            seen(child, 1, answers, cavities="yes" if decay else "no")
    until = enter()
    click(window, "Check the model against our findings")
    until("Examined: 400")
    click(window, "Use the recalibration")
    assert read_settings(home).recalibration.children == 400
    assert window._workspace.pack.recalibrated
    click(window, "Go back to the original model")
    assert read_settings(home).recalibration is None
    assert not window._workspace.pack.recalibrated


def test_a_corrected_birth_date_reaches_the_plan(window, patient, seen, enter):
    seen(patient, 0, POOR_HABITS)
    until = enter()
    type_keys("patient\n")
    until("Today's visit is saved")
    click(window, "Correct the details")
    (born,) = [
        field for field in visible(window, QLineEdit) if field.accessibleName() == "Date of birth"
    ]
    born.setText((date.today() - timedelta(days=800)).isoformat())
    click(window, "Save")
    until("have changed since today's plan")
    click(window, "Findings and plan")
    click(window, "Care plan")
    until("Pick up to three")
    (visit,) = stored(window, Visit)
    assert (visit.assessment.age, visit.plan.sealants) == (2, False)


def test_half_entered_findings_outlast_the_lock(window, patient, enter):
    until = enter()
    for findings in ("yn", ""):
        type_keys("patient\n")
        until("No recent questionnaire")
        click(window, "Findings and plan")
        type_keys(findings)
        assert [row.reply for row in questions(window).values()][:3] == ["yes", "no", None]
        assert list(questions(window).values())[2].hasFocus()
        click(window, "Help")
        click(window, "Dental visit")
        assert list(questions(window).values())[2].hasFocus()
        window._workspace.session.lock()
        type_keys("a long passphrase\n")
        until("Start a visit")


def test_closing_the_window_on_a_parent_keeps_the_answers(window, patient, enter):
    until = enter()
    type_keys("patient\n")
    until("No recent questionnaire")
    click(window, "Hand to the parent")
    type_keys("3")
    assert stored(window, Assessed)[0].assessment.answers == {"age": "8", "general_health": "good"}


def open_findings(window, until, keys):
    type_keys("patient\n")
    until("Today's visit is saved")
    click(window, "Findings and plan")
    type_keys(keys)
    click(window, "Back")


def test_changed_findings_are_not_called_saved_and_outlast_a_correction(
    window, patient, seen, enter
):
    seen(patient, 0, POOR_HABITS)
    until = enter()
    open_findings(window, until, "y")
    assert "Not saved: Findings and plan" in words_on(window)
    assert "visit is saved" not in words_on(window)
    click(window, "Correct the details")
    field(window, "Given name").setText("Corrected")
    click(window, "Save")
    until("Corrected Patient")
    click(window, "Findings and plan")
    assert questions(window)["cavities"].reply == "yes"


def test_an_open_visit_takes_up_answers_saved_elsewhere(window, patient, enter, pack):
    until = enter()
    type_keys("patient\n")
    until("No recent questionnaire")
    click(window, "Answer together")
    type_keys("3")
    click(window, "Settings")
    window._workspace.session.ask(
        window, lambda records: enter_form(records, patient, {"toothache": "yes"}, pack)
    )
    click(window, "Dental visit")
    until("Not saved: Questionnaire")
    click(window, "Check the answers")
    fill_in(window, {})
    click(window, "Done")
    until("Untreated cavities?")
    answers = stored(window, Assessed)[-1].assessment.answers
    assert (answers["toothache"], len(answers)) == ("yes", 3)


def test_the_visit_of_a_deleted_child_closes(window, patient, enter):
    until = enter()
    type_keys("patient\n")
    until("No recent questionnaire")
    click(window, "Settings")
    window._workspace.session.ask(window, lambda records: records.delete_child(patient))
    click(window, "Dental visit")
    until("Start a visit")
    assert "Example Patient" not in words_on(window)


def test_a_parent_who_closes_the_window_sees_no_other_childs_name(
    window, records, patient, seen, enter
):
    seen(patient, 0, POOR_HABITS)
    records.add_child(Child(given_name="Next", birth_date=date.today() - timedelta(days=3000)))
    until = enter()
    open_findings(window, until, "y")
    click(window, "Next child")
    until("Start a visit")
    type_keys("next\n")
    until("No recent questionnaire")
    click(window, "Hand to the parent")
    type_keys("3")
    close_by_hand(window)
    assert messages(window) == ["Children whose unsaved entries will be lost: 1"]
    click(dialog(window), "Cancel")
    back_in(window)
    assert questions(window)["general_health"].reply == "good"
    assert not window._top.isVisible()
    click(window, "Start over")
    click(dialog(window), "Clear the answers")
    assert stored(window, Assessed)[-1].assessment.answers == {"age": "8"}


def test_what_is_not_saved_can_be_discarded(window, patient, seen, enter):
    seen(patient, 0, POOR_HABITS)
    until = enter()
    open_findings(window, until, "y")
    click(window, "Discard")
    click(dialog(window), "Discard")
    until("Today's visit is saved")
    click(window, "Findings and plan")
    assert questions(window)["cavities"].reply == "no"


@pytest.mark.parametrize("onward", ["Findings and plan", "Hand to the parent"])
def test_answers_left_at_the_lock_are_saved_by_going_on(window, patient, enter, onward):
    until = enter()
    type_keys("patient\n")
    until("No recent questionnaire")
    click(window, "Answer together")
    fill_in(window, {"toothache": "yes", "filled_teeth": "3"})
    window._workspace.session.lock()
    type_keys("a long passphrase\n")
    until("Start a visit")
    type_keys("patient\n")
    until("Not saved: Questionnaire")
    click(window, onward)
    if onward == "Hand to the parent":
        type_keys("3")
    answers = stored(window, Assessed)[-1].assessment.answers
    assert (answers["toothache"], answers["filled_teeth"]) == ("yes", "3")
