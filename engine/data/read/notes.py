"""What follows the data: notes, or another table."""

import re
from itertools import dropwhile

import numpy as np

from ...arrays import Flags
from ...messages import DataError
from ..names import folded
from ..table import listing
from .cells import CellTexts, filled_count, is_rule, is_value, is_word
from .layout import Layout
from .pages import MOST_PAGE_TITLES
from .parser import Record, Records
from .text import matches

# Notes are looked for among so many filled records at the end of a file.
TAIL = 200
# A table of fewer records at the end, below a gap, is a note.
_SMALL_TABLE = 60
_WORDING = re.compile(
    r"(?:sources?|notes?|quelle|bron|fuente|fonte|hinweis)\s*:|©|[#*]+ "
    r"|(?:exported|generated|created|printed|downloaded) (?:by|on|at|from)\b"
    # The programs of databases print these below a result.
    r"|\(\d+ rows?\b|\d+ rows? (?:selected|in set)|SQL>|completion time:",
    re.IGNORECASE,
)


def find_notes(records: Records, is_gap: Flags, layout: Layout, is_scored: bool) -> int:
    """Find the position of the first note, or else the end of the block.

    The notes lie within the run of last records that are unlike rows. They start with the first
    that is plainly a note, or with lone cells right above it.
    """
    first = len(records)
    for at in np.flatnonzero(~is_gap)[1:][-TAIL:][::-1].tolist() if records.block.is_last else ():
        ((_, cells),) = records.pick([at])
        follows_gap = is_gap[at - 1] and not layout.has_many_gaps
        if is_rule(cells):
            continue
        if not _is_unlike_a_row(cells, layout, follows_gap, is_scored):
            break
        is_heading = at + 1 == first < len(records) and filled_count(cells) == 1 and not is_scored
        if is_heading or _is_plainly_a_note(cells, layout, follows_gap, is_scored):
            first = at
    return first


def _is_worded(cells: CellTexts, layout: Layout) -> bool:
    """Tell whether a record is worded like a note.

    The first row shows where such words are the data's own.
    """
    words = list(filter(None, cells))
    text = " ".join(words if layout.separator == " " else words[:1])
    is_usual = any(_WORDING.match(row[0]) for _, row in layout.sample[:1])
    return bool(_WORDING.match(text)) and not is_usual


def _is_unlike_a_row(cells: CellTexts, layout: Layout, follows_gap: bool, is_scored: bool) -> bool:
    is_ragged, among_values = layout.is_ragged(cells), layout.in_value_columns(cells)
    # Between spaces, the words of a note may be as many as the columns.
    is_prose = layout.separator == " " and (any(map(is_word, among_values)) or follows_gap)
    if (is_ragged or is_prose or (follows_gap and not is_scored)) and _is_worded(cells, layout):
        return True
    if any(map(is_value, among_values)) or layout.has_usual_cell(cells):
        return False
    return is_ragged or (2 * filled_count(cells) <= layout.width and not is_scored)


def _is_plainly_a_note(
    cells: CellTexts, layout: Layout, follows_gap: bool, is_scored: bool
) -> bool:
    if _is_worded(cells, layout) or (follows_gap and layout.is_ragged(cells)):
        return True
    if is_scored or not any(" " in cell for cell in cells):
        return False
    if follows_gap or any(" " in cell and is_word(cell) for cell in layout.in_value_columns(cells)):
        return True
    # Where other rows have nothing but their first cell, so may the last.
    lengths = dropwhile(lambda length: length == 1, (len(c) for _, c in reversed(layout.sample)))
    return len(cells) == 1 and list(lengths).count(1) < 2


def refuse_reordered_names(records: Records, among: Flags, layout: Layout) -> None:
    def reorders_names(cells: CellTexts) -> bool:
        known = set(map(folded, filter(None, cells))).intersection(layout.folded_names)
        return 2 * len(known) > max(2, filled_count(cells)) and _stands_out(cells, layout)

    for record in records.pick(np.flatnonzero(records.where(among, reorders_names))[:1]):
        raise _another_table(records, record)


def find_other_table(
    records: Records, is_gap: Flags, judged: int, layout: Layout, is_scored: bool
) -> int:
    """Find where a small table starts below a gap, or else the end of `is_gap`.

    Its names are words where the table above has values. A larger table is refused.
    """
    end = len(is_gap)
    starts = np.flatnonzero(is_gap[:-1] & ~is_gap[1:]) + 1
    if layout.has_many_gaps or not layout.value_columns or not len(starts):
        return end
    below = np.unique(np.minimum(starts[:, None] + range(MOST_PAGE_TITLES + 1), end - 1))
    # One column rules out nearly every record: it has a number there, or a mark such as NA.
    watched = records.column(layout.value_columns[0]).take(below)
    is_row = matches(watched, r"^\W*\d[^\pL]*$|^\s*(?:NA|\W)\s*$")
    is_full, among = np.zeros((2, len(records)), bool)
    is_full[below[is_row]], among[below[~is_row]] = True, True
    is_full |= records.where(among, lambda cells: filled_count(cells) > 1)
    holds_names = records.where(among, lambda cells: _holds_other_names(cells, layout))
    for start in starts[starts <= judged].tolist() if holds_names.any() else ():
        at = start + int(is_full[start : start + MOST_PAGE_TITLES + 1].argmax())
        size = np.count_nonzero(~is_gap[at:])
        # To be scored, a last record is a row whatever it holds.
        if holds_names[at] and not (is_scored and size == 1):
            (names,) = records.pick([at])
            is_small = size < min(_SMALL_TABLE, names.line - layout.first_line)
            if is_scored or not (records.block.is_last and is_small):
                raise _another_table(records, names)
            return int(start)
    return end


def _holds_other_names(cells: CellTexts, layout: Layout) -> bool:
    has_words = filled_count(cells) > 1 and any(map(is_word, layout.in_value_columns(cells)))
    return has_words and not any(map(is_value, cells)) and _stands_out(cells, layout)


def _stands_out(cells: CellTexts, layout: Layout) -> bool:
    are_distinct = len(set(cells) - {""}) == filled_count(cells)
    return are_distinct and not layout.has_usual_cell(cells) and not layout.repeats_names(cells)


def _another_table(records: Records, names: Record) -> DataError:
    return DataError(
        "{path}, line {line}: another table starts here, with other columns: {names}. "
        "Keep one table in a file, or read the lower one alone (--header-row {line}).",
        path=records.block.path,
        line=names.line,
        names=listing(filter(None, names.cells)),
    )
