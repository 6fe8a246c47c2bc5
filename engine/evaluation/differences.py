"""Which groups of rows differ between two sets by more than chance."""

from dataclasses import replace
from statistics import NormalDist
from typing import Any

import numpy as np

from ..arrays import Array, Flags, Floats, Integers
from ..tree.nodes.tallies import Tally
from ..tree.task import ratio
from ..tree.tree import Tree

LEVEL = 0.05
# The splits were chosen to set the training rates apart, so those stray further from the truth
# than a sample's would. At full worth, one check in seven finds a leaf off where nothing changed.
TRAINING_WORTH = 0.5


def is_off(train: Tally, other: Tally, prediction: Array, label: int | None) -> Flags:
    """Test each group's rate of a class, or its mean, at 5% with Holm's correction.

    `prediction` serves a numeric target.
    """
    z = _of_means(train, other, prediction) if label is None else _of_rates(train, other, label)
    return _holm(z, int(np.count_nonzero(train.rows * other.rows)))


def leaves_off(tree: Tree, leaves: Integers, label: int | None) -> Flags:
    """Tell which of these leaves differ between a tree's training rows and its test rows."""
    if tree.test is None:
        return np.zeros(len(leaves), bool)
    worth: Any = tree.task.grouping.row_worth
    train, test = (
        replace(tally[leaves], rows=tally.rows[leaves] * worth) for tally in (tree.train, tree.test)
    )
    return is_off(train, test, tree.prediction[leaves], label)


def _of_rates(train: Tally, other: Tally, label: int) -> Floats:
    """Give the z of the two-sample test of shares, with Yates's correction."""
    sizes = train.rows * TRAINING_WORTH, other.rows
    first, second = (ratio(one.counts[:, label], one.weight) for one in (train, other))
    pooled = ratio(first * sizes[0] + second * sizes[1], sizes[0] + sizes[1])
    scale = ratio(sizes[0] + sizes[1], sizes[0] * sizes[1])
    error = np.sqrt((pooled * (1 - pooled)).clip(0) * scale)
    return ratio(abs(first - second) - scale / 2, error)


def _of_means(train: Tally, other: Tally, prediction: Array) -> Floats:
    """Give the z that is as unlikely as the two-sample t, by Wallace's approximation.

    Each side's variance is its own or the pooled one, whichever is larger: a few rows of a skewed
    target may show far too little, or rightly far more.
    """
    freedom = np.maximum(train.rows + other.rows - 2, 0)
    spreads = [ratio(one.spread(prediction), one.weight) * one.rows for one in (train, other)]
    pooled = ratio(spreads[0] + spreads[1], freedom)
    first, second = (
        ratio(np.maximum(pooled, spread / np.maximum(one.rows - 1, 1)), one.rows.astype(float))
        for spread, one in zip(spreads, (train, other), strict=True)
    )
    squared = ratio((train.mean - other.mean) ** 2, first / TRAINING_WORTH + second)
    z = np.sqrt(freedom * np.log1p(ratio(squared, freedom))) * (8 * freedom + 1) / (8 * freedom + 3)
    return np.where(train.rows * other.rows > 0, z, 0)


def _holm(z: Floats, tests: int) -> Flags:
    """Reject from the largest z down, each at the level that the remaining tests share."""
    is_rejected = np.zeros(len(z), bool)
    for done, at in enumerate(np.argsort(-z)[:tests]):
        if z[at] <= -NormalDist().inv_cdf(LEVEL / 2 / (tests - done)):
            break
        is_rejected[at] = True
    return is_rejected
