"""Groups of rows that share a prediction. Every measure of a tree is a function of these."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Array, Floats, Integers
from ..settings import PruneBy
from ..task import Task, ratio
from .tallies import Tally


@dataclass(frozen=True, eq=False)
class Roc:
    """A curve from (0, 0) to (1, 1), or NaN where the set lacks the class or has no other."""

    false_positive_rate: Floats
    true_positive_rate: Floats

    @staticmethod
    def of(chances: Floats, observed: Tally, label: int) -> "Roc":
        """Rank some groups of rows by the chance that they were given of one class."""
        # Leaves with equal shares get probabilities that differ in the last digit.
        rank = np.unique(-chances.round(13), return_inverse=True)[1]
        counts = observed.counts

        def rate(weights: Floats) -> Floats:
            running = np.append(0, np.cumsum(np.bincount(rank, weights)))
            shares: Floats = running / (running[-1] or np.nan)
            return shares

        return Roc(rate(np.delete(counts, label, axis=1).sum(axis=1)), rate(counts[:, label]))

    @property
    def auc(self) -> float:
        heights = (self.true_positive_rate[1:] + self.true_positive_rate[:-1]) / 2
        return float(np.diff(self.false_positive_rate) @ heights)


@dataclass(frozen=True, eq=False)
class Profiles:
    """A tree's leaves, or the leaves of all the fold trees of a cross-validation."""

    task: Task
    # The task's classes, then any that only the observed rows have.
    classes: tuple[str, ...]
    # None for fold trees, whose leaves are not nodes of the model.
    ids: Integers | None
    prediction: Array
    probabilities: Floats
    # The rows that made each prediction, and the rows that it is judged on.
    train: Tally
    observed: Tally

    def __getitem__(self, chosen: Integers) -> "Profiles":
        return Profiles(
            self.task,
            self.classes,
            None if self.ids is None else self.ids[chosen],
            self.prediction[chosen],
            self.probabilities[chosen],
            self.train[chosen],
            self.observed[chosen],
        )

    def cost(self, measure: PruneBy = "cost") -> float:
        """Work out the expected cost, the Brier score, or a numeric target's squared error."""
        if self.task.is_regression:
            return float(self.observed.squared_error.sum() / self.observed.weight.sum())
        counts = self.observed.counts[:, : len(self.task.classes)]
        losses = class_losses(self.task, self.prediction, self.probabilities, measure)
        return float((counts * losses).sum(axis=0) @ class_factors(self.task, counts.sum(axis=0)))

    def error(self) -> float:
        """Work out the plain share of wrong classes, whatever the priors and costs."""
        return self.observed.error(self.prediction)

    def roc(self, label: int) -> Roc:
        """Rank the rows by the probability that they were given for one class."""
        return Roc.of(self.probabilities[:, label], self.observed, label)

    def variance(self) -> float:
        """Work out the variance of a numeric target among the observed rows."""
        return self.observed.variance(self.prediction)


def class_losses(task: Task, prediction: Array, probabilities: Floats, measure: PruneBy) -> Floats:
    """Give what one row loses, by [node, its class]."""
    if measure == "cost":
        return task.costs.T[prediction]
    squares = (probabilities**2).sum(axis=1, keepdims=True)
    losses: Floats = (squares - probabilities**2) + (1 - probabilities) ** 2
    # Two classes have the same squared error, and the Brier score counts it once.
    return losses / 2 if len(task.classes) == 2 else losses


def class_factors(task: Task, totals: Floats) -> Floats:
    """Prior over weight. Classes absent from the rows are left out, and the rest rescaled."""
    priors = task.priors * (totals > 0)
    return ratio(priors, totals) / (priors.sum() or np.nan)
