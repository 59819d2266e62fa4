"""One contract for every kind of model: it learns, exports, and works in the application."""

from dataclasses import replace

import numpy as np
import pytest
from msgspec import structs

from caries_desktop.domain.errors import UserError
from caries_desktop.inference.pack import load_pack
from caries_desktop.services.assess import assess
from caries_desktop.training.about import About
from caries_desktop.training.classifiers.kinds import FURTHER_KINDS, KINDS, PAPER_KINDS
from caries_desktop.training.data.splits import folds_of
from caries_desktop.training.evaluation.calibration import Calibration
from caries_desktop.training.evaluation.metrics import auc
from caries_desktop.training.export.checks import exported
from caries_desktop.training.export.final_pack import build_pack
from caries_desktop.training.search.plan import FULL, QUICK, cells, with_settings
from caries_desktop.training.search.recipe import Recipe, fit, lesson_from, oversampled
from caries_desktop.training.search.trials import Trials
from caries_desktop.training.search.workers import workers
from support.training_data import children, dataset

CHILD = {"age": "8", "sex": "male", "teeth_rating": "poor", "last_visit": "never"}
CHILD |= {"sugary_drinks": "4", "brushing": "2"}


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    return dataset(children(), tmp_path_factory.mktemp("data"))


def recipe_for(classifier, **options):
    recipe = with_settings(Recipe(classifier, **options), 1, QUICK, 0)[0]
    brisk = {"learning_rate": 0.01, "epsilon": 1e-7} if classifier == "lstm" else {}
    return structs.replace(recipe, settings=tuple((dict(recipe.settings) | brisk).items()))


def packed(recipe, data, folder):
    folds = dict(zip("ab", folds_of(np.arange(len(data)), data.labels, 2, 0), strict=True))
    with workers(None, jobs=1) as pool:
        trials = Trials(data, folds, pool, 0)
        final = build_pack(folder, recipe.on_items(data.names), trials, "ab", About(), "", ())
    return final, load_pack(folder)


@pytest.mark.parametrize("smote", [True, False])
@pytest.mark.parametrize("classifier", KINDS)
def test_every_kind_learns_exports_and_works_in_the_application(classifier, smote, data, tmp_path):
    final, pack = packed(recipe_for(classifier, smote=smote, blanking=not smote), data, tmp_path)
    assert final.parity_error < 1e-4
    unseen = dataset(children(seed=1), tmp_path)
    assert auc(unseen.labels, pack.model.risks(unseen.rows)).value > 0.68

    poor = assess(pack, CHILD)
    good = assess(pack, CHILD | {"teeth_rating": "excellent", "last_visit": "under_6_months"})
    assert 0 < good.estimate.risk < poor.estimate.risk < 1
    assert {habit.id for habit in poor.habits} == {"last_visit", "sugary_drinks"}


@pytest.mark.parametrize("classifier", FURTHER_KINDS)
def test_habits_get_figures_only_if_they_keep_their_direction(classifier, tmp_path):
    contrary = dataset(children(drinks_effect=-0.8), tmp_path)
    free, pack = packed(recipe_for(classifier, blanking=True), contrary, tmp_path / "free")
    assert "sugary_drinks" in free.habits_astray
    assert [habit.contribution for habit in assess(pack, CHILD).habits] == [None, None]

    held, pack = packed(recipe_for(classifier, blanking=True, monotone=True), contrary, tmp_path)
    assert not held.habits_astray
    first = assess(pack, CHILD).habits[0]
    assert first.id == "last_visit"
    assert first.contribution > 0.05


def test_a_graph_that_is_wrong_only_on_blanks_is_refused(data):
    fitted = fit(recipe_for("lr"), data, 0)

    class ForgetsBlanks:
        apply = fitted.design.apply
        write = replace(
            fitted.design, columns=tuple(replace(c, fill=0) for c in fitted.design.columns)
        ).write

    complete = data.rows[~np.isnan(data.rows).any(axis=1)]
    with pytest.raises(UserError, match="differs from the model"):
        exported(replace(fitted, design=ForgetsBlanks), Calibration(1.0, 0.0), complete)


def test_smote_balances_rows_scaled_to_the_training_range(data):
    lesson = oversampled(lesson_from(Recipe("lr"), data, 0))
    assert lesson.labels.mean() == 0.5
    assert lesson.columns.min(axis=0) == pytest.approx(0)
    assert lesson.columns.max(axis=0) == pytest.approx(1)


@pytest.mark.parametrize("kind", PAPER_KINDS.values(), ids=PAPER_KINDS)
def test_ranges_contain_the_papers_settings(kind):
    for settings in kind.first_settings:
        assert all(value in kind.ranges[name] for name, value in settings.items())


@pytest.mark.parametrize("effort", [FULL, QUICK])
def test_the_plan_has_every_selector_for_every_classifier(data, effort):
    paper = [cell for cell in cells(data, effort, KINDS) if cell.smote]
    filters = ["chi-square", "ReliefF", "mRMR", "Pearson"]
    assert {(cell.classifier, cell.selection.family) for cell in paper} == {
        *((kind, name) for kind in PAPER_KINDS for name in ["no selection", *filters]),
        *((kind, f"{name} + Gini") for kind in ("gbdt", "rf", "lr") for name in filters),
    }
    assert {cell.selection.k for cell in paper} == ({None, 10, 5} if effort is FULL else {None, 10})
