"""The query by which a database counts a table's rows as `counts` would, in one pass.

The inner query finds each row's leaf by the rules of the SQL export, and reads the other columns
as that export would. The outer one groups by leaf, period and class.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..data.values.numbers import NULLS
from ..data.variables import Formula, Variable
from ..exchange.export.sql.preparing import PreparedInput
from ..exchange.export.sql.query import Query
from ..exchange.export.sql.terms import Terms
from ..exchange.inputs import MARKERS
from ..tree.describing.distributions import Distribution
from .counts import ABSOLUTE, AMOUNTS, ROWS, SIGNED, SQUARED, SQUARED_WEIGHT, WEIGHT, LeafCounter

# The slot of rows without a weight above 0, and the bin of a category that training lacked.
WEIGHTLESS = NEW = -1
# What ends the inner query, lest the planner copy its expressions into each of the sums.
FENCES = {
    "sqlite": "LIMIT -1 OFFSET 0",
    "postgres": "OFFSET 0",
    "mysql": "LIMIT 18446744073709551615",
    "duckdb": "",
    "spark": "",
}


class Wanted(NamedTuple):
    """What a table has of the columns that a check can do without."""

    target: Variable | None
    weights: Variable | None
    amounts: tuple[Variable, ...]
    by: Variable | None
    where: Formula | None
    group: Variable | None


class Sum(NamedTuple):
    """A column of the result. It is a sum of `counts` or, with a variable's name, a bin."""

    sql: str
    place: int
    variable: str | None = None


class CountingQuery:
    """Each line of the result has a leaf's id, a period, a slot, and then some of the `sums`."""

    def __init__(self, counter: LeafCounter, terms: Terms, table: str, wanted: Wanted) -> None:
        self._reference, self._terms, self._wanted = counter.reference, terms, wanted
        model = self._reference.model
        assert model
        by = wanted.by if wanted.by and not wanted.by.is_categorical else None
        name = terms.unused_name("wanted", {each.name.casefold() for each in model.columns})
        # The condition is read as one more derived column.
        kept = (
            Variable(name, "categorical", ("False", "True"), formula=wanted.where)
            if wanted.where
            else None
        )
        more = filter(None, [wanted.target, wanted.weights, *wanted.amounts, by, kept])
        self._query = Query(model, terms, table, list(more))
        self._values: dict[str, tuple[PreparedInput | None, str]] = {}
        self._weight, self._slot, self._filter = "1", self._slot_of_target(counter.slots), ""
        if wanted.weights:
            self._weight = self._value(wanted.weights, "CASE WHEN {0} > 0 THEN {0} END")
            self._slot = f"CASE WHEN {self._weight} IS NULL THEN {WEIGHTLESS} ELSE {self._slot} END"
        if kept:
            holds = self._add(self._input(kept), self._category_bins(kept, [1], "1"))
            self._filter = f"WHERE {holds} = 0"
        self._period = self._period_of(wanted.by) if wanted.by else "0"
        self._group = self._add(None, self._as_text(wanted.group)) if wanted.group else None
        self.sums = [*self._totals(), *(each for name in counter.bins for each in self._bins(name))]

    def text(self, sums: list[Sum]) -> str:
        """Write the statement that gives these sums."""
        columns = [f"found.{self._query.node}", self._period, self._slot, *(s.sql for s in sums)]
        return self._selecting(columns) + "\nGROUP BY 1, 2, 3"

    def pairs_text(self, by_period: bool) -> str:
        """Write the statement that gives each period, or 0 for all, with its pairs in groups."""
        group = f"CASE WHEN {self._weight} IS NOT NULL THEN NULLIF({self._group}, '') END"
        columns = [
            f"{self._period if by_period else 0} AS part",
            f"{group} AS name",
            "COUNT(*) AS n",
        ]
        sizes = self._selecting(columns) + "\nGROUP BY 1, 2"
        outer = "SELECT part, SUM(n * (n - 1)) FROM ({}) sizes WHERE name IS NOT NULL GROUP BY 1"
        return outer.format(sizes)

    def _selecting(self, columns: list[str]) -> str:
        inner = [*self._query.rows(self._values), FENCES[self._terms.dialect.glot]]
        return "\n".join(["SELECT", ",\n".join(columns), "FROM (", *inner, ") found", self._filter])

    def _input(self, variable: Variable) -> PreparedInput:
        return self._query.inputs[variable.name]

    def _add(self, given: PreparedInput | None, expression: str) -> str:
        """Have the inner query work out a value for each row, and give its name in the outer."""
        name = self._query.new_name(f"value{len(self._values)}")
        self._values[name] = given, expression
        return f"found.{name}"

    def _value(self, variable: Variable, template: str = "{}") -> str:
        return self._add(given := self._input(variable), template.format(given.in_prepared))

    def _as_text(self, variable: Variable) -> str:
        column = f"{self._query.row}.{self._terms.name(variable.name)}"
        return self._terms.dialect.text.format(column)

    def _period_of(self, by: Variable) -> str:
        if by.is_categorical:
            return self._add(None, self._as_text(by))
        dialect = self._terms.dialect
        month = f"SUBSTR({dialect.date_text or dialect.text}, 1, 7)"
        return self._value(by, month if by.kind == "date" else "{}")

    def _slot_of_target(self, slots: int) -> str:
        target, no_target = self._wanted.target, slots - 1
        if target is None:
            return str(no_target)
        if not target.is_categorical:
            self._target = self._value(target)
            return f"CASE WHEN {self._target} IS NULL THEN {no_target} ELSE 0 END"
        is_new = self._is_new(target, ["?", *sorted(NULLS)])
        other = f"CASE WHEN {is_new} THEN {slots - 2} ELSE {no_target} END"
        return self._add(self._input(target), self._category_bins(target, range(slots - 2), other))

    def _is_new(self, variable: Variable, words: list[str]) -> str:
        """Write the condition that a cell, which is no category, is no blank either."""
        if variable.formula:
            return "1 = 0"
        terms, given = self._terms, self._input(variable).given
        blanks = ["", *words, *given.declared_blanks, *MARKERS.get(given.kind, ())]
        texts = [terms.text(text.lower()) for text in blanks]
        return terms.among(f"LOWER({self._as_text(variable)})", texts, negated=True)

    def _category_bins(self, variable: Variable, codes: Iterable[int], otherwise: str) -> str:
        given = self._input(variable)
        names = ([variable.categories[code]] for code in codes)
        tests = (self._terms.among(given.compared, given.literals(name)) for name in names)
        return _first_of(tests, otherwise)

    def _bin_of(self, variable: Variable, distribution: Distribution) -> str:
        given, blank = self._input(variable), len(distribution.weights) - 1
        value = given.in_prepared
        if variable.is_categorical:
            unknown = f"CASE WHEN {self._is_new(variable, [])} THEN {NEW} ELSE {blank} END"
            known = self._category_bins(variable, distribution.codes.tolist(), str(blank - 1))
        else:
            tests = (f"{value} <= {given.literal(cut)}" for cut in distribution.cuts.tolist())
            unknown, known = str(blank), _first_of(tests, str(blank - 1))
        return self._add(given, f"CASE WHEN {value} IS NULL THEN {unknown} ELSE {known} END")

    def _bins(self, name: str) -> Iterator[Sum]:
        distribution = self._reference.distributions[name]
        variable = next(each for each in self._reference.variables if each.name == name)
        found, blank = self._bin_of(variable, distribution), len(distribution.weights) - 1
        for place in range(blank + 1):
            test = f"{found} = {place}" if place < blank else f"{found} IN ({place}, {NEW})"
            yield Sum(f"SUM(CASE WHEN {test} THEN {self._weight} END)", place, name)
        if variable.is_categorical:
            yield Sum(f"SUM(CASE WHEN {found} = {NEW} THEN 1 END)", NEW, name)

    def _totals(self) -> Iterator[Sum]:
        reference, weight = self._reference, self._weight
        terms = {ROWS: "1", WEIGHT: weight, SQUARED_WEIGHT: f"{weight} * {weight}"}
        if self._wanted.target and not reference.target.is_categorical:
            pairs = zip(reference.ids.tolist(), reference.prediction.tolist(), strict=True)
            whens = " ".join(f"WHEN {node} THEN {self._terms.cut(mean)}" for node, mean in pairs)
            error = f"({self._target} - CASE found.{self._query.node} {whens} END)"
            terms |= {SIGNED: f"{weight} * {error}", ABSOLUTE: f"{weight} * ABS({error})"}
            terms[SQUARED] = f"{weight} * {error} * {error}"
        for at, variable in enumerate(self._wanted.amounts):
            weighted = f"{weight} * {(value := self._value(variable))}"
            known = f"CASE WHEN {value} IS NOT NULL THEN {weight} END"
            terms |= dict(
                enumerate([known, weighted, f"{weighted} * {weighted}"], AMOUNTS + 3 * at)
            )
        return (Sum(f"SUM({term})", place) for place, term in terms.items())


def _first_of(tests: Iterable[str], otherwise: str) -> str:
    """Write the number of the first test that holds, counting from 0."""
    whens = " ".join(f"WHEN {test} THEN {place}" for place, test in enumerate(tests))
    return f"CASE {whens} ELSE {otherwise} END" if whens else otherwise
