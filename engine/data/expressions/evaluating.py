"""Computing an expression's tree on columns.

Every value is a float, and NaN is blank. A text is its place in a list of all the texts at hand.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from typing import Any, NamedTuple

import numpy as np

from ...arrays import Array, Flags, Floats, Integers, looked_up
from .nodes import Node

# So many rows of each intermediate result stay in the processor's cache.
_BLOCK = 1 << 16
_FEW_CONSTANTS = 8


class Values(NamedTuple):
    """A column of an expression. For a column of text, the floats are places in `texts`."""

    floats: Floats
    texts: Sequence[str] = ()


def _of_month(part: Callable[[Integers], Integers]) -> Callable[[Floats], Floats]:
    """Make a function of dates from one of the months since January 1970."""

    def of_dates(seconds: Floats) -> Floats:
        days = np.floor(np.atleast_1d(seconds) / 86_400)
        first, last = np.fmin.reduce(days), np.fmax.reduce(days)
        if first != first:
            return days
        # The calendar is slow, and there are mostly far fewer days than rows.
        calendar = np.arange(int(first), int(last) + 1).astype("M8[D]").astype("M8[M]")
        parts = np.append(part(calendar.astype(np.int64)), np.nan)
        days -= first
        return parts.take(np.fmin(days, len(calendar), out=days).astype(np.intp), mode="clip")

    return of_dates


def _folded(function: Callable[[Any, Any], Any]) -> Callable[..., Any]:
    return lambda *columns: reduce(function, columns)


# What each operation does to whole columns. The derived fields of PMML files use these too.
OPERATIONS: dict[str, Callable[..., Any]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "abs": np.abs,
    "ln": np.log,
    "sqrt": np.sqrt,
    "floor": np.floor,
    "sign": np.sign,
    "least": _folded(np.minimum),
    "greatest": _folded(np.maximum),
    "coalesce": _folded(lambda first, second: np.where(np.isnan(first), second, first)),
    "year": _of_month(lambda months: months // 12 + 1970),
    "month": _of_month(lambda months: months % 12 + 1),
    "seconds": np.floor,
    "=": np.equal,
    "<>": lambda first, second: (first < second) | (first > second),
    "<": np.less,
    "<=": np.less_equal,
    ">": np.greater,
    ">=": np.greater_equal,
    "blank": np.isnan,
    "known": lambda column: column == column,
    "and": _folded(np.logical_and),
    "or": _folded(np.logical_or),
}


def evaluate(tree: Node, columns: Mapping[str, Values], count: int) -> Values:
    """Compute a value for each of `count` rows."""
    evaluation = _Evaluation(columns)
    floats = evaluation.run(tree, np.empty(count))
    return Values(floats, list(evaluation.places) if tree.type == "text" else ())


def holds(tree: Node, columns: Mapping[str, Values], count: int) -> Flags:
    """Tell for each of `count` rows whether a condition is true of it."""
    return _Evaluation(columns).run(tree, np.empty(count, bool))


class _Evaluation:
    """This computes one tree on some columns, a block of rows at a time."""

    def __init__(self, columns: Mapping[str, Values]) -> None:
        self.places: dict[str, int] = {}
        self._columns = {name: self._in_common_places(each) for name, each in columns.items()}
        self._rows = slice(0)
        # A node that stands in several places of the tree is computed once for each block.
        self._results: dict[int, Any] = {}
        self._lists: dict[int, Floats] = {}

    def _place(self, text: str) -> int:
        return self.places.setdefault(text, len(self.places))

    def _in_common_places(self, column: Values) -> Floats:
        places = list(map(self._place, column.texts))
        if places == list(range(len(places))):
            return column.floats
        return looked_up(places, column.floats)

    def run(self, tree: Node, result: Array) -> Array:
        with np.errstate(all="ignore"):
            for start in range(0, len(result), _BLOCK):
                self._rows, self._results = slice(start, start + _BLOCK), {}
                if isinstance(OPERATIONS.get(tree.operation), np.ufunc):
                    self._apply(tree, out=result[self._rows])
                else:
                    result[self._rows] = self._of(tree)
        return result

    def _of(self, node: Node) -> Any:
        if id(node) not in self._results:
            self._results[id(node)] = self._compute(node)
        return self._results[id(node)]

    def _compute(self, node: Node) -> Any:
        operation, value = node.operation, node.value
        if operation == "column":
            return self._columns[str(value)][self._rows]
        if operation == "constant":
            return np.float64(self._place(value) if isinstance(value, str) else value)
        if operation == "case":
            pairs, otherwise = node.branches
            result = self._of(otherwise) if otherwise else np.nan
            for test, outcome in reversed(pairs):
                result = np.where(self._of(test), self._of(outcome), result)
            return result
        if operation in ("in", "not in"):
            column = self._of(node.arguments[0])
            is_among = self._is_among(column, node)
            return is_among if operation == "in" else ~is_among & (column == column)
        return self._apply(node)

    def _apply(self, node: Node, **where_to: Array) -> Any:
        arguments = list(map(self._of, node.arguments))
        result = OPERATIONS[node.operation](*arguments, **where_to)
        # A negative argument gives NaN by itself, and zero would give an infinity.
        if node.operation in ("/", "ln") and (is_zero := arguments[-1] == 0).any():
            result = np.asarray(result)
            result[is_zero] = np.nan
        return result

    def _is_among(self, column: Floats, node: Node) -> Any:
        if id(node) not in self._lists:
            self._lists[id(node)] = np.array(list(map(self._compute, node.arguments[1:])))
        listed = self._lists[id(node)]
        if len(listed) <= _FEW_CONSTANTS:
            return reduce(np.logical_or, (column == each for each in listed))
        if node.arguments[0].type != "text":
            return np.isin(column, listed)
        is_listed = np.zeros(len(self.places) + 1, bool)
        is_listed[listed.astype(np.intp)] = True
        return is_listed.take(np.fmin(column, len(self.places)).astype(np.intp))
