"""Each variable's figures among the training or test rows, for the whole data or one node."""

import math
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..data.variables import Variable
from ..progress import Progress
from ..tree.editing.branches import open_workers
from ..tree.model import Model, SetName


@dataclass(frozen=True, eq=False)
class Statistics:
    """Counts are sums of weights. A figure that does not apply, or has no rows, is NaN."""

    variable: Variable
    # Whether it is the target, or the selected tree looks at it.
    is_used: bool
    known: float
    blank: float
    # The weight of each category.
    counts: Floats
    mean: float = math.nan
    # Divides by n - 1, with n the number of rows.
    deviation: float = math.nan
    minimum: float = math.nan
    maximum: float = math.nan


def variable_statistics(
    model: Model, set_name: SetName, node_id: int | None = None, progress: Progress | None = None
) -> list[Statistics]:
    """Summarise the target, then the predictors in their order."""
    data = model.dataset(set_name)
    used = {variable.name for variable in (data.target_variable, *model.needed_variables)}
    with open_workers(model, progress) as workers:
        node = 0 if node_id is None else model.shown.index_of(node_id)
        rows = model.rows_in(node, set_name) if node else slice(None)
        weights = data.weights[rows]
        columns = [
            (data.target_variable, data.target),
            *zip(data.variables, data.values, strict=True),
        ]
        return workers.map(
            lambda column: _figures(column[0], column[0].name in used, column[1][rows], weights),
            columns,
        )


def _figures(variable: Variable, is_used: bool, values: Floats, weights: Floats) -> Statistics:
    is_blank = np.isnan(values)
    blank = float(weights[is_blank].sum())
    if blank:
        values, weights = values[~is_blank], weights[~is_blank]
    known = float(weights.sum())
    if variable.is_categorical:
        counts = np.bincount(values.astype(np.intp), weights, len(variable.categories))
        return Statistics(variable, is_used, known, blank, counts.astype(np.float64))
    if not len(values):
        return Statistics(variable, is_used, known, blank, np.empty(0))
    with np.errstate(all="ignore"):
        mean = float(np.average(values, weights=weights))
        variance = np.average((values - mean) ** 2, weights=weights)
        deviation = float(np.sqrt(variance * len(values) / (len(values) - 1)))
    ends = float(values.min()), float(values.max())
    return Statistics(variable, is_used, known, blank, np.empty(0), mean, deviation, *ends)
