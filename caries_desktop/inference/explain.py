"""Estimates with exact Shapley values over each child's changeable habits."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from math import comb

import numpy as np
from numpy.typing import NDArray

from ..domain.assessment import Estimate
from ..domain.encoding import Rows, encode
from ..domain.survey import AGE, Answers, age_of
from .pack import Pack

_ROWS_PER_CALL = 2**12  # few enough to stay in the processor's cache


def estimate(
    pack: Pack, children: Sequence[Answers], habits: Sequence[Sequence[str]]
) -> list[Estimate]:
    """One estimate a child, set against the same child with `habits` as recommended."""
    rows = encode(pack.features, children)
    explained = set(pack.manifest.features if pack.manifest.habits_follow_guidelines else ())
    modelled = [tuple(filter(explained.__contains__, to_change)) for to_change in habits]
    ideals = _as_recommended(pack, children)
    groups: dict[int, list[int]] = defaultdict(list)  # children with as many habits share a call
    for child, names in enumerate(modelled):
        groups[len(names)].append(child)

    estimates: dict[int, Estimate] = {}
    column = {name: at for at, name in enumerate(pack.manifest.features)}
    for count, group in groups.items():
        size = max(1, _ROWS_PER_CALL >> count)
        for start in range(0, len(group), size):
            batch = group[start : start + size]
            columns = np.array([column[name] for c in batch for name in modelled[c]], np.intp)
            risks = _what_ifs(pack, rows[batch], ideals[batch], columns.reshape(len(batch), count))
            # Rounded, so that float32 noise cannot reorder habits that count the same.
            parts = np.maximum(risks @ _shapley_weights(count), 0).round(6)
            for child, own, shares in zip(batch, risks.tolist(), parts.tolist(), strict=True):
                estimates[child] = Estimate(modelled[child], tuple(own), tuple(shares))
    return [estimates[child] for child in range(len(children))]


def fixed_answer_effects(pack: Pack, answers: Answers) -> dict[str, float]:
    """How far each answer that is no habit moves the estimate, against leaving it blank."""
    names = [i.id for i in pack.features if i.id in answers and not i.habit and i.id != AGE]
    without = [{key: answers[key] for key in answers if key != name} for name in names]
    risks = pack.model.risks(encode(pack.features, [answers, *without]))
    return dict(zip(names, (risks[0] - risks[1:]).tolist(), strict=True))


def _as_recommended(pack: Pack, children: Sequence[Answers]) -> Rows:
    """For each child, a row that holds each habit's target at that child's age."""
    ages = [age_of(child) for child in children]
    targets = {
        age: [item.code(item.recommended_at(age)) if item.habit else 0 for item in pack.features]
        for age in set(ages)
    }
    place = {age: at for at, age in enumerate(targets)}
    return np.array(list(targets.values()), np.float32)[[place[age] for age in ages]]


def _what_ifs(
    pack: Pack, rows: Rows, ideals: Rows, columns: NDArray[np.intp]
) -> NDArray[np.float64]:
    """[children, 2**k] risks: every subset of each child's k `columns` brought to its target."""
    subsets, each = _subsets(columns.shape[1]), np.arange(len(rows))[:, None]
    variants = rows[:, None, :].repeat(len(subsets), axis=1)
    own, targets = rows[each, columns, None], ideals[each, columns, None]
    variants[each, :, columns] = np.where(subsets.T, targets, own)
    return pack.model.risks(variants.reshape(-1, rows.shape[1])).reshape(len(rows), -1)


@cache
def _subsets(count: int) -> NDArray[np.bool_]:
    return (np.arange(2**count)[:, None] >> np.arange(count) & 1).astype(bool)


@cache
def _shapley_weights(count: int) -> NDArray[np.float64]:
    """The [2**k, k] matrix that turns what-if risks into each habit's share of the fall."""
    changed = _subsets(count)
    others_changed = changed.sum(axis=1, keepdims=True) - changed
    weight = np.array([1 / (count * comb(count - 1, size)) for size in range(count)])
    return np.asarray(np.where(changed, -1, 1) * weight[others_changed], dtype=np.float64)
