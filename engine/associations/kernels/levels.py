"""One level of Apriori beyond the pairs: join, prune and count."""

from typing import NamedTuple

import numpy as np

from ...arrays import Array, Integers
from ...compiling import kernel, subroutine
from .lattice import Lattice, signed, without
from .pairs import Covers


class Level(NamedTuple):
    """These are new itemsets, as the Lattice will hold them. `subsets` has a row for each."""

    last: Array
    baskets: Array
    subsets: Array


class LevelScratch(NamedTuple):
    """Each task has one of these to work in."""

    # By length, the itemset whose cover was last made, and that cover.
    path: Integers
    path_bits: Array
    # By rank, where the cover of its pair with the present root starts.
    pair_starts: Integers
    # By position, a subset of the itemset in hand, and how far its children have been read.
    subset: Integers
    cursor: Integers


@subroutine
def count_bits(word: np.uint64) -> int:
    """Count the bits that are set in a word."""
    # LLVM knows this idiom, and puts the processor's own instruction in its place.
    word -= (word >> np.uint64(1)) & np.uint64(0x5555555555555555)
    pairs = np.uint64(0x3333333333333333)
    word = (word & pairs) + ((word >> np.uint64(2)) & pairs)
    word = (word + (word >> np.uint64(4))) & np.uint64(0x0F0F0F0F0F0F0F0F)
    return signed((word * np.uint64(0x0101010101010101)) >> np.uint64(56))


@subroutine
def _cover(
    lattice: Lattice, covers: Covers, itemset: int, length: int, scratch: LevelScratch
) -> None:
    """Make the bits of the baskets that hold an itemset. Neighbours share most of the path."""
    path, known = scratch.path, length
    while known and path[known] != itemset:
        path[known] = itemset
        itemset = without(lattice, itemset, known, known - 1)
        known -= 1
    root = path[1] - 1
    words = covers.words[root]
    if known == 0:
        first_pair = lattice.first_child[root + 1]
        for index in range(lattice.first_child[root + 2] - first_pair):
            partner = lattice.last[first_pair + index]
            scratch.pair_starts[partner] = covers.starts[root] + index * words
    for step in range(max(known + 1, 2), length + 1):
        pair = covers.bits[scratch.pair_starts[lattice.last[path[step]]] :]
        shorter = scratch.path_bits[step - 1] if step > 2 else pair
        longer = scratch.path_bits[step]
        for word in range(words):
            longer[word] = shorter[word] & pair[word]


@kernel
def grow_level(
    lattice: Lattice,
    covers: Covers,
    first: int,
    end: int,
    min_count: int,
    scratch: LevelScratch,
    found: Level,
    children: Array,
    stop: Array,
) -> int:
    """Find the frequent children of itemsets `first` to `end`, and how many each one has."""
    last, baskets, first_child = lattice.last, lattice.baskets, lattice.first_child
    subset, cursor = scratch.subset, scratch.cursor
    length = signed(lattice.length[first])
    cover = scratch.path_bits[length]
    total = 0
    for itemset in range(first, end):
        parent = without(lattice, itemset, length, length - 1)
        if itemset + 1 == first_child[parent + 1]:
            continue
        for position in range(length - 1):
            subset[position] = without(lattice, itemset, length, position)
            cursor[position] = first_child[subset[position]]
        before = total
        # The join: with each later child of the same parent.
        for sibling in range(itemset + 1, first_child[parent + 1]):
            rank = last[np.uint64(sibling)]
            # An item that always comes with a subset comes with the whole: no need to count.
            implied = baskets[np.uint64(sibling)] == baskets[parent]
            # The pruning: each of the candidate's other subsets must be frequent too.
            for position in range(length - 1):
                shorter = np.uint64(subset[position])
                at, limit = cursor[position], first_child[shorter + np.uint64(1)]
                while at < limit and last[np.uint64(at)] < rank:
                    at += 1
                cursor[position] = at
                if at == limit or last[np.uint64(at)] != rank:
                    break
                implied |= baskets[np.uint64(at)] == baskets[shorter]
            else:
                if implied:
                    count = signed(baskets[itemset])
                elif baskets[itemset] == baskets[parent]:
                    count = signed(baskets[sibling])
                else:
                    if scratch.path[length] != itemset:
                        _cover(lattice, covers, itemset, length, scratch)
                    pair = covers.bits[scratch.pair_starts[rank] :]
                    count = 0
                    for word in range(covers.words[scratch.path[1] - 1]):
                        count += count_bits(cover[word] & pair[word])
                if count >= min_count:
                    found.last[total], found.baskets[total] = rank, count
                    subsets = found.subsets[total]
                    for position in range(length - 1):
                        subsets[position] = cursor[position]
                    subsets[length - 1], subsets[length] = sibling, itemset
                    total += 1
        children[itemset - first] = total - before
        if stop[0]:
            break
    return total
