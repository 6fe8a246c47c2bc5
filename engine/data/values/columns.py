"""A training column of any type as a variable and its encoded values."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype

from ...arrays import Array, Floats, looked_up, occurring
from ...messages import DataError, Message
from ...workers import Workers
from ..names import Names, as_seen
from ..table import Table
from ..variables import Kind, Spellings, Variable
from .applying import (
    Reading,
    apply,
    stored_kind,
    stored_values,
    unreadable_notice,
    value_names,
    without_blanks,
)
from .categories import in_order, merge_spellings
from .cells import Cells
from .dates import Dates
from .declared import codes_of
from .inferring import (
    Evidence,
    Inferred,
    Survey,
    agreed,
    base_notation,
    infer,
    inherited_mark,
    is_prose,
    survey,
    survey_cells,
)
from .kinds import bounds_among, readable_rows, reason_for_categories
from .notation import Notation, Written
from .numbers import Numbers, looks_like_number

_KINDS: dict[Written, Kind] = {"number": "numeric", "date": "date"}
_STORED_AS: dict[str, Literal["number", "boolean"]] = {
    "boolean": "boolean",
    "integer": "number",
    "floating": "number",
    "mixed-integer-float": "number",
}


@dataclass(frozen=True, eq=False)
class Column:
    variable: Variable
    # One for each row, encoded as Variable says. Often a read-only view of the frame.
    values: Floats
    notices: tuple[Message, ...] = ()
    # What the user must say before the column can be used as what it seems to be.
    question: Message | None = None
    # Whether some texts are more than their values say: unreadable ones, and bounds.
    has_lost_text: bool = False
    # Whether its numbers are all written as bare digits.
    is_whole: bool = False

    @property
    def name(self) -> str:
        return self.variable.name

    @property
    def codes(self) -> Array:
        """Give each row's category as a whole number, which is -1 for a blank."""
        return np.fmax(self.values, -1).astype(np.int32)


def column_of(table: Table, name: str) -> Column:
    """Give the column in the kind that it has by itself, before any choice of the user's."""
    return table.once(name, lambda: _type_column(table, name))


def _type_column(table: Table, name: str) -> Column:
    stored = table.array(name)
    if (kind := stored_kind(stored)) != "text":
        return _stored(table, name, kind, stored_values(stored))
    surveys, file = survey_table(table)
    found = surveys.pop(name, None)
    if found is None:
        return categories_of(Cells(table, name, table.options.na))
    if found.plain is not None:
        notation = base_notation(
            table, "number", found.shown.decimal or inherited_mark(table, file)
        )
        values = without_blanks(found.plain, notation.with_options(table.options))
        is_whole = not found.shown.decimal and not (values > np.floor(values)).any()
        return Column(Variable(name, "numeric", notation=notation), values, is_whole=is_whole)
    assert found.cells is not None
    if found.parsed is None:
        return categories_of(found.cells)
    inferred, reading = _read(found.cells, found.parsed, found.shown, file)
    good, bad = readable_rows(found.cells, reading)
    if good <= bad:
        return categories_of(found.cells)
    if reason := reason_for_categories(found.cells, found.parsed, reading, file):
        return replace(categories_of(found.cells), notices=(reason,))
    if question := inferred.question or reading.question:
        return replace(categories_of(found.cells), question=question)
    return _ordered(found.cells, found.parsed, inferred, reading)


def survey_table(
    table: Table, workers: Workers | None = None
) -> tuple[dict[str, Survey], Evidence]:
    """Survey, once, each column of text whose kind is open. Also gives what they all show."""

    def survey_all() -> tuple[dict[str, Survey], Evidence]:
        names = [name for name in table.text_names if not _keeps_case(table, name)]
        names = [name for name in names if not is_prose(table, name)]
        found = list((workers.map if workers else map)(lambda name: survey(table, name), names))
        return dict(zip(names, found, strict=True)), agreed([each.shown for each in found])

    return table.once(survey_table, survey_all)


def verbatim_columns(table: Table) -> frozenset[str]:
    """Give the columns that the user wants as they are written."""
    patterns = table.options.text
    return table.once(
        verbatim_columns, lambda: frozenset(Names(table.names).all_matching(patterns))
    )


def _keeps_case(table: Table, name: str) -> bool:
    """Tell whether the user, or an earlier typing, has settled the column's categories."""
    return name in verbatim_columns(table) or isinstance(table.dtypes[name], pd.CategoricalDtype)


def _read(
    cells: Cells, parsed: Numbers | Dates, own: Evidence, file: Evidence
) -> tuple[Inferred, Reading]:
    inferred = infer(cells, parsed, own, file)
    return inferred, apply(inferred.notation.with_options(cells.table.options), cells, parsed)


def _ordered(cells: Cells, parsed: Numbers | Dates, inferred: Inferred, reading: Reading) -> Column:
    notices, bounds = list(inferred.notices), bounds_among(parsed)
    if bad := cells.rows(reading.unreadable):
        notices.append(unreadable_notice(bad, **cells.example(reading.unreadable)))
    if bounds.any():
        notices.append(bounds_notice(**cells.example(bounds)))
    variable = Variable(cells.name, _KINDS[inferred.notation.kind], notation=inferred.notation)
    values = cells.spread(reading.values)
    is_whole = isinstance(parsed, Numbers) and parsed.are_whole
    return Column(variable, values, tuple(notices), None, bool(bad or bounds.any()), is_whole)


def bounds_notice(**example: object) -> Message:
    return Message("{name}, {place}: {value} counts as its bound, as do cells like it.", **example)


def _earlier_notation(table: Table, name: str, kind: Written) -> Notation:
    """Find the notation that a column had as text, before it was typed."""
    notation = table.typed.notations.get(name)
    if notation and notation.kind == kind:
        return notation
    return table.once((base_notation, kind), lambda: base_notation(table, kind))


def _stored(table: Table, name: str, kind: Written, values: Floats) -> Column:
    variable = Variable(name, _KINDS[kind], notation=_earlier_notation(table, name, kind))
    values = without_blanks(values, variable.notation)
    if not np.count_nonzero(infinite := np.isinf(values)):
        return Column(variable, values)
    row = int(infinite.argmax())
    notice = unreadable_notice(
        int(infinite.sum()), name=name, place=table.place(row), value=values[row]
    )
    return Column(variable, np.where(infinite, np.nan, values), (notice,))


def categories_of(cells: Cells) -> Column:
    """Make a categorical column of the texts as they are written."""
    table, name, stored = cells.table, cells.name, cells.stored
    occurs = occurring(cells.codes, len(cells)).tolist()
    seen = [
        raw if text and has_rows else ""
        for raw, text, has_rows in zip(cells.seen, cells.texts, occurs, strict=True)
    ]
    names, spellings = merge_spellings(
        seen, lambda: cells.counts, by_case=not _keeps_case(table, name)
    )
    is_ordered = isinstance(stored, pd.Categorical) and bool(stored.ordered)
    stored = stored.categories if isinstance(stored, pd.Categorical) else stored
    # An ordered category that no row has keeps its place.
    categories, values = _coded(cells, cells.texts if is_ordered else names, is_ordered)
    known = set(categories)
    earlier = {n: texts for n, texts in table.typed.spellings.get(name, {}).items() if n in known}
    variable = Variable(
        name,
        "categorical",
        categories,
        {**earlier, **spellings},
        _STORED_AS.get(infer_dtype(stored, skipna=True), "text"),
        _earlier_notation(table, name, "text"),
        is_ordered=is_ordered,
    )
    return Column(variable, values, _case_notices(name, spellings))


def _coded(
    cells: Cells, names: list[str], is_ordered: bool = False
) -> tuple[tuple[str, ...], Floats]:
    """Give the categories and the rows' codes, from each text's category. An empty one is blank."""
    distinct = filter(None, dict.fromkeys(names))
    categories = tuple(distinct if is_ordered else in_order(distinct))
    index: Mapping[str, float] = dict(zip(categories, range(len(categories)), strict=True))
    return categories, cells.spread(np.array(list(map(index.get, names)), np.float64))


def _case_notices(name: str, spellings: Spellings) -> tuple[Message, ...]:
    for category, others in spellings.items():
        for other in others:
            if as_seen(other.strip()) != as_seen(category):
                notice = Message(
                    "{name}: words that differ only in letter case are one category, such as "
                    "{value} and {category}. They can be kept apart (--text).",
                    name=name,
                    value=other.strip(),
                    category=category,
                )
                return (notice,)
    return ()


def as_written(table: Table, name: str, notation: Notation) -> Cells:
    """Give the cells as written. Among codes such as 250, typing has made V57 blank."""
    return Cells(table, name, notation.blanks, table.typed.texts.get(name))


def as_categorical(table: Table, name: str) -> Column:
    """Make categories of numbers and dates by their value, unless words are among them."""
    column = column_of(table, name)
    notation = column.variable.notation
    if column.variable.is_categorical:
        return replace(column, question=None)
    cells = as_written(table, name, notation)
    if column.has_lost_text or name in table.typed.texts:
        return categories_of(cells)
    # The last place takes the rows that have no text.
    values = np.full(len(cells) + 1, np.nan)
    values[cells.codes] = column.values
    categories, codes = _coded(cells, value_names(cells, values[:-1], notation))
    variable = Variable(
        name,
        "categorical",
        categories,
        stored_as="number" if notation.kind == "number" else "text",
        notation=notation,
    )
    return Column(variable, codes, column.notices)


def as_ordered(table: Table, name: str) -> Column:
    """Give a column as numbers or dates. Codes can be that, as can numbers among a few words."""
    column = column_of(table, name)
    if not column.variable.is_categorical:
        return column
    if not column.variable.categories:
        return Column(Variable(name, "numeric"), column.values)
    if column.question:
        raise DataError.of(column.question)
    if (codes := codes_of(column.variable)) is not None:
        notation = replace(column.variable.notation, kind="number")
        return Column(Variable(name, "numeric", notation=notation), looked_up(codes, column.values))
    found = survey_cells(cells := Cells(table, name, table.options.na))
    if found.parsed is not None:
        inferred, reading = _read(cells, found.parsed, found.shown, survey_table(table)[1])
        good, bad = readable_rows(cells, reading)
        if question := inferred.question or reading.question:
            raise DataError.of(question)
        if good >= bad:
            return _ordered(cells, found.parsed, inferred, reading)
    words = np.array([bool(text) and not looks_like_number(text) for text in cells.texts], bool)
    raise DataError(
        "{name} cannot be numeric: on {place}, {value} is text.",
        **cells.example(words if words.any() else cells.counts > 0),
    )
