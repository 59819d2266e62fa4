"""Turns an answer as someone typed it into the survey's own spelling."""

import re
from functools import cache

from .errors import UserError
from .language import LANGUAGE_NAMES, translator
from .sex import sex_of
from .spelling import folded, plain, visible
from .survey import YES, Item, Number

_NOT_ANSWERED = {
    *("", "-", "?", "n_a", "na", "nan", "null", "#n_a"),
    *("dont_know", "do_not_know", "dk", "not_sure", "unknown"),
}
_YES_AND_NO = {
    **dict.fromkeys(("yes", "y", "s", "네", "true", "verdadero", "1"), "yes"),
    **dict.fromkeys(("no", "n", "아니오", "false", "falso", "0"), "no"),
}
# A comma before exactly three digits could be a thousands mark, so it does not match.
_NUMBER = re.compile(
    r"(-?(?:\d*\.\d+|\d+(?:,(?!\d{3}\b)\d+)?)(?:e[+-]\d\d?)?)"
    r"( ?\+|[ _-]or[ _-](?:more|later))?\.?",
    re.ASCII,
)
_ZERO_DECIMALS = re.compile(r"(?<=\d)(\.0+|,00?)$")
_LONGEST_QUOTE = 40


class BadAnswer(UserError):
    def __init__(self, item: Item, text: str) -> None:
        quoted = text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "..."
        self.item = item
        self.affirms_a_sign = item.kind == "warning" and starts_with_yes(text)
        super().__init__(
            "{item}: {text!r} is not allowed (use {allowed})",
            item=item.id,
            text=quoted,
            allowed=_allowed(item),
        )


def parse_answer(item: Item, text: str) -> str | None:
    """The answer that `text` stands for, or None if it says nothing. Raises BadAnswer."""
    spelling = plain(text)
    for option in item.options:
        if text == option.value:
            return option.value
    for option in item.options:
        if spelling in (plain(option.value), plain(option.label)):
            return option.value
    if spelling in _NOT_ANSWERED:
        return None
    answer = _number(item.number, text) if item.number else _shorthand(item, spelling)
    if answer is not None:
        return answer
    # Last, because it loads the catalogues: the wizard's own words in our other languages.
    for option in item.options:
        if spelling in in_every_language(option.label):
            return option.value
    if spelling in in_every_language("Don't know"):
        return None
    raise BadAnswer(item, text)


def starts_with_yes(text: str) -> bool:
    word = re.split(r"[\W_]", plain(text))[0]
    return word in in_every_language("Yes") or (word.isalpha() and _YES_AND_NO.get(word) == YES)


@cache
def in_every_language(text: str) -> frozenset[str]:
    """The plain spellings of `text`."""
    return frozenset(plain(translator(language)(text)) for language in LANGUAGE_NAMES)


def _shorthand(item: Item, spelling: str) -> str | None:
    code = _ZERO_DECIMALS.sub("", spelling)
    offered = {plain(option.value): option.value for option in item.options}
    if offered.keys() == {"yes", "no"}:
        return offered.get(_YES_AND_NO.get(code, ""))
    if offered.keys() == {"female", "male"}:
        return offered.get(sex_of(spelling))
    return offered.get(code)


def _number(number: Number, text: str) -> str | None:
    match = _NUMBER.fullmatch(folded(visible(text)))
    if not match:
        return None
    value = float(match[1].replace(",", "."))
    if number.whole and not value.is_integer():
        return None
    if number.or_more and number.high <= value <= (number.limit or value):
        value = number.high
    elif match[2] or not number.low <= value <= number.high:
        return None
    return f"{value + 0.0:.12g}"  # adding zero turns -0 into 0


def _allowed(item: Item) -> UserError | str:
    number = item.number
    if not number:
        return ", ".join(option.value for option in item.options)
    kind = UserError("a whole number") if number.whole else UserError("a number")
    low, high = f"{number.low:g}", f"{number.limit or number.high:g}"
    if number.or_more and not number.limit:
        return UserError("{kind}, {low} or more", kind=kind, low=low)
    return UserError("{kind} from {low} to {high}", kind=kind, low=low, high=high)
