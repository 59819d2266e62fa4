"""The words of the log, and of entries that disagree."""

from ..domain.entry_kinds import KINDS
from ..domain.language import Translate, later
from ..domain.school import Assessed
from ..domain.survey import standard_survey

ACTIONS = {
    "added": later("Entered: {kind}"),
    "corrected": later("Corrected: {kind}"),
    "withdrew": later("Withdrew: {kind}"),
    "deleted": later("Deleted a child's record"),
    "set_up": later("Set up the records"),
    "unlocked": later("Unlocked the records"),
    "restored": later("Restored a backup"),
    "backed_up": later("Saved a backup"),
    "renewed_backups": later("Replaced the automatic backups"),
    "changed_passphrase": later("Changed the passphrase"),
    "imported": later("Imported a roster. Children: {count}"),
    "imported_answers": later("Imported answers. Children: {count}"),
    "exported": later("Exported. Children: {count}"),
    "printed": later("Printed or saved papers. Pages: {count}"),
    "merged": later("Merged another laptop's records. Entries: {count}"),
    "new_year": later("Began a new school year. Children: {count}"),
}


def action_words(action: str, kind: str, count: int, _: Translate) -> str:
    title = _(KINDS[kind].title) if kind in KINDS else kind
    return _(ACTIONS[action]).format(kind=title, count=count) if action in ACTIONS else action


def differing_answers(own: Assessed, other: Assessed, _: Translate) -> list[str]:
    """What `own` says wherever `other` says something else."""
    survey, answers = standard_survey(), own.assessment.answers
    phrases = []
    for name in sorted({name for name, _a in answers.items() ^ other.assessment.answers.items()}):
        item, answer = survey.by_id.get(name), answers.get(name)
        if answer and item and item.offers(answer):
            answer = _(item.describe(answer))
        phrases.append(f"{_(item.label) if item else name}: {answer or _('Not answered')}")
    return phrases
