"""Which of the rows that pandas read may not be data, so that only those need a close look."""

from typing import Any

import numpy as np
import pandas as pd

from ..arrays import Flags, Integers
from .cells import is_value
from .headings import LOOK_BACK, may_be_name
from .layout import Layout
from .notes import LAST_RECORDS
from .parser import Columns
from .rows import Rows


def find_suspects(rows: Rows, layout: Layout, columns: Columns) -> tuple[Flags, Flags]:
    """The rows to be tidied, with the neighbours that they are judged by; and the empty lines."""
    width = len(layout.names)
    suspects, empty = np.zeros((2, rows.count), bool)
    for at in range(width, layout.record_length):
        suspects |= ~blanks(columns[at])
    if layout.separator == " ":
        suspects |= blanks(columns[width - 1])
    end = rows.count
    if len(unsure := _without_numbers(rows, layout, columns)):
        empty = (rows.starts == rows.ends) & (width > 1)
        suspects[_fillers(rows, unsure)] = True
        if rows.block.is_last:
            end = np.flatnonzero(~suspects).max(initial=0)
        suspects &= ~empty
        names = np.append(_with_words(unsure, layout, columns), _like_header(rows, unsure, layout))
        for back in range(LOOK_BACK + 1):
            suspects[np.maximum(names.astype(np.intp) - back, 0)] = True
    if rows.block.is_last:
        suspects[max(0, end - LAST_RECORDS) :] = True
    return suspects, empty


def blanks(column: Any) -> Flags:
    return np.asarray(column == b"" if column.dtype.kind == "S" else pd.isna(column))


def _without_numbers(rows: Rows, layout: Layout, columns: Columns) -> Integers:
    """A row with a number is neither empty, nor a rule, nor names, unless a name is a number."""
    unsure = np.ones(rows.count, bool)
    for at, name in enumerate(layout.names):
        if columns[at].dtype.kind in "if" and not is_value(name):
            unsure &= np.isnan(columns[at])
            if not unsure.any():
                break
    return np.flatnonzero(unsure)


def _fillers(rows: Rows, maybe: Integers) -> Integers:
    """Those that are empty or may draw a rule."""
    codes, starts, ends = rows.codes, rows.starts, rows.ends
    is_filler = np.zeros(256, bool)
    is_filler[list(f'\n\r\t "-=+:|`{rows.separator}'.encode())] = True
    for offset in range(3):
        maybe = maybe[is_filler[codes[np.minimum(starts[maybe] + offset, ends[maybe])]]]
    return maybe


def _like_header(rows: Rows, among: Integers, layout: Layout) -> list[int]:
    """Those that start with the first names. Files that were joined repeat their header."""
    if layout.header is None:
        return []
    first, separator = layout.header.cells[0], layout.separator
    found = []
    for wanted in f"{first}{separator}", f'"{first}"':
        maybe = among
        for offset, byte in enumerate(wanted.encode()[:12]):
            maybe = maybe[rows.codes.take(rows.starts[maybe] + offset, mode="clip") == byte]
        found += maybe.tolist()
    return found


def _with_words(among: Integers, layout: Layout, columns: Columns) -> Integers:
    """Those with what might be a name, in one column. Numbers and repeats are quickly ruled out."""
    texts = [at for at in range(len(layout.names)) if columns[at].dtype.kind == "O"]
    if not texts:
        return among[:0]
    at = min(texts[:30], key=lambda at: (at not in layout.value_columns, len({*layout.sample[at]})))
    cells = pd.Series(columns[at][among], among).dropna().astype(str)
    if at in layout.value_columns:
        cells = cells[(cells < "+") | (cells > "9\uffff")]
    words = [text for text in cells.unique().tolist() if may_be_name(text, at, layout)]
    return cells.index[cells.isin(words)].to_numpy(np.intp)
