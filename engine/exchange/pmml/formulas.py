"""A formula's tree as derived fields.

Evaluators differ on what a function makes of a missing value, and pypmml works out both branches of
an `if`. So each step is a field of its own, which is computed only from arguments that are known,
and a condition is never missing. A date is the `date_number` that the inputs give.
"""

import sys
from collections.abc import Callable, Mapping
from functools import partial

from ...data.expressions.nodes import DOMAINS, Node, condition, in_domain, number
from ..inputs import last_moment
from .derived import FULL_CLOCK, apply, date_number, derived_field, field_ref
from .markup import constant

_FUNCTIONS = {
    "least": "min",
    "greatest": "max",
    "=": "equal",
    "<>": "notEqual",
    "<": "lessThan",
    "<=": "lessOrEqual",
    ">": "greaterThan",
    ">=": "greaterOrEqual",
    "in": "isIn",
    "not in": "isNotIn",
}
_TYPES = {"number": "double", "date": "double", "text": "string", "truth": "boolean"}
_FALSE = constant("false", "boolean")


class FormulaFields:
    """Write the fields of one derived variable. `lines` has them in the order of their use."""

    def __init__(
        self, name: str, sources: Mapping[str, str], new_name: Callable[[str], str]
    ) -> None:
        """Prepare to write an expression as derived fields.

        `sources` has, by a source's name, the field that holds it.
        """
        self._name, self._sources, self._new_name = name, sources, new_name
        self._fields: dict[Node, str] = {}
        self.lines: list[str] = []

    def field(self, node: Node) -> str:
        """Give the name of the field that holds a node's value."""
        if node.operation == "column":
            return self._sources[str(node.value)]
        if node not in self._fields:
            expression = self._expression(node)
            name = self._fields[node] = self._new_name(f"{self._name} ({len(self._fields) + 1})")
            self.lines += derived_field(name, _TYPES[node.type], expression)
        return self._fields[node]

    def _term(self, node: Node) -> str:
        if node.is_constant and node.value is not None:
            return self._expression(node)
        return field_ref(self.field(node))

    def _expression(self, node: Node) -> str:
        operation, arguments = node.operation, node.arguments
        if operation == "constant":
            return _constant(node)
        if operation in _IN_OTHER_STEPS:
            return self._term(_IN_OTHER_STEPS[operation](*arguments))
        is_safe = operation == "/" and arguments[1].is_constant and arguments[1].value
        if operation in DOMAINS and not is_safe:
            arguments = (*arguments[:-1], in_domain(node))
        terms = list(map(self._term, arguments))
        if operation in ("blank", "known"):
            return apply("isMissing" if operation == "blank" else "isNotMissing", *terms)
        if operation in ("and", "or"):
            return apply(operation, *terms)
        if operation == "coalesce":
            terms = [
                *(part for term in terms[:-1] for part in (apply("isNotMissing", term), term)),
                terms[-1],
            ]
        if operation in ("case", "coalesce"):
            otherwise = terms[-1:] if len(terms) % 2 else []
            for test, value in reversed(list(zip(terms[::2], terms[1::2], strict=False))):
                otherwise = [apply("if", test, value, *otherwise)]
            return otherwise[0]
        result = apply(_FUNCTIONS.get(operation, operation), *terms)
        pairs = zip(arguments, terms, strict=True)
        known = [apply("isNotMissing", term) for each, term in pairs if not each.is_constant]
        if not known:
            return result
        test = apply("and", *known) if known[1:] else known[0]
        return apply("if", test, result, *[_FALSE] * (node.type == "truth"))


def _constant(node: Node) -> str:
    data_type, value = _TYPES[node.type], node.value
    if value is None:
        # An `if` without an else is missing in every version of the standard.
        some = _constant(Node("constant", node.type, value="-" if node.type == "text" else 0.0))
        return apply("if", _FALSE, some)
    is_date = node.type == "date"
    return constant(date_number(last_moment(float(value))) if is_date else value, data_type)


def _step(operation: str, *arguments: Node | float) -> Node:
    nodes = (each if isinstance(each, Node) else number(each) for each in arguments)
    return Node(operation, "number", tuple(nodes))


_plus, _minus, _times = (partial(_step, sign) for sign in "+-*")


def finite(value: Node) -> Node:
    """Make a number blank where it has overflowed."""
    if value.type != "number":
        return value
    return _step("case", condition("<=", _step("abs", value), number(sys.float_info.max)), value)


def _quotient(above: Node, below: float) -> Node:
    return _step("floor", _step("/", above, below))


def _remainder(above: Node, below: float) -> Node:
    return _minus(above, _times(_quotient(above, below), below))


def _sign(value: Node) -> Node:
    return _step("case", condition("<", value, number(0)), -1, 1)


def _year(date: Node) -> Node:
    return _quotient(date, 10_000)


def _month(date: Node) -> Node:
    return _remainder(_quotient(date, 100), 100)


def _seconds(date: Node) -> Node:
    """Count a date's whole seconds since 1970."""
    # With the year starting in March, the leap day is its last, and five months have 153 days.
    months = _plus(_times(_year(date), 12), _minus(_month(date), 3))
    year, month, day = _quotient(months, 12), _remainder(months, 12), _step("floor", date)
    leap_days = _plus(_minus(_quotient(year, 4), _quotient(year, 100)), _quotient(year, 400))
    days = _plus(_plus(_times(year, 365), leap_days), _quotient(_plus(_times(month, 153), 2), 5))
    days = _minus(_plus(days, _remainder(day, 100)), 719_469)
    # The clock's digits are known to half a millisecond, which must not be rounded down.
    clock = _step("floor", _plus(_times(_minus(date, day), FULL_CLOCK), 0.0005))
    hours, minutes = _quotient(clock, 10_000), _remainder(_quotient(clock, 100), 100)
    minutes = _plus(_times(_plus(_times(days, 24), hours), 60), minutes)
    return _plus(_times(minutes, 60), _remainder(clock, 100))


# What PMML has no function for.
_IN_OTHER_STEPS = {"sign": _sign, "year": _year, "month": _month, "seconds": _seconds}
