"""A check's figures against SciPy, scikit-learn and pandas, and how often it is wrong."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats
from sklearn import metrics

from tests.engine.checking.support import (
    assert_alike,
    churn,
    customers,
    figures,
    grown,
    spending,
    untidy,
)
from treewright.engine import DataError, build_tree, check, load_model, prune_node
from treewright.engine.checking.check import check_test_rows


def training_rows(model):
    return customers().iloc[model.dataset("train").table_rows]


def psi(old, new):
    both = pd.concat([old.value_counts(dropna=False), new.value_counts(dropna=False)], axis=1)
    expected, actual = (both.fillna(0.5) / [len(old), len(new)]).to_numpy().T
    return stats.entropy(actual, expected) + stats.entropy(expected, actual)


def test_a_small_case_worked_by_hand():
    old = pd.DataFrame({"x": [*"a" * 40, *"b" * 40, *"c" * 20]})
    old["y"] = [*"n" * 36, *"y" * 4, *"n" * 24, *"y" * 16, *"y" * 20]
    model = build_tree(old, sample=0, select="full", min_leaf=1)
    found = check(model, pd.DataFrame({"x": [*"a" * 80, *"b" * 20], "y": [*"y" * 72, *"n" * 28]}))
    a, b, c = sorted(found.leaves, key=lambda leaf: leaf.expected_rate)
    # The empty leaf counts half a row of the hundred.
    by_hand = 0.4 * np.log(2) + 0.2 * np.log(2) + 0.195 * np.log(40)
    assert found.psi == approx(by_hand) == found.variables[0].psi
    assert (a.rows, a.share, a.expected_share, a.rate, a.expected_rate) == (80, 0.8, 0.4, 0.9, 0.1)
    assert (a.low, a.high) == approx((0.8149, 0.9485), abs=1e-4)
    assert np.isnan(c.rate) and not c.is_off and found.swaps == ((b.node, a.node),)
    assert (found.rate, found.expected_rate, found.calibration_error) == approx((0.72, 0.16, 0.72))
    assert [str(sentence) for sentence in found.verdict] == [
        "These 100 rows are a very different population from the training rows (PSI 1.14), most "
        "of all in x.",
        f"The prediction is off in 2 of 3 leaves ({a.node}, {b.node}), with 100.0% of the rows, "
        "and the rate of y = y is 72.0% where 16.0% was expected.",
        "The tree's AUC is 0.143, against 0.850 on its training rows.",
    ]


@pytest.mark.parametrize("weights", [None, "weight"])
def test_the_measures_are_scikit_learns(weights):
    model, rows = churn(weights), customers(2000, 2)
    found, counts = check(model, rows), rows.weight if weights else None
    actual, chance = rows.left == "yes", model.predict_proba(rows)["yes"].round(13)
    false, true, _ = metrics.roc_curve(actual, chance, sample_weight=counts)
    assert {name: found.measures[name] for name in ("error", "auc", "ks", "brier")} == approx(
        {
            "error": metrics.zero_one_loss(rows.left, model.predict(rows), sample_weight=counts),
            "auc": metrics.roc_auc_score(actual, chance, sample_weight=counts),
            "ks": abs(true - false).max(),
            "brier": metrics.brier_score_loss(actual, chance, sample_weight=counts),
        }
    )
    earned = rows.margin.where(actual, -20) * (1 if counts is None else counts)
    by_decision = earned.groupby(model.predict_segment(rows).decision).sum()
    assert {each.decision: each.profit for each in found.decisions} == approx(dict(by_decision))
    assert found.profit == approx(by_decision["offer"])

    found, predicted = check(spending(weights), rows), spending(weights).predict(rows)
    judges = metrics.root_mean_squared_error, metrics.mean_absolute_error, metrics.r2_score
    expected = [judge(rows.spend, predicted, sample_weight=counts) for judge in judges]
    assert list(found.measures.values()) == approx(expected)


def test_intervals_psi_and_leaves_that_are_off_are_scipys():
    model, rows = churn(), customers(4000, 2)
    rows.loc[(rows.age > 60) & (rows.calls > 3), "left"] = "yes"
    rows["age"] += rows.index % 7
    found, old = check(model, rows), training_rows(model)
    nodes, old_nodes = model.predict_node(rows), model.predict_node(old)
    assert found.psi == approx(psi(old_nodes, nodes))
    p = {}
    for leaf in found.leaves:
        new, then = (
            rows.left[nodes == leaf.node] == "yes",
            old.left[old_nodes == leaf.node] == "yes",
        )
        interval = stats.binomtest(new.sum(), len(new)).proportion_ci(method="wilson")
        assert (leaf.low, leaf.high, leaf.expected_rate) == approx((*interval, then.mean()))
        table = [[then.sum() / 2, (~then).sum() / 2], [new.sum(), (~new).sum()]]
        p[leaf.node] = stats.chi2_contingency(table).pvalue
    p = pd.Series(p).sort_values()
    off = p.index[(p < 0.05 / np.arange(len(p), 0, -1)).cummin()]
    assert 0 < len(off) < len(p) and {leaf.node for leaf in found.off} == set(off)
    for variable in found.variables:
        then, now = old[variable.name], rows[variable.name]
        if variable.name != "plan":
            cuts = np.unique(np.nanquantile(then, np.arange(1, 10) / 10, method="inverted_cdf"))
            then, now = (pd.cut(v, [-np.inf, *cuts, np.inf], labels=False) for v in (then, now))
        assert (variable.psi, variable.blanks) == approx((psi(then, now), now.isna().mean()))


@pytest.mark.parametrize("target", ["left", "spend"])
def test_rows_from_the_training_population_seldom_raise_an_alarm(target):
    alarms = []
    for seed in range(20):
        model = grown(customers(1500, seed), target, threads=1)
        checks = (check(model, customers(n, 100 + seed + n)) for n in (100, 1000, 5000))
        alarms += [(bool(each.off), "moved " in str(each.verdict[0])) for each in checks]
    assert (np.mean(alarms, axis=0) <= 0.05).all()


@pytest.mark.parametrize("name", ["age", "plan", "calls"])
def test_a_planted_shift_is_found_and_named_even_without_deciles(name, tmp_path):
    rows = customers(2000, 2).drop(columns="spend")
    rows[name] = {"age": rows.age * 0.6, "plan": rows.plan.replace("b", "a"), "calls": None}[name]
    rows.loc[:200, "calls"] = 1.0
    spending().save(tmp_path / "model.xml")
    saved = load_model(tmp_path / "model.xml")
    assert_alike(figures(check(saved, rows)), figures(check(spending(), rows)))
    found = check(saved, rows)
    assert name in str(found.verdict[0]) and "They have no spend" in str(found.verdict[1])
    bare = check(replace(saved, saved_distributions={}), rows)
    assert bare.psi == found.psi and "no deciles" in str(bare.notices[-1])
    assert found.variables[0].name == bare.variables[0].name == name


@pytest.mark.parametrize("make", [churn, spending])
def test_a_period_or_a_condition_is_a_check_of_those_rows(make, tmp_path):
    model, rows = make("weight"), untidy()
    found = check(model, rows, by="joined")
    assert list(found.periods) == ["2024-01", "2024-02", "2024-03", ""]
    assert {each.name: each.new for each in found.variables}["plan"] == (rows.plan == "e").sum()
    alone = check(model, rows[rows.joined.dt.month == 2])
    assert_alike(found.to_dict()["periods"][1]["leaves"], alone.to_dict()["leaves"])
    assert found.periods["2024-02"].measures == approx(alone.measures)
    assert_alike(figures(check(model, rows, where="MONTH(joined) = 2")), figures(alone))
    rows.to_csv(tmp_path / "rows.csv", index=False, sep=";", decimal=",")
    assert_alike(figures(check(model, tmp_path / "rows.csv", by="JOINED")), figures(found))


def test_a_shift_in_the_last_month_alone_is_in_the_verdict():
    rows = customers(6000, 2)
    rows.loc[rows.joined >= "2024-03-25", ["age", "joined"]] = 20, pd.Timestamp("2024-04-01")
    verdict = str(check(churn(), rows, by="joined").verdict[0])
    assert verdict.endswith("by joined: least of all in 2024-04, where age has moved.")


def test_a_file_of_many_chunks_gives_the_frames_figures(tmp_path):
    rows = pd.concat([untidy()] * 100).sort_values("plan", ignore_index=True)
    rows.to_csv(tmp_path / "rows.csv", index=False)
    choices = {"by": "plan", "where": "plan <> 'c' AND balance > 0"}
    found = check(churn(), tmp_path / "rows.csv", **choices)
    assert list(found.periods) == [*"abde"]
    assert_alike(figures(found), figures(check(churn(), rows, **choices)))


def test_a_trees_own_test_rows_give_its_own_verdict():
    found = check_test_rows(churn())
    assert found.measures == approx(check(churn(), customers()).expected_measures)
    assert found.expected_measures == approx(check(churn(), training_rows(churn())).measures)
    assert found.measures["auc"] == approx(churn().verdict.auc)


@pytest.mark.parametrize("make", [churn, spending])
def test_another_tools_tree_gets_what_its_counts_allow(make, tmp_path):
    path, rows = tmp_path / "model.xml", customers(2000, 2).eval("age = age * 0.6")
    make().save(path)
    path.write_text(path.read_text().replace('extender="Treewright"', 'extender="other"'))
    own, other = check(make(), rows), check(load_model(path), rows)
    assert (other.psi, other.measures) == (approx(own.psi), approx(own.measures))
    assert [int(leaf.node) for leaf in other.off] == [leaf.node for leaf in own.off] != []
    assert "age" in other.variables[0].name


def test_shares_that_pose_as_counts_give_no_psi(tmp_path):
    churn().save(path := tmp_path / "model.xml")
    text = path.read_text().replace('extender="Treewright"', 'extender="other"')
    path.write_text(re.sub(r'(<Node [^>]*recordCount=")[0-9.]+', r"\g<1>1", text))
    found = check(load_model(path), customers(500, 2))
    assert np.isnan(found.psi) and not found.off and found.measures["auc"] > 0.7


def test_empty_rows_and_totals_are_not_counted(tmp_path):
    rows = customers(300, 2)[["plan", "age", "calls", "spend"]]
    total = f"Total,{rows.age.sum()},{rows.calls.sum()},{rows.spend.sum():.2f}\n"
    (tmp_path / "rows.csv").write_text(rows.to_csv(index=False) + ",,,\n" * 9 + total)
    assert_alike(
        figures(check(spending(), tmp_path / "rows.csv")), figures(check(spending(), rows))
    )


def test_what_cannot_be_checked_is_refused_by_name():
    rows = customers(900, 2)
    with pytest.raises(DataError, match="margin makes more than 500 periods"):
        check(churn(), rows, by="margin")
    with pytest.raises(DataError, match="No row is left"):
        check(churn(), rows, where="age > 200")
    with pytest.raises(DataError, match="lacks columns that the model needs: age"):
        check(churn(), rows.drop(columns="age"))
    found = check(churn(), rows.drop(columns="margin"))
    assert np.isnan(found.profit) and "lacks margin" in str(found.notices[0])


def test_imputed_blanks_are_expected_where_scoring_sends_them(tmp_path):
    rows = customers()
    rows.loc[::3, ["age", "calls"]] = None
    model = grown(rows, missing="impute", sample=0, max_depth=4, profit={"all": "margin"})
    model.save(tmp_path / "model.xml")
    loaded = load_model(tmp_path / "model.xml")
    for each in model, loaded, loaded.select(4), prune_node(loaded, 2):
        found = check(each, rows)
        assert (found.psi, found.calibration_error) == approx((0, 0))
        assert found.profit == approx(found.expected_profit)
    assert model.scored.rows.tolist() != model.shown.train.rows.tolist()
