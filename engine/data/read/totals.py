"""Rows that add up others: totals, subtotals, and figures such as the mean below the data.

A word alone makes no row a total, since Total is a brand too and Average a rating.
"""

import re
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...arrays import Flags, Floats, Integers
from ...messages import Message
from ..values.numbers import read_numbers
from .text import matches

# A column's numbers with either decimal mark, by [mark, row]. Its notation is not known yet.
Readings = Floats
Aggregate = Callable[[Floats], Any]
_SUM = re.compile(
    r"(?i)\b(?:(?:sub|zwischen|eind)?(?:totals?|sum|summe|gesamt(?:summe|ergebnis)?|insgesamt"
    r"|totaal|totale|totaux|somme|suma|somma)|ergebnis)\b"
)
_FIGURES: dict[str, Aggregate | None] = {
    "average|avg|mean|mittelwert|durchschnitt|gemiddelde|moyenne|media|promedio": np.mean,
    "median[ae]?|mediaan": np.median,
    r"s\.?d|st(?:an)?d(?:ard)?\.? ?(?:dev(?:iation)?|abw\w*)?": partial(np.std, ddof=1),
    # These are also names and grades, and often equal a row. They count only beside the others.
    r"min(?:imum)?|max(?:imum)?|count|n|range|variance|st(?:an)?d(?:ard)?\.? ?error": None,
}
_MOST_FIGURES = 10
# Labels are looked for in the first columns, and numbers in the last.
_LABEL_COLUMNS, _COLUMNS = 3, 30
_PROBES = 50
# Figures are often rounded. Without a word such as Total, they must be closer.
_SLACK, _UNNAMED_SLACK, _FIGURE_SLACK = 1e-3, 1e-4, 2e-2


# Sums of huge numbers overflow, and then fit nothing.
@np.errstate(all="ignore")
def find_totals(cells: pa.Table, *, is_whole: bool = True) -> Integers:
    """Find the rows that add up others. Where rows above are missing, a sum may be larger."""
    if len(cells) < 3:
        return np.empty(0, np.intp)
    numbers = _Numbers(cells)
    is_total = np.zeros(len(cells), bool)
    for labels in cells.columns[:_LABEL_COLUMNS]:
        is_total |= _named_totals(numbers, labels, is_whole)
    if is_whole and not is_total.any():
        is_total[-1] = _ends_in_sums(numbers)
    return np.flatnonzero(is_total)


def totals_notice(lines: Integers) -> Message:
    return Message(
        "On {place} stands what looks like a row of totals. No tree is built or tested on it. "
        "Lines like it: {count:,}. If they are data, say so (--keep-totals).",
        place=Message("line {number}", number=int(lines[0])),
        count=len(lines),
    )


def doubt_notices(cells: pa.Table, lines: Integers) -> Iterator[Message]:
    """Point out a last row that is named like a total and is the largest, but does not add up."""
    lasts = (column[-1].as_py() for column in cells.columns[:_LABEL_COLUMNS] if len(cells) > 2)
    if any(_SUM.search(last or "") for last in lasts) and _Numbers(cells).towering():
        yield Message(
            "Line {line} is named like a total, but does not add up the rows above. It is data.",
            line=int(lines[-1]),
        )


class _Numbers:
    """A table's columns of numbers, which are read only where some probes leave a doubt."""

    def __init__(self, cells: pa.Table) -> None:
        probes = np.append(np.linspace(0, len(cells) - 2, _PROBES, dtype=np.intp), len(cells) - 1)
        cells = cells.select(range(cells.num_columns)[-_COLUMNS:])
        # Slices are far quicker than `take`, which first joins all chunks.
        sample = pa.concat_tables([cells.slice(row, 1) for row in probes]).combine_chunks()
        probed = zip(cells.columns, map(_read, sample.columns), strict=True)
        self._probed = [(column, some) for column, some in probed if np.isfinite(some).any()]
        self.last_count = sum(_has_number(some, -1) for _, some in self._probed)

    @cached_property
    def columns(self) -> list[Readings]:
        return [_read(column) for column, _ in self._probed]

    def towering(self) -> list[Readings]:
        """Give the columns whose last number is well above all others."""
        likely = (_read(column) for column, some in self._probed if _towers(some).any())
        return [column[towers] for column in likely if (towers := _towers(column)).any()]


def _read(cells: pa.ChunkedArray) -> Readings:
    coded = pc.dictionary_encode(pc.utf8_trim_whitespace(cells.fill_null(""))).combine_chunks()
    numbers = read_numbers(coded.dictionary)
    return np.array([numbers.values(mark) for mark in ".,"])[:, np.asarray(coded.indices)]


def _has_number(column: Readings, rows: int | Integers) -> Any:
    return np.isfinite(column[:, rows]).any(axis=0)


def _towers(column: Readings) -> Flags:
    return np.asarray(abs(column[:, -1]) / 1.2 > abs(np.nan_to_num(column[:, :-1])).max(axis=1))


def _ends_in_sums(numbers: _Numbers) -> bool:
    """Tell whether the last row has sums of so many numbers that it cannot be by chance."""
    terms = []
    for column in numbers.towering():
        above, last = np.nan_to_num(column[:, :-1]), column[:, -1]
        if (is_sum := abs(above.sum(axis=1) - last) <= _UNNAMED_SLACK * abs(last)).any():
            terms.append(int(np.count_nonzero(above[is_sum][0])))
    are_most = len(terms) > max(1, numbers.last_count / 2)
    return max(terms, default=0) >= (3 if are_most else 5)


def _named_totals(numbers: _Numbers, labels: pa.ChunkedArray, is_whole: bool) -> Flags:
    lasts = [(label or "").strip() for label in labels[1:][-_MOST_FIGURES:].to_pylist()]
    figures = _last_figures(lasts)
    is_named, is_figure, is_total = np.zeros((3, len(labels)), bool)
    is_figure[list(figures)] = True
    # Where there are subtotals, the first or the last group has one at that end of the table.
    if any(_SUM.search(label) for label in (labels[0].as_py() or "", *lasts)):
        is_named = matches(labels, _SUM.pattern)
    is_data = ~(is_named | is_figure)
    if is_named.any() and is_data.any():
        is_total[_confirmed_sums(numbers, np.flatnonzero(is_named), is_data, is_whole)] = True
    if any(_is_figure(numbers, row, figure, is_data) for row, figure in figures.items() if figure):
        is_total[min(figures) :] = True
    return is_total


def _last_figures(labels: list[str]) -> dict[int, Aggregate | None]:
    """Find the last rows that are named like figures, counted from the end."""
    found = {}
    for row in range(-1, -len(labels) - 1, -1):
        for words, figure in _FIGURES.items():
            if re.fullmatch(rf"\W*(?:{words})\W*", labels[row], re.IGNORECASE):
                found[row] = figure
        if row not in found and not _SUM.search(labels[row]):
            break
    # A label that comes twice is a category.
    return {} if any(labels.count(labels[row]) > 1 for row in found) else found


def _is_figure(numbers: _Numbers, row: int, figure: Aggregate, is_data: Flags) -> bool:
    def fits(values: Floats) -> bool:
        known, own = values[is_data & np.isfinite(values)], values[row]
        return len(known) > 2 and abs(figure(known) - own) <= _FIGURE_SLACK * abs(own)

    fitting = [any(map(fits, column)) for column in numbers.columns if _has_number(column, row)]
    return 2 * sum(fitting) > len(fitting)


def _confirmed_sums(numbers: _Numbers, named: Integers, is_data: Flags, is_whole: bool) -> Integers:
    """Find those of the named rows that are totals."""
    fitting, filled = np.zeros((2, len(named)), int)
    for column in numbers.columns:
        fitting += np.any([_are_sums(values, named, is_data, is_whole) for values in column], 0)
        filled += _has_number(column, named)
    # One row equals its sum, but so does a row that is merely repeated.
    has_groups = (np.diff(named, prepend=-1, append=len(is_data)) > 2).any()
    fits = (fitting > 0) & (2 * fitting >= filled) & has_groups
    if fits.mean() > 0.8:
        return named
    # A lone last total may have more averages than sums, or formulas that were never worked out.
    is_lone = len(named) == 1 and named[0] > 2 and numbers.columns and (fitting[0] or not filled[0])
    return np.asarray(named[(named == len(is_data) - 1) & bool(fits[-1] or is_lone)])


def _are_sums(values: Floats, named: Integers, is_data: Flags, is_whole: bool) -> Flags:
    """Tell which named rows hold the sum of the rows above them, of those below, or of all."""
    terms, own = np.where(is_data, np.nan_to_num(values), 0), values[named]
    groups = np.add.reduceat(np.concatenate([[0], terms, [0]]), np.append(0, named + 1))
    sums = np.array([groups[:-1], groups[1:], np.full(len(named), groups.sum())])
    fits: Flags = (abs(sums - own) < _SLACK * abs(own)).any(axis=0)
    return fits if is_whole else fits | ((own > groups.sum()) & (groups.sum() > 0))
