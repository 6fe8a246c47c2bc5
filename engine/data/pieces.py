"""A block of delimited text as a piece of a table, and the columns that pieces add up to."""

import csv
import io
from codecs import BOM_UTF8
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from ..arrays import Integers
from .blocks import Block, Record, count_bytes, split_records
from .decoding import with_line_feeds
from .layout import Layout
from .limits import MAX_CELL
from .parser import Coded, Columns, Parser
from .planning import Plan
from .rows import Rows
from .suspects import blanks, find_suspects
from .tidying import Lines, Oddities, tidy_records

_SHORT_ROWS_SEEN = 100
# Spreadsheets end some rows with more separators than others.
_SURPLUS_CELLS = 8


@dataclass(frozen=True)
class Piece:
    columns: Columns
    lines: Integers
    oddities: Oddities = field(default_factory=Oddities)


def join_parts(parts: Sequence[Any]) -> Any:
    """One column, from its part in each piece."""
    if isinstance(parts[0], np.ndarray):
        return np.concatenate(parts)
    if not isinstance(parts[0], Coded):
        return pd.concat(map(pd.Series, parts)).array
    texts = sorted(set().union(*(part.texts for part in parts)))
    index = dict(zip(texts, range(len(texts)), strict=True))
    size = np.min_scalar_type(-len(texts) - 2)
    codes = [np.array([*map(index.get, p.texts), -1], size).take(p.codes) for p in parts]
    return pd.Categorical.from_codes(
        np.concatenate(codes), pd.Index(texts, dtype=str), validate=False
    )


def parse_block(block: Block, layout: Layout, plan: Plan) -> Piece:
    if BOM_UTF8[:1] in block.data:
        # Each of several joined files may have brought its byte-order mark.
        data = block.data.removeprefix(BOM_UTF8).replace(b"\n" + BOM_UTF8, b"\n")
        block = replace(block, data=data)
    if b'"' not in block.data and _has_lone_return(block.data):
        block = replace(block, data=with_line_feeds(block.data))
    if layout.is_single_spaced and _parts_every_line(block, layout):
        # pandas takes two spaces for one, also where they stand around a blank cell.
        block = replace(block, data=block.data.replace(b" ", b"\t"))
        layout = replace(layout, separator="\t", is_single_spaced=False)
    for length in layout.record_length, layout.record_length + _SURPLUS_CELLS:
        with suppress(pd.errors.ParserError, csv.Error):
            if _would_mislead(block, layout.separator, length):
                continue
            if piece := _as_it_stands(block, layout, plan, length):
                return piece
            break
    return _rewritten(block, layout, plan)


def _as_it_stands(block: Block, layout: Layout, plan: Plan, length: int) -> Piece | None:
    """Less the records that tidying drops. None if pandas has put cells in the wrong places."""
    parser = Parser(block.data, layout.separator, length, plan)
    columns = parser.read()
    rows = Rows(block, layout.separator, len(columns[0]))
    may_be_short = blanks(columns[len(layout.names) - 1])
    may_have_slipped = layout.is_single_spaced and may_be_short.any() and _has_gaps(block)
    if may_have_slipped or not rows.are_sound():
        return None
    suspects, empty = find_suspects(rows, layout, columns)
    if length > layout.record_length:
        if layout.separator == " ":
            return None
        suspects |= rows.cell_counts > layout.record_length
    is_short = may_be_short & ~empty & (layout.separator != " ")
    if is_short.any():
        is_short &= rows.cell_counts < len(layout.names)
        # Where the separator changes, the first of them show it.
        suspects[np.flatnonzero(is_short)[:_SHORT_ROWS_SEEN]] = True
    records, oddities = tidy_records(rows.records(suspects), block, layout)
    kept = ~(suspects | empty)
    kept[rows.lines.searchsorted([record.line for record in records])] = True
    if not kept.any():
        return _without_rows(plan, oddities)
    oddities.short = Lines.among(rows.lines[is_short & kept])
    if not kept.all():
        parser = Parser(rows.only(kept), layout.separator, length, plan)
        columns = parser.read()
    return Piece(parser.checked(columns), rows.lines[kept], oddities)


def _rewritten(block: Block, layout: Layout, plan: Plan) -> Piece:
    """Every record is split and tidied, and pandas reads a clean copy."""
    width = len(layout.names)
    every = split_records(block, layout.separator, width * layout.is_single_spaced)
    records, oddities = tidy_records(list(every), block, layout)
    if not records:
        return _without_rows(plan, oddities)
    lines = np.array([record.line for record in records], np.int64)
    oddities.short = Lines.among(lines[[max(len(cells), 1) < width for _, cells in records]])
    parser = Parser(_tab_separated(records, width), "\t", width, plan)
    return Piece(parser.checked(parser.read()), lines, oddities)


def _tab_separated(records: list[Record], width: int) -> bytes:
    """Filled up, because pandas cannot pick columns where every row is short."""
    text = io.StringIO()
    rows = (cells + [""] * (width - len(cells)) for _, cells in records)
    csv.writer(text, csv.excel_tab).writerows(rows)
    return text.getvalue().encode()


def _without_rows(plan: Plan, oddities: Oddities) -> Piece:
    columns = {at: np.empty(0) for at, way in enumerate(plan.ways) if way != "skip"}
    return Piece(columns, np.empty(0, np.int64), oddities)


def _would_mislead(block: Block, separator: str, length: int) -> bool:
    data = block.data
    if not data or _has_long_line(data):
        return True
    # After a carriage return on its own, pandas loses an empty cell and shifts the row.
    if _has_lone_return(data):
        return True
    # pandas takes extra cells in its first row for row labels.
    lines = io.TextIOWrapper(io.BytesIO(data), "utf-8", newline="")
    first = next(csv.reader(lines, delimiter=separator, skipinitialspace=True))
    return len(first) > length


def _has_lone_return(data: bytes) -> bool:
    return b"\r" in data and count_bytes(data, "\r") != data.count(b"\r\n")


def _has_long_line(data: bytes) -> bool:
    start = 0
    while start < len(data):
        if not (start := data.rfind(b"\n", start, start + MAX_CELL + 1) + 1):
            return True
    return False


def _has_gaps(block: Block) -> bool:
    return any(gap in b"\n" + block.data for gap in (b"  ", b"\n "))


def _parts_every_line(block: Block, layout: Layout) -> bool:
    """Whether the spaces of each line make just the table's cells. Notes need a closer look."""
    if block.is_last or any(byte in block.data for byte in (b'"', b"\t", b"\r")):
        return False
    counts = Rows(block, " ", block.line_count).cell_counts
    return bool((counts == len(layout.names)).all())
