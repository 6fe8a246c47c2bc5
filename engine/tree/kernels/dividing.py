"""Turning a split node's span into the spans of its children."""

import numpy as np

from ...arrays import Array, Integers
from ...compiling import inlined, kernel, subroutine
from .prefetching import LARGE_NODE, prefetch
from .records import LEFT, ONE, POSITION, ZERO, Objective, RowData, Scratch, Work, integer
from .routing import find_sides, part_rows
from .statistics import is_constant, sum_node


@kernel
def divide_nodes(
    source: RowData,
    objective: Objective,
    work: Work,
    into: Work,
    scratch: Scratch,
    nodes: Array,
    conditions: Array,
    codes: Integers,
    firsts: Integers,
    seed: int,
    parents: Array,
    children: Array,
) -> None:
    """Part the rows of split nodes, in three steps of which any may have nothing to do.

    The splits at `firsts` give their nodes' rows a side, the `parents` are parted by those sides,
    and the `children` are summed. One call spares threads two waits for the GIL. `into` may be
    `work`.
    """
    for first in firsts:
        node = nodes[conditions[first].node]
        start, stop = node.start, node.start + node.size
        rows, sides = work.rows[start:stop], work.sides[start:stop]
        had_blanks = find_sides(source, scratch, conditions, codes, first, rows, sides, seed)
        conditions[first].had_blanks = had_blanks
    _divide_rows(work, into, parents, children)
    for child in children:
        sum_node(source, objective, into, scratch, child)


@subroutine
def divide_node(
    source: RowData,
    objective: Objective,
    work: Work,
    scratch: Scratch,
    parent: Array,
    split: Array,
    codes: Integers,
    children: Array,
) -> None:
    """Take the same three steps for one parent, under a split that draws no sides."""
    start, stop = parent[0].start, parent[0].start + parent[0].size
    rows, sides, zero = work.rows[start:stop], work.sides[start:stop], integer(0)
    split[0].had_blanks = find_sides(source, scratch, split, codes, zero, rows, sides, zero)
    _divide_rows(work, work, parent, children)
    for child in children:
        sum_node(source, objective, work, scratch, child)


@inlined
def _divide_rows(work: Work, into: Work, parents: Array, children: Array) -> None:
    """Part each parent's rows by their sides, and note each row's new position in `moves`."""
    for index in range(len(parents)):
        parent = parents[index]
        start, stop = parent.start, parent.start + parent.size
        sides, moves = work.sides[start:stop], into.moves[start:stop]
        count = part_rows(work.rows[start:stop], sides, into.rows[start:stop], moves)
        left = right = 0
        for position in range(len(sides)):
            goes_left = int(sides[position] == LEFT)
            moves[position] = 2 * (right + goes_left * (left - right)) + goes_left
            left, right = left + goes_left, right + 1 - goes_left
        first, second = children[2 * index], children[2 * index + 1]
        first.start, first.size = start, count
        second.start, second.size = start + count, parent.size - count
        first.levels = second.levels = parent.levels - 1


@kernel
def divide_lists(
    work: Work,
    into: Work,
    parents: Array,
    tile: tuple[int, int, int, int],
    spare: Array,
    is_copy: bool,
) -> None:
    """Let Python call `part_lists`."""
    part_lists(work, into, parents, tile, spare, is_copy)


@subroutine
def part_lists(
    work: Work,
    into: Work,
    parents: Array,
    tile: tuple[int, int, int, int],
    spare: Array,
    is_copy: bool,
) -> None:
    """Part the lists as the rows were, keeping their order. No list is ever sorted again."""
    for index in range(tile[0], tile[1]):
        start, stop = parents[index].start, parents[index].start + parents[index].size
        moves = into.moves[start:stop]
        for column in range(tile[2], tile[3] if stop > start else 0):
            entries, parted = work.lists[column, start:stop], into.lists[column, start:stop]
            if is_constant(entries):
                for place in range(len(entries) if is_copy else 0):
                    parted[place] = entries[place]
                continue
            left = right = ZERO
            for place in range(len(entries)):
                if len(entries) > LARGE_NODE:
                    prefetch(moves, entries, place)
                entry = entries[place]
                move = np.uint64(moves[entry & POSITION])
                parted[left] = spare[right] = entry & ~POSITION | move >> ONE
                left, right = left + (move & ONE), right + ONE - (move & ONE)
            tail = parted[left:]
            for place in range(len(tail)):
                tail[place] = spare[place]
