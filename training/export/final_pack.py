"""Refits the winner on every child, and makes it a pack."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from caries_desktop.domain.encoding import encode
from caries_desktop.domain.manifest import Accuracy, KnownAnswer, Manifest
from caries_desktop.domain.survey import AGE, Item, Survey
from caries_desktop.inference.model import Model

from ..about import About
from ..candidates import is_extra
from ..classifiers.kinds import KINDS
from ..data.dataset import Dataset, Floats, answer_for
from ..data.views import VIEW_TITLES, View
from ..evaluation.bands import band_results, cutoffs_for, usual_by_age
from ..evaluation.calibration import Calibration, anchored, calibrate, pooled
from ..evaluation.metrics import auc
from ..search.recipe import Recipe, fit
from ..search.trials import Trial, Trials
from .checks import exported, habits_going_astray, invented_rows
from .pack_writer import write_pack

_MIN_ANSWERS = 4
_KNOWN_ANSWERS = 8


@dataclass(frozen=True)
class FinalPack:
    manifest: Manifest
    calibration: Calibration
    parity_error: float
    habits_astray: list[str]


def accuracies(test: Dataset, risks: Mapping[View, Floats]) -> tuple[Accuracy, ...]:
    figures = {view: auc(test.labels, each) for view, each in risks.items()}
    return tuple(
        Accuracy(VIEW_TITLES[view], len(test), *(round(x, 3) for x in (f.value, f.low, f.high)))
        for view, f in figures.items()
    )


def build_pack(
    folder: Path,
    recipe: Recipe,
    trials: Trials,
    folds: Sequence[str],
    about: About,
    validation: str,
    accuracy: tuple[Accuracy, ...],
) -> FinalPack:
    """`recipe` names its items, and `folds` divide all the children."""
    features = recipe.selection.fixed
    data = trials.data.only(features)
    outcomes = trials.run("Refitting", [Trial(recipe, fold) for fold in folds])
    children, unseen = pooled(data, [trials.splits[fold] for fold in folds], outcomes)
    calibration = calibrate(children, list(unseen.values()))
    calibration = anchored(calibration, children, unseen["questionnaire"], about.rates)
    risks = calibration.risks(unseen["questionnaire"], children.ages)

    graph, parity_error = exported(fit(recipe, data, trials.seed), calibration, data.rows)
    model = Model(graph)
    astray = habits_going_astray(model, data.items)
    latest = children.latest
    cutoffs = cutoffs_for(risks[latest])
    ages = (int(np.nanmin(data.ages)), int(np.nanmax(data.ages))) if AGE in features else None
    questions = sum(item.id != AGE and item.kind != "history" for item in data.items)
    level = f" The level follows {about.rates_source}." if calibration.ages else ""
    manifest = Manifest(
        name=about.name,
        version=hashlib.sha256(graph).hexdigest()[:8],
        method=f"{KINDS[recipe.classifier].in_words}.{level}",
        outcome=about.outcome,
        population=f"{len(data):,} {about.children}"
        + (", aged {} to {}.".format(*ages) if ages else "."),
        credit=about.credit,
        features=features,
        age_range=ages,
        min_answers=min(_MIN_ANSWERS, (questions + 1) // 2),
        habits_follow_guidelines=not astray,
        cutoffs=cutoffs,
        bands=band_results(cutoffs, children.labels[latest], risks[latest]),
        usual_rate=round(float(np.average(risks[latest], weights=children.weights[latest])), 3),
        usual_rate_by_age=usual_by_age(children.take(latest), risks[latest]),
        validation=validation,
        accuracy=accuracy,
        known_answers=_known_answers(model, data.items),
    )
    items = (item for item in data.survey.items if item.id in features or not is_extra(item))
    pack = write_pack(folder, graph, Survey(data.survey.pages, tuple(items)), manifest)
    return FinalPack(pack.manifest, calibration, parity_error, astray)


def _known_answers(model: Model, items: Sequence[Item]) -> tuple[KnownAnswer, ...]:
    children = [
        {
            i.id: answer_for(i, code)
            for i, code in zip(items, row, strict=True)
            if not np.isnan(code)
        }
        for row in invented_rows(items, _KNOWN_ANSWERS)
    ]
    risks = model.risks(encode(items, children)).round(6).tolist()
    return tuple(map(KnownAnswer, children, risks))
