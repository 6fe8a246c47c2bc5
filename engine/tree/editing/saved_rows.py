"""Giving a saved model its rows again."""

from dataclasses import replace

import numpy as np

from ...data.match.encoding import with_categories
from ...data.table import Table, listing
from ...messages import DataError
from ...progress import Progress
from ...workers import Workers
from ..build import origin_of, task_for, tested_examples
from ..growth.growing import Plan
from ..model import Data, Model, SetName
from ..nodes.tallies import Tally
from ..training.dataset import Dataset
from ..training.examples import class_notices, examples_like, forget_unseen
from .branches import NO_VARIABLES, grown_branch, open_workers


def attach(
    model: Model, table: Table, test: Table | None = None, progress: Progress | None = None
) -> Model:
    """Give the model with the very rows that it was built on. Nothing is grown again."""
    with open_workers(model, progress) as workers:
        data = _data(model, table, test, workers)
    full = replace(model.full, task=replace(model.task, variables=data.train.variables))
    model = replace(model, full=full, data=data, origin=table.origin, test_origin=origin_of(test))
    tree = model.shown
    if not (
        _fits(model, "train", data.train, tree.train) and _fits(model, "test", data.test, tree.test)
    ):
        raise DataError("These are not the rows that the tree was built on.")
    return model


def _fits(model: Model, set_name: SetName, data: Dataset | None, tally: Tally | None) -> bool:
    """Tell whether these rows reach the leaves as they did.

    The same file can give other rows or values, since the reader improves.
    """
    if data is None or tally is None:
        return data is None and tally is None
    totals, expected = data.totals(), tally.counts[0] if data.class_count else tally.weight[:1]
    if len(totals) != len(expected) or not np.allclose(totals, expected):
        return False
    if not data.class_count:
        mean = np.average(data.target, weights=data.weights)
        # Format 1 has the mean of a float32's exact values, which differ in the eighth digit.
        if abs(mean - tally.mean[0]) > 1e-7 * abs(data.target).max():
            return False
    return np.array_equal(model.placement(set_name).size, tally.rows)


def rerun(
    model: Model, table: Table, test: Table | None = None, progress: Progress | None = None
) -> Model:
    """Send other rows through the selected tree's splits. Counts, priors and classes follow them.

    As after an edit, there is no pruning sequence until a new one is made.
    """
    with open_workers(model, progress) as workers:
        data, tree = _data(model, table, test, workers), model.shown
        known = len(model.task.classes)
        model = replace(
            model,
            full=replace(tree, task=task_for(data, model.settings), smoothed=None),
            sequence=None,
            step=None,
            labels=model.shown_labels,
            held_out=None,
            optimisation=None,
            # Cross-validation has to test a tree of this size, not what these rows would grow.
            # The old splits may also break a monotone constraint now.
            is_edited=model.is_edited or bool(model.settings.cv or model.task.monotone),
            new_classes=data.test.target_variable.categories[known:] if data.test else (),
            origin=table.origin,
            test_origin=origin_of(test),
            data=data,
            notices=tuple(class_notices(model.task.target, data.test)) if data.test else (),
        )
        rows = np.arange(len(data.train)), np.arange(len(data.test)) if data.test else None
        tree = grown_branch(model, rows, Plan.below(tree, 0), NO_VARIABLES, tree.ids, workers)
    return replace(model, full=tree)


def _data(model: Model, table: Table, test: Table | None, workers: Workers) -> Data:
    task, settings = model.task, model.settings
    # A model file leaves out the categories of the predictors that no split uses.
    unnamed = [at for at, v in enumerate(task.variables) if v.is_categorical and not v.categories]
    variables = list(task.variables)
    for at in unnamed:
        variables[at] = with_categories(table, variables[at])
    examples = examples_like(
        table, variables, task.target, model.weights, task.amounts, model.row_rules
    )
    is_new = examples.target_values >= (len(task.classes) or np.inf)
    if is_new.any():
        names = examples.target.variable.categories
        raise DataError(
            "The data has classes that the tree lacks: {classes}. Build a new tree.",
            classes=listing(
                [names[int(code)] for code in np.unique(examples.target_values[is_new])]
            ),
        )
    examples = replace(examples, target=replace(examples.target, variable=task.target))
    tests = tested_examples(examples, test, settings)
    if tests is None:
        examples, tests = examples.sampled(settings)
    others = [tests.dataset(workers)] if tests else []
    train, *tested = forget_unseen(examples.dataset(workers), others, unnamed)
    return Data(train, tested[0] if tested else None)
