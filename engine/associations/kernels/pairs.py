"""The passes over the baskets: to index them, to count pairs, and to turn pairs into bits.

Indexes are unsigned where it matters, which spares Numba's test for negative ones.
"""

from typing import NamedTuple

import numpy as np

from ...arrays import Array, Integers
from ...compiling import kernel, subroutine
from .lattice import Lattice, signed

STRIDE = 12


class Lists(NamedTuple):
    """List i is values[starts[i]:ends[i]]. The values are uint32."""

    starts: Integers
    ends: Integers
    values: Array


@kernel
def count_codes(codes: Array, uses: Integers) -> None:
    """Count the uses of each code. Those of -1 come last."""
    for code in codes:
        uses[code] += 1


@kernel
def index_baskets(
    codes: Array, item_of_code: Array, baskets: Lists, tid_lists: Lists, stop: Array
) -> None:
    """List the items of each basket, and append the basket, once, to the lists of those items.

    The baskets come with their ends among the codes. A code whose item is -1 is left out.
    """
    first = filled = 0
    for basket in range(len(baskets.starts)):
        baskets.starts[basket] = filled
        for code in codes[first : baskets.ends[basket]]:
            if item_of_code[code] >= 0:
                item = baskets.values[np.uint64(filled)] = np.uint32(item_of_code[code])
                filled += 1
                end = tid_lists.ends[item]
                if end == tid_lists.starts[item] or tid_lists.values[np.uint64(end - 1)] != basket:
                    tid_lists.values[np.uint64(end)] = basket
                    tid_lists.ends[item] = end + 1
        first, baskets.ends[basket] = baskets.ends[basket], filled
        if stop[0]:
            return


class Ranked(NamedTuple):
    """This holds the frequent items of each basket as ranks, the commonest first."""

    # By rank, its baskets; and beside each of those, how far down that basket the rank stands.
    tid_lists: Lists
    depths: Array
    # After the last value there is room for a STRIDE more.
    baskets: Lists


@kernel
def rank_baskets(ranked: Ranked, work: Integers, stop: Array) -> None:
    """Fill the baskets, which begin empty. `work` gets the items that stand before each rank."""
    tid_lists, baskets = ranked.tid_lists, ranked.baskets
    for rank in range(len(work) - 1, -1, -1):
        before = 0
        for entry in range(tid_lists.starts[rank], tid_lists.ends[rank]):
            basket = tid_lists.values[np.uint64(entry)]
            end = baskets.ends[basket]
            depth = end - baskets.starts[basket]
            baskets.values[np.uint64(end)] = rank
            baskets.ends[basket] = end + 1
            ranked.depths[np.uint64(entry)] = depth
            before += depth
        work[rank] = before
        if stop[0]:
            return


@subroutine
def _gather(ranked: Ranked, root: int, block: int, gathered: Array) -> int:
    """Put 64 of the root's baskets end to end, each down to the root, and return the length.

    Copying whole strides, and then reading one long run, spares the processor a wrong guess at the
    end of every basket.
    """
    first, length = ranked.tid_lists.starts[root] + 64 * block, 0
    for entry in range(first, min(first + 64, ranked.tid_lists.ends[root])):
        start = ranked.baskets.starts[ranked.tid_lists.values[np.uint64(entry)]]
        size = signed(ranked.depths[np.uint64(entry)]) + 1
        done = 0
        while done < size:
            source, target = np.uint64(start + done), np.uint64(length + done)
            for step in range(STRIDE):
                offset = np.uint64(step)
                gathered[target + offset] = ranked.baskets.values[source + offset]
            done += STRIDE
        length += size
    return length


@kernel
def count_pairs(
    ranked: Ranked,
    first_root: int,
    end_root: int,
    min_count: int,
    budget: int,
    scratch: Array,
    gathered: Array,
    found: Array,
    stop: Array,
) -> int:
    """Write the frequent pairs of these roots to rows of `found`: root, partner, baskets.

    It ends with the root that passes the budget. `scratch` is two rows of zeros, each with one
    more than there are ranks.
    """
    tally, met = scratch[0], scratch[1]
    total = 0
    for root in range(first_root, end_root):
        partners = 0
        for block in range(
            (ranked.tid_lists.ends[root] - ranked.tid_lists.starts[root] + 63) // 64
        ):
            for partner in gathered[: _gather(ranked, root, block, gathered)]:
                met[np.uint64(partners)] = partner
                partners += tally[partner] == 0
                tally[partner] += 1
            if stop[0]:
                return total
        for rank in met[:partners]:
            if tally[rank] >= min_count and rank != root:
                found[total, 0], found[total, 1], found[total, 2] = root, rank, tally[rank]
                total += 1
            tally[rank] = 0
        if total > budget:
            break
    return total


class Covers(NamedTuple):
    """A frequent pair's cover has a bit for each basket of its root, set if it holds the partner.

    A root's pairs take `words[root]` uint64 each, from bits[starts[root]] on.
    """

    starts: Integers
    words: Integers
    bits: Array


@kernel
def fill_covers(
    ranked: Ranked,
    lattice: Lattice,
    covers: Covers,
    first_root: int,
    end_root: int,
    word_of: Array,
    gathered: Array,
    stop: Array,
) -> None:
    """Fill in the covers of the frequent pairs of these roots.

    `word_of` is scratch: a uint64 for every rank, which takes 64 baskets at a time.
    """
    for root in range(first_root, end_root):
        partners = lattice.last[lattice.first_child[root + 1] : lattice.first_child[root + 2]]
        words = covers.words[root]
        for word in range(words):
            for partner in partners:
                word_of[partner] = 0
            bit = np.uint64(1)
            for rank in gathered[: _gather(ranked, root, word, gathered)]:
                word_of[rank] |= bit
                bit <<= np.uint64(rank == root)
            for index in range(len(partners)):
                covers.bits[covers.starts[root] + index * words + word] = word_of[partners[index]]
            if stop[0]:
                return
