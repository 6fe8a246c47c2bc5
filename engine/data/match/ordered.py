"""Reading new cells as the numbers or dates of a model's variable, each cell alone."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ...arrays import Flags, Floats
from ...messages import DataError, Message
from ..table import Table
from ..values.applying import Reading, apply, without_blanks
from ..values.cells import Cells, arrow_text
from ..values.columns import bounds_notice
from ..values.formatting import number_text
from ..values.inferring import mark_notice, mixed_units_notice
from ..values.notation import Notation
from ..values.numbers import Numbers, has_point, looks_like_number, plain_numbers
from ..variables import Variable
from .lexicon import truth


class NewValues(NamedTuple):
    """A value for each text of some Cells."""

    values: Floats
    unreadable: Flags
    notices: tuple[Message, ...] = ()
    has_percent: bool = False


def notation_for(table: Table, variable: Variable) -> tuple[Notation, str]:
    """Give the notation of new rows, and the marks that leave a number such as 1.250 open."""
    options, notation = table.options, variable.notation.with_options(table.options)
    # A DataFrame has no dialect of its own.
    own, new = notation.separator, options.separator or notation.separator
    if notation.kind != "number" or options.decimal:
        return notation, ""
    if table.is_workbook and own:
        # Its numbers are stored, and come with a point.
        return replace(notation, decimal="."), "" if notation.decimal == "." else ","
    if notation.decimal and new == own:
        return notation, ""
    if new == ";" or notation.decimal == ",":
        return notation, ".,"
    if new == ",":
        return notation, ""
    # Among what were whole numbers, another program's 1.250 is as likely a thousand and more.
    return notation, ".," if new != own and _had_no_mark(variable) else ","


def _had_no_mark(variable: Variable) -> bool:
    """Tell whether the training values were whole numbers, and so showed no decimal mark."""
    return variable.span is not None and not variable.notation.decimal


def plain_values(table: Table, series: "pd.Series[Any]", variable: Variable) -> Floats | None:
    """Read a column of plain numbers at once. Any other gives None."""
    if variable.kind != "numeric" or (array := arrow_text(series.array)) is None:
        return None
    notation, open_marks = notation_for(table, variable)
    if _may_hold_shares(table, notation):
        return None
    is_doubtful = notation.decimal == "," or "." in open_marks or _had_no_mark(variable)
    if is_doubtful and has_point(array):
        return None
    values = plain_numbers(array, notation.blanks)
    return None if values is None else without_blanks(values, notation)


def new_values(cells: Cells, variable: Variable) -> NewValues:
    """Read each text, and refuse one that could have two values."""
    notation, open_marks = notation_for(cells.table, variable)
    parsed = cells.as_dates() if notation.kind == "date" else cells.as_numbers()
    reading = apply(notation, cells, parsed, open_marks)
    if reading.question:
        raise DataError.of(reading.question)
    if isinstance(parsed, Numbers):
        return _numbers(cells, variable, notation, parsed, reading)
    if variable.kind == "date" and reading.unreadable.any() and np.isnan(reading.values).all():
        _refuse_day_counts(cells, reading.unreadable)
    return NewValues(reading.values, reading.unreadable)


def _numbers(
    cells: Cells, variable: Variable, notation: Notation, numbers: Numbers, reading: Reading
) -> NewValues:
    values, span, notices = reading.values.copy(), variable.span, []
    is_number = ~np.isnan(values) & (cells.counts > 0)
    is_percent = is_number & numbers.forms.where(lambda form: "%" in form.units)
    if _may_hold_shares(cells.table, notation):
        _refuse_shares(cells, is_number & ~is_percent & (values != 0))
    is_converted = np.zeros(len(values), bool)
    if "%" not in notation.units and span and span.low >= -1 and span.high <= 1:
        # The training values were shares. They are rounded, as 7 / 100 need not be 0.07.
        values[is_percent], is_converted = np.round(values[is_percent] / 100, 12), is_percent
    if reading.unreadable.any() and not variable.is_categorical:
        others = _other_forms(cells, variable, reading.unreadable)
        is_other = reading.unreadable & ~np.isnan(others)
        values[is_other], is_converted = others[is_other], is_converted | is_other

    if is_converted.any():
        number = number_text(values[cells.first(is_converted)])
        notices.append(as_trained_notice(number, **cells.example(is_converted)))
    notices += _notation_notices(cells, variable, notation, numbers, is_number)
    unreadable = reading.unreadable & np.isnan(values)
    return NewValues(values, unreadable, tuple(notices), bool(is_percent.any()))


def _notation_notices(
    cells: Cells, variable: Variable, notation: Notation, numbers: Numbers, is_number: Flags
) -> Iterator[Message]:
    """Point out the numbers that are written otherwise than in training."""
    mark, ambiguous = notation.decimal or ".", is_number & numbers.ambiguous()
    has_other_mark = numbers.forms.where(lambda form: form.shown_mark not in (None, mark))
    is_doubtful = has_other_mark.any() or (_had_no_mark(variable) and numbers.ambiguous(".").any())
    if ambiguous.any() and is_doubtful and not cells.table.options.decimal:
        yield mark_notice(numbers.values(mark)[cells.first(ambiguous)], **cells.example(ambiguous))
    if (bounds := is_number & numbers.forms.where(lambda form: form.is_bound)).any():
        yield bounds_notice(**cells.example(bounds))
    units = {*numbers.units, *notation.units}
    if len(units) > max(1, len(notation.units)):
        yield mixed_units_notice(cells.name, sorted(units))


def as_trained_notice(reading: str, **example: object) -> Message:
    return Message(
        "{name}, {place}: {value} was read as {reading}, to fit the training data.",
        reading=reading,
        **example,
    )


def _other_forms(cells: Cells, variable: Variable, among: Flags) -> Floats:
    """Read dates where training had 20240325, and yes or no where it had 1 and 0."""
    span, values = variable.span, np.full(len(cells), np.nan)
    if span and span.low >= 19e6 and span.high <= 21e6:
        seconds = cells.as_dates().read(Notation("date").with_options(cells.table.options))[0]
        days = pd.DatetimeIndex((seconds // 86_400).astype("m8[D]") + np.datetime64(0, "s"))
        return np.asarray(days.year * 10_000 + days.month * 100 + days.day, np.float64)
    # Access writes -1 for yes.
    ends = {span.low, span.high} - {0} if span else {1}
    if ends in ({1}, {-1}, set()):
        positions = np.flatnonzero(among)
        # Where the training values are not known, a word such as "no" may be a remark.
        texts = [
            t if span or t.lower() in ("true", "false") else "" for t in cells.texts_at(positions)
        ]
        values[positions] = np.array(list(map(truth, texts)), np.float64) * min(ends or {1}) + 0.0
    return values


def _may_hold_shares(table: Table, notation: Notation) -> bool:
    """Tell whether the cells come from a workbook, which stores 0.12 for a text file's 12%."""
    return table.is_workbook and "%" in notation.units and notation.separator is not None


def _refuse_shares(cells: Cells, among: Flags) -> None:
    if among.any():
        raise DataError(
            "{name}, {place}: {value} could be a percentage or a share, as a workbook stores 12% "
            "as 0.12. Save the sheet as CSV.",
            **cells.example(among),
        )


def _refuse_day_counts(cells: Cells, unreadable: Flags) -> None:
    """Refuse numbers for dates, since spreadsheets, SAS and Unix each count from another day."""
    if looks_like_number(cells.texts_at([cells.first(unreadable)])[0]):
        raise DataError(
            "{name}, {place}: {value} is a number, but the model needs a date. "
            "Format the column as dates.",
            **cells.example(unreadable),
        )
