"""Readers of delimited text."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

import pandas as pd
import pyarrow as pa

from ...messages import DataError, Message
from ..table import Origin
from ..values.declared import Declared
from .dialect import Dialect, find_dialect, find_ragged_dialect
from .layout import Layout, find_layout
from .parser import Record
from .reader import Chunk, ReadRequest, stretches
from .rows import RowFinder
from .source import Content
from .text import Block, BlockReader, Decoded

_HEAD_LINES, _HEAD_BYTES = 700, 1 << 18
_LONG_GAP = re.compile(rb"(?:[\t ,;|]*\n){300,}")
_OTHER_FORMATS = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*(?:<\?xml|<!doctype|<html|<table|<PMML|%PDF)",
    re.IGNORECASE,
)


class Delimited:
    """This reads a table, or lines of any length, from chunks of UTF-8."""

    def __init__(
        self, content: Content, request: ReadRequest, text: Iterable[bytes], separator: str | None
    ) -> None:
        self._content, self._request, self._separator = content, request, separator
        self._text = BlockReader(content.path, text)

    def _head(self, line: int) -> Block:
        self._content.source.report()
        block = self._text.move_to(line)
        # A long run of empty rows must not use up the head.
        while gap := _LONG_GAP.match(block.data):
            block = self._text.move_to(block.first_line + gap[0].count(b"\n"))
        if _OTHER_FORMATS.match(block.data):
            raise DataError(
                "{path} is not a table of delimited text, nor in another format that can be read. "
                "If a spreadsheet opens it, save it from there as xlsx or CSV.",
                path=block.path,
            )
        return block.head(_HEAD_LINES, _HEAD_BYTES)

    def find_names(self) -> list[str]:
        request = self._request
        head = self._head(request.options.header_row or 1)
        self._dialect, self._layout = _judge(head, self._text.block, self._separator, request)
        if (line := self._layout.top_line) > head.first_line:
            # A saved model reads its data from this line on. It must find the same table there.
            guesses, no_header = self._layout.guesses, self._layout.header is None
            options = replace(request.options, header_row=line, no_header=no_header)
            head, separator = self._head(line), self._dialect.separator
            self._dialect, layout = _judge(
                head, self._text.block, separator, replace(request, options=options)
            )
            self._layout = replace(layout, guesses=guesses)
        self._rows = RowFinder(self._layout, request)
        return self._layout.names

    def chunks(self) -> Iterator[Chunk]:
        layout = self._layout
        block = self._text.block.from_line(layout.first_line)
        while True:
            self._content.source.report()
            records = self._dialect.parse(block, layout.length)
            is_row, judged = self._rows.find(records)
            columns = records.columns(is_row, range(layout.width))
            cells = pa.table(columns, names=[""] * layout.width)
            share = self._content.source.share_read
            yield Chunk(cells, records.lines[:-1][is_row], block.is_last, share)
            if block.is_last:
                return
            block = self._text.move_to(int(records.lines[judged]))

    def first_rows_with_names(self) -> list[list[str]]:
        """Give the top of the table, if it has names and some line around it is skipped."""
        self.find_names()
        lines, layout = next(self.chunks()).lines, self._layout
        rows = [cells for line, cells in layout.sample if lines is not None and line in lines]
        if layout.header is None or not (layout.header.line > 1 or self._rows.lines_set_aside):
            return []
        # Names that come again as a row may as well be a basket.
        is_repeated = any(layout.repeats_names(cells) for _, cells in layout.sample[:3])
        return [] if is_repeated else [layout.header.cells, *rows]

    def ragged_records(self) -> Iterator[Record]:
        """Give the records below the header row that hold anything. No layout is looked for."""
        options = self._request.options
        head = self._head((options.header_row or 0) + (not options.no_header) or 1)
        dialect, block = find_ragged_dialect(head, self._separator), self._text.block
        declaration = Record(1, ["sep=", ""])
        while True:
            self._content.source.report()
            records = dialect.parse(block)
            for line, cells in records:
                if options.na:
                    cells = ["" if cell in options.na else cell for cell in cells]
                if any(cells) and (line, cells) != declaration:
                    yield Record(line, cells)
            if block.is_last:
                return
            block = self._text.move_to(int(records.lines[-1]))

    def column(self, cells: pa.ChunkedArray) -> pd.api.extensions.ExtensionArray:
        return pd.arrays.ArrowStringArray(cells)

    def declared(self) -> Mapping[int, Declared]:
        return {}

    def notices(self) -> list[Message]:
        return [*self._layout.notices(), *self._rows.notices()]

    def origin(self) -> Origin:
        options = replace(
            self._request.options,
            separator=self._dialect.separator,
            header_row=self._layout.top_line,
            no_header=self._layout.header is None,
        )
        return Origin(
            self._content.path,
            options,
            str(self._text.fingerprint),
            set_aside=stretches(self._rows.lines_set_aside),
            labels=self._layout.label_digests,
        )


def _judge(
    head: Block, block: Block, separator: str | None, request: ReadRequest
) -> tuple[Dialect, Layout]:
    dialect = find_dialect(head, separator)
    records = dialect.parse(head)
    if not records.lengths.any():
        # One long cell fills the head.
        records = dialect.parse(block)
    return dialect, find_layout(records, dialect.separator, request)


class TextFile(Delimited):
    def __init__(self, content: Content, request: ReadRequest) -> None:
        self._decoded = Decoded(content, request.options.encoding)
        super().__init__(content, request, self._decoded, request.options.separator)

    def notices(self) -> list[Message]:
        if self._decoded.encoding != "cp1252" or self._request.options.encoding:
            return super().notices()
        guess = Message(
            "The text was read as Windows-1252. "
            "If letters look wrong, name the encoding (--encoding)."
        )
        return [guess, *super().notices()]

    def origin(self) -> Origin:
        return super().origin().with_options(encoding=self._decoded.encoding or "utf-8")
