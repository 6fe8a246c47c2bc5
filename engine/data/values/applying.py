"""Applying a notation. Training rows and new rows both get their values here."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ...arrays import Array, Flags, Floats
from ...messages import Message
from .cells import Cells, is_float32
from .dates import Dates, date_text, read_date
from .formatting import number_text
from .notation import Notation, Written
from .numbers import Numbers, is_blank, read_number

_POWERS = np.array([float(10**power) for power in range(60)])
_CACHED_VALUES = 1 << 14
# From here on, a float cannot tell all whole numbers apart.
EXACT = 2**53


@dataclass(frozen=True, eq=False)
class Reading:
    """A value for each text of some Cells. NaN is blank, unreadable or open."""

    values: Floats
    unreadable: Flags
    is_open: Flags
    # What the user must say before the open texts can be read.
    question: Message | None = None


def apply(
    notation: Notation, cells: Cells, parsed: Numbers | Dates, open_marks: str = ""
) -> Reading:
    """Read each text in the notation. Ambiguous numbers with one of `open_marks` stay open."""
    if isinstance(parsed, Dates):
        values, is_open = parsed.read(notation)
    else:
        is_open = parsed.ambiguous(open_marks)
        values = np.where(is_open, np.nan, parsed.read(notation))
    unreadable = np.isnan(values) & ~is_open & (cells.counts > 0)
    positions = np.flatnonzero(unreadable)
    unreadable[positions] = [not is_blank(text) for text in cells.texts_at(positions)]
    is_open &= cells.counts > 0
    question = _question(cells, parsed, is_open) if is_open.any() else None
    return Reading(without_blanks(values, notation), unreadable, is_open, question)


def _question(cells: Cells, parsed: Numbers | Dates, is_open: Flags) -> Message:
    if isinstance(parsed, Numbers):
        return Message(
            "{name}, {place}: {value} can be read in two ways, and the training data does not "
            "settle which. Set the decimal mark (--decimal).",
            **cells.example(is_open),
        )
    if (zoned := is_open & parsed.forms.where(lambda form: form.has_ambiguous_zone)).any():
        return Message(
            "{name}, {place}: the time zone of {value} has several meanings. "
            "Write its offset instead, such as -06:00.",
            **cells.example(zoned),
        )
    if (is_open & parsed.may_start_with_year).any():
        return year_question(cells, is_open & parsed.may_start_with_year)
    return Message(
        "{name}, {place}: in {value}, day and month could be swapped. "
        "Say which comes first (--day-first or --month-first).",
        **cells.example(is_open),
    )


def year_question(cells: Cells, among: Flags) -> Message:
    return Message(
        "{name}, {place}: {value} can be read as several dates. "
        "Say what comes first (--day-first, --month-first or --year-first).",
        **cells.example(among),
    )


def unreadable_notice(count: int, **example: object) -> Message:
    return Message(
        "{name}, {place}: {value} cannot be read, and counts as blank. Cells like it: {count:,}.",
        count=count,
        **example,
    )


def blank_values(notation: Notation) -> list[float]:
    """Give the numbers or dates that are named as blank. With -999, -999.0 is blank too."""
    read = (
        read_date(text) if notation.kind == "date" else read_number(text, notation.decimal)
        for text in notation.blanks
    )
    return [value for value in read if value is not None]


def without_blanks(values: Floats, notation: Notation) -> Floats:
    """Make the values that are named as blank NaN."""
    if not notation.blanks:
        return values
    return np.where(np.isin(values, blank_values(notation)), np.nan, values)


def stored_kind(cells: Any) -> Written:
    """Tell whether a column holds numbers or dates already, or has to be read as text."""
    kind = cells.dtype.kind
    return "number" if kind in "iufm" else "date" if kind == "M" else "text"


def stored_values(cells: Any) -> Floats:
    """Give the values of a column that holds numbers or dates. A time span counts in seconds."""
    dtype = cells.dtype
    if dtype.kind == "M":
        moments = pd.DatetimeIndex(cells)
        moments = moments if moments.tz is None else moments.tz_convert(None)
        elapsed = moments.to_numpy().astype("M8[us]") - np.datetime64(0, "us")
    elif dtype.kind == "m":
        elapsed = pd.TimedeltaIndex(cells).to_numpy()
    else:
        own = np.float32 if is_float32(dtype) else np.float64
        is_plain = isinstance(dtype, np.dtype)
        values: Array = np.asarray(cells, own) if is_plain else cells.to_numpy(own, na_value=np.nan)
        return values if own is np.float64 else _as_shortest_decimals(values)
    seconds: Floats = elapsed / np.timedelta64(1, "s")
    return seconds


@np.errstate(all="ignore")
def _as_shortest_decimals(singles: Array) -> Floats:
    """Widen float32 values so that 5.8 stays 5.8, as in a CSV file and in SQL, not 5.80000019."""
    result = singles.astype(np.float64)
    for start in range(0, len(result), _CACHED_VALUES):
        wide = result[start : start + _CACHED_VALUES]
        left = np.flatnonzero(np.isfinite(wide) & (wide != 0))
        exact = wide.take(left)
        size = np.floor(np.log10(abs(exact))).astype(np.intp)
        # Six digits also find every shorter decimal, and nine always read back.
        for digits in (6, 7, 8, 9):
            place = digits - 1 - size
            up, down = (_POWERS.take(each, mode="clip") for each in (place, -place))
            wide[left] = rounded = np.rint(exact * up / down) * down / up
            wrong = np.flatnonzero(rounded.astype(np.float32) != exact)
            left, exact, size = left.take(wrong), exact.take(wrong), size.take(wrong)
    return result


def value_names(cells: Cells, values: Floats, notation: Notation) -> list[str]:
    """Name the category of each text, where numbers or dates are categories. Blank is empty."""
    if notation.kind == "date":
        return list(map(date_text, values.tolist()))
    names = ["" if value != value else number_text(value) for value in values.tolist()]
    # These have more digits in the cell than in a float, or fewer.
    is_single = is_float32(cells.stored.dtype)
    positions = np.flatnonzero(abs(values) >= (0 if is_single else EXACT))
    for position, text in zip(positions.tolist(), cells.texts_at(positions), strict=True):
        if is_single or text.removeprefix("-").isdecimal():
            names[position] = text if is_single else text.lstrip("0")
    return names
