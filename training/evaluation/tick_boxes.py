"""The baseline that needs no model: a count of risk factors."""

import numpy as np

from caries_desktop.domain.survey import Item

from ..data.dataset import Dataset, Floats, answer_for

RATING = "teeth_rating"
_WORRYING = {
    RATING: ("fair", "poor"),
    "visit_reason": ("problem",),
    "unmet_need": ("yes",),
    "insurance": ("public", "none"),
}


def has_box(item: Item) -> bool:
    return bool(item.habit or _worrying_codes(item))


def ticks(data: Dataset) -> Floats:
    """One for each habit off target and each worrying answer, as on a paper risk form."""
    count = np.zeros(len(data))
    for item, codes in zip(data.items, data.rows.T, strict=True):
        if item.habit:
            given = np.unique(codes[~np.isnan(codes)]).tolist()
            ticked = [code for code in given if not item.on_target(answer_for(item, code), None)]
        else:
            ticked = _worrying_codes(item)
        count += np.isin(codes, ticked)
    return count


def _worrying_codes(item: Item) -> list[float]:
    return [item.code(o.value) for o in item.options if o.value in _WORRYING.get(item.id, ())]
