"""Reads the column that says which children have the outcome."""

from caries_desktop.domain.errors import UserError
from caries_desktop.domain.spelling import plain
from caries_desktop.domain.survey import YES

from ..output import Tell
from .cells import answered, numbers, yes_or_no

_FEWEST_COUNTS = 5  # with fewer distinct values, 0, 1, 2 and 9 could be codes


def read_labels(name: str, cells: list[str], case: str | None, tell: Tell) -> list[float | None]:
    """Above 0 for a case, and None for a blank."""
    amounts = numbers(cells)
    given = sorted(set(answered(cells)))
    answers = yes_or_no(given)
    counts = {amounts.get(text) for text in given}
    meanings: dict[str, float | None]
    if case is not None:
        meanings = _cases_named(name, given, case)
    elif len(answers) == len(given):
        meanings = {text: float(answers[text] == YES) for text in given}
    elif _are_counts(counts):
        tell(f"{name} holds counts: a child with a count above 0 is a case.")
        meanings = amounts
    else:
        odd = next(text for text in given if text not in answers)
        raise UserError(
            f"{name} must hold yes or no (or 1 or 0) but has {odd[:40]!r}: "
            "correct that, or name the value that marks a case with --case."
        )
    labels = [meanings.get(text) for text in cells]
    if len({label > 0 for label in labels if label is not None}) < 2:
        raise UserError(f"{name} has only one class: it needs both cases and other children.")
    return labels


def _cases_named(name: str, given: list[str], case: str) -> dict[str, float | None]:
    values = sorted({plain(text) for text in given})
    if len(values) > 2 or plain(case) not in values:
        listed = ", ".join(value[:40] for value in values[:5])
        raise UserError(f"{name} must hold {case} and one other value, but holds {listed}.")
    return {text: float(plain(text) == plain(case)) for text in given}


def _are_counts(values: set[float | None]) -> bool:
    whole = all(value is not None and value >= 0 and value.is_integer() for value in values)
    return whole and len(values) >= _FEWEST_COUNTS and values >= {0, 1, 2}
