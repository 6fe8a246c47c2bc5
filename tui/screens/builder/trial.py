"""Trying an expression on the whole table while it is typed. This is worked out in a job."""

from dataclasses import dataclass, field

import numpy as np

from treewright.engine.arrays import Flags
from treewright.engine.data.expressions.mistakes import ExpressionError, Place
from treewright.engine.data.preparing import Prepared
from treewright.engine.data.values.columns import Column, column_of
from treewright.engine.data.values.formatting import format_value
from treewright.engine.data.variables import Formula
from treewright.engine.exchange.export.wording import value_text
from treewright.engine.messages import DataError, Message

from ...views.text import number, percent
from .steps import PreparingStep

SHOWN_ROWS = 6


@dataclass(frozen=True)
class Trial:
    """Holds what an expression gives, or what is wrong with it."""

    verdict: Message
    is_wrong: bool = False
    # The part of the text that is wrong, if it is one part.
    place: Place | None = None
    notices: list[Message] = field(default_factory=list)
    # Some first rows: their numbers, the columns that the expression reads, and its result.
    names: list[str] = field(default_factory=list)
    rows: list[list[object]] = field(default_factory=list)


def try_step(prepared: Prepared, step: PreparingStep, is_kept: Flags | None) -> Trial:
    """Try a derived column or a condition. `is_kept` flags the rows that the filter keeps."""
    try:
        formula, notices = prepared.formula(step.text, step.setting != "derive", step.column)
    except ExpressionError as error:
        return Trial(error.problem, True, error.place)
    except DataError as error:
        return Trial(error.message, True)
    count = len(prepared.table)
    among = np.ones(count, bool) if is_kept is None or step.setting == "where" else is_kept
    columns = [prepared.source(source.name) for source in formula.sources]
    if step.setting == "derive":
        columns.insert(0, column_of(prepared.computed("=", formula), "="))
        verdict, is_wrong = _described(columns[0], among, formula), False
    else:
        total, among = int(among.sum()), among & prepared.holds(formula)
        met = int(among.sum())
        verdict = rows_met(step, met, total)
        is_wrong = not met or (step.setting == "test_where" and met == total)
    shown = np.flatnonzero(among)[:SHOWN_ROWS].tolist()
    rows = [[row + 1, *(_cell(column, row) for column in columns)] for row in shown]
    return Trial(verdict, is_wrong, None, notices, [column.name for column in columns], rows)


def rows_met(step: PreparingStep, met: int, total: int) -> Message:
    figures = {"count": met, "total": total, "share": percent(met / max(total, 1))}
    if step.setting == "where":
        return Message("Rows kept: {count:,} of {total:,} ({share}).", **figures)
    return Message("Test rows: {count:,} of {total:,} ({share}).", **figures)


def _cell(column: Column, row: int) -> str:
    return value_text(column.variable, float(column.values[row]), 6)


def _described(column: Column, among: Flags, formula: Formula) -> Message:
    variable, values = column.variable, column.values[among]
    known = values[~np.isnan(values)]
    blanks = len(values) - len(known)
    if not len(known):
        return Message("It is blank in every row.")
    if variable.is_categorical:
        count = np.count_nonzero(np.bincount(known.astype(np.intp)))
        return Message("Categories: {count:,}. Blanks: {blanks:,}.", count=count, blanks=blanks)
    low, high = (
        format_value(variable, end) if formula.tree.type == "date" else number(end)
        for end in (known.min(), known.max())
    )
    return Message("From {low} to {high}. Blanks: {blanks:,}.", low=low, high=high, blanks=blanks)
