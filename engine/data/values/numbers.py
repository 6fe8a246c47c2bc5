"""Numbers as people write them: 1,234.50 and 1.234,50 € and (12) and 7%."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...arrays import Array, Flags, Floats
from .notation import Notation
from .shapes import Forms, TextShape, shapes_of

# What programs write for a missing value, in any letter case.
NULLS = frozenset(
    {"na", "n/a", "n.a.", "n.a", "nan", "nat", "<na>", "null", "(null)", "[null]", "<null>"}
    | {"\\n", "(blank)", "#n/a", "#na", "#nv", "#n/v", "#n/b", "#n/d"}
)
# Blank among numbers and dates. Among text they are categories.
_MARKERS = (
    NULLS
    | {"n/d", "n.d.", "k.a.", "-nan", "none", "nil", "missing", "unknown", "#n/a n/a"}
    | {"?", "??", "-", "--", "---", "–", "—", ".", "..", "...", "…", "*", ":"}
    | {"inf", "-inf", "+inf", "infinity", "-infinity", "+infinity"}
)
# The errors of spreadsheets in any language, and the zero dates of MySQL and SAP.
_ERROR = re.compile(
    r"#[¡¿]?[^\W\d_]{2,}(?:/0|\.[^\W\d_]+)?[!?]|#div/0|err:\d{3}"
    r"|(?:0000[-/.]00[-/.]00|00[-/.]00[-/.]0000)(?: 00:00(?::00)?)?"
)

_UNIT = (
    r"(?:[A-Z]{1,3}(?=\$))?[$¢£¤¥₠-₿%]"
    r"|EUR|USD|GBP|CHF|JPY|CAD|AUD|SEK|NOK|DKK|PLN|CZK|INR|CNY|BRL|kr\.?|zł|Kč|S?Fr\.|R[ps]\."
)
# These may also start a code, as in TOP 10 or RM 101. Three capitals must name a currency.
_LIKE_A_CODE = r"[A-Z]{3}|R[Mps]|R(?=\s)|Ft|lei"
_DRESSED = re.compile(
    r"(?:(?P<bound>[<>]=?|[≤≥])\s*)?(?P<open>\()?(?P<sign>[-+−–])?\s*"
    rf"(?:(?P<before>{_UNIT})|(?P<code>{_LIKE_A_CODE}))?\s*(?P<inner>[-+−–(])?"
    r"(?P<digits>[.,]?[0-9](?:[0-9.,'’ \u00a0\u202f\u2009]*[0-9.])?(?:[eE][-+]?[0-9]+)?)"
    r"(?:(?P<no_cents>(?:,|(?<=\.))[-–—]{1,2})|(?P<minus>-))?\s*(?P<shut>\))?\s*"
    rf"(?:(?P<after>{_UNIT})|(?P<late_code>{_LIKE_A_CODE}))?(?P<close>\))?\s*(?P<side>[CD]R)?"
)
_LIKE_MONEY = re.compile(r".*[0-9](?:[.,][0-9]{2}|[.,'’\s][0-9]{3})")

# The accounting format of spreadsheets.
_NO_MONEY = re.compile(rf"(?:{_UNIT})\s*-|-\s*(?:{_UNIT})")


def _digits(decimal: str, group: str) -> re.Pattern[str]:
    mark = rf"[{group}'’ \u00a0\u202f\u2009]"
    # The second form groups by lakh and crore.
    whole = rf"[1-9][0-9]{{0,2}}(?:{mark}[0-9]{{3}})+|[1-9][0-9]?(?:,[0-9]{{2}})+,[0-9]{{3}}"
    if decimal == ",":
        whole = whole.partition("|")[0]
    return re.compile(rf"(?:{whole}|[0-9]*)(?:[{decimal}][0-9]*)?(?:[eE][-+]?[0-9]+)?")


_DIGITS = {".": _digits(".", ","), ",": _digits(",", ".")}
_COMMA, _POINT = b",."
_MARKERS_AS_WRITTEN = ["", " ", *_MARKERS, *map(str.upper, _MARKERS)]
# A cast is slow to fail on a long column of words, so it is tried on this many cells first.
_TRIALS = 4, 200
# The largest float has 309 digits.
_LONGEST = 400


class NumberForm(NamedTuple):
    """How a number is written. It holds for each text that differs only in its digits."""

    text: str
    sign: int
    # By each decimal mark that can be meant, the places of the characters that make the number.
    places: dict[str, list[int]]
    units: tuple[str, ...] = ()
    # "CR" or "DR".
    side: str | None = None
    # Whether it is money only beside other amounts in its unit, as RM 101 is.
    may_be_code: bool = False
    is_bound: bool = False
    # The one mark in an ambiguous number such as 1,250.
    ambiguous_mark: str | None = None

    @property
    def shown_mark(self) -> str | None:
        """Give the decimal mark, if the number can be read with only one."""
        return next(iter(self.places)) if len(self.places) == 1 else None


@dataclass(frozen=True, eq=False)
class Numbers:
    """Some texts as numbers. NaN is what is no number."""

    # Under each mark, the ambiguous texts are read with that one. The others have one value.
    by_mark: dict[str, Floats]
    forms: Forms[NumberForm]

    @property
    def units(self) -> list[str]:
        """Give the currency and percent signs, but for those that may only start a code."""
        forms = (form for form in self.forms.forms if form and not form.may_be_code)
        return sorted({unit for form in forms for unit in form.units})

    @property
    def are_whole(self) -> bool:
        """Tell whether all the numbers are bare digits."""
        return all(form.text.lstrip("-").isdigit() for form in self.forms.forms if form)

    def values(self, mark: str | None) -> Floats:
        return self.by_mark[mark or "."]

    def read(self, notation: Notation) -> Floats:
        """Give each text the value that it has in the notation."""
        values = self.values(notation.decimal).copy()
        values[self.forms.where(lambda form: form.side == notation.minus)] *= -1
        is_no_number = self.forms.where(
            lambda form: (
                (form.may_be_code and not set(form.units) <= set(notation.units))
                or (form.is_bound and not notation.reads_bounds)
            )
        )
        values[is_no_number] = np.nan
        return values

    def ambiguous(self, marks: str = ".,") -> Flags:
        """Flag the texts such as 1.250 and 1,250 that have one of these marks."""
        differs = self.by_mark["."] != self.by_mark[","]
        return np.asarray(differs & self.forms.where(lambda f: (f.ambiguous_mark or "?") in marks))


def read_numbers(texts: pa.Array | Sequence[str]) -> Numbers:
    """Read texts that have no spaces around them."""
    by_mark = {mark: np.full(len(texts), np.nan) for mark in ".,"}
    forms, shapes = shapes_of(texts, number_form)
    for shape, form in shapes:
        readings = list(form.places.values())[: 2 if form.ambiguous_mark else 1]
        values = [form.sign * _cut_out(shape, places) for places in readings]
        by_mark["."][shape.positions], by_mark[","][shape.positions] = values[0], values[-1]
    return Numbers(by_mark, forms)


def _cut_out(shape: TextShape, places: list[int]) -> Floats:
    if not places:
        return np.zeros(len(shape.positions))
    bare = shape.cut(places)
    bare[:, bare[0] == _COMMA] = _POINT
    offsets = pa.py_buffer(np.arange(len(bare) + 1, dtype=np.int64) * len(places))
    values = _cast(pa.LargeStringArray.from_buffers(len(bare), offsets, pa.py_buffer(bare)))
    return np.where(np.isinf(values), np.nan, values)


def _cast(texts: pa.Array | pa.ChunkedArray) -> Floats:
    """Turn texts into floats.

    Every column of numbers ends here, as bare digits with a decimal point.
    """
    return np.asarray(pc.cast(texts, pa.float64()).to_numpy(zero_copy_only=False))


def plain_numbers(cells: pa.ChunkedArray, blanks: Sequence[str]) -> Floats | None:
    """Read a column that has nothing to cut out, such as 12.5 and NA. Any other gives None."""

    def cast(some: pa.ChunkedArray, has_markers: bool) -> Floats:
        if has_markers:
            is_blank = pc.is_in(some, pa.array([*_MARKERS_AS_WRITTEN, *blanks], some.type))
            some = pc.if_else(is_blank, None, some)
        return _cast(some)

    for has_markers in False, True:
        try:
            for trial in (count for count in _TRIALS if count < len(cells)):
                cast(cells.slice(0, trial), has_markers)
            values = cast(cells, has_markers)
        except pa.ArrowInvalid:
            continue
        return None if np.isinf(values).any() else values
    return None


def first_bytes(cells: pa.ChunkedArray) -> Array:
    """Give the first byte of each cell, and any byte for an empty one."""
    parts = []
    for chunk in filter(len, cells.cast(pa.large_string()).chunks):
        _, offsets, content = chunk.buffers()
        starts = np.frombuffer(offsets, np.int64)[chunk.offset :][: len(chunk)]
        parts.append(np.frombuffer(content or b" ", np.uint8).take(starts, mode="clip"))
    return np.concatenate(parts)


def has_point(cells: pa.ChunkedArray) -> bool:
    """Tell whether a point may occur. A slice also answers for the cells around it."""
    contents = (np.frombuffer(chunk.buffers()[2] or b"", np.uint8) for chunk in cells.chunks)
    return any((content == _POINT).any() for content in contents)


def read_number(text: str, decimal: str | None = None) -> float | None:
    """Read one number on its own. Without a decimal mark to go by, 1,234 is refused."""
    form = number_form(text)
    if not form or form.may_be_code or form.is_bound:
        return None
    if form.ambiguous_mark == "," and not decimal:
        return None
    places = form.places.get(decimal or ".", next(iter(form.places.values())))
    value = form.sign * float("".join([text[at] for at in places]).replace(",", ".") or 0)
    return (-value if form.side == "CR" else value) if math.isfinite(value) else None


def looks_like_number(text: str) -> bool:
    return read_number(text, ".") is not None


def is_null(text: str) -> bool:
    """Tell whether a text is a program's word for a missing value, which is no class."""
    return text == "?" or text.lower() in NULLS


def is_blank(text: str) -> bool:
    """Tell whether a text is blank among numbers or dates."""
    text = text.lower()
    return not text or text in _MARKERS or (text[0] in "#e0" and bool(_ERROR.fullmatch(text)))


@cache
def _currencies() -> frozenset[str]:
    # Loading these takes a while, and few files need them.
    from babel.numbers import list_currencies

    return frozenset(list_currencies())


@lru_cache(1024)
def number_form(text: str) -> NumberForm | None:
    if len(text) > _LONGEST:
        return None
    found = _DRESSED.fullmatch(text)
    if not found:
        is_zero = "%" not in text and _NO_MONEY.fullmatch(text)
        return NumberForm(text, 1, {".": [], ",": []}) if is_zero else None
    signs = [sign for sign in found.group("open", "sign", "inner", "minus") if sign]
    codes = list(filter(None, found.group("code", "late_code")))
    digits, side = found["digits"], found["side"]
    if (
        len(signs) + bool(side) > 1
        or signs.count("(") != bool(found["shut"]) + bool(found["close"])
        # Ledgers write 12.50- for a debit, but 12- is a grade or a code. So is PEN-12.
        or (found["minus"] and digits.isdigit())
        or (found["code"] and found["inner"] and not _LIKE_MONEY.match(digits))
        or any(len(code) == 3 and code.isupper() and code not in _currencies() for code in codes)
    ):
        return None
    start, marks = found.start("digits"), ".,"
    if found["no_cents"]:
        marks = "," if found["no_cents"][0] == "," else "."
    places = {
        mark: [at for at, c in enumerate(digits, start) if c == mark or c in "0123456789eE+-"]
        for mark in marks
        if _DIGITS[mark].fullmatch(digits)
    }
    if not places:
        return None
    is_ambiguous = len(places) == 2 and places["."] != places[","]
    return NumberForm(
        text,
        -1 if signs and signs != ["+"] else 1,
        places,
        (*filter(None, found.group("before", "after")), *codes),
        side,
        may_be_code=bool(codes or side) and not _LIKE_MONEY.match(digits),
        is_bound=bool(found["bound"]),
        ambiguous_mark=("," if "," in digits else ".") if is_ambiguous else None,
    )
