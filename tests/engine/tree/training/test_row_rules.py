import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from tests.support import run, run_json
from treewright.engine import DataError, SettingsError, build_tree, cross_validate, load_model
from treewright.engine.exchange.reopening import with_data
from treewright.engine.tree.training.sampling import assign_folds, draw_sample


def visits(customers=150, seed=0):
    """Each customer has one outcome and one age, by which a tree can tell only who it is."""
    rng = np.random.default_rng(seed)
    who = np.repeat(np.arange(customers), rng.integers(3, 12, customers))
    return pd.DataFrame(
        {
            "customer": [f"c{each}" for each in who],
            "age": rng.random(customers).round(6)[who],
            "year": rng.integers(2020, 2025, len(who)),
            "churn": rng.choice(["no", "yes"], customers)[who],
        }
    )


def test_groups_end_the_flattery_of_the_sample_the_folds_and_validation():
    frame = visits().drop(columns="year")
    for way in {"sample": 0.4}, {"cv": 5}:
        keywords = {"select": "full", "min_parent": 2, "ignore": "customer", **way}
        assert build_tree(frame, **keywords).verdict.error < 0.1
        assert build_tree(frame, group="customer", **keywords).verdict.error > 0.35
    for sampling in "stratified", "shuffled", "linear":
        result = cross_validate(frame, group="customer", folds=4, sampling=sampling, cv=3)
        assert (pd.Series(result.fold).groupby(frame.customer).nunique() == 1).all()
        assert result.mean["error"] > 0.35
    few = visits(8)
    assert cross_validate(few, group="customer", sampling="loo").fold.max() == 7


@pytest.mark.parametrize("seed", range(5))
def test_grouped_folds_and_samples_are_even_and_stratified(seed):
    model = build_tree(visits(300, seed), group="customer", sample=0, max_depth=0)
    data, target = model.dataset("train"), model.task.target
    fold = assign_folds(target, data.target, 5, "stratified", seed, data.groups)
    by_class = pd.crosstab(fold, data.target)
    assert (by_class.max() - by_class.min()).max() <= 22
    is_test = draw_sample(target, data.target, 0.3, seed, data.groups)
    assert not set(data.groups[is_test]) & set(data.groups[~is_test])
    assert np.allclose(pd.Series(is_test).groupby(data.target).mean(), 0.3, atol=0.02)
    assert (is_test != draw_sample(target, data.target, 0.3, seed + 1, data.groups)).any()


def test_few_groups_get_as_many_folds_and_a_blank_is_a_group_by_itself():
    frame = visits(4).assign(churn=lambda rows: rows.year > 2022)
    assert build_tree(frame, group="customer").settings.cv == 4
    with pytest.raises(DataError, match="5 folds need as many groups, and there are 4"):
        build_tree(frame, group="customer", cv=5)
    model = build_tree(frame, group="customer", blank={"customer": "c0"}, sample=0)
    assert len(set(model.dataset("train").groups)) == 3 + (frame.customer == "c0").sum()
    assert "customer" not in [each.name for each in model.task.variables]


def test_a_filter_and_a_condition_equal_the_same_cuts_in_pandas():
    frame = visits()
    kept = frame[frame.age > 0.2]
    common = {"ignore": "customer", "select": "best"}
    expected = build_tree(kept[kept.year < 2024], test=kept[kept.year == 2024], **common).to_dict()
    by_condition = build_tree(frame, where="age > 0.2", test_where="year = 2024", **common)
    old, new = frame[frame.year < 2024], frame[frame.year == 2024]
    by_file = build_tree(old, test=new, where="age > 0.2", **common)
    for model in by_condition, by_file:
        assert all(model.to_dict()[key] == expected[key] for key in ("nodes", "pruning"))
    assert len(by_condition.predict(frame)) == len(frame)


@pytest.mark.parametrize(
    ("keywords", "error", "cause"),
    [
        ({"where": "churn = 'yess'"}, DataError, "No row meets.*Is it yes"),
        ({"test_where": "year > 0"}, DataError, "Every row meets"),
        ({"where": "year < 2024", "test_where": "year = 2024"}, DataError, "No row meets"),
        ({"test_where": "year = 2024", "cv": 3}, SettingsError, "one way of testing"),
        ({"group": "churn", "target": "churn"}, SettingsError, "both target and group"),
        ({"where": [True]}, SettingsError, "text of an SQL expression"),
    ],
)
def test_rules_that_cannot_hold_are_refused(keywords, error, cause):
    with pytest.raises(error, match=cause):
        build_tree(visits(20), **keywords)


@pytest.mark.parametrize(
    "way", [("--sample", 0.3), ("--cv", 3), ("--test-where", "year = 2024")], ids=str
)
def test_all_is_saved_reopened_and_replayed(way):
    visits().to_csv("visits.csv", index=False)
    flags = [
        *("--derive", "decades", "age * 10", "--derive", "lost", "churn = 'yes' AND decades > 1"),
        *("--target", "lost", "--where", "year > 2020", "--group", "customer", "--ordered", "year"),
        *("--blank", "year", "2022", "--use", "decades", "--measure", "decades", *way),
    ]
    built = run_json("build", "visits.csv", "-o", "model.xml", *flags)
    assert run_json("build", "visits.csv", "--from", "model.xml", "-o", "again.xml") == built
    model = with_data(load_model("model.xml"))
    assert [each.name for each in model.task.variables] == ["year", "decades"]
    assert len(model.dataset("train")) == built["train_rows"]
    assert model.dataset("train").groups is not None
    # The checksum may hold those characters by chance.
    assert not re.search(r"\bc17\b", Path("model.xml").read_text())
    assert "Error" in run("score", "model.xml", "visits.csv", "-o", "scores.csv").output
