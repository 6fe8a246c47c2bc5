"""Which record of the head is the first of the table, and whether it holds the names."""

from collections.abc import Collection
from itertools import pairwise

from ..names import folded
from ..values.dates import looks_like_date
from ..values.numbers import is_blank, read_number
from .cells import (
    JUDGED_COLUMNS,
    CellTexts,
    columns_under,
    filled_count,
    holds_values,
    is_value,
    is_word,
    reach,
    usual_length,
)
from .parser import Record

_MOST_TITLES = 100
# More full records than this above some names may be a table in their own right.
_MOST_FULL_TITLES = 3


def find_known_names(records: list[Record], known: Collection[str]) -> int | None:
    """Find the record that holds most of a model's names."""
    wanted = set(map(folded, known))
    counts = [len(wanted.intersection(map(folded, cells))) for _, cells in records[:_MOST_TITLES]]
    return counts.index(max(counts)) if 2 * max(counts) > len(wanted) else None


def find_start(records: list[Record]) -> tuple[int, bool]:
    """Find the first record of the table, and tell whether it holds names."""
    start = _first_full(records)
    fullest = filled_count(records[start].cells)
    for at in range(start + 1, min(start + _MOST_TITLES, len(records) - 1)):
        filled = filled_count(records[at].cells)
        if (filled > fullest and _may_be_names(records, at)) or _ends_titles(records, start, at):
            start, fullest = at, 0
        fullest = max(fullest, filled)
    if not _is_data(records[start].cells, records[start + 1 :]):
        return start, True
    # Names may be few, and so may the cells of the first rows.
    while start and not _follows_gap(records, start):
        above = records[start - 1].cells
        if filled_count(above) > 1 and not any(map(is_value, above)):
            return start - 1, True
        if not _fits(above, records[start:]):
            break
        start -= 1
    return start, False


def _first_full(records: list[Record]) -> int:
    """Find the first record with more than half as many filled cells as is usual."""
    length = usual_length(records)
    counts = sorted(filled_count(cells) for _, cells in records if len(cells) == length)
    usual = max(counts[len(counts) // 2], min(2, counts[-1]))
    return next(
        at
        for at, (_, cells) in enumerate(records)
        # pandas writes no name above the labels of its rows.
        if 2 * filled_count(cells) > usual or (len(cells) == 2 and not cells[0])
    )


def _follows_gap(records: list[Record], at: int) -> bool:
    """Tell whether a gap comes before a record.

    A gap counts for nothing where there is one before every record.
    """
    gaps = [b.line - a.line > 1 for a, b in pairwise(records[at - 1 : at + 3])]
    return gaps[0] and not all(gaps[1:]) and "\n" not in "".join(records[at - 1].cells)


def _fits(cells: CellTexts, rows: list[Record]) -> bool:
    return all(
        is_blank(top) or top in below or (is_value(top) and holds_values(below))
        for top, below in columns_under(cells, rows)
    )


def _may_be_names(records: list[Record], at: int) -> bool:
    cells = records[at].cells
    return not any(map(is_value, cells[:JUDGED_COLUMNS])) and (
        _follows_gap(records, at) or _are_words_over_values(cells, records[at + 1 :])
    )


def _ends_titles(records: list[Record], start: int, at: int) -> bool:
    """Tell whether names follow titles that are as full as they, such as Date:,25.03.2024."""
    first, cells = records[start].cells, records[at].cells
    if at - start > _MOST_FULL_TITLES:
        is_short = 2 * at <= len(records)
        are_titles = is_short and _follows_gap(records, at) and _are_settings(records[start:at])
    else:
        is_marked = any(is_value(cell) or cell.endswith(":") for cell in first[:JUDGED_COLUMNS])
        are_titles = is_marked or reach(first) > reach(cells) or _follows_gap(records, at)
    return (
        are_titles
        and set(first).isdisjoint(filter(None, cells))
        and _are_plainly_names(cells[: reach(cells)], records[at + 1 :])
    )


def _are_settings(records: list[Record]) -> bool:
    keys = {cells[0] for _, cells in records if reach(cells) <= 2 and not is_value(cells[0])}
    return len(keys) == len(records)


def _are_plainly_names(names: CellTexts, rows: list[Record]) -> bool:
    """Tell whether every column has a word of its own, and some column holds values."""
    if len(set(names)) < len(names) or not all(map(is_word, names)):
        return False
    columns = columns_under(names, rows)
    return (
        len(names) >= max(2, *(reach(cells) for _, cells in rows[:5]))
        and any(holds_values(below) for _, below in columns)
        and not any(name in below for name, below in columns)
    )


def _are_words_over_values(cells: CellTexts, rows: list[Record]) -> bool:
    tops = [top for top, below in columns_under(cells, rows) if holds_values(below)]
    # One slip in a row of many numbers does not make it a row of names.
    return 5 * sum(map(is_word, tops)) >= len(tops) > 0


def _is_data(first: list[str], rows: list[Record]) -> bool:
    if not rows:
        return any(map(is_value, first))
    if _are_words_over_values(first, rows):
        return False
    columns = columns_under(first, rows)
    # For each column that repeats its words: whether the first record has one of them.
    recurs = [
        top in below
        for top, below in columns
        if top and not holds_values(below) and (top in below or 2 * len(set(below)) <= len(below))
    ]
    if any(is_value(top) and holds_values(below) for top, below in columns):
        are_new = len(rows) >= 20 and len(recurs) >= 2 and len(set(first)) == len(first)
        return any(recurs) or not (are_new or _are_numbered_names(first, rows))
    has_twins = len(set(first)) < filled_count(first)
    if (has_twins or any(recurs)) and any(cells == first for _, cells in rows):
        return True
    if any(recurs) and any(holds_values(below) for _, below in columns):
        return all(recurs)
    return len(rows) > 2 and sum(recurs) >= max(2, 0.8 * len(recurs), 0.5 * len(columns))


def _are_numbered_names(first: list[str], rows: list[Record]) -> bool:
    """Tell whether values are names: years, dates, question numbers, or the 0, 1, 2 of pandas."""
    pairs = [(top, cell) for top, cell in zip(first, rows[0].cells, strict=False) if is_value(top)]
    if len(pairs) > 1 and all(looks_like_date(top) for top, _ in pairs):
        return not any(looks_like_date(cell) for _, cell in pairs)
    tops, below = [top for top, _ in pairs], [cell for _, cell in pairs]
    if len(tops) == 1:
        is_telling = len(rows) >= 10 and len(first) > 1 and _is_year(tops[0])
        at = first.index(tops[0])
        return is_telling and not any(map(_is_year, (c[at] for _, c in rows if at < len(c))))
    if len(set(tops)) == len(tops) and all(map(_is_year, tops)):
        return not all(1800 < (read_number(cell, ".") or 0) < 2200 for cell in below)
    if tops == list(map(str, range(len(tops)))):
        return len(tops) > 2 or not any(map(str.isdecimal, below))
    return tops == list(map(str, range(1, len(tops) + 1))) and len(tops) > 4


def _is_year(cell: str) -> bool:
    return len(cell) == 4 and cell.isdecimal() and 1800 < int(cell) < 2200
