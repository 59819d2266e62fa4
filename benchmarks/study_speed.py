"""Times the study's search against the stock way, on the same candidates and folds.

    python benchmarks/study_speed.py compare cohort.csv
    python benchmarks/study_speed.py generate korean-size.csv

Both searches run in this one process, on one core.
"""

import argparse
import time
import warnings
from collections.abc import Callable
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from imblearn.over_sampling import SMOTE
from imblearn.pipeline import Pipeline
from mrmr import mrmr_classif
from scipy.special import expit
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import mutual_info_score, roc_auc_score
from sklearn.model_selection import RandomizedSearchCV
from sklearn.preprocessing import MinMaxScaler
from skrebate import ReliefF
from threadpoolctl import threadpool_limits

from caries_desktop.files.output import write_table
from caries_desktop.training.columns import LABEL
from caries_desktop.training.data.dataset import Dataset, Floats
from caries_desktop.training.data.labelled import read_labelled
from caries_desktop.training.data.screening import screen
from caries_desktop.training.data.splits import Split, folds_of, hold_out, sample_of
from caries_desktop.training.evaluation.metrics import auc_difference
from caries_desktop.training.search.plan import FULL, with_settings
from caries_desktop.training.search.race import FIRST_LOOK_ROWS, Race
from caries_desktop.training.search.recipe import Recipe
from caries_desktop.training.search.trials import Trial, Trials
from caries_desktop.training.search.workers import workers
from caries_desktop.training.selection.choose import Selection
from caries_desktop.training.selection.rankers import NEIGHBOURS

FOLDS = 3
SEED = 0
CLASSIFIERS = {"gbdt": GradientBoostingClassifier, "lr": LogisticRegression}

Search = Callable[[Dataset, list[Recipe], list[Split], Split], tuple[Recipe, float, Floats]]


class StockMrmr(TransformerMixin, BaseEstimator):
    """mrmr-selection as a pipeline step, set to the mutual-information difference."""

    def __init__(self, k: int) -> None:
        self.k = k

    def fit(self, rows: Any, labels: Any) -> "StockMrmr":
        def information(table: pd.DataFrame, other: pd.Series) -> pd.Series:
            return table.apply(lambda column: mutual_info_score(column, other))

        codes = pd.DataFrame(rows).rank(method="dense").astype(int)
        self.kept_ = mrmr_classif(
            codes,
            pd.Series(labels),
            self.k,
            relevance=lambda X, y: np.exp(information(X, y)),
            redundancy=lambda target_column, features, X: (
                information(X[features], X[target_column]) + 1
            ),
            denominator=lambda chosen: np.exp(chosen.mean()),
            show_progress=False,
        )
        return self

    def transform(self, rows: Any) -> Any:
        return rows[:, self.kept_]


def stock_search(
    data: Dataset, recipes: list[Recipe], folds: list[Split], holdout: Split
) -> tuple[Recipe, float, Floats]:
    def steps(recipe: Recipe) -> dict[str, list[Any]]:
        k = recipe.selection.k
        selector = StockMrmr(k) if recipe.selection.method == "mrmr" else ReliefF(k, NEIGHBOURS)
        model = CLASSIFIERS[recipe.classifier](**dict(recipe.settings), random_state=SEED)
        return {"select": [selector], "model": [model]}

    pipeline = Pipeline(
        [
            ("impute", SimpleImputer(strategy="median", keep_empty_features=True)),
            ("scale", MinMaxScaler()),
            ("select", "passthrough"),
            ("smote", SMOTE(random_state=SEED)),
            ("model", LogisticRegression()),
        ]
    )
    candidates = [steps(recipe) for recipe in recipes]
    splits = [np.searchsorted(holdout.train, part) for f in folds for part in (f.train, f.judge)]
    search = RandomizedSearchCV(
        pipeline,
        candidates,
        n_iter=len(candidates),
        scoring="roc_auc",
        cv=list(zip(splits[::2], splits[1::2], strict=True)),
        random_state=SEED,
        error_score="raise",
    ).fit(data.rows[holdout.train].astype(float), data.labels[holdout.train].astype(int))
    best = [each["model"][0] for each in candidates].index(search.best_params_["model"])
    return recipes[best], search.best_score_, search.decision_function(data.rows[holdout.judge])


def our_search(
    data: Dataset, recipes: list[Recipe], folds: list[Split], holdout: Split
) -> tuple[Recipe, float, Floats]:
    named = {f"fold {nth}": fold for nth, fold in enumerate(folds)}
    with workers(None, jobs=1) as pool:
        trials = Trials(data, {**named, "holdout": holdout}, pool, SEED)
        trials.select([recipe.selection for recipe in recipes], list(trials.splits))
        race = Race(trials, list(named), "auc")
        results = race.validate(race.survivors(recipes, 1, FIRST_LOOK_ROWS))
        best = max(results, key=lambda result: result.score)
        (outcome,) = trials.run("Test", [Trial(best.recipe, "holdout")])
    return best.recipe, best.score, outcome.scores["questionnaire"]


def compare(path: Path, rows: int) -> None:
    data = read_labelled(path, LABEL, None, None, print).data
    # Only the study's development children take part, so its test children stay unseen.
    data = data.take(hold_out(data, FOLDS, SEED).train)
    data = data.only(n for n in screen(data)[0] if data.survey.by_id[n].kind != "history")
    train = sample_of(data.labels, rows, SEED)
    holdout = Split(train, np.setdiff1d(np.arange(len(data)), train))
    folds = folds_of(train, data.labels, FOLDS, SEED)
    recipes = [
        recipe
        for classifier, method, k in product(CLASSIFIERS, ("relieff", "mrmr"), (10, 20, 30))
        for recipe in with_settings(
            Recipe(classifier, Selection(method, k), smote=True), 2, FULL, SEED
        )
    ]
    print(f"{len(recipes)} candidates, {FOLDS} folds, {len(train):,} rows, {len(data.items)} items")
    labels, seconds, scores = data.labels[holdout.judge], {}, {}
    searches: dict[str, Search] = {"ours": our_search, "stock": stock_search}
    for name, search in searches.items():
        wall, processor = time.perf_counter(), time.process_time()
        recipe, validation, scores[name] = search(data, recipes, folds, holdout)
        seconds[name] = np.array([time.perf_counter() - wall, time.process_time() - processor])
        print(
            f"{name}: {seconds[name][0]:.1f} s wall, {seconds[name][1]:.1f} s CPU; "
            f"{recipe.describe()} {dict(recipe.settings)}; validation AUC {validation:.3f}, "
            f"on {len(labels):,} other children {roc_auc_score(labels, scores[name]):.3f}"
        )
    print("Speed-up: {:.1f}x wall, {:.1f}x CPU".format(*seconds["stock"] / seconds["ours"]))
    print(f"AUC, ours minus stock: {auc_difference(labels, scores['ours'], scores['stock']):.3f}")


def generate(path: Path) -> None:
    """Invented answers of the size of the paper's survey: 22,287 rows, 43 items, 7% cases."""
    random = np.random.default_rng(SEED)
    answers = random.integers(1, random.integers(3, 8, 43), size=(22_287, 43))
    signal = (answers - answers.mean(axis=0))[:, :12] @ random.normal(0, 0.2, 12)
    hazard = expit(signal + random.logistic(size=len(signal)))
    table = np.column_stack([answers, hazard > np.quantile(hazard, 0.93)])
    write_table(path, [*(f"q{nth}" for nth in range(1, 44)), "act_caries"], table.tolist())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Times the study's search.")
    parser.add_argument("task", choices=["compare", "generate"])
    parser.add_argument("file", type=Path)
    parser.add_argument("--rows", type=int, default=2_500, help="children to search on")
    options = parser.parse_args()
    with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
        if options.task == "compare":
            compare(options.file, options.rows)
        else:
            generate(options.file)
