"""Shows what SMOTE before the split does to a result. It gives figures, never a model."""

import numpy as np
from msgspec import Struct, structs
from sklearn.model_selection import train_test_split

from ..data.dataset import Dataset, Flags, Indices
from ..data.splits import TEST_SHARE
from ..search.recipe import Recipe, lesson_from, oversampled, teach
from .metrics import classification


class OrderResult(Struct, frozen=True):
    smote_first: bool
    case_share: float  # among the rows judged
    synthetic_share: float  # among the cases judged
    metrics: dict[str, float]


def in_order(recipe: Recipe, development: Dataset, smote_first: bool, seed: int) -> OrderResult:
    """Blanking is off in both orders: its copies of a child would cross the split as well."""
    recipe = structs.replace(recipe, blanking=False)
    if smote_first:
        everything = oversampled(lesson_from(recipe, development, seed))
        train, judge = _divided(everything.labels, seed)
        lesson, labels = everything.take(train), everything.labels[judge]
        columns = everything.columns[judge]
    else:
        train, judge = _divided(development.labels, seed)
        lesson = oversampled(lesson_from(recipe, development.take(train), seed))
        columns, labels = lesson.design.apply(development.rows[judge]), development.labels[judge]
    synthetic = judge >= len(development)  # SMOTE puts its rows last
    metrics = classification(labels, teach(recipe, lesson).scores(columns))
    return OrderResult(smote_first, float(labels.mean()), float(synthetic[labels].mean()), metrics)


def _divided(labels: Flags, seed: int) -> list[Indices]:
    rows = np.arange(len(labels))
    return list(train_test_split(rows, test_size=TEST_SHARE, stratify=labels, random_state=seed))
