"""Pruning by test rows and by cross-validation, rebuilt with plain loops."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from tests.engine.tree.brute_force import random_table
from treewright.engine import (
    build_tree,
)
from treewright.engine.evaluation.gains import gains
from treewright.engine.evaluation.measures import classification_table
from treewright.engine.tree.training.sampling import assign_folds, default_sampling

COSTS = {("A", "B"): 4, ("C", "A"): 0.5, ("B", "C"): 2}
CASES = [
    (0, {}),
    (0, {"weights": "w", "missing": "surrogate"}),
    (2, {"priors": "train", "cost": {("A", "B"): 3}}),
    (2, {"missing": "impute", "prune_by": "brier"}),
    (3, {"prior": {"A": 0.2, "B": 0.5, "C": 0.3}, "cost": COSTS, "weights": "w"}),
    (0, {"group": "family", "weights": "w"}),
    (3, {"group": "family", "priors": "equal", "prune_by": "brier"}),
    (3, {"criterion": "twoing", "priors": "mix", "cost": COSTS, "lookahead": 1}),
]


def table(seed, classes):
    frame = random_table(seed, classes, rows=150)
    # Each of these is new to the fold that holds it out.
    frame.loc[5:9, "colour"] = list("fghij")
    frame.insert(0, "family", np.random.default_rng(seed).integers(0, 30, len(frame)))
    return frame


def row_losses(model, frame):
    if model.task.is_regression:
        return ((frame.y - model.predict(frame)) ** 2).to_numpy()
    if model.settings.pruning_measure == "brier":
        squares = ((model.predict_proba(frame) - pd.get_dummies(frame.y)) ** 2).to_numpy()
        return squares[:, 0] if squares.shape[1] == 2 else squares.sum(axis=1)
    costs = {(actual, predicted): value for actual, predicted, value in model.settings.cost}
    pairs = zip(frame.y, model.predict(frame), strict=True)
    return np.array([costs.get(pair, float(pair[0] != pair[1])) for pair in pairs])


def cost_and_error(model, frame, losses, is_centred=True):
    weights = frame.w.to_numpy() if model.settings.weights else np.ones(len(frame))
    strata = [(frame.y == name).to_numpy() for name in model.task.classes] or [weights > 0]
    cost, residuals = 0, np.zeros(len(frame))
    for prior, rows in zip(model.task.priors, strata, strict=True):
        shares = weights[rows] / weights[rows].sum()
        mean = shares @ losses[rows]
        cost += prior * mean
        residuals[rows] = prior * shares * (losses[rows] - mean * is_centred)
    if model.settings.group:
        residuals = np.bincount(frame.family, residuals)
    return cost, (residuals**2).sum() ** 0.5


def gain_error(model, frame, by_step):
    return cost_and_error(model, frame, by_step[-1] - by_step[model.sequence.best], False)[1]


@pytest.mark.parametrize(("classes", "settings"), CASES)
def test_each_step_has_the_cost_of_scoring_the_test_rows(classes, settings):
    train, test = table(1, classes), table(2, classes)
    model = build_tree(train, test=test, select="best", **settings)
    by_step = [row_losses(model.at_step(step), test) for step in range(len(model.sequence))]
    assert model.sequence.gain_se == approx(gain_error(model, test, by_step))
    for step, losses in enumerate(by_step):
        subtree = model.at_step(step)
        cost, error = cost_and_error(model, test, losses)
        assert (model.sequence.test_cost[step], subtree.test_cost) == approx((cost, cost))
        assert model.sequence.se[step] == approx(error, abs=1e-7)
    assert model.test_cost == approx(model.sequence.test_cost.min())


@pytest.mark.parametrize(("classes", "settings"), CASES)
def test_cross_validation_equals_a_loop_over_the_folds(classes, settings):
    frame = table(3, classes)
    model = build_tree(frame, cv=5, **settings)
    assert list(model.full.end) == list(build_tree(frame, sample=0, **settings).full.end)
    target = model.task.target
    data, by_step = model.data.train, []
    fold = assign_folds(target, data.target, 5, default_sampling(target), 13671, data.groups)
    trees = [build_tree(frame[fold != number], sample=0, **settings) for number in range(5)]
    alpha = model.sequence.alpha
    for step, typical in enumerate([*np.sqrt(alpha[:-1] * alpha[1:]), np.inf]):
        losses, predicted = np.empty(len(frame)), np.empty(len(frame), object)
        for number, tree in enumerate(trees):
            pruned = tree.at_step(np.flatnonzero(tree.sequence.alpha <= typical * (1 + 1e-10))[-1])
            losses[fold == number] = row_losses(pruned, frame[fold == number])
            predicted[fold == number] = pruned.predict(frame[fold == number])
        cost, error = cost_and_error(model, frame, losses)
        by_step.append(losses)
        assert (model.sequence.test_cost[step], model.at_step(step).test_cost) == approx(
            (cost, cost)
        )
        assert model.sequence.se[step] == approx(error, abs=1e-7)
        if classes == 2:
            held_out = model.at_step(step).profiles("test")
            counts = [[sum((frame.y == a) & (predicted == p)) for p in "AB"] for a in "AB"]
            assert classification_table(held_out).counts.tolist() == counts
            assert gains(held_out, "A").hits.sum() == sum(frame.y == "A")
    assert model.sequence.gain_se == approx(gain_error(model, frame, by_step))


def test_cross_validation_does_not_transpose_the_costs():
    frame = pd.DataFrame({"x": 1, "y": ["a"] * 80 + ["b"] * 20})
    model = build_tree(frame, priors="train", cost=[("b", "a", 2)], cv=10)
    assert (model.train_cost, model.test_cost) == approx((0.4, 0.4))
