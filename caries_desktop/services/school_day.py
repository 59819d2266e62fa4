"""Class lists, consent and referrals."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import date
from itertools import chain

from ..domain.child import Child, SchoolClass
from ..domain.entries import Entry, Saved
from ..domain.errors import UserError
from ..domain.pupil import Pupil
from ..domain.referral import Event, Referral, referral_from
from ..domain.roster import natural_order
from ..domain.school import Assessed, Consent, FollowUp, Missed, Screening
from ..records.store import Records


def classes(records: Records) -> list[SchoolClass]:
    return sorted(records.classes(), key=lambda c: (c.school, *map(natural_order, c[1:])))


def class_list(records: Records, school_class: SchoolClass) -> list[Pupil]:
    """By family name."""
    pupils = standing_of(records, records.pupils(school_class))
    return sorted(pupils, key=lambda pupil: pupil.child.sort_key)


def make_up_list(records: Records, school: str) -> list[Pupil]:
    children = records.children(records.latest(Missed, year=records.preferences.year))
    here = {key: c for key, c in children.items() if c.is_pupil and c.school == school}
    pupils = [pupil for pupil in standing_of(records, here) if pupil.needs_make_up]
    return sorted(pupils, key=lambda pupil: (pupil.child.school_class, pupil.child.sort_key))


def screening_list(
    records: Records, school_class: SchoolClass, view: str, also: Collection[int]
) -> list[Pupil]:
    """The children in `also` come last, unless the view lists them anyway."""
    if view == "make_up":
        pupils = make_up_list(records, school_class.school)
    else:
        pupils = class_list(records, school_class)
    if view == "risk":
        pupils.sort(key=lambda pupil: pupil.priority)
    others = set(also) - {pupil.key for pupil in pupils}
    return pupils + standing_of(records, records.children(others))


def standing_of(records: Records, children: dict[int, Child]) -> list[Pupil]:
    year, rule = records.preferences.year, records.preferences.consent_rule
    consents = records.latest(Consent, children)
    asked = records.latest(Assessed, children, year)
    seen = records.latest(Screening, children, year)
    missed = records.latest(Missed, children, year)
    # A yes is for one year. A no stands until the family says otherwise.
    replies = {k: c.entry.given for k, c in consents.items() if c.year == year or not c.entry.given}
    return [
        Pupil(
            key,
            child,
            rule,
            replies.get(key),
            asked[key].entry if key in asked else None,
            seen[key].entry.findings if key in seen else None,
            missed[key].entry.reason if key in missed else None,
        )
        for key, child in children.items()
    ]


def pupil(records: Records, key: int) -> Pupil:
    return standing_of(records, {key: records.child(key)})[0]


def enter(records: Records, key: int, entry: Entry) -> tuple[int, Pupil]:
    """The new entry's id, and where the pupil now stands."""
    if isinstance(entry, Screening) and not pupil(records, key).may_be_screened:
        raise UserError("There is no consent to screen this child.")
    return records.add(key, entry), pupil(records, key)


def consent_for_all(records: Records, pupils: Iterable[Pupil]) -> None:
    """Never overrides a family's no."""
    with records.transaction():
        for each in standing_of(records, {each.key: each.child for each in pupils}):
            if each.consent is None:
                records.add(each.key, Consent(True))


def referrals(records: Records) -> list[Referral]:
    """Open ones first, urgent on top, then the longest overdue. They outlast the school year."""
    seen = (s for s in records.each_latest(Screening) if s.entry.findings.needs_care)
    events: dict[int, list[Event]] = defaultdict(list)
    for saved in chain[Event](seen, _reports_of_pain(records), records.entries(FollowUp)):
        events[saved.child].append(saved)
    children, year = records.children(events), records.preferences.year
    # A child with no school answered in a dentist's waiting room.
    listed = (referral_from(child, events[key]) for key, child in children.items() if child.school)
    current = [each for each in listed if each and (not each.closed or each.year == year)]
    return sorted(current, key=lambda each: (each.closed, not each.urgent, each.due))


def _reports_of_pain(records: Records) -> Iterable[Saved[Assessed]]:
    """Where the last questionnaire is one. SQL narrows them down, as few are."""
    clause = "kind = ? AND body ->> '$.assessment.action' = 'urgent'"
    keys = {saved.child for saved in records.saved(clause, Assessed.kind)}
    return [saved for saved in records.each_latest(Assessed, keys) if saved.entry.urgent]


def overdue(listed: Iterable[Referral], today: date) -> list[Referral]:
    return [each for each in listed if each.overdue(today)]
