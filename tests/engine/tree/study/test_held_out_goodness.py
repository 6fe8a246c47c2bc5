"""Held-out goodness, against losses that are summed row by row."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from tests.engine.tree.brute_force import random_table
from treewright.engine import NodeStudy, build_tree
from treewright.engine.tree.training.sampling import assign_folds, default_sampling


def fall_in_loss(train, held, split, weights):
    """Squared errors of the one-hot classes, or of the number, under the node and its children."""
    both = pd.concat([train, held], ignore_index=True)
    y = both[["y"]] if both.y.dtype.kind == "f" else pd.get_dummies(both.y).astype(float)
    is_train = both.index < len(train)
    column, condition = both[split.condition.variable], split.condition
    left = column <= condition.cut if hasattr(condition, "cut") else column.isin(condition.left)
    before = ((y - y[is_train].mean()) ** 2).sum(axis=1)
    after = ((y - y[is_train].groupby(left).mean().reindex(left).to_numpy()) ** 2).sum(axis=1)
    return float((before - after)[~is_train] @ weights)


def table(seed, is_numeric, rows=400):
    random = np.random.default_rng(seed)
    frame = pd.DataFrame(
        {"x": random.normal(size=rows), "kind": random.choice([*"pqr"], rows).astype(object)}
    )
    signal = frame.x + (frame.kind == "q") + random.normal(size=rows)
    return frame.assign(
        y=signal if is_numeric else pd.cut(signal, [-99, 0, 1, 99], labels=[*"abc"])
    )


@pytest.mark.parametrize("is_numeric", [False, True])
def test_on_test_rows_it_is_the_fall_in_their_loss(is_numeric):
    train, test = table(1, is_numeric), table(2, is_numeric, 300)
    study = NodeStudy(build_tree(train, test=test, priors="train"), 1)
    weights = np.full(len(test), 1 / len(test))
    if not is_numeric:
        weights = test.y.map(train.y.value_counts(normalize=True) / test.y.value_counts())
    expected = {
        one.variable.name: fall_in_loss(train, test, one.split, np.asarray(weights, float))
        for one in study.ranked()
    }
    assert study.held_out_goodness() == approx(expected)


@pytest.mark.parametrize("is_numeric", [False, True])
def test_without_test_rows_each_fold_finds_its_own_split(is_numeric):
    frame = table(3, is_numeric)
    model = build_tree(frame, cv=3, priors="train")
    target, data = model.task.target, model.dataset("train")
    folds = assign_folds(target, data.target, 5, default_sampling(target), model.settings.seed)
    expected = {"x": 0, "kind": 0}
    for fold in range(5):
        train, held = frame[folds != fold], frame[folds == fold]
        for one in NodeStudy(build_tree(train, sample=0, priors="train"), 1).ranked():
            weights = np.full(len(held), 1 / len(frame))
            expected[one.variable.name] += fall_in_loss(train, held, one.split, weights)
    assert NodeStudy(model, 1).held_out_goodness() == approx(expected)


@pytest.mark.parametrize("criterion", ["gini", "entropy", "twoing"])
@pytest.mark.parametrize("testing", [{"cv": 5}, {"sample": 0.4}])
def test_a_column_of_many_categories_that_wins_by_chance_is_found_out(criterion, testing):
    random = np.random.default_rng(4)
    frame = pd.DataFrame({"x": random.normal(size=900), "state": random.integers(150, size=900)})
    frame["state"] = "s" + frame.state.astype(str)
    frame["y"] = frame.x + 2 * random.normal(size=900) > 0
    study = NodeStudy(build_tree(frame, criterion=criterion, use="state", **testing), 1)
    state, x = study.ranked()
    held_out = study.held_out_goodness()
    assert state.variable.name == "state"
    assert held_out["state"] < 0 < x.split.improvement / 3 < held_out["x"]


@pytest.mark.parametrize("missing", ["learn", "impute", "surrogate"])
@pytest.mark.parametrize("classes", [0, 3])
@pytest.mark.parametrize("testing", [{"cv": 3}, {"sample": 0.3}])
def test_every_node_has_finite_figures_or_none(missing, classes, testing):
    frame = random_table(5, classes, rows=40)
    model = build_tree(frame, missing=missing, weights="w", min_parent=2, select="full", **testing)
    for node_id in model.shown.ids.tolist():
        study = NodeStudy(model, node_id)
        held_out = study.held_out_goodness()
        assert np.isfinite(list(held_out.values())).all()
        assert set(held_out) in (set(), {one.variable.name for one in study.ranked() if one.split})
