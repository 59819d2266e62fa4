from datetime import date, timedelta

import pytest

from caries_desktop.domain.errors import UserError
from caries_desktop.domain.roster import grade_of, natural_order, next_grade
from caries_desktop.services.roster import preview_roster

TODAY = date.today()
PAST, FUTURE = TODAY - timedelta(90), TODAY + timedelta(90)
HEADINGS = {
    "manifest": "propertyName,value",
    "users": "sourcedId,enabledUser,givenName,familyName,primaryOrgSourcedId",
    "orgs": "sourcedId,name,type",
    "roles": "userSourcedId,role,orgSourcedId,beginDate,endDate,status",
    "classes": "sourcedId,title,classType",
    "enrollments": "userSourcedId,role,classSourcedId,schoolSourcedId,beginDate,endDate",
    "demographics": "sourcedId,birthDate,status",
}
USUAL = {
    "manifest": ["file.users,bulk"],
    "users": ["ada,true,Ada,Demo,", "ben,true,Ben,Demo,"],
    "orgs": ["d,District,district", "oak,Oak,school", "elm,Elm,school"],
    "roles": ["ada,student,oak", "ben,student,oak"],
    "classes": ["a,1A,homeroom", "b,1B,homeroom", "m,Maths,scheduled"],
}


@pytest.fixture
def read(tmp_path):
    def reader(pick=".", **files):
        for name, rows in (USUAL | files).items():
            if rows:
                (tmp_path / f"{name}.csv").write_text("\n".join([HEADINGS[name], *rows, ""]))
        return preview_roster(tmp_path / pick, None)

    return reader


@pytest.mark.parametrize(
    ("enrolments", "expected"),
    [
        (["student,m,oak", "student,a,oak"], "1A"),
        ([f"student,b,oak,{FUTURE}", "student,a,oak"], "1A"),
        ([f"student,b,oak,,{TODAY}", f"student,a,oak,{TODAY}"], "1A"),
        ([f"student,b,oak,,{PAST}", "student,m,oak"], "Maths"),
        (["proctor,b,oak", "student,a,oak"], "1A"),
        (["student,b,elm", "student,m,oak"], "Maths"),
        ([f"student,a,oak,,{PAST}"], "1A"),
    ],
)
def test_the_class_is_the_current_homeroom_at_the_pupils_school(read, enrolments, expected):
    assert read(enrollments=[f"ada,{each}" for each in enrolments]).pupils[2].class_name == expected


@pytest.mark.parametrize(
    ("other_role", "more"),
    [
        ("d", {}),
        (f"elm,,{PAST}", {}),
        (f"elm,{FUTURE}", {}),
        ("elm", {"users": ["ada,true,Ada,Demo,oak"]}),
        ("elm", {"enrollments": ["ada,student,a,oak"]}),
    ],
)
def test_the_school_is_the_one_attended_now(read, other_role, more):
    roles = [f"ada,student,{other_role}", "ada,student,oak"]
    assert read(roles=roles, **more).pupils[2].school == "Oak"


@pytest.mark.parametrize(
    ("ada", "ben", "leavers"),
    [(f",{PAST}", "", ["Ada Demo"]), (",,tobedeleted", "", ["Ada Demo"]), (*[f",{PAST}"] * 2, [])],
)
def test_an_ended_role_is_a_leaver_unless_the_whole_export_is_old(read, ada, ben, leavers):
    found = read(roles=[f"ada,student,oak,{ada}", f"ben,student,oak,{ben}"])
    assert [child.name for child in found.leavers] == leavers


def test_deleted_details_are_not_used_and_picking_users_joins_the_rest(read):
    found = read("users.csv", demographics=["ada,2019-04-23,tobedeleted", "ben,2019-04-23"])
    assert [child.birth_date for child in found.pupils.values()] == [None, date(2019, 4, 23)]


def test_one_open_ended_role_does_not_make_an_old_export_current(read):
    users = [f"{number},true,Pupil,Demo" for number in range(5)]
    roles = ["0,student,oak", *(f"{number},student,oak,,{PAST}" for number in range(1, 5))]
    assert len(read(users=users, roles=roles).pupils) == 5


def test_a_shifted_row_in_a_joined_file_is_named(read):
    with pytest.raises(UserError, match=r"classes\.csv, row 2: .*more cells"):
        read(classes=["a,Maths, top set,scheduled"])


def test_an_export_of_changes_is_refused(read):
    with pytest.raises(UserError, match="only changes"):
        read(manifest=["file.users,delta"])


@pytest.mark.parametrize("pick", [".", "users.csv"])
def test_users_without_their_roles_are_refused(read, pick):
    with pytest.raises(UserError, match="who is a pupil"):
        read(pick, roles=[], orgs=[], manifest=[])


def test_an_id_shaped_like_a_national_one_but_with_no_date_is_kept(read):
    found = read(users=["255901-1000234,true,Ada,Demo"], roles=["255901-1000234,student,oak"])
    assert found.pupils[2].pupil_id == "255901-1000234"


def test_the_grades_before_the_first_sort_first_and_move_up():
    grades = list(map(grade_of, ["IT", "PR", "pk,KG", "TK", "KG", "01", "10"]))
    assert sorted(set(grades), key=natural_order) == grades
    assert list(map(next_grade, grades)) == ["PR", "PK", "K", "K", "1", "2", "11"]
