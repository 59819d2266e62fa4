from datetime import date

import pytest
from msgspec.structs import replace

from caries_desktop.domain.child import Child
from caries_desktop.domain.progress import unwatched
from caries_desktop.domain.school import Consent
from caries_desktop.domain.settings import Settings
from caries_desktop.services.answer_import import import_answers
from caries_desktop.services.exports import export_pupils
from caries_desktop.services.letters import papers_home
from caries_desktop.services.questionnaires import enter_form
from caries_desktop.services.school_day import enter, pupil, referrals
from caries_desktop.services.visits import propose_visit, save_visit
from support.children import GOOD_HABITS, read_rows
from support.school import SOUND, URGENT


@pytest.fixture
def bring_in(records, tmp_path, pack):
    def run(text, **chosen):
        (path := tmp_path / "answers.csv").write_text(text)
        return import_answers(records, path, "Demo School", pack, Settings(**chosen), unwatched)

    return run


def referred(records):
    return [each.key for each in referrals(records)]


def test_only_a_no_cancels_an_earlier_toothache(records, bring_in):
    bring_in("child_id,toothache\n1,yes\n2,yes\n3,yes\n")
    bring_in("child_id,brushing\n1,2\n")
    bring_in("child_id,brushing,toothache\n2,2,\n3,2,no\n")
    assert referred(records) == [1, 2]
    assert pupil(records, 1).assessed.assessment.answers["brushing"] == "2"


def test_a_switched_off_question_is_not_carried_into_a_later_form(records, bring_in):
    bring_in("child_id,insurance,tap_water\n1,none,no\n")
    bring_in("child_id,brushing\n1,2\n", ask_sensitive=False)
    answers = pupil(records, 1).assessed.assessment.answers
    assert (answers.get("insurance"), answers["tap_water"]) == (None, "no")


def test_a_sign_in_a_refused_row_is_saved_and_nothing_else(records, bring_in):
    done = bring_in("child_id,consent,brushing,tap_water,Swelling?\n1,yes,twice,no,yes\n")
    assert (done.saved, referred(records), pupil(records, 1).consent) == (0, [1], None)
    assert "warning sign was saved" in str(done.rejected[2])
    assert "tap_water" not in pupil(records, 1).assessed.assessment.answers


def test_unread_columns_are_named(records, bring_in):
    assert bring_in("child_id,Tooth pain,Puffy face\n1,yes,yes\n").ignored_columns == ["Puffy face"]
    assert referred(records) == [1]


def test_a_row_that_names_another_child_is_refused(records, bring_in):
    own = records.child(2).given_name.upper()
    done = bring_in(f"child_id,name,consent,toothache\n1,Someone Else,yes,yes\n2,{own},yes,yes\n")
    assert (list(done.rejected), referred(records), pupil(records, 1).consent) == ([2], [2], None)


@pytest.mark.parametrize(
    ("written", "fits"),
    [("김민준", True), ("김 민준", True), ("민준", True), ("김서연", False), ("Ada Demo", False)],
)
def test_a_korean_name_may_be_spaced_or_shortened(written, fits):
    assert Child(given_name="민준", family_name="김").may_be_called(written) == fits


def test_namesakes_sheets_differ_and_the_export_gives_a_findings_action(records, pack, tmp_path):
    first = records.child(1)
    records.add(2, replace(first, pupil_id="000002"))
    for key, screening in ((1, SOUND), (2, URGENT)):
        records.add(key, Consent(True))
        enter(records, key, screening)
    sheets = papers_home(records, [pupil(records, 1), pupil(records, 2)], pack, Settings())[:2]
    assert [sheet.name for sheet in sheets] == [f"{first.name} (00000{n})" for n in (1, 2)]
    export_pupils(records, tmp_path / "out.csv")
    actions = {row["child_id"]: row["action"] for row in read_rows(tmp_path / "out.csv")}
    assert [actions[f"00000{n}"] for n in (1, 2, 3)] == ["routine", "urgent", ""]


def test_a_row_without_an_id_is_refused_for_that(bring_in):
    assert str(bring_in("child_id,brushing\n1,2\n,2\n").rejected[3]) == "There is no id."


def test_a_blank_form_gets_no_sheet_but_a_lone_warning_sign_does(records, pack):
    for key, answers in ((1, {}), (2, {"toothache": "yes"})):
        records.add(key, replace(records.child(key), birth_date=None))
        enter_form(records, key, answers, pack)
    papers = papers_home(records, [pupil(records, 1), pupil(records, 2)], pack, Settings())
    assert (papers[0].name, len(papers)) == (records.child(2).name, 2)


def test_a_class_sheet_gives_no_estimate_once_the_dentist_has_looked(records, pack):
    asked = enter_form(records, 1, GOOD_HABITS, pack)
    (before,) = papers_home(records, [asked], pack, Settings())
    visit = propose_visit(asked.assessed.assessment, pack.survey, {"cavities": "yes"}, Settings())
    save_visit(records, 1, visit, pack.survey, date.today())
    (after,) = papers_home(records, [pupil(records, 1)], pack, Settings())
    assert (before.result.action, before.instead_of_picture) == ("routine", "")
    assert (after.result.action, bool(after.instead_of_picture)) == ("soon", True)
