"""Giving new splits their way with blanks. Under `learn`, the search has already done so."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from ...arrays import Array, Floats, Integers
from ...data.values.numbers import NULLS
from ...data.variables import Variable
from ..kernels import surrogates
from ..kernels.records import LEFT, RIGHT, UNKNOWN
from ..nodes.conditions import Conditions, ranges
from ..nodes.shape import Shape
from .tiling import Tile
from .workspace import Workspace

MOST_SURROGATES = 5


def provide_for_blanks(space: Workspace, nodes: Array, conditions: Conditions) -> Conditions:
    """Have the splits that lack a side for blanks impute them, or give those splits surrogates."""
    records, missing = conditions.records, space.settings.missing
    is_open = (records["blank_side"] == UNKNOWN) & ~records["is_surrogate"]
    if missing == "impute":
        records["is_imputed"] |= is_open
        return conditions
    if missing == "learn":
        # A found split is open only if it has no blanks. One made in a pure node may have some.
        is_open &= records["is_manual"]
        if not is_open.any():
            return conditions

    lacking = np.flatnonzero(is_open)
    splits = conditions.take(lacking)
    space.mark_known_sides(nodes, splits)
    spans = nodes.take(splits.records["node"])
    signed_weights, totals = np.empty(space.size), np.empty((len(spans), 2))
    surrogates.weigh_sides(space.source, space.work, spans, signed_weights, totals)
    majority = _heavier_side(totals[:, LEFT], totals[:, RIGHT])
    records["blank_side"][lacking] = splits.records["blank_side"] = majority
    if missing == "learn":
        return conditions

    def search(tile: Tile) -> Conditions:
        context = space.source, space.work, spans, splits.records, signed_weights, totals
        return space.collect(spans, tile, 1, partial(surrogates.search_surrogates, *context, tile))

    found = Conditions.join(space.workers.map(search, space.tiles(spans["size"])))
    # A constrained variable that stood in for another could move a row against its direction.
    found = found.take(np.flatnonzero(space.task.directions[found.records["variable"]] == 0))
    best = found.take(best_of_each_node(found.records, found.records["score"], MOST_SURROGATES))
    return Conditions.join([conditions, best.compacted()]).renumbered(np.arange(len(nodes)))


def best_of_each_node(records: Array, scores: Floats, most: int) -> Integers:
    """Return where each node's highest scores stand, best first. No score may exceed 1."""
    # Rounding lets the earlier variable win among scores that differ only by rounding error.
    order = np.lexsort((-scores.round(10), records["node"]))
    return order[rank_within(records["node"][order]) < most]


def rank_within(sorted_nodes: Integers) -> Integers:
    """Number each node's items: 0 for its first, 1 for its second, and so on."""
    return np.arange(len(sorted_nodes)) - np.searchsorted(sorted_nodes, sorted_nodes)


def _heavier_side(left: Floats, right: Floats) -> Integers:
    return np.where(left >= right * (1 - 1e-12), LEFT, RIGHT)


def settle_open_sides(shape: Shape, weight: Floats, variables: Sequence[Variable]) -> None:
    """Send what a node never saw, be it a blank or a category, where most of its rows went."""
    _send_blanks_with_nulls(shape.conditions, variables)
    for name in ("blank_side", "other_side"):
        settle_side(shape, weight, name)


def settle_side(shape: Shape, weight: Array, name: str) -> None:
    """Give the splits whose side of this name is open the side that weighs more."""
    records = shape.conditions.records
    nodes = records["node"]
    majority = _heavier_side(weight[shape.left[nodes]], weight[shape.right[nodes]])
    records[name] = np.where(records[name] == UNKNOWN, majority, records[name])


def _send_blanks_with_nulls(conditions: Conditions, variables: Sequence[Variable]) -> None:
    """Send blanks the way of a category such as NA, at splits that saw no blanks.

    R's NA is an empty cell in another program's file, and NULL in a database.
    """
    records = conditions.records
    is_open = (records["blank_side"] == UNKNOWN) & ~records["is_surrogate"]
    is_open &= np.isnan(records["threshold"])
    for index in np.bincount(records["variable"][is_open]).nonzero()[0].tolist():
        categories = variables[index].categories
        nulls = [code for code, name in enumerate(categories) if name.lower() in NULLS]
        if len(nulls) == 1:
            splits = np.flatnonzero(is_open & (records["variable"] == index))
            counts = records["code_count"][splits]
            codes = conditions.codes[ranges(records["first_code"][splits], counts)]
            is_null = codes >> 1 == nulls[0]
            records["blank_side"][np.repeat(splits, counts)[is_null]] = codes[is_null] & 1
