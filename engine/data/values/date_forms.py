"""The ways to write a date, and where each has its year, month, day and time."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

# In the app's languages. A month is known by any start, of three letters or more, of a name.
_MONTH_NAMES = (
    "january januar jänner januari janvier enero gennaio",
    "february februar februari février febrero febbraio",
    "march märz mrz maart mrt mars marzo",
    "april avril abril aprile",
    "may mai mei mayo maggio",
    "june juni juin junio giugno",
    "july juli juillet julio luglio",
    "august augustus août agosto",
    "september septembre septiembre settembre",
    "october oktober octobre octubre ottobre",
    "november novembre noviembre",
    "december dezember décembre diciembre dicembre",
)
_MONTHS = {
    name[:length]: month
    for month, names in enumerate(_MONTH_NAMES, 1)
    for name in names.split()
    for length in range(3, len(name) + 1)
    if name[:length] != "jui"
}

# Each of these is in wide use for more than one zone: CST in America and in China, for example.
_AMBIGUOUS_ZONES = ("AST", "BST", "CST", "IST")
# Hours ahead of UTC.
_ZONES = (
    dict.fromkeys(["Z", "UTC", "GMT", "WET"], 0.0)
    | {"WEST": 1, "CET": 1, "MEZ": 1, "CEST": 2, "MESZ": 2, "EET": 2, "EEST": 3}
    | {"SAST": 2, "MSK": 3, "HKT": 8, "SGT": 8, "AWST": 8, "JST": 9, "KST": 9}
    | {"ACST": 9.5, "ACDT": 10.5, "AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13, "BRT": -3}
    | {"ADT": -3, "EST": -5, "EDT": -4, "CDT": -5, "MST": -7, "MDT": -6}
    | {"PST": -8, "PDT": -7, "AKST": -9, "AKDT": -8, "HST": -10}
)
_CLOCK = (
    # Oracle writes 10.15.00.
    r"(?P<hour>\d\d?)[:.](?P<minute>\d\d)(?:[:.](?P<second>\d\d)(?:[.,](?P<part>\d{1,6})\d*)?)?"
    r"\s*(?:(?P<half>[AP])\.?\s?M\.?|Uhr)?"
)
_ZONE = (
    rf"\s*(?P<zone>{'|'.join([*_ZONES, *_AMBIGUOUS_ZONES])})?"
    r"(?:(?<=.{12})(?P<ahead>[+-])(?P<zone_hour>\d\d?)(?::?(?P<zone_minute>\d\d))?)?"
    # JavaScript adds the zone's name.
    r"(?:(?<=[+-]\d{4}) \(\D+\))?"
)
_TIME = rf"(?:(?:[T:]|-(?=\d\d\.)|,? +(?:at )?){_CLOCK})?{_ZONE}"
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
_NAME = r"(?P<name>[^\W\d_]{3,10})\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|er|\.)?"
_YEAR = r"(?P<year>\d{4}|\d\d)"
_COMPACT = r"(?P<near>(?P<year>\d{4}))(?P<month>\d\d)(?P<day>\d\d)"
# A group "near" is a year that must be within a century or so, or the text is some code.
_DATES = (
    rf"(?P<first>\d\d?)(?P<mark>[-/])(?P<other>\d\d?)(?P=mark){_YEAR}",
    r"(?P<year>\d{4})(?P<mark>[-/.]|\. )(?P<month>\d\d?)(?P=mark)(?P<day>\d\d?)\.?",
    r"(?P<first>\d\d?)(?P<mark>\.) ?(?P<other>\d\d?)\. ?(?P<year>\d{4})\.?",
    r"(?P<first>\d\d)(?P<mark>\.)(?P<other>\d\d)\.(?P<year>\d\d)",
    rf"{_WEEKDAY}{_DAY}(?:[-/ ]| de )?{_NAME}(?:[-/ ]|, | de )?{_YEAR}",
    rf"{_WEEKDAY}{_NAME}(?:[-/]| +){_DAY}(?:[-/ ]|, ?){_YEAR}",
    rf"(?P<year>\d{{4}})[-/ ]{_NAME}[-/ ](?P<day>\d\d?)",
    r"(?P<year>\d{4})年(?P<month>\d\d?)月(?:(?P<day>\d\d?)日)?",
    r"(?P<near>(?P<year>\d{4}))[-/M](?P<month>\d\d)",
    r"(?P<month>\d\d?)/(?P<near>(?P<year>\d{4}))",
    rf"{_NAME}[- ](?P<year>\d{{4}})",
)
_SURE = (
    *(date + _TIME for date in _DATES),
    rf"{_NAME}-(?P<year>\d\d)",
    rf"{_NAME}(?P<near>(?P<year>\d{{4}}))",
    rf"{_WEEKDAY}{_NAME} +(?P<day>\d\d?) {_CLOCK}{_ZONE} (?P<year>\d{{4}})",
    rf"{_COMPACT}T(?P<hour>\d\d)(?P<minute>\d\d)(?P<second>\d\d){_ZONE}",
)
# On its own, 1.2.10 is a version and 20240325 a number.
_UNSURE = (r"(?P<first>\d\d?)(?P<mark>\.)(?P<other>\d\d?)\.(?P<year>\d\d)" + _TIME, _COMPACT)


@cache
def _patterns() -> list[tuple[re.Pattern[str], bool]]:
    # Compiling these takes a while, and many commands read no text.
    return [(re.compile(form, re.IGNORECASE), form in _SURE) for form in (*_SURE, *_UNSURE)]


class DateForm(NamedTuple):
    """How a date is written. It holds for each text that differs only in its digits."""

    # The places of the digits of each field that is there.
    places: dict[str, range]
    # From a name, or else 0.
    month: int
    # "a" or "p" on a clock of twelve hours.
    half: str
    # Of a named zone, the minutes ahead of UTC; and the sign of the offset that follows.
    zone: int
    ahead: int
    has_ambiguous_zone: bool
    # What parts day and month, where both are numbers.
    mark: str
    # Whether the text is a date even where nobody has said so.
    is_sure: bool

    @property
    def has_short_year(self) -> bool:
        return len(self.places["year"]) == 2

    @property
    def may_start_with_year(self) -> bool:
        """Tell whether it has three parts of two digits, as 23-01-03 has."""
        return all(len(self.places.get(field, ())) == 2 for field in ("first", "other", "year"))


@lru_cache(1024)
def date_form(text: str) -> DateForm | None:
    for pattern, is_sure in _patterns():
        if found := pattern.fullmatch(text):
            parts = {field: part for field, part in found.groupdict().items() if part}
            month = _MONTHS.get(parts["name"].lower()) if "name" in parts else 0
            digits = [field for field in parts if parts[field].isdigit()]
            if month is None or not all(parts[field].isascii() for field in digits):
                return None
            return DateForm(
                {field: range(*found.span(field)) for field in digits},
                month,
                parts.get("half", "").lower(),
                round(60 * _ZONES.get(parts.get("zone", "").upper(), 0)),
                -1 if parts.get("ahead") == "-" else 1,
                parts.get("zone", "").upper() in _AMBIGUOUS_ZONES,
                parts.get("mark", ""),
                is_sure,
            )
    return None
