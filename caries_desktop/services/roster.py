"""Importing a roster, and beginning a new school year."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import asdict, replace

from ..domain.child import Child, Directory, bare_id, strangers
from ..domain.dates import DateOrder, OrderUnknown
from ..domain.errors import UserError
from ..domain.progress import Progress, unwatched, watched
from ..domain.roster import Columns, guess_columns, next_grade
from ..files.roster_bundles import roster_table
from ..files.rosters import Roster, read_roster
from ..files.tables import Table
from ..records.vault import Vault

ROSTER_COLUMNS = ("child_id", "given_name", "family_name", "birth_date", "sex", "grade", "class")


@dataclass
class Imported:
    rejected: dict[int, UserError]
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    left: int = 0
    unlisted_kept: bool = False  # though asked to mark them as left


def preview_roster(path: Path, order: DateOrder | None) -> Roster:
    table = roster_table(path)
    try:
        return read_roster(table, guess_columns(table.headings), order)
    except OrderUnknown as error:
        cause = str(error).removesuffix(".")
        raise UserError("{cause}, with --date-order dmy or mdy.", cause=cause) from error


def roster_row(child: Child) -> list[str]:
    born = child.birth_date.isoformat() if child.birth_date else ""
    names = [child.pupil_id, child.given_name, child.family_name]
    return [*names, born, child.sex, child.grade, child.class_name]


def columns_for(records: Vault, table: Table) -> Columns:
    """As the user last chose for these headings, or else a guess."""
    return dict(
        records.preferences.roster_columns.get(_digest(table)) or guess_columns(table.headings)
    )


def remember_columns(records: Vault, table: Table, columns: Columns, school: str) -> None:
    known = records.preferences.roster_columns | {_digest(table): columns}
    records.prefer(roster_columns=known, roster_school=school)


def _digest(table: Table) -> str:
    return hashlib.sha256("\n".join(table.headings).encode()).hexdigest()[:16]


def import_roster(
    records: Vault, roster: Roster, whole_school: bool = False, progress: Progress = unwatched
) -> Imported:
    """All or nothing. With `whole_school`, pupils whom it does not list have left."""
    known = Directory(records.children().items())
    if known.children:
        records.back_up("import", progress)
    done = Imported(dict(roster.rejected))
    listed: set[int | None] = set()
    with records.transaction():
        for row in watched(list(roster.pupils), progress):
            child = roster.pupils[row]
            key, holder = known.find(child), known.with_id(child)
            if holder and strangers(child, known.children[holder]):
                listed.add(holder)
                done.rejected[row] = UserError(
                    "The id {id} belongs to another child in the records.", id=child.pupil_id
                )
            elif key is None or key in listed:
                records.add_child(child, logged=False)
                done.added += 1
            else:
                listed.add(key)
                merged = _updated(known.children[key], child, row in roster.with_language)
                if merged == known.children[key]:
                    done.unchanged += 1
                else:
                    records.add(key, merged, logged=False)
                    done.updated += 1
        gone = {known.find(child) for child in roster.leavers}
        done.unlisted_kept = whole_school and bool(roster.rejected)  # they may be in those rows
        if whole_school and not done.unlisted_kept:
            schools = {child.school for child in roster.pupils.values()}
            gone |= {key for key, child in known.children.items() if child.school in schools}
        for key in gone - listed:
            if key and not known.children[key].left:
                records.add(key, replace(known.children[key], left=True), logged=False)
                done.left += 1
        records.log("imported", count=done.added + done.updated)
    return done


def _updated(old: Child, new: Child, states_language: bool) -> Child:
    """A blank in the roster never wipes what is known."""
    given = {name: value for name, value in asdict(new).items() if value}
    if not states_language:
        del given["language"]
    if bare_id(old.pupil_id) == new.pupil_id:
        given.pop("pupil_id", None)
    return replace(old, **given, left=False)


def begin_next_year(records: Vault, progress: Progress = unwatched) -> None:
    """Pupils move up a grade, and wait for the next roster to give them a class."""
    records.back_up("rollover", progress)
    pupils = [(key, child) for key, child in records.children().items() if child.is_pupil]
    with records.transaction():
        records.prefer(year=records.preferences.year + 1)
        for key, child in watched(pupils, progress):
            moved = replace(child, grade=next_grade(child.grade), class_name="")
            records.add(key, moved, logged=False)
        records.log("new_year", count=len(pupils))
