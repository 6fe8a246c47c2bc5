"""The derived fields that read a number, a date or a category from text, as `score` would.

PMML's own types will not do. A list of valid values knows nothing of spaces or letter case. The
type `date` refuses a time of day, and `dateTime` needs one. pypmml makes a missing value of
whatever is not of a field's type, before the model can see it.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import datetime

from ...data.match.lexicon import NUMBER, ODD_CASE, SPACES
from ..inputs import DATE_SIGNS, WHOLE, Input, last_moment
from .markup import block, constant, escape, opening, tag

# The clock at the end of a day, as its digits.
FULL_CLOCK = 240_000
# What stands in for a cell that cannot be read.
_UNREADABLE = "Treewright cannot read this"
_LEAP_YEAR = "([0-9]{2}(0[48]|[2468][048]|[13579][26])|([02468][048]|[13579][26])00)"
_DAY = (
    "([0-9]{4}-((0[1-9]|1[0-2])-(0[1-9]|1[0-9]|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31)"
    f"|{_LEAP_YEAR}-02-29)"
)
_SECONDS = "(:[0-5][0-9]([.][0-9]+)?)?"
_ON_EITHER_CLOCK = f"[0-9]{{1,2}}:[0-9]{{2}}{_SECONDS}|(0?[1-9]|1[0-2]):[0-9]{{2}}{_SECONDS} ?[ap]m"
_HOURS = {f"{hour % 12 or 12:02}{'ap'[hour // 12]}": f"{hour:02}" for hour in range(24)}


def date_number(moment: datetime) -> float:
    """Give the number that a date becomes, to the millisecond: 20241231.5 is that day's noon."""
    day = moment.year * 10_000 + moment.month * 100 + moment.day
    return day + float(f"{moment:%H%M%S.%f}"[:-3]) / FULL_CLOCK


class ReadingFields:
    """The fields that lead from one input to the field `last`, which predicates test."""

    def __init__(
        self, given: Input, new_name: Callable[[str], str], value: str | None = None
    ) -> None:
        """Write the fields. `value` names one that has a formula's result, if there is no cell."""
        self._given, self._new_name = given, new_name
        self.last = value or given.name
        self.lines: list[str] = []
        if value is None and given.kind == "number":
            self._read_number()
        elif value is None and given.kind == "date":
            self._read_date()
        if given.variable.is_categorical:
            self._read_category()

    @property
    def _cell(self) -> str:
        return field_ref(self.last)

    def _add(self, role: str, expression: str | Iterable[str], data_type: str = "string") -> None:
        self.last = self._new_name(f"{self._given.name} ({role})")
        self.lines += derived_field(self.last, data_type, expression)

    def _then(self, role: str, expression: str, data_type: str = "string") -> None:
        """Add a field that is missing if the last one is. JPMML's functions throw on that."""
        self._add(role, apply("if", apply("isNotMissing", self._cell), expression), data_type)

    def _checked(self, is_readable: str, complaint: str) -> str:
        """Give the last field's text, or fail the row.

        PMML has no function that fails, and pypmml passes over a wrong argument to most. But no
        evaluator can replace a text by a group that does not exist, and its error names the group.
        """
        # pypmml works out both branches of an `if`, and so comes here with a missing value too.
        is_readable = apply("or", apply("isMissing", self._cell), is_readable)
        text = apply("if", is_readable, self._cell, _text(_UNREADABLE))
        name = re.sub("[^A-Za-z0-9]", "", f"Treewright{self._given.name.title()}{complaint}")
        return _replaced(text, (f"^{_UNREADABLE}$", f"${{{name}}}"))

    def _read_text(self) -> None:
        """Add the cell in lower case and with tidy spaces, unless it stands for a blank."""
        self._then("text", _tidied(apply("lowercase", self._cell)))
        blanks = "|".join(re.escape(text.lower()) for text in self._given.blank_texts)
        self._then("filled", apply("if", apply("not", _is(self._cell, blanks)), self._cell))

    def _read_number(self) -> None:
        given = self._given
        self._read_text()
        if rewriting := _number_rewriting(given):
            self._then("plain", _replaced(self._cell, *rewriting))
        is_number = _is(self._cell, NUMBER)
        if given.is_code:
            self._then("number", apply("if", is_number, self._cell), "double")
        else:
            self._then("number", self._checked(is_number, "IsNotANumber"), "double")
        self._without(given.blank_values)

    def _read_date(self) -> None:
        """Add the fields that turn a text into a `date_number`."""
        given, rewriting = self._given, []
        self._read_text()
        if given.order in DATE_SIGNS:
            iso = "$3-$2-$1" if given.order == "day" else "$3-$1-$2"
            signs = DATE_SIGNS[given.order]
            rewriting = [(f"^([0-9]{{2}})[{s}]([0-9]{{2}})[{s}]([0-9]{{4}})", iso) for s in signs]
        # A month gets its first day, a day its midnight, and a minute its first second.
        rewriting += [("^(.{7})$", "$1-01"), ("^(.{10})$", "$1 00:00"), ("^(.{16})$", "$1:00")]
        self._then("with time", _replaced(self._cell, *rewriting))
        is_iso = _is(self._cell, f"{_DAY}[ t]([01][0-9]|2[0-3]):[0-5][0-9]{_SECONDS}(z|[+]00:00)?")
        self._then("ISO", self._checked(is_iso, "IsNotAnISODate"))
        iso = self.last
        self._then("day", _replaced(self._cell, ("^(.{4})-(..)-(..).*", "$1$2$3")), "double")
        day, self.last = self._cell, iso
        self._then(
            "clock", _replaced(self._cell, ("^.{11}(..):(..):([0-9.]+).*", "$1$2$3")), "double"
        )
        self._then("date", apply("+", day, apply("/", self._cell, _number(FULL_CLOCK))), "double")
        self._without([date_number(last_moment(value)) for value in given.blank_values])

    def _without(self, blanks: list[float]) -> None:
        if blanks:
            is_known = apply("isNotIn", self._cell, *map(_number, blanks))
            self._then("known", apply("if", is_known, self._cell), "double")

    def _read_category(self) -> None:
        """Map each key or value to its category. Anything else is missing, except in a source."""
        given, cell = self._given, self.last
        if given.has_keys:
            self._read_key()
        elif given.variable.is_time_of_day:
            self._read_minute()
        key, table = self._cell, _categories_by_key(given)
        if table:
            self._add("category", _mapped(self.last, table))
        if given.is_source:
            known, self.last = self._cell, cell
            new = _tidied(self._cell)
            is_new = apply("matches", new, _text("[^ ]"))
            if given.variable.is_time_of_day:
                is_new = apply("and", is_new, apply("isNotMissing", key))
            elif blanks := given.spellings[None]:
                is_new = apply("and", is_new, apply("isNotIn", key, *map(_text, blanks)))
            new = apply("if", is_new, new)
            self._then(
                "value", apply("if", apply("isNotMissing", known), known, new) if table else new
            )

    def _read_key(self) -> None:
        given, key = self._given, self._cell
        if given.lexicon.ignores_case:
            lower = apply("lowercase", key)
            if any("σ" in each for each in given.lexicon.keys):
                lower = _replaced(lower, ("ς", "σ"))
            key = apply("if", apply("matches", key, _text(ODD_CASE)), key, lower)
        key = _tidied(key)
        if given.exact_texts:
            text = _replaced(self._cell, _TRIMMING)
            key = apply("if", apply("isIn", text, *map(_text, given.exact_texts)), text, key)
        self._then("key", key)
        if given.has_other_numbers:
            is_plain = _is(self._cell, f"{WHOLE}([.,]0)?|[^0-9]*")
            self._then("plain", self._checked(is_plain, "IsNotAPlainInteger"))

    def _read_minute(self) -> None:
        """Add the fields that write a time of day as its minute, such as 17:05."""
        text = _tidied(self._cell)
        padded = _replaced(apply("lowercase", text), ("^([0-9]:)", "0$1"))
        if blanks := self._given.declared_blanks:
            padded = apply("if", apply("isNotIn", text, *map(_text, blanks)), padded)
        self._then("text", padded)
        is_no_time = apply("not", apply("matches", self._cell, _text("[0-9]:[0-9]{2}")))
        is_readable = apply("or", is_no_time, _is(self._cell, _ON_EITHER_CLOCK))
        self._then("time", self._checked(is_readable, "IsNotAPlainTime"))
        time = self.last
        self._then("12 hours", _replaced(self._cell, ("^(..):.*([ap])m$", "$1$2")))
        self._add("hour", _mapped(self.last, _HOURS))
        hour, self.last = self._cell, time
        on_12 = apply("concat", hour, _replaced(self._cell, ("^..(:..).*", "$1")))
        on_24 = _replaced(self._cell, ("^(..:..).*", "$1"))
        self._then("minute", apply("if", apply("isNotMissing", hour), on_12, on_24))


def _number_rewriting(given: Input) -> list[tuple[str, str]]:
    """List the replacements that make a plain number of one that is written as in training."""
    steps = [(f"^{word}$", str(value)) for word, value in given.truth_values.items()]
    steps += [_dropping(f" ?{re.escape(unit.lower())} ?") for unit in given.units]
    if given.decimal == ",":
        # A program that passes 1.125 as a number gives the same text as a file that has 1125.
        steps.append(("^([-+]?[1-9][0-9]{0,2}[.][0-9]{3})$", "$1?"))
    if given.units or given.decimal == ",":
        mark, group = ("[.]", ",") if given.decimal == "." else (",", "[.]")
        # A group that does not occur is empty.
        groups = f"{group}([0-9]{{3}})" + f"(?:{group}([0-9]{{3}}))?" * 4
        steps.append((f"^([-+]?[1-9][0-9]{{0,2}}){groups}({mark}[0-9]*)?$", "$1$2$3$4$5$6$7"))
    return steps + [(",", ".")] * (given.decimal == ",")


def _categories_by_key(given: Input) -> dict[str, str]:
    if given.kind == "text":
        return {text: name for text, name in given.categories_by_text.items() if name}
    values = {name: given.value(name) for name in given.variable.categories}
    if given.kind == "date":
        values = {name: date_number(last_moment(value)) for name, value in values.items()}
    return {repr(value): name for name, value in values.items()}


def _mapped(source: str, table: Mapping[str, str]) -> Iterator[str]:
    rows = (
        f"<row><from>{escape(old)}</from><to>{escape(new)}</to></row>" for old, new in table.items()
    )
    column = tag("FieldColumnPair", field=source, column="from")
    inline = block("InlineTable", rows)
    return block("MapValues", column, inline, outputColumn="to", dataType="string")


def _dropping(pattern: str) -> tuple[str, str]:
    """Give the replacement that drops a pattern. To pypmml, an empty constant is missing."""
    return f"(){pattern}", "$1"


_TRIMMING = _dropping(r"(?:^ +| +\z)")


def _tidied(text: str) -> str:
    return _replaced(text, (SPACES, " "), _TRIMMING)


def _replaced(text: str, *replacements: tuple[str, str]) -> str:
    for pattern, replacement in replacements:
        text = apply("replace", text, _text(pattern), _text(replacement))
    return text


def _is(text: str, pattern: str) -> str:
    # In Java, $ also matches before a last line separator.
    return apply("matches", text, _text(rf"^({pattern})\z"))


def derived_field(name: str, data_type: str, expression: str | Iterable[str]) -> Iterator[str]:
    optype = "continuous" if data_type == "double" else "categorical"
    return block("DerivedField", expression, name=name, optype=optype, dataType=data_type)


def apply(function: str, *arguments: str) -> str:
    return f"{opening('Apply', function=function)}{''.join(arguments)}</Apply>"


def field_ref(name: str) -> str:
    return tag("FieldRef", field=name)


def _text(text: str) -> str:
    return constant(text, "string")


def _number(number: float) -> str:
    return constant(number, "double")
