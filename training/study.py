"""The whole study: read, search, test once, export."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from caries_desktop.domain.errors import UserError
from caries_desktop.domain.manifest import SURVEY_FILE
from caries_desktop.domain.survey import Survey, read_survey

from .about import About, default_about, read_about
from .classifiers.kinds import KINDS
from .columns import LABEL
from .data.dataset import Dataset
from .data.labelled import Labelled, read_labelled
from .data.screening import screen
from .data.splits import Split, folds_of, hold_out
from .evaluation.holdout import HOLDOUT, PAPER_GBDT, WINNER, Tested, finalists, tested_once
from .evaluation.metrics import auc
from .evaluation.resampling_order import OrderResult, in_order
from .export.final_pack import FinalPack, accuracies, build_pack
from .export.pack_writer import write_survey
from .output import Tell, prepare_folders
from .search.plan import FULL, Effort, cells
from .search.race import Race, Validated
from .search.recipe import Recipe
from .search.trials import Trials
from .search.winner import winner_of
from .search.workers import workers
from .selection.choose import Names

CHECKPOINT_FILE = "checkpoint.sqlite"
PACK_FOLDER, TABLES_FOLDER, FIGURES_FOLDER = "model", "tables", "figures"
NO_BETTER_THAN_CHANCE = (
    "This model was not clearly better than chance on the test children: do not screen with it."
)
_REFIT_FOLDS = 5


@dataclass(frozen=True, kw_only=True)
class Request:
    file: Path
    out: Path
    label: str = LABEL
    case: str | None = None
    survey: Path | None = None
    about: Path | None = None
    effort: Effort = FULL
    classifiers: Collection[str] = tuple(KINDS)
    metric: str = "auc"
    folds: int = 3
    seed: int = 0
    jobs: int = -1
    scheduler: str | None = None
    progress: bool = False


@dataclass(frozen=True, kw_only=True)
class Study:
    request: Request
    about: About
    labelled: Labelled
    left_out: dict[str, str]
    development: Dataset
    test: Dataset
    tried: int
    results: list[Validated]
    kept: dict[Recipe, Names]  # by each result, from all the development children
    tested: dict[str, Tested]
    orders: dict[str, list[OrderResult]]
    beats_chance: bool
    pack: FinalPack


def run_study(request: Request, tell: Tell) -> Study:
    survey = read_survey(request.survey) if request.survey else None
    labelled = read_labelled(request.file, request.label, request.case, survey, tell)
    about = (
        read_about(request.about) if request.about else default_about(labelled.data, request.label)
    )
    holdout = hold_out(labelled.data, request.folds, request.seed)
    usable, screened = screen(labelled.data.take(holdout.train))
    left_out = labelled.left_out | screened
    out = request.out
    prepare_folders(out, out / PACK_FOLDER, out / TABLES_FOLDER, out / FIGURES_FOLDER)
    if not survey:
        _offer_survey(out / SURVEY_FILE, labelled.data.survey, tell)
    for name, reason in left_out.items():
        tell(f"Left out {name}: {reason}.")

    data = labelled.data.only(usable)
    development, test = data.take(holdout.train), data.take(holdout.judge)
    folds = _named("fold", folds_of(holdout.train, data.labels, request.folds, request.seed))
    refits = _named(
        "refit", folds_of(np.arange(len(data)), data.labels, _REFIT_FOLDS, request.seed)
    )
    checkpoint = out / CHECKPOINT_FILE
    with workers(checkpoint, request.jobs, request.scheduler, request.progress) as pool:
        trials = Trials(data, {**folds, **refits, HOLDOUT: holdout}, pool, request.seed)
        race = Race(trials, list(folds), request.metric)
        planned = cells(data, request.effort, request.classifiers)
        trials.select([cell.selection for cell in planned], [*folds, HOLDOUT])
        results, tried = race.search(planned, request.effort)
        winner = winner_of(results, trials, HOLDOUT)
        chosen = finalists(results, winner, race, request.effort)

        tested = tested_once(chosen, race)
        beats_chance = auc(test.labels, tested[WINNER].risks["questionnaire"]).low > 0.5
        pack = build_pack(
            out / PACK_FOLDER,
            winner.recipe.on_items(tested[WINNER].features),
            trials,
            list(refits),
            about,
            _how_it_was_tested(development, test, beats_chance),
            accuracies(test, tested[WINNER].risks),
        )
        orders = {
            name: [
                in_order(
                    chosen[name].recipe,
                    development.only(tested[name].features),
                    first,
                    request.seed,
                )
                for first in (False, True)
            ]
            for name in (WINNER, PAPER_GBDT)
        }
    checkpoint.unlink()
    return Study(
        request=request,
        about=about,
        labelled=labelled,
        left_out=left_out,
        development=development,
        test=test,
        tried=tried,
        results=results,
        kept={r.recipe: trials.features(r.recipe.selection, HOLDOUT) for r in results},
        tested=tested,
        orders=orders,
        beats_chance=beats_chance,
        pack=pack,
    )


def _named(stem: str, splits: list[Split]) -> dict[str, Split]:
    return {f"{stem} {nth}": split for nth, split in enumerate(splits, 1)}


def _offer_survey(path: Path, survey: Survey, tell: Tell) -> None:
    if path.exists() and read_survey(path) != survey:
        raise UserError(
            f"{path} differs from the inferred survey: use it with --survey, or move it."
        )
    write_survey(path, survey)
    tell(f"Wrote the survey to {path}; to change it, edit it and pass it with --survey.")


def _how_it_was_tested(development: Dataset, test: Dataset, beats_chance: bool) -> str:
    """For the pack, which reaches clinics without the report and its warning."""
    *earlier, latest = test.period_names
    whom = f"later ones ({latest})" if earlier else "others"
    warning = "" if beats_chance else f" {NO_BETTER_THAN_CHANCE}"
    return (
        f"Built on {len(development):,} children and tested on {len(test):,} {whom}. "
        f"The final model was then rebuilt on all of them.{warning}"
    )
