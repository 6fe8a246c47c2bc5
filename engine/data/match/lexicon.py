"""Which texts stand for a category. `score`, SQL, PMML and Python all go by this one rule.

1. A text that training had is its category.
2. Any other text is looked up by its key: the text with tidy spaces, and mostly in lower case.
3. Where all the categories are numbers, or all are dates, a text goes by its value instead.

The rule is no looser than what every database and evaluator can carry out. A form that they cannot
work out, such as 20 for the code 020 or "oui" for Yes, is therefore listed among the keys.
"""

import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import cached_property
from unicodedata import normalize

from ..values.categories import is_plain_number
from ..values.dates import read_date
from ..values.formatting import number_text
from ..values.notation import Written
from ..values.numbers import is_blank
from ..variables import Variable

# The exports hold these patterns too, so they mean the same in Python, Java and RE2.
SPACES = r"[\t\n\r \xa0]+"
# Letter case may carry meaning in a text such as MBps or AaBb, so its key keeps it.
ODD_CASE = "[a-z][A-Z]|[A-Z][A-Z][a-z]"
NUMBER = "[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]+)?"

_SPACES, _ODD_CASE = re.compile(SPACES), re.compile(ODD_CASE)
_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}( [0-9:.]+)?")
_CLOCK = re.compile(r"[0-9]{1,2}:[0-9]{2}(:[0-9]{2}(\.[0-9]+)?)?( ?[AaPp][Mm])?")
# As programs and the app's languages write them. Other letters, such as O and S, are often codes.
# pandas writes 1.0 where a column has blanks.
_YES = "true t yes y 1 1.0 1,0 wahr ja j vrai oui verdadero sí si vero sì waar"
_NO = "false f no n 0 0.0 0,0 falsch nein faux non falso onwaar nee"
_TRUTHS = dict.fromkeys(_YES.split(), True) | dict.fromkeys(_NO.split(), False)


def tidied(text: str) -> str:
    """Make each run of spaces, tabs and line ends one space, and drop those around the text."""
    return _SPACES.sub(" ", text).strip(" ")


def lowered(text: str) -> str:
    """Put a text in lower case. Programs differ on which sigma ends a word, so both are one."""
    return text.lower().replace("ς", "σ")


def truth(text: str) -> bool | None:
    """Read yes or no."""
    return _TRUTHS.get(text.lower())


def is_yes_or_no(variable: Variable) -> bool:
    if len(variable.categories) > 5:
        return False
    truths = [truth(name) for name in variable.categories if not is_blank(name)]
    return None not in truths and 0 < len(set(truths)) == len(truths)


def is_clock(text: str) -> bool:
    """Tell whether a text is a time of day, on either clock."""
    return _CLOCK.fullmatch(text) is not None


def moment_of(time: str) -> datetime | None:
    """Read a time of day, which may have AM, PM or a zone, as a moment in UTC."""
    seconds = read_date(f"1970-01-01 {time}")
    return None if seconds is None else datetime(1970, 1, 1) + timedelta(seconds=seconds)


class Lexicon:
    """The texts and keys of one variable. Each has a category's code, or None if it is blank."""

    def __init__(self, variable: Variable) -> None:
        self.variable = variable
        # What is cut off around a cell. A derived value is no cell, and stays as it is.
        self.cut = "" if variable.formula else " "

    @cached_property
    def seen(self) -> dict[str, int | None]:
        """Give the texts that training had, without the plain spaces around them."""
        variable, cut = self.variable, self.cut
        codes = {name.strip(cut): code for code, name in enumerate(variable.categories)}
        for name, texts in variable.spellings.items():
            for text in texts if name.strip(cut) in codes else ():
                codes.setdefault(text.strip(cut), codes[name.strip(cut)])
        # A time that is named as blank still has its minute, which 00:00:30 belongs to.
        blanks = () if variable.is_time_of_day else variable.notation.blanks
        return {**codes, **dict.fromkeys(blanks)}

    @cached_property
    def ignores_case(self) -> bool:
        """Tell whether keys are in lower case. Where case tells some categories apart, none is."""
        first: dict[str, tuple[str, int | None]] = {}
        for text, code in self.seen.items():
            tidy = tidied(text)
            other, its_code = first.setdefault(lowered(tidy), (tidy, code))
            if other != tidy and its_code != code:
                return False
        return True

    def key(self, text: str) -> str:
        keeps_case = not self.ignores_case or _ODD_CASE.search(text)
        return tidied(text if keeps_case else lowered(text))

    @cached_property
    def keys(self) -> dict[str, int | None]:
        """Give the keys of training's texts, and of their other forms."""
        own: dict[str, int | None] = {}
        forms: dict[str, set[int]] = {}
        for text, code in self.seen.items():
            key = self.key(text)
            own.setdefault(key, self.seen.get(key, code))
            if code is not None:
                for form in self._other_forms(text):
                    forms.setdefault(self.key(form), set()).add(code)
        # A form that two categories share, as 007 and 07 share 7, finds neither.
        return own | {
            key: min(codes) for key, codes in forms.items() if len(codes) == 1 and key not in own
        }

    def _other_forms(self, text: str) -> Iterator[str]:
        if not text.isascii():
            # An accent is stored in one of two ways, and STRASSE is the upper case of Straße.
            yield from (normalize("NFC", text), normalize("NFD", text))
            if self.ignores_case and not _ODD_CASE.search(text):
                yield text.upper()
        elif is_plain_number(text):
            yield from number_forms(text)
        elif is_clock(text) and (moment := moment_of(text)):
            yield from _clock_forms(moment)
        if (meaning := truth(text)) is not None and is_yes_or_no(self.variable):
            yield from (word for word, its in _TRUTHS.items() if its == meaning)

    @cached_property
    def value_kind(self) -> Written:
        """Tell whether the categories are all numbers or all dates, and all differ in value."""
        names = self.variable.categories
        if not names or is_yes_or_no(self.variable):
            return "text"
        if all(is_plain_number(name) and abs(float(name)) < 2**53 for name in names):
            return "number" if len(set(map(float, names))) == len(names) else "text"
        if all(map(_DATE.fullmatch, names)):
            return "date" if len(set(map(read_date, names)) - {None}) == len(names) else "text"
        return "text"

    @cached_property
    def values(self) -> dict[float | None, int]:
        """Give the code of each number, or of each date as its seconds since 1970."""
        read = read_date if self.value_kind == "date" else float
        return {read(name): code for code, name in enumerate(self.variable.categories)}


def number_forms(text: str) -> tuple[str, ...]:
    """Spell a number as a column of integers gives it back, and as a column of floats does."""
    if text.isdecimal():
        digits = text.lstrip("0") or "0"
        return (digits, f"{digits}.0") if len(digits) < 16 else (digits,)
    return number_text(float(text)), repr(float(text))


def _clock_forms(moment: datetime) -> Iterator[str]:
    """Spell a time of day as either clock shows it, and as a column of times gives it back."""
    yield f"{moment:%H:%M:%S.%f}"
    if moment.microsecond:
        return
    half = "AM" if moment.hour < 12 else "PM"
    for rest in (":%M:%S",) if moment.second else (":%M", ":%M:%S"):
        for form in (f"%H{rest}", f"%I{rest} {half}", f"%I{rest}{half}"):
            time = moment.strftime(form)
            yield from (time, time.removeprefix("0"))
