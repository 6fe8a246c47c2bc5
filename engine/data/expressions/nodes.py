"""The tree of an expression.

There is no NOT. It is pushed down to the comparisons, so that NOT (a < b) becomes a >= b. Neither
of the two holds of a blank, which is SQL's logic of three values with only two to write.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, get_args

# A date is its seconds since 1970. A node of the type "truth" is a condition.
Type = Literal["number", "date", "text", "truth"]

ARITHMETIC = ("+", "-", "*", "/")
COMPARISONS = ("=", "<>", "<", "<=", ">", ">=")
# An operation gives a blank unless its last argument compares with zero like this.
DOMAINS = {"/": "<>", "ln": ">", "sqrt": ">="}
_OPPOSITES = {"=": "<>", "<": ">=", ">": "<=", "in": "not in", "blank": "known", "and": "or"}
_OPPOSITES |= {second: first for first, second in _OPPOSITES.items()}
# Each operation, with the fewest arguments that it takes.
_OPERATIONS = {
    **dict.fromkeys(("column", "constant"), 0),
    # "seconds" counts a date's whole seconds since 1970.
    **dict.fromkeys(("abs", "ln", "sqrt", "floor", "sign", "year", "month", "seconds"), 1),
    **dict.fromkeys(("blank", "known"), 1),
    **dict.fromkeys((*ARITHMETIC, *COMPARISONS, "least", "greatest", "coalesce", "and", "or"), 2),
    # A value, and then the constants that it is looked for among.
    **dict.fromkeys(("in", "not in"), 2),
    # Conditions and their values take turns. A last value without a condition is the ELSE.
    "case": 2,
}


@dataclass(frozen=True)
class Node:
    operation: str
    type: Type
    arguments: tuple["Node", ...] = ()
    # A column's name, or a constant's value. None is the constant blank.
    value: float | str | None = None

    @cached_property
    def size(self) -> int:
        """Count the nodes. One that is used twice counts twice."""
        return 1 + sum(argument.size for argument in self.arguments)

    @cached_property
    def depth(self) -> int:
        return 1 + max((argument.depth for argument in self.arguments), default=0)

    @property
    def is_constant(self) -> bool:
        return self.operation == "constant"

    @property
    def branches(self) -> tuple[list[tuple["Node", "Node"]], "Node | None"]:
        """Give each condition of a CASE with its value, and the value for all other rows."""
        parts = self.arguments
        pairs = list(zip(parts[::2], parts[1::2], strict=False))
        return pairs, parts[-1] if len(parts) % 2 else None

    def walk(self) -> Iterator["Node"]:
        yield self
        for argument in self.arguments:
            yield from argument.walk()

    def to_json(self) -> list[Any]:
        rest: list[Any] = [each.to_json() for each in self.arguments] or [self.value]
        return [self.operation, self.type, *rest]

    @classmethod
    def from_json(cls, saved: Any) -> "Node":
        operation, type, *rest = saved
        if type not in get_args(Type) or len(rest) < _OPERATIONS[operation]:
            raise ValueError(f"not a node: {operation}")
        if _OPERATIONS[operation]:
            return cls(operation, type, tuple(map(cls.from_json, rest)))
        (value,) = rest
        is_text = operation == "column" or type == "text"
        return cls(operation, type, (), None if value is None else (float, str)[is_text](value))


def number(value: float) -> Node:
    return Node("constant", "number", value=float(value))


def condition(operation: str, *arguments: Node) -> Node:
    return Node(operation, "truth", arguments)


def negated(node: Node) -> Node:
    """Give the condition that holds where this one is false, as opposed to unknown."""
    if node.operation in ("and", "or"):
        return condition(_OPPOSITES[node.operation], *map(negated, node.arguments))
    return condition(_OPPOSITES[node.operation], *node.arguments)


def as_value(node: Node) -> Node:
    """Turn a condition into 1 where it is true, 0 where it is false, and else a blank."""
    if node.type != "truth":
        return node
    return Node("case", "number", (node, number(1), negated(node), number(0)))


def in_domain(node: Node) -> Node:
    """Give an operation's last argument, made blank where the operation is not defined for it."""
    last = node.arguments[-1]
    is_defined = condition(DOMAINS[node.operation], last, number(0))
    return Node("case", "number", (is_defined, last))
