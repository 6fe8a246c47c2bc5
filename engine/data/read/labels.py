"""Records right below the names that describe the columns further: units, questions, codes."""

import re
from collections.abc import Collection
from hashlib import sha256
from itertools import takewhile

from ..names import folded
from .cells import (
    CellTexts,
    columns_under,
    filled_count,
    holds_levels,
    holds_values,
    is_value,
    is_word,
    reach,
)
from .parser import Record

_MOST_LABELS = 3
_DIGITS = re.compile(r"\d+")


def find_labels(body: list[Record]) -> list[Record]:
    count = 0
    while count < min(_MOST_LABELS, len(body) - 2) and _is_label(body, count):
        count += 1
    return body[:count]


def _is_label(body: list[Record], at: int) -> bool:
    """Tell whether a record describes the columns.

    A label has no value, and no cell that its column has elsewhere.
    """
    cells = body[at].cells
    columns = columns_under(cells, body[at + 1 :])
    over_values = [top for top, below in columns if holds_values(below)]
    # A choice in a survey stands over a column that holds nothing else.
    recurs = any(
        is_word(top) and top in below and set(below) != {top, ""} for top, below in columns
    )
    if recurs or any(map(is_value, over_values)) or _is_numbered(cells[0], body[at + 1].cells[0]):
        return False
    words = sum(map(is_word, over_values))
    if at and index_names(cells):
        return True
    if filled_count(cells) == 1 and cells[0]:
        return at > 0 and is_word(cells[0])
    if cells[0] or not all(row[0] for _, row in body[at + 1 :]):
        # One word is more often a slip in a row of data.
        return words > 0 and filled_count(over_values) > 1 and (not at or len({*over_values}) > 1)
    # The column that names or numbers the rows needs no label.
    new_levels = sum(is_word(top) and holds_levels(below) for top, below in columns)
    return words > 0 or new_levels > 1


def index_names(cells: CellTexts) -> CellTexts:
    """Find the names that pandas writes for its index, last in a header of several rows."""
    names = cells[: reach(cells)]
    return names if all(map(is_word, names)) and len(names) < len(cells) / 2 else []


def _is_numbered(cell: str, other: str) -> bool:
    """Tell whether two cells differ in their digits alone, as S1 and S2 do."""
    return cell != other and _DIGITS.sub("0", cell) == _DIGITS.sub("0", other)


def digests(labels: list[Record], rows: list[Record]) -> tuple[str, ...]:
    """Give what a model keeps to know its labels again: no text, and nothing that a row has."""
    words = {cell for _, cells in labels for cell in cells if cell}
    return tuple(sorted(map(_digest, words.difference(*(cells for _, cells in rows)))))


def find_known_labels(body: list[Record], known: Collection[str]) -> list[Record]:
    """Find the labels that training had. The new file may have lost or gained some columns."""

    def is_known(record: Record) -> bool:
        words = [cell for cell in record.cells if is_word(cell)]
        count = sum(_digest(word) in known for word in words)
        return 2 * count >= len(words) > 0 and not any(map(is_value, record.cells))

    return list(takewhile(is_known, body[:_MOST_LABELS])) if known else []


def _digest(cell: str) -> str:
    return sha256(folded(cell).encode()).hexdigest()[:16]
