"""The node and the variable that a split dialog is about, and the search for their best bands."""

import math
from dataclasses import dataclass

from treewright.engine.tree.bands.chain import Bands
from treewright.engine.tree.study import Goodness, NodeStudy

from ....widgets.window import Window
from ..state import TreeState

# The rate of a handful of rows is chance, so a proposed band needs this share or this many rows.
LEAST_SHARE, ENOUGH_ROWS = 0.05, 50


@dataclass(frozen=True)
class Subject:
    """Holds what every split dialog starts from."""

    window: Window
    state: TreeState
    study: NodeStudy
    # The variable, with its best split.
    best: Goodness
    blank_rows: int
    # Whether the branch below is to be kept, at first.
    keep_branch: bool

    def best_bands(self, count: int, monotone: bool | None, class_name: str | None) -> Bands:
        """Find the best bands, or fewer where so many do no better."""
        study, variable = self.study, self.best.variable
        # Two bands are the best single split, which only the minimum leaf limits.
        rows = int(study.model.shown.train.rows[study.node])
        least = min(math.ceil(rows * LEAST_SHARE), ENOUGH_ROWS) if count > 2 else 1
        if variable.has_order:
            cuts = study.best_bands(
                variable.name, count, monotone, class_name=class_name, min_rows=least
            )
            return Bands.by_cuts(variable, cuts)
        groups = study.best_groups(variable.name, count, class_name=class_name, min_rows=least)
        return Bands.by_groups(variable, groups)
