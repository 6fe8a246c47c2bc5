"""Monotone constraints on a tree shaped by hand: where it breaks them, and how it may grow.

A tree is monotone in a variable if raising that variable alone never takes a row to a leaf whose
rate is on the wrong side. Only the leaves on the two sides of a split on it can be such a pair.

cell     A category, or a run of values between two of the tree's cuts on a variable.
region   The cells of each variable that reach a node, as the bits of a number, with BLANK as bit 0.
step     A split on a constrained variable, seen as the child whose rates must be the lower ones and
         the child whose rates must be the higher ones.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...arrays import Floats
from ..kernels.records import LEFT
from ..task import Task
from .shape import Shape
from .tallies import Tally, nearest_with_rows

BLANK, EVERY_CELL = 1, -1
# By variable. One that no split above the node has used is left out.
Region = dict[int, int]


class _Step(NamedTuple):
    node: int
    variable: int
    lower: int
    higher: int
    # The rates of the leaves that known values of the variable reach, and otherwise NaN.
    leaf_rates: Floats


def _rates(shape: Shape, sums: Tally) -> Floats:
    """Return each node's share of the second class, or its mean."""
    own = sums[nearest_with_rows(shape, sums.rows)]
    return own.shares()[:, -1] if own.counts.shape[1] else own.mean


def _regions(shape: Shape, task: Task) -> list[Region]:
    records, codes = shape.conditions
    splits = records[shape.conditions.firsts]
    has_surrogates = np.bincount(records["node"], minlength=len(shape)) > 1
    cuts = {
        variable: np.unique(splits["threshold"][splits["variable"] == variable])
        for variable in np.unique(splits["variable"]).tolist()
    }
    regions: list[Region] = [{}] * len(shape)
    for split in splits:
        node, variable = int(split["node"]), int(split["variable"])
        if np.isnan(split["threshold"]):
            count = len(task.variables[variable].categories)
            listed = codes[split["first_code"] :][: split["code_count"]]
            goes_left = np.full(count, split["other_side"] == LEFT)
            goes_left[listed >> 1] = listed & 1
            left = int.from_bytes(np.packbits(goes_left, bitorder="little"), "little")
        elif count := len(task.variables[variable].categories):
            # Ordered categories are cut by the search, and may be parted into sets by hand.
            left = (2 << int(min(split["threshold"], count))) - 1
        else:
            count = int(np.isfinite(cuts[variable]).sum()) + 1
            left = (2 << int(cuts[variable].searchsorted(split["threshold"]))) - 1
        sides = (shape.left[node], left, True), (shape.right[node], ~left, False)
        for child, cells, is_left in sides:
            takes_blanks = has_surrogates[node] or (split["blank_side"] == LEFT) == is_left
            own = (cells & (1 << count) - 1) << 1 | int(takes_blanks)
            above = regions[node].get(variable, EVERY_CELL)
            regions[child] = regions[node] | {variable: above & own}
    return regions


def _comes_before(first: int, second: int) -> bool:
    """Tell whether some known cell of the first set lies below some cell of the second."""
    first &= ~BLANK
    return 0 < (first & -first).bit_length() < second.bit_length()


def _can_be_lower(task: Task, variable: int, one: Region, other: Region) -> bool:
    """Tell whether the constraint can ask that one region's rate be at most the other's."""
    cells = one[variable], other[variable]
    return _comes_before(*cells[:: task.directions[variable]])


def _steps(shape: Shape, rates: Floats, task: Task, regions: list[Region]) -> Iterator[_Step]:
    for variable in np.flatnonzero(task.directions).tolist():
        is_known = np.array([region.get(variable) != BLANK for region in regions])
        leaf_rates = np.where(shape.is_leaf & is_known, rates, np.nan)
        for node in np.flatnonzero(shape.split_variable == variable).tolist():
            pair = node + 1, int(shape.right[node])
            for lower, higher in pair, pair[::-1]:
                if _can_be_lower(task, variable, regions[lower], regions[higher]):
                    yield _Step(node, variable, lower, higher, leaf_rates)


def _extremes(shape: Shape, step: _Step, lower: int, higher: int) -> tuple[float, float]:
    """Return the highest leaf rate in the lower branch, and the lowest in the higher branch."""
    return (
        np.fmax.reduce(step.leaf_rates[lower : shape.end[lower]], initial=-np.inf),
        np.fmin.reduce(step.leaf_rates[higher : shape.end[higher]], initial=np.inf),
    )


def _facing_rates(shape: Shape, rates: Floats, step: _Step) -> Floats:
    """Return the rates of a step's lower and higher child. Of a chain, that is its next band."""
    return rates[[child + shape.continues[child] for child in (step.lower, step.higher)]]


def rate_bounds(shape: Shape, sums: Tally, task: Task) -> Floats:
    """Find the lowest and the highest rate that new leaves may have below each node.

    A step parts the bounds midway between its children, as in growing. Where splits made by hand
    have put leaves beyond that, the bounds follow them, so growing adds no breach of its own.
    """
    rates, regions = _rates(shape, sums), _regions(shape, task)
    low, high = np.full(len(shape), -np.inf), np.full(len(shape), np.inf)
    for step in _steps(shape, rates, task, regions):
        most, least = _extremes(shape, step, step.lower, step.higher)
        middle = _facing_rates(shape, rates, step).mean()
        if not most <= middle <= least:
            middle = most / 2 + least / 2
        sides = (step.lower, high, np.fmin, least), (step.higher, low, np.fmax, most)
        for child, bound, tighter, facing in sides:
            branch = slice(child, shape.end[child])
            # A leaf for blanks alone lies outside the order.
            is_bound = ~(shape.is_leaf[branch] & np.isnan(step.leaf_rates[branch]))
            tighter(bound[branch], tighter(middle, facing), out=bound[branch], where=is_bound)
    return np.column_stack([low, high])


def breaches(shape: Shape, sums: Tally, task: Task) -> dict[int, str]:
    """Find the nodes whose splits break a constraint, each with the name of its variable."""
    rates, regions, found = _rates(shape, sums), _regions(shape, task), {}
    for step in _steps(shape, rates, task, regions):
        for node in _breaking_splits(shape, task, rates, regions, step):
            found[shape.head(node)] = task.variables[step.variable].name
    return found


def _breaking_splits(
    shape: Shape, task: Task, rates: Floats, regions: list[Region], step: _Step
) -> set[int]:
    """Search both branches of a step together, for two leaves whose rates are the wrong way round.

    The blame goes to the deepest hand split above such a leaf, preferring a leaf that has crossed
    the middle. Without one, it goes to the step's own split.
    """
    lower_rate, higher_rate = _facing_rates(shape, rates, step)
    middle, blamed = (lower_rate + higher_rate) / 2, set()
    suspects = shape.is_manual[step.node + 1 : shape.end[step.node]].sum()
    pending = [(step.lower, step.higher, step.node, step.node)]
    while pending:
        lower, higher, above_lower, above_higher = pending.pop()
        most, least = _extremes(shape, step, lower, higher)
        one, other = regions[lower], regions[higher]
        shared = (one.keys() & other.keys()) - {step.variable}
        if (
            most <= least + 1e-12 * abs(most)
            or not all(one[variable] & other[variable] for variable in shared)
            or not _can_be_lower(task, step.variable, one, other)
        ):
            continue
        if not shape.is_leaf[lower]:
            above = lower if shape.is_manual[lower] else above_lower
            pending += [(c, higher, above, above_higher) for c in (lower + 1, shape.right[lower])]
        elif not shape.is_leaf[higher]:
            above = higher if shape.is_manual[higher] else above_higher
            pending += [(lower, c, above_lower, above) for c in (higher + 1, shape.right[higher])]
        elif lower_rate > higher_rate or not suspects:
            return {step.node}
        else:
            sides = (above_lower, most > middle), (above_higher, least < middle)
            ranks = [(at != step.node, crossed, shape.depth[at], at) for at, crossed in sides]
            blamed.add(int(max(ranks)[-1]))
    return blamed
