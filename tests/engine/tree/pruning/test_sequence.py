import numpy as np
import pandas as pd
import pytest
from pytest import approx

from tests.engine.tree.brute_force import random_table
from treewright.engine import (
    build_tree,
)
from treewright.engine.messages import Cancelled
from treewright.engine.progress import Progress
from treewright.engine.tree.pruning.sequence import PruningSequence


def test_best_and_one_standard_error():
    leaves, costs = np.array([9, 4, 2]), np.array([0.20, 0.22, 0.30])
    sequence = PruningSequence(leaves, costs, leaves, costs, costs, np.full(3, 0.03))
    assert (leaves[sequence.best], leaves[sequence.one_se]) == (9, 4)


@pytest.mark.parametrize(
    ("costs", "gain_se", "chosen"),
    [
        # 4 leaves keep 80% of the gain, and then 96%.
        ([0.20, 0.22, 0.30], 0.02, 9),
        ([0.20, 0.22, 0.70], 0.02, 4),
        # The gain is not clear, or a file of format 1 does not tell.
        ([0.20, 0.22, 0.30], 0.10, 4),
        ([0.20, 0.22, 0.30], None, 4),
        # 4 leaves keep 96% of the gain, but are more than a standard error worse.
        ([0.20, 0.24, 1.20], 0.02, 9),
    ],
)
def test_the_automatic_tree_keeps_nearly_all_of_a_clear_gain(costs, gain_se, chosen):
    leaves, costs = np.array([9, 4, 1]), np.array(costs)
    sequence = PruningSequence(leaves, costs, leaves, costs, costs, np.full(3, 0.03), gain_se)
    assert leaves[sequence.auto] == chosen


@pytest.mark.parametrize("measure", ["cost", "brier"])
def test_hundreds_of_classes_are_pruned_in_blocks(measure):
    random = np.random.default_rng(0)
    x = random.random(4000)
    frame = pd.DataFrame({"x": x, "y": (x * 190 + random.random(4000) * 9).astype(int)})
    model = build_tree(frame, categorical="y", cost={(50, 51): 4}, prune_by=measure)
    tree = model.full
    expected = tree.probabilities @ model.task.costs
    assert expected[np.arange(len(tree)), tree.prediction] == approx(expected.min(axis=1))
    for step in (0, len(model.sequence) // 2, len(model.sequence) - 1):
        subtree = model.at_step(step)
        assert model.sequence.train_cost[step] == approx(subtree.train_cost)
        assert model.sequence.test_cost[step] == approx(subtree.test_cost)


def test_pruning_can_be_cancelled():
    progress = Progress(lambda stage, done: str(stage) == "Pruning" and progress.cancel())
    with pytest.raises(Cancelled):
        build_tree(random_table(1, 2), progress=progress)
