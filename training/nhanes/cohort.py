"""Joins NHANES tables into an answer file: one examined child a row."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from caries_desktop.domain.errors import UserError
from caries_desktop.domain.survey import AGE, Item
from caries_desktop.files.answer_files import CHILD_ID
from caries_desktop.files.output import Cell, write_table

from ..candidates import candidate_survey
from ..columns import AUDIT, LABEL, PERIOD, SEVERITY, WEIGHT
from ..output import Tell
from .diet import yesterday
from .interview import interview_answers
from .tables import TOPICS, Cycle, find_table, read_nhanes_table
from .teeth import findings

_AGES = (1, 19)
_ESSENTIAL = ("DEMO", "OHXDEN")


def build_cohort(folder: Path, cycles: Sequence[Cycle], tell: Tell) -> pd.DataFrame:
    """The children of each of `cycles` that has tables in `folder`."""
    if not folder.is_dir():
        raise UserError(f"There is no folder {folder}.")
    found = {cycle: paths for cycle in cycles if (paths := _paths(folder, cycle))}
    if not found:
        example = cycles[0].table("DEMO")
        raise UserError(f"{folder} has no NHANES table, such as {example}.xpt or {example}.csv.")
    for cycle, paths in found.items():
        for topic in _ESSENTIAL:
            if topic not in paths:
                raise UserError(f"{folder} lacks {cycle.table(topic)}, which {cycle.name} needs.")
        if absent := [cycle.table(topic) for topic in TOPICS if topic not in paths]:
            tell(f"{cycle.name}: answers from {', '.join(absent)} are blank (not in {folder}).")
    children = pd.concat(_children(cycle, paths) for cycle, paths in found.items())
    items = [item for item in candidate_survey().items if item.id in children]
    answers = {item.id: _as_asked(item, children) for item in items}
    facts = children[[*AUDIT, WEIGHT, PERIOD, SEVERITY, LABEL]]
    return pd.concat([pd.DataFrame(answers), facts], axis=1).rename_axis(CHILD_ID)


def write_cohort(path: Path, cohort: pd.DataFrame) -> None:
    rows = ([_cell(value) for value in row] for row in cohort.itertuples())
    write_table(path, [CHILD_ID, *cohort.columns], rows)


def describe_cycles(cohort: pd.DataFrame) -> list[str]:
    """Counts, and the weighted rate in the form that CDC publishes."""
    lines = []
    for name, children in cohort.groupby(PERIOD):
        older = children[children[AGE] >= 2]
        rate = (older[LABEL] * older[WEIGHT]).sum() / older[WEIGHT].sum()
        lines.append(
            f"{name}: {len(children):,} children, {children[LABEL].sum():,} with untreated decay "
            f"(weighted, ages 2-19: {rate:.1%})"
        )
    return lines


def _paths(folder: Path, cycle: Cycle) -> dict[str, Path]:
    paths = {topic: find_table(folder, cycle.table(topic)) for topic in TOPICS}
    return {topic: path for topic, path in paths.items() if path}


def _children(cycle: Cycle, paths: dict[str, Path]) -> pd.DataFrame:
    tables = {topic: read_nhanes_table(path) for topic, path in paths.items()}
    people, exam, foods = tables.pop("DEMO"), tables.pop("OHXDEN"), tables.pop("DR1IFF", None)
    try:
        people = people[people["RIDAGEYR"].between(*_AGES)].join(list(tables.values()))
        children = interview_answers(people).join(findings(exam, cycle), how="inner")
        if foods is not None:
            children = children.join(yesterday(foods))
    except KeyError as error:
        raise UserError(f"The tables of {cycle.name} lack the variable {error}.") from error
    except (TypeError, ValueError) as error:
        raise UserError(f"The tables of {cycle.name} must hold CDC's codes, not words.") from error
    if children.empty:
        raise UserError(f"The tables of {cycle.name} have no child with a complete examination.")
    return children.assign(**{PERIOD: cycle.name})


def _as_asked(item: Item, children: pd.DataFrame) -> pd.Series:
    answers = children[item.id]
    return answers.clip(item.number.low, item.number.high) if item.number else answers


def _cell(value: Cell) -> Cell:
    if pd.isna(value):
        return None
    return int(value) if isinstance(value, float) and value.is_integer() else value
