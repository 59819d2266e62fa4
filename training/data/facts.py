"""Reads the columns that describe a child but are no answers: period, weight, groups."""

import re
from collections.abc import Mapping

import numpy as np

from caries_desktop.domain.spelling import plain

from ..columns import PERIOD, WEIGHT
from .cells import answered, numbers
from .dataset import Floats, Indices

Facts = Mapping[str, list[str]]


def gaps_in(facts: Facts) -> dict[int, str]:
    """What a study would have to guess, by the child's position."""
    gaps = {}
    if answered(facts.get(WEIGHT, [])):
        for at in np.flatnonzero(amounts(facts[WEIGHT]) <= 0).tolist():
            gaps[at] = f"{WEIGHT} must be a number above 0, not {facts[WEIGHT][at][:40]!r}"
    if given := set(answered(facts.get(PERIOD, []))):
        blank = (at for at, text in enumerate(facts[PERIOD]) if text not in given)
        gaps |= dict.fromkeys(blank, f"{PERIOD} is blank")
    return gaps


def amounts(cells: list[str]) -> Floats:
    """0 for a cell without a number."""
    found = numbers(cells)
    return np.array([found.get(text) or 0.0 for text in cells])


def group_names(cells: list[str]) -> list[str]:
    """Each group in its first spelling, and empty text for a blank."""
    first: dict[str, str] = {}
    names = {text: first.setdefault(plain(text), text) for text in dict.fromkeys(answered(cells))}
    return [names.get(text, "") for text in cells]


def periods_of(cells: list[str]) -> tuple[Indices, tuple[str, ...]]:
    """Each child's place among the periods, and their names, earliest first."""
    names = group_names(cells)
    in_order = tuple(sorted(set(names), key=_tenth_after_ninth))
    return np.array([in_order.index(name) for name in names]), in_order


def _tenth_after_ninth(name: str) -> tuple[str, str]:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), plain(name)), name
