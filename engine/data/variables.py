"""What a model knows about a column."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple

from .expressions.nodes import Node
from .values.notation import Notation

Kind = Literal["numeric", "categorical", "date"]
# By category, the other ways to write it.
Spellings = Mapping[str, tuple[str, ...]]


class Span(NamedTuple):
    """The range of a variable's numbers, to three digits so that it shows no row's value."""

    low: float
    high: float
    # The smallest size but zero, or zero if there is none.
    least: float


@dataclass(frozen=True)
class Formula:
    """An expression as the user typed it, as a tree, and with the raw columns that it reads."""

    text: str
    tree: Node = field(repr=False)
    sources: tuple["Variable", ...] = field(repr=False)


@dataclass(frozen=True)
class Variable:
    """A column's name and kind, and how its values are encoded.

    Every value is a float, and NaN is blank: a number is itself, a date is its seconds since
    1970-01-01, and a category is its index in `categories`.
    """

    name: str
    kind: Kind
    # In their order, if they have one. Else sorted: by value if all are numbers, or by code point.
    categories: tuple[str, ...] = ()
    # A category's other spellings in the training data, such as "YES" for "Yes".
    spellings: Spellings = field(default_factory=dict)
    # What the categories were in the table. Predictions and SQL give them back as that.
    stored_as: Literal["text", "number", "boolean"] = "text"
    notation: Notation = field(default=Notation(), repr=False)
    # Of the training values. Only numeric variables of a model have one.
    span: Span | None = field(default=None, repr=False)
    # Whether another training column had the same letters and digits in its name.
    has_namesake: bool = field(default=False, repr=False)
    # Whether its name differed from another only in letter case or in what parts the words.
    needs_exact_name: bool = field(default=False, repr=False)
    # Ordered categories are cut like numbers. Some of them may have had no training row.
    is_ordered: bool = field(default=False, repr=False)
    # The categories are the minutes of a day, and a time with seconds belongs to its minute.
    is_time_of_day: bool = field(default=False, repr=False)
    # A derived variable is computed from other columns, and is in no table.
    formula: Formula | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        # A variable that is made by hand, or from another tool's model, has only its kind.
        if self.notation.kind == "text" and not self.is_categorical:
            object.__setattr__(self, "notation", _PLAIN[self.kind])

    @cached_property
    def memo(self) -> dict[object, Any]:
        """Hold what matching has worked out about the variable, for later rows."""
        return {}

    def __getstate__(self) -> dict[str, Any]:
        """Leave the memo out of pickles and model files, since it holds cells that were scored."""
        state = vars(self).copy()
        state.pop("memo", None)
        return state

    @property
    def is_categorical(self) -> bool:
        return self.kind == "categorical"

    @property
    def has_order(self) -> bool:
        """Tell whether the values run from low to high, so that a split is a cut."""
        return self.is_ordered or not self.is_categorical


def raw_variables(variables: Iterable[Variable]) -> list[Variable]:
    """List the columns that a table needs for these variables, once each."""
    found: dict[str, Variable] = {}
    for variable in variables:
        for raw in variable.formula.sources if variable.formula else [variable]:
            found.setdefault(raw.name, raw)
    return list(found.values())


_PLAIN = {"numeric": Notation("number"), "date": Notation("date")}
