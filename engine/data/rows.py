"""Where in a block the rows lie that pandas found. Each part is worked out only if it is needed."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Array, Flags, Integers
from .blocks import Block, Record, is_one_record, split_lines, split_records
from .limits import MAX_CELL


@dataclass(frozen=True)
class Rows:
    block: Block
    separator: str
    count: int

    @property
    def codes(self) -> Array:
        return np.frombuffer(self.block.data, np.uint8)

    def _find(self, character: str) -> Integers:
        return np.flatnonzero(self.codes == ord(character))

    @cached_property
    def _last_lines(self) -> Integers:
        if self.count == self.block.line_count:
            return np.arange(self.count)
        return np.flatnonzero(self._find('"').searchsorted(self._find("\n")) % 2 == 0)

    @cached_property
    def lines(self) -> Integers:
        """The line of the file on which each starts."""
        before: Integers = np.append(0, self._last_lines[:-1] + 1)
        return before + self.block.first_line

    @cached_property
    def ends(self) -> Integers:
        return self._find("\n")[self._last_lines]

    @cached_property
    def starts(self) -> Integers:
        return np.append(0, self.ends[:-1] + 1)

    def data(self, row: int) -> bytes:
        return self.block.data[self.starts[row] : self.ends[row] + 1]

    @cached_property
    def cell_counts(self) -> Integers:
        separators = self._find(self.separator)
        if b'"' not in self.block.data:
            return self._counts(separators) + 1
        quotes = self._find('"')
        in_row = self._counts(quotes)
        # A row with an odd number of quotes is split below, and must not upset the next one.
        is_odd = in_row % 2 == 1
        quotes = quotes[~np.repeat(is_odd, in_row)]
        counts = self._counts(separators[quotes.searchsorted(separators) % 2 == 0]) + 1
        # An inch mark seems to open within a cell.
        is_stray = ~np.isin(self.codes[quotes[::2] - 1], list(f'{self.separator}\n"'.encode()))
        is_odd[self.ends.searchsorted(quotes[::2][is_stray])] = True
        records = self.records(is_odd)
        rows = self.lines.searchsorted([record.line for record in records])
        counts[rows] = [len(record.cells) for record in records]
        return counts

    def _counts(self, positions: Integers) -> Integers:
        """How many lie in each row."""
        return np.diff(positions.searchsorted(self.ends), prepend=0)

    def _runs(self, chosen: Flags) -> Iterator[tuple[int, bytes]]:
        """The first line and the text of each stretch of chosen rows."""
        if not chosen.any():
            return iter(())
        firsts, pasts = (
            np.flatnonzero(np.diff(chosen, prepend=False, append=False)).reshape(-1, 2).T
        )
        spans = map(slice, self.starts[firsts].tolist(), (self.ends[pasts - 1] + 1).tolist())
        return zip(
            self.lines[firsts].tolist(), map(self.block.data.__getitem__, spans), strict=True
        )

    def only(self, chosen: Flags) -> bytes:
        return b"".join([data for _, data in self._runs(chosen)])

    def records(self, chosen: Flags) -> list[Record]:
        return [
            record
            for line, data in self._runs(chosen)
            for record in split_records(Block(self.block.path, data, line, False), self.separator)
        ]

    def are_sound(self) -> bool:
        """Whether no line was skipped, and each quote around a line break is meant as such."""
        if self.count == self.block.line_count:
            return True
        if not 0 < self.count == len(self._last_lines) or self.ends[-1] + 1 < len(self.block.data):
            return False
        broken = np.flatnonzero(np.diff(self._last_lines, prepend=-1) > 1).tolist()
        return (self.ends - self.starts).max() <= MAX_CELL and all(
            is_one_record(split_lines(self.data(row)), self.separator) for row in broken
        )
