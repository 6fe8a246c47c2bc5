"""The kinds of value that a setting can take, and the description that each setting has.

A kind tidies what Python users pass, checks the result, and says what its flag takes.
"""

import math
import os
import re
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from numbers import Integral, Real
from typing import Any, ClassVar, Literal, NamedTuple

from ..checks import as_names, check_option, check_whole_number
from ..messages import Message, SettingsError

BuilderSection = Literal["testing", "pruning", "growing", "limits"]
Estimators = Literal["both", "classifier", "none"]

# Standard errors sum squared weights times the fourth power of the target.
LARGEST_NUMBER = 1e50


class SettingKind:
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
class WholeNumber(SettingKind):
    low: int
    high: float = math.inf
    types = (int,)
    metavar = "N"

    def check(self, name: str, value: Any) -> None:
        check_whole_number(name, value, self.low, self.high)


@dataclass
class RowCount(SettingKind):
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


class Share(SettingKind):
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
class OneOf(SettingKind):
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


class ColumnName(SettingKind):
    metavar = "NAME"

    def tidy(self, name: str, value: Any) -> Any:
        if not isinstance(value, Hashable):
            raise SettingsError("Give {name} as the name of a column.", name=name)
        return str(value)


class ClassName(SettingKind):
    metavar = "NAME"

    def tidy(self, name: str, value: Any) -> Any:
        return str(value)


class ColumnNames(SettingKind):
    metavar = "NAME"
    repeats = True

    def tidy(self, name: str, value: Any) -> Any:
        return as_names(value)


class FileName(SettingKind):
    metavar = "FILE"

    def tidy(self, name: str, value: Any) -> Any:
        return os.fspath(value)


class ExpressionText(SettingKind):
    """The text of an expression. It is read once the table's columns are known."""

    metavar = "EXPRESSION"

    def tidy(self, name: str, value: Any) -> Any:
        if not isinstance(value, str):
            raise SettingsError("Give {name} as the text of an SQL expression.", name=name)
        return value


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


class AmountText(SettingKind):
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


@dataclass(frozen=True)
class Description:
    kind: SettingKind
    # What the Builder calls the setting.
    label: Message
    # Shown by `--help` and below the Builder's form.
    help: Message
    # The heading under which the Builder makes a field. None where the Builder has its own way.
    section: BuilderSection | None
    # Which of the scikit-learn estimators take it as a parameter.
    estimators: Estimators
    # What the help gives as the default, where that is None.
    automatic: str | None


def setting(
    default: Any,
    kind: SettingKind,
    label: Message,
    help: Message,
    *,
    section: BuilderSection | None = None,
    estimators: Estimators = "both",
    automatic: str | None = None,
) -> Any:
    """Make a field of Settings that carries its description."""
    description = Description(kind, label, help, section, estimators, automatic)
    return field(default=default, metadata={"description": description})
