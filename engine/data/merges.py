"""Cells of a sheet that are merged down a column: they show on all rows, and are stored once."""

import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import IO, Any

from python_calamine import CalamineSheet

# The first and the last cell, each as its row and column from 0.
Merge = tuple[tuple[int, int], tuple[int, int]]
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def unmerged(sheet: CalamineSheet, merges: Iterable[Merge]) -> Iterator[Sequence[object]]:
    starting = defaultdict(list)
    for (top, left), (bottom, right) in merges:
        if right <= left:
            starting[top].append((left, bottom))
    spans: dict[int, tuple[int, Any]] = {}
    for number, row in enumerate(sheet.iter_rows()):
        # Empty columns on the left may have been dropped.
        shift = (sheet.end or (0, 0))[1] + 1 - len(row)
        spans = {at: span for at, span in spans.items() if span[0] >= number}
        for at, (_, value) in spans.items():
            # Some programs write a span that is too long.
            row[at] = value if row[at] == "" else row[at]
        for column, bottom in starting.get(number, ()):
            if 0 <= column - shift < len(row):
                spans[column - shift] = bottom, row[column - shift]
        yield row


def ods_merges(book: IO[bytes], sheet: str) -> Iterator[Merge]:
    """calamine lists them for the other formats only."""
    from lxml import etree

    with zipfile.ZipFile(book) as archive, archive.open("content.xml") as content:
        top = 0
        for _, row in etree.iterparse(content, tag=_TABLE + "table-row", resolve_entities=False):
            if next(row.iterancestors(_TABLE + "table")).get(_TABLE + "name") == sheet:
                left = 0
                for cell in row:
                    if (height := _number(cell, "rows-spanned")) > 1:
                        right = left + _number(cell, "columns-spanned") - 1
                        yield (top, left), (top + height - 1, right)
                    left += _number(cell, "columns-repeated")
                top += _number(row, "rows-repeated")
            row.clear()


def _number(element: Any, of: str) -> int:
    text = element.get(f"{_TABLE}number-{of}", "")
    return int(text) if text.isdecimal() else 1
