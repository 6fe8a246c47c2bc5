"""How the lines of a file are split into cells, judged from its head."""

import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...messages import DataError
from ..values.numbers import looks_like_number
from .parser import Records, parse
from .quotes import QUOTED, with_plain_quotes
from .spacing import (
    aligned_columns,
    are_padded_with_tabs,
    cut_into_columns,
    is_ruled,
    squeezed,
    with_single_tabs,
)
from .text import Block, matches, rewritten

SplitLines = list[list[str]]
# Ties go to the earlier one, which is the less likely to be part of a cell.
_SEPARATORS = "\t;|,"
# Excel takes the separator from a first line such as sep=;
_DECLARED = re.compile(rb'"?sep=([ -~\t])(?<!")"?\n')
# R's write.table quotes the names, and starts each row with its quoted name.
_ROW_NAMES = re.compile(rb'"[^"\n]*"(?: "|\n"[^"\n]*" )')
_JUDGED_LINES, _JUDGED_BYTES, _JUDGED_CELLS = 200, 1 << 16, 50


@dataclass(frozen=True)
class Dialect:
    # As the options have it. A space stands for all columns that are parted by white space.
    separator: str
    # Rewrites each line so that the parser can split it, at `parted_by` where that is given.
    rewrite: Callable[[pa.Array], pa.Array] | None = None
    parted_by: str | None = None
    has_quotes: bool = True
    # Where each single space parts two cells, so that blank ones show: the cells of a row.
    spaced_length: int = 0

    def parse(self, block: Block, length: int = 1) -> Records:
        mark = self.parted_by or self.separator
        if self.rewrite:
            block = block.with_lines(self.rewrite(block.lines()))
        if self.has_quotes:
            block = with_plain_quotes(block, mark)
        records = parse(block, mark, self.spaced_length or length, has_quotes=self.has_quotes)
        if self.spaced_length and len(records.groups) > 1:
            # In a ragged line, two spaces in a row are more likely a slip than a blank cell.
            is_ragged = (records.lengths != self.spaced_length) & (np.diff(records.starts) == 1)
            chosen = np.isin(np.arange(len(block)), records.starts[:-1][is_ragged])
            block = block.with_lines(rewritten(block.lines(), chosen, squeezed))
            records = parse(block, mark, self.spaced_length)
        return records


def find_dialect(head: Block, given: str | None) -> Dialect:
    """Find how the lines are split into cells.

    A separator that the user gave stays, and only the form of the lines is found.
    """
    sample = head.head(_JUDGED_LINES, _JUDGED_BYTES)
    lines = head.lines().to_pylist()
    if given in (None, ",") and _is_wrapped(sample):
        return Dialect(",", _unwrapped)
    separator = given or _likeliest_separator(sample)
    if given not in (None, " "):
        return Dialect(separator)
    if b"\t" in head.data:
        if separator in " \t" and are_padded_with_tabs(lines):
            return Dialect(" ", with_single_tabs, "\t")
    elif (separator in " \t" or is_ruled(lines)) and (spans := aligned_columns(lines)):
        return Dialect(" ", partial(cut_into_columns, spans), "\t", has_quotes=False)
    return _spaces(sample) if separator == " " else Dialect(separator)


def find_ragged_dialect(head: Block, given: str | None) -> Dialect:
    """Find the separator of lines of any length: the one that most hold, or else spaces."""
    lines = _unquoted(head).split("\n")
    uses = {mark: sum(mark in line for line in lines) for mark in _SEPARATORS}
    separator = given or (max(uses, key=uses.__getitem__) if any(uses.values()) else " ")
    return Dialect(separator, squeezed if separator == " " else None)


def _likeliest_separator(sample: Block) -> str:
    """Find the one that splits most lines into equally many cells. A lone column gets a tab."""
    if declared := _DECLARED.match(sample.data):
        return declared[1].decode()
    text, words = _unquoted(sample), _rows(sample, _spaces(sample))
    agreeing: dict[str, SplitLines] = {}
    for mark in filter(text.__contains__, _SEPARATORS):
        rows = _rows(sample, Dialect(mark))
        if not _is_within_words(mark, rows, words):
            # Editors and spreadsheets drop the tabs at the end of a line.
            agreeing[mark] = [r for r in rows if len(r) > 1] if mark == "\t" else _agreeing(rows)
    most = max(map(len, agreeing.values()), default=0)
    spaced = _agreeing(words)
    if len(spaced) > 2 * most and len(spaced) >= 0.8 * (len(words) - 1):
        cells = [cell for row in spaced[:5] for cell in row[:_JUDGED_CELLS]]
        has_numbers = len(spaced[0]) > 2 and any(map(looks_like_number, cells))
        # Otherwise they are the words of a lone column, below its name.
        if has_numbers or len(words[0]) == len(spaced[0]) or _ROW_NAMES.match(sample.data):
            return " "
    first_line = text.lstrip().partition("\n")[0]
    if most == 0 or (most < 0.3 * len(words) and set(first_line).isdisjoint(_SEPARATORS)):
        return "\t"
    return max(
        (mark for mark in agreeing if 2 * len(agreeing[mark]) >= most),
        key=lambda mark: (_leaves_no_other(agreeing[mark]), len(agreeing[mark])),
    )


def _is_within_words(mark: str, rows: SplitLines, words: SplitLines) -> bool:
    """Tell whether a character is no separator, since spaces or nothing part the cells."""
    if not rows or not words:
        return True
    # R writes a row's name first, and no name for that column.
    if any(len(row) - len(words[0]) not in (0, 1) for row in words):
        return False
    cells = [row[:_JUDGED_CELLS] for row in words[1:]]
    # Names without a comma stand over rows such as 1,5 or 1,5 2,25.
    with_commas = (cell for row in cells for cell in row if "," in cell)
    if mark == "," and len(rows[0]) == 1 and all(map(looks_like_number, with_commas)):
        return True
    if len(_agreeing(words)) < len(words):
        return False
    if mark == "\t" and all(any(map(_holds_numbers, row[:_JUDGED_CELLS])) for row in rows[1:]):
        return len(rows) > 1
    has_numbers = any(all(map(looks_like_number, column)) for column in zip(*cells, strict=True))
    return has_numbers and mark != "\t" and len(_agreeing(rows)) < len(rows)


def _holds_numbers(cell: str) -> bool:
    return sum(map(looks_like_number, cell.split())) > 1 and not looks_like_number(cell)


def _spaces(sample: Block) -> Dialect:
    """Part cells by single spaces if some usual line has no two in a row, or else by runs."""
    rows = _agreeing(_rows(sample, Dialect(" ")))
    if any(map(all, rows)) and 2 * _unquoted(sample).count("\t") < len(rows):
        return Dialect(" ", spaced_length=len(rows[0]))
    return Dialect(" ", squeezed)


def _unquoted(sample: Block) -> str:
    return re.sub('"[^"\n]*"', "", sample.data.decode())


def _rows(sample: Block, dialect: Dialect) -> SplitLines:
    """Split the sample into rows by a dialect.

    With the wrong separator, quotes may seem to stay open. They then count as text.
    """
    for has_quotes in True, False:
        with suppress(DataError):
            records = replace(dialect, has_quotes=has_quotes).parse(sample)
            return [cells for _, cells in records if any(cells)]
    return [line.split(dialect.separator) for line in sample.lines().to_pylist() if line]


def _agreeing(rows: SplitLines) -> SplitLines:
    """Give the rows that have the commonest number of cells, other than one."""
    lengths = Counter(len(row) for row in rows if len(row) > 1).most_common(1)
    return [row for row in rows if lengths and len(row) == lengths[0][0]]


def _leaves_no_other(rows: SplitLines) -> bool:
    def holds_separator(cell: str) -> bool:
        return any(mark in cell for mark in _SEPARATORS) and not looks_like_number(cell)

    return 2 * sum(any(map(holds_separator, row[:_JUDGED_CELLS])) for row in rows) < len(rows)


def _is_wrapped(sample: Block) -> bool:
    """Tell whether Excel saved a file of commas as one column, as it does in much of Europe.

    It ends the lines in semicolons, or puts quotes around those that hold a quote.
    """
    lines = [line for line in sample.lines().to_pylist() if line]
    if len(lines) < 3 or "," not in lines[0] or ";" in lines[0].rstrip(";"):
        return False
    quoted = [line for line in lines if re.fullmatch(f"{QUOTED};*", line)]
    has_inner_quotes = any(',""' in line or '"",' in line for line in quoted)
    if not (lines[0].endswith(";") or has_inner_quotes or quoted == lines):
        return False
    rows = _rows(sample, Dialect(",", _unwrapped))
    alike = _agreeing(rows)
    return len(alike) > 0.9 * len(rows) and alike[0] == rows[0]


def _unwrapped(lines: pa.Array) -> pa.Array:
    def unquoted(some: pa.Array) -> pa.Array:
        return pc.replace_substring(pc.utf8_slice_codeunits(some, 1, -1), '""', '"')

    lines = pc.ascii_rtrim(lines, "; ")
    return rewritten(lines, matches(lines, f"^{QUOTED}$"), unquoted)
