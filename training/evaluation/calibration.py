"""Turns scores into risks. Always fitted on real children whom the model had not seen."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.optimize import least_squares
from scipy.special import expit, logit

from caries_desktop.domain.survey import AGE

from ..about import PublishedRate
from ..classifiers.design import Design, ramps
from ..data.dataset import Dataset, Floats
from ..data.splits import Split
from ..data.views import VIEW_TITLES, View
from ..export.graph import Graph
from ..search.trials import Outcome
from .metrics import logistic

_LEAST_SLOPE = 0.01  # a negative one would turn every habit's direction round
_PULL_TO_ZERO = 0.02  # keeps shifts that the published rates leave open near 0


@dataclass(frozen=True)
class Calibration:
    slope: float
    intercept: float
    # Log-odds added at these ages, and in proportion between them.
    ages: tuple[float, ...] = ()
    shifts: tuple[float, ...] = ()

    def risks(self, scores: Floats, ages: Floats) -> Floats:
        shift = np.interp(np.nan_to_num(ages), self.ages, self.shifts) if self.ages else 0
        return np.asarray(expit(self.slope * scores + self.intercept + shift))

    def write(self, graph: Graph, scores: str, features: Sequence[str]) -> str:
        intercept = self.intercept + (self.shifts[0] if self.ages else 0)
        log_odds = graph.op("Add", graph.op("Mul", scores, self.slope), intercept)
        if len(self.ages) > 1:
            by_age = Design(tuple(ramps(features.index(AGE), "age", self.ages)), len(features))
            shift = graph.op("MatMul", by_age.write(graph), np.diff(self.shifts)[:, None])
            log_odds = graph.op("Add", log_odds, shift)
        return graph.op("Sigmoid", log_odds)


def pooled(
    data: Dataset, splits: Sequence[Split], outcomes: Sequence[Outcome]
) -> tuple[Dataset, dict[View, Floats]]:
    """The children of all folds, with the scores from the models that had not seen them."""
    children = data.take(np.concatenate([split.judge for split in splits]))
    views = [view for view in VIEW_TITLES if all(view in each.scores for each in outcomes)]
    return children, {view: np.concatenate([o.scores[view] for o in outcomes]) for view in views}


def calibrate(children: Dataset, views: Sequence[Floats]) -> Calibration:
    """Platt scaling. Every period informs the slope; the latest alone sets the level."""
    scores, labels = np.concatenate(views), np.tile(children.labels, len(views))
    in_period = np.tile(children.periods, len(views))[:, None] == np.unique(children.periods)
    weights, _ = logistic(np.column_stack([scores, in_period]), labels)
    if weights[0] >= _LEAST_SLOPE:
        return Calibration(float(weights[0]), float(weights[-1]))
    return Calibration(_LEAST_SLOPE, float(logit(labels.mean()) - _LEAST_SLOPE * scores.mean()))


def anchored(
    calibration: Calibration, children: Dataset, scores: Floats, rates: Sequence[PublishedRate]
) -> Calibration:
    """Shifts the level by age until the latest period's population has the published rates."""
    groups = [(rate, children.latest & rate.covers(children.ages)) for rate in rates]
    groups = [(rate, members) for rate, members in groups if members.any()]
    if not groups:
        return calibration
    ages = tuple(sorted({(rate.youngest + rate.oldest) / 2 for rate, _ in groups}))

    def gaps(shifts: Floats) -> Floats:
        risks = replace(calibration, ages=ages, shifts=tuple(shifts)).risks(scores, children.ages)
        means = [np.average(risks[each], weights=children.weights[each]) for _, each in groups]
        published = [rate.rate for rate, _ in groups]
        return np.concatenate([logit(means) - logit(published), _PULL_TO_ZERO * shifts])

    shifts = least_squares(gaps, np.zeros(len(ages))).x
    return replace(calibration, ages=ages, shifts=tuple(shifts.tolist()))
