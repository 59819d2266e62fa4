"""A study's figures as plain values: summary.json, and the source of the report's tables."""

import numpy as np
from msgspec import Struct

from caries_desktop import __version__
from caries_desktop.domain.manifest import Manifest

from ..classifiers.base import Setting
from ..data.dataset import Flags
from ..data.views import View
from ..evaluation.calibration import Calibration
from ..evaluation.holdout import WINNER, Tested
from ..evaluation.metrics import (
    Figure,
    Performance,
    auc_difference,
    cases_found,
    classification,
    measurable,
    performance,
)
from ..evaluation.resampling_order import OrderResult
from ..evaluation.subgroups import SCREENING_AGES, Subgroup, aged, subgroups
from ..selection.choose import Names
from ..study import Study

EXAMINED = (0.1, 0.2, 0.3, 0.4, 0.5)


class Finalist(Struct, frozen=True):
    recipe: str
    settings: dict[str, Setting]
    features: Names
    validation: dict[str, float]
    test: dict[str, float]
    views: dict[View, Performance]
    ages_2_to_17: dict[View, Performance]  # empty unless that is a part of the test children
    auc_minus_winner: Figure
    cases_found: list[Figure]  # one for each share examined


class Summary(Struct, frozen=True, kw_only=True):
    test_auc: float  # the winner's, on the questionnaire alone
    winner: Finalist
    program: str = __version__
    label: str
    metric: str
    folds: int
    seed: int
    development_children: int
    development_cases: int
    rows_refused: int
    rows_dropped: int
    items: Names
    left_out: dict[str, str]
    cells: int
    recipes_tried: int
    shares_examined: tuple[float, ...] = EXAMINED
    finalists: dict[str, Finalist]
    subgroups: list[Subgroup]
    resampling_order: dict[str, list[OrderResult]]
    pack: Manifest
    calibration: Calibration
    parity_error: float
    habits_astray: list[str]


def summarise(study: Study) -> Summary:
    finalists = {name: _finalist(study, tested) for name, tested in study.tested.items()}
    request = study.request
    return Summary(
        test_auc=finalists[WINNER].views["questionnaire"].auc.value,
        winner=finalists[WINNER],
        label=request.label,
        metric=request.metric,
        folds=request.folds,
        seed=request.seed,
        development_children=len(study.development),
        development_cases=int(study.development.labels.sum()),
        rows_refused=study.labelled.refused,
        rows_dropped=study.labelled.dropped,
        items=study.development.names,
        left_out=study.left_out,
        cells=len(study.results),
        recipes_tried=study.tried,
        finalists=finalists,
        subgroups=subgroups(study.test, study.tested[WINNER].risks["questionnaire"]),
        resampling_order=study.orders,
        pack=study.pack.manifest,
        calibration=study.pack.calibration,
        parity_error=study.pack.parity_error,
        habits_astray=study.pack.habits_astray,
    )


def _finalist(study: Study, tested: Tested) -> Finalist:
    labels, validated = study.test.labels, tested.validated
    risks = tested.risks["questionnaire"]

    def among(children: Flags) -> dict[View, Performance]:
        return {
            v: performance(labels[children], each[children]) for v, each in tested.risks.items()
        }

    core = aged(study.test, *SCREENING_AGES)
    return Finalist(
        recipe=validated.recipe.describe() if validated else "One tick for each risk factor",
        settings=dict(validated.recipe.settings) if validated else {},
        features=tested.features,
        validation=validated.metrics if validated else {},
        test=classification(labels, tested.scores) if validated else {},
        views=among(np.ones(len(labels), dtype=bool)),
        ages_2_to_17=among(core) if measurable(labels[core]) and not core.all() else {},
        auc_minus_winner=auc_difference(labels, risks, study.tested[WINNER].risks["questionnaire"]),
        cases_found=[cases_found(labels, risks, share) for share in EXAMINED],
    )
