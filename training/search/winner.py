"""Which of the validated recipes becomes the pack."""

from collections.abc import Collection, Sequence

from ..candidates import is_extra
from ..classifiers.kinds import KINDS
from ..data.dataset import Dataset
from ..selection.wizard import fits_wizard, required
from .race import Validated
from .recipe import Recipe
from .trials import Trials

# A near tie goes to the pack that asks nothing new, and then to the one that scores faster.
LEAD_FOR_EXTRA_ITEMS = 0.005
LEAD_FOR_LARGE_GRAPH = 0.002


def suits_wizard(recipe: Recipe, features: Collection[str], data: Dataset) -> bool:
    complete = set(required(data.items)) <= set(features)
    return recipe.selection.wizard or (complete and fits_wizard(data.survey, features))


def keeps_directions(recipe: Recipe, data: Dataset) -> bool:
    return recipe.monotone or not any(item.habit for item in data.items)


def winner_of(results: Sequence[Validated], trials: Trials, split: str) -> Validated:
    """The best recipe that the application can use, with habits' directions if any keeps them."""
    data = trials.data

    def standing(result: Validated) -> tuple[bool, bool, float]:
        recipe = result.recipe
        features = trials.features(recipe.selection, split)
        score = result.score
        if any(is_extra(data.survey.by_id[name]) for name in features):
            # Most answer files lack them, so it must also hold its own with them blank.
            score = min(score - LEAD_FOR_EXTRA_ITEMS, result.score_on_standard_items)
        score -= LEAD_FOR_LARGE_GRAPH * (not KINDS[recipe.classifier].linear)
        return suits_wizard(recipe, features, data), keeps_directions(recipe, data), score

    return max(results, key=standing)
