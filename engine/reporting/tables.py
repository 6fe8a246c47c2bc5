"""Tables with their bars, their headings, and a word on the lines that they leave out."""

from collections.abc import Callable, Sequence

from ..messages import Message
from .page import Cell, PageBlock, Paragraph, Subheading, TableBlock, TableColumn, bars, first_of


def bar_cells(values: Sequence[float], show: Callable[[float], str]) -> list[Cell]:
    """Make a cell for each value, with a bar beside that of the highest."""
    return [Cell(show(value), bar=bar) for value, bar in zip(values, bars(values), strict=True)]


def table_blocks(
    heading: Message, columns: Sequence[TableColumn], total: int = 0, above: Sequence[Message] = ()
) -> list[PageBlock]:
    """Put a table below its heading and the sentences `above`. It may list only some of `total`."""
    table = TableBlock.of(columns)
    return [Subheading(heading), Paragraph(above), table, *first_of(len(table.lines), total)]
