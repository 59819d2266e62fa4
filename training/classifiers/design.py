"""From encoded answers to a model's columns: imputing, min-max scaling and one-hot coding.

Every column is a ramp from 0 to 1 over one item. NumPy and ONNX work it out by the same
float32 steps, so a tree takes the same branch in both.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

import numpy as np

from caries_desktop.domain.encoding import Rows
from caries_desktop.domain.survey import AGE, Item

from ..export.graph import INPUT, Graph

Role = Literal["level", "option", "step", "age", "stage", "blank"]

_MOST_STEPS = 10
_AGE_KNOTS = (1, 2, 3, 5, 8, 11, 14, 17, 19)
_STAGE_KNOTS = (3, 9, 17)  # baby, mixed and permanent teeth
_NO_LIMIT = 1e15
_BLANK = np.float32(1e20)  # above every limit


@dataclass(frozen=True)
class Column:
    source: int  # the item's position
    role: Role
    low: float
    high: float
    limit: float = _NO_LIMIT  # above this the column is 0 again
    fill: float = 0  # its value for a blank
    direction: int = 0  # 1 where guidelines say that more is worse, -1 where better


@dataclass(frozen=True)
class Design:
    columns: tuple[Column, ...]
    item_count: int

    def each(self, field: str) -> Rows:
        return np.array([getattr(column, field) for column in self.columns], dtype=np.float32)

    def apply(self, rows: Rows) -> Rows:
        answers = rows[:, [column.source for column in self.columns]]
        heights = np.clip((answers - self.each("low")) * self._slopes(), 0, 1)
        heights *= answers <= self.each("limit")
        return np.where(np.isnan(answers), self.each("fill"), heights)

    def write(self, graph: Graph) -> str:
        spread = np.arange(self.item_count)[:, None] == self.each("source")
        blank = graph.op("IsNaN", INPUT)
        answers = graph.op("MatMul", graph.op("Where", blank, _BLANK, INPUT), spread)
        rising = graph.op("Mul", graph.op("Sub", answers, self.each("low")), self._slopes())
        within = graph.as_float(graph.op("LessOrEqual", answers, self.each("limit")))
        heights = graph.op("Mul", graph.op("Clip", rising, 0.0, 1.0), within)
        fills = graph.op("MatMul", graph.as_float(blank), spread * self.each("fill"))
        return graph.op("Add", heights, fills)

    def _slopes(self) -> Rows:
        return 1 / (self.each("high") - self.each("low"))


def ramps(source: int, role: Role, knots: Sequence[float], direction: int = 0) -> list[Column]:
    return [Column(source, role, low, high, direction=direction) for low, high in pairwise(knots)]


def medians(rows: Rows) -> Rows:
    """A real answer from the middle of each column."""
    answered = (np.sort(column[~np.isnan(column)]) for column in rows.T)
    return np.array([a[len(a) // 2] if len(a) else 0 for a in answered], dtype=np.float32)


def plain_design(items: Sequence[Item], rows: Rows) -> Design:
    """The paper's: each answer scaled to 0-1. A blank becomes the median."""
    columns = [c for at, item in enumerate(items) for c in _basic(at, item, _given(rows, at))]
    fills = Design(tuple(columns), len(items)).apply(medians(rows)[None, :])[0]
    return _filled(columns, fills, len(items))


def rich_design(items: Sequence[Item], rows: Rows) -> Design:
    """Adds a step between neighbouring answers, and a mark for each blank, which is average."""
    columns = [c for at, item in enumerate(items) for c in _rich(at, item, _given(rows, at))]
    answered = (~np.isnan(rows)).sum(axis=0)[[column.source for column in columns]]
    totals = Design(tuple(columns), len(items)).apply(rows).sum(axis=0, dtype=float)
    design = _filled(columns, (totals / np.maximum(answered, 1)).astype(np.float32), len(items))
    marks = (Column(at, "blank", 0, 1, limit=-_NO_LIMIT, fill=1) for at in range(len(items)))
    return replace(design, columns=(*design.columns, *marks))


def _given(rows: Rows, at: int) -> Rows:
    return np.asarray(rows[~np.isnan(rows[:, at]), at])


def _filled(columns: Sequence[Column], fills: Rows, item_count: int) -> Design:
    pairs = zip(columns, fills.tolist(), strict=True)
    return Design(tuple(replace(column, fill=fill) for column, fill in pairs), item_count)


def _basic(at: int, item: Item, given: Rows) -> list[Column]:
    def is_exactly(code: float, direction: int = 0) -> Column:
        return Column(at, "option", code - 1, code, limit=code, direction=direction)

    if item.habit and not item.habit.better:
        return [is_exactly(item.code(item.habit.recommended), direction=-1)]
    if item.options and not item.ordered and not item.habit:
        return [is_exactly(code) for code in range(len(item.options))]
    direction = 0 if not item.habit else 1 if item.habit.better == "lower" else -1
    low, high = (float(given.min()), float(given.max())) if len(given) else (0, 1)
    return ramps(at, "level", (low, high if high > low else low + max(1, abs(low))), direction)


def _rich(at: int, item: Item, given: Rows) -> Iterator[Column]:
    basic = _basic(at, item, given)
    yield from basic
    knots = np.unique(given)
    if item.id == AGE:
        yield from ramps(at, "age", _AGE_KNOTS)
        yield from ramps(at, "stage", _STAGE_KNOTS)
    elif basic[0].role == "level" and len(knots) > 2:
        if len(knots) > _MOST_STEPS:
            knots = np.unique(np.quantile(given, np.linspace(0, 1, 6), method="lower"))
        yield from ramps(at, "step", knots.tolist(), basic[0].direction)
