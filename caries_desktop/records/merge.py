"""Merges another laptop's records. Entries are only ever added, so nothing is overwritten."""

from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import msgspec

from ..domain.child import Child, Directory
from ..domain.entries import Entry, Saved
from ..domain.errors import UserError
from ..domain.progress import Progress, watched
from ..domain.school import year_name
from .store import Records, deletion_mark
from .vault import Vault, working_copy

# A pupil has one questionnaire a year, whichever day each laptop typed it.
_PERIOD = """iif(kind = 'assessment' AND (SELECT is_pupil FROM main.children WHERE id = here),
    CAST(year AS TEXT), period)"""
# SQLite holds in memory whatever a step sorts, or reads from the table that it writes to.
_STEPS = (
    "INSERT OR IGNORE INTO main.surveys SELECT * FROM other.surveys",
    # The laptops settled a disagreement in opposite ways, which would leave neither entry.
    """CREATE TEMP TABLE reopened AS SELECT ours, theirs FROM main.disagreements
        JOIN main.entries a ON a.uid = ours JOIN main.entries b ON b.uid = theirs
        JOIN other.entries x ON x.uid = ours JOIN other.entries y ON y.uid = theirs
        WHERE (a.withdrawn_by = '') != (b.withdrawn_by = '')
        AND (a.withdrawn_by = '') = (y.withdrawn_by = '')
        AND (b.withdrawn_by = '') = (x.withdrawn_by = '')""",
    """UPDATE main.entries AS m SET place = max(m.place, o.place),
        withdrawn_by = max(m.withdrawn_by, o.withdrawn_by) FROM other.entries o
        WHERE o.uid = m.uid AND (o.place > m.place OR o.withdrawn_by > m.withdrawn_by)""",
    """UPDATE main.entries SET withdrawn_by = ''
        WHERE uid IN (SELECT ours FROM reopened UNION SELECT theirs FROM reopened)""",
    # Each laptop's last word on a matter differs, and neither had seen the other's.
    f"""CREATE TEMP TABLE clashes AS SELECT ours.uid AS ours, theirs.uid AS theirs FROM (
        SELECT o.uid, here, kind, {_PERIOD} AS span, max(place) FROM other.entries o
        JOIN matches ON there = child WHERE withdrawn_by = ''
        AND NOT EXISTS (SELECT 1 FROM main.entries m WHERE m.uid = o.uid)
        GROUP BY here, kind, span
    ) theirs JOIN main.entries ours ON ours.id = (
        SELECT id FROM main.entries WHERE child = here AND kind = theirs.kind
        AND {_PERIOD} = span AND withdrawn_by = '' ORDER BY place DESC LIMIT 1
    ) WHERE ours.body != (SELECT body FROM other.entries WHERE uid = theirs.uid)
    AND NOT EXISTS (SELECT 1 FROM other.entries o WHERE o.uid = ours.uid)""",
    """INSERT INTO main.entries SELECT NULL, uid, here, kind, period, year, day, place, stamp,
        author, withdrawn_by, body FROM other.entries JOIN matches ON there = child
        WHERE true ON CONFLICT (uid) DO NOTHING""",
    "INSERT OR IGNORE INTO main.disagreements SELECT * FROM clashes",
    """INSERT OR IGNORE INTO main.disagreements SELECT * FROM other.disagreements
        WHERE ours IN (SELECT uid FROM main.entries) AND theirs IN (SELECT uid FROM main.entries)
        AND (theirs, ours) NOT IN (SELECT * FROM main.disagreements WHERE theirs NOT NULL)""",
    """INSERT OR IGNORE INTO main.log SELECT NULL, uid, stamp, author, action, kind, here, count
        FROM other.log LEFT JOIN matches ON there = child""",
    "INSERT OR IGNORE INTO main.deletions SELECT * FROM other.deletions",
)


@dataclass
class Merged:
    children: int = 0
    entries: int = 0
    stayed_deleted: int = 0


@dataclass(frozen=True)
class Disagreement:
    child: Child
    ours: Saved[Entry]
    theirs: Saved[Entry] | None  # None: the other laptop has deleted this child


def merge(records: Vault, source: Path, secret: str, progress: Progress) -> Merged:
    """All or nothing. Without a `secret`, the file must be a copy of these records."""
    with working_copy(source, secret or records.key, records.path.parent, progress) as (path, key):
        records.back_up("merge", progress)
        records.rows("ATTACH ? AS other KEY ?", str(path), key.literal)
        try:
            _check_year(records)
            with records.transaction():
                return _merge(records, progress)
        finally:
            records.rows("DETACH other")


def _check_year(records: Vault) -> None:
    """A later year's results would not show here, and its pupils would move up a grade twice."""
    ((year,),) = records.rows("SELECT body ->> 'year' FROM other.preferences")
    if year > records.preferences.year:
        raise UserError(
            "The other laptop is in the school year {year}. Begin that year here, then merge.",
            year=year_name(year),
        )


def _merge(records: Vault, progress: Progress) -> Merged:
    done, known = Merged(), Directory(records.children().items())
    count = "SELECT count(*) FROM main.entries"
    before = records.rows(count)[0][0]
    shared = dict(
        records.rows(
            "SELECT o.child, m.child FROM other.entries o JOIN main.entries m USING (uid) "
            "WHERE o.kind = 'child'"
        )
    )
    marks = dict(records.rows("SELECT * FROM main.deletions"))
    deleted = _deleted(records, "other", marks)
    news = {m: s for m, s in records.rows("SELECT * FROM other.deletions") if m not in marks}
    for key in _deleted(records, "main", news).difference(shared.values()):
        records.rows(
            "INSERT INTO main.disagreements SELECT uid, NULL FROM main.entries "
            "WHERE child = ? AND kind = 'child' ORDER BY place DESC LIMIT 1",
            key,
        )
    records.rows("CREATE TEMP TABLE matches (there INTEGER PRIMARY KEY, here INTEGER)")
    taken = set(shared.values())
    ((total,),) = records.rows("SELECT count(*) FROM other.children")
    with closing(records.connection.execute("SELECT id, body FROM other.children")) as theirs:
        for nth, (there, body) in enumerate(theirs):
            progress(nth, total)
            here, child = shared.get(there), _child(body)
            if here is None and (here := known.find(child)) in taken:
                here = None  # two children there are never one child here
            if here is None and there in deleted:
                done.stayed_deleted += 1
                continue
            if here is None:
                here = records.index_child(None, child)
                done.children += 1
            taken.add(here)
            records.rows("INSERT INTO matches VALUES (?, ?)", there, here)
    for step in watched(_STEPS, progress):
        records.rows(step)
    _let_caution_stand(records)
    for saved in records.each_latest(Child):
        if saved.entry != known.children.get(saved.child):
            records.index_child(saved.child, saved.entry)
    for table in ("matches", "clashes", "reopened"):
        records.rows(f"DROP TABLE {table}")
    done.entries = records.rows(count)[0][0] - before
    records.log("merged", count=done.entries)
    return done


def _deleted(records: Vault, file: str, marks: dict[bytes, int]) -> set[int]:
    """Children whom a mark names, unless they were entered afresh after it was made."""
    if not marks:
        return set()
    query = f"SELECT child, uid, stamp, body FROM {file}.entries WHERE kind = 'child'"
    return {
        key
        for key, uid, stamp, body in records.connection.execute(query)
        if uid in marks or marks.get(deletion_mark(_child(body)), 0) > stamp
    }


def _child(body: str) -> Child:
    return msgspec.json.decode(body, type=Child)


def _let_caution_stand(records: Vault) -> None:
    for uids in records.rows("SELECT * FROM clashes UNION SELECT * FROM reopened"):
        pair = list(records.saved("uid IN (?, ?) ORDER BY uid", *uids))
        if not pair:
            continue
        lesser, cautious = sorted(pair, key=lambda saved: (saved.entry.caution, saved.place))
        if cautious.place <= lesser.place:  # two corrections of one entry share its place
            query = "UPDATE main.entries SET place = ? WHERE id = ?"
            records.rows(query, lesser.place + 1, cautious.id)


def disagreements(records: Records) -> list[Disagreement]:
    """Those not yet settled, which withdrawing either entry does."""
    found = []
    for uids in records.rows("SELECT * FROM disagreements"):
        clause = "uid = ? AND withdrawn_by = ''"
        ours, theirs = (next(iter(list(records.saved(clause, uid))), None) for uid in uids)
        if ours and (theirs or not uids[1]):
            found.append(Disagreement(records.child(ours.child), ours, theirs))
    return found


def settle(records: Records, matter: Disagreement, keep_ours: bool) -> None:
    if matter.theirs:
        records.withdraw((matter.theirs if keep_ours else matter.ours).id)
    elif keep_ours:
        records.rows(
            "DELETE FROM disagreements WHERE theirs IS NULL "
            "AND ours = (SELECT uid FROM entries WHERE id = ?)",
            matter.ours.id,
        )
    else:
        records.delete_child(matter.ours.child)
