"""Branches that a kernel grows whole, against the same grown a level at a time."""

import numpy as np
import pytest

from tests.engine.tree.brute_force import random_table
from treewright.engine import Progress, build_tree
from treewright.engine.messages import Cancelled
from treewright.engine.tree.growth import finishing, growing, tiling
from treewright.engine.tree.growth.workspace import Workspace


@pytest.mark.parametrize("classes", [0, 2, 5])
@pytest.mark.parametrize("limits", [{}, {"weights": "w", "min_leaf": 3}, {"max_depth": 6}])
def test_the_tree_is_the_one_that_grows_level_by_level(classes, limits, monkeypatch):
    frame, settings = random_table(7, classes, rows=3000), {"cv": 2, "select": "full", **limits}
    # Small tiles make a small table change over part of the way down, on several threads.
    small = {"SHARED_CELLS": 2000, "TILE_CELLS": 9000, "BRANCH_CELLS": 500, "LARGEST_BRANCH": 9000}
    for name, cells in small.items():
        monkeypatch.setattr(tiling, name, cells)
    runs, grow = [], finishing._grow
    monkeypatch.setattr(finishing, "_grow", lambda *given: runs.append(1) or grow(*given))
    whole = build_tree(frame, threads=3, **settings)
    assert len(runs) > 3
    monkeypatch.setattr(growing, "needs_only_the_search", lambda space: False)
    levelled = build_tree(frame, threads=1, **settings)

    one, other = whole.full, levelled.full
    assert len(one) > 50 and one.ids.tolist() == other.ids.tolist()
    for name in one.conditions.records.dtype.names:
        np.testing.assert_array_equal(one.conditions.records[name], other.conditions.records[name])
    assert one.conditions.codes.tolist() == other.conditions.codes.tolist()
    assert whole.sequence.test_cost.tolist() == levelled.sequence.test_cost.tolist()


def test_cancelling_stops_the_kernel_and_gives_no_tree(monkeypatch):
    progress, search, found = Progress(), Workspace.search_tile, []

    def cancelled_just_before(*given):
        progress.cancel()
        found.append(search(*given))
        return found[-1]

    monkeypatch.setattr(Workspace, "search_tile", cancelled_just_before)
    with pytest.raises(Cancelled):
        build_tree(random_table(1, 2, rows=200), sample=0, progress=progress)
    assert found == [(0, 0)]
