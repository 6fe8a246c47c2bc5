"""The figures by which an optimised tree is judged: the tree before it, and the teacher."""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ...arrays import Array, Floats
from ..describing.verdict import Verdict, verdict_on
from ..nodes.profiles import Profiles
from ..nodes.tallies import tally_rows
from ..settings import PruneBy
from ..task import Task, ratio
from ..training.dataset import Dataset

# Each row's class or value, and its probabilities by [row, class].
RowPredictions = tuple[Array, Floats]


class Budget(NamedTuple):
    """This is the most leaves that a tree may have, and whether held-out rows chose the number."""

    leaves: int
    was_chosen: bool = False


@dataclass(frozen=True)
class Standing:
    """This says how well a tree or the teacher predicts some rows."""

    # In the measure that prunes.
    cost: float
    verdict: Verdict

    @staticmethod
    def of(profiles: Profiles, measure: PruneBy) -> "Standing":
        return Standing(profiles.cost(measure), verdict_on(profiles))

    def to_dict(self) -> dict[str, float | None]:
        figures = {"cost": self.cost, **vars(self.verdict)}
        return {name: None if math.isnan(value) else value for name, value in figures.items()}


@dataclass(frozen=True)
class Optimisation:
    """This is what a model knows of its optimising, until it is edited."""

    budget: Budget
    # The tree that it replaced, on the test or held-out rows or else on the training rows.
    leaves_before: int
    before: Standing
    # The teacher on the test or held-out rows, if there are any.
    ceiling: Standing | None = None

    def to_dict(self) -> dict[str, Any]:
        """Give the form that `build --json` prints and the model file holds."""
        ceiling = self.ceiling and self.ceiling.to_dict()
        budget, before = self.budget._asdict(), self.before.to_dict()
        return vars(self) | {"budget": budget, "before": before, "ceiling": ceiling}


def decided(predictions: Floats, task: Task) -> RowPredictions:
    """Turn a teacher's predictions into a class or value, and probabilities under the priors."""
    if task.is_regression:
        return predictions[0], np.empty((predictions.shape[1], 0))
    masses = predictions.T * task.factors
    probabilities = ratio(masses, masses.sum(axis=1, keepdims=True))
    expected = task.expected_costs(probabilities)
    expected[:, task.totals == 0] = np.inf
    return expected.argmin(axis=1), probabilities


def row_profiles(task: Task, data: Dataset, prediction: Array, probabilities: Floats) -> Profiles:
    """Set each row's own prediction beside its target."""
    observed = tally_rows(data.target, data.weights, prediction, data.class_count)
    classes = data.target_variable.categories
    return Profiles(task, classes, None, prediction, probabilities, observed, observed)
