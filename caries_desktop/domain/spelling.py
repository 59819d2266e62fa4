"""Text without the differences that mean nothing."""

import re
import unicodedata
from functools import lru_cache

_ACCENTS = re.compile("[\u0300-\u036f'\u2019]")
_INVISIBLE = re.compile("[\u200b\ufeff]")
_BREAKS = re.compile(r"(?:[\s_/]|(?<=\w)-|-(?=[^\d\s]))+")  # but not what could be a minus sign


def folded(text: str) -> str:
    """Without case, accents or extra spaces. The records store this, so it must not change."""
    return " ".join(_ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold()).split())


def plain(text: str) -> str:
    """Folded, with one underscore between words."""
    whole = unicodedata.normalize("NFC", folded(text))  # puts Hangul's letters back into syllables
    return _BREAKS.sub("_", visible(whole)).rstrip(".").strip("_")


def heading_key(heading: str) -> str:
    """The same for "last_visit", "Last visit:" and "LastVisit"."""
    return plain(heading).replace("_", "").strip(":*?¿")


@lru_cache(4096)
def word_key(text: str) -> str:
    """Letters and digits alone, without any remark in brackets: "DOB (dd/mm)" gives dob."""
    return re.sub(r"\(.*\)|[\W_]", "", unicodedata.normalize("NFKC", folded(text)))


def visible(text: str) -> str:
    return _INVISIBLE.sub("", text)
