"""Whole rows of delimited text as columns, by pandas, with its guesses of kinds checked."""

import io
from collections.abc import Iterator
from typing import IO, Any, NamedTuple, cast

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype

from ..arrays import Array
from .blocks import SLICE
from .planning import Plan, Way
from .precision import exact_decimals

_NEWLINE, _QUOTE, _SPACE, _MINUS, _ZERO = b'\n" -0'
_DAY_AND_ZONE = np.timedelta64(2, "D")
_FIRST_DAY = np.datetime64("0001-01-01")
# By position: Coded, or an array of numbers, dates or strings.
Columns = dict[int, Any]


class Coded(NamedTuple):
    codes: Array
    texts: list[str]


def _moments(texts: Any, form: str) -> Array:
    parsed: Any = pd.to_datetime(texts, format=form, utc=True, cache=False)
    moments = np.asarray(parsed.tz_convert(None), "M8[us]")
    # Whatever the format, pandas takes "now" and "today" for dates, and a minus for a year's sign.
    is_odd = (abs(moments - np.datetime64("now")) < _DAY_AND_ZONE) | (moments < _FIRST_DAY)
    if not all(text[0].isdigit() for text in texts[is_odd]):
        raise ValueError(form)
    return moments


def _has_space_before_quote(data: bytes) -> bool:
    codes = np.frombuffer(data, np.uint8)
    parts = (codes[start : start + SLICE + 1] for start in range(0, len(codes), SLICE))
    return any(((part[:-1] == _SPACE) & (part[1:] == _QUOTE)).any() for part in parts)


class _Undecoded:
    """pandas decodes a BytesIO and encodes the text again, with the GIL held."""

    def __init__(self, data: bytes) -> None:
        self._stream = io.BytesIO(data)
        self.read = self._stream.read

    def __iter__(self) -> Iterator[bytes]:
        return self._stream


class Parser:
    def __init__(self, data: bytes, separator: str, length: int, plan: Plan) -> None:
        self._data, self._separator, self._length, self._plan = data, separator, length, plan

    def read(self) -> Columns:
        plan, data = self._plan, self._data
        ways: dict[int, Way] = dict.fromkeys(range(self._length), "skip")
        ways.update(enumerate(plan.ways))
        others = [at for at, way in ways.items() if way != "plain"]
        dtypes = {
            at: "S1" if ways[at] == "skip" else str
            for at in others
            if ways[at] == "skip" or at not in plan.worded
        }
        blanks = {"plain": plan.markers, "iso": plan.markers, "prose": ["", *plan.na]}
        # Skipping spaces slows pandas down, and only a quote after one makes it necessary.
        is_padded = f"{self._separator} ".encode() in data[:1000] or (
            b'"' in data and _has_space_before_quote(data)
        )
        return self._read(
            dtype=dtypes or None,
            na_values={at: blanks.get(way, [""]) for at, way in ways.items()}
            if others
            else plan.markers,
            skipinitialspace=is_padded or self._separator == " ",
        )

    def checked(self, columns: Columns) -> Columns:
        """Those that are not what they were taken for are read again, as text."""
        plan = self._plan
        numbers = [at for at in plan.positions("plain") if columns[at].dtype.kind in "if"]
        texts = set(plan.positions("plain")) - set(numbers)
        worded = plan.worded.intersection(plan.positions("text", "prose"))
        texts.update(at for at in worded if infer_dtype(columns[at]) != "string")
        if numbers and self._may_hold_codes():
            for at, starts in self._read(usecols=numbers, dtype="S2").items():
                pairs = np.asarray(starts, "S2").view(np.uint8).reshape(-1, 2)
                if ((pairs[:, 0] == _ZERO) & (pairs[:, 1] - _ZERO < 10)).any():
                    texts.add(at)
        for at in plan.positions("iso"):
            try:
                columns[at] = _moments(columns[at], plan.date_formats[at])
            except ValueError:
                texts.add(at)
        if texts:
            columns |= self._read(usecols=sorted(texts), dtype=str, na_values=[""])
        for at in texts.union(plan.positions("text")).difference(plan.positions("prose")):
            codes, distinct = pd.factorize(columns[at])
            columns[at] = Coded(codes, distinct.tolist())
        return {at: columns[at] for at, way in enumerate(plan.ways) if way != "skip"}

    def _may_hold_codes(self) -> bool:
        """Whether any cell starts with a zero and another digit."""
        data, separator = np.frombuffer(self._data, np.uint8), ord(self._separator)
        opens = np.zeros(256, bool)
        opens[[separator, _NEWLINE, _QUOTE, _SPACE]] = True
        for start in range(0, len(data), SLICE):
            part = data[start : start + SLICE + 2]
            # The line feed, tab, space, quote and comma all come before the minus.
            found = part[:-2] < _MINUS
            if separator >= _MINUS:
                found |= part[:-2] == separator
            found &= part[1:-1] == _ZERO
            found &= part[2:] >= _ZERO
            if found.any():
                before = np.flatnonzero(found) + start
                before = before[data[before + 2] - _ZERO < 10]
                # One space further back too, or every time of day would count.
                before -= (data[before] == _SPACE) & (separator != _SPACE)
                if opens[data[before]].any():
                    return True
        return self._data[:1] == b"0" and self._data[1:2].isdigit()

    def _read(self, skipinitialspace: bool = True, **how: Any) -> Columns:
        mark = self._plan.plain_mark(self._data, self._separator)
        with exact_decimals(self._data, mark) as precision:
            frame = pd.read_csv(
                cast(IO[bytes], _Undecoded(self._data)),
                sep=self._separator,
                header=None,
                names=range(self._length),
                decimal=mark,
                skipinitialspace=skipinitialspace,
                skip_blank_lines=False,
                keep_default_na=False,
                low_memory=False,
                **precision,
                **how,
            )
        return {
            int(str(at)): series.to_numpy() if isinstance(series.dtype, np.dtype) else series.array
            for at, series in frame.items()
        }
