"""Encoding a test or score table as a model's variables."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ...arrays import Flags, Floats
from ...messages import DataError, Message
from ...workers import Workers
from ..expressions.evaluating import Values, holds
from ..table import Table, listing
from ..values.applying import stored_kind, stored_values, value_names, without_blanks
from ..values.categories import in_order, merge_spellings
from ..values.cells import Cells
from ..values.columns import Column, as_written, categories_of
from ..values.formatting import number_text
from ..values.numbers import is_blank, is_null
from ..values.ordering import unordered
from ..variables import Formula, Variable, raw_variables
from .categories import are_of_another_kind, find_categories, yes_or_no_respelled
from .columns import columns_for, has_column
from .derived import derived_table
from .lexicon import tidied
from .mismatches import Mismatch, Mismatches, mismatch_among
from .ordered import as_trained_notice, new_values, plain_values
from .spans import GLANCE, any_near

# A variable remembers this many lone cells for each of its categories.
_SPELLINGS = 4


@dataclass(frozen=True)
class Encoded:
    columns: list[Floats]
    mismatches: Mismatches

    @property
    def notices(self) -> tuple[Message, ...]:
        return self.mismatches.notices


def encode_like(
    table: Table, variables: Sequence[Variable], workers: Workers | None = None
) -> Encoded:
    """Give the columns in the order of the variables. What a variable cannot hold is blank."""
    found = columns_for(table, variables)

    def encode(variable: Variable) -> tuple[Floats, Mismatches]:
        as_kind = _categories if variable.is_categorical else _ordered
        if variable.formula is None:
            return as_kind(table, found[variable.name], variable)
        sources, mismatches = _sources(table, variable.formula)
        own = derived_table(table, variable.name, variable.formula, sources)
        values, more = as_kind(own, variable.name, variable)
        # Only the raw columns can be of the wrong kind.
        return values, mismatches + replace(more, wrong_kind={})

    results = list((workers.map if workers else map)(encode, variables))
    return Encoded([values for values, _ in results], Mismatches.of(each for _, each in results))


def rows_where(table: Table, condition: Formula) -> Flags:
    """Tell for each of some new rows whether a condition is true of it."""
    sources, mismatches = _sources(table, condition)
    mismatches.refuse_wrong_kind()
    return holds(condition.tree, sources, len(table))


def _sources(table: Table, formula: Formula) -> tuple[dict[str, Values], Mismatches]:
    """Read a formula's raw columns. A text that is no category stays itself."""
    found, sources, parts = columns_for(table, formula.sources), {}, []
    for variable in formula.sources:
        if not variable.is_categorical:
            values, mismatches = _ordered(table, found[variable.name], variable)
            sources[variable.name] = Values(values)
            parts.append(mismatches)
            continue
        cells, names = _named(table, found[variable.name], variable)
        codes, is_new = find_categories(cells, names, variable, is_source=True)
        new = np.flatnonzero(is_new).tolist()
        codes[new] = len(variable.categories) + np.arange(len(new))
        texts = [*variable.categories, *(tidied(cells.seen[at]) for at in new)]
        sources[variable.name] = Values(cells.spread(codes), texts)
    return sources, Mismatches.of(parts)


def _cells_for(table: Table, variable: Variable) -> tuple[Cells, list[str]]:
    """Find or derive a categorical variable's column, and give it as `_named` does."""
    if (formula := variable.formula) is None:
        return _named(table, columns_for(table, [variable])[variable.name], variable)
    own = derived_table(table, variable.name, formula, _sources(table, formula)[0])
    return _named(own, variable.name, variable)


def _ordered(table: Table, column: str, variable: Variable) -> tuple[Floats, Mismatches]:
    stored, name = table.array(column), variable.name
    notation = variable.notation.with_options(table.options)
    unreadable, notices = None, tuple[Message, ...]()
    earlier = table.typed.notations.get(column)
    has_percent = bool(earlier and "%" in earlier.units)
    if stored_kind(stored) == notation.kind:
        values = without_blanks(stored_values(stored), notation)
        if count := np.count_nonzero(infinite := np.isinf(values)):
            row = int(infinite.argmax())
            unreadable = Mismatch(int(count), (str(values[row]),), table.place(row))
            values = np.where(infinite, np.nan, values)
    elif (plain := plain_values(table, table.frame[column], variable)) is not None:
        values = plain
    else:
        cells = Cells(table, column, notation.blanks)
        by_text, is_unreadable, notices, has_percent = new_values(cells, variable)
        values, unreadable = cells.spread(by_text), mismatch_among(cells, is_unreadable)
    is_empty = are_all_blank(values)
    return values, Mismatches(
        unreadable={name: unreadable} if unreadable else {},
        assumptions={name: notices} if notices else {},
        wrong_kind={} if is_empty and not unreadable else {name: unreadable if is_empty else None},
        distant=_distant(values, variable, has_percent),
    )


def are_all_blank(values: Floats) -> bool:
    """Tell whether a column is empty. Its first rows nearly always show that it is not."""
    return all(map(math.isnan, values[:GLANCE].tolist())) and bool(np.isnan(values).all())


def _distant(values: Floats, variable: Variable, has_percent: bool) -> dict[str, Message | None]:
    if any_near(values, variable, has_percent):
        return {variable.name: None}
    if variable.span is None or not (is_nonzero := abs(values) > 0).any():
        return {}
    notice = Message(
        "{name}: all values, such as {value}, are far from those of training, about "
        "{low} to {high}. Check the unit and the decimal mark.",
        name=variable.name,
        value=number_text(values[is_nonzero.argmax()]),
        low=number_text(variable.span.low),
        high=number_text(variable.span.high),
    )
    return {variable.name: notice}


def _categories(table: Table, column: str, variable: Variable) -> tuple[Floats, Mismatches]:
    """Match a column. The one cell of a DataFrame's lone row is matched only the first time."""
    if len(stored := table.array(column)) != 1 or table.origin or table.typed.texts:
        return _matched(table, column, variable)
    key = stored.dtype.kind, type(cell := stored[0]), str(cell)
    if key not in variable.memo:
        codes, mismatches = _matched(table, column, variable)
        # A notice names its row. A category can have any number of spellings, as a minute has.
        if mismatches.notices or len(variable.memo) >= _SPELLINGS * (len(variable.categories) + 1):
            return codes, mismatches
        variable.memo[key] = codes, mismatches
    codes, mismatches = variable.memo[key]
    return codes.copy(), mismatches


def _matched(table: Table, column: str, variable: Variable) -> tuple[Floats, Mismatches]:
    cells, names = _named(table, column, variable)
    codes, is_new = find_categories(cells, names, variable)
    name, new, assumptions = variable.name, mismatch_among(cells, is_new), {}
    if (respelled := yes_or_no_respelled(cells, variable, codes)).any():
        reading = variable.categories[int(codes[cells.first(respelled)])]
        assumptions[name] = (as_trained_notice(reading, **cells.example(respelled)),)
    wrong_kind: dict[str, Mismatch | None] = {}
    if any(not is_blank(names[at]) for at in np.flatnonzero(~np.isnan(codes) & (cells.counts > 0))):
        wrong_kind[name] = None
    elif new:
        wrong_kind[name] = new if are_of_another_kind(cells, variable) else None
    return cells.spread(codes), Mismatches({name: new} if new else {}, {}, assumptions, wrong_kind)


def _named(table: Table, column: str, variable: Variable) -> tuple[Cells, list[str]]:
    """Give a column's cells, and each text as the variable's categories would write it."""
    notation = variable.notation.with_options(table.options)
    cells = as_written(table, column, notation)
    if notation.kind == "text" or (
        stored_kind(cells.stored) == notation.kind and not notation.blanks
    ):
        return cells, cells.texts
    read = new_values(cells, variable)
    names = value_names(cells, read.values, notation)
    for position in np.flatnonzero(read.unreadable).tolist():
        names[position] = cells.texts[position]
    return cells, names


def encode_target(table: Table, variable: Variable) -> Column:
    """Encode the target like any variable, but add the classes that it lacks after its own."""
    is_total = np.zeros(len(table), bool)
    is_total[list(table.totals)] = True
    if not variable.is_categorical:
        encoded = encode_like(table, [variable])
        return Column(variable, np.where(is_total, np.nan, encoded.columns[0]), encoded.notices)
    cells, names = _cells_for(table, variable)
    if table.totals:
        cells.drop_rows(is_total)
    codes, is_new = find_categories(cells, names, variable)
    positions = [at for at in np.flatnonzero(is_new).tolist() if not is_null(names[at])]
    merged, _ = merge_spellings([names[at] for at in positions], lambda: cells.counts[positions])
    added = in_order(set(merged))
    index = {name: code for code, name in enumerate(added, len(variable.categories))}
    codes[positions] = [index[name] for name in merged]
    return Column(replace(variable, categories=(*variable.categories, *added)), cells.spread(codes))


def with_categories(table: Table, variable: Variable) -> Variable:
    """Give a variable, whose categories a model file left out, those of its training column."""
    cells, names = _cells_for(table, variable)
    if variable.notation.kind != "text":
        return replace(variable, categories=tuple(in_order(set(names) - {""})))
    found = unordered(categories_of(cells)).variable
    return replace(variable, categories=found.categories, spellings=found.spellings)


def refuse_shifted(
    table: Table, variables: Sequence[Variable], target: Variable, width: int
) -> None:
    """Refuse a file without names unless each column is like the training column in its place.

    `width` is the training file's. One column more or fewer would move all those after it.
    """
    columns_for(table, variables := raw_variables(variables))
    # The model file may have left out a variable's categories, and some columns may be unread.
    known = [
        v for v in variables if v.name in table.names and (v.categories or not v.is_categorical)
    ]
    encoded = encode_like(table, known).mismatches
    unlike = [n for n, m in (*encoded.wrong_kind.items(), *encoded.distant.items()) if m]
    if has_column(table, target):
        own = encode_like(table, [target])
        new = own.mismatches.new_categories.get(target.name)
        # A placeholder such as ? may stand where the class is not known yet.
        is_unknown = new and not all(map(is_blank, new.examples)) and np.isnan(own.columns[0]).all()
        if is_unknown or any(
            (*own.mismatches.wrong_kind.values(), *own.mismatches.distant.values())
        ):
            unlike.append(target.name)
    unlike += table.all_names[width:] if width else []
    if unlike:
        raise DataError(
            "The file has no names, and these columns are unlike the training columns in their "
            "places: {names}. Put the columns where they were, or add a line of names (var1, var2 "
            "and so on).",
            names=listing(unlike),
        )
