"""What calamine does not tell of a sheet: how far it reaches, and which cells ods has merged."""

import re
from dataclasses import dataclass
from functools import reduce
from typing import IO, Any
from zipfile import ZipFile, is_zipfile

from lxml import etree

# A row and a column, from 0.
CellPlace = tuple[int, int]
# The first and the last cell.
Merge = tuple[CellPlace, CellPlace]
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_VALUE_TYPE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"
# An empty cell that only has a format closes its tag at once.
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c r="([A-Z]{1,3})(\d{1,7})"[^>]*(?<!/)>(?!</)')


@dataclass
class SheetExtent:
    """How many cells of a sheet are filled, and which lie farthest out."""

    filled: int = 0
    lowest: CellPlace = (0, 0)
    rightmost: CellPlace = (0, 0)
    # None where calamine lists them.
    merges: list[Merge] | None = None

    def reaches(self, cell: CellPlace) -> None:
        self.lowest = max(self.lowest, cell)
        self.rightmost = max(self.rightmost, cell, key=lambda cell: cell[::-1])

    @property
    def farthest_name(self) -> str:
        """Name the cell, such as Z100, that is nearer to its edge of the largest sheet."""
        row, column = self.lowest if self.lowest[0] >= 64 * self.rightmost[1] else self.rightmost
        letters = ""
        while column >= 0:
            letters, column = chr(ord("A") + column % 26) + letters, column // 26 - 1
        return f"{letters}{row + 1}"


def survey(book: IO[bytes], sheet: str) -> SheetExtent | None:
    """Go through a sheet of an xlsx or ods file in constant memory. Other formats give None."""
    if not is_zipfile(book):
        return None
    with ZipFile(book) as archive:
        if "content.xml" in archive.namelist():
            return _survey_ods(archive.open("content.xml"), sheet)
        part = _xlsx_part(archive, sheet)
        return _survey_xlsx(archive.open(part)) if part else None


def _xlsx_part(archive: ZipFile, sheet: str) -> str | None:
    def elements(part: str, tag: str) -> list[Any]:
        if part not in archive.namelist():
            return []
        root = etree.fromstring(archive.read(part), etree.XMLParser(resolve_entities=False))
        return list(root.iter(f"{{*}}{tag}"))

    links = elements("xl/_rels/workbook.xml.rels", "Relationship")
    parts = {link.get("Id"): "xl/" + link.get("Target", "").removeprefix("/xl/") for link in links}
    for entry in elements("xl/workbook.xml", "sheet"):
        link = next((value for key, value in entry.items() if key.endswith("}id")), None)
        if entry.get("name") == sheet and parts.get(link) in archive.namelist():
            return str(parts[link])
    return None


def _survey_xlsx(xml: IO[bytes]) -> SheetExtent:
    """Find how far the cells of an xlsx sheet reach.

    A pattern is several times quicker than a parser, and the cells' names are enough.
    """
    found, rest = SheetExtent(), b""
    while chunk := xml.read(1 << 20):
        rows, _, rest = (rest + chunk).rpartition(b"row>")
        if cells := _FILLED_CELL.findall(rows):
            found.filled += len(cells)
            # The rows are in order, and each column's last cell is enough.
            for letters, row in dict(cells).items():
                column = reduce(lambda n, letter: 26 * n + letter - ord("A") + 1, letters, 0)
                found.reaches((int(row) - 1, column - 1))
    return found


def _survey_ods(xml: IO[bytes], sheet: str) -> SheetExtent:
    merges: list[Merge] = []
    found, top = SheetExtent(merges=merges), 0
    for _, row in etree.iterparse(xml, tag=_TABLE + "table-row", resolve_entities=False):
        if next(row.iterancestors(_TABLE + "table")).get(_TABLE + "name") == sheet:
            left, rows = 0, _number(row, "rows-repeated")
            for cell in row:
                columns = _number(cell, "columns-repeated")
                if (height := _number(cell, "rows-spanned")) > 1:
                    right = left + _number(cell, "columns-spanned") - 1
                    merges.append(((top, left), (top + height - 1, right)))
                if cell.get(_VALUE_TYPE):
                    found.filled += 1
                    found.reaches((top + rows - 1, left + columns - 1))
                left += columns
            top += rows
        row.clear()
    return found


def _number(element: Any, of: str) -> int:
    text = element.get(f"{_TABLE}number-{of}", "")
    return int(text) if text.isdecimal() else 1
