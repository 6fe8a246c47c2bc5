"""Inferring the notation of a training column. Every guess about values is made here.

An option comes first, then what the column itself shows, then what the file's other columns show,
and last the custom of its separator. One cell never outvotes a column.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ...arrays import Flags, Floats
from ...messages import Message
from ..table import Table, listing
from .applying import EXACT, year_question
from .cells import LONG, Cells, arrow_text, evenly_spaced
from .dates import FIRST_SHORT_YEAR, Dates, are_labels, date_text, looks_like_date, read_date
from .formatting import number_text
from .notation import Mark, Notation, Order, Written
from .numbers import Numbers, first_bytes, has_point, is_blank, number_form, plain_numbers

_PROBES = 60
_DIGIT = re.compile("[0-9]")
_OTHER_MARK: dict[str, Mark] = {".": ",", ",": "."}


class Evidence(NamedTuple):
    """The decimal mark and the order of day and month, as far as cells leave no doubt of them."""

    decimal: Mark | None = None
    order: Order | None = None
    # Of a whole file: whether any column has decimal points.
    has_points: bool = False


@dataclass(frozen=True, eq=False)
class Survey:
    """A column of text, read in every way that it can be."""

    shown: Evidence
    # A column of plain numbers has its values at once, and needs nothing else.
    plain: Floats | None = None
    cells: Cells | None = None
    # None for categories.
    parsed: Numbers | Dates | None = None


class Inferred(NamedTuple):
    notation: Notation
    notices: tuple[Message, ...] = ()
    question: Message | None = None


def survey(table: Table, name: str) -> Survey:
    if (array := arrow_text(table.array(name))) is not None and (plain := _plain(table, array)):
        return plain
    return survey_cells(Cells(table, name, table.options.na))


def survey_cells(cells: Cells) -> Survey:
    kind = likely_kind(cells)
    if kind == "number":
        numbers = cells.as_numbers()
        return Survey(Evidence(decimal=_shown_mark(cells, numbers)), cells=cells, parsed=numbers)
    if kind == "date":
        dates = cells.as_dates()
        return Survey(Evidence(order=_shown_order(cells, dates)), cells=cells, parsed=dates)
    return Survey(Evidence(), cells=cells)


def agreed(shown: Sequence[Evidence]) -> Evidence:
    """Give what the columns of a file show, where none of them shows otherwise."""
    marks, orders = {s.decimal for s in shown} - {None}, {s.order for s in shown} - {None}
    return Evidence(
        next(iter(marks)) if len(marks) == 1 else None,
        next(iter(orders)) if len(orders) == 1 else None,
        "." in marks,
    )


def _plain(table: Table, array: pa.ChunkedArray) -> Survey | None:
    """Take a column of plain numbers as it stands, unless it leaves something to infer."""
    values = plain_numbers(array, table.options.na)
    if values is None or (largest := np.fmax.reduce(abs(values), initial=-1)) < 0:
        return None
    may_be_code = (first_bytes(array) == ord("0")) & (values >= 1)
    if may_be_code.any() or pc.any(pc.starts_with(array, "00")).as_py():
        return None
    if not has_point(array):
        return Survey(Evidence(), values) if largest < EXACT else None
    forms = (number_form(cell.as_py() or "") for cell in array.slice(0, _PROBES))
    shows_point = any(form and form.shown_mark for form in forms)
    return Survey(Evidence("."), values) if shows_point and table.options.decimal != "," else None


def likely_kind(cells: Cells) -> Written:
    """Judge a column by a few of its rows, so that plain text costs nothing more."""
    if len(cells) < _PROBES and not any(map(_DIGIT.search, cells.texts)):
        return "text"

    def filled(positions: Any) -> list[str]:
        return [text for text in cells.texts_at(positions) if not is_blank(text)]

    rows = cells.codes[:: max(1, len(cells.codes) // _PROBES)]
    if len(probes := filled(rows[rows >= 0])) < 10:
        probes = filled(range(0, len(cells), max(1, len(cells) // _PROBES)))
    if are_labels(probes):
        return "text"
    counts = Counter(text for text in probes if _DIGIT.search(text))
    if sum(count for text, count in counts.items() if _is_number(text)) * 4 > len(probes):
        return "number"
    if sum(count for text, count in counts.items() if looks_like_date(text)) * 4 > len(probes):
        return "date"
    # 3.1.23 may be a version, unless the user has given an order of day and month.
    day_first = cells.table.options.day_first
    if day_first is not None and all(read_date(text, day_first) is not None for text in probes):
        return "date"
    return "text"


def _is_number(text: str) -> bool:
    form = number_form(text)
    return form is not None and not form.may_be_code


def is_prose(table: Table, name: str) -> bool:
    """Tell whether a sample shows a long column to be plain text or codes that rarely repeat."""
    return len(table) >= LONG and table.once(
        (is_prose, name), lambda: _samples_as_prose(table, name)
    )


def _samples_as_prose(table: Table, name: str) -> bool:
    series = table.frame[name]
    if series.dtype.kind != "O" or isinstance(series.dtype, pd.CategoricalDtype):
        return False
    sample = Cells(table, name, series=evenly_spaced(series))
    if not len(sample) > 0.97 * sample.counts.sum() > 500:
        return False
    are_codes = "".join(sample.texts).isdigit() and any(t.startswith("00") for t in sample.texts)
    return are_codes or likely_kind(sample) == "text"


def base_notation(table: Table, kind: Written, decimal: Mark | None = None) -> Notation:
    """Give the notation that the table's options imply."""
    options = table.options
    notation = Notation(kind, separator=options.separator, decimal=decimal).with_options(options)
    # A workbook stores its numbers, so the option says nothing about those of the next one.
    return replace(notation, decimal=None) if table.is_workbook and options.decimal else notation


def inherited_mark(table: Table, file: Evidence) -> Mark | None:
    """Give whole numbers the file's decimal comma, since 1.250 may yet come among them."""
    return "," if file.decimal == "," and _takes_other_columns(table) else None


def _takes_other_columns(table: Table) -> bool:
    """Tell whether other columns may settle a decimal mark.

    Between commas and in a workbook, 1.250 is a decimal whatever the other columns hold.
    """
    return table.options.separator != "," and not table.is_workbook


def infer(cells: Cells, parsed: Numbers | Dates, own: Evidence, file: Evidence) -> Inferred:
    if isinstance(parsed, Numbers):
        return _number_notation(cells, parsed, own, file)
    return _date_notation(cells, parsed, own, file)


def _shown_mark(cells: Cells, numbers: Numbers) -> Mark | None:
    """Find the decimal mark that a column shows throughout."""
    points = numbers.forms.where(lambda form: form.shown_mark == ".")
    commas = numbers.forms.where(lambda form: form.shown_mark == ",")
    lead = cells.rows(commas) - cells.rows(points)
    mark: Mark = "," if lead > 0 else "."
    ambiguous = cells.rows(numbers.ambiguous())
    # A slip of the finger gives 1,55 for 1.55, but it does not give 1.250.000.
    large = cells.rows((commas if lead > 0 else points) & (abs(numbers.values(mark)) >= 1000))
    if abs(lead) > 1:
        return mark if 20 * abs(lead) >= ambiguous or large > 1 else None
    return mark if lead and (ambiguous == 1 or cells.counts.sum() <= 2) else None


def _number_notation(cells: Cells, numbers: Numbers, own: Evidence, file: Evidence) -> Inferred:
    table, notices = cells.table, []
    units = numbers.units
    mark, ambiguous = own.decimal, numbers.ambiguous()
    if not ambiguous.any() or table.options.decimal:
        mark = mark or inherited_mark(table, file)
    elif mark is None:
        mark, is_sure = _likely_mark(cells, numbers, units, file)
        if not is_sure:
            number = numbers.values(mark)[cells.first(ambiguous)]
            notices.append(mark_notice(number, **cells.example(ambiguous)))
    notation = replace(base_notation(table, "number", mark), units=tuple(units))
    if len(units) > 1:
        notices.append(mixed_units_notice(cells.name, units))
    elif units == ["%"]:
        notices.append(Message("{name}: percentages were read as 12 for 12%.", name=cells.name))
    if sides := {form.side for form in numbers.forms.forms if form} - {None}:
        # A credit is negative, as in a ledger, unless only debits are marked, as in a balance.
        is_unmarked = numbers.forms.where(lambda form: not form.side) & (numbers.values(mark) != 0)
        notation = replace(notation, minus="DR" if sides == {"DR"} and is_unmarked.any() else "CR")
        notices.append(
            Message(
                "{name}: amounts with {mark} are negative.", name=cells.name, mark=notation.minus
            )
        )
    return Inferred(notation, tuple(notices))


def mark_notice(number: float, **example: object) -> Message:
    return Message(
        "{name}, {place}: {value} was read as {number}. "
        "If that is wrong, set the decimal mark (--decimal).",
        number=number_text(number),
        **example,
    )


def mixed_units_notice(name: str, units: Iterable[str]) -> Message:
    return Message(
        "{name} mixes units, and they were not converted: {units}.", name=name, units=listing(units)
    )


def _likely_mark(
    cells: Cells, numbers: Numbers, units: Sequence[str], file: Evidence
) -> tuple[Mark, bool]:
    """Choose the mark for a column such as 776 and 1,234, and tell whether that is safe."""
    separator, points = cells.table.options.separator, numbers.ambiguous(".")
    used: Mark = "." if 2 * cells.rows(points) >= cells.rows(numbers.ambiguous()) else ","
    as_thousands = abs(numbers.values(_OTHER_MARK[used])[numbers.ambiguous(used)])
    has_whole = numbers.forms.where(lambda form: len(form.places) == 2 and not form.ambiguous_mark)
    has_whole &= abs(numbers.values(used)) > 0
    # What writes 850 without decimals would write 1.25 for 1.250.
    looks_grouped = bool(has_whole.any() and (as_thousands % 10 == 0).any())

    if not {"$", "US$", "£"}.isdisjoint(units):
        return ".", used == "," or not looks_grouped
    if file.decimal and _takes_other_columns(cells.table):
        return file.decimal, file.decimal == "." or used == "," or separator == ";"
    if set(units) - {"%"}:
        # Money seldom has three decimals, but fuel does: 1.459 and 1.519, none of them round.
        is_price = not has_whole.any() and ((as_thousands < 3000) & (as_thousands % 10 != 0)).all()
        return used if is_price else _OTHER_MARK[used], False
    if separator == ";":
        return "," if used == "," or looks_grouped else ".", False
    if used == ",":
        return ".", separator == "," and file.decimal != "," and bool(has_whole.any())
    return ".", cells.table.is_workbook or not (looks_grouped or file.decimal == ",")


def _shown_order(cells: Cells, dates: Dates) -> Order | None:
    """Find the order that nearly all dates with a day above 12 are in."""
    fits: dict[Order, Flags] = {order: ~np.isnan(each) for order, each in dates.by_order.items()}
    if _years_may_lead(dates):
        return None
    days = cells.rows(fits["day"] & ~fits["month"])
    months = cells.rows(fits["month"] & ~fits["day"])
    if 10 * min(days, months) >= max(days, months):
        return None
    return "day" if days > months else "month"


def _short_dates(dates: Dates) -> tuple[Floats, Floats]:
    """Give the dates such as 23-01-03 that can have the year first, and can have it last."""
    is_short = dates.may_start_with_year
    day, month, year = (v[is_short & ~np.isnan(v)] for v in dates.by_order.values())
    return year, max(day, month, key=len)


def _years_may_lead(dates: Dates) -> bool:
    """Tell whether the year first reads the column as well, and gives it a far shorter span."""
    first, last = _short_dates(dates)
    most = max(np.count_nonzero(values == values) for values in dates.by_order.values())
    if len(first) < 0.95 * most or not len(first):
        return False
    if 0.9 * len(first) > len(last):
        return True
    # Other marks than ISO's dashes need more: last numbers that run like the days of a month.
    years = last // (365.25 * 86_400) - 30
    is_suspect = dates.forms.where(lambda form: form.mark == "-").any() or (
        years.min() <= 3 and 30 <= years.max() <= 31
    )
    return bool(is_suspect and 2 * np.ptp(first) < np.ptp(last))


def _date_notation(cells: Cells, dates: Dates, own: Evidence, file: Evidence) -> Inferred:
    notation, is_short = base_notation(cells.table, "date"), dates.may_start_with_year
    if notation.order is None and _years_may_lead(dates):
        first, last = _short_dates(dates)
        if 0.9 * len(first) <= len(last):
            return Inferred(notation, question=year_question(cells, is_short))
        notation = replace(notation, order="year")
    elif notation.order is None:
        has_points = dates.forms.where(lambda form: form.mark == ".").any()
        order = own.order or file.order
        notation = replace(notation, order=order, orders_points=bool(own.order and has_points))
    has_short_year = dates.forms.where(lambda form: form.has_short_year)
    if has_short_year.any():
        values = dates.read(notation)[0]
        if (has_short_year := has_short_year & ~np.isnan(values)).any():
            notice = Message(
                "{name}, {place}: {value} was read as {date}. Years of two digits fall in {first} "
                "to {last}.",
                date=date_text(values[cells.first(has_short_year)]),
                first=FIRST_SHORT_YEAR,
                last=FIRST_SHORT_YEAR + 99,
                **cells.example(has_short_year),
            )
            return Inferred(notation, (notice,))
    return Inferred(notation)
