"""Reads a file of children with their answers and a label."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from caries_desktop.domain.encoding import encode
from caries_desktop.domain.errors import UserError
from caries_desktop.domain.spelling import heading_key
from caries_desktop.domain.survey import AGE, Survey, standard_survey
from caries_desktop.files.answer_files import CHILD_ID, AnswerRow, answers_in, column_meanings
from caries_desktop.files.tables import Table

from ..columns import AUDIT, PERIOD, SEVERITY, WEIGHT
from ..output import Tell
from .cells import answered
from .dataset import Dataset, Floats
from .facts import Facts, amounts, gaps_in, group_names, periods_of
from .infer import infer_survey
from .labels import read_labels
from .table import read_labelled_table, without_copies

_REFUSALS_SHOWN = 10


@dataclass(frozen=True)
class Labelled:
    data: Dataset  # with a column for every item of the survey
    answers: list[dict[str, str]]
    left_out: dict[str, str]  # heading to reason
    refused: int  # rows with a cell that is not allowed
    dropped: int  # rows that are empty, unlabelled or repeated


def read_labelled(
    path: Path,
    label: str,
    case: str | None,
    survey: Survey | None,
    tell: Tell,
    for_study: bool = True,
) -> Labelled:
    """Without a survey, infers one. Only a study needs each child's period and weight."""
    whole = read_labelled_table(path, label, survey or standard_survey())
    table = without_copies(whole, survey or standard_survey())
    columns = _columns(table, path.name)
    by_key = {heading_key(heading): heading for heading in columns}
    labels = read_labels(label, columns.pop(by_key.pop(heading_key(label))), case, tell)
    facts = {
        name: columns.pop(by_key[heading_key(name)])
        for name in (PERIOD, SEVERITY, WEIGHT, *AUDIT)
        if heading_key(name) in by_key
    }
    survey, left_out = _questions(columns, survey, path.name)
    rows = _answer_rows(table, {*columns} - {*left_out}, survey, path.name)

    usable = [
        at
        for at, row in enumerate(rows)
        if labels[at] is not None and not row.problem and row.answers.keys() - {AGE}
    ]
    _require_distinct_ids(table, usable, survey, path.name)
    gaps = gaps_in(facts) if for_study else {}
    kept = [at for at in usable if at not in gaps]
    refusals = {row.number: row.problem for row in rows if row.problem}
    refusals |= {rows[at].number: gaps[at] for at in usable if at in gaps}
    if not kept:
        first = " (row {}: {})".format(*min(refusals.items())) if refusals else ""
        raise UserError(f"{path.name} has no row with both a label and allowed answers{first}.")
    dropped = len(whole.rows) - len(kept) - len(refusals)
    _report(refusals, dropped, tell)

    answers = [survey.applicable(rows[at].answers) for at in kept]
    facts = {name: [cells[at] for at in kept] for name, cells in facts.items()}
    data = _dataset(survey, answers, np.array([labels[at] for at in kept]), facts)
    return Labelled(data, answers, left_out, len(refusals), dropped)


def _columns(table: Table, file_name: str) -> dict[str, list[str]]:
    columns: dict[str, list[str]] = {}
    keys = list(map(heading_key, table.headings))
    for at, (heading, key) in enumerate(zip(table.headings, keys, strict=True)):
        if not key:
            continue
        if key in keys[:at]:
            raise UserError(f"{file_name} has two columns called {heading}: keep just one.")
        columns[heading] = [row.cells[at] for row in table.rows]
    return columns


def _questions(
    columns: dict[str, list[str]], survey: Survey | None, file_name: str
) -> tuple[Survey, dict[str, str]]:
    """The survey, and the reason for each heading that is not in it."""
    survey, left_out = (survey, {}) if survey else infer_survey(columns)
    for heading, meaning in zip(columns, column_meanings(list(columns), survey), strict=True):
        if not meaning:
            left_out.setdefault(heading, "it is not in the survey")
    if len(left_out) == len(columns):
        raise UserError(f"{file_name} has no column that can serve as a question.")
    return survey, left_out


def _answer_rows(table: Table, wanted: set[str], survey: Survey, file_name: str) -> list[AnswerRow]:
    # An empty heading hides its column from the reader.
    headings = [heading if heading in wanted else "" for heading in table.headings]
    return answers_in(Table(headings, table.rows), survey, file_name).rows


def _require_distinct_ids(table: Table, usable: list[int], survey: Survey, file_name: str) -> None:
    """Which of two rows is the child's cannot be told, and both could straddle the split."""
    meanings = column_meanings(table.headings, survey)
    if CHILD_ID not in meanings:
        return
    column = meanings.index(CHILD_ID)
    rows = [table.rows[at] for at in usable]
    ids = set(answered([row.cells[column] for row in rows]))
    first: dict[str, int] = {}
    for row in rows:
        child = row.cells[column]
        if child in ids and first.setdefault(child, row.number) != row.number:
            raise UserError(
                f"Rows {first[child]} and {row.number} of {file_name} differ but have the same "
                f"{table.headings[column]}: keep one row a child, each with an id of its own."
            )


def _report(refusals: dict[int, str], dropped: int, tell: Tell) -> None:
    for number, problem in sorted(refusals.items())[:_REFUSALS_SHOWN]:
        tell(f"Row {number} is refused: {problem}.")
    if len(refusals) > _REFUSALS_SHOWN:
        tell(f"{len(refusals) - _REFUSALS_SHOWN:,} more rows are refused.")
    if dropped:
        tell(f"Rows dropped for having no label, no answers, or an earlier copy: {dropped:,}.")


def _dataset(
    survey: Survey, answers: list[dict[str, str]], counts: Floats, facts: Facts
) -> Dataset:
    labels = counts > 0
    blank = [""] * len(labels)
    teeth = amounts(facts[SEVERITY]) if SEVERITY in facts else counts
    weights = amounts(facts.get(WEIGHT, blank))
    periods, period_names = periods_of(facts.get(PERIOD, blank))
    groups = {"sex": [child.get("sex", "") for child in answers]}
    groups |= {name: group_names(facts[name]) for name in AUDIT if name in facts}
    return Dataset(
        survey=survey,
        items=survey.items,
        rows=encode(survey.items, answers),
        labels=labels,
        severity=np.where(labels, np.maximum(teeth, 1), 1),
        periods=periods,
        period_names=period_names,
        weights=weights if (weights > 0).all() else np.ones(len(labels)),
        groups={name: np.array(values) for name, values in groups.items()},
    )
