"""From sqlglot's tree to our own: finding the columns, and checking the types."""

from collections.abc import Iterator, Sequence
from itertools import compress
from typing import Any

from sqlglot import exp

from ...messages import Message
from ..values.formatting import number_text
from ..variables import Formula, Variable
from .evaluating import OPERATIONS
from .leaves import Leaves, Scope
from .mistakes import ExpressionError
from .nodes import Node, Type, as_value, condition, negated, number
from .parsing import ARGUMENTS, TOO_LARGE, parse
from .texts import TextSource

_ARITHMETIC = {exp.Add: "+", exp.Sub: "-", exp.Mul: "*", exp.Div: "/"}
_COMPARISONS = {exp.EQ: "=", exp.NEQ: "<>", exp.LT: "<", exp.LTE: "<=", exp.GT: ">", exp.GTE: ">="}
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "=": "=", "<>": "<>"}
# Each function of one argument, with the type that it takes.
_UNARY: dict[type, tuple[str, Type]] = {
    exp.Abs: ("abs", "number"),
    exp.Ln: ("ln", "number"),
    exp.Sqrt: ("sqrt", "number"),
    exp.Floor: ("floor", "number"),
    exp.Year: ("year", "date"),
    exp.Month: ("month", "date"),
}
_CHOOSING = {exp.Least: "least", exp.Greatest: "greatest", exp.Coalesce: "coalesce"}
_IN_WORDS = {
    "number": Message("a number"),
    "date": Message("a date"),
    "text": Message("text"),
    "truth": Message("a condition"),
}
_MOST_NODES, _MOST_LEVELS, _MOST_DIGITS = 20_000, 100, 15
_TRUE = condition("=", number(1), number(1))


def bind(text: str, scope: Scope, is_filter: bool = False) -> tuple[Formula, list[Message]]:
    """Read an expression. The notices name the texts that its columns never hold."""
    binder = _Binder(text, scope)
    parsed = parse(text)
    try:
        tree = binder.typed(parsed, "truth") if is_filter else binder.node(parsed)
    except RecursionError:
        raise ExpressionError.at(text, (0, len(text)), TOO_LARGE) from None
    return Formula(text, tree, binder.sources(tree)), binder.notices


class _Binder(Leaves):
    """This translates the operations, from the leaves up."""

    def node(self, part: Any) -> Node:
        node = self._translated(part)
        if node.size > _MOST_NODES or node.depth > _MOST_LEVELS:
            raise self._mistake(part, TOO_LARGE)
        return node

    def typed(self, part: Any, wanted: Type) -> Node:
        return self._as(self.node(part), wanted, part)

    def _as(self, node: Node, wanted: Type, part: Any) -> Node:
        """Give a node the type that its place needs, where it can have only one meaning there."""
        if node.type == wanted:
            return node
        if (node.type, wanted) == ("truth", "number"):
            return as_value(node)
        if node.is_constant and (node.type, wanted) == ("text", "date"):
            return self._date(str(node.value), part)
        if wanted == "truth" and (source := self._source_of(node)) and (yes := source.yes()):
            return self._among(node, yes, source.variable.categories)
        problem = Message(
            "This is {found}, where {wanted} is needed.",
            found=_IN_WORDS[node.type],
            wanted=_IN_WORDS[wanted],
        )
        if node.is_constant and node.type == "text":
            problem = Message("{problem} A column's name takes double quotes.", problem=problem)
        elif self._source_of(node) and wanted == "number":
            problem = Message("{problem} Codes can be made numeric (--numeric).", problem=problem)
        raise self._mistake(part, problem)

    def _translated(self, part: Any) -> Node:
        kind, given = type(part), {name for name, value in part.args.items() if value}
        if kind is exp.Paren:
            return self.node(part.this)
        if kind is exp.Column:
            return self._column(part)
        if kind is exp.Literal:
            return self._literal(part)
        if kind is exp.Boolean:
            return _TRUE if part.this else negated(_TRUE)
        if kind is exp.Cast:
            return self._date(part.this.name, part)
        if kind is exp.Neg:
            return _computed("-", number(0), self.typed(part.this, "number"))
        if kind in _ARITHMETIC:
            return self._arithmetic(_ARITHMETIC[kind], part)
        if kind in _COMPARISONS:
            return self._comparison(_COMPARISONS[kind], part.this, part.expression)
        if kind in (exp.And, exp.Or):
            operands = (self.typed(each, "truth") for each in part.flatten())
            return condition(part.key, *operands)
        if kind is exp.Not:
            return negated(self.typed(part.this, "truth"))
        if kind is exp.Is and isinstance(part.expression, exp.Null):
            return condition("known" if "negate" in given else "blank", self._value(part.this))
        if kind is exp.In and given == {"this", "expressions"}:
            return self._in(part)
        if kind is exp.Between:
            low = self._comparison(">=", part.this, part.args["low"])
            return condition("and", low, self._comparison("<=", part.this, part.args["high"]))
        if kind in _UNARY and given == {"this"}:
            operation, taken = _UNARY[kind]
            return _computed(operation, self.typed(part.this, taken))
        if kind is exp.Round and given <= {"this", "decimals"}:
            return self._rounded(part)
        if kind in _CHOOSING and part.expressions:
            return self._choice(_CHOOSING[kind], part)
        if kind is exp.Case and part.args["ifs"]:
            return self._case(part)
        if kind is exp.Null:
            problem = Message("NULL can only follow IS, THEN or ELSE, as in: age IS NULL.")
            part = part.parent or part
        elif kind in (*_UNARY, *_CHOOSING, exp.Round):
            problem = ARGUMENTS
        else:
            problem = Message("Expressions have no {word}.", word=part.sql())
        raise self._mistake(part, problem)

    def _value(self, part: Any) -> Node:
        return as_value(self.node(part))

    def _arithmetic(self, operation: str, part: Any) -> Node:
        sides = [(self.node(each), each) for each in (part.this, part.expression)]
        if operation == "-" and any(node.type == "date" for node, _ in sides):
            seconds = (_computed("seconds", self._as(node, "date", each)) for node, each in sides)
            return _computed("/", _computed("-", *seconds), number(86_400))
        return _computed(operation, *(self._as(node, "number", each) for node, each in sides))

    def _rounded(self, part: Any) -> Node:
        """Round a half away from zero, in steps that every scorer takes alike."""
        value, given = self.typed(part.this, "number"), part.args.get("decimals")
        digits = self.node(given) if given else number(0)
        if not digits.is_constant or digits.value not in range(-_MOST_DIGITS, _MOST_DIGITS + 1):
            problem = Message("The digits are a whole number from -15 to 15.")
            raise self._mistake(given, problem)
        count = int(digits.value or 0)
        there, back = ("*", "/") if count > 0 else ("/", "*")
        scale, size = number(10 ** abs(count)), _computed("abs", value)
        size = _computed(there, size, scale) if count else size
        whole = _computed("floor", _computed("+", size, number(0.5)))
        whole = _computed("*", _computed("sign", value), whole)
        return _computed(back, whole, scale) if count else whole

    def _comparison(self, operation: str, left: Any, right: Any) -> Node:
        first, second = self.node(left), self.node(right)
        if first.is_constant and not second.is_constant:
            return self._comparison(_MIRRORED[operation], right, left)
        is_equality = operation in ("=", "<>")
        if "truth" in (first.type, second.type):
            if not is_equality:
                problem = Message("Comparisons cannot be chained. Use AND, or BETWEEN.")
                raise self._mistake(left.parent, problem)
            sides = self._as(first, "truth", left), self._as(second, "truth", right)
            return condition(operation, *map(as_value, sides))
        if first.type == "text" and not is_equality:
            return self._by_order(operation, first, second, left, right)
        return condition(operation, first, self._like(first, second, right))

    def _like(self, first: Node, second: Node, part: Any) -> Node:
        """Read the second of two nodes that are compared. A constant is read as a cell would be."""
        if not (second.is_constant and first.type == "text" and second.type != "date"):
            return self._as(second, first.type, part)
        text = second.value if isinstance(second.value, str) else number_text(second.value or 0)
        outcomes = list(_outcomes(first))
        labels = tuple(dict.fromkeys(str(n.value) for n in outcomes if n.is_constant and n.value))
        sources = list(filter(None, map(self._source_of, outcomes)))
        if labels:
            sources.append(TextSource(Variable(part.parent.this.sql(), "categorical", labels)))
        found = (
            text if text in labels else next(filter(None, (s.category(text) for s in sources)), "")
        )
        if not found:
            self.notices.append(sources[0].absence(text))
            for source in sources:
                source.keep([text])
        return Node("constant", "text", value=found or text)

    def _by_order(self, operation: str, first: Node, second: Node, left: Any, right: Any) -> Node:
        source = self._source_of(first)
        if not (source and source.variable.is_ordered and second.is_constant):
            problem = Message(
                "Text has no order. Use IN, or compare an ordered column (--ordered) with one "
                "of its categories."
            )
            raise self._mistake(left, problem)
        known, category = source.variable.categories, str(self._like(first, second, right).value)
        if category not in known:
            raise self._mistake(right, source.absence(category))
        cut, compare = known.index(category), OPERATIONS[operation]
        return self._among(first, [n for at, n in enumerate(known) if compare(at, cut)], known)

    def _in(self, part: Any) -> Node:
        sought = self._value(part.this)
        listed = [self._like(sought, self.node(each), each) for each in part.expressions]
        if all(each.is_constant for each in listed):
            return condition("in", sought, *listed)
        tests = [condition("=", sought, each) for each in listed]
        return condition("or", *tests) if tests[1:] else tests[0]

    def _of_one_type(self, parts: Sequence[Any]) -> tuple[list[Node], Type]:
        """Read the values that a row gets one of. Where all are conditions, they become 1 or 0."""
        nodes = list(map(self.node, parts))
        # A text such as '2024-01-31' gives way to a date.
        leading = next((n for n in nodes if not (n.is_constant and n.type == "text")), nodes[0])
        common = as_value(leading).type
        values = [self._as(node, common, part) for node, part in zip(nodes, parts, strict=True)]
        return values, "truth" if all(node.type == "truth" for node in nodes) else common

    def _choice(self, operation: str, part: Any) -> Node:
        values, common = self._of_one_type([part.this, *part.expressions])
        if common == "text" and operation != "coalesce":
            raise self._mistake(part, Message("LEAST and GREATEST take numbers or dates."))
        return _of_type(Node(operation, values[0].type, tuple(values)), common)

    def _case(self, part: Any) -> Node:
        tests = [
            self._comparison("=", part.this, each.this)
            if part.this
            else self.typed(each.this, "truth")
            for each in part.args["ifs"]
        ]
        outcomes = [*(each.args["true"] for each in part.args["ifs"]), part.args.get("default")]
        is_given = [each is not None and not isinstance(each, exp.Null) for each in outcomes]
        if not any(is_given):
            raise self._mistake(part, Message("This CASE is blank for every row."))
        given, common = self._of_one_type(list(compress(outcomes, is_given)))
        blank, rest = Node("constant", given[0].type), iter(given)
        values = [next(rest) if is_one else blank for is_one in is_given]
        parts = [each for pair in zip(tests, values, strict=False) for each in pair]
        return _of_type(Node("case", blank.type, (*parts, *values[-1:] * is_given[-1])), common)


def _outcomes(node: Node) -> Iterator[Node]:
    """Yield the columns and constants that a text may come from."""
    if not node.arguments:
        yield node
    for argument in node.arguments:
        if argument.type == "text":
            yield from _outcomes(argument)


def _of_type(value: Node, wanted: Type) -> Node:
    return condition("=", value, number(1)) if wanted == "truth" else value


def _computed(operation: str, *arguments: Node) -> Node:
    """Make a node of the type number. A negative number is a constant, as IN needs it."""
    if operation == "-" and all(each.is_constant for each in arguments):
        return number(OPERATIONS["-"](*(each.value for each in arguments)))
    return Node(operation, "number", arguments)
