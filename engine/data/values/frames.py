"""Typing a whole table, and the way between a Table and a user's DataFrame.

A tree depends on a DataFrame's values alone. What its `attrs` hold only helps the model to read
files that are written like the training file, and to find that file again.
"""

import json
import zlib
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd

from ...messages import DataError, Message
from ...progress import Progress
from ...workers import Workers
from ..table import (
    Origin,
    Table,
    Typed,
    check_width,
    distinct_names,
    renaming_notices,
)
from .applying import EXACT
from .cells import LONG
from .columns import Column, as_categorical, column_of, survey_table, verbatim_columns
from .inferring import is_prose
from .notation import Notation
from .ordering import listed_order

_TYPING = Message("Finding the kinds of the columns")
# One JSON text, since pandas copies all of `attrs` at each step, and writes them into Parquet.
_ATTRIBUTE = "treewright"


def typed(table: Table, progress: Progress) -> Table:
    """Turn the columns of text into numbers, dates or categories. Names and ids stay text."""
    verbatim = verbatim_columns(table)
    names = [n for n in table.text_names if n in verbatim or not is_prose(table, n)]
    if table.options.na:
        # The frame itself must have these blanks, since a copy of it may lack the options.
        names = table.names
    done: list[str] = []

    def type_one(name: str) -> tuple[Column, Any]:
        progress.report(_TYPING, len(done) / len(names))
        done.append(name)
        column = column_of(table, name)
        return column, _array(table, column)

    progress.report(_TYPING)
    with Workers(None if len(table) >= LONG else 1, progress) as workers:
        survey_table(table, workers)
        results = workers.map(type_one, names)
    arrays = {column.name: array for column, array in results}
    columns = [column for column, _ in results]
    frame = pd.DataFrame(
        {name: arrays[name] if name in arrays else table.frame[name] for name in table.names},
        table.frame.index,
        copy=False,
    )
    notices = [notice for c in columns for notice in (*c.notices, c.question) if notice]
    kept = Typed(
        # Columns of numbers need no typing, and keep the missing codes that their file declares.
        {**table.typed.notations, **{column.name: column.variable.notation for column in columns}},
        {column.name: column.variable.spellings for column in columns if column.variable.spellings},
        {column.name: table.frame[column.name] for column in columns if column.has_lost_text},
    )
    table.memo.clear()
    return replace(table, frame=frame, notices=(*table.notices, *notices), typed=kept)


def _array(table: Table, column: Column) -> Any:
    variable, values = column.variable, column.values
    if column.question:
        # It stays text, so that it is asked about again.
        return table.frame[column.name]
    if table.dtypes[column.name].kind != "O":
        return table.frame[column.name].mask(np.isnan(values))
    if variable.is_categorical:
        names = pd.Index(variable.categories, dtype=str)
        cells = pd.Categorical.from_codes(column.codes, names, variable.is_ordered)
        # A file's own order of unordered categories is the one that they take once ordered.
        listed = listed_order(table, variable)
        return cells.reorder_categories(listed) if listed else cells
    if variable.kind == "date":
        return np.round(values * 1e6).astype("m8[us]") + np.datetime64(0, "us")
    if not column.is_whole:
        return values
    size = np.maximum(values.max(), -values.min())
    if size < EXACT:
        return values.astype(np.int64)
    if column.has_lost_text or not (abs(values) >= EXACT).any():
        return values
    # Long codes keep the digits that a float would lose.
    codes = as_categorical(table, column.name)
    exact = pd.to_numeric(pd.Series(codes.variable.categories), dtype_backend="numpy_nullable")
    cells = exact.array.take(codes.codes, allow_fill=True)
    return cells if np.isnan(size) else cells.to_numpy()


def hand_out(table: Table) -> pd.DataFrame:
    """Give the table's frame, with its notices and its notations in `attrs`."""
    frame = table.frame.copy(deep=False)
    saved = {
        "notations": {name: each.to_json() for name, each in table.typed.notations.items()},
        "spellings": table.typed.spellings,
        "origin": table.origin and table.origin.to_json(),
        "shape": frame.shape,
        "digest": _digest(table),
    }
    frame.attrs = {"notices": list(map(str, table.notices)), _ATTRIBUTE: json.dumps(saved)}
    return frame


def as_table(data: pd.DataFrame | Table) -> Table:
    """Wrap a DataFrame as a table.

    Nothing is copied, and columns are typed only when they are asked for.
    """
    if isinstance(data, Table):
        return data
    if not isinstance(data, pd.DataFrame):
        raise DataError(
            "The data must be a pandas DataFrame, not {kind}.", kind=type(data).__name__
        )
    check_width(data.shape[1])
    given = data.columns.tolist()
    names = distinct_names(given)
    if names == given and not data.attrs:
        return Table(data)
    frame = data.copy(deep=False)
    frame.attrs = {}
    if names != given:
        frame.columns = pd.Index(names)
    table = Table(frame, tuple(renaming_notices(given, names)))
    if _ATTRIBUTE not in data.attrs:
        return table
    return replace(table, typed=_recorded(data.attrs[_ATTRIBUTE])[1])


def as_training_table(data: pd.DataFrame | Table) -> Table:
    """Wrap a DataFrame as a table.

    One that is as `read_table` gave it keeps its file and notices.
    """
    table = as_table(data)
    if isinstance(data, Table) or _ATTRIBUTE not in data.attrs:
        return table
    saved = _recorded(data.attrs[_ATTRIBUTE])[0]
    if saved["shape"] != [*data.shape] or saved["digest"] != _digest(table):
        return table
    notices = tuple(Message("{text}", text=text) for text in data.attrs.get("notices", ()))
    return replace(
        table, notices=notices, origin=saved["origin"] and Origin.from_json(saved["origin"])
    )


@lru_cache(4)
def _recorded(text: str) -> tuple[dict[str, Any], Typed]:
    saved = json.loads(text)
    notations = {name: Notation.from_json(each) for name, each in saved["notations"].items()}
    spellings = {
        name: {category: tuple(others) for category, others in each.items()}
        for name, each in saved["spellings"].items()
    }
    return saved, Typed(notations, spellings)


def _digest(table: Table) -> int:
    """Make a checksum of the names, numbers, dates and categories. Free text is left out."""
    digest = zlib.crc32(str(table.names).encode(errors="replace"))
    for cells in map(table.array, table.names):
        if isinstance(cells, pd.Categorical):
            digest = zlib.crc32(cells.codes.tobytes(), digest)
            digest = zlib.crc32(str(cells.categories.tolist()).encode(errors="replace"), digest)
        elif isinstance(cells.dtype, np.dtype) and cells.dtype != object:
            digest = zlib.crc32(np.ascontiguousarray(cells).view(np.uint8).data, digest)
    return digest
