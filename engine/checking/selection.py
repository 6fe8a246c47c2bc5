"""Which of the new rows are wanted, and the period of each."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from ..arrays import Flags, Integers
from ..data.match.encoding import encode_like, rows_where
from ..data.match.mismatches import Mismatches
from ..data.names import Names, folded
from ..data.table import Table
from ..data.values.cells import Cells
from ..data.values.columns import column_of
from ..data.values.formatting import number_text
from ..data.variables import Formula, Variable
from ..messages import DataError, Message
from .reference import Reference

MOST_PERIODS = 500


def named(name: str, known: Sequence[Variable]) -> Variable:
    """Give what has to be read for a name that the user typed: a column, or a formula's columns."""
    derived = (each for each in known if each.formula and folded(each.name) == folded(name))
    return next(derived, Variable(name, "categorical"))


def variable_for(table: Table, name: str, known: Sequence[Variable]) -> Variable:
    """Say how a column is read: as the model reads it or, if it never did, as these rows show."""
    if (derived := named(name, known)).formula and not derived.is_categorical:
        return derived
    name = Names(table.all_names).one(name)
    if own := next((v for v in known if v.name == name and not v.is_categorical), None):
        return own
    column = column_of(table, name)
    if column.question:
        raise DataError.of(column.question)
    return column.variable


class Periods:
    """This numbers the values of a column, or the months of a date, as they turn up."""

    def __init__(self, variable: Variable) -> None:
        self.variable = variable
        self.places: dict[str, int] = {}
        self.mismatches = Mismatches()

    def place(self, name: str) -> int:
        if self.places.setdefault(name, len(self.places)) >= MOST_PERIODS:
            raise DataError(
                "{name} makes more than {limit:,} periods. Choose a date, or a column with fewer "
                "values.",
                name=self.variable.name,
                limit=MOST_PERIODS,
            )
        return self.places[name]

    def place_of_value(self, value: object) -> int:
        """Find the period of what a database grouped by: a month, a number or a text."""
        if value is None or value in self.variable.notation.blanks:
            return self.place("")
        is_number = self.variable.kind == "numeric"
        return self.place(number_text(float(str(value))) if is_number else str(value))

    def of_rows(self, table: Table) -> Integers:
        variable = self.variable
        if variable.is_categorical:
            cells = Cells(table, variable.name, variable.notation.blanks)
            found, codes = np.unique(cells.codes, return_inverse=True)
            texts = [*cells.texts, ""]
            return np.array([self.place(texts[code]) for code in found])[codes]
        encoded = encode_like(table, [variable])
        self.mismatches += encoded.mismatches
        values = encoded.columns[0]
        if variable.kind == "date":
            values = np.floor(values).astype("datetime64[s]").astype("datetime64[M]")
        codes, found = pd.factorize(values, use_na_sentinel=False)
        return np.array([self.place_of_value(None if pd.isna(v) else str(v)) for v in found])[codes]


class RowFilter:
    """This leaves out the rows of totals, and those that fail a condition."""

    def __init__(self, where: str | None, references: Sequence[Reference]) -> None:
        self._where, self._known = where, [v for each in references for v in each.columns]
        self._formula: Formula | None = None
        self.notices: list[Message] = []
        # The columns that have to be read for the condition.
        self.variables: list[Variable] = []
        if where:
            # sqlglot takes a while to import, and most checks have no condition.
            from sqlglot import exp

            from ..data.expressions.parsing import parse

            names = (column.name for column in parse(where).find_all(exp.Column))
            self.variables = [named(name, self._known) for name in names]

    def formula(self, table: Table) -> Formula | None:
        """Read the condition, with the columns' kinds as the model or this table has them."""
        if self._where and not self._formula:
            from ..data.expressions.binding import bind
            from ..data.expressions.leaves import Scope

            derived = {v.name: v.formula for v in self._known if v.formula}
            columns = [name for name in table.all_names if name not in derived]
            scope = Scope(columns, lambda name: variable_for(table, name, self._known), derived)
            # A text that the first rows lack may be in later ones, so that gets no notice.
            self._formula = bind(self._where, scope, is_filter=True)[0]
        return self._formula

    def wanted(self, table: Table) -> Table:
        formula = self.formula(table) if len(table) else None
        is_wanted = rows_where(table, formula) if formula else np.ones(len(table), bool)
        is_wanted[list(table.totals)] = False
        self.notices += table.notices
        return table if is_wanted.all() else _only(table, is_wanted)


def _only(table: Table, rows: Flags) -> Table:
    lines = np.flatnonzero(rows) + 1 if table.lines is None else table.lines[rows]
    texts = {name: cells[rows] for name, cells in table.typed.texts.items()}
    typed = replace(table.typed, texts=texts)
    return replace(table, frame=table.frame[rows], lines=lines, totals=(), typed=typed)
