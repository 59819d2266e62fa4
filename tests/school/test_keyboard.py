import dataclasses

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QCheckBox,
    QLineEdit,
    QTableView,
    QWidget,
)

from caries_desktop.domain.errors import UserError
from caries_desktop.domain.language import translator
from caries_desktop.ui.school.parts import rejections_table
from support.driving import click, messages, press, type_keys, unnamed, visible, words_on
from support.school import back_in, dialog, open_demo, open_step, settle

PAGES = {
    "School day": ("Roster", "Consent and forms", "Screening", "Letters", "Follow-up", "Summary"),
    "Records": ("Children", "Backups and passphrase", "Merge laptops", "Log"),
}


def missed_by_tab(root):
    reached = set()
    for _ in range(40):
        press(Qt.Key.Key_Tab)
        reached.add(QApplication.focusWidget())
    groups = {each.group() for each in reached if isinstance(each, QAbstractButton)} - {None}
    return [
        each
        for each in visible(root, QWidget)
        if isinstance(each, QAbstractButton | QLineEdit | QTableView)
        and each.isEnabled()
        and each not in reached
        and not (isinstance(each, QAbstractButton) and each.group() in groups)
    ]


def test_tab_reaches_every_control(window):
    click(window, "School day")
    assert missed_by_tab(window) == []
    open_demo(window, "Screening")
    type_keys("w")
    assert missed_by_tab(dialog(window)) == []
    dialog(window).reject()
    for tab, pages in PAGES.items():
        click(window, tab)
        for page in pages:
            click(window, page)
            back_in(window)
            assert (page, missed_by_tab(window), unnamed(window)) == (page, [], [])


def test_the_answers_typed_after_a_consent_are_the_same_childs(window):
    table = open_demo(window, "Consent and forms").table
    name = table.current.child.name
    type_keys("y\n")
    assert words_on(dialog(window)).splitlines().count(name) == 1


def test_a_stray_key_neither_undoes_a_no_nor_moves_to_another_child(window):
    table = open_demo(window, "Consent and forms").table
    type_keys("n1" + table.things[5].child.name[0].lower())
    settle(window)
    assert not messages(window)
    type_keys("y")
    settle(window)
    assert (table.position, table.current.consent) == (0, False)
    assert "said no" in messages(window)[0]


def test_one_key_too_many_after_a_form_is_not_a_reply_from_the_family(window, monkeypatch):
    monkeypatch.setattr("caries_desktop.ui.school.forms_step._PAUSE_MS", 60_000)
    table = open_demo(window, "Consent and forms").table
    type_keys("y\n")
    click(dialog(window), "Save")
    back_in(window)
    table.setFocus()
    type_keys("n")
    settle(window)
    assert table.current.consent is True


@pytest.mark.parametrize("opener", ["Print the questionnaires…", "Enter: type the answers"])
def test_with_large_text_a_dialog_can_be_as_short_as_the_screen(window, monkeypatch, opener):
    open_demo(window, "Consent and forms")
    monkeypatch.setattr("caries_desktop.ui.forms.cramped", lambda: True)
    click(window, opener)
    assert dialog(window).minimumSizeHint().height() < 697 // 2


def test_the_keys_still_work_after_showing_the_results(window):
    table = open_demo(window, "Screening").table
    (box,) = visible(window, QCheckBox)
    box.setFocus()
    press(Qt.Key.Key_Space)
    type_keys("1\n")
    settle(window)
    assert table.things[0].findings.untreated_decay


def test_a_name_of_one_endless_word_leaves_the_buttons_in_view(window):
    step = open_demo(window, "Screening")
    pupil = step.table.current
    step.table.put(0, dataclasses.replace(pupil, child=replace(pupil.child, given_name="W" * 200)))
    step.table.moved.emit()
    assert "W" * 200 in words_on(window)
    edges = [b.mapTo(window, b.rect().topRight()).x() for b in visible(window, QAbstractButton)]
    assert max(edges) < 1366


def test_a_double_click_screens_one_child(window):
    table = open_demo(window, "Screening").table
    (save,) = [b for b in visible(window, QAbstractButton) if "Save, and next" in b.text()]
    QTest.mouseDClick(window.windowHandle(), Qt.LeftButton, pos=save.mapTo(window, QPoint(9, 9)))
    settle(window)
    assert sum(bool(pupil.findings) for pupil in table.things) == 1


@pytest.mark.parametrize("language", ["en", "es", "ko"])
def test_the_consent_keys_are_those_on_the_buttons(open_window, language):
    window, _ = open_window(screen_language=language), translator(language)
    click(window, _("School day"))
    click(window, _("Try a demo school"))
    settle(window)
    table = open_step(window, _("Consent and forms")).table
    for caption, given in (("N: said no", False), ("Y: agreed", True)):
        table.go_to([pupil.consent for pupil in table.things].index(True))
        table.put(table.position, dataclasses.replace(table.current, consent=None))
        type_keys(_(caption)[0].lower())
        settle(window)
        assert table.current.consent is given


def test_a_tall_tab_does_not_stretch_the_next(window):
    window.resize(1024, 540)
    before = window._stack.minimumSizeHint().height()
    open_demo(window, "Screening")
    window.open_screen(next(iter(window.screens)))
    assert window._stack.minimumSizeHint().height() == before


def test_a_long_reason_for_leaving_a_row_out_is_shown_whole(qtbot):
    qtbot.addWidget(table := rejections_table())
    table.resize(500, 500)
    table.fill([(2, UserError("There is no id.")), (3, UserError("{text}", text="word " * 80))])
    table.grab()
    assert table.rowHeight(1) >= table.sizeHintForRow(1) > 2 * table.rowHeight(0)


@pytest.mark.parametrize("width", [400, 490, 540])
def test_a_reason_of_two_lines_has_room_inside_the_chosen_rows_borders(window, qtbot, width):
    reason = "The birth date cannot be read. Write it as year-month-day: 2019-04-23."
    qtbot.addWidget(table := rejections_table())
    table.resize(width, 300)
    table.fill([(2, UserError(reason))])
    table.grab()
    assert table.rowHeight(0) >= 2 * table.fontMetrics().lineSpacing() + 4
