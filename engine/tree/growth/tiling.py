"""Cutting a level's work into pieces for the threads.

The pieces do not depend on the number of threads, so neither does the tree.
"""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from ...arrays import Integers

# The first node, the node to stop at, the first list and the list to stop at.
Tile = tuple[int, int, int, int]

# With fewer cells, a second thread costs more than it saves.
SHARED_CELLS = 50_000
# A tile of at most this many stays in the processor's cache, and bounds the wait for a cancel.
TILE_CELLS = 500_000
MANY_TILES = 16
# Whole branches take many levels, so fewer cells are worth a tile of their own.
BRANCH_CELLS = 15_000
# Beyond this many cells, a branch gains nothing by staying with one thread.
LARGEST_BRANCH = 3_000_000
NARROWEST = 8


def tiles(sizes: Integers, lists: int, is_fold: bool = False) -> list[Tile]:
    """Cut the work into about equal pieces: runs of small nodes, or some lists of large ones."""
    rows = sizes.cumsum()
    total = int(rows[-1]) * lists if len(rows) else 0
    # Folds keep the threads busy by running side by side.
    if total < (TILE_CELLS if is_fold else SHARED_CELLS):
        return [(0, len(sizes), 0, lists)]
    count = 2 if total <= 2 * TILE_CELLS else max(MANY_TILES, total // TILE_CELLS)
    if count == 2 and lists >= 6:
        # Each thread tends to get the same lists as on the level before, still in its cache.
        return _by_lists(0, len(sizes), lists, count)
    pieces: list[Tile] = []
    done = 0
    for first, stop in _runs(sizes, count):
        work = int(rows[stop - 1]) * lists - done
        pieces += _by_lists(first, stop, lists, round(work * count / total))
        done += work
    return pieces


def branch_tiles(sizes: Integers, lists: int, is_fold: bool) -> list[Tile]:
    """Cut the nodes into runs to be grown whole. There are none while one would take too long."""
    # A run's memory goes by its rows, so a narrow table must not get long runs.
    width = max(lists, NARROWEST)
    total, largest = int(sizes.sum()) * width, int(sizes.max()) * width
    if total <= (TILE_CELLS if is_fold else SHARED_CELLS):
        return [(0, len(sizes), 0, lists)]
    # A thread must not be left alone with much of the work. In a small level, sharing costs more.
    fair_part = total if is_fold else max(total / 4, min(total * 0.6, TILE_CELLS))
    if largest > min(fair_part, LARGEST_BRANCH):
        return []
    count = max(min(MANY_TILES, total // BRANCH_CELLS), total // TILE_CELLS)
    # The long runs go first, so that the threads end together.
    runs = sorted(_runs(sizes, count), key=lambda run: -int(sizes[run[0] : run[1]].sum()))
    return [(first, stop, 0, lists) for first, stop in runs]


def _runs(sizes: Integers, count: int) -> Iterable[tuple[int, int]]:
    """Cut the nodes into at most this many runs, of about as many rows each."""
    rows = sizes.cumsum()
    borders = (rows - sizes / 2).searchsorted(np.arange(1, count) * (rows[-1] / count))
    return pairwise(sorted({0, *borders.tolist(), len(sizes)}))


def _by_lists(first: int, stop: int, lists: int, parts: int) -> list[Tile]:
    """Cut one run of nodes into tiles that share its lists evenly."""
    parts = min(max(parts, 1), lists)
    edges = [lists * part // parts for part in range(parts + 1)]
    return [(first, stop, low, high) for low, high in pairwise(edges)]
