from contextlib import closing
from datetime import date, timedelta

import pytest
from msgspec.structs import replace

from caries_desktop.domain.child import Child
from caries_desktop.domain.errors import UserError
from caries_desktop.domain.progress import Cancelled, unwatched
from caries_desktop.domain.school import Consent, Missed, Screening
from caries_desktop.domain.settings import Settings
from caries_desktop.domain.visit import Visit
from caries_desktop.records.merge import disagreements, merge, settle
from caries_desktop.services.assess import assess
from caries_desktop.services.children import save_assessment
from caries_desktop.services.demo import invented_pupils
from caries_desktop.services.questionnaires import enter_form
from caries_desktop.services.roster import begin_next_year
from caries_desktop.services.safekeeping import set_up
from caries_desktop.services.school_day import pupil
from caries_desktop.services.visits import propose_visit, save_visit
from support.driving import click, messages
from support.school import KEY, PASSPHRASE, SOUND, URGENT, back_in, dialog, enrol, open_step, unlock


@pytest.fixture
def other(tmp_path):
    """A laptop that imported the same roster by itself."""
    with closing(set_up(tmp_path / "other", KEY, "Second")) as opened:
        enrol(opened, tmp_path, invented_pupils(25))
        yield opened


def take(records, other, progress=unwatched):
    return merge(records, other.path, PASSPHRASE, progress)


def test_two_laptops_end_the_same_with_no_duplicates(records, other):
    records.add(1, URGENT)
    other.add(1, Missed("absent"))
    other.add(2, SOUND)
    other.add_child(Child(given_name="Walk", family_name="In", school="Demo School"))
    assert take(records, other).children == 1
    assert take(records, other).entries == 0
    take(other, records)
    assert records.children() == other.children()
    assert [pupil(other, key).findings for key in (1, 2)] == [URGENT.findings, SOUND.findings]
    assert not disagreements(records) + disagreements(other)


def test_a_disagreement_is_shown_and_caution_stands_until_it_is_settled(records, other):
    records.add(1, URGENT)
    records.add(2, Consent(False))
    other.add(1, SOUND)
    other.add(2, Consent(True))
    take(records, other)
    assert (pupil(records, 1).findings, pupil(records, 2).consent) == (URGENT.findings, False)
    assert len(disagreements(records)) == 2
    for matter in disagreements(records):
        settle(records, matter, keep_ours=False)
    take(other, records)
    assert other.latest(Screening)[1].entry == SOUND
    assert not disagreements(records) + disagreements(other)


def test_a_later_correction_travels_without_a_question(records, other):
    take(records, other)
    take(other, records)
    other.add(1, replace(other.child(1), given_name="Corrected", pupil_id="9"))
    take(records, other)
    assert (records.child(1).given_name, len(records.children())) == ("Corrected", 25)
    assert not disagreements(records)


def test_a_deleted_child_does_not_come_back_and_the_other_laptop_is_asked(records, other):
    records.delete_child(3)
    assert take(records, other).stayed_deleted == 1
    take(other, records)
    (matter,) = disagreements(other)
    assert len(other.children()) == 25
    settle(other, matter, keep_ours=False)
    assert other.children() == records.children()


def test_a_cancelled_merge_changes_nothing(records, other):
    def cancel_late(done, total):
        if records.connection.in_transaction and total < 25 and done == total - 1:
            raise Cancelled

    other.add(1, URGENT)
    with pytest.raises(Cancelled):
        take(records, other, cancel_late)
    assert not records.latest(Screening)
    take(records, other)
    assert records.latest(Screening)


def test_settling_in_opposite_ways_asks_again_and_loses_neither(records, other):
    records.add(1, URGENT)
    other.add(1, SOUND)
    take(records, other)
    take(other, records)
    settle(records, disagreements(records)[0], keep_ours=False)
    settle(other, disagreements(other)[0], keep_ours=True)
    take(records, other)
    assert pupil(records, 1).findings == URGENT.findings
    assert len(disagreements(records)) == 1


@pytest.mark.parametrize(("here", "there"), [("high", "moderate"), ("moderate", "high")])
def test_a_visit_corrected_on_both_laptops_keeps_both(records, other, pack, here, there):
    visit = propose_visit(assess(pack, {"age": "7"}), pack.survey, {"cavities": "no"}, Settings())
    save_visit(other, 1, visit, pack.survey, date.today())
    take(records, other)
    for laptop, category in ((records, here), (other, there)):
        changed = replace(visit, category=category, reason="Invented")
        save_visit(laptop, 1, changed, pack.survey, date.today())
    take(records, other)
    assert [saved.entry.category for saved in records.entries(Visit, 1)] == ["moderate", "high"]
    assert records.latest(Visit)[1].entry.category == "high"
    assert len(disagreements(records)) == 1


def test_a_form_typed_later_on_another_laptop_does_not_hide_a_toothache(records, other, pack):
    for laptop, answer, days in ((records, "yes", 3), (other, "no", 0)):
        result = assess(pack, {"age": "7", "toothache": answer})
        save_assessment(laptop, 1, result, pack.survey, date.today() - timedelta(days))
    take(records, other)
    assert (pupil(records, 1).reports_pain, len(disagreements(records))) == (True, 1)


def test_deleting_a_child_known_only_by_name_does_not_drop_a_namesake(records, other):
    child = Child(given_name="Invented", family_name="Namesake")
    other.add_child(child)
    records.delete_child(records.add_child(child))
    done = take(records, other)
    assert (done.children, done.stayed_deleted) == (1, 0)


def test_a_laptop_that_is_a_year_ahead_is_merged_only_in_that_year(records, other):
    begin_next_year(other)
    other.add(1, URGENT)
    with pytest.raises(UserError, match="Begin that year here"):
        take(records, other)
    begin_next_year(records)
    take(records, other)
    assert (records.child(1).grade, pupil(records, 1).findings) == ("2", URGENT.findings)


def test_the_window_shows_how_two_forms_differ_and_asks_before_dropping_one(
    records, other, pack, window
):
    for laptop, brushing in ((records, "0"), (other, "2")):
        enter_form(laptop, 1, {"brushing": brushing, "tap_water": "yes"}, pack)
    take(records, other)
    name, item = records.child(1).name, pack.survey.by_id["brushing"]
    records.close()
    unlock(window, "Records")
    table = open_step(window, "Merge laptops", "Records").table
    first, second = (table.model().index(0, place).data() for place in (1, 2))
    assert f"{item.label}: {item.describe('0')}" in first
    assert f"{item.label}: {item.describe('2')}" in second
    click(window, "Keep the first")
    assert messages(window)[0].endswith(f"{name}, {second}")
    click(dialog(window), "Cancel")
    back_in(window)
    assert len(table.things) == 1
    click(window, "Keep the first")
    click(dialog(window), "Withdraw")
    back_in(window)
    assert not table.things
