import json
import re

import numpy as np
import pandas as pd
import pytest
from distributed import LocalCluster

from caries_desktop.inference.pack import load_pack
from caries_desktop.training.cli import main
from caries_desktop.training.evaluation.holdout import PAPER_GBDT
from caries_desktop.training.search import trials
from caries_desktop.training.search.plan import QUICK
from caries_desktop.training.study import CHECKPOINT_FILE, Request, run_study
from support.training_data import children, saved

SMALL = ["--quick", "--classifiers", "lr", "additive"]
HOSTILE = "=<b>floss</b>"


def study(table, folder, *options):
    path = saved(table, folder / "children.csv")
    return main(["study", str(path), "--out", str(folder / "out"), "--jobs", "1", *options])


def summary_in(folder):
    return json.loads((folder / "out" / "summary.json").read_text())


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    """A quick study with every classifier, on two worker processes."""
    folder = tmp_path_factory.mktemp("whole")
    table = children(900).assign(race=["<i>one</i>", "two", ""] * 300)
    table[HOSTILE] = ["yes", "no"] * 450
    assert study(table, folder, "--quick", "--jobs", "2") == 0
    return folder


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    folder = tmp_path_factory.mktemp("small")
    assert study(children(), folder, *SMALL) == 0
    return summary_in(folder)


def test_the_study_exports_a_winner_that_keeps_habits_directions(whole):
    summary, pack = summary_in(whole), load_pack(whole / "out" / "model")
    assert 0.7 < summary["test_auc"] < 0.9
    assert pack.manifest.accuracy[0].auc == round(summary["test_auc"], 3)
    assert pack.manifest.habits_follow_guidelines
    assert "chance" not in pack.manifest.validation
    assert {"age", "brushing", "tap_water", "filled_teeth"} <= set(pack.manifest.features)
    rates = [band.observed_rate for band in pack.manifest.bands]
    assert rates[0] < rates[1] < rates[2]


def test_the_report_is_offline_and_has_every_part(whole):
    page = (whole / "out" / "report.html").read_text(encoding="utf-8")
    assert re.findall(r'(?:src|href)="(.{5})', page) == ["data:"] * 3
    for part in ("Tick-box rule", "Age and rating", "LSTM, with selection", "Pearson + Gini"):
        assert part in page
    table = pd.read_csv(whole / "out" / "tables" / "without_selection.csv")
    assert [name.split(",")[0] for name in table["Model"]] == ["GBDT", "RF", "SVM", "LR", "LSTM"]
    assert ((table["AUC, low"] < table["AUC"]) & (table["AUC"] < table["AUC, high"])).all()


def test_users_text_stays_text_and_no_child_is_written_down(whole):
    page = (whole / "out" / "report.html").read_text(encoding="utf-8")
    assert "&lt;i&gt;one" in page
    assert "<b>floss" not in page
    assert "race" not in summary_in(whole)["items"]
    files = [path for path in (whole / "out").rglob("*") if path.is_file()]
    assert not [
        path for path in files if b"child-1" in path.read_bytes() or path.name == CHECKPOINT_FILE
    ]


def test_smote_before_the_split_flatters_the_papers_gbdt(whole):
    honest, leaky = summary_in(whole)["resampling_order"][PAPER_GBDT]
    assert honest["synthetic_share"] == 0 < leaky["synthetic_share"]
    assert leaky["metrics"]["auc"] > honest["metrics"]["auc"] + 0.03


def test_a_shuffled_label_gives_an_auc_near_one_half(tmp_path, capsys):
    table = children(3000)
    table["untreated_decay"] = np.random.default_rng(0).permutation(table["untreated_decay"])
    assert study(table, tmp_path, "--quick", "--classifiers", "gbdt", "lr", "additive") == 0
    summary = summary_in(tmp_path)
    assert summary["test_auc"] == pytest.approx(0.5, abs=0.06)
    assert all(
        abs(f["views"]["questionnaire"]["auc"]["value"] - 0.5) < 0.08
        for f in summary["finalists"].values()
    )
    page = (tmp_path / "out" / "report.html").read_text("utf-8")
    for text in (page, capsys.readouterr().out, summary["pack"]["validation"]):
        assert "not clearly better than chance" in text


def test_nothing_is_learned_from_the_test_children(tmp_path):
    def run(table):
        path = saved(table, tmp_path / "children.csv")
        request = Request(
            file=path, out=tmp_path, effort=QUICK, classifiers=["lr", "additive"], jobs=1
        )
        return run_study(request, print)

    table = children().assign(cycle=[9] * 400 + [10] * 200)
    before = run(table)
    table.loc[400:, "untreated_decay"] = 1 - table["untreated_decay"][400:]
    table.loc[500:, ["brushing", "teeth_rating"]] = ["0", "poor"]
    after = run(table)
    assert len(after.test) == 200
    assert [(r.recipe, r.metrics) for r in after.results] == [
        (r.recipe, r.metrics) for r in before.results
    ]
    for name, tested in before.tested.items():
        unchanged = after.tested[name].risks["questionnaire"][:100]
        assert unchanged == pytest.approx(tested.risks["questionnaire"][:100])


def test_the_chosen_metric_picks_the_recipes(tmp_path, small):
    assert study(children(), tmp_path, *SMALL, "--metric", "recall") == 0
    table = pd.read_csv(tmp_path / "out" / "tables" / "all_candidates.csv")
    assert table["Recall"].is_monotonic_decreasing
    best = [each["finalists"]["Best with no conditions"] for each in (small, summary_in(tmp_path))]
    assert best[1]["validation"]["recall"] > best[0]["validation"]["recall"]


def test_an_interrupted_study_resumes_to_the_same_result(tmp_path, small, monkeypatch, capsys):
    fits, real_fit = [], trials.fit

    def counted(*arguments):
        fits.append(arguments)
        if len(fits) == 20:
            raise KeyboardInterrupt
        return real_fit(*arguments)

    monkeypatch.setattr(trials, "fit", counted)
    assert study(children(), tmp_path, *SMALL) == 2
    assert capsys.readouterr().err.endswith("run the same command again to resume.\n")
    assert study(children(), tmp_path, *SMALL) == 0
    assert summary_in(tmp_path) == small
    resumed = len(fits) - 20
    assert study(children(), tmp_path, *SMALL) == 0
    assert len(fits) - 20 - resumed == resumed + 19


def test_a_dask_cluster_does_the_same_work(tmp_path, small):
    cluster = LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "dashboard": False},
        memory_limit=0,
        local_directory=tmp_path,
    )
    with cluster:
        assert study(children(), tmp_path, *SMALL, "--dask", cluster.scheduler_address) == 0
        assert cluster.scheduler.n_tasks > 30
    assert summary_in(tmp_path) == small


@pytest.mark.parametrize(
    ("change", "options", "cause"),
    [
        ({"untreated_decay": 0}, [], "only one class"),
        ({"untreated_decay": [1] * 8 + [0] * 592}, [], "8 cases and 592 other children: too few"),
        ({"untreated_decay": [1, 2] * 300}, [], "has '2'"),
        ({"cycle": [1] * 597 + [2] * 3}, [], "The latest cycle has"),
        ({}, ["--label", "act_caries"], "the label column act_caries"),
        ({}, ["--case", "sick"], "must hold sick and one other value"),
        ({}, ["--metric", "luck"], "--metric does not know luck"),
        ({}, ["--folds", "1"], "2 or more"),
        ({}, ["--survey", "absent.toml"], "absent.toml"),
    ],
)
def test_bad_input_gets_one_sentence_before_any_work(tmp_path, capsys, change, options, cause):
    assert study(children().assign(**change), tmp_path, *options) == 2
    (sentence,) = capsys.readouterr().err.splitlines()
    assert cause in sentence
    assert not (tmp_path / "out").exists()


def test_evaluate_measures_a_pack_and_names_refused_rows(whole, tmp_path, capsys):
    table = children(2000, seed=5)
    table.loc[0, "brushing"] = "often"
    path = saved(table, tmp_path / "new.csv")
    command = ["evaluate", str(path), "--model", str(whole / "out" / "model")]
    assert main([*command, "--json"]) == 1
    printed = capsys.readouterr()
    assert "Row 2 is refused: brushing: 'often'" in printed.err
    found = json.loads(printed.out)["views"]["questionnaire"]
    assert found["children"] == 1999
    assert found["auc"]["value"] > 0.75
    assert found["observed_to_expected"]["value"] == pytest.approx(1, abs=0.15)
    main(command)
    assert f"{found['auc']['value']:.3f}" in capsys.readouterr().out
