"""What the formats have in common whose columns have types. Every row of theirs is data."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, ClassVar

import pandas as pd
import pyarrow as pa

from ...messages import DataError, Message
from ..table import Origin
from ..values.declared import Declared
from .reader import Chunk, ReadRequest
from .source import READING, Content, Fingerprint, unreadable
from .text import Block, BlockReader, Decoded

_CELLS_AT_ONCE = 1 << 21


class TypedFile:
    fingerprint: Fingerprint

    def __init__(self, content: Content, request: ReadRequest) -> None:
        self.content, self.request = content, request

    def chunk(self, cells: pa.Table, share: float | None, is_last: bool) -> Chunk:
        self.content.source.progress.report(READING, share)
        return Chunk(cells, None, is_last, share)

    def column(self, cells: pa.ChunkedArray) -> Any:
        if pa.types.is_null(cells.type):
            cells = cells.cast(pa.float64())
        # As floats, long ids with a blank among them would lose digits.
        return cells.to_pandas(types_mapper={pa.int64(): pd.Int64Dtype()}.get).array

    def declared(self) -> Mapping[int, Declared]:
        return {}

    def notices(self) -> list[Message]:
        return []

    def origin(self) -> Origin:
        return Origin(self.content.path, self.request.options, str(self.fingerprint))


class TypedText(TypedFile):
    """A format of text, which is read in blocks of lines."""

    def blocks(self, content: Content) -> Iterator[Block]:
        text = BlockReader(content.path, Decoded(content, self.request.options.encoding))
        self.fingerprint, line = text.fingerprint, 1
        while not text.block.is_last:
            yield (block := text.move_to(line))
            line += len(block)


class BinaryFile(TypedFile):
    """A format that a library reads, from a file that can seek."""

    # What the library raises for a damaged file.
    DAMAGE: ClassVar[tuple[type[Exception], ...]]

    def __init__(self, content: Content, request: ReadRequest) -> None:
        super().__init__(content, request)
        self.file, self.fingerprint = content.as_file(), Fingerprint()
        while not request.is_scored and (chunk := self.file.read(1 << 20)):
            content.source.progress.check()
            self.fingerprint.add(chunk)
        self.file.seek(0)

    @contextmanager
    def refusing_damage(self) -> Iterator[None]:
        try:
            yield
        except DataError:
            raise
        except self.DAMAGE as error:
            raise unreadable(self.content.path, error) from error

    def column(self, cells: pa.ChunkedArray) -> Any:
        with self.refusing_damage():
            return super().column(cells)


def rows_at_once(columns: int) -> int:
    return max(256, _CELLS_AT_ONCE // max(1, columns))


def cells_of(frame: pd.DataFrame) -> pa.Table:
    """Convert a library's rows. A column of blanks gets no type, since another chunk shows it."""
    columns = [pa.array(column, from_pandas=True) for _, column in frame.items()]
    columns = [pa.nulls(len(c)) if c.null_count == len(c) else c for c in columns]
    return pa.table(columns, names=list(map(str, range(len(columns)))))
