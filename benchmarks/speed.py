"""Times scoring, the window and printing against the usual way, side by side in one run.

Every child here is generated, and the baseline's model learns from them only to be timed.
"""

import argparse
import csv
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from datetime import date
from pathlib import Path

import baseline
import joblib
import numpy as np
import pandas as pd
from first_result import show_result
from PySide6.QtWidgets import QApplication
from sklearn.ensemble import HistGradientBoostingClassifier
from window_speed import time_window

from caries_desktop.domain.encoding import encode
from caries_desktop.domain.settings import Settings
from caries_desktop.domain.shipped import shipped_pack_folder
from caries_desktop.files.output import write_table
from caries_desktop.inference.pack import Pack, load_pack
from caries_desktop.services.advise import result_of, sheet_for
from caries_desktop.services.assess import assess, assess_all
from caries_desktop.ui.paper.output import save_pdf
from caries_desktop.ui.paper.sheet_page import sheet_page
from caries_desktop.ui.result.habits import HabitsCard
from caries_desktop.ui.wizard.wizard import Wizard

HERE = Path(__file__).parent
BASELINE_SAMPLE = 300  # its rate is per child, and 50,000 would take many minutes
Job = Callable[[], object]
Children = list[dict[str, str]]
Programs = list[list[object]]  # from the source, and then installed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, help="time this installed build too")
    parser.add_argument("--seed", type=int, default=0, help="for other generated children")
    options = parser.parse_args()
    programs: Programs = [[sys.executable, "-m", "caries_desktop"]]
    if options.program:
        programs.append([options.program])
    pack = load_pack(shipped_pack_folder())
    children = generated(pack, 50_000, options.seed)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ.update(CARIES_DESKTOP_HOME=name, QT_QPA_PLATFORM="offscreen")
        os.environ["QT_LOGGING_RULES"] = "default.warning=false"
        saved = train_baseline(pack, children[:10_000], folder / "model.joblib")
        print("| Task | Ours | Installed | Against | It takes | Ratio |\n|" + " --- |" * 6)
        one_child(pack, saved, folder, programs)
        many_children(pack, saved, children, folder, programs)
        sheets(pack, children[:300], folder, programs)
    print()
    time_window(options.program)


def generated(pack: Pack, count: int, seed: int) -> Children:
    """Every answer is equally likely, so there are more habits to explain than in real use."""
    chance = random.Random(seed)
    values = {item.id: [option.value for option in item.choices] for item in pack.survey.items}
    return [
        {
            key: chance.choice(values[key])
            for key in values
            if key == "age" or chance.random() > 0.05
        }
        for _ in range(count)
    ]


def train_baseline(pack: Pack, children: Children, path: Path) -> dict[str, object]:
    rows = encode(pack.features, children)
    labels = np.random.default_rng(0).random(len(rows)) < pack.model.risks(rows)
    model = HistGradientBoostingClassifier(max_depth=3, early_stopping=False).fit(rows, labels)
    targets = {}
    for item in pack.features:
        if item.habit:
            target = item.code(item.habit.recommended)
            targets[item.id] = (target, None) if item.habit.better == "higher" else (None, target)
    codes = {i.id: {o.value: i.code(o.value) for o in i.choices} for i in pack.features}
    saved = {"model": model, "codes": codes, "targets": targets}
    joblib.dump(saved, path)
    return saved


def one_child(pack: Pack, saved: dict[str, object], folder: Path, programs: Programs) -> None:
    child = {item.id: item.choices[-1].value for item in pack.features}
    child |= {"age": "8", "brushing": "0", "tap_water": "no"}  # all seven habits are off target
    file = write_answers(pack, [child], folder / "one.csv")
    usual = command(sys.executable, HERE / "baseline.py", folder / "model.joblib", file)
    compare(
        "Launch to first result",
        [command(sys.executable, HERE / "first_result.py", file)],
        {"The baseline, in a bare window": usual},
    )
    imports = command(sys.executable, "-c", "import pandas, joblib, sklearn.ensemble")
    compare(
        "`score`, one child",
        commands(programs, "score", file, "--out", folder / "out.csv"),
        {"Importing pandas, joblib and sklearn.ensemble": imports},
    )
    table = pd.read_csv(file, dtype=str)
    compare(
        "One estimate with seven habits",
        [lambda: result_of(assess(pack, child), pack.survey, Settings(), "en")],
        {"The baseline": lambda: baseline.explain(saved, table)},
        repeats=50,
    )
    app = QApplication([])
    window = show_result(app, str(file))
    wizard = window.findChild(Wizard)
    assert wizard
    compare("Building and painting the result screen", [painted(wizard.finished.emit)], {}, 20)
    card = window.findChild(HabitsCard)
    assert card
    compare("A what-if switch, painted", [painted(card.switches["last_visit"].toggle)], {}, 50)


def many_children(
    pack: Pack, saved: dict[str, object], children: Children, folder: Path, programs: Programs
) -> None:
    sample = write_answers(pack, children[:BASELINE_SAMPLE], folder / "sample.csv")
    for count in (5_000, 50_000):
        file = write_answers(pack, children[:count], folder / "many.csv")
        estimates = [each.estimate for each in assess_all(pack, children[:count])]
        needed = [len(estimate.risks) if estimate else 0 for estimate in estimates]
        rows = np.repeat(encode(pack.features, children[:count]), needed, axis=0)
        calls = np.array_split(rows, len(rows) // 4096)
        np.save(folder / "rows.npy", rows[: len(calls[0])])
        floor = (HERE / "floor.py", file, folder / "out.csv", folder / "rows.npy", len(calls))
        others = {
            "The baseline": lambda: baseline.explain(saved, pd.read_csv(sample, dtype=str)),
            "Its bare ONNX calls": lambda calls=calls: [pack.model.risks(call) for call in calls],
            "Those calls, with Python's start and bare CSV": command(sys.executable, *floor),
        }
        ours = commands(programs, "score", file, "--out", folder / "out.csv")
        compare(
            f"`score`, {count:,} children",
            ours,
            others,
            3,
            {"The baseline": count / BASELINE_SAMPLE},
        )
        book = folder / "many.xlsx"
        names = list(pack.survey.by_id)
        write_table(book, names, (list(map(child.get, names)) for child in children[:count]))
        ours = commands(programs, "score", book, "--out", folder / "out.xlsx")
        reading = command(sys.executable, "-c", f"import pandas; pandas.read_excel({str(book)!r})")
        compare("The same, xlsx to xlsx", ours, {"pandas only reading the file": reading}, 3)


def sheets(pack: Pack, children: Children, folder: Path, programs: Programs) -> None:
    pages = [
        sheet_page(sheet_for(each, f"Child {number}", date.today(), pack.survey, Settings()))
        for number, each in enumerate(assess_all(pack, children))
    ]
    each = folder / "each.pdf"
    compare(
        "300 sheets in one PDF",
        [lambda: save_pdf(pages, "a4", folder / "all.pdf")],
        {"Each as its own document": lambda: [save_pdf([page], "a4", each) for page in pages]},
        repeats=3,
    )
    file = write_answers(pack, children, folder / "class.csv")
    ours = commands(programs, "sheets", file, "--out", folder / "all.pdf")
    compare("`sheets`, 300 children", ours, {}, 3)


def write_answers(pack: Pack, children: Children, path: Path) -> Path:
    with path.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.DictWriter(stream, list(pack.survey.by_id))
        writer.writeheader()
        writer.writerows(children)
    return path


def command(*words: object) -> Job:
    return lambda: subprocess.run(list(map(str, words)), check=True)


def commands(programs: Programs, *words: object) -> list[Job]:
    return [command(*program, *words) for program in programs]


def painted(action: Job) -> Job:
    return lambda: (action(), QApplication.processEvents())


def timed(jobs: Sequence[Job], repeats: int) -> list[float]:
    """Medians, with the jobs taking turns so that a busy moment costs each alike."""
    times: list[list[float]] = [[] for _ in jobs]
    for _ in range(repeats):
        for job, taken in zip(jobs, times, strict=True):
            start = time.perf_counter()
            job()
            taken.append(time.perf_counter() - start)
    return list(map(statistics.median, times))


def compare(
    task: str,
    ours: list[Job],
    others: dict[str, Job],
    repeats: int = 5,
    scales: dict[str, float] | None = None,
) -> None:
    """`scales` multiplies the times of those others that were given only a sample."""
    times = timed([*ours, *others.values()], repeats)
    own, installed = [*map(written, times[: len(ours)]), ""][:2]
    lead = f"| {task} | {own} | {installed} |"
    for name, seconds in zip(others, times[len(ours) :], strict=True):
        seconds *= (scales or {}).get(name, 1)
        ratio = seconds / times[0]
        verdict = f"{ratio:.1f}x faster" if ratio >= 1 else f"{1 / ratio:.1f}x as long"
        print(lead, name, "|", written(seconds), "|", verdict, "|", flush=True)
        lead = "| | | |"
    if not others:
        print(lead, "| | |", flush=True)


def written(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


if __name__ == "__main__":
    main()
