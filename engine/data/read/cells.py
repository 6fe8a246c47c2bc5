"""Quick judgements of cells, records and columns, by which the table in a file is found."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import filterfalse, islice

from ..table import excerpt
from ..values.dates import looks_like_date
from ..values.numbers import is_blank, looks_like_number
from .parser import Record

# A wider table is judged by so many of its columns.
JUDGED_COLUMNS = 200
# psql, sqlcmd and Markdown draw such lines around a table.
_RULE = re.compile(r"[-=+:| ]*(?:---|===)[-=+:| ]*|```\w*")

CellTexts = Sequence[str]


def is_rule(cells: CellTexts) -> bool:
    return _RULE.fullmatch(" ".join(cells).strip()) is not None


def filled_count(cells: CellTexts) -> int:
    return len(cells) - cells.count("")


def reach(cells: CellTexts) -> int:
    """Count the cells up to the last that is filled."""
    return next((end for end in range(len(cells), 0, -1) if cells[end - 1]), 0)


def shown(record: Record) -> str:
    """Give the start of a record, for a notice."""
    return excerpt(" ".join(filter(None, record.cells)))


def usual_length(records: Sequence[Record]) -> int:
    """Find the commonest number of cells. Titles and notes have few filled, and count less."""
    weights: Counter[int] = Counter()
    for _, cells in records:
        weights[len(cells)] += min(filled_count(cells), 3)
    return weights.most_common(1)[0][0]


@lru_cache(maxsize=4096)
def is_value(cell: str) -> bool:
    return not cell.isalpha() and (looks_like_number(cell) or looks_like_date(cell))


def is_word(cell: str) -> bool:
    """Tell whether a cell is neither a value nor a way to write a blank, such as NA."""
    return not is_blank(cell) and not is_value(cell)


def holds_values(column: CellTexts) -> bool:
    known = list(islice(filterfalse(is_blank, column), 15))
    return 2 * sum(map(is_value, known)) > len(known)


def holds_levels(column: CellTexts) -> bool:
    """Tell whether a column repeats a few words, so that a new one stands out."""
    known = list(filter(None, column))
    return 0 < 3 * len(set(known)) <= len(known) and not holds_values(known)


def columns_under(top: CellTexts, records: Sequence[Record]) -> list[tuple[str, list[str]]]:
    """Pair each cell of a record with those below it. Repeats of the record are left out."""
    rows = [cells for _, cells in records if cells != top] or [cells for _, cells in records]
    positions = range(len(top))
    if len(top) > JUDGED_COLUMNS:
        positions = range(len(top) - 1, -1, -(len(top) // JUDGED_COLUMNS))
    return [(top[at], [cells[at] for cells in rows if at < len(cells)]) for at in positions]
