"""Passing over the cuts that cannot beat the best so far, without computing the criterion.

docs/split-search.md derives the bounds.
"""

import math

import numpy as np

from ...arrays import Array, Floats
from ...compiling import inlined, subroutine
from .criteria import largest_information_gain, tighter_bound
from .prefetching import LARGE_NODE, prefetch
from .records import (
    ENTROPY,
    HALF,
    LOW_HALF,
    ONE,
    POSITION,
    ROUNDING_MARGIN,
    VARIANCE,
    WIDTH,
    ZERO,
    Objective,
)


@inlined
def advance_two_stats(
    objective: Objective,
    stats: Array,
    contributions: Floats,
    entries: Array,
    blocks: Floats,
    count: int,
    last: int,
    to_beat: float,
) -> int:
    """Move rows to the left up to the next cut that may win, and return that cut or `last` + 1."""
    one, two = stats[0], stats[1]
    first_factor, second_factor = one.factor, two.factor
    mass = first_factor * one.total + second_factor * two.total
    unit = first_factor if objective.criterion == VARIANCE else second_factor
    rate = two.total / mass
    # A cut can win only if residual**2 >= critical * spread, where spread is the product of the
    # masses on its two sides.
    weight = one.bound_weight + two.bound_weight
    critical = max(to_beat, 0.0) * ROUNDING_MARGIN / (mass * weight * unit * unit)
    first, second = one.left, two.left
    # These say how far the residual moves for each unit that a row contributes.
    first_slope, second_slope = abs(rate * first_factor), abs(1 - rate * second_factor)
    index, stop = np.uint64(count), np.uint64(last)
    while index < stop:
        left = first_factor * first + second_factor * second
        residual, spread = second - rate * left, left * (mass - left)
        while index % WIDTH == ZERO and index // WIDTH < np.uint64(len(blocks)) and index < stop:
            block = blocks[index // WIDTH]
            left = first_factor * (first + block[0]) + second_factor * (second + block[1])
            end_residual, end_spread = second + block[1] - rate * left, left * (mass - left)
            # Between its two ends, the residual cannot stray further than the block's rows move it.
            twice_peak = abs(residual + end_residual) + first_slope * block[0]
            twice_peak += second_slope * block[2]
            may_win = twice_peak * twice_peak >= 4 * critical * min(spread, end_spread)
            if may_win and entries[min(index + WIDTH, stop)] > entries[index] | LOW_HALF:
                break
            first, second, index = first + block[0], second + block[1], index + WIDTH
            residual, spread = end_residual, end_spread
        pause = min(stop, (index // WIDTH + ONE) * WIDTH) if len(blocks) else stop
        while index < pause:
            entry = entries[index]
            first += contributions[entry & POSITION, 0]
            second += contributions[entry & POSITION, 1]
            index += ONE
            left = first_factor * first + second_factor * second
            residual = second - rate * left
            margin = residual * residual - critical * left * (mass - left)
            rise = np.int64(entries[index] >> HALF) - np.int64(entry >> HALF)
            # Values change at random, but both hold rarely. The compiler would branch on each.
            if min(margin, rise - 0.5) >= 0:
                one.left, two.left = first, second
                if tighter_bound(objective, stats) >= to_beat * ROUNDING_MARGIN:
                    return np.int64(index)  # type: ignore[return-value]
    return last + 1


@subroutine
def advance_many_stats(
    objective: Objective,
    stats: Array,
    contributions: Floats,
    entries: Array,
    count: int,
    last: int,
    to_beat: float,
    score: float,
) -> int:
    """Do as `advance_two_stats` does, for three or more classes.

    The quadratic bound expands into three sums, which follow each row in constant time. That bound
    is loose for entropy, so a running bound follows each row too, from the `score` of the cut at
    `count`.
    """
    running_bound = score if objective.criterion == ENTROPY else math.inf
    mass = left = squares = cross = total_squares = 0.0
    for stat in stats:
        mass += stat.factor * stat.total
        left += stat.factor * stat.left
        weight = stat.bound_weight * stat.factor * stat.factor
        squares += weight * stat.left * stat.left
        cross += weight * stat.left * stat.total
        total_squares += weight * stat.total * stat.total
    critical, per_mass = max(to_beat, 0.0) * ROUNDING_MARGIN / mass, 1 / mass
    # The bound is a difference of large sums, so it is raised by their worst rounding error.
    rounding = total_squares * (len(entries) + 16) * 1e-15
    index, stop = np.uint64(count), np.uint64(last)
    while index < stop:
        if len(entries) > LARGE_NODE:
            prefetch(contributions, entries, index)
        entry = entries[index]
        stat = stats[np.uint32(contributions[entry & POSITION, 0])]
        weight = contributions[entry & POSITION, 1]
        step = stat.bound_weight * stat.factor * stat.factor * weight
        squares += step * (2 * stat.left + weight)
        cross += step * stat.total
        left += stat.factor * weight
        stat.left += weight
        index += ONE
        if objective.criterion == ENTROPY:
            running_bound += largest_information_gain(stat, weight, left, mass - left)
        if entries[index] > entry | LOW_HALF and not running_bound < to_beat * ROUNDING_MARGIN:
            share = left * per_mass
            bound = squares + share * (share * total_squares - 2 * cross) + rounding
            if bound >= critical * left * (mass - left):
                tighter = tighter_bound(objective, stats)
                if tighter >= to_beat * ROUNDING_MARGIN:
                    return np.int64(index)  # type: ignore[return-value]
                running_bound = tighter if objective.criterion == ENTROPY else math.inf
    return last + 1
