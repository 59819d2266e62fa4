from dataclasses import replace

import numpy as np
import pytest
from scipy.special import expit
from sklearn import metrics as reference

from caries_desktop.training.about import PublishedRate
from caries_desktop.training.evaluation import metrics
from caries_desktop.training.evaluation.calibration import Calibration, anchored, calibrate
from caries_desktop.training.evaluation.tick_boxes import ticks
from support.training_data import children, dataset

RANDOM = np.random.default_rng(0)
SCORES = RANDOM.normal(-1, 1, 8000).round(1)  # with ties
LABELS = RANDOM.random(8000) < expit(SCORES)


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    return replace(dataset(children(8000), tmp_path_factory.mktemp("data")), labels=LABELS)


def test_the_papers_metrics_agree_with_scikit_learn():
    expected = {
        name: getattr(reference, f"{name}_score")(LABELS, SCORES > 0)
        for name in metrics.METRICS[1:]
    }
    expected["auc"] = reference.roc_auc_score(LABELS, SCORES)
    assert metrics.classification(LABELS, SCORES) == pytest.approx(expected)


def test_the_auc_interval_agrees_with_a_bootstrap():
    samples = np.random.default_rng(1).integers(500, size=(400, 500))
    resampled = [reference.roc_auc_score(LABELS[each], SCORES[each]) for each in samples]
    found = metrics.auc(LABELS[:500], SCORES[:500])
    assert (found.low, found.high) == pytest.approx(
        np.quantile(resampled, [0.025, 0.975]), abs=0.01
    )


def test_net_benefit_and_cases_found_on_a_worked_case():
    labels, risks = np.array([1, 0, 0, 1, 0], dtype=bool), np.array([0.9, 0.5, 0.2, 0.1, 0.05])
    assert metrics.net_benefit(labels, risks).value == pytest.approx((1 - 2 / 4) / 5)
    assert [metrics.cases_found(labels, risks, share).value for share in (0.2, 0.6, 0.8)] == [
        0.5,
        0.5,
        1,
    ]


def test_overstated_and_extreme_estimates_show():
    true = metrics.performance(LABELS, expit(SCORES))
    assert (true.observed_to_expected.value, true.slope.value) == pytest.approx((1, 1), abs=0.06)
    assert metrics.performance(LABELS, expit(2 * SCORES)).slope.value == pytest.approx(
        0.5, abs=0.04
    )
    assert metrics.performance(LABELS, expit(SCORES + 1)).observed_to_expected.high < 0.7


def test_calibration_takes_its_level_from_the_latest_period(data):
    periods = np.array([1, 0] * 4000)
    found = calibrate(replace(data, periods=periods), [(SCORES - (periods == 1)) / 2])
    assert (found.slope, found.intercept) == pytest.approx((2, 1), abs=0.15)


def test_calibration_never_turns_a_model_round(data):
    assert calibrate(data, [-SCORES]).slope > 0


def test_anchoring_meets_published_rates(data):
    weighted = replace(data, weights=np.where(SCORES > -1, 1.0, 3.0))
    rates = [PublishedRate(2, 5, 0.3), PublishedRate(12, 19, 0.1), PublishedRate(30, 40, 0.5)]
    risks = anchored(Calibration(1, 0), weighted, SCORES, rates).risks(SCORES, data.ages)
    for rate in rates[:2]:
        mean = np.average(risks, weights=weighted.weights * rate.covers(data.ages))
        assert mean == pytest.approx(rate.rate, abs=0.002)


def test_ticks_count_poor_habits_and_worrying_answers(data):
    rows = np.array([[4, 0, 1], [2, 2, 0], [np.nan] * 3], dtype=np.float32)
    three = data.take(np.arange(3)).only(["teeth_rating", "brushing", "sugary_drinks"])
    assert list(ticks(replace(three, rows=rows))) == [3, 0, 0]
