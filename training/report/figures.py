"""The report's figures, as SVG. None holds text from the user's file."""

import io
from collections.abc import Mapping
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from sklearn.metrics import roc_curve

from ..classifiers.kinds import PAPER_KINDS
from ..data.dataset import Flags, Floats
from ..evaluation import holdout
from ..evaluation.metrics import THRESHOLD, net_benefit, share
from ..selection.choose import METHOD_TITLES, RANKERS
from ..study import Study
from .tables import COMPARED, METRIC_TITLES

_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00")  # told apart by the colour-blind
_GUIDE: dict[str, Any] = {"color": "#8a949c", "linewidth": 0.8, "linestyle": ":"}
_STYLE: dict[Any, Any] = {
    "font.size": 8.5,
    "axes.titlesize": 9.5,
    "axes.titlelocation": "left",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.prop_cycle": f"cycler(color={list(_COLOURS)})",
    "lines.linewidth": 1.4,
    "legend.frameon": False,
    "legend.fontsize": 7.5,
    "figure.constrained_layout.use": True,
    "svg.hashsalt": "caries",  # the same bytes on every run
}
_CHILDREN_PER_POINT = 40


def figures(study: Study) -> dict[str, bytes]:
    drawings = {"roc": _roc, "calibration_and_decisions": _usefulness, "accuracy_by_k": _by_k}
    with matplotlib.rc_context(_STYLE):
        return {name: _svg(draw(study)) for name, draw in drawings.items()}


def _svg(figure: Figure) -> bytes:
    content = io.BytesIO()
    figure.savefig(content, format="svg", metadata={"Date": None, "Creator": None})
    return content.getvalue()


def _risks(study: Study, names: Mapping[str, str]) -> dict[str, Floats]:
    present = {name: title for name, title in names.items() if name in study.tested}
    return {title: study.tested[name].risks["questionnaire"] for name, title in present.items()}


def _compared(study: Study) -> dict[str, Floats]:
    return _risks(study, {name: name for name in COMPARED if name != holdout.PAPER_GBDT_RAW})


def _roc(study: Study) -> Figure:
    panels = {"A  Winner and baselines": _compared(study)}
    for title, selected in (("B  Without selection", False), ("C  With selection", True)):
        names = {
            holdout.paper_row(name, selected): kind.title for name, kind in PAPER_KINDS.items()
        }
        panels[title] = _risks(study, names)
    figure = Figure(figsize=(10, 3.6))
    for axes, (title, curves) in zip(figure.subplots(1, 3), panels.items(), strict=True):
        for name, risks in curves.items():
            axes.plot(
                *roc_curve(study.test.labels, risks)[:2],
                label=name,
                zorder=2 + (name == holdout.WINNER),
            )
        axes.plot((0, 1), (0, 1), **_GUIDE)
        axes.set(
            title=title, xlabel="1 - specificity", ylabel="Sensitivity", xlim=(0, 1), ylim=(0, 1)
        )
        if curves:
            axes.legend(loc="lower right", handlelength=1.2, borderaxespad=0)
    return figure


def _usefulness(study: Study) -> Figure:
    figure = Figure(figsize=(10, 3.9))
    left, right = figure.subplots(1, 2)
    shown = _risks(study, {name: name for name in (holdout.WINNER, holdout.PAPER_GBDT_RAW)})
    _calibration(left, study.test.labels, shown)
    _decisions(right, study.test.labels, _compared(study))
    return figure


def _calibration(axes: Axes, labels: Flags, curves: Mapping[str, Floats]) -> None:
    points = int(np.clip(len(labels) // _CHILDREN_PER_POINT, 3, 10))
    for (name, risks), colour in zip(curves.items(), _COLOURS[::2], strict=False):
        groups = np.array_split(np.argsort(risks, kind="stable"), points)
        expected = [risks[group].mean() for group in groups]
        found = [share(labels[group]) for group in groups]
        axes.plot(expected, [f.value for f in found], "o-", color=colour, markersize=4, label=name)
        axes.vlines(
            expected, [f.low for f in found], [f.high for f in found], colour, linewidth=0.8
        )
    top = min(1, max(axes.get_xlim()[1], axes.get_ylim()[1]))
    axes.plot((0, top), (0, top), **_GUIDE)
    axes.set(title="A  Calibration", xlabel="Estimated risk", ylabel="Observed rate")
    axes.set(xlim=(0, top), ylim=(0, top))
    axes.legend(loc="upper left")


def _decisions(axes: Axes, labels: Flags, curves: Mapping[str, Floats]) -> None:
    rate = labels.mean()
    thresholds = np.linspace(0.01, np.clip(3 * rate, 0.3, 0.9), 60)
    for name, risks in curves.items():
        gains = [net_benefit(labels, risks, at).value for at in thresholds]
        axes.plot(thresholds, gains, label=name, zorder=2 + (name == holdout.WINNER))
    everyone = [net_benefit(labels, np.ones(len(labels)), at).value for at in thresholds]
    axes.plot(thresholds, everyone, "--", color="#444444", linewidth=1, label="Examine everyone")
    axes.axhline(0, color="#444444", linewidth=0.8, label="Examine nobody")
    axes.axvline(THRESHOLD, **_GUIDE)
    axes.set(title="B  Decision curve", xlabel="Risk at which a child is examined")
    axes.set(ylabel="Net benefit", ylim=(-0.15 * rate, 1.05 * rate), xlim=(0, thresholds[-1]))
    axes.legend(loc="upper right")


def _by_k(study: Study) -> Figure:
    figure = Figure(figsize=(10, 4.8))
    grid = figure.subplots(2, len(PAPER_KINDS), sharex=True, sharey="row")
    lines = {}
    for row, metric in zip(grid, ("accuracy", "auc"), strict=True):
        row[0].set_ylabel(METRIC_TITLES[metric])
        for axes, (classifier, kind) in zip(row, PAPER_KINDS.items(), strict=True):
            if metric == "accuracy":
                axes.set_title(kind.title)
            else:
                axes.set_xlabel("k")
            for method, colour in zip(RANKERS, _COLOURS, strict=False):
                for gini, style in ((False, "o-"), (True, "s--")):
                    points = [
                        (selection.k, result.metrics[metric])
                        for result in study.results
                        if result.recipe.smote and result.recipe.classifier == classifier
                        if (selection := result.recipe.selection).method == method
                        if bool(selection.gini) == gini
                    ]
                    if points:
                        name = METHOD_TITLES[method] + " + Gini" * gini
                        (lines[name],) = axes.plot(
                            *zip(*points, strict=True),
                            style,
                            color=colour,
                            markersize=2.5,
                            linewidth=1,
                        )
    if lines:
        figure.legend(lines.values(), lines.keys(), loc="outside lower center", ncols=len(lines))
    return figure
