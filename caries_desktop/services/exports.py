"""The records as tables: this year's pupils, or all that is held about one child."""

from collections.abc import Iterator
from pathlib import Path

import msgspec

from ..domain.entries import moment
from ..domain.language import Translate
from ..domain.progress import Progress, unwatched, watched
from ..domain.pupil import Pupil
from ..domain.school import FollowUp
from ..files.output import Cell, check_destination, write_table
from ..records.store import Records
from .roster import ROSTER_COLUMNS, roster_row
from .school_day import class_list, classes

_TABLES = (".csv", ".xlsx")
_COLUMNS = (
    *ROSTER_COLUMNS,
    *("school", "language", "consent", "risk", "model_version", "action", "missed"),
    *("untreated_decay", "treated_decay", "sealants", "urgency", "follow_up"),
)
_YES_NO = {True: "yes", False: "no", None: ""}


def export_pupils(records: Records, path: Path, progress: Progress = unwatched) -> None:
    check_destination(path, _TABLES)
    steps = records.latest(FollowUp, year=records.preferences.year)
    rows = (
        [*_pupil_row(pupil), steps[pupil.key].entry.step if pupil.key in steps else ""]
        for school_class in watched(classes(records), progress)
        for pupil in class_list(records, school_class)
    )
    write_table(path, _COLUMNS, rows, progress)
    records.log("exported", count=sum(records.classes().values()))


def _pupil_row(pupil: Pupil) -> list[Cell]:
    result, found = pupil.assessed.assessment if pupil.assessed else None, pupil.findings
    row: list[Cell] = [*roster_row(pupil.child), pupil.child.school, pupil.child.language]
    row += [_YES_NO[pupil.consent], result.estimate.risk if result and result.estimate else None]
    row += [result.model_version if result else "", pupil.action]
    if not found:
        return [*row, pupil.missed, "", "", "", ""]
    seen = (found.untreated_decay, found.treated_decay, found.sealants)
    return [*row, "", *(_YES_NO[each] for each in seen), found.urgency]


def export_child(records: Records, key: int, path: Path, _: Translate) -> None:
    """Every stored value, one a row, as a family may ask to see."""
    check_destination(path, _TABLES)
    rows: list[list[Cell]] = []
    for saved in records.history(key):
        lead = [saved.day.isoformat(), _(saved.entry.title), saved.author]
        lead += [moment(saved.stamp).isoformat(" "), saved.withdrawn_by]
        rows.append([*lead, "summary", "; ".join(saved.entry.describe(_))])
        rows += ([*lead, *pair] for pair in _values(msgspec.to_builtins(saved.entry), ""))
    headings = ("date", "entry", "entered_by", "entered_at", "withdrawn_by", "item", "value")
    write_table(path, headings, rows)
    records.log("exported", key, count=1)


def _values(value: object, name: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for inner_name, inner in value.items():
            yield from _values(inner, f"{name}.{inner_name}".lstrip("."))
    elif value not in (None, "", (), []):
        yield name, value if isinstance(value, str) else msgspec.json.encode(value).decode()
