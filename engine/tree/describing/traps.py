"""Signs that a tree's figures mislead, mostly by being too good to be true."""

import math
from collections.abc import Mapping
from typing import Literal

import numpy as np
import pandas as pd

from ...arrays import Floats, Integers
from ...messages import Message
from ...workers import Workers
from ..growth.workspace import Workspace
from ..kernels.records import POSITION
from ..nodes.placement import used_variables
from ..settings import Settings
from ..training.dataset import Dataset
from ..tree import Tree

# A variable all but gives the target if it explains this share of the target's impurity.
GIVEAWAY = 0.85
# Fewer rows can fall that way by chance, and more only take longer.
FEWEST_ROWS, MOST_ROWS = 30, 20_000
# The variables are sorted this many cells at a time, which stay in the cache.
CELLS_AT_ONCE = 100_000
# Shared test rows are pointed out once they exceed chance by this share of the test rows.
SHARED_ROWS = 0.05

# By a predictor's name, what it is about it that gives the target.
Leaks = Mapping[str, Literal["values", "blanks"]]


def find_leaks(tree: Tree, train: Dataset, settings: Settings, workers: Workers) -> Leaks:
    """Find each predictor that alone, or by its blanks, all but gives the target."""
    if len(train) < FEWEST_ROWS or not _has_strong_root(tree):
        return {}
    # In a random order, so that rows of equal value are not neighbours for any other reason.
    random = np.random.default_rng(settings.seed)
    rows = random.choice(len(train), min(len(train), MOST_ROWS), replace=False)
    target, is_numeric = train.target[rows], tree.task.is_regression
    indices, by_values = np.arange(len(train.variables)), []
    for some in np.array_split(indices, len(indices) * len(rows) // CELLS_AT_ONCE + 1):
        lists = Workspace(train, tree.task, settings, workers, rows, some).work.lists
        by_values += _explained((lists & POSITION).view(np.int64), target, is_numeric).tolist()
    leaks: dict[str, Literal["values", "blanks"]] = {}
    for variable, values, share in zip(train.variables, train.values, by_values, strict=True):
        if share >= GIVEAWAY:
            leaks[variable.name] = "values"
        if variable.name in tree.task.with_blanks:
            order = np.argsort(np.isnan(values[rows]), kind="stable")
            if _explained(order[None], target, is_numeric)[0] >= GIVEAWAY:
                leaks[variable.name] = "blanks"
    return leaks


def leak_findings(leaks: Leaks, target: str) -> list[Message]:
    return [
        Message("Whether {name} is blank all but gives {target}.", name=name, target=target)
        if by == "blanks"
        else Message("{name} alone all but gives {target}.", name=name, target=target)
        for name, by in leaks.items()
    ]


def leak_notices(leaks: Leaks, target: str) -> list[Message]:
    """Name each leak to whoever builds the tree, with the way to be rid of it."""
    return [
        Message(
            "{finding} Is it known at the time of prediction? If not, build without it "
            "(--ignore). In the Tree window, press D at a node that it splits.",
            finding=finding,
        )
        for finding in leak_findings(leaks, target)
    ]


def _has_strong_root(tree: Tree) -> bool:
    """Tell whether the first split explains much.

    A variable that gives the target splits the root well, so most tables need no search.
    """
    if len(tree) == 1:
        return False
    nodes = tree.train[np.array([0, tree.left[0], tree.right[0]])]
    if tree.task.is_regression:
        impurity = nodes.squared_error
    else:
        impurity = nodes.weight - (nodes.counts**2).sum(axis=1) / nodes.weight
    # One split can part only one of many classes from the rest.
    wanted = 0.3 / max(len(tree.task.classes) - 1, 1)
    return bool(impurity[1:].sum() <= (1 - wanted) * impurity[0])


def _explained(orders: Integers, target: Floats, is_numeric: bool) -> Floats:
    """Estimate the share of the variance, or of the Gini impurity, that each order explains.

    Rows that are neighbours by value differ only in what the value leaves open, so how much
    their targets differ is the impurity that is left. No row is predicted from itself.
    """
    steps = np.diff(target.take(orders))
    if is_numeric:
        left, whole = np.einsum("ij,ij->i", steps, steps) / steps.shape[1] / 2, target.var()
    else:
        shares = np.bincount(target.astype(np.intp)) / len(target)
        left, whole = (steps != 0).mean(axis=1), 1 - shares @ shares
    return np.asarray(1 - left / whole) if whole else np.zeros(len(orders))


def later_test_notices(tree: Tree, train: Dataset, test: Dataset) -> list[Message]:
    """Name the variables that the tree splits on, and in which the test rows all come later.

    Such splits learn the seasons of the past. They may also learn a lasting change, so they stay.
    """
    return [
        Message(
            "The test rows all lie beyond the training rows in {name}, so every split on it sends "
            "them one way. The tree may do better without it (--ignore).",
            name=train.variables[at].name,
        )
        for at in used_variables(tree)
        if not train.variables[at].is_categorical
        and np.fmin.reduce(test.values[at]) > np.fmax.reduce(train.values[at])
    ]


def shared_row_notices(train: Dataset, test: Dataset) -> list[Message]:
    """Count the test rows that training has too, if they are more than chance would give."""
    trained, tested = _row_hashes(train), _row_hashes(test)
    shared = int(tested.isin(trained).sum())
    # With few distinct values, a fresh row has a twin as often as a training row does.
    chance = float(trained.duplicated(keep=False).mean())
    noise = 3 * math.sqrt(chance * (1 - chance) * (1 / len(test) + 2 / len(train)))
    if shared / len(test) - chance <= max(SHARED_ROWS, noise):
        return []
    return [
        Message(
            "Test rows that are training rows too: {count:,} of {rows:,}. They make the test "
            "figures look better than they are.",
            count=shared,
            rows=len(test),
        )
    ]


def _row_hashes(data: Dataset) -> "pd.Series[int]":
    hashes = pd.util.hash_array(data.target)
    for values in data.values:
        # Blanks may differ in their bits.
        hashes = hashes * np.uint64(1_000_003) ^ pd.util.hash_array(np.fmin(values, np.inf))
    return pd.Series(hashes)
