"""The settings of association rules. The flags and the window's form derive from them."""

import math
from dataclasses import dataclass
from fractions import Fraction
from numbers import Real
from typing import Literal, get_args

from ..checks import as_names, check_option, check_whole_number
from ..messages import DataError, SettingsError

BasketLayout = Literal["baskets", "long", "list", "quantities", "table"]
ItemsetKind = Literal["frequent", "closed", "maximal"]

LAYOUTS: tuple[BasketLayout, ...] = get_args(BasketLayout)
# The settings that only some layouts have.
OF_LAYOUT = {
    "long": ("basket", "item"),
    "list": ("basket", "item"),
    "quantities": ("basket", "ignore"),
    "table": ("bins", "ignore", "categorical"),
}
KINDS: tuple[ItemsetKind, ...] = get_args(ItemsetKind)
ITEMSET_MEASURES = ("length", "count", "support")
RULE_MEASURES = ("count", "support", "confidence", "lift", "leverage", "conviction")
DEFAULT_SUPPORT = 0.01
# The most itemsets, and the most rules, that a run may find.
BUDGET = 5_000_000


class HoldsBaskets(DataError):
    """A file that was to be read as a table has the layout of a basket on each line."""


def as_fraction(value: float) -> Fraction:
    """Return the fraction that was meant: 7/25 for 0.28, which as a float is slightly more."""
    return Fraction(float(value)).limit_denominator(10**9)


def _tidy_names(settings: object, *fields: str) -> None:
    for field in fields:
        object.__setattr__(settings, field, as_names(getattr(settings, field)))


@dataclass(frozen=True, kw_only=True)
class BasketSettings:
    """These say how a file or a table becomes baskets. What is None is suggested from the data."""

    layout: BasketLayout | None = None
    # The column that tells the baskets apart, and the one with the items.
    basket: str | None = None
    item: str | None = None
    # For the table layout: the ranges of a numeric column, and columns by name or glob.
    bins: int = 4
    ignore: tuple[str, ...] = ()
    categorical: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        _tidy_names(self, "ignore", "categorical")
        if self.layout is not None:
            check_option("layout", self.layout, LAYOUTS)
        check_whole_number("bins", self.bins, 2, 1000)
        if self.layout is None and (self.ignore or self.categorical):
            object.__setattr__(self, "layout", "table")
        for name in ("basket", "item", "ignore", "categorical") if self.layout else ():
            if getattr(self, name) and name not in OF_LAYOUT.get(str(self.layout), ()):
                raise SettingsError(
                    "{name} does not go with the {layout} layout.", name=name, layout=self.layout
                )

    @property
    def is_given(self) -> bool:
        """Tell whether the user has said anything of how the data holds its baskets."""
        return bool(self.layout or self.basket or self.item)


@dataclass(frozen=True, kw_only=True)
class ItemsetSettings:
    """These say which itemsets to find."""

    # At most one of these two is set. With neither, the support is DEFAULT_SUPPORT.
    min_support: float | None = None
    min_count: int | None = None
    max_length: int | None = None
    itemsets: ItemsetKind = "frequent"
    # Items, by name or pattern, that are taken out of every basket.
    without: tuple[str, ...] = ()
    threads: int | None = None

    def __post_init__(self) -> None:
        _tidy_names(self, "without")
        check_option("itemsets", self.itemsets, KINDS)
        for name, high in (("min_count", math.inf), ("max_length", math.inf), ("threads", 1024)):
            if getattr(self, name) is not None:
                check_whole_number(name, getattr(self, name), 1, high)
        support = self.min_support
        if support is None:
            return
        if self.min_count is not None:
            raise SettingsError("Give a minimum support or a minimum count, not both.")
        if isinstance(support, Real) and 1 < support <= 100:
            raise SettingsError(
                "The minimum support is a share of at most 1. For {value:g}%, give {share:g}; "
                "for a number of baskets, set the minimum count instead.",
                value=support,
                share=support / 100,
            )
        if not (isinstance(support, Real) and 0 < support <= 1):
            raise SettingsError(
                "The minimum support is a share above 0 and at most 1, not {value}. "
                "For a number of baskets, set the minimum count instead.",
                value=support,
            )

    def least_count(self, baskets: int) -> int:
        """Return in how many of that many baskets an itemset must be."""
        if self.min_count is not None:
            return int(self.min_count)
        return max(1, math.ceil(as_fraction(self.min_support or DEFAULT_SUPPORT) * baskets))


@dataclass(frozen=True, kw_only=True)
class RuleSettings:
    """These say which rules to list."""

    min_confidence: float = 0.5
    min_lift: float = 0.0
    # 0 or None is any number.
    max_consequent: int | None = 1
    # Items by name or pattern. A side must match each of `has`, and none of `lacks`.
    if_has: tuple[str, ...] = ()
    if_lacks: tuple[str, ...] = ()
    then_has: tuple[str, ...] = ()
    then_lacks: tuple[str, ...] = ()
    drop_redundant: bool = False
    # This drops the redundant rules, and those that beat a simpler rule by no more than chance.
    drop_chance: bool = False

    def __post_init__(self) -> None:
        _tidy_names(self, "if_has", "if_lacks", "then_has", "then_lacks")
        if not (isinstance(self.min_confidence, Real) and 0 <= self.min_confidence <= 1):
            raise SettingsError(
                "The minimum confidence is a share from 0 to 1, such as 0.5, not {value}.",
                value=self.min_confidence,
            )
        if not (isinstance(self.min_lift, Real) and 0 <= self.min_lift < math.inf):
            raise SettingsError(
                "The minimum lift is a number from 0 up, such as 1.5, not {value}.",
                value=self.min_lift,
            )
        if self.max_consequent is not None:
            check_whole_number("max_consequent", self.max_consequent, 0, math.inf)
