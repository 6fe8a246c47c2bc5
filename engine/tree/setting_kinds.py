"""The kinds of value that a setting can take, and the description that each setting has.

A kind tidies what Python users pass, checks the result, and says what its flag takes.
"""

import math
import os
import re
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from numbers import Integral, Real
from typing import Any, ClassVar, Literal, NamedTuple

from ..checks import as_names, check_option, check_whole_number
from ..data.choices import joined_line
from ..messages import Message, SettingsError

Section = Literal["testing", "pruning", "growing", "limits"]
Estimators = Literal["both", "classifier", "none"]

# As the class of a profit, this stands for every class that has none of its own.
ALL_CLASSES = "all"
# Standard errors sum squared weights times the fourth power of the target.
LARGEST_NUMBER = 1e50


class Kind:
    # What the flag takes: the type of each of its words, and their names in the help.
    types: tuple[type, ...] = (str,)
    metavar = ""
    # Whether the flag may be given again, which makes the setting a tuple.
    repeats: ClassVar[bool] = False

    def tidy(self, name: str, value: Any) -> Any:
        """Turn a value that is not None into the form that Settings holds."""
        return int(value) if isinstance(value, Integral) else value

    def check(self, name: str, value: Any) -> None:
        """Raise a SettingsError if the tidied value is out of range."""


@dataclass
class WholeNumber(Kind):
    low: int
    high: float = math.inf
    types = (int,)
    metavar = "N"

    def check(self, name: str, value: Any) -> None:
        check_whole_number(name, value, self.low, self.high)


@dataclass
class RowCount(Kind):
    """A number of rows, or a share of the training rows, which is held as text such as `2%`."""

    low: int
    high: float = math.inf
    metavar = "N|N%"

    def tidy(self, name: str, value: Any) -> Any:
        if not isinstance(value, str):
            return super().tidy(name, value)
        text = "".join(value.split())
        return int(text) if re.fullmatch("-?[0-9]{1,30}", text) else text.replace(",", ".")

    def check(self, name: str, value: Any) -> None:
        if isinstance(value, Integral):
            check_whole_number(name, value, self.low, self.high)
        elif not (re.fullmatch(r"[0-9]*\.?[0-9]+%", str(value)) and 0 < float(value[:-1]) <= 100):
            raise SettingsError(
                "{name} is a whole number of rows, or a share of them such as 2%, not {value}.",
                name=name,
                value=value,
            )

    @staticmethod
    def rows(value: int | str, total: int) -> int:
        """Count the rows that a checked value stands for. A share is rounded up."""
        return math.ceil(Fraction(value[:-1]) * total / 100) if isinstance(value, str) else value


class Share(Kind):
    types = (float,)
    metavar = "SHARE"

    def check(self, name: str, value: Any) -> None:
        if not (isinstance(value, Real) and 0 <= float(value) < 1):
            raise SettingsError(
                "{name} is a share from 0 to below 1, such as 0.33, not {value}.",
                name=name,
                value=value,
            )


@dataclass
class OneOf(Kind):
    # What each value is called on screen.
    labels: Mapping[Any, Message]

    def tidy(self, name: str, value: Any) -> Any:
        return next((known for known in self.labels if str(known) == str(value)), value)

    def check(self, name: str, value: Any) -> None:
        # As text, so that 1.0 does not pass for 1.
        check_option(name, str(value), tuple(map(str, self.labels)))


class Switch(OneOf):
    """True or False. Its flag takes no word."""

    def __init__(self) -> None:
        super().__init__({False: Message("No"), True: Message("Yes")})


class TreeSize(OneOf):
    """One of the named trees of a pruning sequence, or a number of leaves."""

    metavar = "auto|best|1se|full|LEAVES"

    def tidy(self, name: str, value: Any) -> Any:
        return int(value) if str(value).isdecimal() else value

    def check(self, name: str, value: Any) -> None:
        if not (isinstance(value, Integral) and int(value) >= 1) and value not in (*self.labels,):
            raise SettingsError(
                "select is auto, best, 1se, full or a number of leaves, not {value}.", value=value
            )


class ColumnName(Kind):
    metavar = "NAME"

    def tidy(self, name: str, value: Any) -> Any:
        if not isinstance(value, Hashable):
            raise SettingsError("Give {name} as the name of a column.", name=name)
        return str(value)


class ClassName(Kind):
    metavar = "NAME"

    def tidy(self, name: str, value: Any) -> Any:
        return str(value)


class ColumnNames(Kind):
    metavar = "NAME"
    repeats = True

    def tidy(self, name: str, value: Any) -> Any:
        return as_names(value)


class FileName(Kind):
    metavar = "FILE"

    def tidy(self, name: str, value: Any) -> Any:
        return os.fspath(value)


@dataclass
class Entries(Kind):
    """Tuples of the given types. In Python they may be a dict, whose values come last."""

    types: tuple[type, ...] = field()
    metavar: str = field()
    repeats = True

    def tidy(self, name: str, value: Any) -> Any:
        if isinstance(value, Mapping):
            value = [(*k, v) if isinstance(k, tuple) else (k, v) for k, v in value.items()]
        try:
            return tuple(
                tuple(kind(item) for kind, item in zip(self.types, entry, strict=True))
                for entry in value
            )
        except (TypeError, ValueError):
            raise SettingsError(
                "Give each {name} as ({form}).",
                name=name,
                form=", ".join(self.metavar.lower().split()),
            ) from None


class ExpressionText(Kind):
    """The text of an expression. It is read once the table's columns are known."""

    metavar = "EXPRESSION"

    def tidy(self, name: str, value: Any) -> Any:
        if not isinstance(value, str):
            raise SettingsError("Give {name} as the text of an SQL expression.", name=name)
        return value


class Derivations(Entries):
    """Names of new columns, each with its expression."""

    def __init__(self) -> None:
        super().__init__((str, str), "NAME EXPRESSION")

    def tidy(self, name: str, value: Any) -> Any:
        return tuple((column.strip(), text) for column, text in super().tidy(name, value))

    def check(self, name: str, value: Any) -> None:
        if not all(column for column, _ in value):
            raise SettingsError("A derived column needs a name.")


class Orders(Entries):
    """Names of variables, each with its categories as one line of CSV. Python may give lists."""

    def __init__(self) -> None:
        super().__init__((str, str), "NAME 'LOW,MID,HIGH'")

    def tidy(self, name: str, value: Any) -> Any:
        if isinstance(value, Mapping):
            value = [(key, joined_line(v) if _is_list(v) else v) for key, v in value.items()]
        return super().tidy(name, value)


class BlankTexts(Entries):
    """Names of columns, each with one text. Python may give a list of texts for a name."""

    def __init__(self) -> None:
        super().__init__((str, str), "NAME TEXT")

    def tidy(self, name: str, value: Any) -> Any:
        if isinstance(value, Mapping):
            value = [
                (key, text) for key, v in value.items() for text in (v if _is_list(v) else [v])
            ]
        return super().tidy(name, value)


def _is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str)


class Directions(Entries):
    """Names of variables, each with `up` or `down`."""

    def __init__(self) -> None:
        super().__init__((str, str), "NAME up|down")

    def tidy(self, name: str, value: Any) -> Any:
        return tuple((variable, way.lower()) for variable, way in super().tidy(name, value))

    def check(self, name: str, value: Any) -> None:
        for _, way in value:
            check_option(name, way, ("up", "down"))


class Amount(NamedTuple):
    """A row's amount of money: the factor, times the row's value of the column if there is one."""

    factor: float
    column: str | None = None

    @staticmethod
    def of(text: str) -> "Amount":
        """Read a number, or a column's name, which a minus sign may precede."""
        try:
            return Amount(float(text))
        except ValueError:
            return Amount(-1, text[1:].strip()) if text.startswith("-") else Amount(1, text)


class AmountText(Kind):
    """A number or a column, held as the text that `Amount.of` reads."""

    metavar = "AMOUNT"

    def tidy(self, name: str, value: Any) -> Any:
        return str(value).strip()

    def check(self, name: str, value: Any) -> None:
        factor, column = Amount.of(value)
        if column == "" or not abs(factor) <= LARGEST_NUMBER:
            raise SettingsError(
                "{name} takes a number or a column's name, not {value!r}.", name=name, value=value
            )


class Profits(Entries):
    """Classes, each with an amount. In Python an amount alone is that of every class."""

    def __init__(self) -> None:
        super().__init__((str, str), "CLASS AMOUNT")

    def tidy(self, name: str, value: Any) -> Any:
        entries = super().tidy(
            name, {ALL_CLASSES: value} if isinstance(value, str | Real) else value
        )
        return tuple((label, amount.strip()) for label, amount in entries)

    def check(self, name: str, value: Any) -> None:
        for _, amount in value:
            AmountText().check(name, amount)


@dataclass(frozen=True)
class Description:
    kind: Kind
    # What the Builder calls the setting.
    label: Message
    # Shown by `--help` and below the Builder's form.
    help: Message
    # The heading under which the Builder makes a field. None where the Builder has its own way.
    section: Section | None
    # Which of the scikit-learn estimators take it as a parameter.
    estimators: Estimators
    # What the help gives as the default, where that is None.
    automatic: str | None


def setting(
    default: Any,
    kind: Kind,
    label: Message,
    help: Message,
    *,
    section: Section | None = None,
    estimators: Estimators = "both",
    automatic: str | None = None,
) -> Any:
    """Make a field of Settings that carries its description."""
    description = Description(kind, label, help, section, estimators, automatic)
    return field(default=default, metadata={"description": description})
