"""Finding the one category of a model that a new text can mean."""

import re

import numpy as np

from ...arrays import Flags, Floats
from ..names import folded
from ..options import ReadOptions
from ..values.categories import minute_of
from ..values.cells import Cells
from ..values.dates import looks_like_date, read_date
from ..values.numbers import is_blank, looks_like_number, read_number
from ..variables import Variable
from .lexicon import NUMBER, Lexicon, is_yes_or_no, moment_of, tidied, truth

_NEW: int | None = -1
_DIGIT = re.compile(r"\d")
_NUMBER = re.compile(NUMBER)
_STARTS_AS_CLOCK = re.compile(r"[0-9]{1,2}:[0-9]{2}")


def find_categories(
    cells: Cells, names: list[str], variable: Variable, is_source: bool = False
) -> tuple[Floats, Flags]:
    """Give the category that each name means, and flag those that are new to the variable.

    The source of a formula is text, even where its categories are numbers.
    """
    lexicon, options = variable.memo.setdefault(Lexicon, Lexicon(variable)), cells.table.options
    if variable.is_time_of_day:
        texts = list(map(_minute, names))
    elif variable.notation.kind == "text":
        texts = [n and text.strip(lexicon.cut) for n, text in zip(names, cells.seen, strict=True)]
    else:
        texts = names
    codes = np.array(list(map(lexicon.seen.get, texts)), np.float64)
    is_new = np.zeros(len(codes), bool)
    is_text = is_source or (variable.stored_as == "text" and variable.notation.kind == "text")
    for at in np.flatnonzero(np.isnan(codes) & (cells.counts > 0)).tolist():
        if not (text := texts[at]):
            continue
        # A derived value was computed and not typed, so it has no other spellings.
        if variable.formula or variable.is_time_of_day:
            code = _NEW
        elif is_source or lexicon.value_kind == "text":
            code = lexicon.keys.get(lexicon.key(text), _NEW)
        else:
            code = lexicon.values.get(_value(tidied(text), lexicon, options), _NEW)
        if code == _NEW:
            is_new[at] = is_text or not is_blank(names[at])
        else:
            codes[at] = code
    return codes, is_new


def _minute(text: str) -> str:
    """Write a time of day as its minute. Any other text stays as it is."""
    if (minute := minute_of(text)) != text or len(text) == len("09:05"):
        return minute
    moment = moment_of(text) if _STARTS_AS_CLOCK.match(text) else None
    return f"{moment:%H:%M}" if moment else text


def _value(text: str, lexicon: Lexicon, options: ReadOptions) -> float | None:
    """Read a text as a number or a date. Among codes, 20% and $20 are other codes than 20."""
    if lexicon.value_kind == "date":
        return read_date(text, options.day_first)
    if lexicon.variable.stored_as != "text":
        return read_number(text, options.decimal)
    text = text.replace(options.decimal or ".", ".")
    return float(text) if _NUMBER.fullmatch(text) else None


def yes_or_no_respelled(cells: Cells, variable: Variable, codes: Floats) -> Flags:
    """Flag the texts that were taken for the variable's yes or no by their meaning alone."""
    if not is_yes_or_no(variable):
        return np.zeros(len(codes), bool)
    own = set(map(folded, variable.categories))
    is_other = [folded(text) not in own and truth(text) is not None for text in cells.texts]
    return np.asarray(np.array(is_other, bool) & ~np.isnan(codes) & (cells.counts > 0))


def are_of_another_kind(cells: Cells, variable: Variable) -> bool:
    """Judge texts none of which is a category. Shops or months may be new, but not yes and no."""
    known = [name for name in variable.categories if not is_blank(name)]
    new = [text for text in cells.texts if not is_blank(text)]
    if not known or not new:
        return False
    if len(known) == 2 and is_yes_or_no(variable):
        return True
    return any(
        not any(map(_DIGIT.search, words))
        and all(looks_like_number(text) or looks_like_date(text) for text in values)
        for words, values in ((known, new), (new, known))
    )
