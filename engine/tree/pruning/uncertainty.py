"""The test costs of a pruning sequence, and how sure they are."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ...arrays import Array, Flags, Floats, Integers
from ..kernels.held_rows import move_rows
from ..nodes.profiles import class_factors, class_losses
from ..settings import PruneBy
from ..task import Task, ratio
from ..training.dataset import Dataset
from .sequence import PruningSequence


@dataclass(frozen=True, eq=False)
class HeldRows:
    """Held-out rows, and the nodes that they reach in one tree or in the trees of all folds."""

    data: Dataset
    # In the order of the leaves.
    rows: Array
    # For each node, in preorder: it is a leaf from its first step up to, but not at, its stop step.
    first_step: Integers
    stop_step: Integers
    size: Integers
    # It gives the predictions and the probabilities of some nodes.
    outcomes: Callable[[Integers], tuple[Array, Floats]]


def with_test_costs(
    sequence: PruningSequence, task: Task, measure: PruneBy, sums: Floats, held: HeldRows
) -> PruningSequence:
    """Give a sequence its test costs and their standard errors.

    `sums` come from `held_out_sums`. The cost weighs the mean loss of each class, so its variance
    weighs the means' variances.
    """
    weight, squared_weight, loss, cross, square = sums
    factors, mean = class_factors(task, weight[0]), ratio(loss, weight)
    losses = _Losses(held, task, measure, factors, len(sequence))
    if held.data.groups is None:
        scatter = square - 2 * mean * cross + mean**2 * squared_weight
        se = _root(scatter @ factors**2, square @ factors**2)
    else:
        se = losses.errors_by_group(mean)
    sequence = replace(sequence, test_cost=loss @ factors, se=se)
    return replace(sequence, gain_se=losses.error_of_gain(sequence.best or 0))


def _root(variances: Floats, squares: Floats) -> Floats:
    """Give the standard errors, and 0 where only rounding error is left of the summed squares."""
    return np.sqrt(np.where(variances > squares * 1e-12, variances, 0))


class _Losses:
    """Adds up what each group of held-out rows loses. Without groups, each row is one."""

    def __init__(
        self, held: HeldRows, task: Task, measure: PruneBy, factors: Floats, steps: int
    ) -> None:
        self.held, self.task, self.measure, self.steps = held, task, measure, steps
        data, rows = held.data, held.rows
        self.target, self.mass = data.target.take(rows), data.weights.take(rows)
        if task.is_regression:
            self.mass *= factors[0]
        else:
            # Classes that training lacked follow the others, and have no part in the cost.
            self.mass *= np.append(factors, 0).take(self.target.astype(np.intp), mode="clip")
            np.minimum(self.target, len(factors) - 1, out=self.target)
        groups = data.groups_of(rows)
        self.groups: Integers = np.arange(len(rows)) if groups is None else pd.factorize(groups)[0]
        self.count = int(self.groups.max()) + 1
        self.is_reached = (held.first_step < held.stop_step) & (held.size > 0)
        # The leaves of the first step hold each row once.
        own_rows = held.size * (self.is_reached & (held.first_step == 0))
        self.start = np.cumsum(own_rows) - own_rows

    def errors_by_group(self, means: Floats) -> Floats:
        """Work out each step's standard error, from its mean loss by [step, class]."""
        classes = means.shape[1]
        labels = np.zeros_like(self.groups) if self.task.is_regression else self.target.astype(int)
        masses = np.zeros((self.count, classes))
        np.add.at(masses, (self.groups, labels), self.mass)
        sums = self._move(self.is_reached, np.zeros(len(self.groups)), masses)
        expected = ((means @ (masses.T @ masses) - 2 * sums[:, 1:]) * means).sum(axis=1)
        return _root(sums[:, 0] + expected, sums[:, 0])

    def error_of_gain(self, step: int) -> float:
        """Work out the standard error of the difference in cost between a step and the last.

        It is taken around 0, as in McNemar's test, so what one row or group gains never exceeds it.
        """
        first, stop = self.held.first_step, self.held.stop_step
        losses, no_masses = np.zeros(len(self.groups)), np.empty((self.count, 0))
        self._move((first <= step) & (step < stop), losses, no_masses)
        sums = self._move(stop == self.steps, losses, no_masses)
        return float(np.sqrt(sums[-1, 0].clip(0)))

    def _move(self, is_chosen: Flags, losses: Floats, masses: Floats) -> Floats:
        """Move the rows to these nodes, and give the sums of `move_rows` as of each step."""
        held, task, nodes = self.held, self.task, np.flatnonzero(is_chosen & self.is_reached)
        nodes = nodes[np.argsort(held.first_step[nodes], kind="stable")]
        spans = np.column_stack([self.start[nodes], held.size[nodes], held.first_step[nodes]])
        prediction, probabilities = held.outcomes(nodes)
        if task.is_regression:
            outcomes = prediction[:, None]
        else:
            outcomes = class_losses(task, prediction, probabilities, self.measure)
        changes = np.zeros((self.steps, 1 + masses.shape[1]))
        move_rows(
            spans,
            np.ascontiguousarray(outcomes),
            task.is_regression,
            self.target,
            self.mass,
            self.groups,
            masses,
            losses,
            np.zeros(self.count),
            changes,
        )
        return np.cumsum(changes, axis=0)
