"""Dates and timestamps as people write them. A date is its seconds since 1970-01-01, in UTC."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, get_args

import numpy as np
import pyarrow as pa

from ...arrays import Flags, Floats
from .date_forms import DateForm, date_form
from .notation import Notation, Order
from .shapes import Forms, shapes_of

_EPOCH = datetime(1970, 1, 1)
FIRST_SHORT_YEAR = 1950

_SEASON = re.compile(r"([0-9]{4})[-/]([0-9]{2})")
_NAME_AND_NUMBER = re.compile(r"([^\W\d_]+)-([0-9]{2})")
_ONES = str.maketrans("023456789", "1" * 9)
_LONGEST = 100


@dataclass(frozen=True, eq=False)
class Dates:
    """Some texts as dates, in each order. NaN is what cannot be read that way."""

    by_order: dict[Order, Floats]
    forms: Forms[DateForm]

    @property
    def may_start_with_year(self) -> Flags:
        return self.forms.where(lambda form: form.may_start_with_year)

    def read(self, notation: Notation) -> tuple[Floats, Flags]:
        """Give each text's value in the notation, and flag those that it leaves open."""
        day, month, year = (self.by_order[order] for order in get_args(Order))
        has_points = self.forms.where(lambda form: form.mark == ".")
        # Where the order is not known, a text is read in the one that fits it.
        values, is_open = np.where(np.isnan(day), month, day), _differ(day, month) & ~has_points
        if notation.order == "year":
            is_short = self.may_start_with_year
            values, is_open = np.where(is_short, year, values), is_open & ~is_short
        elif notation.order:
            is_exempt = has_points & (notation.order == "month" and not notation.orders_points)
            values = np.where(is_exempt, values, self.by_order[notation.order])
            is_open = np.zeros(len(values), bool)
        else:
            is_like_iso = self.forms.where(lambda f: f.may_start_with_year and f.mark == "-")
            is_open |= is_like_iso & _differ(values, year)
            values = np.where(is_like_iso & np.isnan(values), year, values)
        is_open |= self.forms.where(lambda form: form.has_ambiguous_zone) & ~np.isnan(values)
        return np.where(is_open, np.nan, values), is_open


def _differ(one: Floats, other: Floats) -> Flags:
    """Flag where both are dates, and not the same one."""
    return (one < other) | (one > other)


def read_dates(texts: pa.Array | Sequence[str]) -> Dates:
    """Read texts that have no spaces around them."""
    by_order = {order: np.full(len(texts), np.nan) for order in get_args(Order)}
    forms, shapes = shapes_of(texts, _form)
    for shape, form in shapes:
        fields: dict[str, Any] = dict.fromkeys(form.places, 0)
        for field, places in form.places.items():
            for digits in shape.cut(places).T:
                fields[field] = 10 * fields[field] + (digits - ord("0")).astype(np.int32)
        clock, is_time = _clock(form, fields)
        for order, values in by_order.items():
            if order == "year" and "first" in fields and not form.may_start_with_year:
                continue
            if order == "day" or "first" in fields:
                days, is_day = _days(form, fields, order)
                seconds = np.where(is_day & is_time, _seconds(days.astype(np.int64), clock), np.nan)
            values[shape.positions] = seconds
    return Dates(by_order, forms)


def read_date(text: str, day_first: bool | None = None) -> float | None:
    """Read one date on its own. While the order is unknown, 01/02/2024 is refused."""
    form = _form(text)
    if form is None or form.has_ambiguous_zone:
        return None
    is_known = day_first is not None or form.mark == "."
    orders = ["month" if day_first is False else "day"] if is_known else ["day", "month"]
    readings = _readings(text, form, orders)
    return readings.pop() if len(readings) == 1 else None


def looks_like_date(text: str) -> bool:
    form = _form(text)
    if form is None or not form.is_sure:
        return False
    return bool(_readings(text, form, get_args(Order)[: 3 if form.may_start_with_year else 2]))


def _readings(text: str, form: DateForm, orders: Sequence[str]) -> set[float]:
    fields = {field: int(text[at.start : at.stop]) for field, at in form.places.items()}
    clock, is_time = _clock(form, fields)
    read = (_days(form, fields, order) for order in orders)
    return {float(_seconds(days, clock)) for days, is_day in read if is_day and is_time}


def _form(text: str) -> DateForm | None:
    return date_form(text.translate(_ONES)) if len(text) < _LONGEST else None


def are_labels(texts: Sequence[str]) -> bool:
    """Tell whether texts that could each be a month are seasons, codes or days without a year."""
    seasons = map(_SEASON.fullmatch, texts)
    if all(found and (int(found[1]) + 1) % 100 == int(found[2]) for found in seasons):
        return True
    pairs = [found.groups() for found in map(_NAME_AND_NUMBER.fullmatch, texts) if found]
    if len(pairs) < len(texts):
        return False
    names, numbers = map(set, zip(*pairs, strict=True))
    return len(names) == 1 or (min(numbers) <= "03" and "30" <= max(numbers) <= "31")


# The next three take whole numbers or arrays of them, and so do without branches on values.


def _days(form: DateForm, fields: Mapping[str, Any], order: str) -> tuple[Any, Any]:
    """Give the days since 1970, and whether there is such a day."""
    year, month, day = fields["year"], fields.get("month", form.month), fields.get("day", 1)
    if "first" in fields:
        day, month = fields["first"], fields["other"]
        if order == "month":
            day, month = month, day
        elif order == "year":
            day, year = year, day
    if form.has_short_year:
        year = FIRST_SHORT_YEAR + (year - FIRST_SHORT_YEAR) % 100
    is_leap = (year % 4 == 0) & ((year % 100 != 0) | (year % 400 == 0))
    length = 30 + (month + month // 8) % 2 - (month == 2) * (2 - is_leap)
    first, last = (1900, 2099) if "near" in fields else (1, 9999)
    is_day = (first <= year) & (year <= last) & (month >= 1) & (month <= 12)
    is_day &= (day >= 1) & (day <= length)
    # Years that start in March have the leap day last, and months of a regular pattern.
    year, month = year - (month < 3), (month + 9) % 12
    days = 365 * year + year // 4 - year // 100 + year // 400 + (153 * month + 2) // 5 + day
    return days - 719_469, is_day


def _clock(form: DateForm, fields: Mapping[str, Any]) -> tuple[Any, Any]:
    """Give the microseconds since midnight in UTC, and whether there is such a time."""
    hour, minute, second, part, zone_hour, zone_minute = (
        fields.get(field, 0)
        for field in ("hour", "minute", "second", "part", "zone_hour", "zone_minute")
    )
    if form.half:
        hour = hour % 12 + 12 * (form.half == "p")
    seconds = 3600 * hour + 60 * minute + second
    is_time = (seconds <= 86_400) & (minute < 60) & (second <= 60)
    seconds = seconds - 60 * (form.zone + form.ahead * (60 * zone_hour + zone_minute))
    microseconds = part * 10 ** (6 - len(form.places.get("part", ())))
    return np.multiply(seconds, 10**6, dtype=np.int64) + microseconds, is_time


def _seconds(days: Any, clock: Any) -> Any:
    return (days * 86_400_000_000 + clock) / 1e6


def date_text(seconds: float) -> str:
    """Write a date as ISO 8601 with a space. Midnight is left out."""
    first, last = -62_135_596_800, 253_402_300_799
    if math.isnan(seconds):
        return ""
    moment = _EPOCH + timedelta(seconds=min(max(seconds, first), last))
    return moment.isoformat(" ").removesuffix(" 00:00:00")
