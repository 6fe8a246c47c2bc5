"""A file or a table as baskets, in the layout that is chosen or suggested."""

import os
from array import array
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

from ..data.names import Names
from ..data.options import AUTOMATIC, ReadOptions
from ..data.read.delimited import Delimited
from ..data.read.formats import open_reader
from ..data.read.reader import ReadRequest
from ..data.read.source import Source
from ..data.read.tables import load_opened
from ..data.table import Table
from ..files import FilePath
from ..messages import DataError, Message
from ..progress import Progress
from .baskets import Baskets, from_lists
from .from_tables import from_cells, from_long, from_rows
from .layouts import (
    SAMPLE,
    are_surely_baskets,
    count_titles,
    has_numbered_header,
    holds_baskets,
    long_columns,
)
from .settings import BasketSettings, HoldsBaskets
from .wide_tables import from_listed, from_quantities, holds_quantities, list_column

_FROM_TABLE = {
    "long": from_long,
    "list": from_listed,
    "quantities": from_quantities,
    "table": from_rows,
}


class BasketSource:
    """A source holds a file or a table, and makes its baskets in any layout."""

    def __init__(self, data: FilePath | Table, reading: ReadOptions = AUTOMATIC) -> None:
        self.reading = reading
        self.path = None if isinstance(data, Table) else os.fspath(data)
        # It is read when a layout needs it, and then kept.
        self.table = data if isinstance(data, Table) else None

    @property
    def inputs(self) -> tuple[str, ...]:
        if self.path is not None:
            return (self.path,)
        return (self.table.origin.path,) if self.table is not None and self.table.origin else ()

    @property
    def _names_header(self) -> bool:
        return self.reading.header_row is not None and not self.reading.no_header

    def baskets(self, settings: BasketSettings, progress: Progress) -> Baskets:
        baskets = self._baskets(settings, progress)
        is_expected = settings.layout or (settings.is_given and baskets.settings.layout == "long")
        notices = [] if is_expected else [_suggestion(baskets.settings)]
        return replace(baskets, notices=(*notices, *baskets.notices), inputs=self.inputs)

    def _baskets(self, settings: BasketSettings, progress: Progress) -> Baskets:
        maybe_lines = settings.layout == "baskets" or not settings.is_given
        if self.path is not None and (maybe_lines or self.table is None):
            with Source(self.path, progress, twice=True) as opened:
                if maybe_lines and (baskets := self._as_lines(opened, bool(settings.layout))):
                    return baskets
                if self.table is None:
                    self.table = load_opened(opened, ReadRequest(self.reading))
        assert self.table is not None
        table = self.table
        if settings.layout == "baskets":
            return from_cells(table, progress)
        settings = _settled(table, settings)
        return _FROM_TABLE[str(settings.layout)](table, settings, progress)

    def _has_table_among_other_lines(self, opened: Source) -> bool:
        """Tell whether the lines are a table once its titles and notes are set aside."""
        with opened.content(self.reading.sheet) as content, suppress(DataError):
            reader = open_reader(content, ReadRequest(self.reading))
            if isinstance(reader, Delimited) and not self._names_header:
                table = reader.first_rows_with_names()
                return len(table) > 3 and not holds_baskets(table, below_header=False)
        return False

    def _as_lines(self, opened: Source, is_chosen: bool) -> Baskets | None:
        """Read a basket from each line, or return None if the file is better read as a table."""
        if not is_chosen and self._has_table_among_other_lines(opened):
            return None
        with opened.content(self.reading.sheet) as content:
            reader = open_reader(content, ReadRequest(self.reading))
            if not isinstance(reader, Delimited):
                return None
            records = reader.ragged_records()
            head = list(islice(records, SAMPLE))
            sample = [record.cells for record in head]
            if not (is_chosen or holds_baskets(sample, below_header=self._names_header)):
                return None
            notices = []
            if not self.reading.no_header and has_numbered_header(sample):
                notices.append(Message("Line {number} is a header.", number=head.pop(0).line))
            lines = array("q")

            def each_basket() -> Iterator[list[str]]:
                for line, cells in chain(head, records):
                    lines.append(line)
                    yield cells

            baskets = from_lists(each_basket(), opened.progress.silent(), one_spelling=True)
        if titles := count_titles(baskets):
            notices.append(
                Message(
                    "No item down to line {number} comes again. If that is a title or a header, "
                    "make it the header row (--header-row {number}).",
                    number=lines[titles - 1],
                )
            )
        return replace(baskets, labels=lines, notices=tuple(notices))


def refuse_baskets(path: FilePath, reading: ReadOptions, cause: DataError) -> None:
    """Refuse a file whose lines differ in length because they are baskets."""
    if not Path(path).is_file():
        return
    are_baskets = False
    with (
        suppress(DataError),
        Source(path, Progress()) as opened,
        opened.content(reading.sheet) as content,
    ):
        if isinstance(reader := open_reader(content, ReadRequest(reading)), Delimited):
            head = [record.cells for record in islice(reader.ragged_records(), SAMPLE)]
            are_baskets = are_surely_baskets(head)
    if are_baskets:
        raise HoldsBaskets(
            "{path} seems to hold a basket on each line, not a table. "
            "To find the items that go together: treewright associations {path}",
            path=os.fspath(path),
        ) from cause


def _settled(table: Table, settings: BasketSettings) -> BasketSettings:
    """Choose the layout of a table, unless it was given, and name the columns that it needs."""
    layout, names = settings.layout, Names(table.names)
    if layout in ("table", "quantities"):
        return settings
    basket, item = (name and names.one(name) for name in (settings.basket, settings.item))
    listed, seems_listed = list_column(table, item)
    if layout == "list" or (layout is None and seems_listed):
        return replace(settings, layout="list", item=listed)
    if layout is None and item is None and holds_quantities(table):
        return replace(settings, layout="quantities")
    if len(table.names) < 2:
        if settings.is_given:
            raise DataError("The long layout needs two columns: the basket and the item.")
        return replace(settings, layout="table")
    basket, item, seems_long = long_columns(table, basket, item)
    if settings.is_given or seems_long:
        return replace(settings, layout="long", basket=basket, item=item)
    return replace(settings, layout="table")


def _suggestion(settings: BasketSettings) -> Message:
    if settings.layout == "long":
        how = Message(
            "one item a row, with baskets in {basket} and items in {item}",
            basket=settings.basket,
            item=settings.item,
        )
    elif settings.layout == "list":
        how = Message("one basket a row, with its items listed in {item}", item=settings.item)
    elif settings.layout == "quantities":
        how = Message("quantities, in which a number above 0 is the item")
    elif settings.layout == "table":
        how = Message("a table")
    else:
        how = Message("one basket a line")
    return Message("Read as {how}. If that is wrong, set the layout (--layout).", how=how)
