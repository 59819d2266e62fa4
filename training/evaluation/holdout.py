"""The one pass over the test children, made after every choice is final."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from scipy.special import expit

from caries_desktop.domain.survey import AGE

from ..classifiers.kinds import PAPER_KINDS
from ..data.dataset import Dataset, Floats
from ..data.views import View
from ..search.plan import Effort, guided_paper_path, with_settings
from ..search.race import Race, Validated, best_of
from ..search.recipe import Recipe
from ..search.trials import Trial
from ..search.winner import keeps_directions, suits_wizard
from ..selection.choose import Names
from .calibration import calibrate, pooled
from .tick_boxes import RATING, has_box, ticks

HOLDOUT = "holdout"

WINNER = "Winner (the pack)"
UNCONDITIONAL = "Best with no conditions"
ANY_DIRECTION = "Best within the wizard, habits free"
ANY_LENGTH = "Best beyond the wizard, habits held"
PAPER_PATH = "mRMR + Gini + GBDT, habits held"
PAPER_GBDT = "Paper's GBDT on the winner's items"
PAPER_GBDT_RAW = "Paper's GBDT, not calibrated"
AGE_AND_RATING = "Age and rating of the teeth"
TICK_BOXES = "Tick-box rule"


@dataclass(frozen=True)
class Tested:
    validated: Validated | None  # None for a rule that is not fitted
    features: Names
    scores: Floats  # on the questionnaire alone, before calibration
    risks: dict[View, Floats]


def paper_row(classifier: str, selected: bool) -> str:
    return f"{PAPER_KINDS[classifier].title}, {'with' if selected else 'without'} selection"


def finalists(
    results: Sequence[Validated], winner: Validated, race: Race, effort: Effort
) -> dict[str, Validated]:
    data = race.trials.data

    def fits(result: Validated) -> bool:
        features = race.trials.features(result.recipe.selection, HOLDOUT)
        return suits_wizard(result.recipe, features, data)

    def held(result: Validated) -> bool:
        return keeps_directions(result.recipe, data)

    chosen = {
        WINNER: winner,
        UNCONDITIONAL: best_of(results),
        ANY_DIRECTION: best_of(r for r in results if fits(r) and not held(r)),
        ANY_LENGTH: best_of(r for r in results if held(r) and not fits(r)),
        PAPER_PATH: best_of(r for r in results if r.recipe.cell == guided_paper_path(data)),
    }
    for selected in (False, True):
        for classifier in PAPER_KINDS:
            chosen[paper_row(classifier, selected)] = best_of(
                result
                for result in results
                if (result.recipe.classifier, result.recipe.smote) == (classifier, True)
                and (result.recipe.selection.method != "none") == selected
            )
    baselines = _baselines(data, race.trials.features(winner.recipe.selection, HOLDOUT), effort)
    chosen.update(zip(baselines, race.validate(list(baselines.values())), strict=True))
    return {name: result for name, result in chosen.items() if result}


def _baselines(data: Dataset, features: Names, effort: Effort) -> dict[str, Recipe]:
    questions = tuple(name for name in features if data.survey.by_id[name].kind != "history")
    cells = {PAPER_GBDT: Recipe("gbdt", smote=True).on_items(questions or features)}
    if {AGE, RATING} <= set(data.names):
        cells[AGE_AND_RATING] = Recipe("additive").on_items((AGE, RATING))
    return {name: with_settings(cell, 1, effort, 0)[0] for name, cell in cells.items()}


def tested_once(chosen: Mapping[str, Validated], race: Race) -> dict[str, Tested]:
    trials = race.trials
    test = trials.data.take(trials.splits[HOLDOUT].judge)
    folds = [trials.splits[fold] for fold in race.folds]
    outcomes = trials.run("Test", [Trial(each.recipe, HOLDOUT) for each in chosen.values()])
    tested = {}
    for (name, validated), outcome in zip(chosen.items(), outcomes, strict=True):
        children, unseen = pooled(trials.data, folds, validated.folds)
        calibration = calibrate(children, list(unseen.values()))
        risks = {view: calibration.risks(each, test.ages) for view, each in outcome.scores.items()}
        tested[name] = Tested(validated, outcome.features, outcome.scores["questionnaire"], risks)

    paper = tested[PAPER_GBDT]
    tested[PAPER_GBDT_RAW] = replace(paper, risks={"questionnaire": expit(paper.scores)})
    return tested | _tick_boxes(trials.data.take(trials.splits[HOLDOUT].train), test)


def _tick_boxes(development: Dataset, test: Dataset) -> dict[str, Tested]:
    boxes = tuple(item.id for item in test.items if has_box(item))
    if not boxes:
        return {}
    calibration = calibrate(development, [ticks(development.only(boxes))])
    counts = ticks(test.only(boxes))
    risks = calibration.risks(counts, test.ages)
    return {TICK_BOXES: Tested(None, boxes, counts, {"questionnaire": risks})}
