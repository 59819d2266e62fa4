"""Works out a survey definition from the columns of a file."""

import re
from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from caries_desktop.domain.spelling import plain
from caries_desktop.domain.survey import (
    AGE,
    MOST_BUTTONS,
    Item,
    Number,
    Option,
    Page,
    Survey,
    standard_survey,
)
from caries_desktop.files.answer_files import column_meanings

from ..candidates import candidate_survey, standard_survey_with
from ..selection.wizard import MOST_PER_PAGE
from .cells import NEARLY_ALL, YES_OR_NO, answered, nearly_all_differ, numbers, readings, yes_or_no

_ID_HEADING = re.compile(r"(.*_)?(id|name|surname)|id_.*|seqn")
_THOUSANDS = re.compile(r"-?\d{1,3}(,\d{3})+(\.\d+)?")


class _NoQuestion(Exception):
    """Says why a column cannot be a question."""


def infer_survey(columns: dict[str, list[str]]) -> tuple[Survey, dict[str, str]]:
    """The survey, and the reason for each heading that it leaves out.

    A column that fits a standard item takes that item's definition.
    """
    known_survey = candidate_survey()
    meanings = column_meanings(list(columns), known_survey)
    known, own, left_out = [], [], {}
    for (heading, cells), meaning in zip(columns.items(), meanings, strict=True):
        namesake = known_survey.by_id.get(meaning or "")
        given = answered(cells)
        if namesake and _nearly_all(given, set(readings(namesake, given))):
            known.append(namesake)
            continue
        try:
            own.append(_own_item(heading, given, namesake))
        except _NoQuestion as reason:
            left_out[heading] = str(reason)
    return _assembled(known, own), left_out


def _nearly_all(given: list[str], readable: set[str]) -> bool:
    return sum(text in readable for text in given) >= NEARLY_ALL * len(given)


def _own_item(heading: str, given: list[str], namesake: Item | None) -> Item:
    spellings = {plain(text): text for text in sorted(set(given))}
    amounts = numbers(given)
    values = sorted({number for number in amounts.values() if number is not None})
    whole = all(number.is_integer() for number in values)
    many = len(spellings) > MOST_BUTTONS
    if (whole and nearly_all_differ(given)) or _ID_HEADING.fullmatch(plain(heading)):
        raise _NoQuestion("it identifies a child")
    if len(spellings) < 2:
        raise _NoQuestion("it is constant")

    name = namesake.id if namesake else plain(heading)
    is_number = len(amounts) == len(set(given)) or (many and _nearly_all(given, set(amounts)))
    if namesake and (namesake.kind == "warning" or (name == AGE and not is_number)):
        raise _NoQuestion(f"its answers are not those of the standard item {name}; rename it")
    question = partial(Item, name, "background", "", heading, heading)
    if is_number:
        # A measurement can fall outside the range seen so far; a code cannot.
        low = min(values[0], 0) if many else values[0]
        return question(number=Number(low, values[-1], whole, or_more=many))
    if many and (unclear := next(filter(_THOUSANDS.fullmatch, given), None)):
        raise _NoQuestion(f"the comma in {unclear} could mark thousands or decimals")
    if many:
        raise _NoQuestion(f"it has more than {MOST_BUTTONS} different texts")
    if len(yes_or_no(given)) == len(set(given)):
        return question(options=YES_OR_NO)
    options = tuple(Option(text, text) for _, text in sorted(spellings.items()))
    return question(options=options, ordered=len(options) == 2)


def _assembled(known: Sequence[Item], own: Sequence[Item]) -> Survey:
    standard = standard_survey()
    taken = {item.id for item in own}
    if len(known) >= len(own) and taken.isdisjoint(standard.by_id):
        base = standard_survey_with(item.id for item in known)
        pages, items = _paged(own)
        return Survey(base.pages + pages, base.items + items)
    # The advice sheet needs an age, and the warning signs overrule any model.
    asked = {item.id: item for item in (standard.by_id[AGE], *known, *own)}
    pages, items = _paged([item for item in asked.values() if item.kind != "warning"])
    last_pages = [page for page in standard.pages if page.id in {w.page for w in standard.warnings}]
    return Survey((*pages, *last_pages), items + standard.warnings)


def _paged(items: Sequence[Item]) -> tuple[tuple[Page, ...], tuple[Item, ...]]:
    count = -(-len(items) // MOST_PER_PAGE)
    pages = tuple(Page(f"part_{nth}", f"Part {nth}") for nth in range(1, count + 1))
    return pages, tuple(
        replace(item, page=pages[index * count // len(items)].id)
        for index, item in enumerate(items)
    )
