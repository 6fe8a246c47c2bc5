"""Where the table starts in a file, and what its columns are called."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, takewhile
from operator import eq

import numpy as np

from ...messages import DataError, Message
from ..names import folded
from ..table import as_name, excerpt
from .cells import (
    JUDGED_COLUMNS,
    CellTexts,
    columns_under,
    filled_count,
    holds_values,
    is_rule,
    is_value,
    reach,
    shown,
    usual_length,
)
from .header import find_known_names, find_start
from .labels import digests, find_known_labels, find_labels, index_names
from .parser import Record, Records
from .reader import ReadRequest, are_within

_MOST_RECORDS, _MOST_CELLS, _FEWEST_RECORDS = 300, 30_000, 12


@dataclass(frozen=True)
class Layout:
    """A layout says where a table starts, and holds its names and its first rows."""

    separator: str
    # One for each column of the table, and empty where the file has none.
    names: list[str]
    header: Record | None
    labels: list[Record]
    # The line below the names, or else the table's first.
    first_line: int
    # The number of cells in a usual record. Any past the names are empty.
    length: int
    # The head's records below the labels, with which later ones are compared.
    sample: list[Record]
    # What the user is told about how the names were found.
    guesses: list[Message]

    def notices(self) -> list[Message]:
        return [*self.guesses, _label_notice(self.labels)] if self.labels else self.guesses

    @property
    def top_line(self) -> int:
        return self.header.line if self.header else self.first_line

    @property
    def width(self) -> int:
        return len(self.names)

    @cached_property
    def label_digests(self) -> tuple[str, ...]:
        return digests(self.labels, self.sample)

    @cached_property
    def folded_names(self) -> list[str]:
        """Fold the header's cells. Names that are all values could be a row, and are left out."""
        cells = self.header.cells[: self.width] if self.header else []
        is_telling = len(cells) > 1 and not all(is_value(cell) for cell in cells if cell)
        return list(map(folded, cells)) if is_telling else []

    def repeats_names(self, cells: CellTexts) -> bool:
        names = self.folded_names
        # Most rows differ in their first cell, and the rest then need no folding.
        return 0 < len(names) <= len(cells) and all(map(eq, map(folded, cells), names))

    @cached_property
    def usual_cells(self) -> list[Counter[str]]:
        """Count how often the sample's rows have each cell, for each of the first columns."""
        rows = [c for _, c in self.sample if filled_count(c) > 1 and not self.repeats_names(c)]
        positions = range(min(self.width, JUDGED_COLUMNS))
        return [Counter(cells[at] for cells in rows if at < len(cells)) for at in positions]

    @cached_property
    def value_columns(self) -> list[int]:
        return [at for at, cells in enumerate(self.usual_cells) if holds_values(list(cells))]

    def has_usual_cell(self, cells: CellTexts) -> bool:
        pairs = zip(cells, self.usual_cells, strict=False)
        return any(cell and counts[cell] > 1 for cell, counts in pairs)

    def is_ragged(self, cells: CellTexts) -> bool:
        return len(cells) < self.width or any(cells[self.width :])

    @cached_property
    def last_may_be_blank(self) -> bool:
        return any(not any(cells[self.width - 1 : self.width]) for _, cells in self.sample)

    def in_value_columns(self, cells: CellTexts) -> list[str]:
        return [cells[at] for at in self.value_columns if at < len(cells)]

    @cached_property
    def has_many_gaps(self) -> bool:
        """Tell whether an empty line follows every row, so that a gap means nothing."""
        gaps = [b.line - a.line > 1 for a, b in pairwise(self.sample)]
        return sum(gaps) > max(1, 0.8 * len(gaps))


def find_layout(head: Records, separator: str, request: ReadRequest) -> Layout:
    options, path = request.options, head.block.path
    records = _filled_records(head)
    if not records:
        if options.header_row:
            raise DataError("{path} has no line {line}.", path=path, line=options.header_row)
        raise DataError("{path} is empty.", path=path)
    start, has_header = _start(records, request)
    first, body = records[start], records[start + has_header :]
    labels = _labels(body, request) if has_header else []
    # A saved tree may count the labels among its rows, and they name the index all the same.
    headings = labels or (find_labels(body) if has_header and not options.keep_rows else [])
    body = body[len(labels) :]
    length = usual_length(body or [first])
    names = _names(first, body, head, separator) if has_header else [""] * length
    if len(headings) > 1:
        index = index_names(headings[-1].cells)
        names[: len(index)] = map(as_name, index)
    fitting = [cells for _, cells in body if len(cells) <= len(names)]
    del names[max(1, *map(reach, [names, *fitting])) :]
    first_line = first.line
    if has_header:
        first_line = int(head.lines[head.lines.searchsorted(first.line) + 1])
    elif request.is_scored and not start:
        # Rows of blanks at the top get their scores too.
        first_line = head.block.first_line
    notices = [_title_notice(records[0], first)] if start else []
    if request.is_scored and request.judges_rows and has_header and find_labels(body):
        notices.append(_scored_label_notice(body[0]))
    if not (options.header_row or options.no_header):
        notices += _doubts(first, body) if has_header else [_no_names_notice(first)]
    header = first if has_header else None
    return Layout(separator, names, header, labels, first_line, length, body, notices)


def _filled_records(head: Records) -> list[Record]:
    enough = int(np.cumsum(head.lengths).searchsorted(_MOST_CELLS))
    records = head.pick(range(min(len(head), max(enough, 2 * _FEWEST_RECORDS))))
    filled = [record for record in records if any(record.cells) and not is_rule(record.cells)]
    return filled[:_MOST_RECORDS]


def _start(records: list[Record], request: ReadRequest) -> tuple[int, bool]:
    options = request.options
    if options.header_row:
        return 0, not options.no_header
    at = find_known_names(records, request.known_names) if request.known_names else None
    if at is not None and not _names_only_the_index(records, at):
        return at, not options.no_header
    start, has_header = find_start(records)
    if has_header and not options.no_header:
        return start, True
    if request.is_scored:
        length = usual_length(records)
        start = min(start, [len(cells) for _, cells in records].index(length))
    return start, False


def _names_only_the_index(records: list[Record], at: int) -> bool:
    """Tell whether a record ends a header of several rows, whose first names the other columns."""
    count = len(index_names(records[at].cells))
    return at > 1 and all(0 < 2 * count < reach(cells) for _, cells in records[at - 1 : at + 2 : 2])


def _labels(body: list[Record], request: ReadRequest) -> list[Record]:
    if (set_aside := request.set_aside) is not None:
        return list(takewhile(lambda record: are_within(np.array(record.line), set_aside), body))
    if request.options.keep_rows:
        return []
    known = find_known_labels(body, request.labels)
    return known if known or request.is_scored else find_labels(body)


def _names(header: Record, body: list[Record], head: Records, separator: str) -> list[str]:
    names = list(map(as_name, header.cells))
    # NumPy and gnuplot write the names as a comment.
    if separator == " " and names[0] == "#" and body and len(names) > usual_length(body):
        return names[1:]
    return ["", *names] if _has_row_names(header, body, head, separator) else names


def _has_row_names(header: Record, body: list[Record], head: Records, separator: str) -> bool:
    """Tell whether each row starts with its name, in a column that R gives no name."""
    width = len(header.cells)
    if any(len(cells) != width + 1 for _, cells in body) or not any(c[-1] for _, c in body):
        return False
    firsts = [cells[0] for _, cells in body]
    if len(set(firsts) - {""}) < len(body):
        return False
    # Without such a sign, a comma or a space within a cell of each row would look the same.
    positions = head.lines.searchsorted([line for line, _ in (header, *body)])
    are_quoted = head.first_bytes[positions] == ord('"')
    return bool(are_quoted.all()) or (
        len(body) > 2
        and (
            separator == "\t"
            or (separator == " " and all(map(str.isdecimal, firsts)))
            or firsts == [str(number + 1) for number in range(len(body))]
        )
    )


def _doubts(header: Record, body: list[Record]) -> list[Message]:
    """Say what is uncertain about the header.

    In a table of nothing but words, little tells names from data or from a title.
    """
    columns = columns_under(header.cells, body)
    if any(holds_values(below) for _, below in columns):
        return []
    if twin := next((top for top, below in columns if top and below.count(top) > 1), None):
        return [
            Message(
                "Line {line} was read as the names, though {value} is also a value in its column. "
                "If the line is data, say so (--no-header).",
                line=header.line,
                value=excerpt(twin),
            )
        ]
    if not body or any(cells == body[0].cells for _, cells in body[1:]):
        return []
    second = columns_under(body[0].cells, body[1:])
    are_new = len(second) > 1 and all(top and top not in below for top, below in second)
    if are_new and any(2 * len(set(below)) <= len(below) > 0 for _, below in second):
        return [
            Message(
                "Line {line} is unlike the rows below it. "
                "If it holds the names, say so (--header-row {line}).",
                line=body[0].line,
            )
        ]
    return []


def _title_notice(title: Record, first: Record) -> Message:
    return Message(
        "Lines above line {line} were skipped as a title: {text}",
        line=first.line,
        text=shown(title),
    )


def _label_notice(labels: list[Record]) -> Message:
    return Message(
        "Lines below the names were skipped as units or labels, up to line {last}: {text}. "
        "If they hold the names (--header-row) or data (--keep-rows), say so.",
        last=labels[-1].line,
        text=shown(labels[0]),
    )


def _scored_label_notice(first: Record) -> Message:
    return Message(
        "Line {line} looks like units or labels that training did not have. It was scored: {text}",
        line=first.line,
        text=shown(first),
    )


def _no_names_notice(first: Record) -> Message:
    return Message(
        "Line {line} looks like data, so the columns are named var1, var2 and so on. "
        "If it holds the names, say so (--header-row {line}).",
        line=first.line,
    )
