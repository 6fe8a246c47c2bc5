"""The cells of a column as text. The work is done on the distinct texts, which are usually few."""

import math
from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pandas.api.types import infer_dtype

from ...arrays import Array, Flags, Floats, Integers
from ..table import Table, excerpt
from .dates import Dates, read_dates
from .formatting import number_text
from .numbers import Numbers, read_numbers
from .shapes import as_arrow

# A column of LONG rows is first judged by a sample.
LONG, SAMPLE = 50_000, 2000


class Cells:
    """These are a column's cells, as a code for each row into its texts.

    An empty cell has the code -1. A long column's texts may repeat.
    """

    def __init__(
        self,
        table: Table,
        name: str,
        blanks: Sequence[str] = (),
        series: "pd.Series[Any] | None" = None,
    ) -> None:
        """Take the cells of one column. `series` stands in for the table's own column."""
        self.table, self.name, self._blanks = table, name, frozenset(blanks)
        # The NumPy or pandas array of the column.
        self.stored: Any = table.array(name) if series is None else series.array
        self.codes, self._distinct = _factorize(self.stored)

    def __len__(self) -> int:
        return len(self._distinct)

    @cached_property
    def seen(self) -> list[str]:
        """Give the texts as they are written."""
        if (array := arrow_text(self._distinct)) is not None:
            return list(array.to_pylist())
        if is_float32(self._distinct.dtype):
            return [value_text(value) for value in self._distinct.to_numpy(np.float32)]
        return [cell if type(cell) is str else value_text(cell) for cell in self._distinct.tolist()]

    @cached_property
    def texts(self) -> list[str]:
        """Give the texts without spaces around them. Those that are named as blank are empty."""
        return list(map(self._cleaned, self.seen))

    def texts_at(self, positions: Integers | Sequence[int]) -> list[str]:
        """Give some of `texts`, without making all of them."""
        if (array := arrow_text(self._distinct)) is None:
            return [self.texts[position] for position in positions]
        return list(map(self._cleaned, array.take(np.asarray(positions, np.intp)).to_pylist()))

    def _cleaned(self, text: str) -> str:
        return "" if (text := text.strip()) in self._blanks else text

    def _as_arrow(self) -> pa.Array:
        if (array := arrow_text(self._distinct)) is None:
            return as_arrow(self.texts)
        array = pc.utf8_trim_whitespace(array.cast(pa.large_string())).combine_chunks()
        if not self._blanks:
            return array
        return pc.if_else(pc.is_in(array, as_arrow(list(self._blanks))), None, array)

    def as_numbers(self) -> Numbers:
        numbers = read_numbers(self._as_arrow())
        if arrow_text(self._distinct) is None:
            # A DataFrame's own 1.125 was never written, and so has no other reading.
            is_stored = np.array([not isinstance(cell, str) for cell in self._distinct], bool)
            numbers.by_mark[","][is_stored] = numbers.by_mark["."][is_stored]
        return numbers

    def as_dates(self) -> Dates:
        return read_dates(self._as_arrow())

    @cached_property
    def counts(self) -> Integers:
        return np.bincount(np.add(self.codes, 1, dtype=np.intp), minlength=len(self) + 1)[1:]

    def drop_rows(self, rows: Flags) -> None:
        """Make these rows empty."""
        self.codes = np.where(rows, -1, self.codes)
        vars(self).pop("counts", None)

    def rows(self, among: Flags) -> int:
        """Count the rows that have one of these texts."""
        return int(self.counts[among].sum()) if among.any() else 0

    def spread(self, values: Array) -> Floats:
        """Turn a value for each text into a value for each row."""
        return np.concatenate([values, [np.nan]], dtype=np.float64).take(self.codes)

    def first(self, among: Flags) -> int:
        """Give the position of the first of these texts to occur in a row."""
        return int(self.codes[self._first_row(among)])

    def example(self, among: Flags) -> dict[str, object]:
        """Give the fields of a message that points at the first row with one of these texts."""
        row = self._first_row(among)
        value = excerpt(self.texts_at([self.codes[row]])[0])
        return {"name": self.name, "place": self.table.place(row), "value": value}

    def _first_row(self, among: Flags) -> int:
        return int(np.append(among, False)[self.codes].argmax())


def arrow_text(cells: Any) -> pa.ChunkedArray | None:
    """Give the Arrow strings behind a pandas array, if it has such."""
    if not isinstance(cells, pd.arrays.ArrowExtensionArray):
        return None
    array = cells.__arrow_array__()
    return array if array.type in (pa.large_string(), pa.string()) else None


def is_float32(dtype: object) -> bool:
    return bool(getattr(dtype, "numpy_dtype", dtype) == np.float32)


def _factorize(cells: Any) -> tuple[Array, Any]:
    if isinstance(cells, pd.Categorical):
        return cells.codes, cells.categories.array
    if isinstance(cells, np.ndarray):
        cells = pd.arrays.NumpyExtensionArray(cells)
    if cells.dtype.kind == "O" and _hardly_repeats(cells):
        is_known = ~cells.isna()
        known = cells if is_known.all() else cells[is_known]
        return np.where(is_known, np.cumsum(is_known) - 1, -1), known
    is_plain = isinstance(cells, pd.arrays.NumpyExtensionArray)
    if is_plain and infer_dtype(np.asarray(cells)).startswith(("mixed", "unknown")):
        # 1, 1.0 and True are equal but are written differently, and lists have no hash.
        codes = pd.factorize(cells.map(repr, na_action="ignore"))[0]
        found, firsts = np.unique(codes, return_index=True)
        return codes, cells[firsts[found >= 0]]
    try:
        return cells.factorize()  # type: ignore[no-any-return]
    except NotImplementedError:
        # Arrow has no hash for its lists either.
        return _factorize(cells.astype(object))


def _hardly_repeats(cells: Any) -> bool:
    """Tell whether finding a column's few repeats would take longer than reading them twice."""
    if len(cells) < LONG or (array := arrow_text(cells)) is None:
        return False
    sample = _sampled(array).drop_null()
    return bool(len(sample.unique()) > 0.995 * len(sample) > SAMPLE / 2)


def evenly_spaced(series: "pd.Series[Any]") -> "pd.Series[Any]":
    """Give about SAMPLE evenly spaced cells of a long column."""
    if (array := arrow_text(series.array)) is None:
        return series.iloc[:: len(series) // SAMPLE]
    return pd.Series(pd.arrays.ArrowStringArray(_sampled(array)))


def _sampled(array: pa.ChunkedArray) -> pa.ChunkedArray:
    """Sample chunk by chunk, since Arrow's own `take` would first copy them all into one."""
    step, before, parts = len(array) // SAMPLE, 0, []
    for chunk in array.chunks:
        parts.append(chunk.take(np.arange(-before % step, len(chunk), step)))
        before += len(chunk)
    return pa.chunked_array([pa.concat_arrays(parts)])


def value_text(value: object) -> str:
    """Write any value of a DataFrame as a file would have it."""
    if isinstance(value, float | np.floating):
        # By way of its text, a float32 is 5.8 and not 5.80000019.
        return number_text(float(str(value))) if math.isfinite(value) else ""
    if isinstance(value, Decimal):
        return format(value, "f")
    if isinstance(value, date):
        return str(value).removesuffix(" 00:00:00")
    return str(value)
