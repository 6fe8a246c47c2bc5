"""Categories that have an order: one that is given, or one that their names show."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from ...arrays import looked_up
from ..names import folded
from ..table import Table
from ..variables import Variable
from .categories import CLOCK, in_order, minute_of
from .columns import Column

# A sign belongs to a number only where it cannot be a dash, as it is in 10-19.
_NUMBER = re.compile(r"((?:(?<![\w%])-)?[0-9]+(?:\.[0-9]+)?)")
_QUARTER = re.compile(r"(?:[12][0-9]{3}[ /_-]?[Qq][1-4])|(?:[Qq][1-4][ /_-]?[12][0-9]{3})")
_YEAR, _PART = re.compile(r"[0-9]{4}(?![0-9])"), re.compile(r"(?<=[Qq])[1-4]")
# Quarters this many years before and after those of training still have their place.
_YEARS_AROUND = 10
MINUTES = tuple(f"{hour:02}:{minute:02}" for hour in range(24) for minute in range(60))


def naturally(categories: Sequence[str]) -> list[str]:
    """Sort names by their words and by the values of their numbers: A2 comes before A10."""

    def key(name: str) -> tuple[list[str | float], int]:
        # The band <10 comes before 10-19, and >60 after 60.
        side = name.startswith((">", "≥")) - name.startswith(("<", "≤"))
        parts = _NUMBER.split(folded(name).lstrip("<>≤≥= "))
        keys = [float(part) if at % 2 else part for at, part in enumerate(parts)]
        return [*keys[:2], *[side] * (len(keys) > 1), *keys[2:]], side

    return sorted(categories, key=key)


def listed_order(table: Table, variable: Variable) -> list[str]:
    """Give the order in which a Categorical lists its categories, unless they are merely sorted."""
    if not isinstance(dtype := table.dtypes[variable.name], pd.CategoricalDtype):
        return []
    own = list(filter(frozenset(variable.categories).__contains__, map(str, dtype.categories)))
    return own if len(own) == len(variable.categories) and own != in_order(own) else []


def in_own_order(table: Table, column: Column) -> Column:
    """Order categories as their source lists them, or else by their values or their names."""
    variable = column.variable
    by_value = variable.notation.kind != "text" or variable.stored_as == "number"
    by_itself = variable.categories if by_value else naturally(variable.categories)
    return reordered(column, listed_order(table, variable) or by_itself)


def reordered(column: Column, order: Sequence[str], names: Sequence[str] = ()) -> Column:
    """Give a column these ordered categories. `names` says which of them each of its own is."""
    variable, ranks = column.variable, {name: rank for rank, name in enumerate(order)}
    values = looked_up(
        [ranks.get(name, np.nan) for name in names or variable.categories], column.values
    )
    variable = replace(variable, categories=tuple(order), is_ordered=True)
    return replace(column, variable=variable, values=values)


def unordered(column: Column) -> Column:
    """Make an ordered column plainly categorical, with only the categories that it has."""
    if not (variable := column.variable).is_ordered:
        return column
    present = np.unique(column.values[~np.isnan(column.values)]).astype(np.intp)
    column = reordered(column, in_order(variable.categories[code] for code in present))
    return replace(column, variable=replace(column.variable, is_ordered=False))


def in_order_of_time(column: Column) -> Column:
    """Order a column of times of day or of quarters. Any other column is returned as it is.

    The categories are the whole scale, so that a minute or a quarter that is new has its place.
    """
    variable = column.variable
    names = variable.categories
    if variable.is_ordered or not names:
        return column
    if all(map(CLOCK.fullmatch, names)):
        column = reordered(column, MINUTES, list(map(minute_of, names)))
        return replace(column, variable=replace(column.variable, spellings={}, is_time_of_day=True))
    if all(map(_QUARTER.fullmatch, names)):
        own = {_quarter(name): name for name in names}
        if len(own) == len(names):
            years = range(min(own)[0] - _YEARS_AROUND, max(own)[0] + _YEARS_AROUND + 1)
            scale = ((year, part) for year in years for part in range(1, 5))
            return reordered(column, [own.get(at) or _spelled_like(names[0], *at) for at in scale])
    return column


def _quarter(name: str) -> tuple[int, int]:
    return int(_YEAR.findall(name)[0]), int(_PART.findall(name)[0])


def _spelled_like(example: str, year: int, part: int) -> str:
    return _YEAR.sub(f"{year:04}", _PART.sub(str(part), example))
