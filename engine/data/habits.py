"""Noting what the training columns are like, so that new rows can be read as they were."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ..arrays import Floats
from .columns import Column
from .names import namesakes
from .ranges import decimals, sample_rows
from .table import Table
from .variables import Habits

_COLUMNS_AT_ONCE = 500


def with_habits(table: Table, predictors: Sequence[Column], target: Column) -> list[Column]:
    """The predictors and then the target, each knowing how the table had it."""
    columns, width, options = [*predictors, target], len(table.names), table.options
    positions = {name: at for at, name in enumerate(table.names)}
    # With an id among the columns, there is no telling which one a narrower file lacks.
    may_lack_target = positions[target.name] == width - 1 and len(columns) == width
    shared: dict[str, Any] = {
        "widths": (width, width - 1) if may_lack_target else (width,),
        "separator": options.separator,
        "decimal": options.decimal,
    }
    ordered = [column for column in columns if not column.variable.is_categorical]
    figures = dict(zip((column.name for column in ordered), _figures(ordered), strict=True))
    shared_names = namesakes(table.names)
    learned = []
    for column in columns:
        name = column.name
        habits = Habits(
            **shared | dict(column.notation) | figures.get(name, {}),
            position=positions[name],
            has_namesake=name in shared_names,
        )
        learned.append(replace(column, variable=replace(column.variable, habits=habits)))
    return learned


def _figures(columns: Sequence[Column]) -> Iterator[dict[str, Any]]:
    for start in range(0, len(columns), _COLUMNS_AT_ONCE):
        some = columns[start : start + _COLUMNS_AT_ONCE]
        rows = sample_rows(len(some[0].values))
        sampled = _summaries(np.array([column.values[rows] for column in some]))
        for column, figures in zip(some, sampled, strict=True):
            # A rate is rescaled where it lies outside, which no training row may ever do.
            is_rate = column.notation.get("is_percent")
            yield next(_summaries(column.values[None])) if is_rate else figures


def _summaries(values: Floats) -> Iterator[dict[str, Any]]:
    """From [column, row]."""
    sizes = np.sort(np.where(values == 0, np.nan, abs(values)), axis=1)
    counts = np.count_nonzero(sizes == sizes, axis=1)
    lows, highs = np.fmin.reduce(values, axis=1), np.fmax.reduce(values, axis=1)
    middles = sizes[np.arange(len(sizes)), counts // 2]
    figures = np.column_stack([lows, highs, sizes[:, 0], middles]).tolist()
    for count, places, four in zip(counts, decimals(values).tolist(), figures, strict=True):
        # Rounded, so that the model file shows no row's value.
        low, high, least, middle = (float(f"{figure:.3g}") for figure in four)
        yield {"span": (low, high), "sizes": (least, middle), "decimals": places} if count else {}
