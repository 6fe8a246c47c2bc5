"""What an expression gives for some rows.

PMML tells a missing value from an undefined one, which spoils a row, and it computes in several
types. Treewright's own expressions know only floats and blanks, so the two share their operations
and not their evaluation.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ....arrays import Array, Flags
from ..parsing import Element, local_name
from .values import (
    converted,
    is_missing,
    is_whole,
    optional_constant,
)


@dataclass
class Batch:
    """Some rows on their way to a score."""

    count: int
    columns: dict[str, Array] = field(default_factory=dict)
    # For each field, the rows on which it has no value to use: a rejected input, or ln(-1).
    undefined: dict[str, Flags] = field(default_factory=dict)


class Result(NamedTuple):
    column: Array
    is_undefined: Flags


class Expression(NamedTuple):
    data_type: str
    evaluate: Callable[[Batch], Result]

    def as_type(self, data_type: str) -> "Expression":
        """Convert the values. Text that is not of the type has no defined result."""

        def evaluate(rows: Batch) -> Result:
            column, is_undefined = self.evaluate(rows)
            result = converted(column, self.data_type, data_type)
            if self.data_type == "string" != data_type:
                is_undefined = is_undefined | (is_missing(result) & ~is_missing(column))
            return Result(result, is_undefined)

        return Expression(data_type, evaluate)


def with_fallbacks(
    element: Element,
    arguments: list[Expression],
    data_type: str,
    function: Callable[..., Array],
    takes_missing: bool = False,
) -> Expression:
    """Wrap the function, with the element's values for a missing argument and a missing result."""
    for_missing = optional_constant(element, "mapMissingTo", data_type)
    default = optional_constant(element, "defaultValue", data_type)
    is_apply = local_name(element) == "Apply"
    # In a function, asIs means returnInvalid.
    is_strict = is_apply and element.get("invalidValueTreatment") != "asMissing"

    def evaluate(rows: Batch) -> Result:
        columns, undefined = zip(*(each.evaluate(rows) for each in arguments), strict=True)
        lacks = np.any([is_missing(column) for column in columns], axis=0)
        with np.errstate(all="ignore"):
            result = function(*columns).astype(object if data_type == "string" else np.float64)
        if is_apply and data_type == "integer":
            result[~is_whole(result)] = np.nan
        is_undefined = np.any(undefined, axis=0) | (is_strict & is_missing(result) & ~lacks)
        if for_missing is not None or not takes_missing:
            result[lacks] = for_missing
        if default is not None:
            result[is_missing(result) & (is_apply | ~lacks)] = default
        return Result(converted(result, data_type, data_type), is_undefined)

    return Expression(data_type, evaluate)
