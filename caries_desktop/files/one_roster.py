"""Joins the files of a OneRoster or School Data Sync set into one table of people."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from datetime import date

from ..domain.errors import UserError
from ..domain.roster import is_pupil_role
from ..domain.spelling import word_key
from .tables import Recognise, Row, Table

Record = dict[str, str]
Reader = Callable[[Recognise, str], Table]

_HEADINGS = "child_id given_name family_name birth_date sex grade class school role status"
_LINKS = {"sourcedid", "usersourcedid", "sisid", "propertyname"}
_JOINED = ("users", "roles", "demographics", "enrollments", "classes", "orgs")
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_CURRENT, _NOT_BEGUN, _ENDED, _DELETED = range(4)


def join_one_roster(files: Mapping[str, Reader]) -> Table:
    """OneRoster 1.1 and 1.2, and School Data Sync 2."""
    manifest: dict[str, list[Record]] = defaultdict(list)
    with suppress(UserError):  # it says nothing else that we need
        manifest = _grouped(files, "manifest.csv", "propertyname")
    if any(_first(manifest[f"file.{name}"], "value").lower() == "delta" for name in _JOINED):
        raise UserError("This export holds only changes. Ask for a full (bulk) export.")
    people = _People(files)
    users = _read(files, "users.csv")
    if "roles.csv" not in files:
        check_has_roles(users.headings)
    rows = [row._replace(cells=people.cells(user)) for row, user in _records(users)]
    return Table(_HEADINGS.split(), rows)


def join_classic_sync(files: Mapping[str, Reader], pupils: Table) -> Table:
    schools = _grouped(files, "school.csv", "sisid")
    sections = _grouped(files, "section.csv", "sisid")
    places = _grouped(files, "studentenrollment.csv", "sisid")
    rows = []
    for row, pupil in _records(pupils):
        taken = [each for p in places[pupil["sisid"]] for each in sections[p["sectionsisid"]]]
        school = _first(schools[pupil["schoolsisid"]], "name") or pupil["schoolsisid"]
        rows.append(row._replace(cells=[*row.cells, _first(taken, "sectionname"), school]))
    return Table([*pupils.headings, "class", "school"], rows)


def check_has_roles(headings: list[str]) -> None:
    """From version 1.2, users.csv alone does not tell pupils from staff."""
    keys = set(map(word_key, headings))
    if {"sourcedid", "enableduser"} <= keys and "role" not in keys:
        raise UserError("Without roles.csv beside it, this file does not say who is a pupil.")


class _People:
    def __init__(self, files: Mapping[str, Reader]) -> None:
        self._today = date.today().isoformat()
        self._roles = _grouped(files, "roles.csv", "usersourcedid")
        self._details = _grouped(files, "demographics.csv", "usersourcedid", "sourcedid")
        self._places = _grouped(files, "enrollments.csv", "usersourcedid")
        self._classes = _grouped(files, "classes.csv", "sourcedid")
        self._orgs = _grouped(files, "orgs.csv", "sourcedid")
        # In last year's export most roles have ended, and that does not make those pupils leavers.
        ended = [
            all(self._timing(role) == _ENDED for role in as_pupil)
            for roles in self._roles.values()
            if (as_pupil := [role for role in roles if is_pupil_role(role["role"])])
        ]
        self._is_up_to_date = 2 * sum(ended) <= len(ended)

    def cells(self, user: Record) -> list[str]:
        key = user["sourcedid"]
        roles = self._timeliest(r for r in self._roles[key] if is_pupil_role(r["role"]))
        places = self._timeliest(
            p for p in self._places[key] if is_pupil_role(p["role"]) and not _is_deleted(p)
        )
        school = self._school(user, roles, places)
        details = [*(each for each in self._details[key] if not _is_deleted(each)), user]
        left = roles and self._timing(roles[0]) >= (_ENDED if self._is_up_to_date else _DELETED)
        return [
            *(key, user["givenname"], user["familyname"]),
            *(_first(details, "birthdate"), _first(details, "sex")),
            user["grades"] or user["grade"] or _first(roles, "grade"),
            self._class(places, school),
            _first(self._orgs[school], "name") or school,
            "student" if roles else user["role"] or "other",
            "left" if left else user["status"],
        ]

    def _school(self, user: Record, roles: list[Record], places: list[Record]) -> str:
        """A pupil may be listed under the district, and under an earlier school too."""
        orgs = [role["orgsourcedid"] for role in roles] or user["orgsourcedids"].split(",")
        attended = {place["schoolsourcedid"] for place in places}

        def doubt(org: str) -> tuple[bool, bool, bool]:
            is_school = _first(self._orgs[org], "type").lower() == "school"
            return not is_school, org != user["primaryorgsourcedid"], org not in attended

        return min(map(str.strip, orgs), key=doubt)

    def _class(self, places: list[Record], school: str) -> str:
        here = [place for place in places if place["schoolsourcedid"] == school] or places
        taken = [each for place in here for each in self._classes[place["classsourcedid"]]]
        homerooms = [each for each in taken if each["classtype"].lower() == "homeroom"]
        return _first(homerooms or taken, "title")

    def _timeliest(self, records: Iterable[Record]) -> list[Record]:
        """The current ones if there are any, else the next best; primary before secondary."""
        timed = [(self._timing(record), record) for record in records]
        best = min((timing for timing, _record in timed), default=_CURRENT)
        return sorted((record for timing, record in timed if timing == best), key=_is_secondary)

    def _timing(self, record: Record) -> int:
        """A period includes its first day and not its last."""
        begin = record["begindate"] or record["rolestartdate"]
        end = record["enddate"] or record["roleenddate"]
        if _is_deleted(record):
            return _DELETED
        if _ISO_DATE.match(end) and end[:10] <= self._today:
            return _ENDED
        return _NOT_BEGUN if _ISO_DATE.match(begin) and begin[:10] > self._today else _CURRENT


class _Fields(dict[str, str]):
    def __missing__(self, field: str) -> str:
        return ""


def _read(files: Mapping[str, Reader], name: str) -> Table:
    if name not in files:
        return Table([], [])
    return files[name](lambda text: word_key(text) in _LINKS, "sourcedId / SIS ID")


def _records(table: Table) -> Iterable[tuple[Row, Record]]:
    keys = list(map(word_key, table.headings))
    return (
        (row, _Fields(pair for pair in zip(keys, row.cells, strict=True) if pair[1]))
        for row in table.rows
    )


def _grouped(files: Mapping[str, Reader], name: str, *links: str) -> dict[str, list[Record]]:
    groups = defaultdict(list)
    for row, record in _records(_read(files, name)):
        if row.fault:
            cause = UserError(row.fault)
            raise UserError("{file}, row {row}: {cause}.", file=name, row=row.number, cause=cause)
        groups[next(filter(None, map(record.get, links)), "")].append(record)
    return groups


def _is_deleted(record: Record) -> bool:
    return record["status"].lower() in ("tobedeleted", "inactive")


def _is_secondary(record: Record) -> bool:
    return record["roletype"].lower() == "secondary" or record["isprimary"].lower() == "false"


def _first(records: list[Record], field: str) -> str:
    return next((record[field] for record in records if record[field]), "")
