"""A sheet of a workbook as tab-separated text, so that it is read like any other table."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import timedelta
from itertools import islice
from typing import Any

import python_calamine as calamine

from ...messages import DataError, Message
from ..table import Origin, listing
from ..values.formatting import number_text
from ..writing import RowFormat
from .delimited import Delimited
from .reader import ReadRequest
from .sheet_xml import Merge, SheetExtent, survey
from .source import Content, choose_part, unreadable

# calamine takes memory for every cell up to the last row and column in use, filled or not.
_MOST_EMPTY_CELLS, _MOST_EMPTY_FOR_EACH = 2_000_000, 50
_CELLS_AT_ONCE = 50_000


class Workbook(Delimited):
    def __init__(self, content: Content, request: ReadRequest) -> None:
        self._content, self._file, wanted = content, content.as_file(), request.options.sheet
        try:
            self._book = book = calamine.CalamineWorkbook.from_filelike(self._file)
            visible = calamine.SheetVisibleEnum.Visible
            self._names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == visible]
            tried = [choose_part(content.path, book.sheet_names, wanted)] if wanted else self._names
            self._sheet, self._merges = self._first_table(tried)
        except (calamine.CalamineError, SyntaxError) as error:
            raise unreadable(content.path, error) from error
        super().__init__(content, request, self._as_text(request.options.decimal or "."), "\t")

    def _first_table(self, names: list[str]) -> tuple[Any, list[Merge]]:
        """Choose the first sheet that holds a table.

        A sheet of one column or one row is a cover, unless there is nothing else.
        """
        cover = None
        for sheet, merges in map(self._load, names):
            if sheet.height > 1 and sheet.width > 1:
                return sheet, merges
            if cover is None and sheet.height:
                cover = sheet, merges
        if cover is None:
            raise DataError("{path} is empty.", path=self._content.path)
        return cover

    def _load(self, name: str) -> tuple[Any, list[Merge]]:
        found = survey(self._file, name)
        if found:
            self._refuse_stray_cell(name, found)
        # Older releases of calamine always load the merged cells, and have no such keyword.
        is_new = hasattr(calamine, "MergedCellsNotSupported")
        is_ods = found is not None and found.merges is not None
        how: dict[str, Any] = {"load_merged_cells": not is_ods} if is_new else {}
        sheet = self._book.get_sheet_by_name(name, **how)
        if found is None and sheet.end:
            # Each filled cell takes at least a byte of the file.
            self._refuse_stray_cell(name, SheetExtent(self._file.seek(0, 2), sheet.end, sheet.end))
        return sheet, (found.merges if found and is_ods else sheet.merged_cell_ranges) or []

    def _refuse_stray_cell(self, name: str, found: SheetExtent) -> None:
        cells = (found.lowest[0] + 1) * (found.rightmost[1] + 1)
        if cells > max(_MOST_EMPTY_CELLS, _MOST_EMPTY_FOR_EACH * found.filled):
            raise DataError(
                "{path}: the sheet {name} is nearly empty, but reaches as far as {cell}. "
                "Delete what stands outside the table.",
                path=self._content.path,
                name=name,
                cell=found.farthest_name,
            )

    def _as_text(self, decimal: str) -> Iterator[bytes]:
        """Write the sheet as text. Saved models know their data by it, so it must not change."""

        def text(value: object) -> str:
            if isinstance(value, str):
                return " ".join(value.splitlines())
            if isinstance(value, timedelta):
                value = value.total_seconds()
            if isinstance(value, float):
                return number_text(value).replace(".", decimal)
            return str(value).upper() if isinstance(value, bool) else str(value)

        line, rows = RowFormat().line, _unmerged(self._sheet, self._merges)
        while batch := list(islice(rows, max(1, _CELLS_AT_ONCE // self._sheet.width))):
            self._content.source.progress.check()
            yield "".join(line(map(text, row)) for row in batch).encode()

    def notices(self) -> list[Message]:
        others = [name for name in self._names if name != self._sheet.name]
        if self._request.options.sheet or not others:
            return super().notices()
        choice = Message(
            "The sheet {name} was read. Others can be chosen (--sheet): {names}.",
            name=self._sheet.name,
            names=listing(others, 10),
        )
        return [choice, *super().notices()]

    def origin(self) -> Origin:
        origin = (
            super().origin().with_options(separator=None, encoding=None, sheet=self._sheet.name)
        )
        return replace(origin, sheets=tuple(self._names or [self._sheet.name]))


def _unmerged(sheet: Any, merges: Iterable[Merge]) -> Iterator[list[object]]:
    """Fill in merged cells.

    A cell that is merged down a column shows on all its rows, but is stored on the first.
    """
    starting = defaultdict(list)
    for (top, left), (bottom, right) in merges:
        if right <= left:
            starting[top].append((left, bottom))
    spans: dict[int, tuple[int, object]] = {}
    for number, row in enumerate(sheet.iter_rows()):
        # Empty columns on the left may have been dropped.
        shift = sheet.end[1] + 1 - len(row)
        spans = {at: span for at, span in spans.items() if span[0] >= number}
        for at, (_, value) in spans.items():
            # Some programs write a span that is too long.
            row[at] = value if row[at] == "" else row[at]
        for column, bottom in starting.get(number, ()):
            if 0 <= column - shift < len(row):
                spans[column - shift] = bottom, row[column - shift]
        yield row
