"""Wording that several screens share."""

from collections.abc import Sequence

from ...domain.child import Child
from ...domain.entries import moment
from ...records.copies import Backup
from ..language import _, written_date

_MOST_NAMED = 10


def backup_reason(backup: Backup) -> str:
    return {
        "daily": _("Daily"),
        "import": _("Before an import"),
        "merge": _("Before a merge"),
        "rollover": _("Before a new school year"),
        "update": _("Before an update"),
        "replaced": _("Replaced by a restore"),
    }[backup.reason]


def about_to_be_lost(unsaved: Sequence[str]) -> list[str]:
    """The lines of a warning, if one is due. Blank names are only counted."""
    text = _("Children whose unsaved entries will be lost: {count}").format(count=len(unsaved))
    return [text, *list(filter(None, unsaved))[:_MOST_NAMED]] if unsaved else []


def when(stamp: int) -> str:
    return f"{written_date(moment(stamp).date())}  {moment(stamp):%H:%M}"


def born(child: Child) -> str:
    return written_date(child.birth_date) if child.birth_date else ""


def class_of(child: Child) -> str:
    if not child.school:
        return ""
    return _("Left the school") if child.left else child.school_class.title(_)
