"""Optimising is honest: it sees training rows only, and its figures are those of held-out rows."""

import numpy as np
import pandas as pd
import pytest

from tests.engine.tree.small_tables import notices
from tests.engine.tree.sweeping import wavy_table
from treewright.engine import build_tree, cross_validate, optimise
from treewright.engine.tree.growth import tiling
from treewright.engine.tree.optimising import teacher


def nodes(model):
    return model.to_dict()["nodes"]


def test_the_test_rows_change_nothing_in_the_tree():
    frame, test = wavy_table(0), wavy_table(1)
    tests = {"test": test}, {"test": test.assign(y=test.y.to_numpy()[::-1], a=0.0)}, {"sample": 0}
    first, *others = (build_tree(frame, select=8, optimise=True, **how) for how in tests)
    assert all(nodes(other) == nodes(first) for other in others)
    assert others[-1].optimisation.ceiling is None


@pytest.mark.parametrize("is_regression", [False, True])
def test_every_fold_repeats_it_all(is_regression):
    frame, how = wavy_table(2, is_regression), {"select": 6, "weights": "w", "optimise": True}
    model = build_tree(frame, cv=2, **how)
    validation = cross_validate(frame, folds=2, sample=0, **how)
    by_hand = pd.concat(
        build_tree(frame[validation.fold != k], sample=0, **how).predict(
            frame[validation.fold == k]
        )
        for k in range(2)
    )
    assert validation.predictions["Score"].tolist() == by_hand.sort_index().tolist()
    assert model.test_cost == pytest.approx(validation.pooled.cost("brier"))
    assert model.sequence.test_cost[0] == pytest.approx(model.test_cost)

    boosting = cross_validate(frame, folds=2, learner="boosting", weights="w")
    assert model.optimisation.ceiling.cost == pytest.approx(boosting.pooled.cost("brier"))
    assert model.optimisation.ceiling.cost < model.test_cost


@pytest.mark.parametrize("seed", range(6))
def test_on_noise_it_finds_nothing(seed):
    frame = wavy_table(seed, is_regression=seed % 2)
    frame["y"] = np.random.default_rng(seed).permutation(frame.y)
    model = build_tree(frame, sample=0.25, select=16, optimise=True)
    assert model.leaves == 1 < model.optimisation.leaves_before
    assert "did not clearly beat a constant" in notices(model)


def test_a_tree_that_held_out_rows_chose_stays_if_the_teacher_finds_nothing(monkeypatch):
    monkeypatch.setattr(teacher, "EVIDENCE", 1000)
    frame = wavy_table(5)
    cart, built = (build_tree(frame, sample=0.3, optimise=on) for on in (False, True))
    assert cart.leaves > 1 and built.predict_proba(frame).equals(cart.predict_proba(frame))
    assert "found nothing" in notices(built)


def test_the_teacher_is_not_taken_in_by_the_repeated_rows_of_a_group():
    people = wavy_table(6, rows=80)
    people["y"] = np.random.default_rng(6).permutation(people.y)
    frame = people.loc[people.index.repeat(8)].reset_index(names="person")
    how = {"sample": 0, "select": 8, "optimise": True}
    assert build_tree(frame, ignore="person", **how).leaves > 1
    assert build_tree(frame, group="person", **how).leaves == 1


def test_ordered_categories_and_derived_columns():
    frame = wavy_table(8, is_regression=True)
    frame["a"] = pd.Categorical(frame.a.map("level {:02.0f}".format, "ignore"), ordered=True)
    how = {"derive": {"gap": "c - b"}, "monotone": {"a": "up"}, "sample": 0, "select": 10}
    model = build_tree(frame, optimise=True, **how)
    assert {"a", "gap"} <= {variable.name for variable in model.needed_variables}
    assert model.train_cost == pytest.approx(((model.predict(frame) - frame.y) ** 2).mean())
    swept = [model.predict(frame.assign(a=level)) for level in frame.a.cat.categories]
    assert np.diff(swept, axis=0).min() >= 0 < np.diff(swept, axis=0).max()


def test_any_number_of_threads_gives_the_same_tree(monkeypatch):
    monkeypatch.setattr(tiling, "TILE_CELLS", 2000)
    frame = wavy_table(4, is_regression=True)
    one, three = (build_tree(frame, sample=0.2, select=8, optimise=True, threads=n) for n in (1, 3))
    assert one.to_dict() == three.to_dict()


def test_a_build_equals_optimising_afterwards():
    frame = wavy_table(5)
    cart, built = (build_tree(frame, sample=0.3, optimise=on) for on in (False, True))
    assert 1 < built.leaves <= cart.leaves and built.test_rows_chose_size
    assert optimise(cart).predict_proba(frame).equals(built.predict_proba(frame))
