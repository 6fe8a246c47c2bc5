"""Which records of a block are rows of data. The others are set aside, or refused.

A record is judged by itself, the layout and the records below it. The last records of a block
only serve as those below, and are judged with the next block. So its size never matters.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc

from ...arrays import Flags, Integers
from ...messages import DataError, Message
from .cells import shown
from .layout import Layout
from .notes import TAIL, find_notes, find_other_table, refuse_reordered_names
from .pages import find_gaps, find_page_titles, find_rules, starts_with_name
from .parser import Record, Records
from .reader import ReadRequest, are_within
from .text import matches

# So many empty rows at the end of a file to be scored may be rows whose values are all blank.
_FEW_EMPTY_ROWS = 2
_TOO_MANY = Message(
    "Is a quotation mark missing, or the separator (--separator) "
    "or the header row (--header-row) wrong?"
)
_WHICH_IS_MISSING = Message(
    "Between spaces there is no telling which is missing. "
    "Write NA in its place, or save the file with tabs or commas."
)


class WrongLength(DataError):
    """A row has more or fewer cells than the table has columns."""


@dataclass
class _LineCount:
    """The first of some lines, and how many they are."""

    first: int = 0
    count: int = 0

    def add(self, lines: Integers) -> None:
        if len(lines) and not self.count:
            self.first = int(lines[0])
        self.count += len(lines)


class RowFinder:
    """This goes through the blocks of a file, and remembers what it set aside."""

    def __init__(self, layout: Layout, request: ReadRequest) -> None:
        self._layout, self._request = layout, request
        self._short, self._repeats, self._empty = _LineCount(), _LineCount(), _LineCount()
        self._note: Record | None = None
        self.lines_set_aside: list[int] = []

    def find(self, records: Records) -> tuple[Flags, int]:
        """Tell which records are rows, and how many of the first records were judged."""
        request, width = self._request, self._layout.width
        lines, positions = records.lines[:-1], np.arange(len(records))
        is_gap, is_drawn = find_gaps(records, self._layout.separator)
        filled = np.flatnonzero(~is_gap)
        judged = len(records) if records.block.is_last else int(min(filled[-TAIL:], default=0))
        if request.set_aside is not None:
            is_aside = are_within(lines, request.set_aside)
        else:
            is_aside = np.isin(lines, [label.line for label in self._layout.labels])
        # In a lone column, any line may be a row, and an empty one is a blank.
        if request.judges_rows and width > 1:
            is_aside |= self._not_data(records, is_gap, is_drawn, judged)
        self.lines_set_aside += lines[:judged][is_aside[:judged]].tolist()
        is_row = (positions < judged) & ~is_aside
        if width > 1:
            is_row &= ~is_gap | (records.lengths >= width)
            is_row &= ~self._empty_rows_to_skip(lines, is_row & is_gap, ~is_gap & ~is_aside)
        is_short = is_row & (np.maximum(records.lengths, 1) < width)
        _refuse_other_separator(records, is_short, self._layout)
        _refuse_wrong_lengths(records, is_row, is_short, self._layout)
        self._short.add(lines[is_short])
        return is_row, judged

    def _empty_rows_to_skip(self, lines: Integers, is_empty: Flags, is_data: Flags) -> Flags:
        """Flag the rows of bare separators that are left out, and count those to be told of.

        Spreadsheets leave such rows below the data, and those are not worth a notice. In a file to
        be scored, any other keeps its place.
        """
        if self._request.options.keep_rows:
            return np.zeros_like(is_empty)
        is_left_over = is_empty & (np.arange(len(lines)) >= np.flatnonzero(is_data).max(initial=0))
        if self._request.is_scored:
            is_left_over &= is_left_over.sum() > _FEW_EMPTY_ROWS
        self._empty.add(lines[is_empty & ~is_left_over])
        return is_left_over if self._request.is_scored else is_empty

    def _not_data(self, records: Records, is_gap: Flags, is_drawn: Flags, judged: int) -> Flags:
        layout, is_scored = self._layout, self._request.is_scored
        has_name = starts_with_name(records, layout)
        is_repeat = records.where(has_name, layout.repeats_names)
        self._repeats.add(records.lines[:judged][is_repeat[:judged]])
        is_aside = is_repeat | find_rules(records, is_drawn, layout)
        is_aside |= find_page_titles(records, is_repeat, layout, is_scored)
        end = find_notes(records, is_gap, layout, is_scored)
        refuse_reordered_names(records, has_name & ~is_repeat, layout)
        end = find_other_table(records, is_gap[:end], judged, layout, is_scored)
        if end < len(records):
            (self._note,) = records.pick([end])
            is_aside[end:] = True
        return is_aside

    def notices(self) -> Iterator[Message]:
        if self._short.count:
            yield Message(
                "Line {first} has too few cells; the rest are blank. Lines like it: {count:,}.",
                **vars(self._short),
            )
        if self._repeats.count:
            yield Message(
                "Line {first} repeats the names, and was skipped. Lines like it: {count:,}.",
                **vars(self._repeats),
            )
        if self._empty.count and self._request.is_scored:
            yield Message(
                "Line {first} is an empty row, and was scored. Lines like it: {count:,}.",
                **vars(self._empty),
            )
        elif self._empty.count:
            yield Message(
                "Line {first} is an empty row, and was skipped. Lines like it: {count:,}.",
                **vars(self._empty),
            )
        if self._note:
            yield Message(
                "Lines from line {line} on were skipped as notes: {text}",
                line=self._note.line,
                text=shown(self._note),
            )


def _refuse_other_separator(records: Records, is_short: Flags, layout: Layout) -> None:
    at = np.flatnonzero(is_short & (layout.width > 2))
    texts = records.texts.take(at)
    for mark in "\t;,".replace(layout.separator, ""):
        fits = np.asarray(pc.count_substring(texts, mark)) == layout.width - 1
        # In a note, a space follows each comma or semicolon.
        if len(changed := at[fits][~matches(texts.filter(fits), f"{mark} ")]):
            raise DataError(
                "{path}, line {line}: the separator changes here. Use one throughout the file.",
                path=records.block.path,
                line=int(records.lines[changed[0]]),
            )


def _refuse_wrong_lengths(records: Records, is_row: Flags, is_short: Flags, layout: Layout) -> None:
    is_long = records.filled_past(layout.width)
    # Where the last cell may be blank, one more empty cell may mean that the row has slipped.
    if layout.last_may_be_blank:
        is_long |= records.lengths > max(layout.width, layout.length)
    is_wrong = (is_row & is_long) | (is_short & (layout.separator == " "))
    if is_wrong.any():
        first = is_wrong.argmax()
        raise WrongLength(
            "{path}, line {line}: {count:,} cells, but the table has {width:,} columns. {advice}",
            path=records.block.path,
            line=int(records.lines[first]),
            count=int(records.lengths[first]),
            width=layout.width,
            advice=_WHICH_IS_MISSING if is_short[first] else _TOO_MANY,
        )
