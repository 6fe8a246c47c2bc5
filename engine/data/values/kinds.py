"""Why a column that is mostly numbers or dates may be categorical all the same."""

import re

import numpy as np

from ...arrays import Flags
from ...messages import Message
from .applying import Reading
from .cells import Cells
from .dates import Dates
from .inferring import Evidence
from .numbers import Numbers

# With no more distinct texts than this, 4+ or >3 is one more level of a scale.
_FEW_LEVELS = 12
_LEADING_ZERO = re.compile(r"0[0-9]+(?:[.,][0-9]+)?")
# The answers that were ticked in a survey, such as 2,10.
_LIST = re.compile(r"[1-9][0-9]?(?:,[1-9][0-9]?)?")


def readable_rows(cells: Cells, reading: Reading) -> tuple[int, int]:
    """Count the rows that have a value or may have one, and those that are unreadable."""
    return cells.rows(~np.isnan(reading.values) | reading.is_open), cells.rows(reading.unreadable)


def bounds_among(parsed: Numbers | Dates) -> Flags:
    if isinstance(parsed, Dates):
        return np.zeros(len(parsed.forms.index), bool)
    return parsed.forms.where(lambda form: form.is_bound)


def reason_for_categories(
    cells: Cells, parsed: Numbers | Dates, reading: Reading, file: Evidence
) -> Message | None:
    """Give the reason, or None where the column is numeric or a date."""
    if isinstance(parsed, Numbers) and (reason := _reason_for_codes(cells, parsed, reading, file)):
        return reason
    good, bad = readable_rows(cells, reading)
    is_level = len(cells) <= _FEW_LEVELS and cells.counts[reading.unreadable].max(initial=0) > 2
    if bad <= max(good // 20, good >= 4) and not is_level:
        return None
    return Message(
        "{name} is categorical: on {place}, {value} is text. Cells like it: {count:,}. "
        "To read them as blank, name them (--na) or make the column numeric (--numeric).",
        count=bad,
        **cells.example(reading.unreadable),
    )


def _reason_for_codes(
    cells: Cells, numbers: Numbers, reading: Reading, file: Evidence
) -> Message | None:
    values, options = reading.values, cells.table.options
    if (zeros := numbers.forms.where(lambda form: _LEADING_ZERO.fullmatch(form.text))).any():
        return Message(
            "{name} is categorical: on {place}, {value} has a leading zero, as codes do. "
            "It can be made numeric (--numeric).",
            **cells.example(zeros),
        )
    if numbers.are_whole and (is_long := abs(values) > 2**63).any():
        return Message(
            "{name} is categorical: on {place}, {value} has more digits than a number holds. "
            "It can be made numeric (--numeric).",
            **cells.example(is_long),
        )
    bounds = bounds_among(numbers)
    if bounds.any():
        known = values[~np.isnan(values)]
        collide = len(cells) <= _FEW_LEVELS and len(np.unique(known)) < len(known)
        if collide or np.isnan(values[~bounds]).all():
            return Message(
                "{name} is categorical: on {place}, {value} names a band. "
                "It can be made numeric (--numeric).",
                **cells.example(bounds),
            )
    lists = numbers.forms.where(lambda form: "," in form.text)
    others = numbers.forms.where(lambda form: not _LIST.fullmatch(form.text))
    may_be_lists = lists.any() and not others.any() and not options.decimal
    if may_be_lists and file.has_points and options.separator != ";":
        return Message(
            "{name} is categorical: on {place}, {value} looks like a list, since other columns "
            "have decimal points. It can be made numeric (--numeric).",
            **cells.example(lists),
        )
    return None
