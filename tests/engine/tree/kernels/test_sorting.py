"""Counted or sorted, a list has its rows in order, and ranks that tie as their values do."""

import numpy as np
import pytest

from treewright.engine.tree.kernels import sorting
from treewright.engine.tree.kernels.records import BLANK_RANK, FLAG_BIT, HALF, POSITION

ROWS, SLOTS = 500, 2000
DRAW = np.random.default_rng(4)
COLUMNS = {
    "codes": (DRAW.integers(0, 4, ROWS), True),
    "signed, to the last slots": (DRAW.choice([-999, -3, -0.0, 0, 999], ROWS), True),
    "one beyond the slots": (DRAW.choice([-1000, 0, 5], ROWS), False),
    "cents": (DRAW.normal(size=ROWS).round(2), True),
    "a late decimal": (np.append(DRAW.integers(0, 9, ROWS - 1), 0.5), True),
    "nearly tenths": (DRAW.choice([0.1, 0.3, 0.1 + 0.2, -0.0, 0], ROWS), False),
    "measurements": (DRAW.normal(size=ROWS), False),
    "extremes": (DRAW.choice([-1.7e308, -5e-324, 0, 5e-324, 1, 1.7e308], ROWS), False),
}


@pytest.mark.parametrize("blanks", [0, 0.3, 1])
@pytest.mark.parametrize("name", COLUMNS)
def test_a_list_agrees_with_a_stable_sort(name, blanks):
    draw = np.random.default_rng(5)
    column, is_counted = COLUMNS[name]
    column = np.where(np.arange(ROWS) < blanks * ROWS, np.nan, column)
    rows, flags = draw.permutation(ROWS).astype(np.uint32), draw.random(ROWS) < 0.5
    # The second list finds the counts as the first has left them.
    lists, states = np.empty((2, ROWS), np.uint64), np.empty(2, np.int64)
    arguments = column[None].copy(), np.zeros(2, np.int64), rows, lists, states, flags
    sorting.start_lists(*arguments, np.empty(ROWS, np.uint32), np.zeros(SLOTS, np.uint32))
    assert (states == sorting.COUNTED).tolist() == [is_counted or blanks == 1] * 2
    if states[0] != sorting.COUNTED:
        lists.sort(axis=1)
    sorting.rank_keys(*arguments)

    order = np.argsort(column[rows], kind="stable")
    values = column[rows][order]
    for entries in lists:
        ranks = entries >> HALF
        assert (entries & POSITION).tolist() == order.tolist()
        assert (entries >> FLAG_BIT & 1).tolist() == flags[order].tolist()
        assert (ranks == BLANK_RANK).tolist() == np.isnan(values).tolist()
        known = ~np.isnan(values[1:])
        assert (ranks[1:] > ranks[:-1])[known].tolist() == (values[1:] > values[:-1])[
            known
        ].tolist()
