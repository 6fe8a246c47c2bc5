"""Tables with a whole basket in each row: as a list in one cell, or as quantities."""

import csv
import re
from dataclasses import replace

import numpy as np

from ..data.names import Names
from ..data.table import Table, listing
from ..data.values.columns import Column, column_of
from ..messages import DataError, Message
from ..progress import Progress
from .baskets import GATHERING, Baskets, from_codes
from .from_tables import distinct, grouped
from .layouts import BASKET_WORDS, ITEM_WORDS, SAMPLE, best_named
from .settings import BasketSettings

_SEPARATORS = ",;|"
# As Python, JSON, PostgreSQL and R's arules write a list.
_BRACKETS = re.compile(r"\[(.*)\]|\{(.*)\}", re.DOTALL)
_PYTHON_TEXT = re.compile(r"""'([^']*)'|"([^"]*)\"""")
# A column of items is told by this share of cells with several, and a matrix by that of its zeros.
_LEAST_SHARE = 0.3


def _separator(cells: list[str]) -> str:
    return max(_SEPARATORS, key=lambda mark: sum(mark in cell for cell in cells))


def _items(cell: str, separator: str) -> list[str]:
    if found := _BRACKETS.fullmatch(cell):
        cell = found[1] or found[2] or ""
        if cell.startswith("'") or ", '" in cell:
            return [single or double for single, double in _PYTHON_TEXT.findall(cell)]
    if '"' not in cell:
        return cell.split(separator)
    return next(
        csv.reader([" ".join(cell.splitlines())], delimiter=separator, skipinitialspace=True)
    )


def _first_lists(table: Table, name: str) -> list[list[str]]:
    column = column_of(table, name)
    if not column.variable.is_categorical:
        return []
    codes = column.values[:SAMPLE]
    cells = [column.variable.categories[int(code)] for code in codes[~np.isnan(codes)]]
    separator = _separator(cells)
    return [list(map(str.strip, _items(cell, separator))) for cell in cells]


def list_column(table: Table, item: str | None) -> tuple[str, bool]:
    """Return the column of the lists, given or likeliest, and whether it seems to hold lists."""
    named = item or best_named(table.names, ITEM_WORDS)
    name = named or table.names[-1]
    if not named and len(table.names) > 2:
        return name, False
    lists = _first_lists(table, name)
    items = [item for each in lists for item in each]
    # Unlike the parts of "Smith, Ann", items are several or few, and come again.
    are_lists = sum(len(each) > 1 for each in lists) >= _LEAST_SHARE * len(lists) > 0
    return name, are_lists and len(set(map(len, lists))) > 1 and len(set(items)) < 0.9 * len(items)


def from_listed(table: Table, settings: BasketSettings, progress: Progress) -> Baskets:
    """Make a basket of each row's list. The settings must name its column."""
    name = Names(table.names).one(settings.item or "")
    if (column := column_of(table, name)).variable.notation.decimal == ",":
        raise DataError("{name} was read as numbers. Keep it as written (--text).", name=name)
    codes, cells = distinct(table, column.name)
    separator, lists = _separator(cells), []
    for done, cell in enumerate(cells):
        if done % SAMPLE == 0:
            progress.report(GATHERING, done / len(cells))
        lists.append(_items(cell, separator))
    numbers: dict[str, int] = {}
    flat = [numbers.setdefault(item.strip(), len(numbers)) for each in lists for item in each]
    # The last place is that of a blank cell.
    lengths = np.array([*map(len, lists), 0])
    sizes = lengths[codes]
    shifts = (np.cumsum(lengths) - lengths)[codes] - (np.cumsum(sizes) - sizes)
    items = np.array(flat, np.int32)[np.repeat(shifts, sizes) + np.arange(sizes.sum())]
    settings = replace(settings, layout="list", item=name)
    if settings.basket is None:
        baskets = from_codes(list(numbers), items, sizes, progress, table.lines, one_spelling=True)
        return baskets.noting(settings, table.notices)
    rows = np.repeat(np.arange(len(table)), sizes)
    return grouped(table, settings, list(numbers), rows, items, progress, one_spelling=True)


def _is_quantity(column: Column) -> bool:
    """Tell whether a column has whole numbers from 0, and some rows without the item."""
    if column.variable.kind != "numeric":
        return np.isnan(column.values).all().item()
    values = np.nan_to_num(column.values)
    return bool(values.min() == 0 and not (values % 1).any())


def _basket_column(table: Table) -> str | None:
    """Find the column that names the rows: by its name, or a first one without repeats."""
    first = column_of(table, table.names[0]).values
    is_key = len(np.unique(first)) == len(first) > 2
    return best_named(table.names, BASKET_WORDS) or (table.names[0] if is_key else None)


def holds_quantities(table: Table) -> bool:
    """Tell whether all columns count items. With 0 and 1 alone, the table layout does as well."""
    basket = _basket_column(table) if len(table) else None
    columns = (column_of(table, name) for name in table.names if name != basket)
    highest = filled = count = 0
    for count, column in enumerate(columns, 1):  # noqa: B007
        if not len(table) or not _is_quantity(column):
            return False
        values = np.nan_to_num(column.values)
        highest, filled = max(highest, values.max()), filled + int(np.count_nonzero(values))
    return count > 1 and highest > 1 and filled <= (1 - _LEAST_SHARE) * count * len(table)


def from_quantities(table: Table, settings: BasketSettings, progress: Progress) -> Baskets:
    """Make a basket of each row, with the name of each column whose number is above 0."""
    names = Names(table.names)
    ignored = set(names.all_matching(settings.ignore))
    basket = names.one(settings.basket) if settings.basket else _basket_column(table)
    columns = [column_of(table, n) for n in table.names if n != basket and n not in ignored]
    counted = [column for column in columns if column.variable.kind == "numeric"]
    notices = list(table.notices)
    others = [c.name for c in columns if c.variable.kind != "numeric" and not _is_quantity(c)]
    if others:
        notices.append(
            Message("Left out, as they hold no quantities: {names}.", names=listing(others))
        )
    holders = [np.empty(0, np.intp)]
    for done, column in enumerate(counted):
        progress.report(GATHERING, done / len(counted))
        holders.append(np.flatnonzero(column.values > 0))
    rows = np.concatenate(holders)
    items = np.repeat(np.arange(len(counted), dtype=np.int32), list(map(len, holders[1:])))
    words = [column.name for column in counted]
    # The rows of one basket are joined only where the user names its column.
    settings = replace(settings, layout="quantities")
    if settings.basket:
        return grouped(
            replace(table, notices=tuple(notices)), settings, words, rows, items, progress
        )
    if basket and basket not in ignored:
        notices.append(Message("{name} names the baskets, and is no item.", name=basket))
    sizes = np.bincount(rows, minlength=len(table))
    baskets = from_codes(
        words, items[np.argsort(rows, kind="stable")], sizes, progress, table.lines
    )
    return baskets.noting(settings, notices)
