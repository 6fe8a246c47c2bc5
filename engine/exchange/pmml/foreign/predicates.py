"""PMML's predicates, in three-valued logic over many rows at once."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import reduce

import numpy as np

from ....arrays import Array, Flags, Floats, Integers
from ..parsing import Element, local_name
from .elements import (
    array_items,
    check_nesting,
    child,
    lacking,
    option,
    parts,
    required,
    unsupported,
)
from .fields import Fields
from .functions import COMPARISONS

# In this order, `and` is the least of its parts and `or` the greatest.
FALSE, UNKNOWN, TRUE = 0, 1, 2
NAMES = ("True", "False", "SimplePredicate", "SimpleSetPredicate", "CompoundPredicate")

_SIGNS = {
    "equal": "=",
    "notEqual": "!=",
    "lessThan": "<",
    "lessOrEqual": "<=",
    "greaterThan": ">",
    "greaterOrEqual": ">=",
    "isMissing": "is blank",
    "isNotMissing": "is not blank",
}
_SET_SIGNS = {"isIn": "in", "isNotIn": "not in"}


class Columns:
    """Holds the tested fields. As in JPMML, a rejected value spoils a row only once it is read."""

    def __init__(self, count: int, fields: Mapping[str, tuple[Floats, Flags]]) -> None:
        self._values = {name: values for name, (values, _) in fields.items()}
        self._faults = {name: faults for name, (_, faults) in fields.items() if faults.any()}
        self.is_refused = np.zeros(count, bool)

    def read(self, name: str, rows: Integers) -> Floats:
        if name in self._faults:
            self.is_refused[rows] |= self._faults[name][rows]
        return self._values[name][rows]


@dataclass(frozen=True, slots=True)
class Always:
    verdict: int

    def judge(self, columns: Columns, rows: Integers) -> Array:
        return np.full(len(rows), self.verdict, np.int8)

    def __str__(self) -> str:
        return "else" if self.verdict == TRUE else "never"


@dataclass(frozen=True, slots=True)
class SimplePredicate:
    field: str
    operator: str
    codes: tuple[float, ...]
    texts: tuple[str, ...]

    def judge(self, columns: Columns, rows: Integers) -> Array:
        values = columns.read(self.field, rows)
        is_missing = np.isnan(values)
        if self.operator in COMPARISONS:
            holds = COMPARISONS[self.operator](values, self.codes[0])
        elif self.operator in _SET_SIGNS:
            holds = np.isin(values, self.codes, invert=self.operator == "isNotIn")
        else:
            holds = is_missing == (self.operator == "isMissing")
            is_missing = np.zeros_like(holds)
        verdicts: Array = holds.view(np.int8) * TRUE
        verdicts[is_missing] = UNKNOWN
        return verdicts

    def __str__(self) -> str:
        if self.operator in _SET_SIGNS:
            return f"{self.field} {_SET_SIGNS[self.operator]} {{{', '.join(self.texts)}}}"
        return " ".join([self.field, _SIGNS[self.operator], *map(str.strip, self.texts)])


@dataclass(frozen=True, slots=True)
class Compound:
    operator: str
    parts: tuple["Predicate", ...]

    def judge(self, columns: Columns, rows: Integers) -> Array:
        if self.operator == "surrogate":
            return self._first_known(columns, rows)
        each = [part.judge(columns, rows) for part in self.parts]
        if self.operator == "xor":
            # The low bit is UNKNOWN and the high bit is TRUE.
            is_unknown = reduce(np.bitwise_or, each) & UNKNOWN
            return np.where(is_unknown, UNKNOWN, reduce(np.bitwise_xor, each))
        return reduce(np.minimum if self.operator == "and" else np.maximum, each)

    def _first_known(self, columns: Columns, rows: Integers) -> Array:
        verdicts = self.parts[0].judge(columns, rows)
        for part in self.parts[1:]:
            undecided = np.flatnonzero(verdicts == UNKNOWN)
            if not len(undecided):
                break
            verdicts[undecided] = part.judge(columns, rows[undecided])
        return verdicts

    def __str__(self) -> str:
        if self.operator == "surrogate":
            return str(self.parts[0])
        return f" {self.operator} ".join(
            f"({part})" if isinstance(part, Compound) else str(part) for part in self.parts
        )


Predicate = Always | SimplePredicate | Compound


def first_field(predicate: Predicate) -> str | None:
    """Find the field that a predicate looks at first."""
    while isinstance(predicate, Compound):
        predicate = predicate.parts[0]
    return predicate.field if isinstance(predicate, SimplePredicate) else None


def read_predicate(element: Element, fields: Fields, depth: int = 0) -> Predicate:
    check_nesting(element, depth)
    name = local_name(element)
    if name not in NAMES:
        raise unsupported(element)
    if name in ("True", "False"):
        return Always(TRUE if name == "True" else FALSE)
    if name == "CompoundPredicate":
        operator = option(element, "booleanOperator", ("and", "or", "xor", "surrogate"), None)
        inner = tuple(read_predicate(part, fields, depth + 1) for part in parts(element))
        if not inner:
            raise lacking(element, "predicate")
        return Compound(operator, inner)

    field = fields.field(element)
    if name == "SimpleSetPredicate":
        operator = option(element, "booleanOperator", _SET_SIGNS, None)
        texts = array_items(child(element, "Array"))
    else:
        operator = option(element, "operator", _SIGNS, None)
        texts = [required(element, "value")] if operator in COMPARISONS else []
        if operator.startswith(("less", "greater")) and not field.is_ordered:
            raise unsupported(element, f'operator="{operator}" dataType="string"')
    codes = tuple(field.code(element, text) for text in texts)
    return SimplePredicate(field.name, operator, codes, tuple(texts))
