"""Writes report.html, summary.json, and the tables and figures as files of their own."""

from base64 import b64encode
from pathlib import Path

import jinja2
import msgspec

from caries_desktop.files.output import write_table, write_whole

from ..data.views import VIEW_TITLES
from ..evaluation.metrics import THRESHOLD, Figure
from ..evaluation.subgroups import FEWEST_CASES
from ..export.checks import HABITS_ASTRAY
from ..search.plan import FULL
from ..search.winner import LEAD_FOR_EXTRA_ITEMS, LEAD_FOR_LARGE_GRAPH
from ..selection.choose import GINI_SHARE
from ..selection.rankers import PEARSON_LIMIT
from ..selection.wizard import MOST_QUESTIONS
from ..study import FIGURES_FOLDER, NO_BETTER_THAN_CHANCE, PACK_FOLDER, TABLES_FOLDER, Study
from .figures import figures
from .summary import Summary, summarise
from .tables import METRIC_TITLES, Table, tables

REPORT_FILE = "report.html"
SUMMARY_FILE = "summary.json"


def write_report(study: Study) -> str:
    """Returns a few lines for the terminal."""
    out = study.request.out
    summary = summarise(study)
    all_tables, drawings = tables(study, summary), figures(study)
    for name, table in all_tables.items():
        write_table(out / TABLES_FOLDER / f"{name}.csv", *table.flattened())
    for name, drawing in drawings.items():
        write_whole(out / FIGURES_FOLDER / f"{name}.svg", drawing)
    write_whole(out / SUMMARY_FILE, msgspec.json.format(msgspec.json.encode(summary)) + b"\n")
    write_whole(out / REPORT_FILE, _page(study, summary, all_tables, drawings).encode())

    lines = [f"Winner: {summary.winner.recipe}; {len(summary.winner.features)} items"]
    for view, found in summary.winner.views.items():
        lines.append(f"Test AUC, {VIEW_TITLES[view].lower()}: {found.auc:.3f}")
    if not study.beats_chance:
        lines.append(NO_BETTER_THAN_CHANCE)
    if summary.habits_astray:
        lines.append(HABITS_ASTRAY)
    return "\n".join([*lines, f"Report: {out / REPORT_FILE}", f"Pack: {out / PACK_FOLDER}"])


def _page(
    study: Study, summary: Summary, all_tables: dict[str, Table], drawings: dict[str, bytes]
) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.tests["figure"] = lambda value: isinstance(value, Figure)
    environment.filters["show"] = format
    return environment.get_template("page.html").render(
        study=study,
        summary=summary,
        tables=all_tables,
        drawings={name: b64encode(drawing).decode() for name, drawing in drawings.items()},
        quick=study.request.effort != FULL,
        by_period=len(study.test.period_names) > 1,
        metric=METRIC_TITLES[summary.metric],
        view_titles=VIEW_TITLES,
        chance_warning="" if study.beats_chance else NO_BETTER_THAN_CHANCE,
        lead_for_extra_items=LEAD_FOR_EXTRA_ITEMS,
        lead_for_large_graph=LEAD_FOR_LARGE_GRAPH,
        threshold=THRESHOLD,
        gini_share=GINI_SHARE,
        pearson_limit=PEARSON_LIMIT,
        most_questions=MOST_QUESTIONS,
        fewest_cases=FEWEST_CASES,
    )
