"""Sorting each variable once, into its list.

Most real columns hold codes, small whole numbers or a few decimals, and are sorted by counting.
NumPy sorts the others. It sorts plain integers several times faster than it sorts indices by value.
So a value's leading bits and its position share one integer, and ties in those bits are settled
afterwards.
"""

import math

import numpy as np

from ...arrays import Array, Flags, Floats, Integers
from ...compiling import kernel, subroutine
from .records import BLANK_RANK, FLAG_BIT, HALF, ONE, POSITION, ZERO

SIGN = np.uint64(1 << 63)
ALL_ONES = np.uint64(2**64 - 1)
# What `start_lists` made of a list: its entries, or keys that hold all or only some of its bits.
COUNTED, WHOLE_KEYS, LOSSY_KEYS = range(3)
# Values are counted as whole numbers of one of these parts of 1.
SCALES = (1.0, 10.0, 100.0, 1000.0)


@subroutine
def sortable_bits(value: float) -> np.uint64:
    """Return an integer that sorts as the value does, with blanks last."""
    if math.isnan(value):
        return ALL_ONES
    # Signs come at random, so they get no branch. Adding zero turns -0.0 into 0.0.
    bits = np.float64(value + 0.0).view(np.uint64)
    negative = bits >> np.uint64(63)
    return (bits ^ (ZERO - negative | SIGN)) + negative


@subroutine
def position_mask(count: int) -> np.uint64:
    """Return a mask of enough low bits to hold any position among `count` rows."""
    mask = ONE
    while mask < np.uint64(count):
        mask = mask << ONE | ONE
    return mask


@subroutine
def shell_sort(keys: Array) -> None:
    """Sort a short array in place. Numba's own sort allocates, which a kernel cannot."""
    gap = 1
    while gap * 4 < len(keys):
        gap = gap * 9 // 4 + 2
    while gap:
        for index in range(gap, len(keys)):
            key, place = keys[index], index
            while place >= gap and keys[place - gap] > key:
                keys[place] = keys[place - gap]
                place -= gap
            keys[place] = key
        gap = (gap * 4 - 5) // 9 if gap > 4 else min(gap - 1, 1)


@kernel
def start_lists(
    values: Floats,
    variables: Integers,
    rows: Array,
    lists: Array,
    states: Integers,
    flags: Flags,
    slots: Array,
    counts: Array,
) -> None:
    """Sort each list by counting, or else fill it with keys to be sorted. `states` says which.

    `slots` has a place for each row. `counts` holds zeros, and its length limits what is counted.
    """
    for index in range(len(variables)):
        column, keys = values[variables[index]], lists[index]
        for scale in SCALES:
            low, high = _find_slots(column, rows, scale, slots, len(counts) // 2)
            if low >= 0:
                _sort_by_counting(slots, low, high, counts, flags, keys)
                states[index] = COUNTED
                break
        else:
            states[index] = LOSSY_KEYS if _pack_keys(column, rows, keys) else WHOLE_KEYS


@subroutine
def _find_slots(
    column: Floats, rows: Array, scale: float, slots: Array, middle: int
) -> tuple[int, int]:
    """Give each row the slot `middle` + `scale` * its value, and the blanks slot 0.

    Return the lowest and the highest slot of a value, or -1 if some value has no slot of its own.
    """
    low = high = middle
    for position in range(len(rows)):
        value = column[rows[position]]
        steps = np.rint(value * scale)
        is_blank = math.isnan(value)
        if not is_blank and (abs(steps) >= middle or steps / scale != value):
            return -1, -1
        slot = middle + int(0.0 if is_blank else steps)
        slots[position] = 0 if is_blank else slot
        low, high = min(low, slot), max(high, slot)
    return low, high


@subroutine
def _sort_by_counting(
    slots: Array, low: int, high: int, counts: Array, flags: Flags, entries: Array
) -> None:
    """Write the entries in the order of their slots, which serve as ranks. Clear `counts` again."""
    for slot in slots:
        counts[slot] += 1
    used, before = counts[low : high + 1], 0
    for slot in range(len(used)):
        used[slot], before = before, before + used[slot]
    counts[0] = before
    for position in range(len(slots)):
        slot = slots[position]
        rank = np.uint64(slot) if slot else BLANK_RANK
        flag = np.uint64(flags[position]) << FLAG_BIT
        entries[counts[slot]] = rank << HALF | flag | np.uint64(position)
        counts[slot] += 1
    counts[0] = 0
    for slot in range(len(used)):
        used[slot] = 0


@subroutine
def _pack_keys(column: Floats, rows: Array, keys: Array) -> bool:
    """Pack each value's leading bits with its position, and tell whether any bits were dropped."""
    mask, lost = position_mask(len(rows)), ZERO
    for position in range(len(rows)):
        bits = sortable_bits(column[rows[position]])
        lost |= bits & mask if bits != ALL_ONES else ZERO
        keys[position] = bits & ~mask | np.uint64(position)
    return bool(lost != ZERO)


@kernel
def rank_keys(
    values: Floats, variables: Integers, rows: Array, lists: Array, states: Integers, flags: Flags
) -> None:
    """Turn sorted keys into entries."""
    mask, count = position_mask(len(rows)), np.uint64(len(rows))
    for index in range(len(variables)):
        if states[index] == COUNTED:
            continue
        column, keys = values[variables[index]], lists[index]
        start = rank = ZERO
        while start < count:
            leading, stop = keys[start] | mask, start + ONE
            while stop < count and keys[stop] <= leading:
                stop += ONE
            if leading == ALL_ONES:
                rank = BLANK_RANK
            elif states[index] == LOSSY_KEYS and stop > start + ONE:
                rank, start = _settle_ties(column, rows, keys[start:stop], mask, rank), stop
            while start < stop:
                keys[start] = rank << HALF | keys[start] & mask
                start += ONE
            rank += ONE
        for place in range(len(keys)):
            keys[place] |= np.uint64(flags[keys[place] & POSITION]) << FLAG_BIT


@subroutine
def _settle_ties(
    column: Floats, rows: Array, keys: Array, mask: np.uint64, rank: np.uint64
) -> np.uint64:
    """Order keys by the bits that were dropped, rank them from `rank`, and return the last."""
    is_sorted = True
    for index in range(len(keys)):
        position = keys[index] & mask
        keys[index] = (sortable_bits(column[rows[position]]) & mask) << HALF | position
        is_sorted &= index == 0 or keys[index - 1] < keys[index]
    if not is_sorted:
        shell_sort(keys)
    previous = keys[0] >> HALF
    for index in range(len(keys)):
        rank += np.uint64(keys[index] >> HALF != previous)
        previous = keys[index] >> HALF
        keys[index] = rank << HALF | keys[index] & POSITION
    return rank
