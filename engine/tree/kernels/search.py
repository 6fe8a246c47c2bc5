"""Searching nodes for their splits."""

import math
from typing import Any

from ...arrays import Array, Floats, Integers
from ...compiling import brief_kernel, inlined, kernel, subroutine
from .constraints import bounds_of
from .criteria import improvement, set_bound_weights
from .cuts import best_cut
from .records import (
    LEFT,
    LOW_HALF,
    POSITION,
    RIGHT,
    TOLERANCE,
    UNKNOWN,
    ZERO,
    Objective,
    RowData,
    Scratch,
    Work,
    integer,
)
from .statistics import add_row, count_known, is_constant, load_stats, store_blanks, sum_run
from .subsets import best_subset
from .thresholds import quartile, threshold_between

# What to report for a node: its best split; each variable's best; or the quartile cuts as well.
BEST, EACH_VARIABLE, WITH_QUARTILES = range(3)


@subroutine
def search_splits(
    source: RowData,
    objective: Objective,
    work: Work,
    scratch: Scratch,
    directions: Integers,
    nodes: Array,
    tile: tuple[int, int, int, int],
    mode: int,
    found: Array,
    codes: Integers,
) -> tuple[int, int]:
    """Search a tile's nodes and lists, and return how much of `found` and `codes` was filled.

    `directions` has each variable's monotone constraint. In the objective, which every call copies,
    one more array would slow all builds.
    """
    count, code_count = 0, integer(0)
    for index in range(tile[0], tile[1]):
        node = nodes[index]
        if not node.is_open:
            continue
        start, stop = node.start, node.start + node.size
        rows, contributions = work.rows[start:stop], work.contributions[start:stop]
        stats = scratch.stats[: node.stat_count]
        load_stats(objective, work, stats, node)
        set_bound_weights(objective, stats)
        tolerance = TOLERANCE * node.impurity
        # Under symmetric Gini with uneven costs, even a variable's best split can do harm.
        to_beat = tolerance if mode == BEST else -math.inf
        had_blanks, below, above = False, ZERO, ZERO
        for column in range(tile[2], tile[3]):
            entries, variable = work.lists[column, start:stop], work.variables[column]
            if is_constant(entries):
                continue
            known = count_known(entries)
            if had_blanks or known < node.size:
                _sum_blanks(objective, stats, contributions, entries, known)
            had_blanks = known < node.size

            is_categorical = source.is_categorical[variable]
            bounds = bounds_of(objective, node, directions[variable])
            for attempt in range(4 if mode == WITH_QUARTILES and not is_categorical else 1):
                if is_categorical:
                    score, size, is_approximate = best_subset(
                        objective,
                        bounds,
                        stats,
                        contributions,
                        entries,
                        known,
                        scratch,
                        to_beat,
                        tolerance,
                    )
                    blank_side = UNKNOWN
                else:
                    window, is_approximate = (1, known), False
                    if attempt:
                        place = quartile(source.weights, rows, entries, known, attempt)
                        window = (place, place)
                    score, size, blank_side = best_cut(
                        objective,
                        bounds,
                        stats,
                        contributions,
                        entries,
                        known,
                        scratch.blocks,
                        window,
                        to_beat,
                        tolerance,
                    )
                if not size:
                    continue

                condition, values = found[count], source.values[variable]
                reset_condition(
                    condition, index, variable, _zero_if_negligible(score, tolerance), code_count
                )
                condition.blank_side, condition.is_approximate = blank_side, is_approximate
                if is_categorical:
                    _list_groups(condition, codes, values, rows, entries, scratch.groups[:size])
                else:
                    below, above = entries[size - 1], entries[size]
                if mode == BEST:
                    to_beat = score + tolerance
                else:
                    _place_cut(source, condition, rows, below, above)
                    count, code_count = count + 1, code_count + condition.code_count
        if mode == BEST and to_beat > tolerance:
            _place_cut(source, found[count], rows, below, above)
            count, code_count = count + 1, code_count + found[count].code_count
    return count, code_count


@inlined
def _place_cut(source: RowData, condition: Any, rows: Array, below: Any, above: Any) -> None:
    """Set a cut's threshold. That waits for memory, so it is not done for each leader in turn."""
    if not source.is_categorical[condition.variable]:
        condition.other_side = RIGHT
        condition.threshold = threshold_between(
            source.values[condition.variable], rows, below, above
        )


@subroutine
def _zero_if_negligible(score: float, tolerance: float) -> float:
    """Turn a score that is only rounding error into zero."""
    return score if abs(score) > tolerance else 0.0


@subroutine
def reset_condition(
    condition: Any, node: int, variable: int, score: float, first_code: int
) -> None:
    """Start a condition's record, with no threshold, categories or sides yet."""
    condition.node, condition.variable, condition.score = node, variable, score
    condition.threshold, condition.first_code, condition.code_count = math.nan, first_code, 0
    condition.other_side = condition.blank_side = UNKNOWN
    condition.had_blanks, condition.absent_count = False, 0
    condition.is_surrogate = condition.is_imputed = False
    condition.is_approximate = condition.is_manual = condition.continues = False


@subroutine
def _sum_blanks(
    objective: Objective, stats: Array, contributions: Floats, entries: Array, known: int
) -> None:
    """Sum the blanks of a list, which follow its `known` entries, into the stats."""
    for stat in stats:
        stat.left = 0.0
    if known < len(entries):
        sum_run(objective, stats, contributions, entries, known)
    store_blanks(objective, stats)


@subroutine
def _list_groups(
    condition: Any, codes: Integers, values: Floats, rows: Array, entries: Array, groups: Array
) -> None:
    """Write the best side of each group into the condition and its codes."""
    for group in groups:
        # The first category always goes left, so that equal splits look alike.
        side = LEFT if group.best == groups[0].best else RIGHT
        category = values[rows[entries[group.entry] & POSITION]]
        if math.isnan(category):
            condition.blank_side = side
        else:
            codes[condition.first_code + condition.code_count] = 2 * int(category) + side
            condition.code_count += 1


@brief_kernel
def pick_best(nodes: Array, found: Array, totals: Floats, winners: Integers) -> None:
    """Write the index of each node's best candidate to `winners`, which start as -1.

    The total decides, then the candidate's own improvement, and on one variable the lower cut.
    Earlier candidates win the remaining ties.
    """
    for index in range(len(found)):
        candidate = found[index]
        tolerance = TOLERANCE * nodes[candidate.node].impurity
        leader = winners[candidate.node]
        advantage = totals[index] - (totals[leader] if leader >= 0 else 0.0)
        is_lower = False
        if leader >= 0 and abs(advantage) <= tolerance:
            rival = found[leader]
            advantage = candidate.score - rival.score
            is_lower = (
                candidate.variable == rival.variable and candidate.threshold < rival.threshold
            )
        if advantage > tolerance or (is_lower and advantage >= -tolerance):
            winners[candidate.node] = index


@subroutine
def _best_side(
    objective: Objective, stats: Array, has_blanks: bool, side: int
) -> tuple[float, int]:
    """Score `left` with the blanks on `side`, or on the better side if that is UNKNOWN.

    Return the improvement and the side.
    """
    score = improvement(objective, stats)
    if not (has_blanks and objective.learns_blanks) or side == RIGHT:
        return score, side
    for stat in stats:
        stat.left += stat.blank
    on_left = improvement(objective, stats)
    for stat in stats:
        stat.left -= stat.blank
    return (on_left, LEFT) if side == LEFT or on_left > score * (1 + TOLERANCE) else (score, RIGHT)


@kernel
def score_given(
    objective: Objective, work: Work, scratch: Scratch, nodes: Array, splits: Array
) -> None:
    """Score splits that were not searched for. `work.sides` holds the sides of the known rows."""
    for split in splits:
        node = nodes[split.node]
        split.score = 0.0
        if node.stat_count < 2:
            continue
        sides = work.sides[node.start : node.start + node.size]
        contributions = work.contributions[node.start : node.start + node.size]
        stats = scratch.stats[: node.stat_count]
        load_stats(objective, work, stats, node)
        has_blanks = False
        for side in (UNKNOWN, LEFT):
            for position in range(node.size):
                if sides[position] == side:
                    add_row(stats, contributions, position)
                    has_blanks |= side == UNKNOWN
            if side == UNKNOWN:
                store_blanks(objective, stats)
        score, split.blank_side = _best_side(objective, stats, has_blanks, int(split.blank_side))
        split.score = _zero_if_negligible(score, TOLERANCE * node.impurity)


@kernel
def score_every_cut(
    source: RowData, objective: Objective, work: Work, scratch: Scratch, root: Array, curve: Floats
) -> int:
    """Fill two rows with the cuts of the first list and their improvements, and count them."""
    entries, values = work.lists[0], source.values[work.variables[0]]
    stats = scratch.stats[: root[0].stat_count]
    load_stats(objective, work, stats, root[0])
    known = count_known(entries)
    is_impure = root[0].impurity > 0
    if is_impure:
        _sum_blanks(objective, stats, work.contributions, entries, known)
    count, open_side = 0, integer(UNKNOWN)
    for index in range(1, known):
        below, above = entries[index - 1], entries[index]
        if is_impure:
            add_row(stats, work.contributions, below & POSITION)
        if above > below | LOW_HALF:
            curve[0, count] = threshold_between(values, work.rows, below, above)
            curve[1, count] = _best_side(objective, stats, known < len(entries), open_side)[0]
            count += 1
    return count
