"""The leaves of an expression's tree: its columns and its constants."""

import math
from collections.abc import Callable, Mapping, Sequence
from difflib import get_close_matches
from itertools import filterfalse
from typing import Any, NamedTuple

from ...messages import DataError, Message
from ..names import Names
from ..values.dates import read_date
from ..variables import Formula, Variable
from .mistakes import ExpressionError, Place
from .nodes import Node, Type, condition, number
from .texts import TextSource
from .words import as_typed

_TYPES: dict[str, Type] = {"numeric": "number", "date": "date", "categorical": "text"}


class Scope(NamedTuple):
    """What an expression may name."""

    columns: Sequence[str]
    # Gives a raw column's variable. It is asked only about the columns that are named.
    variable: Callable[[str], Variable]
    derived: Mapping[str, Formula] = {}


class Leaves:
    """This reads an expression's names and literals, and notes what it needs of each column."""

    def __init__(self, text: str, scope: Scope) -> None:
        self._text, self._scope = text, scope
        self._names = Names([*scope.columns, *scope.derived])
        self._texts: dict[str, TextSource] = {}
        self.notices: list[Message] = []

    def sources(self, tree: Node) -> tuple[Variable, ...]:
        names = dict.fromkeys(str(n.value) for n in tree.walk() if n.operation == "column")
        variables = map(self._scope.variable, names)
        return tuple(self._source(v.name).kept() if v.is_categorical else v for v in variables)

    def _source(self, name: str) -> TextSource:
        if name not in self._texts:
            self._texts[name] = TextSource(self._scope.variable(name))
        return self._texts[name]

    def _source_of(self, node: Node) -> TextSource | None:
        is_source = node.operation == "column" and node.type == "text"
        return self._source(str(node.value)) if is_source else None

    def _place(self, part: Any) -> Place:
        places = [each.meta for each in part.walk() if "start" in each.meta]
        if not places:
            return 0, len(self._text)
        start, stop = min(at["start"] for at in places), max(at["end"] for at in places) + 1
        return start, stop

    def _mistake(self, part: Any, problem: Message) -> ExpressionError:
        return ExpressionError.at(self._text, self._place(part), problem)

    def _column(self, part: Any) -> Node:
        if (name := self._names.find(part.name)) is None:
            raise self._mistake(part, self._unknown(part.name))
        if formula := self._scope.derived.get(name):
            # The earlier column's tree becomes a part of this one, which so reads only raw columns.
            for source in formula.sources:
                if source.is_categorical:
                    self._source(source.name).keep(source.categories)
            return formula.tree
        try:
            return Node("column", _TYPES[self._scope.variable(name).kind], value=name)
        except DataError as error:
            raise self._mistake(part, error.message) from None

    def _unknown(self, name: str) -> Message:
        known = {each.lower(): each for each in (*self._scope.columns, *self._scope.derived)}
        if near := get_close_matches(name.lower(), known, 1, 0.7):
            nearest = as_typed(known[near[0]])
            return Message("There is no column {name}. Is it {near}?", name=name, near=nearest)
        return Message(
            "There is no column {name}. If it is text, put it in single quotes.", name=name
        )

    def _literal(self, part: Any) -> Node:
        if part.is_string:
            if not part.name.strip():
                raise self._mistake(part, Message("Empty text is blank. Ask for it with IS NULL."))
            return Node("constant", "text", value=part.name.strip())
        try:
            if math.isfinite(value := float(part.name)):
                return number(value)
        except ValueError:
            pass
        problem = Message("{value} is not a number such as 1234.5.", value=part.name)
        raise self._mistake(part, problem)

    def _date(self, text: str, part: Any) -> Node:
        if not text[:4].isdigit() or (seconds := read_date(text)) is None:
            problem = Message("{value} is not a date such as 2024-12-31.", value=text)
            raise self._mistake(part, problem)
        return Node("constant", "date", value=seconds)

    def _among(self, column: Node, names: Sequence[str], known: Sequence[str]) -> Node:
        """Make a condition that is true of some known texts, and unknown of any new one."""
        self._source(str(column.value)).keep(known)
        rest = list(filterfalse(frozenset(names).__contains__, known))
        parts: list[Node] = []
        for texts, outcome in (names, 1), (rest, 0):
            constants = [Node("constant", "text", value=text) for text in texts]
            parts += [condition("in", column, *constants), number(outcome)] if texts else []
        return condition("=", Node("case", "number", tuple(parts)), number(1))
