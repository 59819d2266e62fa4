"""Measures any pack on labelled children, by the application's own rules."""

from itertools import compress
from pathlib import Path

import numpy as np
from msgspec import Struct

from caries_desktop.domain.assessment import why_no_estimate
from caries_desktop.domain.errors import UserError
from caries_desktop.domain.manifest import BandResult
from caries_desktop.inference.pack import Pack

from ..data.labelled import read_labelled
from ..data.views import VIEW_TITLES, View, seen_as, views_of
from ..output import Tell
from .bands import band_results
from .metrics import THRESHOLD, Performance, measurable, performance
from .subgroups import Subgroup, aged, subgroups


class PackAccuracy(Struct, frozen=True):
    refused: int
    views: dict[View, Performance]
    bands: tuple[BandResult, ...]
    subgroups: list[Subgroup]


def evaluate(
    pack: Pack, path: Path, label: str, case: str | None, ages: tuple[int, int] | None, tell: Tell
) -> PackAccuracy:
    labelled = read_labelled(path, label, case, pack.survey, tell, for_study=False)
    if labelled.left_out:
        tell(f"Ignored columns: {', '.join(labelled.left_out)}.")
    wanted = aged(labelled.data, *ages) if ages else np.ones(len(labelled.data), dtype=bool)
    problems = [why_no_estimate(answers, pack.manifest) for answers in labelled.answers]
    if unscored := [problem for problem in compress(problems, wanted) if problem]:
        tell(f"{len(unscored):,} children get no estimate (the first: {unscored[0]}).")
    children = labelled.data.take(wanted & np.array([not problem for problem in problems]))
    if not measurable(children.labels):
        raise UserError(
            f"{path.name} needs at least 2 cases and 2 other children with an estimate."
        )
    rows = children.only(pack.manifest.features).rows
    risks = {
        view: pack.model.risks(seen_as(view, pack.features, rows, seed=0))
        for view in views_of(pack.features)
    }
    return PackAccuracy(
        labelled.refused + len(unscored),
        {view: performance(children.labels, each) for view, each in risks.items()},
        band_results(pack.manifest.cutoffs, children.labels, risks["questionnaire"]),
        subgroups(children, risks["questionnaire"]),
    )


def describe(accuracy: PackAccuracy) -> str:
    overall = accuracy.views["questionnaire"]
    lines = [f"{overall.children:,} children, {overall.cases:,} cases; 95% intervals in brackets"]
    for view, result in accuracy.views.items():
        lines += [
            f"\n{VIEW_TITLES[view]}",
            f"  AUC                 {result.auc:.3f}",
            f"  Observed/expected   {result.observed_to_expected:.2f}",
            f"  Calibration slope   {result.slope:.2f}",
            f"  Net benefit at {THRESHOLD:.0%}  {result.net_benefit:.3f}",
        ]
    lines.append("\nBands, on the questionnaire alone")
    lines += [
        f"  {band.band:<9} {band.children:>7,} children, {band.observed_rate:.1%} are cases"
        for band in accuracy.bands
    ]
    groups = [(f"{g.by}: {g.group}", g.performance) for g in accuracy.subgroups if g.performance]
    lines += ["\nGroups, on the questionnaire alone"] * bool(groups)
    lines += [
        f"  {name:<32} AUC {found.auc:.2f}, observed/expected {found.observed_to_expected:.2f}"
        for name, found in groups
    ]
    return "\n".join(lines)
