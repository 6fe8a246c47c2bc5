"""Which rows are in which node."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...arrays import Array, Floats, Integers
from ...data.variables import Variable
from ...workers import Workers
from ..kernels.routing import route_rows
from ..training.dataset import Dataset
from .shape import Shape

# This many rows stay in the processor's cache on their way through the tree.
BLOCK_ROWS = 25_000
_NO_TARGET, _NOTHING, _NO_ROWS = Variable("", "numeric"), np.empty(0), np.empty(0, np.int64)


@dataclass(frozen=True)
class Placement:
    """The rows of node i are `rows[start[i] : start[i] + size[i]]`."""

    rows: Array
    start: Integers
    size: Integers

    def rows_in(self, node: int) -> Integers:
        """List a node's rows, in the order of the data."""
        return np.sort(self.rows[self.start[node] :][: self.size[node]]).astype(np.int64)

    def leaf_of_rows(self, shape: Shape) -> Integers:
        """Give each row's leaf. The placement must be of all rows of a dataset."""
        leaf = np.empty(len(self.rows), np.int64)
        leaf[self.rows] = np.repeat(shape.leaves, self.size[shape.leaves])
        return leaf


def place(
    shape: Shape, data: Dataset, rows: Integers | None = None, training_seed: int = -1
) -> Placement:
    """Route rows. With the seed, they are training rows, whose imputed blanks draw as they did."""
    order = np.arange(len(data), dtype=np.uint32) if rows is None else rows.astype(np.uint32)
    return Placement(order, *_route(shape, data, order, training_seed, _NO_ROWS))


def _route(shape: Shape, data: Dataset, order: Array, seed: int, leaves: Integers) -> Integers:
    """Call `route_rows`, and return the spans."""
    spans = np.empty((2, len(shape)), np.int64)
    route_rows(
        data.source,
        data.new_scratch(),
        *shape.conditions,
        shape.end,
        shape.first_condition,
        order,
        np.empty_like(order),
        np.empty(len(order), np.uint8),
        spans,
        int(seed),
        leaves,
    )
    return spans


def used_variables(shape: Shape) -> Integers:
    return np.unique(shape.conditions.records["variable"])


def locate(
    shape: Shape,
    variables: Sequence[Variable],
    columns: Sequence[Floats],
    row_count: int,
    workers: Workers,
) -> Integers:
    """Find the leaf of each row. The variables and columns are those of `used_variables`."""
    narrow, leaf = shape.narrowed, np.empty(row_count, np.int64)
    # Each block visits most nodes, so a larger tree takes larger blocks.
    blocks = -(-row_count // max(BLOCK_ROWS, len(shape)))
    blocks += -blocks % workers.count if blocks > 1 else 0

    def route_block(number: int) -> None:
        block = slice(row_count * number // blocks, row_count * (number + 1) // blocks)
        order = np.arange(block.stop - block.start, dtype=np.uint32)
        values = np.empty((len(columns), len(order)))
        for index, column in enumerate(columns):
            values[index] = column[block]
        data = Dataset(tuple(variables), _NO_TARGET, values, _NOTHING, _NOTHING, _NO_ROWS)
        _route(narrow, data, order, -1, leaf[block])

    workers.map(route_block, range(blocks))
    return leaf
