"""What a model notes of its training columns, by which new rows that do not fit are pointed out."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ...arrays import Floats
from ..names import Names
from ..table import Table
from ..values.columns import Column
from ..variables import Span, Variable
from .columns import namesakes

_SAMPLE = 1000
# This many rows are looked at before a whole column is.
GLANCE = 50
# The factor by which a number must miss the training values to be of another order.
_FAR = 10


def with_spans(table: Table, columns: Sequence[Column]) -> list[Column]:
    """Give each variable its span, and tell it whether its name has a namesake."""
    shared, names, noted = namesakes(table.names), Names(table.names), []
    for column in columns:
        variable, values = column.variable, column.values
        if variable.kind == "numeric":
            sample, notation = values[:: len(values) // _SAMPLE + 1], variable.notation
            # After this, only whole numbers are without a decimal mark.
            if not notation.decimal and np.count_nonzero(sample > np.floor(sample)):
                notation = replace(notation, decimal=".")
            variable = replace(variable, notation=notation, span=_span(values, sample))
        if column.name in shared:
            is_twin = names.has_twin(column.name)
            variable = replace(variable, has_namesake=True, needs_exact_name=is_twin)
        noted.append(Column(variable, column.values, column.notices))
    return noted


def _span(values: Floats, sample: Floats) -> Span | None:
    low, high = float(np.fmin.reduce(values)), float(np.fmax.reduce(values))
    if low != low:
        return None
    least = low
    if low <= 0:
        sizes = abs(sample)
        sizes = sizes[sizes > 0]
        least = float(sizes.min()) if len(sizes) else 0
    # Rounding must not take the largest float to infinity.
    return Span(*(float(f"{min(max(each, -1e308), 1e308):.3g}") for each in (low, high, least)))


def any_near(values: Floats, variable: Variable, has_percent: bool) -> bool:
    """Tell whether some number but zero is like those of training, in sign and order of size."""
    if (span := variable.span) is None:
        return True
    least, most = span.least / _FAR, max(-span.low, span.high) * _FAR
    if "%" in variable.notation.units and not has_percent and span.high > 2:
        # Shares such as 0.12 lie among the percentages, and are a hundred times too small.
        least = 1

    def are_near(part: Any) -> Any:
        sizes = part if span.low >= 0 else abs(part)
        return (sizes > least) & (sizes <= most)

    # Nearly always, the first rows settle it. One float is far quicker to judge than an array.
    return any(map(are_near, values[:GLANCE].tolist())) or (
        len(values) > GLANCE and bool(are_near(values).any())
    )
