"""Labelled children as arrays, and the ways a study divides and blanks them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.model_selection import StratifiedKFold, train_test_split

from caries_desktop.domain.encoding import Rows
from caries_desktop.domain.errors import UserError
from caries_desktop.domain.survey import AGE, Item, Survey

from ..candidates import is_extra

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Indices = NDArray[np.intp]

View = Literal["questionnaire", "history", "blanks", "standard"]
VIEW_TITLES: dict[View, str] = {
    "questionnaire": "Questionnaire alone",
    "history": "With dental history",
    "blanks": "With 30% left blank",
    "standard": "Standard items alone",
}
BLANK_SHARE = 0.3
TEST_SHARE = 0.2
FEWEST_PER_FOLD = 5  # of cases, and of children without the outcome


@dataclass(frozen=True)
class Dataset:
    survey: Survey
    items: tuple[Item, ...]  # one for each column of `rows`
    rows: Rows
    labels: Flags
    severity: Floats  # decayed teeth where known; at least 1
    periods: Indices  # positions in `period_names`
    period_names: tuple[str, ...]  # earliest first
    weights: Floats  # how many children of the population each stands for
    groups: dict[str, NDArray[np.str_]]  # for audit only; empty text where unknown

    def __len__(self) -> int:
        return len(self.labels)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(item.id for item in self.items)

    @property
    def ages(self) -> Floats:
        return ages_in(self.items, self.rows)

    @property
    def latest(self) -> Flags:
        return np.asarray(self.periods == self.periods.max())

    def take(self, children: Indices | Flags) -> Self:
        return replace(
            self,
            rows=self.rows[children],
            labels=self.labels[children],
            severity=self.severity[children],
            periods=self.periods[children],
            weights=self.weights[children],
            groups={name: values[children] for name, values in self.groups.items()},
        )

    def only(self, names: Iterable[str]) -> Self:
        columns = [self.names.index(name) for name in names]
        items = tuple(self.items[column] for column in columns)
        return replace(self, items=items, rows=self.rows[:, columns])


@dataclass(frozen=True)
class Split:
    train: Indices
    judge: Indices


def ages_in(items: Sequence[Item], rows: Rows) -> Floats:
    names = [item.id for item in items]
    return rows[:, names.index(AGE)].astype(float) if AGE in names else np.full(len(rows), np.nan)


def answer_for(item: Item, code: float) -> str:
    """The answer that the encoder turns into `code`."""
    return f"{code:.7g}" if item.number else item.options[int(code)].value


def hold_out(data: Dataset, folds: int, seed: int) -> Split:
    """Sets aside the latest period or, where there is only one, a random fifth."""
    _require(data.labels, FEWEST_PER_FOLD * (folds + 2), "The file has", folds)
    if data.latest.all():
        train, test = train_test_split(
            np.arange(len(data)), test_size=TEST_SHARE, stratify=data.labels, random_state=seed
        )
        return Split(np.sort(train), np.sort(test))
    split = Split(np.flatnonzero(~data.latest), np.flatnonzero(data.latest))
    _require(data.labels[split.train], FEWEST_PER_FOLD * folds, "The earlier cycles have", folds)
    _require(data.labels[split.judge], FEWEST_PER_FOLD, "The latest cycle has", folds)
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
    sizes = [max(len(members) * size // len(labels), 4 * FEWEST_PER_FOLD) for members in classes]
    return np.sort(np.concatenate([m[:n] for m, n in zip(classes, sizes, strict=True)]))


def views_of(items: Sequence[Item]) -> list[View]:
    applies = {
        "history": any(item.kind == "history" for item in items),
        "standard": any(map(is_extra, items)),
    }
    return [view for view in VIEW_TITLES if applies.get(view, True)]


def seen_as(view: View, items: Sequence[Item], rows: Rows, seed: int) -> Rows:
    share: float | Floats = BLANK_SHARE if view == "blanks" else 0
    if view == "standard":
        share = np.array([is_extra(item) for item in items], dtype=float)
    return blanked(items, rows, share, view != "history", np.random.default_rng(seed))


def blanked(
    items: Sequence[Item],
    rows: Rows,
    share: float | Floats,
    no_history: bool | Flags,
    random: np.random.Generator,
) -> Rows:
    """`share` and `no_history` are broadcast over the rows. Age is always kept."""
    blank = random.random(rows.shape) < share
    blank |= np.array([item.kind == "history" for item in items]) & no_history
    blank &= np.array([item.id != AGE for item in items])
    return np.where(blank, np.float32(np.nan), rows)
