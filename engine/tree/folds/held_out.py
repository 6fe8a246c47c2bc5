"""Test costs by cross-validation: each fold's tree is pruned to match each step."""

from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from functools import cached_property, reduce

import numpy as np

from ...arrays import Array, Flags, Floats, Integers
from ...memory import room_for
from ...workers import Workers
from ..growth.growing import Plan
from ..growth.tiling import BRANCH_CELLS
from ..growth.workspace import Workspace
from ..learning import learn
from ..nodes.monotone import rate_bounds
from ..nodes.placement import place
from ..nodes.profiles import Profiles
from ..nodes.tallies import Tally, tally
from ..optimising.optimiser import Optimiser
from ..optimising.standing import Budget, RowPredictions, Standing, decided, row_profiles
from ..optimising.teacher import Teacher, train_teacher
from ..pruning.sequence import PruningSequence, held_out_sums, leaf_steps, weakest_links
from ..pruning.uncertainty import HeldRows, with_test_costs
from ..settings import Settings
from ..task import Task
from ..training.dataset import Dataset
from ..training.examples import category_codes
from ..training.sampling import assign_folds, default_sampling
from ..tree import Tree
from .running import run_folds


@dataclass(frozen=True, eq=False)
class HeldOut:
    """Those nodes of the fold trees that get held-out rows and are a leaf at some step."""

    # A node is a leaf from its first step up to, but not at, its stop step.
    first_step: Integers
    stop_step: Integers
    prediction: Array
    probabilities: Floats
    train: Tally
    test: Tally

    @staticmethod
    def join(parts: Sequence["HeldOut"]) -> "HeldOut":
        return HeldOut(
            np.concatenate([part.first_step for part in parts]),
            np.concatenate([part.stop_step for part in parts]),
            np.concatenate([part.prediction for part in parts]),
            np.concatenate([part.probabilities for part in parts]),
            Tally.join([part.train for part in parts]),
            Tally.join([part.test for part in parts]),
        )

    def outcomes(self, nodes: Integers) -> tuple[Array, Floats]:
        return self.prediction[nodes], self.probabilities[nodes]

    def profiles(self, task: Task, step: int) -> Profiles:
        at = (self.first_step <= step) & (step < self.stop_step)
        prediction, probabilities = self.prediction[at], self.probabilities[at]
        return Profiles(
            task, task.classes, None, prediction, probabilities, self.train[at], self.test[at]
        )


@dataclass(frozen=True)
class Folding:
    """Grows the tree of any fold."""

    data: Dataset
    task: Task
    settings: Settings
    # The model's full tree, if it was edited by hand.
    edited: Tree | None
    # Its budget, if it was optimised.
    budget: Budget | None
    alpha: Floats
    fold_of_row: Integers
    # All rows, sorted once. It stays on this machine, so elsewhere a fold sorts its own.
    space: Workspace | None

    @staticmethod
    def of(
        space: Workspace, edited: Tree | None, budget: Budget | None, alpha: Floats
    ) -> "Folding":
        data, settings = space.data, space.settings
        assert settings.cv is not None
        target = data.target_variable
        folds = assign_folds(
            target, data.target, settings.cv, default_sampling(target), settings.seed, data.groups
        )
        return Folding(data, space.task, settings, edited, budget, alpha, folds, space)

    @property
    def room(self) -> int:
        """Count the folds that may run side by side."""
        # A small fold is mostly Python, and threads would only wait for each other.
        if self.data.values.size < BRANCH_CELLS and not self.budget:
            return 1
        return room_for(len(self.data), len(self.data.variables), copies=3, copies_each=1)

    def grow(self, fold: int, workers: Workers) -> tuple[Tree, Integers, Dataset, Teacher | None]:
        """Give the fold's tree, the step at which each node collapses, and the held-out rows.

        An optimised tree also has a teacher, which sees the fold's training rows alone.
        """
        is_held_out = self.fold_of_row == fold
        held, kept = np.flatnonzero(is_held_out), np.flatnonzero(~is_held_out)
        task = self.task.on_rows(self.data.totals(kept), self.settings)
        if self.space:
            space = self.space.without(held, task, workers)
        else:
            space = Workspace(self.data, task, self.settings, workers, kept)
        plan = _plan_repeating(self.edited) if self.edited else Plan.from_scratch()
        if self.edited and task.monotone:
            placement = place(plan.shape, self.data, kept, self.settings.seed)
            sums = tally(plan.shape, placement, self.data)
            plan = replace(plan, bounds=rate_bounds(plan.shape, sums, task))
        (tree, own), teacher = learn(space, plan), None
        if self.budget:
            train = self.data.take(kept)
            teacher = train_teacher(train, self.settings.seed, workers)
            tree = tree.pruned(own.collapse <= own.step_within(self.budget.leaves))
            optimiser = Optimiser(train, teacher, self.settings, workers)
            tree = optimiser.branch(tree, 0, np.arange(len(train)), self.budget)
            own = weakest_links(tree, self.settings.pruning_measure, workers)
        own_steps = own.alpha.searchsorted(self._typical_alphas * (1 + 1e-10), "right") - 1
        if self.edited:
            # An edited tree was mostly pruned before, so at alpha 0 a fold's would be far larger.
            own_steps = own_steps.clip(np.argmax(own.leaves <= len(self.edited.leaves)))
        return tree, np.searchsorted(own_steps, own.collapse), self._as_new_rows(held), teacher

    @cached_property
    def _typical_alphas(self) -> Floats:
        """Give each step the geometric mean of its range of alphas."""
        return np.append(np.sqrt(self.alpha[:-1]) * np.sqrt(self.alpha[1:]), np.inf)

    @cached_property
    def _new_to_their_fold(self) -> dict[int, Flags]:
        """By variable, mark the rows whose category no other fold has, if there are any."""
        marks = {}
        for index, variable in enumerate(self.data.variables):
            if not variable.has_order:
                codes = category_codes(self.data.values[index], len(variable.categories))
                one_fold = np.zeros(len(variable.categories) + 1, np.int64)
                one_fold[codes] = self.fold_of_row
                in_others = np.bincount(codes, one_fold[codes] != self.fold_of_row)
                if (is_new := (in_others == 0)[codes]).any():
                    marks[index] = is_new
        return marks

    def _as_new_rows(self, held: Integers) -> Dataset:
        """Take the held-out rows. A category that is new to the fold's tree is blank."""
        data = self.data.take(held)
        for index, is_new in self._new_to_their_fold.items():
            data.values[index][is_new[held]] = np.nan
        return data

    def __call__(
        self, fold: int, workers: Workers
    ) -> tuple[HeldOut, Integers, Floats, RowPredictions | None]:
        """Give the fold's nodes, its rows by leaf, their sums, and what any teacher predicts."""
        tree, collapse, data, teacher = self.grow(fold, workers)
        placement, steps = place(tree, data), len(self.alpha)
        tree = tree.tested(placement, data)
        assert tree.test is not None
        first, stop = leaf_steps(tree, collapse, steps)
        at = np.flatnonzero((first < stop) & (placement.size > 0))
        return (
            HeldOut(first[at], stop[at], *tree.outcomes(at), tree.train[at], tree.test[at]),
            np.flatnonzero(self.fold_of_row == fold)[placement.rows],
            held_out_sums(
                tree, placement, data, self.settings.pruning_measure, collapse, steps, workers
            ),
            decided(teacher.predict(data, workers), tree.task) if teacher else None,
        )


def _plan_repeating(tree: Tree) -> Plan:
    """Plan how a fold regrows an edited tree.

    Every fold repeats the manual splits and those above them, and grows the rest itself.

    Below those, it goes no deeper than the edited tree does.
    """
    kept = np.flatnonzero(~tree.below(~tree.leads_to_manual))
    # In preorder, the nodes from one kept node up to the next are its own branch if it is a leaf.
    levels = np.maximum.reduceat(tree.split_depth, kept) - tree.split_depth[kept]
    return Plan(tree.part(kept), levels)


def cross_validated(
    sequence: PruningSequence, folding: Folding, workers: Workers, executor: Executor | None = None
) -> tuple[PruningSequence, HeldOut, Standing | None]:
    """Run the folds for the test costs and the held-out rows, and for any teachers' standing."""
    task, settings, ceiling = folding.task, folding.settings, None
    job = folding if executor is None else replace(folding, space=None)
    results = run_folds(job, settings.cv or 0, workers, folding.room, executor)
    groups, by_leaf, sums, taught = zip(*results, strict=True)
    if folding.budget:
        rows = folding.data.take(np.argsort(folding.fold_of_row, kind="stable"))
        outcomes = map(np.concatenate, zip(*taught, strict=True))
        ceiling = Standing.of(row_profiles(task, rows, *outcomes), settings.pruning_measure)
    nodes = HeldOut.join(groups)
    when = nodes.first_step, nodes.stop_step
    held = HeldRows(folding.data, np.concatenate(by_leaf), *when, nodes.test.rows, nodes.outcomes)
    sequence = with_test_costs(sequence, task, settings.pruning_measure, reduce(np.add, sums), held)
    return sequence, nodes, ceiling
