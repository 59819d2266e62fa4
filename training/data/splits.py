"""The ways a study divides its children: a test, folds and samples."""

from dataclasses import dataclass

import numpy as np
from sklearn.model_selection import StratifiedKFold, train_test_split

from caries_desktop.domain.errors import UserError

from .dataset import Dataset, Flags, Indices

TEST_SHARE = 0.2
_FEWEST_PER_FOLD = 5  # of cases, and of children without the outcome


@dataclass(frozen=True)
class Split:
    train: Indices
    judge: Indices


def hold_out(data: Dataset, folds: int, seed: int) -> Split:
    """Sets aside the latest period or, where there is only one, a random fifth."""
    _require(data.labels, _FEWEST_PER_FOLD * (folds + 2), "The file has", folds)
    if data.latest.all():
        train, test = train_test_split(
            np.arange(len(data)), test_size=TEST_SHARE, stratify=data.labels, random_state=seed
        )
        return Split(np.sort(train), np.sort(test))
    split = Split(np.flatnonzero(~data.latest), np.flatnonzero(data.latest))
    _require(data.labels[split.train], _FEWEST_PER_FOLD * folds, "The earlier cycles have", folds)
    _require(data.labels[split.judge], _FEWEST_PER_FOLD, "The latest cycle has", folds)
    return split


def _require(labels: Flags, fewest: int, holder: str, folds: int) -> None:
    cases, others = int(labels.sum()), int((~labels).sum())
    if min(cases, others) < fewest:
        raise UserError(
            f"{holder} {cases:,} cases and {others:,} other children: too few for "
            f"{folds} folds and a test, which need at least {fewest} of each."
        )


def folds_of(children: Indices, labels: Flags, count: int, seed: int) -> list[Split]:
    folds = StratifiedKFold(count, shuffle=True, random_state=seed)
    parts = folds.split(children, labels[children])
    return [Split(children[train], children[judge]) for train, judge in parts]


def sample_of(labels: Flags, size: int, seed: int) -> Indices:
    """About `size` children, with the same share of cases but never a mere handful of them."""
    random = np.random.default_rng(seed)
    classes = [random.permutation(np.flatnonzero(labels == kind)) for kind in (False, True)]
    sizes = [max(len(members) * size // len(labels), 4 * _FEWEST_PER_FOLD) for members in classes]
    return np.sort(np.concatenate([m[:n] for m, n in zip(classes, sizes, strict=True)]))
