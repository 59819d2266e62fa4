"""Times the window's screens and jobs on invented pupils, at a district's size and ten times it."""

import argparse
import os
import py_compile
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path

from window_jobs import PASSPHRASE

from caries_desktop.domain.settings import Settings
from caries_desktop.files.output import write_table
from caries_desktop.records.keys import new_key
from caries_desktop.services import demo, roster, safekeeping, visits
from caries_desktop.services.assess import assess
from caries_desktop.services.clinic import pack_in_use

JOBS = Path(__file__).with_name("window_jobs.py")
SIZES = (5_000, 50_000)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, help="time this installed build too")
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    time_window(options.program, options.repeats)


def time_window(program: Path | None, repeats: int = 3) -> None:
    columns = {}
    with tempfile.TemporaryDirectory() as scratch:
        commands = {"": [sys.executable, JOBS]}
        if program:
            commands[", installed"] = [with_jobs_inside(program, Path(scratch, "program"))]
        for size in SIZES:
            prepare(folder := Path(scratch, str(size)), size)
            for kind, command in commands.items():
                columns[f"{size:,}{kind}"] = measured(command, folder, repeats)
    print("| Job |", " | ".join(columns), "|\n|", "--- |" * (len(columns) + 1))
    for job in columns[f"{SIZES[0]:,}"]:
        print(f"| {job} |", " | ".join(column[job] for column in columns.values()), "|")


def prepare(folder: Path, count: int) -> None:
    """Empty records, a roster, and another laptop's records: a whole day, and some visits."""
    folder.mkdir()
    rows = [[*roster.roster_row(child), child.school] for child in demo.invented_pupils(count)]
    write_table(folder / "roster.csv", [*roster.ROSTER_COLUMNS, "school"], rows)
    safekeeping.set_up(folder / "empty", new_key(PASSPHRASE), "Here").close()
    pack, last_year = pack_in_use(folder, Settings()), date.today() - timedelta(365)
    visit = visits.propose_visit(assess(pack, {}), pack.survey, {"cavities": "no"}, Settings())
    with closing(safekeeping.set_up(folder / "other", new_key(PASSPHRASE), "Other")) as records:
        roster.import_roster(records, roster.preview_roster(folder / "roster.csv", None))
        demo.invent_day(records, records.children(), pack)
        with records.transaction():
            for key in range(1, count, 10):
                records.add(key, visit, last_year)
        safekeeping.back_up_to(records, folder / "other.caries")


def with_jobs_inside(program: Path, folder: Path) -> Path:
    """A copy of the installed build, with the jobs in place of its command-line module."""
    shutil.copytree(program.resolve().parent, folder, symlinks=True)
    (entry,) = folder.glob("*/caries_desktop/cli.pyc")
    py_compile.compile(str(JOBS), str(entry), doraise=True)
    return folder / program.resolve().name


def measured(command: list[object], folder: Path, repeats: int) -> dict[str, str]:
    """Medians: each job's milliseconds with its longest stall in brackets, and peak memory."""
    runs = defaultdict(list)
    quiet = {"QT_QPA_PLATFORM": "offscreen", "QT_LOGGING_RULES": "default.warning=false"}
    for _ in range(repeats):
        shutil.rmtree(folder / "here", ignore_errors=True)
        shutil.copytree(folder / "empty", folder / "here")
        lines = subprocess.check_output([*command, folder], text=True, env=os.environ | quiet)
        for job, *figures in (line.split("\t") for line in lines.splitlines()):
            runs[job].append(list(map(float, figures)))
    medians = {job: list(map(statistics.median, zip(*runs[job], strict=True))) for job in runs}
    cells = {job: f"{s * 1000:,.0f} ({stall * 1000:.0f})" for job, (s, stall, _) in medians.items()}
    peaks = {"Peak MB before the xlsx export": "Check the model", "Peak MB": list(medians)[-1]}
    return cells | {name: f"{medians[job][2]:.0f}" for name, job in peaks.items()}


if __name__ == "__main__":
    main()
