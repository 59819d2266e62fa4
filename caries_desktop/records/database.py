"""An open records file: its transactions, its log and its preferences."""

import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from ..domain.child import Child
from ..domain.school import Preferences
from .connection import Connection, Damaged, ReadOnly, plain_faults

_FIRST_MONTH_OF_SCHOOL_YEAR = 7


class LogLine(NamedTuple):
    stamp: int
    author: str
    action: str
    kind: str  # of the entries concerned, if any
    child: Child | None  # None if the action was not about one child, or the child was deleted
    children: int


class Database:
    """Use it from one thread at a time."""

    def __init__(self, connection: Connection, path: Path, author: str) -> None:
        self.connection = connection
        self.path = path
        self.author = author
        self._damaged = False
        today = date.today()
        stored = self.rows("SELECT body FROM preferences")
        if stored:
            self.preferences = msgspec.json.decode(stored[0][0], type=Preferences)
        else:
            self.preferences = Preferences(
                year=today.year - (today.month < _FIRST_MONTH_OF_SCHOOL_YEAR)
            )
            self.prefer()

    @contextmanager
    def faults(self) -> Iterator[None]:
        """Once SQLCipher has met a damaged page, it calls the file read-only."""
        try:
            with plain_faults(self.path.parent):
                yield
        except Damaged:
            self._damaged = True
            raise
        except ReadOnly as fault:
            if self._damaged:
                raise Damaged from fault
            raise

    def rows(self, query: str, *values: object) -> list[Any]:
        with self.faults():
            return list(self.connection.execute(query, values))

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All that is written inside is on the disk when it ends, or none of it is."""
        if self.connection.in_transaction:
            yield
            return
        preferences = self.preferences
        with self.faults():
            self.connection.execute("BEGIN IMMEDIATE")
            try:
                yield
                self.connection.execute("COMMIT")
            except BaseException:
                self.preferences = preferences
                self.connection.rollback()
                raise

    def prefer(self, **choices: object) -> None:
        with self.transaction():
            self.preferences = msgspec.structs.replace(self.preferences, **choices)
            self.rows("DELETE FROM preferences")
            self.rows("INSERT INTO preferences VALUES (?)", as_json(self.preferences))

    def log(self, action: str, child: int | None = None, kind: str = "", count: int = 0) -> None:
        """`action` is a key of reports.history.ACTIONS. The log holds no names or answers."""
        stamp = now()
        self.rows(
            "INSERT INTO log VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
            *(new_uid(stamp), stamp, self.author, action, kind, child, count),
        )

    def log_lines(self, limit: int = -1, child: int | None = None) -> list[LogLine]:
        """The newest first."""
        rows = self.rows(
            "SELECT stamp, author, action, kind, body, count FROM log "
            "LEFT JOIN children ON children.id = child WHERE ?1 IS NULL OR child = ?1 "
            "ORDER BY uid DESC LIMIT ?2",
            child,
            limit,
        )
        return [
            LogLine(stamp, author, action, kind, body and msgspec.json.decode(body, type=Child), n)
            for stamp, author, action, kind, body, n in rows
        ]


def now() -> int:
    return time.time_ns() // 1000


def new_uid(stamp: int) -> bytes:
    """Begins with the time, so that new rows land together in the index."""
    return stamp.to_bytes(8) + secrets.token_bytes(8)


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()
