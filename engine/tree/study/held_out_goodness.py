"""How much of a split's improvement holds on rows that did not choose it.

The improvement in Gini impurity is the fall in the Brier score when the children's probabilities
replace the node's, and the improvement in variance is the fall in the squared error. Either fall
can be measured on other rows, where a split that fits chance makes it negative. Under another
criterion, the improvement is scaled by the share of that fall which holds.
"""

import numpy as np

from ...arrays import Floats, Integers
from ...messages import Message
from ...progress import Progress
from ..growth.blanks import settle_open_sides
from ..growth.workspace import Workspace
from ..kernels.search import EACH_VARIABLE
from ..nodes.conditions import Conditions
from ..nodes.placement import place
from ..nodes.shape import Shape
from ..nodes.tallies import Tally, tally
from ..task import Task, ratio
from ..training.dataset import Dataset
from ..training.sampling import assign_folds, default_sampling, most_folds

# Some rows of a dataset.
Subset = tuple[Dataset, Integers]

FOLDS = 5
_JUDGING = Message("Judging the splits on held-out rows")


def goodness_on(
    splits: Conditions, task: Task, train: Subset, held_out: Subset, progress: Progress
) -> Floats:
    """Judge splits that were found on `train`, one for each variable, on the `held_out` rows."""
    factors = held_factors = task.split_factors
    if held_out[0] is not train[0]:
        # A test set stands for the same classes as the training set, whatever its size.
        held_factors = factors * ratio(task.totals, held_out[0].totals()[: len(factors)])
    goodness = np.zeros(len(task.variables))
    for index, record in enumerate(splits.records):
        progress.report(_JUDGING)
        stump = Shape(np.array([3, 2, 3]), splits.take(np.array([index])))
        settle_open_sides(stump, _tally(stump, train).weight, task.variables)
        learned = _means(_tally(stump, train), factors)
        fall = _fall_in_loss(learned[1], *_means(_tally(stump, held_out), held_factors))
        if (own_fall := _fall_in_loss(learned[1], *learned)) > 0:
            goodness[record["variable"]] = record["score"] * fall / own_fall
    return goodness


def cross_validated_goodness(space: Workspace, rows: Integers) -> Floats:
    """Search each fold of a node's rows anew, and add up what its splits gain on the rest."""
    data, task, groups = space.data, space.task, space.data.groups_of(rows)
    goodness = np.zeros(len(task.variables))
    if (folds := min(FOLDS, most_folds(len(rows), groups))) < 2:
        return goodness
    way = folds, default_sampling(task.target), space.settings.seed
    fold_of_row = assign_folds(task.target, data.target[rows], *way, groups)
    for fold in range(folds):
        is_held = fold_of_row == fold
        part = space.without(np.flatnonzero(is_held), task, space.workers)
        splits = part.search(part.root(1), EACH_VARIABLE)
        sets = (data, rows[~is_held]), (data, rows[is_held])
        goodness += goodness_on(splits, task, *sets, space.workers.progress)
    return goodness


def _tally(stump: Shape, subset: Subset) -> Tally:
    return tally(stump, place(stump, *subset), subset[0])


def _means(nodes: Tally, factors: Floats) -> tuple[Floats, Floats]:
    """Give each node's mass, and a row with its class probabilities or its mean."""
    if not nodes.counts.shape[1]:
        return nodes.weight * factors, nodes.mean[:, None]
    joint = nodes.counts[:, : len(factors)] * factors
    return joint.sum(axis=1), ratio(joint, joint.sum(axis=1, keepdims=True))


def _fall_in_loss(predicted: Floats, mass: Floats, observed: Floats) -> float:
    """Work out how much the squared error falls when the children predict in the root's place."""
    change, miss = predicted[1:] - predicted[0], observed[1:] - predicted[0]
    return float(mass[1:] @ (change * (2 * miss - change)).sum(axis=1))
