"""How well estimates match a clinic's own findings, and whether a correction would help.

A clinic may examine mostly the likeliest children. Each examined child therefore stands for the
children with a similar estimate who answered but were not examined (inverse probability weights).
"""

from dataclasses import replace
from random import Random

import numpy as np
from numpy.typing import NDArray

from ..domain.clinic_check import (
    FIRST_SHARE,
    LEAST_TO_JUDGE,
    ClinicCheck,
    Correction,
    Figures,
    Point,
)
from .local import log_odds, shifted
from .model import Risks

Flags = NDArray[np.bool_]

LEAST_EXAMINED_IN_GROUP = 10
_GROUPS = 5
_FOLDS = 5
_RESAMPLES = 400
_SEED = 0


def check_clinic(risks: Risks, signs: Flags, examined: Flags, decay: Flags) -> ClinicCheck:
    """One entry for each child who answered; `decay` counts only where `examined`."""
    cases = int((decay & examined).sum())
    counts = (len(risks), int(examined.sum()), cases)
    if min(cases, counts[1] - cases) < LEAST_TO_JUDGE:
        return ClinicCheck(*counts, None, False, None)
    weights, one_sided = _weights(risks, signs, examined)
    sample = risks[examined], decay[examined], weights[examined]
    check = ClinicCheck(*counts, _figures(*sample), one_sided, None)
    if one_sided or not check.enough_to_recalibrate:
        return check
    return replace(check, correction=_correction(*sample))


def _weights(risks: Risks, signs: Flags, examined: Flags) -> tuple[Risks, bool]:
    """Children with a warning sign are a group apart: they are seen whatever their estimate."""
    edges = np.quantile(risks, np.arange(1, _GROUPS) / _GROUPS)
    groups = np.where(signs, _GROUPS, np.searchsorted(edges, risks))
    answered, seen = np.bincount(groups), np.bincount(groups, examined)
    thin = seen < np.minimum(LEAST_EXAMINED_IN_GROUP, answered / 2)
    # A handful of children cannot stand for a whole group, so there they count only for themselves.
    weights = np.where(thin, 1, answered / np.maximum(seen, 1))
    return weights[groups], bool(thin[:_GROUPS].any())


def _figures(risks: Risks, decay: Flags, weights: Risks) -> Figures:
    ranks = np.unique(risks, return_inverse=True)[1]
    chance = Random(_SEED)
    resampled = [
        _auc(ranks, decay, weights * -np.log(_uniform(chance, len(risks))))
        for _ in range(_RESAMPLES)
    ]
    low, high = np.quantile(resampled, [0.025, 0.975])
    order = np.lexsort((_uniform(chance, len(risks)), -risks))
    first = order[np.cumsum(weights[order]) <= FIRST_SHARE * weights.sum()]
    groups = np.array_split(order[::-1], _GROUPS)
    return Figures(
        estimated=float(np.average(risks, weights=weights)),
        found=float(np.average(decay, weights=weights)),
        auc=_auc(ranks, decay, weights),
        auc_low=float(low),
        auc_high=float(high),
        found_first=float(weights[first] @ decay[first] / (weights @ decay)),
        points=tuple(_point(risks[group], decay[group], weights[group]) for group in groups),
    )


def _uniform(chance: Random, count: int) -> Risks:
    """Between 0 and 1. The installers leave numpy.random out, for its size."""
    return np.asarray((np.frombuffer(chance.randbytes(4 * count), "<u4") + 0.5) / 2**32)


def _auc(ranks: NDArray[np.intp], decay: Flags, weights: Risks) -> float:
    cases, others = np.bincount(ranks, weights * decay), np.bincount(ranks, weights * ~decay)
    return float(cases @ (np.cumsum(others) - others / 2) / (cases.sum() * others.sum()))


def _point(risks: Risks, decay: Flags, weights: Risks) -> Point:
    """With Wilson's 95% interval, at the number of children that the weights amount to."""
    found = float(np.average(decay, weights=weights))
    spread = 1.96**2 * float(weights @ weights / weights.sum() ** 2)
    middle = (found + spread / 2) / (1 + spread)
    reach = (spread * found * (1 - found) + spread**2 / 4) ** 0.5 / (1 + spread)
    return Point(float(np.average(risks, weights=weights)), found, middle - reach, middle + reach)


def _correction(risks: Risks, decay: Flags, weights: Risks) -> Correction | None:
    """None unless children held out of the fit are clearly better served by it."""
    folds = np.argsort(_uniform(Random(_SEED), len(risks))) % _FOLDS
    held_out = np.empty_like(risks)
    for fold in range(_FOLDS):
        rest = folds != fold
        held_out[~rest] = shifted(risks[~rest], *_fit(risks[rest], decay[rest], weights[rest]))
    before, after = (risks - decay) ** 2, (held_out - decay) ** 2
    gain = np.average(before - after, weights=weights)
    standard_error = np.linalg.norm(weights * (before - after - gain)) / weights.sum()
    intercept, slope = _fit(risks, decay, weights)
    if not (gain > 1.645 * standard_error and slope > 0):
        return None
    averages = np.vstack([decay, risks, held_out, before, after]) @ weights / weights.sum()
    found, estimated = log_odds(averages[:2])
    return Correction(intercept, slope, float(found - estimated), *averages[2:].tolist())


def _fit(risks: Risks, decay: Flags, weights: Risks) -> tuple[float, float]:
    """Weighted logistic regression on the log-odds, by Newton's method from zero."""
    columns = np.column_stack([np.ones(len(risks)), log_odds(risks)])
    line = np.zeros(2)
    for _ in range(25):
        fitted = shifted(risks, *line)
        curvature = columns.T * (weights * fitted * (1 - fitted)) @ columns
        line += np.linalg.lstsq(curvature, columns.T @ (weights * (decay - fitted)))[0]
    return float(line[0]), float(line[1])
