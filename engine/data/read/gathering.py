"""Putting a reader's chunks together: all of their rows, or a sample that is drawn as they come."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import numpy as np
import pyarrow as pa

from ...arrays import Integers
from ...memory import refuse_if_too_large
from ...messages import DataError, Message
from ..options import Sample
from ..sampling import draw, sample_notices
from .reader import Chunk, ReadRequest
from .totals import doubt_notices, find_totals, totals_notice

# A cell is held as text, and then as a number too.
_COPIES = 3


@dataclass
class Gathered:
    """The rows of data, without those that are totals."""

    rows: Chunk
    total_lines: list[int] = field(default_factory=list)
    notices: list[Message] = field(default_factory=list)
    # Of a sample's rows among all, from 0.
    positions: Integers | None = None


def gather(chunks: Iterator[Chunk], request: ReadRequest, path: str) -> Gathered:
    chunks = _within_memory(chunks, request)
    if request.sample:
        return _sampled(chunks, request.sample, request, path)
    return _without_totals(_joined(list(chunks)), request, is_whole=True)


def _within_memory(chunks: Iterator[Chunk], request: ReadRequest) -> Iterator[Chunk]:
    rows = 0
    for chunk in chunks:
        rows += len(chunk)
        # The file is read ahead of the chunks, so the estimate errs on the low side.
        expected = int(rows / (chunk.share or 1))
        held = min(expected, request.sample.rows) if request.sample else expected
        refuse_if_too_large(held, chunk.cells.num_columns, _COPIES, may_sample=request.may_sample)
        yield chunk


def _sampled(chunks: Iterator[Chunk], sample: Sample, request: ReadRequest, path: str) -> Gathered:
    """Sample the rows. Totals stand at the end, and are taken from the last chunk first."""
    ends = []

    def data() -> Iterator[Chunk]:
        for number, chunk in enumerate(chunks):
            if not chunk.is_last:
                yield chunk
                continue
            ends.append(end := _without_totals(chunk, request, is_whole=number == 0))
            lines = end.rows.lines
            first_total = min(end.total_lines, default=np.inf)
            if number and lines is not None and (lines > first_total).any():
                raise DataError(
                    "{path}, line {line}: a sample (--rows) cannot leave out subtotals like this "
                    "one. Delete them, or say that they are data (--keep-totals).",
                    path=path,
                    line=end.total_lines[0],
                )
            yield end.rows

    rows, positions, total = draw(sample, data(), _taken, _joined)
    notices = ends[0].notices + sample_notices(len(rows), total)
    return Gathered(rows, ends[0].total_lines, notices, positions)


def _without_totals(rows: Chunk, request: ReadRequest, is_whole: bool) -> Gathered:
    cells, lines = rows.cells, rows.lines
    if lines is None or not request.seeks_totals:
        return Gathered(rows)
    found = Gathered(rows)
    if len(totals := find_totals(cells, is_whole=is_whole)):
        found.total_lines, found.notices = lines[totals].tolist(), [totals_notice(lines[totals])]
        if totals[0] == len(cells) - len(totals):
            # Totals are mostly the last rows, which can be cut off without a copy.
            cells = cells.slice(0, totals[0])
        else:
            cells = cells.filter(~np.isin(np.arange(len(cells)), totals))
        lines = np.delete(lines, totals)
        found.rows = replace(rows, cells=cells, lines=lines)
    found.notices += doubt_notices(cells, lines)
    return found


def _taken(rows: Chunk, kept: Integers) -> Chunk:
    lines = None if rows.lines is None else rows.lines[kept]
    return replace(rows, cells=rows.cells.take(kept), lines=lines)


def _joined(chunks: list[Chunk]) -> Chunk:
    lines = [chunk.lines for chunk in chunks if chunk.lines is not None]
    # A typed column may be whole in one chunk, and have fractions or only blanks in another.
    is_alike = all(chunk.cells.schema == chunks[0].cells.schema for chunk in chunks[1:])
    tables = [chunk.cells for chunk in chunks]
    cells = pa.concat_tables(tables, promote_options="none" if is_alike else "permissive")
    return Chunk(cells, np.concatenate(lines) if lines else None, is_last=True)
