"""A tree as one SELECT that scores a table as the engine would."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain

from ....checks import check_option
from ....data.variables import Variable, raw_variables
from ....messages import ModelError
from ....tree.model import Model
from ...inputs import Input, inputs_of
from ..heading import heading_lines
from ..paths import leaf_clauses
from ..rules import prediction_text
from ..wording import quoted
from .conditions import ALWAYS, SqlConditions
from .dialects import ALIASES, DIALECTS
from .preparing import PreparedInput
from .steps import QueryStep, steps_for
from .terms import Terms


def sql_lines(
    model: Model, dialect: str = "sqlite", table: str = "data", model_name: str | None = None
) -> Iterator[str]:
    """Yield the statement. A refusal comes before the first line."""
    dialect = ALIASES.get(dialect.lower(), dialect.lower())
    check_option("dialect", dialect, tuple(DIALECTS))
    terms = Terms(DIALECTS[dialect])
    if (most := terms.dialect.most_leaves) and model.leaves > most:
        raise ModelError(
            "{dialect} takes at most {limit:,} leaves. Select a smaller tree.",
            dialect=terms.dialect.title,
            limit=most,
        )
    heading = map(terms.comment, heading_lines(model, model_name))
    return chain(heading, Query(model, terms, table).lines())


class Query:
    """The inner query finds each row's node, and the outer one looks up the node's figures."""

    def __init__(
        self, model: Model, terms: Terms, table: str, more: Sequence[Variable] = ()
    ) -> None:
        """Plan the query. The variables in `more` are read like the tree's inputs, for `rows`."""
        self._tree, self._terms = model.shown, terms
        self._segments = model.segment_columns
        self._table = terms.table(table)
        task = model.task
        variables = *task.variables, task.target, *more
        self._taken = {each.name.casefold() for each in (*variables, *raw_variables(variables))}
        # What a row of the table is called. In a struct, that is a column beside the prepared ones.
        self.row = terms.unused_name("t", self._taken)
        self.node = self.new_name("node")
        given = {each.name: Input(each) for each in more} | inputs_of(model)
        self.inputs = {name: PreparedInput(each, terms, self.row) for name, each in given.items()}
        self._steps = self._steps_for(self.inputs.values())
        self._conditions = SqlConditions(self._tree, self.inputs, terms)

    def _steps_for(self, inputs: Iterable[PreparedInput]) -> list[QueryStep]:
        return steps_for(list(inputs), self._terms, self.row, self.new_name)

    def new_name(self, wanted: str) -> str:
        name = self._terms.unused_name(wanted, self._taken)
        self._taken.add(name.casefold())
        return self._terms.name(name)

    def lines(self) -> Iterator[str]:
        ids, figures = self._tree.ids[self._tree.leaves].tolist(), self._figures()
        yield "SELECT"
        yield "  scored.*,"
        for place, (name, values) in enumerate(figures.items(), 1):
            yield from _looked_up(f"scored.{self.node}", ids, values)
            yield f"  END AS {self.new_name(name)}{',' * (place < len(figures))}"
        yield "FROM ("
        # The node comes first: if the table has a column of that name, some take the first.
        is_nested = self._terms.dialect.steps == "subquery"
        yield from _indented(
            self._with_subqueries() if is_nested else self._selected([[f"{self.row}.*"]])
        )
        yield ") scored"

    def rows(self, values: Mapping[str, tuple[PreparedInput | None, str]]) -> Iterator[str]:
        """Yield a SELECT of each row's node, and of some expressions in place of its columns.

        Those are given by name, each with the one input that it looks at, if any.
        """
        if self._terms.dialect.steps != "subquery":
            yield from self._selected([[f"{sql} AS {name}"] for name, (_, sql) in values.items()])
            return
        columns = [[*self._nested([*self._rules(), "END"], self._steps), f"AS {self.node}"]]
        for name, (given, sql) in values.items():
            steps = self._steps_for(filter(None, [given]))
            columns.append([*self._nested([sql], steps), f"AS {name}"])
        yield from ("SELECT", *_indented(_listed(columns)), f"FROM {self._table} {self.row}")

    def _selected(self, others: list[list[str]]) -> Iterator[str]:
        """Select the node and other columns, where the steps are taken in FROM."""
        yield "SELECT"
        yield from _indented(_listed([[*self._rules(), f"END AS {self.node}"], *others]))
        is_struct = self._terms.dialect.steps == "struct"
        yield from self._with_struct() if is_struct else self._with_json_tables()

    def _figures(self) -> dict[str, list[str]]:
        """Give each column that follows the table's own, with its literal for each leaf."""
        tree, task, terms = self._tree, self._tree.task, self._terms
        classes = [_class_literal(task.target, name, terms) for name in task.classes]
        predictions = tree.prediction[tree.leaves].tolist()
        figures = {"prediction": [classes[p] if classes else terms.cut(p) for p in predictions]}
        for heading, by_node in (("P", tree.probabilities), ("Share", tree.shares)):
            for name, column in zip(task.classes, by_node[tree.leaves].T.tolist(), strict=True):
                figures[f"{heading}({name})"] = list(map(terms.number, column))
        for name, texts in self._segments.items():
            # SQL Server refuses a CASE whose results are all the bare word NULL.
            none = "NULL" if any(texts[tree.leaves]) else "NULLIF('-', '-')"
            figures[name] = [terms.text(text) if text else none for text in texts[tree.leaves]]
        return figures

    def _rules(self) -> Iterator[str]:
        """Yield the CASE that finds the node, without its END."""
        tree, target = self._tree, quoted(self._tree.task.target.name)
        yield "CASE"
        for leaf, clauses in leaf_clauses(tree, self._conditions.of, merged=True):
            first, *others = clauses or [ALWAYS]
            yield f"  WHEN {first}"
            yield from (f"   AND {clause}" for clause in others)
            outcome = self._terms.comment(f"{target} = {prediction_text(tree, leaf)}.")
            yield f"  THEN {tree.ids[leaf]}  {outcome}"

    def _with_struct(self) -> Iterator[str]:
        """Nest the steps in FROM. The table's own columns pass through them as one struct."""
        source, carried = [f"FROM {self._table} {self.row}"], self._terms.dialect.whole_row
        for step in self._steps:
            select = [f"SELECT {carried} AS {self.row},", *_indented(_columns(step)), *source]
            source = [f"FROM (  {self._purpose(step)}", *_indented(select), f") {step.name}"]
            carried = self.row
        yield from source

    def _nested(self, lines: Iterable[str], steps: list[QueryStep]) -> Iterable[str]:
        """Nest the steps in an expression, where they can look at the outer row."""
        for step in reversed(steps):
            lines = chain(["(SELECT"], _indented(lines), self._from(step))
        return lines

    def _with_subqueries(self) -> Iterator[str]:
        lines = self._nested(chain(self._rules(), ["END"]), self._steps)
        source = f"FROM {self._table} {self.row}"
        if once := self._terms.dialect.once:
            yield from (f"SELECT leaf.value AS {self.node}, {self.row}.*", source, once[0])
            yield from _indented(lines)
            yield f"{once[1]} leaf"
        else:
            yield "SELECT"
            yield from _indented(chain(lines, [f"AS {self.node},", f"{self.row}.*"]))
            yield source

    def _from(self, step: QueryStep) -> Iterator[str]:
        dialect = self._terms.dialect
        yield f"FROM (SELECT  {self._purpose(step)}"
        yield from _indented(filter(None, [*_columns(step), dialect.no_table, dialect.fence]))
        yield f") {step.name})"

    def _with_json_tables(self) -> Iterator[str]:
        """Join each step to the table, as a JSON array that is taken apart again."""
        yield f"FROM {self._table} {self.row}"
        for step in self._steps:
            yield f"CROSS JOIN JSON_TABLE(JSON_ARRAY(  {self._purpose(step)}"
            yield from _indented(_listed([column.lines for column in step.columns]))
            yield "), '$' COLUMNS ("
            declarations = [
                [f"{column.name} {self._terms.type_of(column.kind)} PATH '$[{place}]'"]
                for place, column in enumerate(step.columns)
            ]
            yield from _indented(_listed(declarations))
            yield f")) {step.name}"

    def _purpose(self, step: QueryStep) -> str:
        return self._terms.comment(f"{step.name}: {step.purpose}")


def _columns(step: QueryStep) -> list[str]:
    named = ([*c.lines[:-1], f"{c.lines[-1]} AS {c.name}"] for c in step.columns)
    return _listed(list(named))


def _listed(items: Sequence[list[str]]) -> list[str]:
    """Put commas between items of several lines."""
    lines = [line for item in items[:-1] for line in (*item[:-1], item[-1] + ",")]
    return lines + items[-1]


def _indented(lines: Iterable[str]) -> Iterator[str]:
    return ("  " + line for line in lines)


def _class_literal(target: Variable, name: str, terms: Terms) -> str:
    if target.stored_as == "boolean":
        return terms.truth(name.casefold() == "true")
    if target.stored_as == "text":
        return terms.text(name)
    # Whole numbers keep all their digits, which may be more than a double holds.
    return str(int(name)) if name.lstrip("-").isdecimal() else terms.cut(float(name))


def _looked_up(node: str, ids: list[int], values: list[str]) -> Iterator[str]:
    leaves_of = defaultdict(list)
    for node_id, value in zip(ids, values, strict=True):
        leaves_of[value].append(node_id)
    # This form works out the node once, even where the database folds the two queries into one.
    yield f"  CASE {node}"
    *others, commonest = sorted(leaves_of, key=lambda value: len(leaves_of[value]))
    for value in others or [commonest]:
        for node_id in leaves_of[value]:
            yield f"    WHEN {node_id} THEN {value}"
    yield f"    ELSE {commonest}"
