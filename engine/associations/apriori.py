"""Apriori: the frequent itemsets, level by level.

Pairs are counted from the baskets. Longer itemsets are counted on bits, one for each basket that
holds the itemset's rarest item, so the bits are few whether the baskets are sparse or dense.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from threading import Lock
from typing import TypeVar

import numpy as np

from ..arrays import Array, Integers
from ..messages import DataError, Message
from ..workers import Workers
from .baskets import Baskets
from .kernels.lattice import LONGEST, Lattice
from .kernels.levels import Level, LevelScratch, grow_level
from .kernels.pairs import STRIDE, Covers, Lists, Ranked, count_pairs, fill_covers, rank_baskets
from .settings import BUDGET

Result = TypeVar("Result")

# Covers beyond this many words are not kept, but made again in parts at each level.
KEPT_WORDS = 2**25
_MOST_SPARE = 2**25
# The least and the most work of one task: in items read from baskets, and in candidates.
_BASKET_TASK = 500_000, 20_000_000
_LEVEL_TASK = 20_000, 50_000


def spans(work: Array, size: int) -> list[tuple[int, int]]:
    """Cut the work into consecutive ranges of about `size` each, leaving out those with none."""
    done = np.cumsum(work, dtype=np.int64)
    if not len(done) or not done[-1]:
        return []
    ends = np.searchsorted(done, [*range(size, done[-1], size), done[-1]]) + 1
    return list(pairwise([0, *dict.fromkeys(ends.tolist())]))


def _extended(array: Array, size: int) -> Array:
    """Return the array as the start of a longer one. Spare room costs no memory until written."""
    room = array.base
    if room is None or len(room) < size:
        room = np.empty(size + min(7 * size, _MOST_SPARE), array.dtype)
        room[: len(array)] = array
    return room[:size]


class Apriori:
    """This is one run of Apriori over the frequent `items`, which come rarest first."""

    def __init__(self, baskets: Baskets, items: Array, min_count: int, workers: Workers) -> None:
        self.min_count = min_count
        self.workers = workers
        self.stop = np.frombuffer(workers.progress.stop_flag, np.uint8)
        self.ranks = len(items)
        self.counts = baskets.counts[items]
        tid_lists, (starts, ends, values) = baskets.tid_lists, baskets.contents
        self.ranked = Ranked(
            Lists(tid_lists.starts[items], tid_lists.ends[items], tid_lists.values),
            np.empty_like(values),
            Lists(starts, starts.copy(), np.empty(len(values) + STRIDE, np.uint32)),
        )
        self.work = np.zeros(self.ranks, np.int64)
        rank_baskets(self.ranked, self.work, self.stop)
        # The most that 64 baskets can hold.
        self._gathered = min(64 * int((ends - starts).max()), len(values)) + STRIDE
        self.lattice = Lattice(
            length=np.zeros(1, np.uint8),
            last=np.zeros(1, np.int32),
            baskets=np.array([len(baskets)], np.int32),
            first_child=np.ones(2, np.int32),
            subsets=np.zeros(0, np.int32),
            subsets_base=np.zeros(LONGEST, np.int64),
        )
        # Where each level starts, and where the last one ends.
        self.levels = [0, 1]
        self._found = 0
        self._lock = Lock()
        self._covers: tuple[tuple[int, int], Covers] | None = None

    def run(self, max_length: int | None, *, one_more: bool) -> Lattice:
        """Find the frequent itemsets. With `one_more`, go one level beyond the maximum length."""
        self._beyond = int(one_more)
        levels = (max_length or LONGEST) + self._beyond
        self._count_against_budget(self.ranks)
        singles = Level(np.arange(self.ranks), self.counts, np.zeros((self.ranks, 1), np.int32))
        self._append([singles], np.array([self.ranks]))
        while self.levels[-1] > self.levels[-2] and self._length <= levels:
            self._append(*(self._pairs() if self._length == 2 else self._longer()))
        self.workers.progress.check()
        return self.lattice

    @property
    def _length(self) -> int:
        """Return the length of the itemsets that are being looked for."""
        return len(self.levels) - 1

    def _count_against_budget(self, found: int) -> None:
        """Add to the number of itemsets found, and refuse to go past the budget."""
        with self._lock:
            self._found += found
        if self._found > BUDGET:
            raise DataError(
                "There are more than {budget:,} frequent itemsets. Raise the minimum support, "
                "or set the maximum length to {length} or less.",
                budget=BUDGET,
                length=max(1, self._length - 1 - self._beyond),
            )

    def _in_tasks(
        self, task: Callable[[int, int], Result], work: Array, limits: tuple[int, int]
    ) -> list[Result]:
        """Call `task(first, end)` on all cores, for ranges that share the work evenly."""
        size = min(max(int(work.sum()) // (4 * self.workers.count), limits[0]), limits[1])

        def run(span: tuple[int, int]) -> Result:
            stage = Message(
                "Itemsets of length {length}; {found:,} so far",
                length=self._length,
                found=self._found,
            )
            self.workers.progress.report(stage, span[0] / len(work))
            return task(*span)

        results = self.workers.map(run, spans(work, size))
        self.workers.progress.check()
        return results

    def _append(self, parts: list[Level], children: Array) -> None:
        """Add a level. `children` says how many of it belong to each itemset of the one before."""
        lattice, length = self.lattice, self._length
        parents, first = self.levels[-2:]
        end = first + int(children.sum())
        lattice.subsets_base[length] = len(lattice.subsets) - first * length
        lattice = self.lattice = Lattice(
            length=_extended(lattice.length, end),
            last=_extended(lattice.last, end),
            baskets=_extended(lattice.baskets, end),
            first_child=_extended(lattice.first_child, end + 1),
            subsets=_extended(lattice.subsets, lattice.subsets_base[length] + end * length),
            subsets_base=lattice.subsets_base,
        )
        lattice.length[first:] = length
        lattice.first_child[parents + 1 : first + 1] = first + np.cumsum(children)
        lattice.first_child[first:] = end
        self.levels.append(end)
        if parts:
            whole = Level(lattice.last[first:], lattice.baskets[first:], self._last_subsets())
            for pieces, place in zip(zip(*parts, strict=True), whole, strict=True):
                np.concatenate(pieces, out=place)

    def _last_subsets(self) -> Array:
        """Return a row of subsets for each itemset of the last level."""
        length = self._length - 1
        start = self.lattice.subsets_base[length] + self.levels[-2] * length
        return self.lattice.subsets[start:].reshape(-1, length)

    def _pairs(self) -> tuple[list[Level], Array]:
        """Find the frequent pairs, and how many of them are children of each item."""
        most = np.minimum(self.work // self.min_count, np.arange(self.ranks)[::-1])
        children = np.zeros(self.ranks, np.int64)

        def count(first: int, end: int) -> Level:
            scratch = np.zeros((2, self.ranks + 1), np.uint32), np.empty(self._gathered, np.uint32)
            found = np.empty((min(most[first:end].sum(), BUDGET + self.ranks), 3), np.int32)
            total = count_pairs(
                self.ranked, first, end, self.min_count, BUDGET, *scratch, found, self.stop
            )
            self._count_against_budget(total)
            root, partner, _ = found[:total].T
            order = np.argsort(root.astype(np.int64) * self.ranks + partner)
            root, partner, baskets = found[order].T
            children[first:end] = np.bincount(root - first, minlength=end - first)
            return Level(partner, baskets, np.column_stack([partner + 1, root + 1]))

        # Putting a pair in order costs about as much as reading twenty items.
        return self._in_tasks(count, self.work + 20 * most, _BASKET_TASK), children

    def _longer(self) -> tuple[list[Level], Array]:
        """Find the next level beyond the pairs, and how many children each parent has."""
        first, end = self.levels[-2:]
        parents = self._last_subsets()[:, -1]
        joins = self.lattice.first_child[1:].take(parents) - np.arange(first + 1, end + 1)
        children = np.zeros(end - first, np.int32)
        parts: list[Level] = []
        for covers, low, high in self._covered_ranges(joins):
            grow = partial(self._grow, covers, first + low, joins[low:high], children[low:high])
            parts += self._in_tasks(grow, joins[low:high], _LEVEL_TASK)
        return parts, children

    def _grow(
        self, covers: Covers, offset: int, joins: Array, children: Array, first: int, end: int
    ) -> Level:
        """Find the frequent children of one range of the last level."""
        most, length = int(joins[first:end].sum()), self._length
        last, baskets = np.empty((2, most), np.int32)
        found = Level(last, baskets, np.empty((most, length), np.int32))
        path, subset, cursor = np.zeros((3, length), np.int64)
        bits = np.empty((length, covers.words.max()), np.uint64)
        scratch = LevelScratch(path, bits, np.empty(self.ranks, np.int64), subset, cursor)
        total = grow_level(
            self.lattice,
            covers,
            offset + first,
            offset + end,
            self.min_count,
            scratch,
            found,
            children[first:end],
            self.stop,
        )
        self._count_against_budget(total)
        # A copy lets go of the room that was not needed.
        return Level(
            *(part[:total].copy() if total < most // 2 else part[:total] for part in found)
        )

    def _covered_ranges(self, joins: Array) -> Iterator[tuple[Covers, int, int]]:
        """Yield ranges of the last level, each with the covers of its roots. One is usual."""
        first_child = self.lattice.first_child
        pairs = np.diff(first_child[1 : self.ranks + 2])
        words = np.where(pairs > 1, (self.counts + 63) // 64, 0)
        for roots in spans(pairs * words, KEPT_WORDS):
            low, high = roots[0] + 1, roots[1] + 1
            for _ in range(self._length - 2):
                low, high = int(first_child[low]), int(first_child[high])
            low, high = low - self.levels[-2], high - self.levels[-2]
            if joins[low:high].any():
                if self._covers is None or self._covers[0] != roots:
                    self._covers = roots, self._make_covers(pairs, words, *roots)
                yield self._covers[1], low, high

    def _make_covers(self, pairs: Array, words: Integers, low: int, high: int) -> Covers:
        """Make the covers of the pairs whose roots are `low` to `high`."""
        sizes = pairs * words
        starts = np.cumsum(sizes) - sizes
        covers = Covers(starts - starts[low], words, np.empty(sizes[low:high].sum(), np.uint64))

        def fill(first: int, end: int) -> None:
            scratch = np.empty(self.ranks, np.uint64), np.empty(self._gathered, np.uint32)
            fill_covers(
                self.ranked, self.lattice, covers, low + first, low + end, *scratch, self.stop
            )

        self._in_tasks(fill, (self.work * (words > 0))[low:high], _BASKET_TASK)
        return covers
