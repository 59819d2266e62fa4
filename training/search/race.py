"""Randomized search with cross-validation, in which hopeless settings stop after one fold."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from ..classifiers.kinds import PAPER_KINDS
from ..data.views import View
from ..evaluation.metrics import classification
from .plan import Effort, with_settings
from .recipe import Recipe
from .trials import Outcome, Trial, Trials

FIRST_LOOK_ROWS = 1_200


@dataclass(frozen=True)
class Validated:
    recipe: Recipe
    folds: tuple[Outcome, ...]
    metrics: dict[str, float]  # means over the folds, on the questionnaire alone
    score: float
    score_on_standard_items: float  # with any extra items left blank


@dataclass(frozen=True)
class Race:
    trials: Trials
    folds: Sequence[str]
    metric: str

    def search(self, cells: Sequence[Recipe], effort: Effort) -> tuple[list[Validated], int]:
        """Each cell's best recipe, and the number of recipes tried."""
        seed = self.trials.seed
        entrants = [r for cell in cells for r in with_settings(cell, effort.draws, effort, seed)]
        # The paper's models are many and slow, so their first look is on a sample.
        slow = [recipe for recipe in entrants if recipe.classifier in PAPER_KINDS]
        others = [recipe for recipe in entrants if recipe.classifier not in PAPER_KINDS]
        survivors = self.survivors(slow, 1, FIRST_LOOK_ROWS) + self.survivors(others, 2)
        results = self.validate(survivors)
        if effort.further_draws:
            # In rising order, the last result for a key is its best.
            leaders = {
                (r.recipe.classifier, r.recipe.smote): r.recipe.cell for r in _rising(results)
            }
            draws = effort.further_draws
            more = [
                r for cell in leaders.values() for r in with_settings(cell, draws, effort, seed + 1)
            ]
            results += self.validate(self.survivors(more, 2))
            entrants += more
        best = {result.recipe.cell: result for result in _rising(results)}
        return [best[cell] for cell in cells], len(set(entrants))

    def survivors(
        self, recipes: Sequence[Recipe], per_cell: int, most_rows: int | None = None
    ) -> list[Recipe]:
        first = self.folds[0]
        outcomes = self.trials.run("First look", [Trial(r, first, most_rows) for r in recipes])
        scores = {
            recipe: self._metrics(outcome, first, "questionnaire")[self.metric]
            for recipe, outcome in zip(recipes, outcomes, strict=True)
        }
        by_cell = defaultdict(list)
        for recipe in sorted(scores, key=lambda recipe: -scores[recipe]):
            by_cell[recipe.cell].append(recipe)
        return [recipe for ranked in by_cell.values() for recipe in ranked[:per_cell]]

    def validate(self, recipes: Sequence[Recipe]) -> list[Validated]:
        trials = [Trial(recipe, fold) for recipe in recipes for fold in self.folds]
        outcomes = iter(self.trials.run("Cross-validation", trials))
        results = []
        for recipe in recipes:
            folds = tuple(next(outcomes) for _ in self.folds)
            means = self._means(folds, "questionnaire")
            on_standard = self._means(folds, "standard")[self.metric]
            results.append(Validated(recipe, folds, means, means[self.metric], on_standard))
        return results

    def _means(self, outcomes: Sequence[Outcome], view: View) -> dict[str, float]:
        each = [self._metrics(*pair, view) for pair in zip(outcomes, self.folds, strict=True)]
        return {name: float(np.mean([fold[name] for fold in each])) for name in each[0]}

    def _metrics(self, outcome: Outcome, fold: str, view: View) -> dict[str, float]:
        labels = self.trials.data.labels[self.trials.splits[fold].judge]
        return classification(labels, outcome.scores.get(view, outcome.scores["questionnaire"]))


def _rising(results: Iterable[Validated]) -> list[Validated]:
    return sorted(results, key=lambda result: result.score)


def best_of(results: Iterable[Validated]) -> Validated | None:
    return max(results, key=lambda result: result.score, default=None)
