"""Fits recipes on the training side of splits, and scores the other side."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from typing import Any

import joblib
import msgspec
import numpy as np
from msgspec import Struct

from caries_desktop.domain.encoding import Rows

from ..data.dataset import Dataset, Floats
from ..data.splits import Split, sample_of
from ..data.views import View, seen_as, views_of
from ..selection.choose import Names, Selection, choose
from .recipe import Recipe, fit
from .workers import Workers


class Trial(Struct, frozen=True):
    recipe: Recipe
    split: str
    most_rows: int | None = None  # train on a sample, for a cheap first look


@dataclass(frozen=True)
class Outcome:
    features: Names
    scores: dict[View, Floats]


class Trials:
    """A worker gets the training rows with their labels, and the judged rows without theirs."""

    def __init__(
        self, data: Dataset, splits: Mapping[str, Split], workers: Workers, seed: int
    ) -> None:
        self.data, self.splits, self.seed = data, splits, seed
        self._workers = workers
        self._features: dict[tuple[Selection, str], Names] = {}
        inputs = (data.rows, data.labels, data.severity, data.periods, data.names, splits, seed)
        survey = msgspec.json.encode(data.survey)
        self._fingerprint = joblib.hash((inputs, survey, version("caries-desktop")))

    def features(self, selection: Selection, split: str) -> Names:
        return selection.fixed or self._features[selection, split]

    def select(self, selections: Sequence[Selection], splits: Sequence[str]) -> None:
        """Makes `features` known. Selections given together share their rankings."""
        wanted = tuple(dict.fromkeys(selections))

        def arguments(job: tuple[str, tuple[Selection, ...]]) -> tuple[Any, ...]:
            return self.data.take(self.splits[job[0]].train), wanted, self.seed

        jobs = [(split, wanted) for split in splits]
        found = self._workers.run(
            "Selecting items", jobs, choose, arguments, list[Names], self._fingerprint
        )
        for split, kept in zip(splits, found, strict=True):
            self._features.update(zip(((each, split) for each in wanted), kept, strict=True))

    def run(self, title: str, trials: Sequence[Trial]) -> list[Outcome]:
        kept = [self.features(trial.recipe.selection, trial.split) for trial in trials]
        # Selections that keep the same items become the same job, which runs once.
        jobs = [
            Trial(trial.recipe.on_items(names), trial.split, trial.most_rows)
            for trial, names in zip(trials, kept, strict=True)
        ]
        packed = self._workers.run(
            title, jobs, _attempt, self._arguments, dict[View, bytes], self._fingerprint
        )
        return [
            Outcome(names, {view: _unpacked(scores) for view, scores in views.items()})
            for names, views in zip(kept, packed, strict=True)
        ]

    def _arguments(self, job: Trial) -> tuple[Any, ...]:
        data, split = self.data.only(job.recipe.selection.fixed), self.splits[job.split]
        train = data.take(split.train)
        if job.most_rows:
            train = train.take(sample_of(train.labels, job.most_rows, self.seed))
        return job.recipe, train, data.rows[split.judge], self.seed


def _attempt(recipe: Recipe, train: Dataset, rows: Rows, seed: int) -> dict[View, bytes]:
    fitted = fit(recipe, train, seed)
    views: list[View] = views_of(train.items) if recipe.blanking else ["questionnaire"]
    scores = {view: fitted.scores(seen_as(view, train.items, rows, seed)) for view in views}
    return {view: each.astype(np.float32).tobytes() for view, each in scores.items()}


def _unpacked(scores: bytes) -> Floats:
    return np.frombuffer(scores, dtype=np.float32).astype(float)
