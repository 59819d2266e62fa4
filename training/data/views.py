"""The ways a child's answers are hidden, to train and judge a model as it will be used."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from caries_desktop.domain.encoding import Rows
from caries_desktop.domain.survey import AGE, Item

from ..candidates import is_extra
from .dataset import Flags, Floats

View = Literal["questionnaire", "history", "blanks", "standard"]
VIEW_TITLES: dict[View, str] = {
    "questionnaire": "Questionnaire alone",
    "history": "With dental history",
    "blanks": "With 30% left blank",
    "standard": "Standard items alone",
}
_BLANK_SHARE = 0.3


def views_of(items: Sequence[Item]) -> list[View]:
    applies = {
        "history": any(item.kind == "history" for item in items),
        "standard": any(map(is_extra, items)),
    }
    return [view for view in VIEW_TITLES if applies.get(view, True)]


def seen_as(view: View, items: Sequence[Item], rows: Rows, seed: int) -> Rows:
    share: float | Floats = _BLANK_SHARE if view == "blanks" else 0
    if view == "standard":
        share = np.array([is_extra(item) for item in items], dtype=float)
    return blanked(items, rows, share, view != "history", np.random.default_rng(seed))


def blanked(
    items: Sequence[Item],
    rows: Rows,
    share: float | Floats,
    no_history: bool | Flags,
    random: np.random.Generator,
) -> Rows:
    """`share` and `no_history` are broadcast over the rows. Age is always kept."""
    blank = random.random(rows.shape) < share
    blank |= np.array([item.kind == "history" for item in items]) & no_history
    blank &= np.array([item.id != AGE for item in items])
    return np.where(blank, np.float32(np.nan), rows)
