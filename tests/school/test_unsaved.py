"""What is half entered stays with its own child, and is never lost without a word."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton

from caries_desktop.domain.drafts import Edits
from caries_desktop.domain.school import Consent
from caries_desktop.services.demo import invented_pupils
from caries_desktop.services.questionnaires import enter_form
from support.driving import (
    click,
    close_by_hand,
    messages,
    press,
    questions,
    tap,
    type_keys,
    visible,
    words_on,
)
from support.school import URGENT, back_in, dialog, enrol, lock, open_step, settle, unlock

UNSAVED = "Children whose unsaved entries will be lost: 1"
replies = st.dictionaries(st.sampled_from("abcd"), st.sampled_from(["yes", "no"]))


@pytest.fixture
def school(window, records, tmp_path, pack):
    """Two classes, unlocked. Every family has agreed and named its insurance."""
    enrol(records, tmp_path, invented_pupils(30))
    for key in records.children():
        records.add(key, Consent(True))
        enter_form(records, key, {"insurance": "none"}, pack)
    records.close()
    unlock(window)
    return window


def relock(window):
    lock(window)
    return unlock(window)


def change_tab(window):
    click(window, "Settings")
    return open_step(window, "School day")


def cells(table, column):
    return [table.model().index(row, column).data() for row in range(len(table.things))]


@given(replies, replies, replies)
def test_edits_keep_what_was_touched_and_follow_the_rest(saved, edited, saved_since):
    edits = Edits()
    form = edits.over(saved)
    form.clear()
    form.update(edited)
    assert bool(edits) == (edited != saved)
    resumed = edits.over(saved_since)
    for name in "abcd":
        touched = edited.get(name) != saved.get(name)
        assert resumed.get(name) == (edited if touched else saved_since).get(name)


@pytest.mark.parametrize("interrupt", [relock, change_tab])
@pytest.mark.parametrize("name", ["Consent and forms", "Screening", "Letters"])
def test_work_resumes_at_the_same_step_class_and_child(school, name, interrupt):
    step = open_step(school, name)
    picker = school.screens["School day"].content.picker
    picker.setCurrentIndex(1)
    picker.activated.emit(1)
    settle(school)
    step.table.go_to(3)
    before = (type(step), step.table.current.key)
    resumed = interrupt(school)
    assert (type(resumed), resumed.table.current.key) == before


@pytest.mark.parametrize("interrupt", [relock, change_tab])
def test_marks_stay_with_their_child(school, interrupt):
    open_step(school, "Screening")
    type_keys("15")
    press(Qt.Key.Key_Down)
    table = interrupt(school).table
    assert cells(table, 3)[:2] == ["Not saved", "Waiting"]
    type_keys("\n")
    table.go_to(0)
    type_keys("\n")
    settle(school)
    assert [pupil.findings.urgency for pupil in table.things[:2]] == ["urgent", "none"]
    close_by_hand(school)
    assert not school.isVisible()


def test_a_half_typed_form_outlasts_the_lock_but_not_cancel(school):
    open_step(school, "Consent and forms")
    type_keys("\n")
    dialog(school)
    type_keys("3")
    table = relock(school).table
    assert cells(table, 4).count("Not saved") == 1
    type_keys("\n")
    first, second, *_others = questions(dialog(school)).values()
    assert (first.reply, second.hasFocus()) == ("good", True)
    click(dialog(school), "Cancel")
    back_in(school)
    assert "Not saved" not in cells(table, 4)


def test_a_typed_form_keeps_answers_that_the_paper_does_not_ask(school):
    table = open_step(school, "Consent and forms").table
    type_keys("\n")
    dialog(school)
    type_keys("3")
    click(dialog(school), "Save")
    back_in(school)
    answers = table.current.assessed.assessment.answers
    assert (answers["general_health"], answers["insurance"]) == ("good", "none")


def test_closing_asks_first_and_names_the_child_only_while_unlocked(school):
    name = open_step(school, "Screening").table.current.child.name
    type_keys("1")
    close_by_hand(school)
    assert messages(school) == [f"{UNSAVED}\n{name}"]
    click(dialog(school), "Cancel")
    back_in(school)
    assert school.focusWidget().accessibleName() == "Pupils"
    lock(school)
    close_by_hand(school)
    assert messages(school) == [UNSAVED]
    click(dialog(school), "Close without saving")
    assert not school.isVisible()


def test_marks_never_reach_a_child_of_the_demo(school):
    open_step(school, "Screening")
    type_keys("1")
    lock(school)
    click(school, "Try a demo school")
    table = open_step(school, "School day").table
    type_keys("\n" * 25)
    settle(school)
    assert {pupil.findings.untreated_decay for pupil in table.things if pupil.findings} == {False}


@pytest.mark.parametrize("interrupt", [relock, change_tab])
@pytest.mark.parametrize(("before", "after"), [("15", "\n"), ("", "15\n")])
def test_a_walk_in_is_not_swapped_for_a_child_of_the_class(school, interrupt, before, after):
    open_step(school, "Screening")
    type_keys("w")
    dialog(school)
    type_keys("000030\n")
    back_in(school)
    type_keys(before)
    table = interrupt(school).table
    type_keys(after)
    settle(school)
    seen = {p.child.pupil_id: p.findings for p in table.things if p.findings}
    assert seen == {"000030": URGENT.findings}


def test_the_make_up_list_outlasts_the_lock(school):
    open_step(school, "Screening")
    type_keys("a")
    open_step(school, "Make-up list")
    assert [pupil.missed for pupil in relock(school).table.things] == ["absent"]


def test_marks_do_not_hide_findings_that_were_saved_since(school):
    key = open_step(school, "Screening").table.current.key
    type_keys("3")
    school._workspace.session.ask(school, lambda records: records.add(key, URGENT))
    table = change_tab(school).table
    type_keys("\n")
    settle(school)
    (found,) = [pupil.findings for pupil in table.things if pupil.findings]
    assert (found.sealants, found.untreated_decay, found.urgency) == (True, True, "urgent")


def test_undoing_an_absence_brings_the_marks_back(school):
    table = open_step(school, "Screening").table
    type_keys("15az\n")
    settle(school)
    assert table.things[0].findings == URGENT.findings


def test_a_no_from_the_family_drops_the_marks(school):
    key = open_step(school, "Screening").table.current.key
    type_keys("1")
    table = open_step(school, "Consent and forms").table
    table.go_to([pupil.key for pupil in table.things].index(key))
    type_keys("n")
    close_by_hand(school)
    assert not school.isVisible()


def test_a_restore_and_a_new_year_say_what_they_drop(school):
    open_step(school, "Screening")
    type_keys("15")
    lock(school)
    click(school, "Restore a backup…")
    assert UNSAVED in words_on(dialog(school))
    click(dialog(school), "Cancel")
    back_in(school)
    unlock(school)
    open_step(school, "Roster")
    click(school, "Begin the next school year…")
    assert UNSAVED in messages(school)[0]
    tap(visible(dialog(school), QAbstractButton)[-1])
    back_in(school)
    assert school._workspace.unsaved == []
