"""Suggesting how a file or a table holds its baskets."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain, groupby

import numpy as np
import pandas as pd

from ..data.table import Table
from ..data.values.columns import column_of
from ..data.values.numbers import looks_like_number
from .baskets import Baskets

LineCells = Sequence[str]

# So many lines or rows are looked at.
SAMPLE = 2000
# The better words come first.
BASKET_WORDS = (
    *("basket", "transaction", "invoice", "receipt", "order", "ticket", "cart", "bill", "tid"),
    *("session", "visit", "member", "customer", "user"),
)
ITEM_WORDS = ("item", "product", "article", "description", "sku", "stock")
_NOT_A_LETTER = re.compile("[^a-z]")
# What may follow such a word: order_id names a basket, but order_date does not.
_ENDINGS = ("id", "no", "nr", "num", "number", "key", "code", "name", "description", "s", "")
_NUMBERED = re.compile(r"(\D+?)\W*(\d+)")


def has_numbered_header(records: Sequence[LineCells]) -> bool:
    """Tell whether "Item 1, Item 2, ..." comes first, as in many a spreadsheet of baskets."""
    if len(records) < 2 or not set(records[0]).isdisjoint(chain.from_iterable(records[1:])):
        return False
    record = records[0]
    found = [_NUMBERED.fullmatch(cell) for cell in record]
    parts = [(match[1].lower(), int(match[2])) for match in found if match]
    return len(parts) == len(record) > 1 and parts == [
        (parts[0][0], parts[0][1] + place) for place in range(len(parts))
    ]


def count_titles(baskets: Baskets) -> int:
    """Count the baskets at the top that share no item with any other, where that is unusual."""
    lonely = [
        bool((baskets.counts[baskets.items_of(basket)] == 1).all())
        for basket in range(min(len(baskets), 200))
    ]
    titles = [*lonely, False].index(False)
    return titles if len(lonely) > titles + 5 and sum(lonely[titles:]) * 20 < len(lonely) else 0


def holds_baskets(records: Sequence[LineCells], *, below_header: bool) -> bool:
    """Tell whether these first lines are baskets, as against the rows of a table."""
    if not records:
        return True
    if below_header:
        return _values_move_between_columns(records) and not _are_tabular(records)
    width, alike = Counter(map(len, records)).most_common(1)[0]
    # A table may have a title and a footer, but is otherwise as wide on every line.
    others = [place for place, record in enumerate(records) if len(record) != width]
    inner = [place for place in others if 5 <= place < len(records) - 3]
    if width == 1 or 4 * len(others) >= alike or 20 * len(inner) > alike:
        return not _has_header_and_columns(records)
    rows = [record for record in records if len(record) == width]
    if _is_header(rows[0], rows[1:]):
        return (
            has_numbered_header(rows)
            and _values_move_between_columns(rows[1:])
            and not _are_tabular(rows[1:])
        )
    return not _are_tabular(rows)


def are_surely_baskets(records: Sequence[LineCells]) -> bool:
    """Tell baskets from a table with a few broken lines, where the user has asked for a table."""
    return holds_baskets(records, below_header=False) and _values_move_between_columns(records)


def _has_header_and_columns(records: Sequence[LineCells]) -> bool:
    """Tell whether lines of many widths are a table whose blank last cells were left off."""
    header, *rows = records
    if len(rows) < 10 or len(header) < max(map(len, rows)) or not _is_header(header, rows):
        return False
    return len(header) > 1 and (not _values_move_between_columns(rows) or _are_tabular(rows))


def _is_header(first: LineCells, rows: Sequence[LineCells]) -> bool:
    """Tell whether most cells of the first line are words that do not come again below."""
    below = {cell for row in rows for cell in row}
    named = [cell for cell in first if cell]
    words = [cell for cell in named if cell not in below and not looks_like_number(cell)]
    return bool(rows) and 2 * len(named) > len(first) and 4 * len(words) > 3 * len(named)


def _values_move_between_columns(rows: Sequence[LineCells]) -> bool:
    """Tell whether values turn up in several columns, as items do."""
    places = {(cell, place) for row in rows for place, cell in enumerate(row) if cell}
    columns = Counter(cell for cell, _ in places)
    cells = [cell for row in rows for cell in row if cell]
    return 2 * sum(columns[cell] > 1 for cell in cells) > len(cells)


def _are_tabular(rows: Sequence[LineCells]) -> bool:
    """Tell whether rows leave gaps, repeat values or hold measurements, as baskets seldom do."""
    filled = [[cell for cell in row if cell] for row in rows]
    odd = sum(
        list(row[: len(cells)]) != cells or len(set(cells)) < len(cells)
        for row, cells in zip(rows, filled, strict=True)
    )
    numbers = {cell for cell in {c for row in filled for c in row} if looks_like_number(cell)}
    columns = [{row[p] for row in filled if p < len(row)} for p in range(min(map(len, filled)))]
    numeric = [column <= numbers for column in columns]
    if len(rows[0]) == 2 and len(rows) > 20 and _comes_in_runs([row[0] for row in rows]):
        return True
    return (
        (len(rows) > 10 and 4 * odd > len(rows))
        or (any(numeric) and not all(numeric))
        or (any(numeric) and not all(map(str.isdecimal, numbers)))
    )


def _comes_in_runs(cells: Sequence[str]) -> bool:
    """Tell whether equal cells stand together, as the baskets of the long layout do."""
    runs = len(list(groupby(cells)))
    return runs == len(set(cells)) and 5 <= runs <= 0.8 * len(cells)


def long_columns(table: Table, basket: str | None, item: str | None) -> tuple[str, str, bool]:
    """Return the basket and item columns, given or likeliest, and whether the layout seems long."""
    # A till may call them just id and name. Those words say too little for the other layouts.
    others = [name for name in table.names if name != item]
    basket = basket or best_named(others, BASKET_WORDS) or best_named(others, ["id"])
    others = [name for name in table.names if name != basket]
    item = item or best_named(others, ITEM_WORDS) or best_named(others, ["name"])
    named = basket is not None and item is not None
    basket = basket or next(name for name in table.names if name != item)
    item = item or next(name for name in table.names if name != basket)
    if not (named or len(table.names) == 2):
        return basket, item, False
    pairs = pd.DataFrame({name: column_of(table, name).values for name in (basket, item)}).dropna()
    # Baskets have several items, items come again but seldom in one basket, and neither is a
    # measurement.
    repeats = pairs.duplicated()
    fits = pairs.nunique().max() < 0.95 * (~repeats).sum() and not np.any(pairs.to_numpy() % 1)
    return basket, item, bool(fits and repeats.mean() < (0.6 if named else 0.2))


def best_named(names: Sequence[str], words: Sequence[str]) -> str | None:
    """Return the name that is the best of these words, with any usual ending."""
    plain = {_NOT_A_LETTER.sub("", name.lower()): name for name in reversed(names)}
    endings = ("name", "description", *_ENDINGS) if words is ITEM_WORDS else _ENDINGS
    spelled = (word + ending for word in words for ending in endings)
    return next((plain[spelling] for spelling in spelled if spelling in plain), None)
