"""Sets the model against the clinic's own findings, and exports them for training."""

from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache
from pathlib import Path

import numpy as np

from ..domain.assessment import Assessment, why_no_estimate
from ..domain.clinic_check import ClinicCheck
from ..domain.encoding import encode
from ..domain.errors import UserError
from ..domain.progress import Progress
from ..domain.recalibration import Recalibration
from ..domain.school import Assessed, Screening
from ..domain.survey import LABEL, Survey
from ..domain.visit import Visit
from ..files.output import check_destination, write_table
from ..inference.clinic_check import check_clinic
from ..inference.pack import Pack
from ..records.store import Records

LONGEST_GAP = timedelta(days=120)  # between the answers and the look in the mouth
_AT_ONCE = 1000


@dataclass(frozen=True, slots=True)
class _Answered:
    pairs: tuple[tuple[str, str], ...]  # a third of a dict's size
    has_sign: bool
    decay: bool | None  # None: not examined

    @property
    def answers(self) -> dict[str, str]:
        return dict(self.pairs)


def check_model(records: Records, pack: Pack, progress: Progress) -> ClinicCheck:
    """`pack` must be as it was trained: the check is what a recalibration starts from."""
    children = [
        child
        for child in _answered(records, pack.survey, progress)
        if not why_no_estimate(child.answers, pack.manifest)
    ]
    risks = np.empty(len(children))
    for start in range(0, len(children), _AT_ONCE):
        answers = [child.answers for child in children[start : start + _AT_ONCE]]
        risks[start : start + _AT_ONCE] = pack.model.risks(encode(pack.features, answers))
    flags = [(child.has_sign, child.decay is not None, bool(child.decay)) for child in children]
    return check_clinic(risks, *np.array(flags, dtype=bool).reshape(-1, 3).T)


def recalibration_from(check: ClinicCheck, pack: Pack, day: date) -> Recalibration:
    assert check.correction
    by = check.correction
    version = pack.manifest.version
    return Recalibration(version, by.intercept, by.slope, by.usual_shift, check.examined, day)


def export_for_training(records: Records, survey: Survey, path: Path, progress: Progress) -> int:
    """No name, id, date or school, and sorted so that order tells nothing. Returns the count."""
    check_destination(path, (".csv", ".xlsx"))
    examined = [child for child in _answered(records, survey, progress) if child.decay is not None]
    if not examined:
        raise UserError("No child has both a questionnaire and findings yet.")
    given = {name for child in examined for name, _answer in child.pairs}
    blanks = {item.id: "" for item in survey.items if item.id in given}
    rows = [
        [*(blanks | child.answers).values(), "yes" if child.decay else "no"] for child in examined
    ]
    write_table(path, [*blanks, LABEL], sorted(rows))
    return len(rows)


def _answered(records: Records, survey: Survey, progress: Progress) -> list[_Answered]:
    """Each child once, so that nobody is both fitted on and held out."""

    @cache  # so that equal answers share their memory
    def usable(pair: tuple[str, str]) -> tuple[str, str] | None:
        return pair if survey.offers(*pair) else None

    def answered(assessment: Assessment, decay: bool | None) -> _Answered:
        pairs = tuple(filter(None, map(usable, assessment.answers.items())))
        return _Answered(pairs, bool(assessment.signs), decay)

    screened = {
        saved.child: (saved.day, saved.entry.findings.untreated_decay)
        for saved in records.each_latest(Screening)
    }
    children: dict[int, _Answered] = {}
    for asked in records.each_latest(Assessed):
        progress(len(children), max(len(screened), len(children) + 1))
        day, decay = screened.get(asked.child, (date.min, False))
        in_time = abs(day - asked.day) <= LONGEST_GAP
        children[asked.child] = answered(asked.entry.assessment, decay if in_time else None)
    for visit in records.each_latest(Visit):
        if findings := visit.entry.findings:
            children[visit.child] = answered(visit.entry.assessment, findings.untreated_decay)
    return list(children.values())
