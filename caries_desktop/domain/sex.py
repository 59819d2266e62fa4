"""The ways that people write a child's sex."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal

from .spelling import word_key

Sex = Literal["female", "male", ""]

_FEMALE = {"f", "female", "girl", "여", "여자", "여성", "femenino", "mujer", "nina"}
_MALE = {"m", "male", "boy", "남", "남자", "남성", "masculino", "hombre", "varon", "nino"}
_SPANISH_INITIALS = {"m": "mujer", "h": "hombre", "v": "varon"}
_MOST_GIRLS_A_BOY = 5  # beyond this, an H is likelier a slip


def sex_of(text: str) -> Sex:
    word = word_key(text)
    return "female" if word in _FEMALE else "male" if word in _MALE else ""


def spanish_initials(column: Iterable[str]) -> dict[str, str]:
    """The words that a column's initials stand for, where M beside H or V means mujer."""
    cells = list(column)
    uses = Counter(map(word_key, cells))
    boys = uses["h"] + uses["v"]
    other_words = uses.keys() & (_FEMALE | _MALE) - {"m", *_SPANISH_INITIALS.values()}
    if other_words or uses["m"] > _MOST_GIRLS_A_BOY * boys:
        return {}
    keys = {cell: word_key(cell) for cell in set(cells)}
    return {cell: _SPANISH_INITIALS[key] for cell, key in keys.items() if key in _SPANISH_INITIALS}
