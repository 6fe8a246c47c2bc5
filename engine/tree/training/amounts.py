"""The columns that the measures and the profit of some settings need."""

from collections.abc import Sequence

import numpy as np

from ...data.names import Names
from ...data.preparing import Prepared
from ...data.values.columns import Column
from ...messages import DataError
from ..setting_kinds import LARGEST_NUMBER, Amount
from ..settings import Settings


def amount_names(columns: Sequence[str], settings: Settings) -> list[str]:
    """Find the amounts among these names. One that is not there is an error."""
    names = Names(columns)
    found = names.all_matching(settings.measure)
    if settings.profit:
        texts = [*(text for _, text in settings.profit), settings.spend or "0"]
        # The profit's standard error needs the squares of the weights.
        wanted = [*(Amount.of(text).column for text in texts), settings.weights]
        found += map(names.one, filter(None, wanted))
    return list(dict.fromkeys(found))


def amount_columns(prepared: Prepared, settings: Settings) -> tuple[Column, ...]:
    """Read the amounts of a training table as numbers, whatever their roles."""
    names = amount_names(prepared.names, settings)
    return tuple(check_amount(prepared.numbers(name)) for name in names)


def check_amount(column: Column) -> Column:
    """Give the column back, if it can be totalled."""
    if column.variable.kind == "date":
        raise DataError("{name} holds dates, which cannot be totalled.", name=column.name)
    if (np.abs(column.values) > LARGEST_NUMBER).any():
        raise DataError(
            "The numbers in {name} are too large or too small to compute with. Rescale them.",
            name=column.name,
        )
    return column
