"""Delimited text or a sheet, as successive pieces."""

from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np

from ..messages import Message
from ..workers import core_count
from .blocks import Block, Blocks
from .decoding import Decoded
from .layout import find_layout
from .options import ReadOptions
from .pieces import Piece, join_parts, parse_block
from .planning import Plan, make_plan
from .recasting import find_recast
from .separators import guess_separator
from .sources import Content, Source
from .table import distinct_names
from .variables import Variable
from .workbooks import Sheet

# Each column of each block has a fixed cost, so wide tables get larger blocks.
_BYTES_PER_COLUMN = 1 << 13
_LARGEST_BLOCK = 1 << 25
_MOST_THREADS = 8
_REUSED_BYTES = 30 << 20
_PAUSE = 0.1


def open_text(content: Content, options: ReadOptions) -> Sheet | Decoded:
    if content.format == "workbook":
        return Sheet(content, options.sheet, options.decimal or ".")
    return Decoded(content, options.encoding)


class Delimited:
    """Reads the first block at once, to find the layout."""

    def __init__(
        self,
        source: Source,
        content: Content,
        options: ReadOptions,
        like: Sequence[Variable],
        *,
        every_row: bool = False,
    ) -> None:
        """With `every_row`, separators alone are a row of blanks, as one to be scored may be."""
        self._source = source
        self._text = open_text(content, options)
        if isinstance(self._text, Sheet):
            decimal = options.decimal or "."
            options = replace(options, separator="\t", decimal=decimal, sheet=self._text.name)
        self._blocks = Blocks(source.path, self._text)
        self._rest: Iterator[Block] = iter(self._blocks)
        self._first = next(self._rest)
        while (options.header_row or 0) >= self._first.first_line + self._first.line_count:
            if self._first.is_last:
                break
            self._first = next(self._rest)
        start = self._first.from_line(options.header_row or 1)
        separator = options.separator or guess_separator(start.data)
        if recast := find_recast(start, separator, options.separator is not None):
            separator = recast.separator
            self._first, self._rest = recast.rewrite(start), map(recast.rewrite, self._rest)
        expected = [variable.name for variable in like]
        self.layout = find_layout(self._first, separator, options, expected, every_row)
        self.names = distinct_names(self.layout.names)
        self.plan = make_plan(self.layout, options)
        wide = min(len(self.names) * _BYTES_PER_COLUMN, _LARGEST_BLOCK)
        self._blocks.size = max(self._blocks.size, wide)
        header = self.layout.header
        self._options = replace(
            options,
            separator=separator,
            decimal=self.plan.decimal,
            header_row=header.line if header else self.layout.first_data_line,
            no_header=header is None,
        )

    @property
    def options(self) -> ReadOptions:
        """As decided so far. The encoding may show only late in a file."""
        if isinstance(self._text, Sheet):
            return replace(self._options, separator=None, encoding=None)
        return replace(self._options, encoding=self._text.encoding or "utf-8")

    @property
    def fingerprint(self) -> str:
        return self._blocks.fingerprint

    @property
    def sheets(self) -> tuple[str, ...]:
        return self._text.names if isinstance(self._text, Sheet) else ()

    @property
    def notices(self) -> list[Message]:
        if isinstance(self._text, Sheet):
            return [*self._text.notices, *self.layout.notices]
        if self._text.encoding == "cp1252" and self._options.encoding is None:
            guess = Message(
                "The text was read as Windows-1252. "
                "If letters look wrong, name the encoding (--encoding)."
            )
            return [guess, *self.layout.notices]
        return list(self.layout.notices)

    def named(self, piece: Piece) -> dict[str, Any]:
        return {self.names[at]: join_parts([column]) for at, column in piece.columns.items()}

    def pieces(self, plan: Plan) -> Iterator[tuple[Piece, bool]]:
        """Each with whether it is the last. They can be gone through once."""
        blocks = chain([self._first.from_line(self.layout.first_data_line)], self._rest)
        # Once it has freed this much at a time, glibc keeps the parser's buffers between blocks.
        # That saves a fifth of the time, and pages that are never touched cost nothing.
        np.empty(_REUSED_BYTES, np.uint8)
        threads = min(core_count(), _MOST_THREADS)
        waiting: deque[Future[Piece]] = deque()
        pool = ThreadPoolExecutor(threads, "treewright")
        try:
            for block in blocks:
                self._source.report()
                waiting.append(pool.submit(parse_block, block, self.layout, plan))
                # The file is read ahead while the threads parse.
                while len(waiting) > (0 if block.is_last else threads):
                    while wait([waiting[0]], _PAUSE).not_done:
                        self._source.progress.check()
                    yield waiting.popleft().result(), block.is_last and not waiting
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
