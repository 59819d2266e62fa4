"""The paper's selectors. Each takes training rows and gives column numbers, best first."""

import warnings
from itertools import combinations

import numpy as np
from scipy.spatial.distance import cdist
from scipy.special import rel_entr
from scipy.stats import chi2

from caries_desktop.domain.encoding import Rows

from ..data.dataset import Flags, Floats, Indices
from ..data.splits import sample_of

PEARSON_LIMIT = 0.85
NEIGHBOURS = 10
_MOST_LEVELS = 10
_MOST_RELIEF_TARGETS = 3_000
_RELIEF_CHUNK = 500


def levels(column: Rows) -> Indices:
    """Answers as 0, 1, 2..., with a many-valued number cut into tenths."""
    if len(np.unique(column)) > _MOST_LEVELS:
        edges = np.quantile(column, np.linspace(0, 1, _MOST_LEVELS + 1)[1:-1])
        column = np.searchsorted(edges, column).astype(np.float32)
    return np.unique(column, return_inverse=True)[1]


def _observed_and_expected(first: Indices, second: Indices) -> tuple[Floats, Floats]:
    shape = (first.max() + 1, second.max() + 1)
    cells = np.bincount(first * shape[1] + second, minlength=shape[0] * shape[1])
    observed = cells.reshape(shape).astype(float)
    return observed, np.outer(observed.sum(axis=1), observed.sum(axis=0)) / len(first)


def mutual_information(first: Indices, second: Indices) -> float:
    return float(rel_entr(*_observed_and_expected(first, second)).sum() / len(first))


def chi_square(answers: Indices, labels: Flags) -> float:
    observed, expected = _observed_and_expected(answers, labels.astype(np.intp))
    return float(((observed - expected) ** 2 / expected).sum())


def by_chi_square(rows: Rows, labels: Flags) -> list[int]:
    """By p-value, since an item with more answers has a larger statistic by chance alone."""
    coded = [levels(column) for column in rows.T]
    statistics = np.array([chi_square(answers, labels) for answers in coded])
    chances = chi2.sf(statistics, [max(answers.max(), 1) for answers in coded])
    return [int(at) for at in np.lexsort((-statistics, chances))]


def by_mrmr(rows: Rows, labels: Flags) -> list[int]:
    """Greedily by relevance minus mean redundancy, both as mutual information."""
    with warnings.catch_warnings():  # importing mrmr turns every warning off
        import pandas as pd
        from mrmr import mrmr_base

    coded = [levels(column) for column in rows.T]
    relevance = [mutual_information(answers, labels.astype(np.intp)) for answers in coded]
    shared = np.zeros((len(coded), len(coded)))
    for first, second in combinations(range(len(coded)), 2):
        shared[first, second] = mutual_information(coded[first], coded[second])
    # The library divides, and exp(a) / exp(b) ranks as a - b. The 1 clears its floor of 0.001.
    redundancy = pd.DataFrame(shared + shared.T + 1)
    order = mrmr_base(
        K=len(coded),
        relevance_func=lambda: pd.Series(np.exp(relevance)),
        redundancy_func=lambda target_column, features: redundancy.loc[features, target_column],
        denominator_func=lambda chosen: np.exp(chosen.to_numpy().mean()),
        show_progress=False,
    )
    return [int(at) for at in order]


def relief_weights(scaled: Rows, labels: Flags, seed: int, neighbours: int = NEIGHBOURS) -> Floats:
    """For each column, how much more it differs from near misses than from near hits."""
    targets = sample_of(labels, _MOST_RELIEF_TARGETS, seed)
    weights = np.zeros(scaled.shape[1])
    for kind in (False, True):
        members = np.flatnonzero(labels == kind)
        count = min(neighbours, len(members) - 1)
        for chunk in np.array_split(targets, -(-len(targets) // _RELIEF_CHUNK)):
            distances = cdist(scaled[chunk], scaled[members], "cityblock")
            distances[chunk[:, None] == members] = np.inf
            nearest = members[np.argpartition(distances, count - 1, axis=1)[:, :count]]
            gaps = np.abs(scaled[chunk, None, :] - scaled[nearest]).mean(axis=1)
            weights += np.where(labels[chunk] == kind, -1, 1) @ gaps
    return weights / len(targets)


def by_pearson(rows: Rows, labels: Flags) -> list[int]:
    """Of two columns that correlate above the limit, drops the one less like the label."""
    table = np.column_stack([rows, labels]).astype(float)
    standard = (table - table.mean(axis=0)) / np.maximum(table.std(axis=0), 1e-12)
    likeness = np.abs(standard.T @ standard) / len(table)
    kept: list[int] = []
    for at in np.argsort(-likeness[-1, :-1], kind="stable"):
        if not (likeness[at, kept] > PEARSON_LIMIT).any():
            kept.append(int(at))
    return kept
