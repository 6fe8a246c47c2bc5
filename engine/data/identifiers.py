"""Columns that name rows instead of describing them. A tree would learn them by heart."""

import re
from collections.abc import Collection

import numpy as np

from ..messages import Message
from .table import Table, is_unnamed
from .values.columns import Column, column_of
from .values.inferring import is_prose
from .variables import Variable

DIFFERS = Message("it differs on most rows, like an identifier")
REPEATS = Message(
    "it looks like an identifier that repeats, by which the rows can be grouped (--group)"
)
_MANY = 20
# A category of fewer rows is small.
_FEW_ROWS = 100
# In fewer rows, 1, 2, 3... is as likely a made-up measurement.
_SHORTEST_COUNTER = 21
_ID_WORDS = {"id", "pid", "uid", "key", "pk", "index", "idx", "nr", "rownum", "rowid", "identifier"}
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_NUMBERED_THING = re.compile(
    r"(?:customer|cust|client|user|account|order|invoice|patient|case|row|record|serial|member"
    r"|employee|student|transaction|ticket|policy|item|product|passenger|subject)"
    r"[ _.-]?(?:id|no|num|number|#)\.?",
    re.IGNORECASE,
)
_ROW_NUMBER = re.compile(r"no\.?|#|row|unnamed: 0|\.\.\.1", re.IGNORECASE)
# R calls the column of row names X.
_COUNTER_NAME = re.compile(
    r"(?i:order|n|num|number|obs|observation|case|line|record|seq|sequence|serial|s\.? ?no\.?"
    r"|row[ _.]?names?)|X(?:\.?[0-9])?"
)


def identifier_reason(table: Table, column: Column) -> Message | None:
    variable, values = column.variable, column.values
    if variable.is_categorical:
        distinct = len(variable.categories)
        if distinct > _MANY and 2 * distinct > np.count_nonzero(values == values):
            return DIFFERS
        if _names_things(variable.name) and are_small_categories(distinct, len(values)):
            return REPEATS
    elif variable.kind == "numeric" and len(values) > 2 and values[0] % 1 == 0:
        is_id = _named_like_id(variable.name)
        if (is_id or _named_like_counter(variable.name)) and _counts_rows(column):
            return Message("it counts the rows")
        if is_id or variable.name == _row_labels(table):
            known = np.sort(values[~np.isnan(values)])
            if (known % 1 == 0).all() and (known[1:] != known[:-1]).all():
                return DIFFERS
            if _names_things(variable.name) and (known % 1 == 0).all():
                distinct = 1 + int(np.count_nonzero(np.diff(known)))
                return REPEATS if are_small_categories(distinct, len(known)) else None
    return None


def are_small_categories(count: int, rows: int) -> bool:
    """Tell whether so many categories are enough, and small enough, to be learned by heart."""
    return count > _MANY and rows < _FEW_ROWS * count


def is_on_trial(variable: Variable, insisted: Collection[str]) -> bool:
    """Tell whether a build may leave a predictor out for having many small categories."""
    has_many = not variable.has_order and len(variable.categories) > _MANY
    return has_many and variable.name not in insisted


def identifier_names(table: Table) -> list[str]:
    """List the columns of a typed table that name its rows, by their names or by their values."""
    return [
        name
        for name in table.names
        if _named_like_id(name)
        or is_long_free_text(table, name)
        or identifier_reason(table, column_of(table, name))
    ]


def _row_labels(table: Table) -> str | None:
    """Name the column of row labels, which pandas and R write first and without a name."""
    return "var1" if table.names[0] == "var1" and table.names[1:2] != ["var2"] else None


def is_long_free_text(table: Table, name: str) -> bool:
    """Tell an identifier by a sample and a count, which spares sorting a million names."""
    if name in table.memo or not is_prose(table, name):
        return False
    series = table.frame[name]
    return bool(2 * series.nunique() > series.count())


def _counts_rows(column: Column) -> bool:
    """Tell whether whole numbers rise from row to row. A filter may have left gaps."""
    values = column.values
    if len(values) < _SHORTEST_COUNTER or 1800 <= values[0] <= values[-1] <= 2100:
        return False
    return bool((np.diff(values) > 0).all() and (values % 1 == 0).all())


def _named_like_counter(name: str) -> bool:
    return is_unnamed(name) or bool(_COUNTER_NAME.fullmatch(name))


def _named_like_id(name: str) -> bool:
    words = [word.lower() for word in _WORD.findall(name)]
    at_an_end = bool(words) and (words[0] == "id" or words[-1] in _ID_WORDS)
    # A body mass index is a measurement.
    is_measure = len(words) > 1 and words[-1] == "index"
    is_number = bool(_NUMBERED_THING.fullmatch(name) or _ROW_NUMBER.fullmatch(name))
    return (at_an_end and not is_measure) or is_number


def _names_things(name: str) -> bool:
    """Tell whether the name alone shows an identifier. NO is also a gas, and a key musical."""
    words = _WORD.findall(name)
    return "id" in map(str.lower, words[:1] + words[-1:]) or bool(_NUMBERED_THING.fullmatch(name))
