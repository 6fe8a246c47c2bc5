"""Parting each itemset into the two sides of its rules.

A side is a mask, with a bit for each position in the itemset.
"""

from typing import NamedTuple

import numpy as np

from ...arrays import Array, Flags, Floats, Integers
from ...compiling import kernel, subroutine
from .lattice import Lattice, child, list_ranks, signed, without
from .levels import count_bits

# Rows of Constraints.matches.
IF_LACKS, THEN_LACKS, FIRST_IF_HAS = 0, 1, 2


class Constraints(NamedTuple):
    """A rule must meet all of these to be listed."""

    # The least confidence, as a fraction.
    hits: int
    out_of: int
    min_lift: float
    max_consequent: int
    drop_redundant: bool
    # The standard errors by which a rule must then be more confident than each simpler one.
    margin: float
    # By itemset, whether it gives rules.
    chosen: Flags
    # [row, rank]: the items barred from each side; then a row for each pattern that the if side
    # must match; and from `first_then_has` on, likewise for the then side.
    matches: Flags
    first_then_has: int


class Stacks(NamedTuple):
    """Each task has one of these to work in, in place of recursion."""

    ranks: Array
    # For each row of Constraints.matches, the positions that match.
    masks: Integers
    # The rules still to extend, and those still to shorten. Four numbers each.
    longer: Integers
    shorter: Integers


@subroutine
def _lift(lattice: Lattice, whole: int, antecedent: int, consequent: int) -> float:
    baskets = lattice.baskets
    by_chance = signed(baskets[antecedent]) * signed(baskets[consequent])
    return signed(baskets[whole]) * signed(baskets[0]) / by_chance


@subroutine
def _meets_all(masks: Integers, side: int) -> bool:
    """Tell whether a side holds at least one position of every mask."""
    for mask in masks:  # noqa: SIM110 (Numba has no generator expressions)
        if not mask & side:
            return False
    return True


@subroutine
def _beats(hits: int, out_of: int, all_hits: int, all_out_of: int, margin: float) -> bool:
    """Tell whether a rule is more confident than a simpler one, by so many standard errors.

    Its baskets are some of the simpler rule's, so by chance its hits would be hypergeometric.
    """
    excess = hits * all_out_of - all_hits * out_of
    if excess <= 0:
        return False
    spread = float(out_of) * (all_out_of - out_of) * all_hits * (all_out_of - all_hits)
    return float(excess) ** 2 * (all_out_of - 1) > margin**2 * spread


@subroutine
def _is_redundant(
    lattice: Lattice,
    constraints: Constraints,
    stacks: Stacks,
    whole: int,
    antecedent: int,
    consequent: int,
    then_side: int,
) -> bool:
    """Tell whether a rule with a shorter if side meets the constraints, and is not beaten."""
    hits, out_of = signed(lattice.baskets[whole]), signed(lattice.baskets[antecedent])
    length = signed(lattice.length[whole])
    required = stacks.masks[FIRST_IF_HAS : constraints.first_then_has]
    stack, height = stacks.shorter, 1
    stack[0] = whole, antecedent, (1 << length) - 1 - then_side, length
    while height:
        height -= 1
        whole, antecedent, if_side, below = stack[height]
        if lattice.length[antecedent] == 1:
            continue
        # Items go from the last to the first, so that those which remain keep their positions.
        for position in range(below):
            rest = if_side & ~(1 << position)
            if rest == if_side or not _meets_all(required, rest):
                continue
            place = count_bits(np.uint64(if_side & ((1 << position) - 1)))
            fewer = without(lattice, antecedent, signed(lattice.length[antecedent]), place)
            smaller = without(lattice, whole, signed(lattice.length[whole]), position)
            its_hits, its_out_of = signed(lattice.baskets[smaller]), signed(lattice.baskets[fewer])
            if (
                constraints.chosen[smaller]
                and not _beats(hits, out_of, its_hits, its_out_of, constraints.margin)
                and its_hits * constraints.out_of >= constraints.hits * its_out_of
                and _lift(lattice, smaller, fewer, consequent) >= constraints.min_lift
            ):
                return True
            stack[height] = smaller, fewer, rest, position
            height += 1
    return False


@kernel
def find_rules(
    lattice: Lattice,
    constraints: Constraints,
    itemsets: Array,
    stacks: Stacks,
    found: Array,
    highest: Floats,
    stop: Array,
) -> int:
    """Write the rules to rows of `found`, each as three itemsets: the whole, if and then.

    `highest` gets the best confidence, and the best lift of the rules that are confident enough.
    """
    baskets, masks, stack = lattice.baskets, stacks.masks, stacks.longer
    if_has, then_has = (
        masks[FIRST_IF_HAS : constraints.first_then_has],
        masks[constraints.first_then_has :],
    )
    total = 0
    for index in range(len(itemsets)):
        whole = signed(itemsets[index])
        length, hits = signed(lattice.length[whole]), signed(baskets[whole])
        list_ranks(lattice, whole, stacks.ranks)
        for row in range(len(masks)):
            masks[row] = 0
            for position in range(length):
                masks[row] |= signed(constraints.matches[row, stacks.ranks[position]]) << position
        if not _meets_all(masks[FIRST_IF_HAS:], -1):
            continue
        stack[0] = whole, 0, 0, 0
        height = 1
        while height:
            if stop[0]:
                return total
            height -= 1
            antecedent_before, consequent_before, moved_side, first = stack[height]
            moved = signed(lattice.length[consequent_before])
            for position in range(first, length):
                then_side = moved_side | (1 << position)
                if then_side & masks[THEN_LACKS] or not _meets_all(if_has, ~then_side):
                    continue
                antecedent = without(lattice, antecedent_before, length - moved, position - moved)
                fits = _meets_all(then_has, then_side) and not masks[IF_LACKS] & ~then_side
                if fits:
                    highest[0] = max(highest[0], hits / baskets[antecedent])
                # Moving more items to the then side never raises the confidence.
                if hits * constraints.out_of < constraints.hits * baskets[antecedent]:
                    continue
                consequent = child(lattice, consequent_before, signed(stacks.ranks[position]))
                if moved + 1 < min(constraints.max_consequent, length - 1):
                    stack[height] = antecedent, consequent, then_side, position + 1
                    height += 1
                if not fits:
                    continue
                lift = _lift(lattice, whole, antecedent, consequent)
                highest[1] = max(highest[1], lift)
                if lift < constraints.min_lift or (
                    constraints.drop_redundant
                    and _is_redundant(
                        lattice, constraints, stacks, whole, antecedent, consequent, then_side
                    )
                ):
                    continue
                found[total, 0], found[total, 1], found[total, 2] = whole, antecedent, consequent
                total += 1
    return total
