"""Summing the target over a node's rows into its stats."""

import math
from typing import Any

import numpy as np

from ...arrays import Array, Floats
from ...compiling import inlined, subroutine
from .criteria import class_impurity, set_bound_weights
from .records import (
    BLANK_RANK,
    BLOCK,
    FLAG_BIT,
    HALF,
    LOW_HALF,
    ONE,
    POSITION,
    VARIANCE,
    WIDTH,
    ZERO,
    Objective,
    RowData,
    Scratch,
    Work,
)


@subroutine
def sum_node(
    source: RowData, objective: Objective, work: Work, scratch: Scratch, node: Any
) -> None:
    """Fill in a new span's contributions, sums, impurity and rate, and whether it is open."""
    node.stat_count, node.impurity, node.rate = 0, 0.0, math.nan
    if node.size == 1:
        node.rate = source.target[work.rows[node.start]]
    elif node.size >= 2 and objective.criterion == VARIANCE:
        _sum_numbers(source, objective, work, node)
    elif node.size >= 2:
        _sum_classes(source, objective, work, scratch, node)
    is_large = node.size >= max(objective.min_parent, 2 * objective.min_leaf)
    node.is_open = is_large and node.impurity > 0 and node.levels > 0


@inlined
def _sum_numbers(source: RowData, objective: Objective, work: Work, node: Any) -> None:
    """Sum a numeric target as deviations from the node's mean, which keeps their digits."""
    rows = work.rows[node.start : node.start + node.size]
    contributions = work.contributions[node.start : node.start + node.size]
    # Measured from one of its own values, a pure node comes out as exactly zero.
    anchor = source.target[rows[0]]
    weight = distance = 0.0
    for position in range(len(rows)):
        contributions[position, 0] = source.weights[rows[position]] if source.is_weighted else 1.0
        contributions[position, 1] = source.target[rows[position]] - anchor
        weight += contributions[position, 0]
        distance += contributions[position, 0] * contributions[position, 1]
    mean = distance / weight
    distance = squares = 0.0
    for position in range(len(rows)):
        centred = contributions[position, 1] - mean
        contributions[position, 1] = contributions[position, 0] * centred
        distance += contributions[position, 1]
        squares += contributions[position, 1] * centred
    node.stat_count, node.impurity = 2, squares * objective.factors[0]
    node.rate = anchor + mean
    work.labels[node.start], work.sums[node.start] = 0, weight
    work.labels[node.start + 1], work.sums[node.start + 1] = 1, distance


@inlined
def _sum_classes(
    source: RowData, objective: Objective, work: Work, scratch: Scratch, node: Any
) -> None:
    """Sum the weight of each class that the node holds."""
    rows = work.rows[node.start : node.start + node.size]
    contributions = work.contributions[node.start : node.start + node.size]
    weight, stat_of = scratch.by_class[0], scratch.by_class[1]
    for label in range(len(objective.factors)):
        weight[label] = 0.0
    has_two = len(objective.factors) == 2
    # Two classes are summed in registers, which is several times faster than in memory.
    first = second = 0.0
    for position in range(len(rows)):
        target = source.target[rows[position]]
        own = source.weights[rows[position]] if source.is_weighted else 1.0
        if has_two:
            in_first, in_second = own * (1 - target), own * target
            contributions[position, 0], contributions[position, 1] = in_first, in_second
            first, second = first + in_first, second + in_second
        else:
            contributions[position, 0], contributions[position, 1] = target, own
            weight[np.uint32(target)] += own
    if has_two:
        weight[0], weight[1], node.rate = first, second, second / (first + second)

    # Absent classes get no stat, so most nodes of any tree take the quick scan for two stats.
    for label in range(len(objective.factors)):
        if weight[label] > 0:
            stat_of[label] = node.stat_count
            work.labels[node.start + node.stat_count] = label
            work.sums[node.start + node.stat_count] = weight[label]
            node.stat_count += 1
    if node.stat_count == 2 and not has_two:
        second_label = work.labels[node.start + 1]
        for position in range(len(rows)):
            in_second = contributions[position, 1] * (contributions[position, 0] == second_label)
            contributions[position, 0] = contributions[position, 1] - in_second
            contributions[position, 1] = in_second
    elif node.stat_count > 2:
        for position in range(len(rows)):
            contributions[position, 0] = stat_of[np.uint32(contributions[position, 0])]
    stats = scratch.stats[: node.stat_count]
    load_stats(objective, work, stats, node)
    node.impurity = class_impurity(objective, stats)


@inlined
def load_stats(objective: Objective, work: Work, stats: Array, node: Any) -> None:
    """Fill the stats from the sums that were stored for a node, with nothing on the left."""
    for index in range(node.stat_count):
        stat = stats[index]
        stat.label = work.labels[node.start + index]
        stat.factor = objective.factors[stat.label]
        stat.in_node = stat.total = work.sums[node.start + index]
        stat.blank = stat.left = 0.0


@subroutine
def add_row(stats: Array, contributions: Floats, position: Any) -> None:
    """Add one row's contribution to the left side."""
    if len(stats) == 2:
        stats[0].left += contributions[position, 0]
        stats[1].left += contributions[position, 1]
    else:
        stats[np.uint32(contributions[position, 0])].left += contributions[position, 1]


@inlined
def count_flags(entries: Array, start: np.uint64) -> float:
    """Count the rows of the second class in the block from `start` on."""
    flags = ZERO
    for step in range(BLOCK):
        flags += entries[start + np.uint64(step)] & ONE << FLAG_BIT
    return float(np.int64(flags >> FLAG_BIT))


@inlined
def sum_run(
    objective: Objective, stats: Array, contributions: Floats, entries: Array, start: int
) -> int:
    """Set `left` to the sums of the equal values from `start` on, and return where they end."""
    index, stop = np.uint64(start), np.uint64(len(entries))
    last_of_rank = entries[index] | LOW_HALF
    if len(stats) == 2:
        # In registers, these sums are several times faster than through add_row.
        first = second = 0.0
        while objective.counts_flags and index + WIDTH <= stop:
            if entries[index + WIDTH - ONE] > last_of_rank:
                break
            flags = count_flags(entries, index)
            first, second, index = first + (BLOCK - flags), second + flags, index + WIDTH
        while index < stop and entries[index] <= last_of_rank:
            first += contributions[entries[index] & POSITION, 0]
            second += contributions[entries[index] & POSITION, 1]
            index += ONE
        stats[0].left, stats[1].left = first, second
    else:
        for stat in stats:
            stat.left = 0.0
        while index < stop and entries[index] <= last_of_rank:
            add_row(stats, contributions, entries[index] & POSITION)
            index += ONE
    return np.int64(index)  # type: ignore[return-value]


@subroutine
def count_known(entries: Array) -> int:
    """Count the entries of a list that are not blank."""
    known = len(entries)
    while known > 0 and entries[known - 1] >> HALF == BLANK_RANK:
        known -= 1
    return known


@subroutine
def store_blanks(objective: Objective, stats: Array) -> None:
    """Take `left` as the sums of the blanks, and leave them out unless their side is learned."""
    for stat in stats:
        stat.blank, stat.left = stat.left, 0.0
        stat.total = stat.in_node if objective.learns_blanks else stat.in_node - stat.blank
    set_bound_weights(objective, stats)


@subroutine
def is_constant(entries: Array) -> bool:
    """Tell whether all entries of a list have one value.

    Ask this before reading a list. Splits leave a constant list as it is, so its positions are
    stale.
    """
    return bool(entries[0] >> HALF == entries[len(entries) - 1] >> HALF)
