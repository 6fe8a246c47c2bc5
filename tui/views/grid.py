"""A table that commands print and screens scroll, copy and save."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from rich.cells import cell_len

from treewright.engine.messages import Figure

from ..language import grouped
from .text import literal


@dataclass(frozen=True)
class Heading:
    title: str
    # Shows a number, set to the right. Without it the column is text, set to the left.
    format: Callable[[Any], str] | None = None

    def show(self, value: object) -> str:
        if value is None:
            return ""
        if self.format is None or isinstance(value, str):
            return grouped(value) if isinstance(value, Figure) else literal(str(value))
        return grouped(self.format(value))

    def pad(self, text: str, width: int) -> str:
        space = " " * (width - cell_len(text))
        return space + text if self.format else text + space


@dataclass(frozen=True)
class Grid:
    """A grid is a table whose rows are made when they are looked at, so any number will do.

    A row holds plain values, not yet formatted. None is an empty cell.
    """

    headings: Sequence[Heading]
    row_count: int
    row: Callable[[int], Sequence[object]]

    @classmethod
    def of_rows(cls, headings: Sequence[Heading], rows: Sequence[Sequence[object]]) -> "Grid":
        return cls(headings, len(rows), rows.__getitem__)

    def cells(self, index: int) -> list[str]:
        return [h.show(value) for h, value in zip(self.headings, self.row(index), strict=True)]

    def lines(self) -> Iterator[str]:
        """Write the whole table in aligned columns."""
        rows = [[literal(heading.title) for heading in self.headings]]
        rows += map(self.cells, range(self.row_count))
        widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
        for row in rows:
            yield "  ".join(map(Heading.pad, self.headings, row, widths)).rstrip()


def plain(value: float) -> float | None:
    """Make a number plain for a Grid, whose copies should hold 12 and nothing, not 12.0 and nan."""
    if math.isnan(value):
        return None
    if isinstance(value, int) or (abs(value) < 1e15 and value == int(value)):
        return int(value)
    return float(value)
