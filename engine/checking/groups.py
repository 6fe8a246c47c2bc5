"""How large the groups of new rows are, for a model whose rows come in groups."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from ..arrays import Integers
from ..tree.training.row_rules import ALONE
from .rows import ScoredChunk

# The sum of n(n - 1) over groups of n rows: within each period, and under None among all rows.
Pairs = Mapping[int | None, float]


class GroupSizes:
    """Counts the rows of each group in each period."""

    def __init__(self) -> None:
        self._parts: list[pd.Series[int]] = []

    def add(self, batch: ScoredChunk, periods: Integers | None = None) -> None:
        if batch.groups is None:
            return
        rows = pd.DataFrame({"period": 0 if periods is None else periods, "group": batch.groups})
        is_counted = batch.groups != ALONE
        if batch.weights is not None:
            is_counted &= batch.weights > 0
        self._parts.append(rows[is_counted].value_counts(sort=False))

    def pairs(self) -> Pairs | None:
        """Count the pairs, unless the rows did not name their groups."""
        if not self._parts:
            return None
        parts = pd.concat(self._parts).astype(np.float64)
        sizes, whole = (parts.groupby(level=level).sum() for level in ([0, 1], 1))
        by_period = (sizes * (sizes - 1)).groupby(level=0).sum()
        return {
            None: float(whole @ (whole - 1)),
            **dict(zip(by_period.index, by_period, strict=True)),
        }
