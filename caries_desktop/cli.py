"""The `caries-desktop` command. Each part imports only what it needs, to start quickly."""

import argparse
import gc
import sys
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from . import __version__
from .domain.errors import UserError
from .domain.language import LANGUAGE_NAMES
from .files.command_line import DONE, SOME_REFUSED, Parser, exit_status, say

if TYPE_CHECKING:
    from .reports.sheet import Sheet
    from .services.batch import Batch


def main(arguments: Sequence[str] | None = None) -> int:
    gc.set_threshold(20_000)  # imports and tables make many objects and little garbage

    def command() -> int:
        if not (sys.argv[1:] if arguments is None else arguments):
            return _window()  # sooner, for not building the parser
        options = _parser().parse_args(arguments)
        return int(options.run(options))

    return exit_status(command, "Stopped.", "The installation is incomplete: {cause}.")


def _parser() -> argparse.ArgumentParser:
    parser = Parser(
        prog="caries-desktop",
        description="Screens children for untreated tooth decay. No command opens the window.",
    )
    parser.add_argument("--version", action="version", version=f"Caries Desktop {__version__}")
    parser.set_defaults(run=_window)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    score = commands.add_parser("score", help="write each child's result as CSV or xlsx")
    score.set_defaults(run=_score)
    sheets = commands.add_parser("sheets", help="write one advice sheet a child as a PDF")
    sheets.set_defaults(run=_sheets)
    for command in (score, sheets):
        command.add_argument("file", type=Path, metavar="FILE", help="answers, as CSV or xlsx")
        command.add_argument("--out", type=Path, metavar="FILE", required=True, help="the output")
        command.add_argument("--model", type=Path, metavar="DIR", help="another model pack")
    for option, choices in (
        ("--language", list(LANGUAGE_NAMES)),
        ("--guidance", ["us", "uk"]),
        ("--paper", ["a4", "letter"]),
    ):
        sheets.add_argument(option, type=str.lower, choices=choices, help="default: as in Settings")
    roster = commands.add_parser("roster", help="print what importing a roster would read, as CSV")
    roster.set_defaults(run=_roster)
    roster.add_argument("path", type=Path, metavar="PATH", help="a table, a folder or a zip")
    roster.add_argument(
        "--date-order", type=str.lower, choices=["dmy", "mdy"], help="for dates that fit both"
    )
    check = commands.add_parser("self-test", help="check this installation, on invented children")
    check.set_defaults(run=_self_test)
    return parser


def _window(options: argparse.Namespace | None = None) -> int:
    from .app import run_window

    return run_window()


def _score(options: argparse.Namespace) -> int:
    from .services.batch import write_scores

    batch = _batch(options, (".csv", ".xlsx"))
    write_scores(batch, options.out)
    return _concluded(batch)


def _sheets(options: argparse.Namespace) -> int:
    from .app import write_sheets
    from .services.batch import sheets_for

    chosen = {"sheet_language": options.language, "guidance": options.guidance}
    batch = _batch(options, (".pdf",), paper=options.paper, **chosen)
    if sheets := sheets_for(batch, date.today()):
        write_sheets(sheets, batch.settings.paper, options.out)
    status = _concluded(batch)
    if not sheets:
        raise UserError("Every row was refused, so there is no sheet to write.")
    return status


def _roster(options: argparse.Namespace) -> int:
    from .files.output import print_table
    from .services.roster import ROSTER_COLUMNS, preview_roster, roster_row

    roster = preview_roster(options.path, options.date_order)
    if roster.ignored_columns:
        say(f"Ignored columns: {', '.join(roster.ignored_columns)}.")
    for row, reason in roster.rejected.items():
        say(f"Row {row} refused: {reason}")
    if roster.not_pupils or roster.leavers:
        say(f"Skipped staff and guardians: {roster.not_pupils}. Leavers: {len(roster.leavers)}.")
    if not roster.pupils:
        raise UserError("The roster has no pupil who can be imported.")
    print_table(ROSTER_COLUMNS, map(roster_row, roster.pupils.values()))
    return SOME_REFUSED if roster.rejected else DONE


def _self_test(options: argparse.Namespace) -> int:
    from .services.clinic import data_folder
    from .services.self_test import self_test

    def write_sheets(sheets: Sequence["Sheet"], path: Path) -> None:
        from . import app  # here, so that a Qt that will not load is a line of the report

        app.write_sheets(sheets, None, path)

    report = self_test(data_folder(), write_sheets)
    print(report.text)
    if report.failures:
        raise UserError(f"The self-test failed: {', '.join(report.failures)}.")
    return DONE


def _batch(options: argparse.Namespace, suffixes: Sequence[str], **chosen: str | None) -> "Batch":
    """`chosen` takes the place of the clinic's settings, where given."""
    from msgspec.structs import replace

    from .files.output import check_destination
    from .services.batch import Batch
    from .services.clinic import data_folder, pack_in_use, read_settings

    check_destination(options.out, suffixes, options.file)
    home = data_folder()
    settings = replace(read_settings(home), **{name: v for name, v in chosen.items() if v})
    return Batch(options.file, pack_in_use(home, settings, options.model), settings)


def _concluded(batch: "Batch") -> int:
    for remark in batch.remarks():
        say(remark)
    return SOME_REFUSED if batch.refusals else DONE
