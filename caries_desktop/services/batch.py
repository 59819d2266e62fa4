"""Assesses every child in an answer file."""

from collections.abc import Iterator, Sequence
from datetime import date
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from ..domain.assessment import Assessment
from ..domain.settings import Settings
from ..domain.survey import Survey, standard_survey
from ..files.answer_files import AnswerRow, read_answer_file
from ..files.output import Cell, write_table
from ..inference.pack import Pack
from ..reports.sheet import Sheet
from .advise import sheet_for
from .assess import assess_all

SCORE_COLUMNS = ("child_id", "risk", "band", "action", "habits", "risk_if_changed", "problem")
_MOST_NAMED = 20
_AT_ONCE = 1000  # few enough to stay in the processor's cache


class Refusal(NamedTuple):
    row: int
    problem: str
    needs_telling: bool


class Batch:
    """Children are assessed as they are asked for, so that a large file's results never pile up."""

    def __init__(self, path: Path, pack: Pack, settings: Settings) -> None:
        self.pack, self.settings = pack, settings
        self.refusals: list[Refusal] = []  # of the children assessed so far
        self._file = read_answer_file(path, _with_standard_items(pack.survey))

    def __iter__(self) -> Iterator[tuple[AnswerRow, Assessment]]:
        used = {item.id for item in self.pack.survey.items if self.settings.allows(item)}
        for start in range(0, len(self._file.rows), _AT_ONCE):
            rows = self._file.rows[start : start + _AT_ONCE]
            children = [_only(used, row.answers) for row in rows]
            results = assess_all(self.pack, children, [row.problem for row in rows])
            for row, result in zip(rows, results, strict=True):
                yield row, self._refused(row, result) if result.problem else result

    def remarks(self) -> list[str]:
        """Once all are assessed: what was ignored, repeated or refused. No child is named."""
        remarks = []
        if self.pack.recalibrated:
            remarks.append("These estimates are recalibrated to this clinic's findings.")
        if ignored := self._file.ignored_columns:
            remarks.append(f"Ignored columns: {', '.join(dict.fromkeys(ignored))}.")
        if repeated := self._file.repeated_ids:
            remarks.append(f"These ids are on more than one row: {_some(repeated)}.")
        for number, problem, needs_telling in self.refusals:
            sign = " It may have a warning sign: see the action." if needs_telling else ""
            remarks.append(f"Row {number} refused: {problem}.{sign}")
        return remarks

    def _refused(self, row: AnswerRow, result: Assessment) -> Assessment:
        if row.unclear_sign and result.action == "routine":
            result = replace(result, action="soon")
        self.refusals.append(Refusal(row.number, result.problem, _needs_telling(result)))
        return result


def write_scores(batch: Batch, path: Path) -> None:
    explained = batch.pack.manifest.habits_follow_guidelines
    write_table(path, SCORE_COLUMNS, (_score_row(*child, explained) for child in batch))


def sheets_for(batch: Batch, day: date) -> list[Sheet]:
    """A refused row gets no sheet, unless it has a warning sign: that family must still hear."""
    return [
        sheet_for(assessment, row.name or row.child_id, day, batch.pack.survey, batch.settings)
        for row, assessment in batch
        if not assessment.problem or _needs_telling(assessment)
    ]


def _only(used: set[str], answers: dict[str, str]) -> dict[str, str]:
    return answers if used.issuperset(answers) else {k: answers[k] for k in answers if k in used}


def _needs_telling(refused: Assessment) -> bool:
    return refused.action != "routine"


def _score_row(row: AnswerRow, assessment: Assessment, explained: bool) -> list[Cell]:
    estimate = assessment.estimate
    return [
        row.child_id,
        estimate.risk if estimate else None,
        assessment.band,
        assessment.action,
        ";".join([habit.id for habit in assessment.habits]) if estimate else None,
        estimate.risk_if_changed if estimate and explained else None,
        assessment.problem,
    ]


def _with_standard_items(survey: Survey) -> Survey:
    """Every standard item is checked, even by a pack that does not know it."""
    page = survey.pages[0].id
    others = [replace(i, page=page) for i in standard_survey().items if i.id not in survey.by_id]
    return replace(survey, items=(*others, *survey.items)) if others else survey


def _some(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {more:,} more" if more > 0 else "")
