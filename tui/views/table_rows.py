"""The rows of a table as a Grid."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import pandas as pd

from treewright.engine.data.table import Table
from treewright.engine.data.values.cells import value_text
from treewright.engine.data.values.formatting import number_text
from treewright.engine.data.values.frames import as_table

from .grid import Grid, Heading, plain


@dataclass(frozen=True)
class _Row(Sequence[object]):
    """A row fetches its cells one by one, since few of thousands of columns are in view."""

    getter: Callable[[int], Callable[[int], object]]
    row: int
    width: int

    def __len__(self) -> int:
        return self.width

    def __getitem__(self, column: Any) -> Any:
        return self.getter(column)(self.row)

    def __iter__(self) -> Iterator[object]:
        return map(self.__getitem__, range(self.width))


def table_grid(data: Table | pd.DataFrame) -> Grid:
    """Show a table's rows. A column is fetched from the frame when it is first looked at."""
    table = as_table(data)
    frame = table.frame
    are_numbers = [dtype.kind in "iuf" for dtype in frame.dtypes.tolist()]
    headings = [
        Heading(name, _number if is_number else None)
        for name, is_number in zip(table.names, are_numbers, strict=True)
    ]
    getter = cache(lambda column: _getter(frame.iloc[:, column]))
    return Grid(headings, len(frame), lambda index: _Row(getter, index, len(headings)))


def _number(value: float) -> str:
    return str(value) if isinstance(value, int) else number_text(value)


def _getter(series: "pd.Series[Any]") -> Callable[[int], object]:
    if series.dtype in (float, int):
        numbers = series.to_numpy()
        return lambda index: plain(numbers.item(index))
    cells = series.array

    def get(index: int) -> object:
        cell = cells[index]
        return None if pd.isna(cell) is True else value_text(cell)

    return get
