"""The report's tables. Each goes into the page and into a CSV file of the same name."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from caries_desktop.files.output import Cell

from ..classifiers.base import Settings
from ..classifiers.kinds import KINDS, PAPER_KINDS
from ..data.views import VIEW_TITLES
from ..evaluation import holdout
from ..evaluation.metrics import METRICS, THRESHOLD, Figure, Performance
from ..search.race import Validated
from ..study import Study
from .summary import EXAMINED, Summary

Value = Cell | Figure
Rows = list[Sequence[Value]]

METRIC_TITLES = dict(zip(METRICS, ("AUC", "Accuracy", "F1", "Precision", "Recall"), strict=True))
_METRIC_HEADINGS = tuple(METRIC_TITLES.values())
_PERFORMANCE = (
    "AUC",
    "Observed / expected",
    "Calibration slope",
    f"Net benefit at {THRESHOLD:.0%}",
)
COMPARED = (
    holdout.WINNER,
    holdout.PAPER_PATH,
    holdout.PAPER_GBDT,
    holdout.PAPER_GBDT_RAW,
    holdout.AGE_AND_RATING,
    holdout.TICK_BOXES,
)
_CONDITIONS = (holdout.UNCONDITIONAL, holdout.ANY_DIRECTION, holdout.ANY_LENGTH, holdout.WINNER)


@dataclass(frozen=True)
class Table:
    headings: Sequence[str]
    rows: Sequence[Sequence[Value]]

    def flattened(self) -> tuple[list[str], list[list[Cell]]]:
        """With three columns for each figure that has an interval."""
        headings: list[str] = []
        rows: list[list[Cell]] = [[] for _ in self.rows]
        for at, heading in enumerate(self.headings):
            wide = any(isinstance(row[at], Figure) for row in self.rows)
            headings += [heading, f"{heading}, low", f"{heading}, high"] if wide else [heading]
            for flat, value in zip(rows, (row[at] for row in self.rows), strict=True):
                if isinstance(value, Figure):
                    flat += [value.value, value.low, value.high]
                else:
                    flat += [value] * (3 if wide else 1)
        return headings, rows


def tables(study: Study, summary: Summary) -> dict[str, Table]:
    paper = [result for result in study.results if result.recipe.smote]
    selected = [result for result in paper if result.recipe.selection.method != "none"]
    further = [result for result in study.results if not result.recipe.smote]
    return {
        "test": _test(summary, "views"),
        "test_ages_2_to_17": _test(summary, "ages_2_to_17"),
        "cases_found": _cases_found(summary),
        "conditions": _conditions(summary),
        "without_selection": _paper_finalists(summary, selected=False),
        "with_selection": _paper_finalists(summary, selected=True),
        "selectors": _selectors(study, selected),
        "features_kept": _features_kept(study, selected),
        "best_parameters": _best_parameters(summary),
        "beyond_the_paper": _further(study, further),
        "all_candidates": _all_candidates(study),
        "subgroups": _subgroups(summary),
        "resampling_order": _resampling_order(summary),
        "bands": Table(
            ("Band", "Children", "Observed rate"),
            [(band.band, band.children, band.observed_rate) for band in summary.pack.bands],
        ),
    }


def _metrics(found: Mapping[str, float]) -> Iterator[float]:
    return (found[name] for name in METRICS)


def _performance(found: Performance) -> tuple[Figure, ...]:
    return found.auc, found.observed_to_expected, found.slope, found.net_benefit


def _present(summary: Summary, names: Iterable[str]) -> list[str]:
    return [name for name in names if name in summary.finalists]


def _test(summary: Summary, children: str) -> Table:
    rows: Rows = [
        (name, VIEW_TITLES[view], *_performance(found))
        for name in _present(summary, COMPARED)
        for view, found in getattr(summary.finalists[name], children).items()
    ]
    return Table(("Model", "Answers", *_PERFORMANCE), rows)


def _cases_found(summary: Summary) -> Table:
    names = [name for name in _present(summary, COMPARED) if name != holdout.PAPER_GBDT_RAW]
    rows: Rows = [(name, *summary.finalists[name].cases_found) for name in names]
    return Table(("Model", *(f"First {share:.0%}" for share in EXAMINED)), rows)


def _conditions(summary: Summary) -> Table:
    chosen = {name: summary.finalists[name] for name in _present(summary, _CONDITIONS)}
    rows: Rows = [
        (
            name,
            f.recipe,
            len(f.features),
            f.validation[summary.metric],
            f.test["auc"],
            f.auc_minus_winner,
        )
        for name, f in chosen.items()
    ]
    validation = f"Validation {METRIC_TITLES[summary.metric]}"
    return Table(
        ("Model", "Recipe", "Items", validation, "Test AUC", "Test AUC minus winner's"), rows
    )


def _paper_finalists(summary: Summary, selected: bool) -> Table:
    names = _present(summary, (holdout.paper_row(kind, selected) for kind in PAPER_KINDS))
    rows: Rows = [
        (f.recipe, len(f.features), f.views["questionnaire"].auc, *list(_metrics(f.test))[1:])
        for f in (summary.finalists[name] for name in names)
    ]
    return Table(("Model", "Items", *_METRIC_HEADINGS), rows)


def _best_by(results: Iterable[Validated], by_classifier: bool) -> list[Validated]:
    """The best of each selector family, in the order of the plan."""
    best: dict[tuple[str, str], Validated] = {}
    for result in results:
        key = (result.recipe.classifier * by_classifier, result.recipe.selection.family)
        if key not in best or result.score > best[key].score:
            best[key] = result
    return list(best.values())


def _selectors(study: Study, selected: Sequence[Validated]) -> Table:
    rows: Rows = [
        (*_cell_of(result), len(study.kept[result.recipe]), *_metrics(result.metrics))
        for result in _best_by(selected, by_classifier=True)
    ]
    return Table(("Classifier", "Selector", "Best k", "Items", *_METRIC_HEADINGS), rows)


def _features_kept(study: Study, selected: Sequence[Validated]) -> Table:
    rows: Rows = [
        (*_cell_of(result), len(kept := study.kept[result.recipe]), ", ".join(kept))
        for result in _best_by(selected, by_classifier=False)
    ]
    return Table(("Best classifier", "Selector", "k", "Items", "Items kept"), rows)


def _cell_of(result: Validated) -> tuple[Value, ...]:
    recipe = result.recipe
    return KINDS[recipe.classifier].title, recipe.selection.family, recipe.selection.k


def _parameters(settings: Settings) -> str:
    return ", ".join(f"{name}={value}" for name, value in settings.items())


def _best_parameters(summary: Summary) -> Table:
    paper = (
        holdout.paper_row(kind, selected) for kind in PAPER_KINDS for selected in (False, True)
    )
    rows: Rows = [
        (name, _parameters(summary.finalists[name].settings))
        for name in _present(
            summary, (holdout.WINNER, holdout.PAPER_PATH, holdout.PAPER_GBDT, *paper)
        )
    ]
    return Table(("Model", "Parameters"), rows)


def _best_first(results: Iterable[Validated]) -> list[Validated]:
    return sorted(results, key=lambda result: -result.score)


def _further(study: Study, further: Sequence[Validated]) -> Table:
    rows: Rows = []
    for result in _best_first(further):
        recipe, selection = result.recipe, result.recipe.selection
        flags = (selection.extras, recipe.blanking, recipe.monotone, selection.wizard)
        marks = ("yes" if flag else "" for flag in flags)
        figures = (result.metrics[name] for name in dict.fromkeys(("auc", study.request.metric)))
        rows.append((*_cell_of(result)[:2], *marks, len(study.kept[recipe]), *figures))
    options = ("All items offered", "Blanking", "Monotone", "Wizard limits")
    titles = dict.fromkeys(("AUC", METRIC_TITLES[study.request.metric]))
    return Table(("Classifier", "Selector", *options, "Items", *titles), rows)


def _all_candidates(study: Study) -> Table:
    rows: Rows = []
    for result in _best_first(study.results):
        recipe, kept = result.recipe, study.kept[result.recipe]
        details = (_parameters(dict(recipe.settings)), ", ".join(kept))
        rows.append((recipe.describe(), len(kept), *_metrics(result.metrics), *details))
    return Table(("Recipe", "Items", *_METRIC_HEADINGS, "Parameters", "Items kept"), rows)


def _subgroups(summary: Summary) -> Table:
    rows: Rows = [
        (group.by.capitalize(), group.group, found.children, found.cases, *_performance(found)[:3])
        if (found := group.performance)
        else (group.by.capitalize(), group.group, *[None] * 5)
        for group in summary.subgroups
    ]
    return Table(("By", "Group", "Children", "Cases", *_PERFORMANCE[:3]), rows)


def _resampling_order(summary: Summary) -> Table:
    rows: Rows = [
        (
            name,
            "SMOTE, then split" if result.smote_first else "Split, then SMOTE",
            result.case_share,
            result.synthetic_share,
            *_metrics(result.metrics),
        )
        for name, results in summary.resampling_order.items()
        for result in results
    ]
    return Table(
        ("Recipe", "Order", "Share of cases", "Of which synthetic", *_METRIC_HEADINGS), rows
    )
