"""Cost-complexity pruning: the sequence of subtrees, and the cost of each on held-out rows."""

from dataclasses import dataclass, replace

import numpy as np

from ...arrays import Floats, Integers
from ...workers import Workers
from ..kernels.nodes import find_weakest_links
from ..nodes.placement import Placement
from ..nodes.profiles import class_losses
from ..nodes.tallies import class_weights, error_sums
from ..settings import PruneBy
from ..training.dataset import Dataset
from ..tree import Tree

# Tables by [node, class] are worked out this many cells at a time, which stay in the cache.
BLOCK_CELLS = 50_000
# The automatic choice keeps this share of what the best tree gains over the root.
KEPT_GAIN = 0.95


@dataclass(frozen=True, eq=False)
class PruningSequence:
    """One item for each step, largest tree first. The costs are in the measure that prunes."""

    # For each node of the full tree, the first step at which it has no children.
    collapse: Integers
    alpha: Floats
    leaves: Integers
    train_cost: Floats
    test_cost: Floats | None = None
    se: Floats | None = None
    # The standard error of what the best tree gains over the last. Files of format 1 lack it.
    gain_se: float | None = None

    def __len__(self) -> int:
        return len(self.alpha)

    @property
    def best(self) -> int | None:
        """Give the step of the lowest test cost, and on a tie the smaller tree."""
        return None if self.test_cost is None else self._smallest_within(self.test_cost, 0)

    @property
    def one_se(self) -> int | None:
        """Give the step of the smallest tree within one standard error of the best."""
        if self.test_cost is None or self.se is None:
            return None
        return self._smallest_within(self.test_cost, float(self.se[self.best]))

    @property
    def auto(self) -> int | None:
        """Find the 1-SE tree's step, or that of a larger one with nearly all of a clear gain.

        Rows that every tree predicts badly can widen the standard error beyond all that the best
        tree gains. They cancel out in the gain itself, so that has a standard error of its own.
        """
        one_se = self.one_se
        if self.test_cost is None or one_se is None or self.gain_se is None:
            return one_se
        gain = float(self.test_cost[-1] - self.test_cost.min())
        if gain <= self.gain_se * (1 + 1e-9):
            return one_se
        return min(one_se, self._smallest_within(self.test_cost, gain * (1 - KEPT_GAIN)))

    @property
    def choices(self) -> dict[str, int | None]:
        """Give the steps that the test costs choose, by their names in the setting `select`."""
        return {"auto": self.auto, "best": self.best, "1se": self.one_se}

    def step_within(self, leaves: int) -> int:
        """Find the step of the largest tree with at most so many leaves.

        Splits made by hand stay, so the last tree may still be larger.
        """
        return int(np.count_nonzero(self.leaves[:-1] > leaves))

    @staticmethod
    def _smallest_within(costs: Floats, margin: float) -> int:
        # Sums in different orders leave equal costs a few units of the last place apart.
        limit = (costs.min() + margin) * (1 + 1e-11) + costs.max() * 1e-15
        return int(np.flatnonzero(costs <= limit)[-1])


def _class_losses(
    tree: Tree, nodes: Integers, counts: Floats, measure: PruneBy, workers: Workers
) -> tuple[Integers, Integers, Floats]:
    """Give the node, the class and the loss of one row, wherever those nodes have counts.

    With many classes, most of a node's counts are 0.
    """

    def of_block(block: Integers) -> tuple[Integers, Integers, Floats]:
        losses = class_losses(tree.task, *tree.outcomes(block), measure)
        places, labels = np.nonzero(counts.take(block, axis=0)[:, : losses.shape[1]] > 0)
        return block[places], labels, losses[places, labels]

    size = BLOCK_CELLS // counts.shape[1] + 1
    blocks = [nodes[start : start + size] for start in range(0, len(nodes) or 1, size)]
    node, label, loss = map(np.concatenate, zip(*workers.map(of_block, blocks), strict=True))
    return node, label, loss


def weakest_links(tree: Tree, measure: PruneBy, workers: Workers) -> PruningSequence:
    """Prune step by step, down to the root, or to the splits made by hand and those above them."""
    task, counts, count = tree.task, tree.train.counts, len(tree)
    if task.is_regression:
        risk = tree.train.squared_error / task.totals
    else:
        node, label, loss = _class_losses(tree, np.arange(count), counts, measure, workers)
        risk = _sum_by(node, counts[node, label] * loss * task.factors[label], count)
    workers.progress.check()
    collapse, alpha = _cut_links(tree, risk)
    steps = len(alpha)
    workers.progress.check()
    first, stop = leaf_steps(tree, collapse, steps)
    nodes = np.flatnonzero(first < stop)
    values = np.array([np.ones(len(nodes)), risk[nodes]])
    leaves, cost = _sum_over_steps(values, first[nodes], stop[nodes], steps, 1)[..., 0]
    return PruningSequence(collapse, alpha, leaves.astype(np.int64), cost)


def _cut_links(tree: Tree, risk: Floats) -> tuple[Integers, Floats]:
    """Find the step at which each node collapses, and each step's alpha."""
    kept = np.empty(0, np.int64)
    if tree.conditions.records["is_manual"].any():
        # A kept split is credited with more than all the others could save, so they go first.
        kept = np.flatnonzero(tree.leads_to_manual)
        within = kept.searchsorted(tree.end) - kept.searchsorted(np.arange(len(tree)))
        risk = risk + within * 4 * len(tree) * (risk.max() or 1)
    sums, cut_with = np.empty((3, len(tree))), np.empty(len(tree), np.int64)
    find_weakest_links(tree.end, risk, sums, np.empty((len(tree), 2), np.int64), cut_with)
    links = tree.inner[cut_with[tree.inner] == tree.inner]
    links = links[sums[0, links].argsort()]
    strengths = np.concatenate([[0], np.maximum(sums[0, links], 0)])
    # Links whose strengths differ only by rounding are cut in one step.
    starts_step = strengths[1:] > strengths[:-1] * (1 + 1e-10) + risk[links] * 1e-12
    step = np.zeros(len(tree), np.int64)
    step[links] = starts_step.cumsum()
    collapse, alpha = step[cut_with], np.concatenate([[0], strengths[1:][starts_step]])
    # The sequence ends before the first step that cuts a kept split.
    steps = int(collapse[kept].min(initial=len(alpha)))
    return np.minimum(collapse, steps), alpha[:steps]


def leaf_steps(tree: Tree, collapse: Integers, steps: int) -> tuple[Integers, Integers]:
    """Find the first step at which each node is a leaf, and the step at which it is gone."""
    return collapse, np.where(tree.parent < 0, steps, collapse[tree.parent])


def _sum_by(places: Integers, values: Floats, length: int) -> Floats:
    return np.bincount(places, values, length).astype(np.float64, copy=False)


def _sum_over_steps(
    values: Floats, first: Integers, stop: Integers, steps: int, width: int
) -> Floats:
    """Sum each row of values by [step, column]. Each counts from cell `first` to above `stop`."""
    cells = (steps + 1) * width
    changes = np.array([_sum_by(first, row, cells) - _sum_by(stop, row, cells) for row in values])
    sums: Floats = changes.reshape(len(values), -1, width)[:, :steps].cumsum(axis=1)
    return np.maximum(sums, 0)


def held_out_sums(
    tree: Tree,
    placement: Placement,
    data: Dataset,
    measure: PruneBy,
    collapse: Integers,
    steps: int,
    workers: Workers,
) -> Floats:
    """Sum of w, w², wl, w²l and w²l² over the rows' losses l, by [which, step, class].

    The sums of several folds add up. `tree.test` holds the same rows.
    """
    assert tree.test is not None
    first, stop = leaf_steps(tree, collapse, steps)
    nodes, width = np.flatnonzero((first < stop) & (placement.size > 0)), len(tree.task.priors)
    workers.progress.check()
    if tree.task.is_regression:
        reached = replace(placement, start=placement.start[nodes], size=placement.size[nodes])
        label, parts = np.zeros_like(nodes), error_sums(reached, data, tree.prediction[nodes])[3:]
        totals = tree.test.weight[:1], np.square(data.weights[placement.rows]).sum(keepdims=True)
    else:
        weight = squared = tree.test.counts
        if data.source.is_weighted:
            squared = class_weights(tree, placement, data, power=2)
        nodes, label, loss = _class_losses(tree, nodes, weight, measure, workers)
        cross = squared[nodes, label] * loss
        parts = np.array([weight[nodes, label] * loss, cross, cross * loss])
        totals = weight[0, :width], squared[0, :width]
    cells = first[nodes] * width + label, stop[nodes] * width + label
    sums = np.empty((5, steps, width))
    sums[0], sums[1] = totals
    workers.progress.check()
    sums[2:] = _sum_over_steps(parts, *cells, steps, width)
    return sums
