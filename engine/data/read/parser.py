"""Splitting a block into records with pyarrow. Every cell stays text, and an empty one is null."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain, pairwise
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from ...arrays import Array, Flags, Integers
from ...messages import DataError
from ...workers import Workers, core_count
from ..limits import MAX_CELL
from ..table import check_width
from .quotes import well_formed, with_strays_as_text
from .text import Block, cell_too_long, matches

_LARGEST_PARSE = 1 << 30
_PICKED_AT_ONCE = 4000
# With fewer lines or cells, a piece costs more than its thread saves.
_PIECE_LINES, _PIECE_CELLS = 400, 50_000
_TEXT = pa.large_string()


class Record(NamedTuple):
    line: int
    # Without the spaces around them. A blank one is empty.
    cells: list[str]


class _Group(NamedTuple):
    """Records that were parsed together."""

    positions: Integers
    cells: pa.Table


@dataclass(frozen=True)
class Records:
    """A block's records, which methods take by position. One whose quote is open is left out."""

    block: Block
    groups: list[_Group]
    # The line of the block on which each record starts, from 0, and then the line after the last.
    starts: Integers
    # The number of cells in each record. An empty line has none.
    lengths: Integers
    first_bytes: Array

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __iter__(self) -> Iterator[Record]:
        for start in range(0, len(self), _PICKED_AT_ONCE):
            yield from self.pick(range(start, min(start + _PICKED_AT_ONCE, len(self))))

    @cached_property
    def lines(self) -> Integers:
        """Give the lines of the file for `starts`."""
        return self.starts + self.block.first_line

    @cached_property
    def texts(self) -> pa.Array:
        """Give each record as it is written, with its line end."""
        return self.block.cut_at(self.block.offsets[self.starts])

    @cached_property
    def last_bytes(self) -> Array:
        """Give the byte before each record's line end."""
        return np.frombuffer(self.block.data, np.uint8)[self.block.offsets[self.starts[1:]] - 2]

    @cached_property
    def _places(self) -> Integers:
        """Tell where each record lies in the groups, taken one after another."""
        positions = np.concatenate([group.positions for group in self.groups])
        return np.argsort(positions, kind="stable")[:-1]

    def columns(self, chosen: Flags, wanted: Iterable[int]) -> list[pa.ChunkedArray]:
        """Give some columns of the chosen records. The cells that a record lacks are null."""
        rows = self._places[chosen]
        is_prefix = np.array_equal(rows, np.arange(len(rows)))
        columns = []
        for at in wanted:
            parts = [
                cells[at].chunks if at < cells.num_columns else [pa.nulls(len(cells), _TEXT)]
                for _, cells in self.groups
            ]
            column = pa.chunked_array([chunk for part in parts for chunk in part], _TEXT)
            columns.append(column[: len(rows)] if is_prefix else column.take(rows))
        return columns

    def column(self, at: int) -> pa.ChunkedArray:
        return self.columns(np.ones(len(self), bool), [at])[0]

    def pick(self, positions: Iterable[int]) -> list[Record]:
        """Give some records as lists, for a closer look."""
        wanted = np.fromiter(positions, np.intp)
        found: dict[int, list[str]] = {}
        for among, cells in self.groups if len(wanted) else ():
            if len(rows := np.flatnonzero(np.isin(among, wanted))):
                columns = [column.to_pylist() for column in cells.take(rows).columns]
                for at, row in zip(among[rows].tolist(), zip(*columns, strict=True), strict=True):
                    found[at] = [cell.strip() if cell else "" for cell in row]
        lines, lengths = self.lines[wanted].tolist(), self.lengths[wanted].tolist()
        rows_of = zip(lines, wanted.tolist(), lengths, strict=True)
        return [Record(line, found[at][:length]) for line, at, length in rows_of]

    def where(self, among: Flags, test: Callable[[list[str]], bool]) -> Flags:
        """Tell which of some records pass a test of their cells. Equal ones are tested once."""
        passed, at = np.zeros(len(self), bool), np.flatnonzero(among)
        if len(at):
            codes = np.asarray(self.texts.take(at).dictionary_encode().indices)
            firsts = at[np.unique(codes, return_index=True)[1]]
            passed[at] = np.array([test(cells) for _, cells in self.pick(firsts)])[codes]
        return passed

    def filled_past(self, width: int) -> Flags:
        """Tell which records have anything after their first `width` cells."""
        filled = np.zeros(len(self) + 1, bool)
        for positions, cells in self.groups:
            for at in range(width, cells.num_columns):
                if cells[at].null_count < len(cells):
                    filled[positions] |= matches(cells[at], r"\S")
        return filled[:-1]


def parse(block: Block, separator: str, length: int, *, has_quotes: bool = True) -> Records:
    """Split a block into records. It is quickest where most of them have `length` cells."""
    records = _split(block, separator, length, has_quotes)
    line = _stray_quote(records, separator)
    while line and separator == "\t" and (mended := with_strays_as_text(block)) != block:
        block, records = mended, _split(mended, separator, length, has_quotes)
        line = _stray_quote(records, separator)
    if line:
        raise DataError(
            "{path}, line {line}: a quotation mark is opened and not closed.",
            path=block.path,
            line=line,
        )
    sizes = np.diff(block.offsets[records.starts])
    for line, cells in records.pick(np.flatnonzero(sizes > MAX_CELL)):
        if max(map(len, cells)) > MAX_CELL:
            raise cell_too_long(block.path, line)
    return records


def _read(data: bytes, length: int, how: csv.ParseOptions) -> pa.Table:
    names = list(map(str, range(length)))
    return csv.read_csv(
        pa.BufferReader(data),
        # Ragged records are numbered only without threads.
        csv.ReadOptions(use_threads=False, block_size=_LARGEST_PARSE, column_names=names),
        how,
        csv.ConvertOptions(
            check_utf8=False,
            column_types=dict.fromkeys(names, _TEXT),
            null_values=[""],
            strings_can_be_null=True,
        ),
    )


def _read_lines(
    block: Block, lines: tuple[int, int], length: int, form: tuple[str, bool]
) -> tuple[pa.Table, list[Any]]:
    """Parse some lines and an added empty one, and give the ragged records apart.

    For each of those come the cells expected and found, its number in the block, and its text.
    """
    ragged: list[Any] = []

    def put_aside(record: Iterable[object]) -> str:
        ragged.extend(record)
        return "skip"

    start, stop = block.offsets[list(lines)]
    data = b"".join([memoryview(block.data)[start:stop], b"\n"])
    usual = _read(data, length, _how(*form, put_aside))
    ragged[2::4] = [number + lines[0] for number in ragged[2::4]]
    return usual, ragged


def _how(separator: str, has_quotes: bool, put_aside: object = None) -> csv.ParseOptions:
    return csv.ParseOptions(
        delimiter=separator,
        quote_char='"' if has_quotes else False,
        newlines_in_values=True,
        ignore_empty_lines=False,
        invalid_row_handler=put_aside,
    )


def _read_block(block: Block, length: int, form: tuple[str, bool]) -> tuple[pa.Table, list[Any]]:
    """Parse a long block in pieces, side by side, unless a record spans several lines."""
    read = partial(_read_lines, block, length=length, form=form)
    count = min(core_count(), len(block) // _PIECE_LINES, len(block) * length // _PIECE_CELLS)
    if count > 1:
        pieces = list(pairwise(len(block) * at // count for at in range(count + 1)))
        with Workers(count) as workers:
            tables, ragged = zip(*workers.map(read, pieces), strict=True)
        if sum(map(len, tables)) + sum(map(len, ragged)) // 4 == len(block) + count:
            kept = [table.slice(0, len(table) - 1) for table in tables[:-1]]
            return pa.concat_tables([*kept, tables[-1]]), list(chain(*ragged))
    return read((0, len(block)))


def _split(block: Block, separator: str, length: int, has_quotes: bool) -> Records:
    """Parse a block. The groups hold one record more: an added empty line, or an open record."""
    usual, ragged = _read_block(block, length, (separator, has_quotes))
    positions, texts = np.array(ragged[2::4], np.intp) - 1, np.array(ragged[3::4], object)
    lengths = np.full(len(usual) + len(positions), length)
    lengths[positions] = ragged[1::4]
    check_width(int(lengths.max()))
    texts[positions == len(lengths) - 1] = ""
    groups = [_Group(np.flatnonzero(lengths == length), usual)]
    # Each column has a fixed cost, so the ragged records are padded to a few lengths.
    rooms = 1 << np.ceil(np.log2(lengths[positions])).astype(np.intp)
    for room in np.unique(rooms).tolist():
        alike = rooms == room
        pairs = zip(texts[alike], (room - lengths[positions[alike]]).tolist(), strict=True)
        padded = "".join([f"{text and text + separator * lack}\n" for text, lack in pairs])
        groups.append(
            _Group(positions[alike], _read(padded.encode(), room, _how(separator, has_quotes)))
        )
    heights = np.ones(len(lengths), np.intp)
    if len(heights) <= len(block):
        for positions, cells in groups:
            heights[positions] += sum(_line_breaks(column, block) for column in cells.columns)
    starts = np.cumsum(heights) - heights
    first_bytes = np.frombuffer(block.data, np.uint8)[block.offsets[starts[:-1]]]
    is_empty = (first_bytes == ord("\n")) | (first_bytes == ord("\r"))
    return Records(block, groups, starts, np.where(is_empty, 0, lengths[:-1]), first_bytes)


def _line_breaks(cells: pa.ChunkedArray, block: Block) -> Integers:
    if b"\r" in block.data:
        return np.asarray(pc.count_substring_regex(cells, "\r\n?|\n").fill_null(0))
    return np.asarray(pc.count_substring(cells, "\n").fill_null(0))


def _stray_quote(records: Records, separator: str) -> int | None:
    """Find the first line with a quote that swallows the lines below it."""
    block = records.block
    tall = np.flatnonzero(np.diff(records.starts) > 1)
    if len(stray := tall[~matches(records.texts.take(tall), well_formed(separator))]):
        return int(records.lines[stray[0]])
    left_open = len(block.data) - block.offsets[records.starts[-1]]
    return int(records.lines[-1]) if left_open > (0 if block.is_last else MAX_CELL) else None
