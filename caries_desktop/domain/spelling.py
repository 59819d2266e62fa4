"""Text without the differences that mean nothing, and the ways that people write a child's sex."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Literal

Sex = Literal["female", "male", ""]

_ACCENTS = re.compile("[\u0300-\u036f'\u2019]")
_INVISIBLE = re.compile("[\u200b\ufeff]")
_BREAKS = re.compile(r"(?:[\s_/]|(?<=\w)-|-(?=[^\d\s]))+")  # but not what could be a minus sign
_FEMALE = {"f", "female", "girl", "여", "여자", "여성", "femenino", "mujer", "nina"}
_MALE = {"m", "male", "boy", "남", "남자", "남성", "masculino", "hombre", "varon", "nino"}
_SPANISH_INITIALS = {"m": "mujer", "h": "hombre", "v": "varon"}


def folded(text: str) -> str:
    """Without case, accents or extra spaces. The records store this, so it must not change."""
    return " ".join(_ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold()).split())


def plain(text: str) -> str:
    """Folded, with one underscore between words."""
    whole = unicodedata.normalize("NFC", folded(text))  # puts Hangul's letters back into syllables
    return _BREAKS.sub("_", _INVISIBLE.sub("", whole)).rstrip(".").strip("_")


def heading_key(heading: str) -> str:
    """The same for "last_visit", "Last visit:" and "LastVisit"."""
    return plain(heading).replace("_", "").rstrip(":*")


def sex_of(text: str) -> Sex:
    spelling = plain(text)
    return "female" if spelling in _FEMALE else "male" if spelling in _MALE else ""


def spanish_initials(column: Iterable[str]) -> dict[str, str]:
    """The words that a column's initials stand for, where M beside H or V means mujer."""
    spellings = {cell: plain(cell) for cell in set(column)}
    used = set(spellings.values())
    if "f" in used or used.isdisjoint("hv"):
        return {}
    return {cell: _SPANISH_INITIALS[s] for cell, s in spellings.items() if s in _SPANISH_INITIALS}
