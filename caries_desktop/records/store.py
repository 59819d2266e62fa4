"""Children and their entries."""

import hashlib
import secrets
from collections.abc import Collection, Iterable, Iterator
from datetime import date
from functools import cache
from typing import Any, TypeVar

import msgspec

from ..domain.child import Child, SchoolClass
from ..domain.entries import Entry, Saved, moment
from ..domain.entry_kinds import KINDS
from ..domain.errors import UserError
from ..domain.spelling import folded
from ..domain.survey import Survey
from .database import Database, as_json, new_uid, now

E = TypeVar("E", bound=Entry)

_SAVED = "id, child, year, day, stamp, author, withdrawn_by, kind, body, place"
_AMONG = "IN (SELECT value FROM json_each(?))"


class Records(Database):
    """A child is known by a number that means nothing outside this file."""

    def child(self, key: int) -> Child:
        if found := self.children([key]):
            return found[key]
        raise UserError("This child's record has been deleted.")

    def children(self, keys: Collection[int] | None = None) -> dict[int, Child]:
        if keys is None:
            return self._children("")
        return self._children(f"WHERE id {_AMONG}", as_json(list(keys)))

    def search(self, text: str, limit: int = 50) -> dict[int, Child]:
        """Children whose name or id holds every word, by family name."""
        words = folded(text.replace(",", " ")).split()[:10]
        holds = " AND ".join(["instr(search, ?)"] * len(words)) or "true"
        return self._children(f"WHERE {holds} ORDER BY search LIMIT ?", *words, limit)

    def with_pupil_id(self, school: str, pupil_id: str) -> dict[int, Child]:
        where = "WHERE school = ? AND body ->> 'pupil_id' = ?"
        return self._children(where, school, pupil_id)

    def classes(self) -> dict[SchoolClass, int]:
        """How many pupils each has."""
        rows = self.rows(
            "SELECT school, class_grade, class_name, count(*) FROM children WHERE is_pupil = 1 "
            "GROUP BY 1, 2, 3"
        )
        return {SchoolClass(*names): count for *names, count in rows}

    def pupils(self, school_class: SchoolClass) -> dict[int, Child]:
        where = "WHERE is_pupil = 1 AND school = ? AND class_grade = ? AND class_name = ?"
        return self._children(where, *school_class)

    def _children(self, clause: str, *values: object) -> dict[int, Child]:
        decode = _decoder(Child.kind).decode
        with self.faults():
            rows = self.connection.execute(f"SELECT id, body FROM children {clause}", values)
            return {key: decode(body) for key, body in rows}

    def add_child(self, child: Child, logged: bool = True) -> int:
        with self.transaction():
            key = self.index_child(None, child)
            self._insert(key, child, date.today())
            if logged:
                self.log("added", key, Child.kind)
        return key

    def add(self, child: int, entry: Entry, day: date | None = None, logged: bool = True) -> int:
        """Returns the entry's id. A Child entry becomes the child's details."""
        with self.transaction():
            if isinstance(entry, Child):
                self.index_child(child, entry)
            if logged:
                self.log("added", child, entry.kind)
            return self._insert(child, entry, day or date.today())

    def correct(self, entry_id: int, entry: Entry) -> int:
        """`entry` takes the day and place of the old one, which stays in the history."""
        with self.transaction():
            child, kind = self._withdraw(entry_id)
            stamp = now()
            ((new_id,),) = self.rows(
                "INSERT INTO entries SELECT NULL, ?, child, kind, period, year, day, place, ?, ?, "
                "'', ? FROM entries WHERE id = ? RETURNING id",
                *(new_uid(stamp), stamp, self.author, as_json(entry), entry_id),
            )
            self.refresh_child(child)
            self.log("corrected", child, kind)
        return int(new_id)

    def withdraw(self, entry_id: int) -> None:
        """The entry no longer counts, but stays in the history."""
        with self.transaction():
            child, kind = self._withdraw(entry_id)
            self.refresh_child(child)
            self.log("withdrew", child, kind)

    def _withdraw(self, entry_id: int) -> tuple[int, str]:
        query = "UPDATE entries SET withdrawn_by = ? WHERE id = ? RETURNING child, kind"
        for child, kind in self.rows(query, self.author or "?", entry_id):
            return child, kind
        raise UserError("This child's record has been deleted.")

    def _insert(self, child: int, entry: Entry, day: date) -> int:
        year, stamp = self.preferences.year, now()
        period = {"child": "", "year": str(year), "day": day.isoformat()}[entry.one_per]
        cursor = self.connection.execute(
            "INSERT INTO entries VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6, "
            "max(?7, coalesce((SELECT max(place) FROM entries), 0) + 1), ?7, ?8, '', ?9)",
            (
                *(new_uid(stamp), child, entry.kind, period, year, day.isoformat(), stamp),
                *(self.author, as_json(entry)),
            ),
        )
        return int(cursor.lastrowid)

    def index_child(self, key: int | None, child: Child) -> int:
        search = folded(f"{child.family_name} {child.name} {child.pupil_id}")
        values = (search, child.is_pupil, *child.school_class, as_json(child), key)
        columns = "(search, is_pupil, school, class_grade, class_name, body)"
        if key is None:
            query = f"INSERT INTO children {columns} VALUES (?, ?, ?, ?, ?, ?)"
            return int(self.connection.execute(query, values[:-1]).lastrowid)
        self.rows(f"UPDATE children SET {columns} = (?, ?, ?, ?, ?, ?) WHERE id = ?", *values)
        return key

    def refresh_child(self, key: int) -> None:
        for details in self.latest(Child, [key]).values():
            self.index_child(key, details.entry)

    def history(self, child: int) -> list[Saved[Entry]]:
        """Every entry, withdrawn ones too, the oldest first."""
        return list(self.saved("child = ? ORDER BY place, id", child))

    def entries(self, kind: type[E], child: int | None = None) -> list[Saved[E]]:
        """The entries that stand, of one child or of all, each child's oldest first."""
        whose = "" if child is None else f"AND child = {child:d}"
        clause = f"kind = ? AND withdrawn_by = '' {whose} ORDER BY child, place"
        return list(self.saved(clause, kind.kind))

    def latest(
        self, kind: type[E], children: Collection[int] | None = None, year: int | None = None
    ) -> dict[int, Saved[E]]:
        """Each child's last entry of a kind; with `year`, the last of that school year."""
        return {saved.child: saved for saved in self.each_latest(kind, children, year)}

    def each_latest(
        self, kind: type[E], children: Collection[int] | None = None, year: int | None = None
    ) -> Iterator[Saved[E]]:
        """As `latest`, without holding them all in memory."""
        clause, values = "kind = ? AND withdrawn_by = ''", [kind.kind]
        if year is not None:
            clause += f" AND year = {year:d}"
        if children is not None:
            clause += f" AND child {_AMONG}"
            values.append(as_json(list(children)))
        # Beside max(), SQLite takes the other columns from the row that has the maximum.
        query = f"SELECT {_SAVED}, max(place) FROM entries WHERE {clause} GROUP BY child"
        return self._decoded(query, values)

    def saved(self, clause: str, *values: object) -> Iterator[Saved[Any]]:
        return self._decoded(f"SELECT {_SAVED} FROM entries WHERE {clause}", values)

    def _decoded(self, query: str, values: Iterable[object]) -> Iterator[Saved[Any]]:
        with self.faults():
            for row in self.connection.execute(query, tuple(values)):
                key, child, year, day, stamp, author, withdrawn_by, kind, body, place = row[:10]
                if kind in KINDS:  # one from a later release is kept and merged, but not shown
                    entry, day = _decoder(kind).decode(body), date.fromisoformat(day)
                    yield Saved(key, child, year, day, stamp, author, withdrawn_by, entry, place)

    def last_entered(self) -> date | None:
        stamps = self.rows("SELECT stamp FROM entries ORDER BY id DESC LIMIT 1")
        return moment(stamps[0][0]).date() if stamps else None

    def years(self) -> list[int]:
        """Every school year from the first entry's to the present one."""
        first = self.rows("SELECT year FROM entries ORDER BY place LIMIT 1")
        year = self.preferences.year
        return list(range(min(first[0][0], year) if first else year, year + 1))

    def keep_survey(self, survey: Survey) -> str:
        """Returns the key by which `survey` gives it back."""
        body = as_json(survey)
        key = hashlib.sha256(body.encode()).hexdigest()[:16]
        self.rows("INSERT OR IGNORE INTO surveys VALUES (?, ?)", key, body)
        return key

    def survey(self, key: str) -> Survey:
        return _survey(self.rows("SELECT body FROM surveys WHERE key = ?", key)[0][0])

    def delete_child(self, key: int) -> None:
        """Overwrites the child's rows. Only marks remain, so that a merge cannot undo it."""
        with self.transaction():
            mark = deletion_mark(self.child(key))
            uids = self.rows("SELECT uid FROM entries WHERE child = ? AND kind = 'child'", key)
            self.rows("DELETE FROM children WHERE id = ?", key)
            marks = [(each, now()) for each in (mark, *(uid for (uid,) in uids))]
            self.connection.executemany("INSERT OR REPLACE INTO deletions VALUES (?, ?)", marks)
            self.log("deleted")


def deletion_mark(child: Child) -> bytes:
    """Recognises the same child as entered on another laptop, without holding the name."""
    detail = child.pupil_id or child.birth_date or (child.school and "\n".join(child.school_class))
    # A name alone may be another child's, whose record a merge would then leave out.
    identity = f"{folded(child.name)}\n{detail or secrets.token_hex()}"
    return hashlib.sha256(identity.encode()).digest()[:12]


@cache
def _decoder(kind: str) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(KINDS[kind])


@cache
def _survey(body: str) -> Survey:
    return msgspec.json.decode(body, type=Survey)
