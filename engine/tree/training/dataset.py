"""Rows encoded for the kernels."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import DTypeLike

from ...arrays import Array, Floats, Integers
from ...data.values.columns import Column
from ...data.variables import Variable
from ...workers import Workers
from ..kernels.records import BLOCK, GROUP, STAT, RowData, Scratch
from ..settings import DEPTH_LIMIT

CACHE_LINE_BYTES = 128


@dataclass(frozen=True, eq=False)
class Dataset:
    variables: tuple[Variable, ...]
    # In a test set, classes that training lacked follow the others.
    target_variable: Variable
    # By [variable, row].
    values: Floats
    target: Floats
    weights: Floats
    # Where each row stands in the table that it came from, counting from 0.
    table_rows: Integers
    # The columns that the measures and the profit need.
    amounts: tuple[Column, ...] = ()
    # Rows with the same number stay together in every fold. None if each row is by itself.
    groups: Integers | None = None

    def __len__(self) -> int:
        return len(self.target)

    @cached_property
    def source(self) -> RowData:
        # To the kernels, the codes of ordered categories are numbers.
        is_categorical = np.array([not variable.has_order for variable in self.variables], bool)
        is_weighted = bool((self.weights != 1).any())
        return RowData(self.values, self.target, self.weights, is_categorical, is_weighted)

    @property
    def class_count(self) -> int:
        return len(self.target_variable.categories)

    def totals(self, rows: Integers | slice = slice(None)) -> Floats:
        """Sum the weight of each class, or of all rows for a numeric target."""
        if not self.class_count:
            return np.array([self.weights[rows].sum()])
        labels = self.target[rows].astype(np.intp)
        return np.bincount(labels, self.weights[rows], self.class_count).astype(np.float64)

    def take(self, rows: Integers) -> "Dataset":
        return Dataset(
            self.variables,
            self.target_variable,
            self.values.take(rows, axis=1),
            self.target[rows],
            self.weights[rows],
            self.table_rows[rows],
            on_rows(self.amounts, rows),
            self.groups_of(rows),
        )

    def groups_of(self, rows: Integers) -> Integers | None:
        return None if self.groups is None else self.groups[rows]

    def new_scratch(self) -> Scratch:
        stat_count = max(self.class_count, 2)
        categories = max((len(variable.categories) for variable in self.variables), default=0)
        groups = min(categories, len(self)) + 1
        return Scratch(
            stats=_apart((stat_count,), STAT),
            groups=_apart((groups,), GROUP),
            group_sums=_apart((groups, stat_count), np.float64),
            order=_apart((groups,), np.uint64),
            blocks=np.empty((len(self) // BLOCK, 3)),
            by_class=_apart((2, self.class_count + 1), np.float64),
            by_category=_apart((categories,), np.uint8),
            waiting=np.empty(DEPTH_LIMIT + 2, np.int64),
        )


def on_rows(columns: Sequence[Column], rows: Integers) -> tuple[Column, ...]:
    """Take some rows of each column."""
    return tuple(Column(column.variable, column.values[rows]) for column in columns)


def _apart(shape: tuple[int, ...], dtype: DTypeLike) -> Array:
    """Make zeros with a margin, since two threads that write to one cache line are slow."""
    margin = -(-CACHE_LINE_BYTES // np.dtype(dtype).itemsize)
    return np.zeros(math.prod(shape) + 2 * margin, dtype)[margin:-margin].reshape(shape)


def stack_columns(columns: Sequence[Floats], rows: Integers, workers: Workers) -> Floats:
    """Copy the chosen rows of each column, as one array."""
    values = np.empty((len(columns), len(rows)))

    def copy(indices: Integers) -> None:
        for index in indices:
            # "clip" only spares NumPy a buffer: the rows are in range.
            np.take(columns[index], rows, out=values[index], mode="clip")

    pieces = min(len(columns), values.size // 500_000) or 1
    workers.map(copy, np.array_split(np.arange(len(columns)), pieces))
    return values
