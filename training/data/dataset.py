"""Labelled children as arrays."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from caries_desktop.domain.encoding import Rows
from caries_desktop.domain.survey import AGE, Item, Survey

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Indices = NDArray[np.intp]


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


def ages_in(items: Sequence[Item], rows: Rows) -> Floats:
    names = [item.id for item in items]
    return rows[:, names.index(AGE)].astype(float) if AGE in names else np.full(len(rows), np.nan)


def answer_for(item: Item, code: float) -> str:
    """The answer that the encoder turns into `code`."""
    return f"{code:.7g}" if item.number else item.options[int(code)].value
