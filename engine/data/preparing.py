"""A training table under the user's choices: its own blanks, orders and derived columns.

The table itself never changes. A column that the choices change or add gets a table of its own,
which is typed like any other.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import Any, Literal, TypeVar

import numpy as np

from ..arrays import Flags
from ..messages import DataError, Message, SettingsError
from .choices import Choices, split_line
from .expressions.evaluating import Values, holds
from .expressions.texts import TextSource
from .match.derived import derived_table
from .match.spans import with_spans
from .names import Names, folded
from .table import Origin, Table, Typed, listing
from .values.categories import is_plain_number
from .values.columns import Column, as_categorical, as_ordered, column_of, verbatim_columns
from .values.ordering import in_order_of_time, in_own_order, reordered, unordered
from .variables import Formula

ChosenKind = Literal["categorical", "numeric", "ordered"]
T = TypeVar("T")


class Prepared:
    """A prepared table gives each column, raw or derived, in the kind that the user chose."""

    def __init__(self, table: Table, choices: Choices) -> None:
        self.table, self._choices = table, choices
        self.notices: list[Message] = []
        self.formulas: dict[str, Formula] = {}
        self.names = [*table.names, *(name for name, _ in choices.derive)]
        self._all_names = Names(self.names)
        self._orders = {self._all_names.one(name): line for name, line in choices.order}
        self.ways = self._ways()
        self._tables: dict[str, Table] = {}
        blanks = defaultdict(list)
        for pattern, text in choices.blank:
            for name in Names(table.names).matching(pattern):
                blanks[name].append(text.strip())
        for name, texts in blanks.items():
            self._tables[name] = self._once(("blank", name), texts, with_blanks, table, name, texts)
            self.notices += self._tables[name].notices
        # What the reader said about such a column may no longer hold.
        self.table_notices = tuple(n for n in table.notices if n.values.get("name") not in blanks)
        for name, text in choices.derive:
            self._derive(name, text)

    def _once(self, slot: object, key: object, work: Callable[..., T], *arguments: Any) -> T:
        """Keep the latest result in each slot, so that other choices take next to no time."""
        if self.table.memo.get(slot, [None])[0] != key:
            self.table.memo[slot] = key, work(*arguments)
        result: T = self.table.memo[slot][1]
        return result

    def resolve(self, patterns: Sequence[str]) -> dict[str, bool]:
        """Give each column that is meant, and whether by its own name, which outranks a glob."""
        meant: dict[str, bool] = {}
        for pattern in patterns:
            by_name = self._all_names.find(str(pattern)) is not None
            for name in self._all_names.matching(pattern):
                meant[name] = by_name or meant.get(name, False)
        return meant

    def one(self, pattern: str) -> str:
        return self._all_names.one(pattern)

    def _ways(self) -> dict[str, ChosenKind]:
        choices = self._choices
        categorical, numeric = self.resolve(choices.categorical), self.resolve(choices.numeric)
        ordered = self.resolve(choices.ordered) | dict.fromkeys(self._orders, True)
        ways: dict[str, ChosenKind] = dict.fromkeys(categorical, "categorical")
        ways |= {n: "ordered" for n, named in ordered.items() if named or not categorical.get(n)}
        for name, by_name in numeric.items():
            other = (ordered if ways.get(name) == "ordered" else categorical).get(name)
            if other == by_name:
                raise SettingsError("{name} cannot be both categorical and numeric.", name=name)
            if not other:
                ways[name] = "numeric"
        return ways

    def _derive(self, name: str, text: str) -> None:
        if folded(name) in map(folded, (*self.table.names, *self.formulas)):
            raise DataError("There is a column {name} already. Choose another name.", name=name)
        try:
            formula, notices = self.formula(text)
        except DataError as error:
            raise DataError("{title}: {text}", title=name, text=error.message) from error
        self.formulas[name] = formula
        self.notices += notices
        self._tables[name] = self._once(("derive", name), formula, self.computed, name, formula)

    def formula(
        self, text: str, is_filter: bool = False, before: str | None = None
    ) -> tuple[Formula, list[Message]]:
        """Read an expression. It may name raw columns, and those derived `before` some other."""
        # sqlglot takes a while to import, and most builds have no expression.
        from .expressions.binding import bind
        from .expressions.leaves import Scope

        derived = dict(takewhile(lambda item: item[0] != before, self.formulas.items()))
        scope = Scope(self.table.names, lambda name: self.source(name).variable, derived)
        return bind(text, scope, is_filter)

    def source(self, name: str) -> Column:
        """Give a column as expressions see it. Numbers that were made categories stay numbers."""
        column = column_of(self.table_of(name), name)
        if column.question:
            raise DataError.of(column.question)
        if column.variable.is_categorical:
            column = self.column(name)
        return self._once(("source", name), column, lambda: with_spans(self.table, [column])[0])

    def _values(self, formula: Formula) -> dict[str, Values]:
        columns = (self.source(variable.name) for variable in formula.sources)
        return {each.name: Values(each.values, each.variable.categories) for each in columns}

    def computed(self, name: str, formula: Formula) -> Table:
        """Compute a formula for every row, as a table of one column."""
        return derived_table(self.table, name, formula, self._values(formula))

    def holds(self, formula: Formula) -> Flags:
        return holds(formula.tree, self._values(formula), len(self.table))

    def table_of(self, name: str) -> Table:
        return self._tables.get(name, self.table)

    def column(self, name: str) -> Column:
        """Give a column in its chosen kind, or else in its own."""
        table, way, line = self.table_of(name), self.ways.get(name), self._orders.get(name)
        return table.once(
            (name, way, line), lambda: self._derived(self._of_kind(table, name, way, line))
        )

    def classes(self, name: str) -> Column:
        """Give a column as the classes of a target, which have no order."""
        return self._derived(unordered(as_categorical(self.table_of(name), name)))

    def numbers(self, name: str) -> Column:
        """Give a column as numbers or dates, whatever kind was chosen for it."""
        return self._derived(self._of_kind(self.table_of(name), name, "numeric", None))

    def _derived(self, column: Column) -> Column:
        if (formula := self.formulas.get(column.name)) is None:
            return column
        return replace(column, variable=replace(column.variable, formula=formula))

    def _of_kind(self, table: Table, name: str, way: ChosenKind | None, line: str | None) -> Column:
        is_derived = name in self.formulas
        if way == "numeric":
            if is_derived and self.formulas[name].tree.type in ("text", "truth"):
                raise DataError("{name} holds text, so it cannot be numeric.", name=name)
            return as_ordered(table, name)
        column = as_categorical(table, name) if way else column_of(table, name)
        if way == "categorical":
            return unordered(column)
        if line is not None:
            return _in_given_order(column, split_line(line))
        column = column if is_derived else in_order_of_time(column)
        if way is None or column.variable.is_ordered:
            return column
        return in_own_order(table, column)


def _in_given_order(column: Column, texts: Sequence[str]) -> Column:
    """Order the categories as listed. One that no row has keeps its place, for new rows."""
    column = unordered(column)
    source = TextSource(column.variable)
    order = [source.category(text) or text for text in texts]
    if lacking := [name for name in column.variable.categories if name not in order]:
        raise DataError(
            "The order of {name} lacks {values}. List them, or name them as blank (--blank).",
            name=column.name,
            values=listing(lacking, 12),
        )
    if twice := [name for at, name in enumerate(order) if name in order[:at]]:
        raise DataError("The order of {name} has {value} twice.", name=column.name, value=twice[0])
    for name in set(order).difference(column.variable.categories):
        if column.variable.stored_as != "text" and not is_plain_number(name):
            raise DataError("{name} has no category {value}.", name=column.name, value=name)
    return reordered(column, order)


def with_blanks(table: Table, name: str, texts: list[str]) -> Table:
    """Make a table of one column, in which these texts are blank too."""
    before, typed = column_of(table, name), table.typed
    series, blanks = typed.texts.get(name, table.frame[name]), list(texts)
    is_retyped = name in typed.texts
    if before.variable.is_categorical:
        # All the spellings of a category go together.
        for category in filter(None, map(TextSource(before.variable).category, texts)):
            blanks += [category, *map(str.strip, before.variable.spellings.get(category, ()))]
        if name in typed.notations and not before.variable.is_ordered:
            # Without the words among them, its cells may be numbers or dates after all.
            series, is_retyped = series.astype(object), True
    options = replace(
        table.decisions if is_retyped else table.options,
        na=tuple(dict.fromkeys((*table.options.na, *blanks))),
        text=(name,) * (name in verbatim_columns(table)),
    )
    notations = {n: each.with_options(options) for n, each in typed.notations.items() if n == name}
    origin = replace(table.origin, options=options) if table.origin else Origin("", options, "")
    alone = Table(
        series.to_frame(name), (), origin, table.lines, typed=Typed(notations, typed.spellings)
    )
    after = column_of(alone, name)
    if np.isnan(after.values).sum() > np.isnan(before.values).sum() or name in typed.texts:
        return alone
    notice = Message("{name} is never {value}.", name=name, value=listing(texts))
    return replace(alone, notices=(notice,))
