"""Columns of a labelled answer file that describe a child but are never a model's input."""

from caries_desktop.domain.spelling import plain

LABEL = "untreated_decay"
PERIOD = "cycle"  # the latest one is held out for the test
SEVERITY = "decayed_teeth"
WEIGHT = "exam_weight"
AUDIT = ("race", "income")


def heading_key(heading: str) -> str:
    """The same for "untreated_decay", "Untreated decay:" and "UntreatedDecay"."""
    return plain(heading).replace("_", "").rstrip(":*")
