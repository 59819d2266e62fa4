"""What the columns of a school roster mean, whichever system wrote it."""

import re
from collections.abc import Sequence

from .language import Language, later
from .spelling import folded, word_key

FIELDS = {
    "pupil_id": later("Id"),
    "given_name": later("Given name"),
    "family_name": later("Family name"),
    "full_name": later("Whole name"),
    "birth_date": later("Date of birth"),
    "sex": later("Sex"),
    "grade": later("Grade"),
    "class_name": later("Class"),
    "school": later("School"),
    "language": later("Family's language"),
    "role": later("Pupil or staff"),
    "status": later("Enrolled or left"),
}
Columns = dict[str, int]  # a key of FIELDS, and the column that holds it

_HEADINGS = {  # the likeliest first
    "pupil_id": "childid sisid sourcedid studentnumber studentid pupilid localid studentno "
    "adno admissionnumber idnumber 학생개인번호 학번 upn id statestudentid matricula",
    "given_name": "givenname firstname legalforename forename legalfirstname first nombre nombres",
    "family_name": "familyname lastname legalsurname surname legallastname last apellidos "
    "apellido apellido1 primerapellido",
    "full_name": "studentname pupilname fullname lastfirst childname childsname name "
    "성명 이름 student pupil",
    "birth_date": "birthdate dateofbirth dob birthday 생년월일 fechadenacimiento",
    "sex": "sex gender 성별 sexo",
    "grade": "grade grades gradelevel yeargroup ncyear year 학년 grado curso gr",
    "class_name": "class homeroom classname reg reggroup registrationgroup form room "
    "반 grupo clase",
    "school": "school schoolname 학교 학교명 escuela schoolsisid schoolid",
    "language": "homelanguage familylanguage language primarylanguage firstlanguage idioma 언어",
    "role": "role usertype",
    "status": "enrollstatus enrollmentstatus enrolmentstatus status 학적상태",
}
_KNOWN = {key for keys in _HEADINGS.values() for key in keys.split()}
_KNOWN |= {f"student{key}" for key in _KNOWN}
_LEFT = {
    *("inactive", "tobedeleted", "left", "leaver", "withdrawn", "transferred", "transferredout"),
    *("graduated", "exited", "deleted", "전출", "졸업", "자퇴"),
    *("2", "3", "4"),  # PowerSchool: transferred, graduated, historical
}
_PUPIL_ROLES = {"", "student", "pupil", "learner", "학생", "alumno", "estudiante"}
_GRADE = re.compile(r"(?:grade|year|yr|y)? ?(-?\d+)(?:\.0)?(?:st|nd|rd|th|학년|[º°ª])?(?: grade)?")
_KOREAN_NAME = re.compile("(남궁|황보|제갈|선우|독고|사공|서문|[가-힣])([가-힣]{1,3})")
NOTE = re.compile(r":| - |^total\b|\d명|\d/\d", re.IGNORECASE)  # in a footer, and in no name
ROUNDED_ID = re.compile(r"\d(?:[.,]\d+)?E\+\d+")  # as a spreadsheet saves a long number
NATIONAL_ID = re.compile(  # Korea's, which begins with the birth date, and the US's
    r"(?<!\d)(?:\d\d(?:0[1-9]|1[0-2])[0-3]\d-[1-8][\d*]{6}|\d{3}-\d\d-\d{4})(?!\d)"
)
# Each grade before the first, with the one that follows it: OneRoster's codes, and England's.
_EARLY_GRADES = {"IT": "PR", "PR": "PK", "PK": "K", "N": "R", "TK": "K", "K": "1", "R": "1"}


def _heading_key(text: str) -> str:
    return word_key(text.replace("#", "number"))


def is_heading(text: str) -> bool:
    return _heading_key(text) in _KNOWN


def guess_columns(headings: Sequence[str]) -> Columns:
    keys = [_heading_key(heading) for heading in headings]
    columns: Columns = {}
    for field, names in _HEADINGS.items():
        for name in (prefix + name for name in names.split() for prefix in ("", "student")):
            if name in keys:
                columns.setdefault(field, keys.index(name))
    if "given_name" in columns and "family_name" in columns:
        columns.pop("full_name", None)
    elif "family_name" in columns and "full_name" in columns:  # "Name" beside "Surname"
        columns["given_name"] = columns.pop("full_name")
    return columns


def split_name(whole: str) -> tuple[str, str]:
    """The given and the family name."""
    if "," in whole:
        family, given = whole.split(",", 1)
    elif korean := _KOREAN_NAME.fullmatch(whole.replace(" ", "")):
        family, given = korean.groups()
    else:
        given, _space, family = whole.rpartition(" ")
    return given.strip(), family.strip()


def language_of(text: str) -> Language | None:
    name = folded(text)
    if name.startswith(("spa", "espa")) or name[:3] in ("es", "es-"):
        return "es"
    if name.startswith(("kor", folded("한국"))) or name[:3] in ("ko", "ko-"):
        return "ko"
    return "en" if name.startswith("en") else None


def grade_of(text: str) -> str:
    first = " ".join(text.split(",")[0].lower().split())
    if match := _GRADE.fullmatch(first):
        number = int(match[1])
        return "PK" if number < 0 else str(number) if number else "K"
    code = "K" if first in ("kg", "kindergarten") else first.upper()
    return code if code in _EARLY_GRADES else text


def is_pupil_role(text: str) -> bool:
    return word_key(text) in _PUPIL_ROLES


def has_left(status: str, grade: str) -> bool:
    return word_key(status.removesuffix(".0")) in _LEFT or grade == "99"  # PowerSchool's graduates


def natural_order(text: str) -> tuple[int, list[str]]:
    """Puts K before 1, and 2 before 10."""
    early = [*_EARLY_GRADES, text].index(text)
    return early, [part.zfill(9) if part.isdigit() else part for part in re.split(r"(\d+)", text)]


def next_grade(grade: str) -> str:
    return str(int(grade) + 1) if grade.isdecimal() else _EARLY_GRADES.get(grade, grade)
