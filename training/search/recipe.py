"""A recipe says how to get a model from training rows. This module follows one."""

from dataclasses import dataclass, replace

import numpy as np
from imblearn.over_sampling import SMOTE
from msgspec import Struct, structs

from caries_desktop.domain.encoding import Rows
from caries_desktop.domain.survey import Item

from ..classifiers.base import Lesson, Scorer, Setting
from ..classifiers.design import Design
from ..classifiers.kinds import KINDS
from ..data.dataset import Dataset, Floats
from ..data.splits import sample_of
from ..data.views import blanked
from ..selection.choose import Names, Selection

SEVERITY_POWER = "severity_power"  # a setting: a case weighs its decayed teeth to this power
_COPIES = 4
_MOST_BLANK = 0.5
_SMOTE_NEIGHBOURS = 5


class Recipe(Struct, frozen=True):
    classifier: str
    selection: Selection = Selection()
    smote: bool = False
    blanking: bool = False
    monotone: bool = False
    settings: tuple[tuple[str, Setting], ...] = ()

    @property
    def cell(self) -> "Recipe":
        """What it shares with the recipes that differ from it in their settings alone."""
        return structs.replace(self, settings=())

    def on_items(self, names: Names) -> "Recipe":
        return structs.replace(self, selection=Selection(fixed=names))

    def describe(self) -> str:
        selection = self.selection
        parts = [
            KINDS[self.classifier].title,
            "fixed items" if selection.fixed else selection.family,
            f"k = {selection.k}" if selection.k else "",
            "" if selection.extras else "standard items",
            "SMOTE" if self.smote else "no resampling",
            "blanking" if self.blanking else "",
            "monotone" if self.monotone else "",
            "wizard limits" if selection.wizard else "",
        ]
        return ", ".join(filter(None, parts))


@dataclass(frozen=True)
class Fitted:
    items: tuple[Item, ...]
    design: Design
    scorer: Scorer

    def scores(self, rows: Rows) -> Floats:
        return self.scorer.scores(self.design.apply(rows))


def fit(recipe: Recipe, train: Dataset, seed: int) -> Fitted:
    """`train` holds the chosen items alone."""
    lesson = lesson_from(recipe, train, seed)
    lesson = oversampled(lesson) if recipe.smote else lesson
    return Fitted(train.items, lesson.design, teach(recipe, lesson))


def lesson_from(recipe: Recipe, train: Dataset, seed: int) -> Lesson:
    design = KINDS[recipe.classifier].design(train.items, train.rows)
    rows, labels, weights = train.rows, train.labels, _weights(recipe, train)
    if recipe.blanking:
        random = np.random.default_rng(seed)
        rows, labels = np.tile(rows, (_COPIES, 1)), np.tile(labels, _COPIES)
        weights = np.tile(weights, _COPIES) / _COPIES
        shares = random.uniform(0, _MOST_BLANK, (len(rows), 1))
        no_history = np.arange(len(rows))[:, None] < len(rows) // 2
        rows = blanked(train.items, rows, shares, no_history, random)
    return Lesson(design, design.apply(rows), labels, weights, recipe.monotone, seed)


def oversampled(lesson: Lesson) -> Lesson:
    rarer = min(lesson.labels.sum(), (~lesson.labels).sum())
    smote = SMOTE(k_neighbors=min(_SMOTE_NEIGHBOURS, rarer - 1), random_state=lesson.seed)
    columns, labels = smote.fit_resample(lesson.columns, lesson.labels)
    return replace(lesson, columns=columns, labels=labels, weights=np.ones(len(labels)))


def teach(recipe: Recipe, lesson: Lesson) -> Scorer:
    kind = KINDS[recipe.classifier]
    if len(lesson.labels) > kind.most_rows:
        lesson = lesson.take(sample_of(lesson.labels, kind.most_rows, lesson.seed))
    return kind.fit(lesson, {k: value for k, value in recipe.settings if k != SEVERITY_POWER})


def _weights(recipe: Recipe, train: Dataset) -> Floats:
    """Gives every period the same odds, or "blank" could come to mean "an older, worse time"."""
    weights = train.severity ** float(dict(recipe.settings).get(SEVERITY_POWER) or 0)
    odds = train.labels.sum() / (~train.labels).sum()
    for period in np.unique(train.periods):
        then = train.periods == period
        cases, others = then & train.labels, then & ~train.labels
        if cases.any() and others.any():
            weights[cases] *= odds * others.sum() / cases.sum()
    return weights
