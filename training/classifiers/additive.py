"""A penalised additive logistic model whose effects change smoothly with age.

"Never saw a dentist" means one thing at two and another at twelve, so each column has a
weight at each stage of the teeth, drawn towards a weight that all stages share. A child's
stages mix with shares of at least 0, so bounding every weight's sign fixes a habit's
direction for all children and all patterns of blanks.
"""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import Bounds, minimize
from scipy.special import expit

from caries_desktop.domain.encoding import Rows

from ..data.dataset import Floats
from ..export.graph import Graph
from .base import Lesson, Scorer, Settings
from .design import Design
from .stock import fit_boosting

# How far the penalty lets each sort of column move. An item's level is standardised instead.
_FREEDOM = {"option": 1.0, "step": 1.0, "age": 2.0, "stage": 0.0, "blank": 0.5}
_LEAST_SPREAD = 0.1


@dataclass(frozen=True)
class _Stages:
    """Each child's shares of the stages, which add up to 1."""

    change: Rows  # [columns, stages]
    start: Rows

    def shares(self, columns: Rows) -> Rows:
        return columns @ self.change + self.start


@dataclass(frozen=True)
class _Additive:
    stages: _Stages
    weights: Rows  # [columns, stages]
    intercepts: Rows

    def scores(self, columns: Rows) -> Floats:
        by_stage = columns @ self.weights + self.intercepts
        return np.asarray((by_stage * self.stages.shares(columns)).sum(axis=1), dtype=float)

    def write(self, graph: Graph, columns: str) -> str:
        by_stage = graph.op("Gemm", columns, self.weights, self.intercepts)
        shares = graph.op("Gemm", columns, self.stages.change, self.stages.start)
        return graph.op("ReduceSum", graph.op("Mul", by_stage, shares), [1])


@dataclass(frozen=True)
class _Average:
    first: Scorer
    second: Scorer

    def scores(self, columns: Rows) -> Floats:
        return (self.first.scores(columns) + self.second.scores(columns)) / 2

    def write(self, graph: Graph, columns: str) -> str:
        return graph.op("Mean", self.first.write(graph, columns), self.second.write(graph, columns))


def fit_additive(lesson: Lesson, settings: Settings) -> Scorer:
    stages = _stages(lesson.design)
    shares = stages.shares(lesson.columns)
    count = shares.shape[1]
    # The free values are one shared weight and one departure for each stage.
    mixing = np.vstack([np.ones(count), settings["age_variation"] * np.eye(count)])
    centre, scale = lesson.columns.mean(axis=0), _scales(lesson)
    columns = (lesson.columns - centre) * scale
    shape = (columns.shape[1], count + 1)
    penalty = settings["penalty"]

    def loss(values: Floats) -> tuple[float, Floats]:
        free = values[1:]
        weights = (free.reshape(shape) @ mixing).astype(np.float32)
        scores = ((columns @ weights) * shares).sum(axis=1) + values[0]
        misfit = lesson.weights @ (np.logaddexp(0, scores) - lesson.labels * scores)
        errors = lesson.weights * (expit(scores) - lesson.labels)
        slopes = columns.T @ (shares * errors[:, None].astype(np.float32)) @ mixing.T
        gradient = np.r_[errors.sum(), slopes.ravel() + penalty * free]
        return misfit + penalty / 2 * free @ free, gradient

    signs = np.r_[0, np.repeat(lesson.design.each("direction") * lesson.monotone, count + 1)]
    bounds = Bounds(np.where(signs > 0, 0, -np.inf), np.where(signs < 0, 0, np.inf))
    best = minimize(
        loss, np.zeros(len(signs)), jac=True, method="L-BFGS-B", bounds=bounds, tol=1e-8
    ).x
    weights = (best[1:].reshape(shape) @ mixing * scale[:, None]).astype(np.float32)
    return _Additive(stages, weights, (best[0] - centre @ weights).astype(np.float32))


def fit_blend(lesson: Lesson, settings: Settings) -> Scorer:
    for_trees = {k: v for k, v in settings.items() if k not in ("penalty", "age_variation")}
    return _Average(fit_additive(lesson, settings), fit_boosting(lesson, for_trees))


def _stages(design: Design) -> _Stages:
    passages = [at for at, column in enumerate(design.columns) if column.role == "stage"]
    change = np.zeros((len(design.columns), len(passages) + 1), dtype=np.float32)
    for stage, at in enumerate(passages):
        change[at, stage : stage + 2] = (-1, 1)
    return _Stages(change, np.eye(len(passages) + 1, dtype=np.float32)[0])


def _scales(lesson: Lesson) -> Rows:
    standardising = 0.5 / np.maximum(lesson.columns.std(axis=0), _LEAST_SPREAD)
    pairs = zip(lesson.design.columns, standardising, strict=True)
    return np.array([_FREEDOM.get(column.role, own) for column, own in pairs], dtype=np.float32)
