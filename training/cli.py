"""The `caries-train` command. Each part imports only what it needs, to start quickly."""

import argparse
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from caries_desktop.domain.errors import UserError
from caries_desktop.domain.shipped import shipped_pack_folder
from caries_desktop.files.command_line import (
    DONE,
    SOME_REFUSED,
    Parser,
    exit_status,
    say,
)

from .columns import LABEL

if TYPE_CHECKING:
    from .nhanes.tables import Cycle


def main(arguments: Sequence[str] | None = None) -> int:
    def command() -> int:
        options = _parser().parse_args(arguments)
        return int(options.run(options))

    return exit_status(
        command,
        "Stopped: run the same command again to resume.",
        'Training needs {module}: install it all with pip install ".[training]".',
    )


def _parser() -> argparse.ArgumentParser:
    parser = Parser(prog="caries-train", description="Builds and checks model packs.")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def command(run: Callable[[argparse.Namespace], int], purpose: str) -> argparse.ArgumentParser:
        added = commands.add_parser(run.__name__.lstrip("_"), help=purpose, description=purpose)
        added.set_defaults(run=run)
        return added

    fetch = command(_fetch, "download the NHANES tables from CDC")
    fetch.add_argument("--out", type=Path, metavar="DIR", required=True)
    fetch.add_argument("--source", metavar="URL", help="a mirror with CDC's folder layout")

    cohort = command(_cohort, "turn NHANES tables into a labelled answer file")
    cohort.add_argument("folder", type=Path, metavar="DIR", help="tables, as XPT or CSV")
    cohort.add_argument("--out", type=Path, metavar="FILE", required=True, help="CSV or xlsx")
    for each in (fetch, cohort):
        each.add_argument("--cycles", nargs="+", metavar="YEARS", help="such as 2015-2016")

    study = command(_study, "search for the best model; write a report and a pack")
    evaluate = command(_evaluate, "measure a pack's accuracy on labelled children")
    for each in (study, evaluate):
        each.add_argument("file", type=Path, metavar="FILE", help="answers, as CSV or xlsx")
        each.add_argument("--label", default=LABEL, metavar="COLUMN", help=f"default: {LABEL}")
        each.add_argument("--case", metavar="VALUE", help="what marks a case, if not yes or 1")
    _add_study_options(study)
    evaluate.add_argument("--model", type=Path, metavar="DIR", help="default: the shipped pack")
    evaluate.add_argument("--ages", type=_age_range, metavar="FROM-TO", help="such as 2-17")
    evaluate.add_argument("--json", action="store_true", help="print the figures as JSON")

    reword = command(_reword, "give a pack an edited survey, without training again")
    reword.add_argument("--model", type=Path, metavar="DIR", required=True)
    reword.add_argument("--survey", type=Path, metavar="FILE", help="default: the standard one")
    return parser


def _add_study_options(study: argparse.ArgumentParser) -> None:
    add = study.add_argument
    add("--out", type=Path, metavar="DIR", required=True)
    add("--survey", type=Path, metavar="FILE", help="default: inferred from the columns")
    add("--about", type=Path, metavar="FILE", help="the pack's name, outcome and credit, as TOML")
    add("--quick", action="store_true", help="every selector and classifier, few candidates")
    add("--metric", default="auc", help="auc (default), accuracy, f1, precision or recall")
    add(
        "--classifiers",
        nargs="+",
        metavar="KIND",
        help="of gbdt rf svm lr lstm boosting additive blend",
    )
    add("--folds", type=_at_least(2), default=3, metavar="N", help="default: 3")
    add("--seed", type=_at_least(0), default=0, metavar="N", help="default: 0")
    add("--jobs", type=_at_least(1), default=-1, metavar="N", help="default: one for each core")
    add("--dask", metavar="ADDRESS", help="send the work, answers included, to this Dask scheduler")


def _at_least(least: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not re.fullmatch(r"[0-9]{1,9}", text) or int(text) < least:
            raise argparse.ArgumentTypeError(f"needs a whole number, {least} or more")
        return int(text)

    return parse


def _age_range(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]{1,3})-([0-9]{1,3})", text)
    if not match or int(match[1]) > int(match[2]):
        raise argparse.ArgumentTypeError("needs two ages, the younger first, such as 2-17")
    return int(match[1]), int(match[2])


def _among(option: str, given: Sequence[str] | None, allowed: Sequence[str]) -> Sequence[str]:
    for value in given or ():
        if value not in allowed:
            raise UserError(f"{option} does not know {value} (use {', '.join(allowed)}).")
    return given or allowed


def _cycles(options: argparse.Namespace) -> list["Cycle"]:
    from .nhanes.tables import CYCLES

    names = _among("--cycles", options.cycles, [cycle.name for cycle in CYCLES])
    return [cycle for cycle in CYCLES if cycle.name in names]


def _fetch(options: argparse.Namespace) -> int:
    from .nhanes.fetch import CDC, fetch

    count = fetch(options.out, _cycles(options), options.source or CDC, progress=True)
    print(f"Downloaded {count} tables; {options.out} is complete.")
    return DONE


def _cohort(options: argparse.Namespace) -> int:
    from caries_desktop.files.output import check_destination

    from .nhanes.cohort import build_cohort, describe_cycles, write_cohort

    check_destination(options.out, (".csv", ".xlsx"))
    cohort = build_cohort(options.folder, _cycles(options), say)
    write_cohort(options.out, cohort)
    print(*describe_cycles(cohort), sep="\n")
    return DONE


def _study(options: argparse.Namespace) -> int:
    from .classifiers.kinds import KINDS
    from .evaluation.metrics import METRICS
    from .search.plan import FULL, QUICK
    from .study import Request, run_study

    request = Request(
        file=options.file,
        out=options.out,
        label=options.label,
        case=options.case,
        survey=options.survey,
        about=options.about,
        effort=QUICK if options.quick else FULL,
        classifiers=_among("--classifiers", options.classifiers, list(KINDS)),
        metric=_among("--metric", [options.metric], METRICS)[0],
        folds=options.folds,
        seed=options.seed,
        jobs=options.jobs,
        scheduler=options.dask,
        progress=True,
    )
    study = run_study(request, say)

    from .report.write import write_report

    print(write_report(study))
    return SOME_REFUSED if study.labelled.refused else DONE


def _evaluate(options: argparse.Namespace) -> int:
    import msgspec

    from caries_desktop.inference.pack import load_pack

    from .evaluation.pack_accuracy import describe, evaluate

    pack = load_pack(options.model or shipped_pack_folder())
    accuracy = evaluate(pack, options.file, options.label, options.case, options.ages, say)
    print(msgspec.json.encode(accuracy).decode() if options.json else describe(accuracy))
    return SOME_REFUSED if accuracy.refused else DONE


def _reword(options: argparse.Namespace) -> int:
    from caries_desktop.domain.survey import read_survey

    from .export.checks import HABITS_ASTRAY
    from .export.reword import reword

    pack = reword(options.model, read_survey(options.survey) if options.survey else None)
    if not pack.manifest.habits_follow_guidelines:
        say(HABITS_ASTRAY)
    print(f"Reworded the pack in {options.model}.")
    return DONE
