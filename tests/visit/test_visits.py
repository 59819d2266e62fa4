from datetime import date, timedelta
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from caries_desktop.domain.child import Child
from caries_desktop.domain.errors import UserError
from caries_desktop.domain.findings import Findings
from caries_desktop.domain.progress import unwatched
from caries_desktop.domain.school import Screening
from caries_desktop.domain.settings import Settings
from caries_desktop.domain.visit import CarePlan, Visit
from caries_desktop.files.answer_files import read_answer_file
from caries_desktop.reports.visit import chart_note, side_by_side
from caries_desktop.services import visits
from caries_desktop.services.assess import assess
from caries_desktop.services.children import save_assessment
from caries_desktop.services.clinic_check import check_model, export_for_training
from caries_desktop.training.data.labelled import read_labelled
from support.children import GOOD_HABITS, POOR_HABITS, read_rows

TODAY = date.today()
UK = Settings(guidance="uk")


@pytest.mark.parametrize(
    ("answers", "findings", "settings", "category", "factor"),
    [
        ({}, {}, None, "low", None),
        ({"age": "2", "bedtime_bottle": "yes"}, {}, None, "high", "Bottle in bed"),
        ({}, {"appliance": "yes"}, None, "moderate", "Appliance"),
        ({}, {"appliance": "yes", "white_spots": "yes"}, None, "high", "White spots"),
        ({"sugary_snacks": "3"}, {}, None, "low", None),
        ({"filled_teeth": "2"}, {}, None, "moderate", "Filled teeth"),
        ({"extracted_teeth": "1"}, {}, None, "high", "Teeth taken out"),
        ({}, {"infection": "yes"}, None, "high", "Pain or infection"),
        ({"filled_teeth": "2"}, {}, UK, "high", "Filled teeth"),
    ],
)
def test_the_strongest_factor_sets_the_category(
    propose, answers, findings, settings, category, factor
):
    visit = propose(GOOD_HABITS | answers, settings, **findings)
    assert (visit.category, next(iter(visit.factors), None)) == (category, factor)


def test_no_category_is_given_before_a_look_for_cavities(pack):
    with pytest.raises(UserError, match="cavities"):
        visits.propose_visit(assess(pack, GOOD_HABITS), pack.survey, {}, Settings())


def test_unknown_habits_are_not_taken_for_good_ones(propose):
    visit = propose({"age": "8"})
    assert (visit.category, visit.factors) == (
        "moderate",
        ("The child's habits are not known yet",),
    )


def test_an_override_needs_a_reason_and_brings_its_own_plan(records, patient, propose, pack):
    raised = visits.with_category(propose(GOOD_HABITS), "high")
    assert raised.plan == CarePlan(3, 3, True)
    with pytest.raises(UserError, match="reason"):
        visits.save_visit(records, patient, raised, pack.survey, TODAY)
    assert records.entries(Visit) == []


def test_the_dentists_choices_last_until_the_suggestion_changes(propose, pack):
    answers = GOOD_HABITS | {"sugary_drinks": "1", "late_sugar": "yes"}
    raised = visits.with_category(propose(answers), "moderate")
    chosen = replace(raised, reason="x", goals=("late_sugar",), note="n", plan=CarePlan(3, 6, True))

    def again(findings):
        changed = assess(pack, answers | {"general_health": "good"})
        return visits.propose_visit(changed, pack.survey, findings, Settings(), chosen)

    sealed = again({"cavities": "no", "molars_sealed": "yes"})
    assert (sealed.category, sealed.reason, sealed.plan) == ("moderate", "x", CarePlan(3, 6, False))
    decayed = again({"cavities": "yes"})
    assert (decayed.category, decayed.reason, decayed.plan) == ("high", "", CarePlan(3, 3, True))
    assert (decayed.goals, decayed.note) == (("late_sugar",), "n")


@pytest.mark.parametrize(
    ("answers", "findings", "said", "not_said"),
    [
        ({"swelling": "yes"}, {}, "near the eye", "within a day"),
        ({}, {"infection": "yes"}, "signs of pain or infection", "Low"),
        ({}, {"white_spots": "yes"}, "white spots", "no untreated decay"),
        ({}, {"fluoride_exposure": "no"}, "Brushes twice a day", "Uses fluoride"),
    ],
)
def test_the_dentists_sheet_agrees_with_the_findings(
    propose, pack, answers, findings, said, not_said
):
    visit = visits.with_category(propose(GOOD_HABITS | answers, **findings), "low")
    sheet = visits.visit_sheet(visit, "", TODAY, pack.survey, Settings(), lambda day, _: str(day))
    text = " ".join(
        [sheet.result.detail, sheet.instead_of_picture, *sheet.asks, *sheet.result.praise]
    )
    assert said in text
    assert not_said not in text


@pytest.mark.parametrize(
    ("day", "months", "recall"),
    [
        ("2027-11-30", 3, "2028-02-29"),
        ("2027-06-15", 6, "2027-12-15"),
        ("2028-02-29", 12, "2029-02-28"),
    ],
)
def test_recall_dates(propose, day, months, recall):
    visit = replace(propose(GOOD_HABITS), plan=CarePlan(months, 0, False))
    assert visit.recall_after(date.fromisoformat(day)).isoformat() == recall


def test_saving_twice_in_a_day_is_one_visit(records, patient, seen):
    seen(patient, 0, GOOD_HABITS)
    seen(patient, 0, GOOD_HABITS, plaque="yes")
    assert [saved.entry.category for saved in records.entries(Visit)] == ["high"]


def test_the_due_list_goes_by_each_childs_last_visit(records, seen):
    late, soon, settled = (records.add_child(Child(given_name=name)) for name in "ABC")
    seen(soon, 80, GOOD_HABITS, cavities="yes")
    seen(late, 400, GOOD_HABITS)
    seen(settled, 400, GOOD_HABITS)
    seen(settled, 10, GOOD_HABITS)
    assert [due.key for due in visits.who_is_due(records, TODAY)] == [late, soon]


@pytest.mark.parametrize(
    ("days_ago", "visit", "offered"), [(3, False, True), (40, False, False), (3, True, False)]
)
def test_only_recent_unused_answers_are_offered(
    records, patient, pack, seen, days_ago, visit, offered
):
    day = TODAY - timedelta(days=days_ago)
    save_assessment(records, patient, assess(pack, GOOD_HABITS), pack.survey, day)
    if visit:
        seen(patient, days_ago, GOOD_HABITS)
    assert bool(visits.open_chart(records, patient, TODAY).answered) == offered


def test_at_recall_goals_and_changed_habits_stand_side_by_side(
    records, patient, propose, pack, seen
):
    first = replace(propose(POOR_HABITS), goals=("brushing", "sugary_drinks", "late_sugar"))
    visits.save_visit(records, patient, first, pack.survey, TODAY - timedelta(days=90))
    later = POOR_HABITS | {"brushing": "2", "tap_water": "yes", "fluoride_toothpaste": "no"}
    del later["late_sugar"]
    seen(patient, 0, later)
    chart = visits.open_chart(records, patient, TODAY)
    rows = {heading: cells for heading, *cells in side_by_side(chart.visits, chart.surveys, str)}
    assert rows["Brushing a day"] == ["0", "2", "Goal met"]
    assert rows["Sugary drinks yesterday"] == ["4+", "4+", "Goal not yet met"]
    assert rows["Sugar after 9 pm"] == ["Yes", "-", "Goal not checked"]
    assert (rows["Tap water yesterday"][2], rows["Fluoride toothpaste"][2]) == ("Better", "Worse")


@pytest.mark.parametrize(
    ("findings", "settings", "codes"),
    [
        ({}, None, ["D0601"]),
        ({"appliance": "yes"}, None, ["D0602"]),
        ({"plaque": "yes"}, None, ["D0603"]),
        ({}, UK, []),
    ],
)
def test_the_chart_note_has_a_code_under_us_guidance_only(propose, pack, findings, settings, codes):
    visit = propose(GOOD_HABITS | {"insurance": "none"}, settings, **findings)
    note = chart_note(visit, visits.visit_result(visit, pack.survey, Settings(), "en"), TODAY, str)
    assert [code for code in ("D0601", "D0602", "D0603") if code in note] == codes
    assert "nsurance" not in note


def test_the_dentists_sheet_gives_the_plan_and_sends_nobody_to_a_dentist(propose, pack):
    visit = propose(POOR_HABITS, cavities="yes", molars_sealed="yes")
    sheet = visits.visit_sheet(
        visit, "", date(2027, 1, 5), pack.survey, Settings(), lambda d, _: str(d)
    )
    assert sheet.result.headline == "Book a visit for treatment"
    assert "last_visit" not in [goal.id for goal in sheet.goals]
    assert sheet.asks == (
        *(
            "Risk of new decay: High",
            "Next check-up: 2027-04-05.",
            "Fluoride varnish every 3 months.",
        ),
    )


def test_the_check_and_the_export_count_each_examined_child_once(records, pack, seen, tmp_path):
    keys = [records.add_child(Child(given_name=f"Private{n}", pupil_id=f"id{n}")) for n in range(4)]
    twice, screened, stale, unseen = keys
    seen(twice, 200, POOR_HABITS)
    seen(twice, 0, POOR_HABITS, cavities="yes")
    for child, days_ago in ((screened, 5), (stale, 300), (unseen, 5)):
        day = TODAY - timedelta(days=days_ago)
        save_assessment(records, child, assess(pack, GOOD_HABITS), pack.survey, day)
    for child in (screened, stale):
        records.add(child, Screening(Findings(False, False, False, "none")))
    check = check_model(records, pack, unwatched)
    assert (check.answered, check.examined, check.cases, check.figures) == (4, 2, 1, None)

    path = tmp_path / "export.csv"
    assert export_for_training(records, pack.survey, path, unwatched) == 2
    exported = read_answer_file(path, pack.survey)
    assert [row.answers for row in exported.rows] == [GOOD_HABITS, POOR_HABITS]
    assert exported.ignored_columns == ["untreated_decay"]
    assert [row["untreated_decay"] for row in read_rows(path)] == ["no", "yes"]
    assert not any(word in path.read_text() for word in ("Private", "id0", str(TODAY.year)))


def test_the_study_reads_the_export(records, pack, seen, tmp_path):
    with records.transaction():
        for number in range(80):
            answers = (POOR_HABITS if number % 3 else GOOD_HABITS) | {"age": str(2 + number % 17)}
            child = records.add_child(Child(given_name=f"Generated {number}"))
            seen(child, 0, answers, cavities="yes" if number % 2 else "no")
    export_for_training(records, pack.survey, tmp_path / "export.xlsx", unwatched)
    labelled = read_labelled(tmp_path / "export.xlsx", "untreated_decay", None, None, print)
    assert (len(labelled.data.labels), labelled.data.labels.sum()) == (80, 40)


def test_a_visit_as_format_1_stores_it_still_opens():
    visit = msgspec.json.decode(
        Path(__file__).with_name("format-1-visit.json").read_bytes(), type=Visit
    )
    assert (visit.category, visit.reason, visit.plan) == (
        "moderate",
        "Example",
        CarePlan(6, 6, True),
    )
    assert (visit.goals, visit.note, visit.outcome.action) == (("late_sugar",), "Example", "soon")
    assert visit.assessment.estimate.habits == ("late_sugar",)
