"""Tables with their bars, their headings, and a word on the lines that they leave out."""

import math
from collections.abc import Callable, Sequence

from ..messages import Message
from .page import Cell, PageBlock, Paragraph, Subheading, TableBlock, TableColumn


def bar_cells(values: Sequence[float], show: Callable[[float], str]) -> list[Cell]:
    """Make a cell for each value, with a bar beside that of the highest."""
    return [Cell(show(value), bar=bar) for value, bar in zip(values, bars(values), strict=True)]


def table_blocks(
    heading: Message, columns: Sequence[TableColumn], total: int = 0, above: Sequence[Message] = ()
) -> list[PageBlock]:
    """Put a table below its heading and the sentences `above`. It may list only some of `total`."""
    table = TableBlock.of(columns)
    return [Subheading(heading), Paragraph(above), table, *first_of(len(table.lines), total)]


def full_bar(highest: float, are_shares: bool) -> float:
    """Give the value of a full bar. For shares it is 100%, unless all bars would then be short."""
    return 1 if are_shares and highest > 0.4 else highest


def bars(values: Sequence[float], are_shares: bool = False) -> list[float | None]:
    """Give the lengths of bars that start at zero. Where a value is negative, there are none."""
    known = [value for value in values if not math.isnan(value)]
    if not known or min(known) < 0 or not (highest := max(known)):
        return [None] * len(values)
    highest = full_bar(highest, are_shares)
    return [None if math.isnan(value) else value / highest for value in values]


def first_of(shown: int, total: int) -> list[PageBlock]:
    """Say that a table was cut short, if it was."""
    cut = Message("The table lists the first {shown:,} of {total:,}.", shown=shown, total=total)
    return [Paragraph([cut], "aside")] if shown < total else []
