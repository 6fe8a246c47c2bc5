"""The costs, the priors and the class of interest that the user has set."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any

from treewright.engine.messages import DataError


@dataclass
class ClassParameters:
    """Holds what the user typed for one target. A cost that is not here is 1."""

    costs: dict[tuple[str, str], float] = field(default_factory=dict)
    priors: dict[str, float] = field(default_factory=dict)
    # The class of interest, unless it is the rarest.
    chosen: str | None = None

    def class_of_interest(self, classes: Sequence[str], totals: Sequence[float]) -> str:
        """Give the chosen class, or else the rarest of those that have rows."""
        if self.chosen and self.chosen in classes:
            return self.chosen
        return min(zip(classes, totals, strict=True), key=lambda pair: pair[1] or math.inf)[0]

    def as_settings(self, classes: Collection[str], priors_kind: str) -> dict[str, Any]:
        """Give the keywords of Settings, for those of the classes that the target has now."""
        known, costs = set(classes), self.costs.items()
        cost = tuple((*pair, value) for pair, value in costs if value != 1 and {*pair} <= known)
        both = {"cost": cost, "class_of_interest": self.chosen if self.chosen in known else None}
        if priors_kind != "own":
            return {**both, "priors": priors_kind}
        prior = tuple(item for item in self.priors.items() if item[0] in known)
        if not prior:
            raise DataError("Type the priors in the Class parameters tab.")
        return {**both, "prior": prior}
