"""The functions that an Apply may name."""

import math
from functools import reduce
from typing import Any

import numpy as np
import pandas as pd

from ....arrays import Array, Flags
from ....data.expressions.evaluating import OPERATIONS
from ..parsing import Element
from .elements import required, unsupported
from .patterns import pattern_function
from .results import Batch, Expression, Result, with_fallbacks
from .values import (
    TYPES,
    for_each_distinct,
    is_missing,
    optional_constant,
    repeated,
    replaced,
    rounded,
)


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


def applied(element: Element, arguments: list[Expression]) -> Expression:
    """Make the expression of an Apply, whose arguments have been read."""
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
        return with_fallbacks(element, typed, given, function, takes_missing)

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
        return with_fallbacks(element, typed, "string", np.frompyfunc(_substring, 3, 1))
    if (name, count) in (("matches", 2), ("replace", 3)):
        given, function = pattern_function(element)
        return with_fallbacks(element, [arguments[0].as_type("string")], given, function)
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
