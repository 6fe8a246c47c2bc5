"""All the settings and edits in combination, from the raw file to every export.

TREEWRIGHT_SEEDS=1-50 tries more seeds.
"""

import json
import os
import random
import re
import sqlite3
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from tests.engine.exchange.databases import DuckDb, Sqlite, assert_scores_agree, assert_sql_agrees
from tests.engine.exchange.evaluators import by_jpmml, by_python, export
from tests.engine.exchange.test_agreement import assert_pmml_agrees
from tests.engine.random_models import FILTERS, random_edits, random_settings, raw_table
from tests.support import run, run_json
from treewright.engine import (
    Progress,
    Settings,
    check,
    cross_validate,
    load_model,
    new_sequence,
    segments,
)
from treewright.engine.data.options import ReadOptions
from treewright.engine.data.read.tables import load_table
from treewright.engine.evaluation import validation
from treewright.engine.exchange.export.formats import FORMATS
from treewright.engine.exchange.reopening import with_data
from treewright.engine.flags import settings_flags
from treewright.engine.tree.build import build_model
from treewright.engine.tree.editing.saved_rows import rerun
from treewright.engine.tree.folds import held_out
from treewright.engine.tree.training.sampling import assign_folds
from treewright.tui.commands.show import VIEWS
from treewright.tui.screens.tree.recovery_file import read_work, write_work

FIRST, _, LAST = os.environ.get("TREEWRIGHT_SEEDS", "1-4").partition("-")
SEEDS = range(int(FIRST), int(LAST or FIRST) + 1)


@pytest.fixture(scope="module", params=SEEDS)
def case(request, tmp_path_factory):
    seed, folder = request.param, tmp_path_factory.mktemp("together")
    classes = [["good", "bad"], [], ["low", "mid", "high"], ["good", "bad"]][seed % 4]
    raw, data = raw_table(seed, classes), folder / "raw.csv"
    raw.to_csv(data, index=False)
    settings = Settings().updated(**random_settings(random.Random(seed), classes))
    table = load_table(str(data), ReadOptions(), Progress()).sampled(settings.row_sample)
    built = build_model(table, settings)
    history, models = random_edits(built, seed)
    print(settings_flags(settings))
    model, path = history.current, folder / "model.xml"
    model.save(path)
    drawn = raw.set_index("id").loc[table.frame["id"].astype(str)].reset_index()
    new = raw_table(seed + 1000, classes, 60).replace({"south": "abroad", "A7": "A13"})
    rows = pd.concat([raw.head(140), new], ignore_index=True).drop(columns="y")
    return SimpleNamespace(**locals())


def rows_of(case, set_name):
    return case.drawn.iloc[case.model.dataset(set_name).table_rows]


def described(model):
    """Gather what a user can see of a model, notices aside."""
    table = segments(model)
    figures = {**table.totals(), "segments": table.to_dicts()}
    if model.full.has_imputed:
        # A model with its rows adds them up in another order than its file did.
        figures = json.loads(json.dumps(figures), parse_float=lambda text: f"{float(text):.12g}")
    return {
        **model.to_dict(),
        **figures,
        **{name: list(FORMATS[name].lines(model)) for name in ("text", "sql")},
        "notices": None,
        "breaches": model.breaches,
        "choices": model.sequence and (model.sequence.choices, model.sequence.gain_se),
        "grouping": model.task.grouping,
        "scored": model.scored.rows.tolist(),
        "flags": settings_flags(model.settings),
    }


def test_it_reopens_and_recovers_whole(case):
    wanted, loaded = described(case.model), load_model(case.path)
    assert described(loaded) == wanted
    attached = with_data(loaded, Progress())
    assert described(attached) == wanted
    assert described(new_sequence(attached)) == described(new_sequence(case.model))
    write_work(case.model, {"first": case.built}, None, case.folder / "work.zip")
    work = read_work(case.folder / "work.zip", Progress())
    assert work["model"].data and described(work["model"]) == wanted
    assert described(work["stored"]["first"]) == described(case.built)


def test_undo_and_redo_pass_through_the_same_models(case):
    history, seen = case.history, [described(case.model)]
    while history.can_undo:
        seen.append(described(history.undo()))
    assert seen.pop() == described(case.built)
    for wanted in reversed(seen):
        assert described(history.redo()) == wanted
    assert seen[::-1] == [described(model) for model in case.models[1:]]


def test_the_flags_and_the_file_rebuild_it(case):
    case.built.save("built.xml")
    for flags in settings_flags(case.settings), ["--from", "built.xml"]:
        run("build", case.data, *flags, "-o", "again.xml")
        assert described(load_model("again.xml")) == described(case.built)


def test_the_same_rows_run_through_it_again(case):
    again = rerun(load_model(case.path), case.table)
    tree, old = again.shown, case.model.shown
    assert tree.ids.tolist() == old.ids.tolist()
    assert tree.train.rows.tolist() == old.train.rows.tolist()
    assert again.predict_segment(case.rows).equals(case.model.predict_segment(case.rows))
    for leaf in segments(again).to_dicts():
        wanted = next(e for e in segments(case.model).to_dicts() if e["node"] == leaf["node"])
        assert leaf["profit"] == pytest.approx(wanted["profit"])


def test_no_fold_parts_a_group(case, monkeypatch):
    def watched(*arguments):
        drawn.append(assign_folds(*arguments))
        return drawn[-1]

    drawn, settings = [], case.settings.updated(group="customer", cv=2, optimise=False)
    for module in held_out, validation:
        monkeypatch.setattr(module, "assign_folds", watched)
    rows = case.drawn.iloc[build_model(case.table, settings).dataset("train").table_rows]
    cross_validate(case.table, settings, folds=2)
    whole = [folds for folds in drawn if len(folds) == len(rows)]
    assert len(whole) >= 2
    for folds in whole:
        assert rows.assign(fold=folds).groupby("customer").fold.nunique().max() == 1


def assert_segments_agree(case, result):
    if case.model.segment_columns:
        wanted = case.model.predict_segment(case.rows).fillna("").to_numpy().tolist()
        found = result.rename(columns=str.lower)[["segment", "decision"]]
        assert found.astype(object).fillna("").to_numpy().tolist() == wanted


def test_every_scorer_agrees(case):
    model, rows = case.model, case.rows
    nodes = model.predict_node(rows).tolist()
    assert [model.predict_node(rows[at : at + 1]).item() for at in range(0, 200, 20)] == nodes[::20]
    rows.to_csv("rows.csv", index=False)
    run("score", case.path, "rows.csv", "-o", "scores.csv")
    scores = pd.read_csv("scores.csv")
    assert scores["Profile/Node"].tolist() == nodes
    assert_segments_agree(case, scores)
    assert_scores_agree(model, rows, scores := by_python(model, rows))
    assert_segments_agree(case, scores)
    for database in Sqlite(), DuckDb():
        with closing(database.connection):
            assert_sql_agrees(model, rows, database)
            assert_segments_agree(case, database.score(model))
    alone = load_model(export(model, "pmml", "alone.pmml"))
    assert alone.predict_node(rows).astype(int).tolist() == nodes


def test_jpmml_agrees(case):
    assert_pmml_agrees(case.model, case.rows, scores := by_jpmml(case.model, case.rows))
    assert_segments_agree(case, scores)


def test_the_rows_are_parted_as_asked(case):
    model, settings, kept = case.model, case.settings, case.drawn.dropna(subset="y")
    assert len(case.drawn) == (settings.rows or len(case.raw))
    kept = kept[FILTERS[settings.where](kept)] if settings.where else kept
    train = rows_of(case, "train")
    test = rows_of(case, "test") if model.full.test else train[:0]
    assert sorted([*train.id, *test.id]) == sorted(kept.id)
    if settings.test_where:
        assert train.opened.max() < pd.Timestamp("2024-06-01") <= test.opened.min()
    elif settings.group:
        assert not set(train.customer) & set(test.customer)


def test_the_totals_are_those_of_pandas(case):
    model, settings = case.model, case.model.settings
    for set_name in ["train", "test"] if model.full.test else ["train"]:
        rows = rows_of(case, set_name)
        node = model.predict_node(rows)
        rows = rows.assign(
            node=node,
            w=rows.w if settings.weights else 1.0,
            burden=rows.debt / rows.income.replace(0, np.nan),
            margin=np.floor(rows.balance / 10 + 0.5) - 30,
            profit=0.0,
        )
        for name, amount in settings.profit:
            earned = rows[amount] if amount in rows else float(amount)
            rows["profit"] = rows.profit.mask((rows.y == name) | (name == "all"), earned)
        is_hit = rows.y == model.task.classes[model.class_of_interest] if case.classes else rows.y
        for leaf in segments(model).to_dicts(set_name):
            own = rows[rows.node == leaf["node"]]
            assert leaf["rows"] == len(own)
            if len(own):
                assert leaf["rate"] == pytest.approx(np.average(is_hit[own.index], weights=own.w))
            assert (leaf["profit"] or 0) == pytest.approx((own.profit * own.w).sum(), abs=1e-6)
            assert list(leaf["measures"]) == list(settings.measure)
            for name, figures in leaf["measures"].items():
                assert figures["sum"] == pytest.approx((own[name] * own.w).sum(), abs=1e-6)


def test_the_training_rows_show_no_shift(case):
    for model in case.model, load_model(case.path):
        found = check(model, rows_of(case, "train"))
        assert [each.psi for each in found.variables] == pytest.approx([0] * len(found.variables))
        assert found.psi == pytest.approx(0, abs=1e-9)
        for leaf in found.leaves:
            assert not leaf.is_off and leaf.rate == pytest.approx(leaf.expected_rate, nan_ok=True)


def test_a_database_checks_it_as_a_file_does(case):
    new = raw_table(case.seed + 2000, case.classes, 200)
    new.to_csv("new.csv", index=False)
    with closing(sqlite3.connect("new.db")) as connection:
        new.to_sql("loans", connection, index=False)
    in_file = run_json("check", case.path, "new.csv")
    in_database = run_json("check", case.path, "sqlite:///new.db", "--table", "loans")
    for part in "leaves", "variables":
        for found, wanted in zip(in_database[part], in_file[part], strict=True):
            assert found == pytest.approx(wanted)
    for name in in_file.keys() & {"rows", "psi", "error", "auc", "brier", "rmse"}:
        assert in_database[name] == pytest.approx(in_file[name])


def test_a_constraint_holds_unless_a_breach_is_marked(case):
    for model in case.built, case.model:
        for name, way in model.task.monotone:
            if name != "debt" or model.breaches or "burden" in dict(model.settings.derive):
                continue
            swept = case.rows.loc[case.rows.index.repeat(40)].reset_index(drop=True)
            swept["debt"] = np.tile(np.linspace(0, 70, 40), len(case.rows))
            if case.classes:
                rates = np.asarray(model.predict_proba(swept))[:, model.class_of_interest]
            else:
                rates = model.predict(swept).to_numpy()
            assert way == "up" and np.diff(rates.reshape(-1, 40)).min() >= -1e-12


def test_every_view_and_export_runs(case):
    for view in VIEWS:
        if case.classes or view != "classification":
            assert run("show", case.path, "--view", view).stdout
    assert run_json("show", case.path)["leaves"] == case.model.leaves
    for name in FORMATS.keys() - {"plain-pmml"}:
        assert Path(export(case.model, name, "export")).stat().st_size


def test_the_report_is_written(case):
    run("report", case.path, "-o", "report.html")
    assert not re.search(r"\b(nan|inf|None)\b", Path("report.html").read_text("utf-8"))
