"""The model card's recipes, trained on 2011-2014 and tested on 2015-2016 at ages 2 to 17."""

import pytest
from threadpoolctl import threadpool_limits

from caries_desktop.training.cli import main
from caries_desktop.training.data.labelled import read_labelled
from caries_desktop.training.data.screening import screen
from caries_desktop.training.data.views import seen_as
from caries_desktop.training.evaluation.metrics import auc
from caries_desktop.training.evaluation.subgroups import SCREENING_AGES, aged
from caries_desktop.training.search.plan import FULL, guided_paper_path, with_settings
from caries_desktop.training.search.recipe import Recipe, fit
from caries_desktop.training.selection.choose import choose
from support.training_data import shared

SHIPPED = Recipe(
    "additive",
    blanking=True,
    monotone=True,
    settings=(("age_variation", 1.5), ("penalty", 40), ("severity_power", 0.5)),
)


@pytest.fixture(scope="module")
def cohort(tmp_path_factory):
    path = tmp_path_factory.mktemp("nhanes") / "cohort.csv"
    assert main(["cohort", str(shared("nhanes", "tables")), "--out", str(path)]) == 0
    data = read_labelled(path, "untreated_decay", None, None, print).data
    return data.only(screen(data.take(~data.latest))[0])


def aucs(recipe, data):
    with threadpool_limits(1):
        fitted = fit(recipe, data.take(~data.latest), 0)
    test = data.take(data.latest & aged(data, *SCREENING_AGES))
    views = (seen_as(view, test.items, test.rows, 0) for view in ("questionnaire", "history"))
    return [auc(test.labels, fitted.scores(rows)).value for rows in views]


def test_the_papers_path_gives_the_documented_figures(cohort):
    recipe = with_settings(guided_paper_path(cohort), 1, FULL, 0)[0]
    (features,) = choose(cohort.take(~cohort.latest), [recipe.selection], 0)
    assert aucs(recipe, cohort.only(features)) == pytest.approx([0.716, 0.745], abs=0.004)


def test_the_shipped_recipe_gives_the_documented_figures(cohort, pack):
    found = aucs(SHIPPED, cohort.only(pack.manifest.features))
    assert found == pytest.approx([0.711, 0.743], abs=0.002)
