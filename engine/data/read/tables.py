"""The one reader behind the app, every command and `read_table`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from ...files import FilePath
from ...messages import Message
from ...progress import Progress
from ..match.columns import columns_of
from ..names import Names
from ..options import AUTOMATIC, DEFAULT_SEED, ReadOptions, Sample, sample_of
from ..table import Table, distinct_names, renaming_notices
from ..values.cells import value_text
from ..values.declared import as_declared
from ..values.frames import hand_out, typed
from ..variables import Variable
from .formats import open_reader
from .gathering import gather
from .reader import Reader, ReadRequest, Stretches, stretches
from .source import Source
from .text import matches
from .totals import find_totals, totals_notice


def read_table(
    source: FilePath, *, rows: int | None = None, seed: int = DEFAULT_SEED, **options: Any
) -> pd.DataFrame:
    """Read a file as a DataFrame of numbers, dates and categories. The keywords are ReadOptions'.

    With `rows`, it is a random sample, whose index has the places of its rows among all.
    """
    return hand_out(load_table(source, ReadOptions(**options), sample=sample_of(rows, seed)))


def load_table(
    source: FilePath,
    options: ReadOptions = AUTOMATIC,
    progress: Progress | None = None,
    *,
    like: Sequence[Variable] = (),
    labels: Sequence[str] = (),
    set_aside: Stretches | None = None,
    sample: Sample | None = None,
) -> Table:
    """Read the rows of data, without labels, notes and totals, and type their columns.

    With `like`, text stays text, to be read as those variables. `labels` and `set_aside` come from
    an Origin. With `set_aside`, just those lines and the empty ones are left out.
    """
    request = ReadRequest(options, [v.name for v in like], labels=labels, set_aside=set_aside)
    with Source(source, progress or Progress()) as opened:
        return load_opened(opened, replace(request, sample=sample, may_sample=not like), like)


def load_opened(opened: Source, request: ReadRequest, like: Sequence[Variable] = ()) -> Table:
    table = _as_written(opened, request, like)
    return table if like else typed(table, opened.progress)


def _as_written(opened: Source, request: ReadRequest, like: Sequence[Variable]) -> Table:
    with opened.content(request.options.sheet) as content:
        reader = open_reader(content, request)
        given = reader.find_names()
        found = gather(reader.chunks(), request, opened.path)
    origin = replace(reader.origin(), width=len(given), sample=request.sample)
    if found.total_lines:
        earlier = (range(first, last + 1) for first, last in origin.set_aside or ())
        origin = replace(origin, set_aside=stretches(chain(found.total_lines, *earlier)))
    cells, names = found.rows.cells, distinct_names(given)
    notices = reader.notices() + found.notices
    kept = [at for at, name in enumerate(given) if name or not _is_empty(cells[at])]
    if not origin.options.no_header:
        notices += renaming_notices([given[at] for at in kept], [names[at] for at in kept])
    frame = _frame(reader, cells, {names[at]: at for at in kept}, 0)
    if found.positions is not None:
        frame.index = pd.Index(found.positions)
    table = Table(frame, tuple(notices), origin, lines=found.rows.lines, positions=found.positions)
    return _as_declared(table, reader, names, like)


def _as_declared(table: Table, reader: Reader, names: list[str], like: Sequence[Variable]) -> Table:
    if not (declared := {names[at]: each for at, each in reader.declared().items()}):
        return table
    found = columns_of(names, like)
    return as_declared(table, declared, {found[v.name]: v for v in like if v.name in found})


def stream_table(
    source: FilePath,
    options: ReadOptions = AUTOMATIC,
    progress: Progress | None = None,
    *,
    like: Sequence[Variable] = (),
    labels: Sequence[str] = (),
    keep: Sequence[str] = (),
    is_scored: bool = True,
) -> Iterator[Table]:
    """Read a file to be scored in constant memory, as one chunk or more.

    Whatever may be a row is one, even a row of blanks or of totals. The chunks hold the columns of
    `like` and of `keep`, whose names may be globs. Kept columns are text. Unless `is_scored`,
    empty rows and notes are left out, as they are of a test file.
    """
    request = ReadRequest(options, [v.name for v in like], is_scored=is_scored, labels=labels)
    with Source(source, progress or Progress()) as opened, opened.content(options.sheet) as content:
        reader = open_reader(content, request)
        names = distinct_names(reader.find_names())
        kept = set(Names(names).all_matching(keep))
        wanted = kept.union(columns_of(names, like).values() if like else names)
        places = {name: at for at, name in enumerate(names) if name in wanted}
        unread = [name for name in names if name not in wanted]
        start = 0
        for chunk in reader.chunks():
            frame = _frame(reader, chunk.cells, places, start)
            lines, totals = chunk.lines, np.empty(0, np.intp)
            notices: list[Message] = reader.notices() if chunk.is_last else []
            if lines is None:
                lines = np.arange(start, start + len(frame)) + 1
                frame = _as_declared(Table(frame, (), reader.origin()), reader, names, like).frame
                for name in kept:
                    frame[name] = frame[name].astype(object).map(value_text, na_action="ignore")
            elif chunk.is_last and request.seeks_totals:
                totals = find_totals(chunk.cells, is_whole=start == 0)
                notices += [totals_notice(lines[totals])] if len(totals) else []
            yield Table(
                frame,
                tuple(notices),
                reader.origin(),
                lines=lines,
                totals=tuple(totals.tolist()),
                unread=unread,
            )
            start += len(frame)


def _frame(reader: Reader, cells: pa.Table, places: dict[str, int], start: int) -> pd.DataFrame:
    columns = {name: reader.column(cells[at]) for name, at in places.items()}
    return pd.DataFrame(columns, pd.RangeIndex(start, start + len(cells)), copy=False)


def _is_empty(cells: pa.ChunkedArray) -> bool:
    is_text = pa.types.is_large_string(cells.type)
    return cells.null_count == len(cells) or (is_text and not matches(cells, r"\S").any())
