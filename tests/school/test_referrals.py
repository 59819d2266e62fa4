import time
from datetime import date, timedelta

import pytest
from msgspec.structs import replace

from caries_desktop.domain.child import Child
from caries_desktop.domain.findings import Findings
from caries_desktop.domain.school import Consent, FollowUp, Screening
from caries_desktop.domain.settings import Settings
from caries_desktop.services.letters import papers_home
from caries_desktop.services.questionnaires import enter_form, enter_forms
from caries_desktop.services.roster import begin_next_year
from caries_desktop.services.school_day import pupil, referrals
from caries_desktop.services.summary import summarise
from caries_desktop.ui.paper.letter_page import letter_page
from caries_desktop.ui.paper.output import save_pdf
from caries_desktop.ui.school.parts import risk_words, status_words
from support.pdf import page_texts
from support.school import SOUND, URGENT

EARLY = Screening(Findings(True, False, False, "early"))


def standing(records):
    return [(r.key, r.urgent, (r.due - date.today()).days, r.closed) for r in referrals(records)]


@pytest.mark.parametrize("sign", ["toothache", "swelling"])
@pytest.mark.parametrize("then", [Consent(False), SOUND, EARLY])
def test_reported_pain_is_an_urgent_referral(records, pack, qapp, tmp_path, sign, then):
    records.add(1, replace(records.child(1), language="en"))
    records.add(2, EARLY)
    enter_form(records, 1, {sign: "yes"}, pack)
    records.add(1, then)
    assert standing(records) == [(1, True, 2, False), (2, False, 42, False)]
    _sheet, letter = papers_home(records, [pupil(records, 1)], pack, Settings())
    save_pdf([letter_page(letter)], "a4", tmp_path / "letter.pdf")
    (text,) = page_texts(tmp_path / "letter.pdf")
    assert "You told us" in text
    assert ("We looked" in text) == isinstance(then, Screening)


def test_a_clear_look_does_not_show_as_well_beside_a_toothache(records, pack):
    enter_form(records, 1, {"toothache": "yes"}, pack)
    records.add(1, SOUND)
    assert risk_words(pupil(records, 1)) == "Needs care"
    assert status_words(pupil(records, 1)) == "Toothache or swelling reported"


def test_a_corrected_form_and_a_dentists_own_patient_make_no_referral(records, pack):
    enter_form(records, 1, {"toothache": "yes"}, pack)
    enter_form(records, 1, {"toothache": "no"}, pack)
    enter_form(records, records.add_child(Child(given_name="Invented")), {"swelling": "yes"}, pack)
    assert standing(records) == []


def test_decay_found_after_a_closed_referral_begins_a_new_one(records, pack):
    enter_form(records, 1, {"toothache": "yes"}, pack)
    records.add(1, FollowUp("seen"))
    assert standing(records) == [(1, True, 2, True)]
    records.add(1, EARLY)
    records.add(1, FollowUp("notified"))
    assert standing(records) == [(1, False, 42, False)]


def test_the_same_form_entered_again_does_not_reopen_a_referral(records, pack):
    enter_forms(records, {1: {"toothache": "yes"}}, pack, Settings())
    records.add(1, FollowUp("seen"))
    enter_forms(records, {1: {"toothache": "yes"}}, pack, Settings())
    enter_form(records, 1, {"toothache": "yes"}, pack)
    assert standing(records) == [(1, True, 2, True)]


def test_a_clock_set_wrong_does_not_keep_a_referral_open(records, monkeypatch):
    records.add(1, URGENT, date.today() + timedelta(3650))
    monkeypatch.setattr(time, "time_ns", lambda: 10**18)
    records.add(1, FollowUp("seen"))
    assert referrals(records)[0].closed


def test_a_visit_for_last_years_referral_is_not_counted_for_this_years(records):
    keys = [records.add_child(Child(given_name=f"N{n}", school="S")) for n in range(11)]
    begin_next_year(records)
    for key in keys:
        records.add(key, FollowUp("seen"))
        records.add(key, URGENT)
    assert summarise(records, records.preferences.year)["S"][-1].counts["seen"] == 0
