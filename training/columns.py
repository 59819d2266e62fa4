"""Columns of a labelled answer file that describe a child but are never a model's input."""

from caries_desktop.domain.survey import LABEL as LABEL

PERIOD = "cycle"  # the latest one is held out for the test
SEVERITY = "decayed_teeth"
WEIGHT = "exam_weight"
AUDIT = ("race", "income")
