"""Derived fields, as functions of whole columns."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import reduce
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ....arrays import Array, Flags
from ....data.expressions.evaluating import OPERATIONS
from ..parsing import Element, local_name
from .elements import check_nesting, child, lacking, number, option, parts, required, unsupported
from .patterns import pattern_function
from .values import (
    TYPES,
    Interval,
    constant,
    converted,
    for_each_distinct,
    is_missing,
    is_whole,
    optional_constant,
    repeated,
    replaced,
    rounded,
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


# Gives the field of a name that an element refers to, at some depth of nesting.
Lookup = Callable[[Element, str, int], Expression]


def _shared(*names: str) -> dict[str, Any]:
    """Take functions from the evaluator of our own expressions, which has the same names."""
    return {name: OPERATIONS[name] for name in names}


_ARITHMETIC = _shared("+", "-", "*", "/")
_SAME_TYPE = _shared("abs")
_WHOLE = _shared("floor") | {"ceil": np.ceil, "round": rounded}
_REAL = _shared("ln", "sqrt") | {"log10": np.log10, "exp": np.exp}
_TEXTUAL: dict[str, Any] = {"uppercase": str.upper, "lowercase": str.lower, "trimBlanks": str.strip}
_ORDERINGS: dict[str, Any] = {
    "lessThan": OPERATIONS["<"],
    "lessOrEqual": OPERATIONS["<="],
    "greaterThan": OPERATIONS[">"],
    "greaterOrEqual": OPERATIONS[">="],
}
COMPARISONS: dict[str, Any] = {"equal": OPERATIONS["="], "notEqual": np.not_equal, **_ORDERINGS}
# These pass over missing arguments.
_SUMMARIES = {"min": "min", "max": "max", "sum": "sum", "avg": "mean", "product": "prod"}


def read_expression(element: Element, lookup: Lookup, depth: int, wanted: str) -> Expression:
    """Turn a PMML expression into one that can be evaluated.

    `wanted` is the type of values that the element lists without naming a type.
    """
    check_nesting(element, depth)
    name = local_name(element)
    if name == "Constant":
        return _constant(element)
    if name == "Apply":
        arguments = [read_expression(part, lookup, depth + 1, wanted) for part in parts(element)]
        return _apply(element, arguments)
    if name == "MapValues":
        pairs = element.findall("{*}FieldColumnPair")
        keys = {required(p, "column"): lookup(p, required(p, "field"), depth + 1) for p in pairs}
        return _map_values(element, keys, option(element, "dataType", TYPES, wanted))
    if name not in ("FieldRef", "NormDiscrete", "NormContinuous", "Discretize"):
        raise unsupported(element)

    source = lookup(element, required(element, "field"), depth + 1)
    if name == "FieldRef":
        return _with_fallbacks(element, [source], source.data_type, lambda column: column)
    if name == "NormDiscrete":
        value = constant(element, required(element, "value"), source.data_type)
        return _with_fallbacks(element, [source], "double", lambda column: column == value)
    if name == "NormContinuous":
        return _with_fallbacks(element, [source.as_type("double")], "double", _scaling(element))
    data_type = option(element, "dataType", TYPES, wanted)
    return _with_fallbacks(element, [source], data_type, _binning(element, source, data_type))


def _constant(element: Element) -> Expression:
    text = element.text or ""
    guess = "integer" if text.strip().lstrip("+-").isdecimal() else "double"
    if pd.isna(pd.to_numeric(text, errors="coerce")):
        guess = "string"
    data_type = option(element, "dataType", TYPES, guess)
    is_blank = element.get("missing") == "true" or not (text or data_type == "string")
    value = (
        None if is_blank else text if data_type == "string" else constant(element, text, data_type)
    )
    return Expression(
        data_type,
        lambda rows: Result(repeated(value, data_type, rows.count), np.zeros(rows.count, bool)),
    )


def _with_fallbacks(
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


def _apply(element: Element, arguments: list[Expression]) -> Expression:
    name, count = required(element, "function"), len(arguments)
    if not arguments:
        raise unsupported(element, f'function="{name}"')
    if name == "if" and count in (2, 3):
        return _choice(element, *arguments)
    first = arguments[0].data_type
    widest = max((argument.data_type for argument in arguments), key=TYPES.index)
    numeric = max(widest if widest != "string" else "double", "integer", key=TYPES.index)

    def of(taken: str, given: str, function: Any, takes_missing: bool = False) -> Expression:
        typed = [argument.as_type(taken) for argument in arguments]
        return _with_fallbacks(element, typed, given, function, takes_missing)

    if count == 1 and name in ("isMissing", "isNotMissing"):
        return of(first, "boolean", lambda x: is_missing(x) == (name == "isMissing"), True)
    if count == 1 and name == "not":
        return of("boolean", "boolean", np.logical_not)
    if count == 1 and name in _TEXTUAL:
        return of("string", "string", lambda x: for_each_distinct(x, _TEXTUAL[name], "string"))
    if count == 1 and name == "stringLength":
        return of("string", "integer", lambda x: for_each_distinct(x, len, "integer"))
    if count >= 2 and name == "concat":
        return of("string", "string", _concatenated, True)
    if count == 3 and name == "substring":
        typed = [arguments[0].as_type("string"), *(a.as_type("integer") for a in arguments[1:])]
        return _with_fallbacks(element, typed, "string", np.frompyfunc(_substring, 3, 1))
    if (name, count) in (("matches", 2), ("replace", 3)):
        given, function = pattern_function(element)
        return _with_fallbacks(element, [arguments[0].as_type("string")], given, function)
    for functions, given in ((_SAME_TYPE, numeric), (_WHOLE, "integer"), (_REAL, "double")):
        if count == 1 and name in functions:
            return of(numeric, given, functions[name])
    if count == 2 and name == "/" and numeric == "integer":
        return of(numeric, numeric, lambda x, y: np.where(y == 0, np.nan, np.trunc(x / y)))
    if count == 2 and name in _ARITHMETIC:
        return of(numeric, numeric, _ARITHMETIC[name])
    if count == 2 and name == "pow":
        return of(numeric, numeric, np.power)
    if count == 2 and name == "threshold":
        return of(numeric, "integer", np.greater)
    if count == 2 and name in COMPARISONS and not (name in _ORDERINGS and first == "string"):
        return of(first if first != "integer" else numeric, "boolean", COMPARISONS[name])
    if count >= 2 and name in ("isIn", "isNotIn"):
        # As in JPMML, a missing value is in no list.
        return of(first, "boolean", lambda x, *ys: _is_in(x, ys) == (name == "isIn"), True)
    if count >= 2 and name in ("and", "or"):
        return of("boolean", "boolean", OPERATIONS[name])
    if name in _SUMMARIES:
        given = "double" if name == "avg" and numeric == "integer" else numeric
        return of(numeric, given, lambda *columns: _summary(_SUMMARIES[name], columns), True)
    raise unsupported(element, f'function="{name}"')


def _is_in(column: Array, others: tuple[Array, ...]) -> Flags:
    return np.asarray(np.any([column == other for other in others], axis=0))


def _concatenated(*columns: Array) -> Array:
    return np.asarray(reduce(np.add, (replaced(each, is_missing(each), "") for each in columns)))


def _substring(text: str | None, start: float, length: float) -> str | None:
    """Count from 1. What is outside the standard's range has no result."""
    if text is None or not (1 <= start < math.inf and 0 <= length < math.inf):
        return None
    return text[int(start) - 1 : int(start + length) - 1]


def _summary(method: str, columns: tuple[Array, ...]) -> Array:
    frame = pd.DataFrame(np.column_stack(columns))
    return np.where(frame.count(axis=1) > 0, getattr(frame, method)(axis=1), np.nan)


def _choice(element: Element, condition: Expression, *branches: Expression) -> Expression:
    """Read the function `if`.

    What is undefined in the branch that a row does not take does no harm.
    """
    data_type = max((branch.data_type for branch in branches), key=TYPES.index)
    for_missing = optional_constant(element, "mapMissingTo", data_type)
    default = optional_constant(element, "defaultValue", data_type)

    def evaluate(rows: Batch) -> Result:
        truth, is_undefined = condition.as_type("boolean").evaluate(rows)
        result, lacks = repeated(None, data_type, rows.count), is_missing(truth)
        for branch, is_taken in zip(branches, (truth == 1, truth == 0), strict=False):
            column, undefined = branch.as_type(data_type).evaluate(rows)
            result[is_taken] = column[is_taken]
            is_undefined = is_undefined | (undefined & is_taken)
            lacks = lacks | (is_missing(column) & is_taken)
        result[lacks] = for_missing
        return Result(replaced(result, is_missing(result), default), is_undefined)

    return Expression(data_type, evaluate)


def _scaling(element: Element) -> Callable[[Array], Array]:
    points = [(number(p, "orig"), number(p, "norm")) for p in element.iterfind("{*}LinearNorm")]
    if len(points) < 2 or not (np.diff([orig for orig, _ in points]) > 0).all():
        raise lacking(element, "LinearNorm")
    xs, ys = np.array(points).T
    outliers = option(element, "outliers", ("asIs", "asMissingValues", "asExtremeValues"), "asIs")

    def scale(column: Array) -> Array:
        inside = column.clip(xs[0], xs[-1])
        if outliers != "asIs":
            is_lost = (inside != column) & (outliers == "asMissingValues")
            column = np.where(is_lost, np.nan, inside)
        end = np.searchsorted(xs, column).clip(1, len(xs) - 1)
        share = (column - xs[end - 1]) / (xs[end] - xs[end - 1])
        scaled: Array = ys[end - 1] + share * (ys[end] - ys[end - 1])
        return scaled

    return scale


def _binning(element: Element, source: Expression, data_type: str) -> Callable[[Array], Array]:
    bins = [
        (
            Interval(child(each, "Interval"), source.data_type),
            constant(each, required(each, "binValue"), data_type),
        )
        for each in element.iterfind("{*}DiscretizeBin")
    ]

    def discretize(column: Array) -> Array:
        result = repeated(None, data_type, len(column))
        for interval, value in reversed(bins):
            result[interval.holds(column)] = value
        return result

    return discretize


def _map_values(element: Element, keys: dict[str, Expression], data_type: str) -> Expression:
    if element.find("{*}TableLocator") is not None:
        raise unsupported(child(element, "TableLocator"))
    if not keys:
        raise lacking(element, "FieldColumnPair")

    def cell(row: Element, column: str, cell_type: str) -> Any:
        name = column.rpartition(":")[2]
        found = next((each for each in row if local_name(each) == name), None)
        if found is None:
            raise lacking(row, column)
        return constant(row, found.text or "", cell_type)

    output = required(element, "outputColumn")
    table = {
        tuple(cell(row, name, key.data_type) for name, key in keys.items()): cell(
            row, output, data_type
        )
        for row in element.iterfind("{*}InlineTable/{*}row")
    }

    def look_up(*columns: Array) -> Array:
        rows = zip(*(column.tolist() for column in columns), strict=True)
        return np.array(list(map(table.get, rows)), object)

    return _with_fallbacks(element, list(keys.values()), data_type, look_up)
