"""Sending rows through splits. Growing, testing and scoring all do it here."""

import math
from typing import Any

import numpy as np

from ...arrays import Array, Floats, Integers
from ...compiling import inlined, kernel, subroutine
from .prefetching import prefetch
from .records import LEFT, ONE, UNKNOWN, ZERO, RowData, Scratch, integer


@inlined
def find_sides(
    source: RowData,
    scratch: Scratch,
    conditions: Array,
    codes: Integers,
    first: int,
    rows: Array,
    sides: Array,
    seed: int,
) -> bool:
    """Give each row its side under the split at `first`, and tell whether any row was blank.

    Training rows come with the seed from which imputed sides are drawn. Other rows come with -1.
    """
    split = conditions[first]
    index = first
    while index == first or (index < len(conditions) and conditions[index].is_surrogate):
        values = source.values[conditions[index].variable]
        if not _apply(conditions[index], codes, scratch.by_category, values, rows, sides):
            return index > first
        index += 1
    if split.is_imputed and seed >= 0:
        _draw_sides(source, scratch, rows, sides, seed)
    blank_side = split.blank_side
    for position in range(len(rows)):
        sides[position] = blank_side if sides[position] == UNKNOWN else sides[position]
    return True


@inlined
def _apply(
    condition: Any, codes: Integers, lookup: Array, values: Floats, rows: Array, sides: Array
) -> bool:
    """Set the sides of all rows for a split, or of the UNKNOWN ones for a surrogate.

    Return whether any side is still UNKNOWN.
    """
    threshold, other = condition.threshold, int(condition.other_side) & 1
    is_split, met = not condition.is_surrogate, 0
    _mark(condition, codes, lookup, integer(1))
    for position in range(len(rows)):
        if is_split or sides[position] == UNKNOWN:
            prefetch(values, rows, position)
            side = _side(values[rows[position]], threshold, lookup, other, integer(UNKNOWN))
            sides[position] = side
            met |= side
    _mark(condition, codes, lookup, integer(0))
    return met >= UNKNOWN


@inlined
def _mark(condition: Any, codes: Integers, lookup: Array, mark: int) -> None:
    """Give a mark, 1 or 0, to the categories that do not take a condition's other side."""
    for index in range(condition.first_code, condition.first_code + condition.code_count):
        lookup[codes[index] >> 1] = (condition.other_side ^ codes[index]) & mark


@inlined
def _side(value: float, threshold: float, lookup: Array, other: int, blank_side: int) -> int:
    """Work out a value's side. No branch depends on the value, as none could be predicted."""
    if math.isnan(threshold):
        passes = int(lookup[np.uint32(np.fmax(value, 0.0))]) & (value == value)
    else:
        passes = int(value <= threshold)
    return other ^ passes ^ (other ^ blank_side) * (value != value)


@subroutine
def _draw_sides(source: RowData, scratch: Scratch, rows: Array, sides: Array, seed: int) -> None:
    """Give each blank the side of a known row of its class, drawn by weight."""
    known, left = scratch.by_class[0], scratch.by_class[1]
    # A numeric target has the one last slot, which otherwise stands in for a class with no values.
    everyone = len(known) - 1
    for label in range(len(known)):
        known[label] = left[label] = 0.0
    for position in range(len(rows)):
        if sides[position] != UNKNOWN:
            label = int(source.target[rows[position]]) if everyone else 0
            known[label] += source.weights[rows[position]]
            left[label] += source.weights[rows[position]] * sides[position]
    for label in range(everyone):
        known[everyone] += known[label]
        left[everyone] += left[label]

    # Draws depend only on the node's size and a row's place, so routing again repeats them.
    stream = _scramble(_scramble(np.uint64(seed)) + np.uint64(len(rows)))
    for position in range(len(rows)):
        if sides[position] == UNKNOWN:
            label = int(source.target[rows[position]]) if everyone else 0
            label = label if known[label] > 0 else everyone
            draw = (_scramble(stream + np.uint64(position)) >> np.uint64(11)) * 2.0**-53
            sides[position] = draw * known[label] < left[label]


@subroutine
def _scramble(state: np.uint64) -> np.uint64:
    """Mix the bits of a state, as the output function of the SplitMix64 generator does."""
    state = (state + ONE) * np.uint64(0x9E3779B97F4A7C15)
    state = (state ^ state >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    state = (state ^ state >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return state ^ state >> np.uint64(31)


@inlined
def part_rows(rows: Array, sides: Array, parted: Array, spare: Array) -> int:
    """Put the left rows first, keeping their order, and count them. `parted` may be `rows`."""
    left = ZERO
    for at in range(np.uint64(len(rows))):
        # Writing to both sides is faster than a branch that cannot be predicted.
        parted[left] = spare[at - left] = rows[at]
        left += np.uint64(sides[at] == LEFT)
    return _join(parted, left, spare)


@inlined
def _part_by(
    split: Any, codes: Integers, lookup: Array, values: Floats, rows: Array, spare: Array
) -> int:
    """Find the sides and part the rows in one pass, for a split whose blanks all go one way."""
    threshold, other = split.threshold, int(split.other_side) & 1
    blank_side, left, count = int(split.blank_side == LEFT), ZERO, np.uint64(len(rows))
    if other == LEFT or math.isnan(threshold):
        _mark(split, codes, lookup, integer(1))
        for at in range(count):
            row = rows[left] = spare[at - left] = rows[at]
            left += np.uint64(_side(values[row], threshold, lookup, other, blank_side))
        _mark(split, codes, lookup, integer(0))
    # A blank fails every comparison, so the right one settles its side at no cost.
    elif blank_side == LEFT:
        for at in range(count):
            row = rows[left] = spare[at - left] = rows[at]
            left += np.uint64(not values[row] > threshold)
    else:
        for at in range(count):
            row = rows[left] = spare[at - left] = rows[at]
            left += np.uint64(values[row] <= threshold)
    return _join(rows, left, spare)


@inlined
def _join(parted: Array, left: np.uint64, right_rows: Array) -> int:
    """Put the right rows after the `left` ones, and give that count."""
    tail = parted[left:]
    for index in range(len(tail)):
        tail[index] = right_rows[index]
    return len(parted) - len(tail)


@kernel
def route_rows(
    source: RowData,
    scratch: Scratch,
    conditions: Array,
    codes: Integers,
    end: Integers,
    first_condition: Integers,
    rows: Array,
    spare: Array,
    sides: Array,
    spans: Integers,
    seed: int,
    leaf_of_rows: Integers,
) -> None:
    """Reorder `rows` so that those of node i are the `spans[1, i]` from `spans[0, i]` on.

    If there is room in `leaf_of_rows`, that is filled in, and branches without rows get no spans.
    """
    starts, sizes = spans[0], spans[1]
    starts[0], sizes[0] = 0, len(rows)
    node = 0
    while node < len(end):
        own, count = rows[starts[node] : starts[node] + sizes[node]], 0
        if len(leaf_of_rows) and (not len(own) or end[node] == node + 1):
            for row in own:
                leaf_of_rows[row] = node
            node = end[node]
            continue
        if end[node] > node + 1:
            if len(own):
                first = first_condition[node]
                split = conditions[first]
                has_surrogate = first + 1 < len(conditions) and conditions[first + 1].is_surrogate
                if has_surrogate or (split.is_imputed and seed >= 0):
                    find_sides(source, scratch, conditions, codes, first, own, sides, seed)
                    count = part_rows(own, sides, own, spare)
                else:
                    values = source.values[split.variable]
                    count = _part_by(split, codes, scratch.by_category, values, own, spare)
            left, right = node + 1, end[node + 1]
            starts[left], sizes[left] = starts[node], count
            starts[right], sizes[right] = starts[node] + count, len(own) - count
        node += 1
