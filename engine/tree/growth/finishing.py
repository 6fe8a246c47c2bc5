"""Finishing a tree whose open nodes are small: each thread grows whole branches in a kernel."""

from collections.abc import Callable
from functools import partial
from itertools import count
from typing import NamedTuple

import numpy as np

from ...arrays import Array
from ..kernels.branches import TO_THE_LEAVES
from ..kernels.records import CONDITION, SPAN
from ..nodes.conditions import Conditions, copy_of
from .tiling import Tile, branch_tiles
from .workspace import Division, Workspace


class GrownBranches(NamedTuple):
    """These have grown from some nodes of a level, which the splits number before the children."""

    roots: slice
    splits: Conditions
    # Two for each split, in the order of the splits.
    children: Array


def needs_only_the_search(space: Workspace) -> bool:
    """Tell whether each split can be made just as the search finds it."""
    settings = space.settings
    return settings.missing == "learn" and not (settings.lookahead or space.objective.is_monotone)


def finish(
    space: Workspace, nodes: Array, division: Division | None, report: Callable[[float], None]
) -> list[GrownBranches]:
    """Grow a level down to its leaves, or return nothing if some node is still too large."""
    tiles = branch_tiles(nodes["size"], len(space.work.variables), space.is_fold)
    if tiles and division:
        parting = space.tiles(division.parents["size"])
        space.workers.map(partial(space.divide_lists, division), parting)
    finished = count(1)

    def run(tile: Tile) -> GrownBranches:
        branches = _grow(space, nodes, slice(*tile[:2]))
        report(next(finished) / len(tiles))
        return branches

    return space.workers.map(run, tiles)


def _grow(space: Workspace, level: Array, roots: slice) -> GrownBranches:
    own = level[roots]
    rows = int(own["size"].sum())
    # There are fewer splits than rows, and a level's splits list no more categories than rows.
    nodes, found = np.empty(len(own) + 2 * rows, SPAN), np.empty(rows, CONDITION)
    levels = int(own["levels"].max(initial=0))
    codes = np.empty(rows * min(space.most_categories, levels), np.int64)
    nodes[: len(own)] = own
    tile = 0, len(own), 0, len(space.work.variables)
    splits, used = space.search_tile(nodes, tile, TO_THE_LEAVES, found, codes)
    # Copies let go of the room that was not needed.
    records, children = copy_of(found[:splits]), copy_of(nodes[len(own) :][: 2 * splits])
    return GrownBranches(roots, Conditions(records, codes[:used].copy()), children)
