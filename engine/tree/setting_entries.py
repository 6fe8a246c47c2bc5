"""The kinds of setting that hold entries, such as a cost for each pair of classes.

Their flags repeat, and take several words each time. `setting_kinds` has the other kinds.
"""

import math
from collections.abc import Iterable, Mapping
from numbers import Real
from typing import Any

from ..checks import check_option
from ..data.choices import joined_line
from ..messages import SettingsError
from .setting_kinds import AmountText, SettingKind

# As the class of a profit, this stands for every class that has none of its own.
ALL_CLASSES = "all"
# Priors typed to two decimals, such as 0.33 three times, miss 1 by this much for each class.
PRIOR_ROUNDING = 0.005


class Entries(SettingKind):
    """Tuples of the given types. In Python they may be a dict, whose values come last."""

    types: tuple[type, ...] = (str, str)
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


class OwnPriors(Entries):
    types = (str, float)
    metavar = "CLASS VALUE"

    def check(self, name: str, value: Any) -> None:
        for label, prior in value:
            check_prior(label, prior)
        priors = dict(value)
        total = sum(priors.values())
        if priors and abs(total - 1) > min(PRIOR_ROUNDING * len(priors), 0.05) + 1e-12:
            raise SettingsError("The priors must sum to 1, but sum to {total:.6g}.", total=total)


def check_prior(name: str, value: float) -> None:
    if not 0 < value <= 1:
        raise SettingsError(
            "The prior of {name} must be above 0 and at most 1, not {value:g}.",
            name=name,
            value=value,
        )


class Costs(Entries):
    types = (str, str, float)
    metavar = "ACTUAL PREDICTED VALUE"

    def check(self, name: str, value: Any) -> None:
        for actual, predicted, cost in value:
            check_cost(actual=actual, predicted=predicted, value=cost)


def check_cost(*, actual: str, predicted: str, value: float) -> None:
    if not 0 <= value < math.inf:
        raise SettingsError(
            "The cost of predicting {predicted} for {actual} must be a finite number and not "
            "negative, but is {value:g}.",
            actual=actual,
            predicted=predicted,
            value=value,
        )
    if actual == predicted and value != 0:
        raise SettingsError("Predicting {name} rightly always costs 0.", name=actual)


class Profits(Entries):
    """Classes, each with an amount. In Python an amount alone is that of every class."""

    metavar = "CLASS AMOUNT"

    def tidy(self, name: str, value: Any) -> Any:
        entries = super().tidy(
            name, {ALL_CLASSES: value} if isinstance(value, str | Real) else value
        )
        return tuple((label, amount.strip()) for label, amount in entries)

    def check(self, name: str, value: Any) -> None:
        for _, amount in value:
            AmountText().check(name, amount)


class Derivations(Entries):
    """Names of new columns, each with its expression."""

    metavar = "NAME EXPRESSION"

    def tidy(self, name: str, value: Any) -> Any:
        return tuple((column.strip(), text) for column, text in super().tidy(name, value))

    def check(self, name: str, value: Any) -> None:
        if not all(column for column, _ in value):
            raise SettingsError("A derived column needs a name.")


class Orders(Entries):
    """Names of variables, each with its categories as one line of CSV. Python may give lists."""

    metavar = "NAME 'LOW,MID,HIGH'"

    def tidy(self, name: str, value: Any) -> Any:
        if isinstance(value, Mapping):
            value = [(key, joined_line(v) if _is_list(v) else v) for key, v in value.items()]
        return super().tidy(name, value)


class BlankTexts(Entries):
    """Names of columns, each with one text. Python may give a list of texts for a name."""

    metavar = "NAME TEXT"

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

    metavar = "NAME up|down"

    def tidy(self, name: str, value: Any) -> Any:
        return tuple((variable, way.lower()) for variable, way in super().tidy(name, value))

    def check(self, name: str, value: Any) -> None:
        for _, way in value:
            check_option(name, way, ("up", "down"))
