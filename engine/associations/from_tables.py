"""A table as baskets: a basket for each row, or in the long layout a row for each item."""

from dataclasses import replace

import numpy as np
import pandas as pd

from ..arrays import Array, Floats
from ..data.match.lexicon import truth
from ..data.names import Names
from ..data.table import Table, listing
from ..data.values.columns import Column, as_categorical, column_of
from ..data.values.formatting import format_value
from ..messages import DataError, Message, SettingsError
from ..progress import Progress
from .baskets import GATHERING, Baskets, from_codes
from .settings import BasketSettings


def from_rows(table: Table, settings: BasketSettings, progress: Progress) -> Baskets:
    names = Names(table.names)
    ignored = set(names.all_matching(settings.ignore))
    categorical = set(names.all_matching(settings.categorical))
    used = [name for name in table.names if name not in ignored]
    words: list[str] = []
    # Columns of yes and no are mostly no, so only the cells that give an item are kept.
    cells: list[tuple[Array | slice, Array]] = []
    sizes = np.zeros(len(table), np.int64)
    notices, plain = list(table.notices), []
    for done, name in enumerate(used):
        progress.report(GATHERING, done / len(used))
        column = as_categorical(table, name) if name in categorical else column_of(table, name)
        notices += column.notices
        labels, codes = _levels(column, settings.bins)
        if name not in categorical and (yes := _yes_among(labels)) is not None:
            plain.append(name)
            items, codes = [name], np.where(codes == yes, 0, -1)
        else:
            items = [f"{name}={label}" for label in labels]
        rows = slice(None) if (codes >= 0).all() else np.flatnonzero(codes >= 0)
        cells.append((rows, (codes[rows] + len(words)).astype(np.int32)))
        sizes[rows] += 1
        words += items
    flat, places = np.empty(sizes.sum(), np.int32), np.cumsum(sizes) - sizes
    for rows, codes in cells:
        progress.check()
        flat[places[rows]] = codes
        places[rows] += 1
    if 0 < len(plain) < len(used):
        notices.append(
            Message(
                "Only yes is an item in: {names}. To have no as well, make them categorical.",
                names=listing(plain),
            )
        )
    baskets = from_codes(words, flat, sizes, progress, table.lines)
    return baskets.noting(replace(settings, layout="table"), dict.fromkeys(notices))


def _yes_among(labels: list[str]) -> int | None:
    """Find the label that means yes, if all mean yes or no. If all mean no, it is none of them."""
    answers = list(map(truth, labels[:3]))
    if not answers or None in answers or len(set(answers)) < len(answers):
        return None
    return [*answers, True].index(True)


def _levels(column: Column, bins: int) -> tuple[list[str], Array]:
    """Return a label for each category or range, and each row's code. Blank is -1."""
    variable, values = column.variable, column.values
    if variable.is_categorical:
        return list(variable.categories), column.codes
    lows, highs = quantile_ranges(values[~np.isnan(values)], bins)
    labels = [
        "..".join(format_value(variable, end) for end in sorted({low, high}))
        for low, high in zip(lows.tolist(), highs.tolist(), strict=True)
    ]
    return labels, np.where(np.isnan(values), -1, np.searchsorted(highs, values))


def quantile_ranges(values: Floats, bins: int) -> tuple[Floats, Floats]:
    """Return the least and greatest value of each range. Equal values always share a range."""
    levels, counts = np.unique(values, return_counts=True)
    if len(levels) <= bins:
        return levels, levels
    # Each cut falls in the gap between two values that is nearest to its quantile.
    below = np.cumsum(counts)[:-1]
    quantiles = np.arange(1, bins) * len(values) / bins
    cuts = np.unique(np.searchsorted((below[:-1] + below[1:]) / 2, quantiles))
    return levels[np.append(0, cuts + 1)], levels[np.append(cuts, -1)]


def from_cells(table: Table, progress: Progress) -> Baskets:
    """Make a basket of each row, with each of its cells as an item."""
    words: list[str] = []
    cells = np.empty((len(table), len(table.names)), np.int32)
    for place, name in enumerate(table.names):
        progress.report(GATHERING, place / len(table.names))
        codes, values = distinct(table, name)
        cells[:, place] = np.where(codes < 0, -1, codes + len(words))
        words += values
    sizes = np.full(len(table), len(table.names))
    return from_codes(words, cells.ravel(), sizes, progress, table.lines, one_spelling=True)


def from_long(table: Table, settings: BasketSettings, progress: Progress) -> Baskets:
    """Make baskets from a row for each item. The settings must name both columns."""
    item = Names(table.names).one(settings.item or "")
    progress.report(GATHERING)
    codes, words = distinct(table, item)
    return grouped(table, replace(settings, layout="long", item=item), words, None, codes, progress)


def grouped(
    table: Table,
    settings: BasketSettings,
    words: list[str],
    rows: Array | None,
    codes: Array,
    progress: Progress,
    *,
    one_spelling: bool = False,
) -> Baskets:
    """Group items by the basket column. `rows` has the row of each, unless each row has one."""
    basket = Names(table.names).one(settings.basket or "")
    if basket == settings.item:
        raise SettingsError("{name} cannot be both the basket and the item.", name=basket)
    (keys, labels), notices = distinct(table, basket), list(table.notices)
    if blank := int((keys < 0).sum()):
        if blank == len(table):
            raise DataError("The basket column {name} is empty.", name=basket)
        notices.append(
            Message("Rows left out because {name} is blank: {count:,}.", name=basket, count=blank)
        )
    progress.check()
    # Baskets come in the order in which they first appear, wherever their other rows are.
    keys[keys >= 0], first_seen = pd.factorize(keys[keys >= 0])
    keys = keys if rows is None else keys[rows]
    codes, keys = codes[keys >= 0], keys[keys >= 0]
    packed = np.sort(keys.astype(np.int64) << 32 | np.arange(len(keys)))
    codes = codes[packed.astype(np.uint32)]
    ordered = np.array(labels, object)[first_seen]
    sizes = np.bincount(keys, minlength=len(ordered))
    baskets = from_codes(words, codes, sizes, progress, ordered, one_spelling=one_spelling)
    return baskets.noting(replace(settings, basket=basket), notices)


def distinct(table: Table, name: str) -> tuple[Array, list[str]]:
    """Give each row's code, which is -1 for a blank, and the text of each code."""
    column = as_categorical(table, name)
    return column.codes, list(column.variable.categories)
