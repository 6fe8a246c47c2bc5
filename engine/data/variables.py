"""What a model knows about a column."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

Kind = Literal["numeric", "categorical", "date"]
# What comes first in 01/02/03.
Order = Literal["day", "month", "year"]


class Habits(NamedTuple):
    """What a column was like in training. It settles what new rows leave open.

    Any of it may be unknown.
    """

    separator: str | None = None
    decimal: str | None = None
    order: Order | None = None
    is_percent: bool = False
    # "CR" or "DR", whichever marked the negative amounts.
    minus: str | None = None
    # These three are from a sample. The lowest and the highest value:
    span: tuple[float, float] | None = None
    # The least and the middle one by size, without the zeros:
    sizes: tuple[float, float] | None = None
    # The most decimals, counting to three:
    decimals: int | None = None
    # Whether another column had the same letters and digits in its name.
    has_namesake: bool = False


UNKNOWN_HABITS = Habits()


@dataclass(frozen=True)
class Variable:
    """A column's name and kind, and how its values are encoded.

    Every value is a float, and NaN is blank: a number is itself, a date is its seconds since
    1970-01-01, and a category is its index in `categories`.
    """

    name: str
    kind: Kind
    # Sorted: by value where all are numbers, otherwise by code point.
    categories: tuple[str, ...] = ()
    # A category's other spellings in the training data, such as "YES" for "Yes".
    spellings: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    # What the categories were in the table. Predictions and SQL give them back as that.
    stored_as: Literal["text", "number", "boolean"] = "text"
    habits: Habits = field(default=UNKNOWN_HABITS, compare=False, repr=False)

    @property
    def is_categorical(self) -> bool:
        return self.kind == "categorical"
