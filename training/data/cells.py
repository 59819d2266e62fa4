"""What the texts in a column can mean, by the application's own reader of answers."""

from collections.abc import Collection

from caries_desktop.domain.answers import BadAnswer, parse_answer
from caries_desktop.domain.spelling import plain
from caries_desktop.domain.survey import MOST_BUTTONS, YES, Item, Number, Option

NEARLY_ALL = 0.95
YES_OR_NO = (Option("no", "No"), Option(YES, "Yes"))
_YES_OR_NO_ITEM = Item("", "background", "", "", "", options=YES_OR_NO)
_NUMBER_ITEM = Item("", "background", "", "", "", number=Number(-1e12, 1e12, whole=False))


def readings(item: Item, cells: Collection[str]) -> dict[str, str | None]:
    """What each spelling means for `item`. One that means nothing is absent; a blank is None."""
    found = {}
    for text in dict.fromkeys(cells):
        try:
            found[text] = parse_answer(item, text)
        except BadAnswer:
            continue
    return found


def numbers(cells: Collection[str]) -> dict[str, float | None]:
    found = readings(_NUMBER_ITEM, cells)
    return {text: None if number is None else float(number) for text, number in found.items()}


def yes_or_no(cells: Collection[str]) -> dict[str, str | None]:
    return readings(_YES_OR_NO_ITEM, cells)


def answered(cells: Collection[str]) -> list[str]:
    """Without the blanks, and the words for a blank such as NA."""
    blank = {text for text, number in numbers(cells).items() if number is None}
    return [text for text in cells if text not in blank]


def nearly_all_differ(given: Collection[str]) -> bool:
    count = len({plain(text) for text in set(given)})
    return count > MOST_BUTTONS and count >= NEARLY_ALL * len(given)
