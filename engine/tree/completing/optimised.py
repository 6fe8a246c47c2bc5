"""Optimising the whole tree of a model, and testing the result as the model was tested."""

from concurrent.futures import Executor
from dataclasses import replace

import numpy as np

from ...messages import Message
from ...workers import Workers
from ..growth.workspace import Workspace
from ..model import Model
from ..optimising.optimiser import Optimiser
from ..optimising.standing import Budget, Optimisation, Standing, decided, row_profiles
from ..optimising.teacher import train_teacher
from ..pruning.sequence import weakest_links
from ..tree import Tree
from .reasons import root_notices
from .testing import with_sequence


def optimiser_of(model: Model, workers: Workers) -> Optimiser:
    """Train a teacher on the model's training rows."""
    train, settings = model.dataset("train"), model.settings
    return Optimiser(train, train_teacher(train, settings.seed, workers), settings, workers)


def budget_of(model: Model) -> Budget:
    """Allow a build as many leaves as its settings ask for, or as its greedy tree has."""
    if isinstance(select := model.settings.select, int):
        return Budget(select)
    return Budget(model.leaves, model.test_rows_chose_size)


def optimised_tree(model: Model, optimiser: Optimiser, budget: Budget) -> Tree:
    """Find a better tree than the selected one, and number its nodes level by level."""
    tree = optimiser.branch(model.shown, 0, np.arange(len(optimiser.data)), budget)
    return replace(tree, ids=tree.ids.argsort().argsort() + 1)


def optimised_model(
    model: Model, budget: Budget, workers: Workers, executor: Executor | None = None
) -> Model:
    """Optimise the selected tree. Under cross-validation, every fold repeats all of that."""
    settings, optimiser = model.settings, optimiser_of(model, workers)
    tree, record = optimised_tree(model, optimiser, budget), record_of(model, optimiser, budget)
    result = replace(model, full=tree, next_id=len(tree) + 1, optimisation=record)
    sequence = weakest_links(tree, settings.pruning_measure, workers)
    space = Workspace(optimiser.data, model.task, settings, workers) if settings.cv else None
    result = with_sequence(result, sequence, space, workers, executor)
    return replace(result, notices=tuple(optimising_notices(model, result, optimiser)))


def record_of(model: Model, optimiser: Optimiser, budget: Budget) -> Optimisation:
    """Note how the model stands before optimising, and how the teacher does on any test rows."""
    measure, ceiling = model.settings.pruning_measure, None
    before = Standing.of(model.profiles(model.judged_set), measure)
    if model.full.test:
        test = model.dataset("test")
        outcomes = decided(optimiser.teacher.predict(test, optimiser.workers), model.task)
        ceiling = Standing.of(row_profiles(model.task, test, *outcomes), measure)
    return Optimisation(budget, model.leaves, before, ceiling)


def optimising_notices(before: Model, after: Model, optimiser: Optimiser) -> list[Message]:
    """Say why optimising found nothing, or that it did not help."""
    if before.leaves == after.leaves == 1 and (reasons := root_notices(before)):
        return reasons
    if optimiser.teacher.knows_nothing:
        return [
            Message(
                "The optimiser found nothing: on rows that it had not seen, its teacher did not "
                "clearly beat a constant."
            )
        ]
    if before.test_cost is not None and (after.test_cost or 0) > before.test_cost * (1 + 1e-9):
        return [Message("On held-out rows, the tree did better before it was optimised.")]
    return []
