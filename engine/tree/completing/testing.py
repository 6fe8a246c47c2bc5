"""Testing a model's pruning sequence, on its test rows or by cross-validation."""

from concurrent.futures import Executor
from dataclasses import replace

from ...workers import Workers
from ..folds.held_out import Folding, cross_validated
from ..growth.workspace import Workspace
from ..model import Model
from ..nodes.placement import place
from ..optimising.standing import Budget
from ..pruning.sequence import PruningSequence, held_out_sums, leaf_steps
from ..pruning.uncertainty import HeldRows, with_test_costs


def folding_of(model: Model, space: Workspace, sequence: PruningSequence) -> Folding:
    """Set up folds that repeat how the model's full tree was made. `space` holds all rows."""
    tree, budget = model.full, None
    if model.optimisation:
        budget = model.optimisation.budget
    elif tree.smoothed is not None:
        budget = Budget(len(tree.leaves))
    return Folding.of(space, tree if model.is_edited else None, budget, sequence.alpha)


def with_sequence(
    model: Model,
    sequence: PruningSequence,
    folds_space: Workspace | None,
    workers: Workers,
    executor: Executor | None = None,
) -> Model:
    """Give the model this pruning sequence of its full tree, tested as its settings say."""
    tree, measure, held_out = model.full, model.settings.pruning_measure, None
    if folds_space:
        folding = folding_of(model, folds_space, sequence)
        sequence, held_out, ceiling = cross_validated(sequence, folding, workers, executor)
        if model.optimisation:
            model = replace(model, optimisation=replace(model.optimisation, ceiling=ceiling))
    elif model.data and (test := model.data.test):
        placement = place(tree, test)
        workers.progress.check()
        tree, steps = tree.tested(placement, test), len(sequence)
        sums = held_out_sums(tree, placement, test, measure, sequence.collapse, steps, workers)
        when = leaf_steps(tree, sequence.collapse, steps)
        held = HeldRows(test, placement.rows, *when, placement.size, tree.outcomes)
        sequence = with_test_costs(sequence, tree.task, measure, sums, held)
    return replace(model, full=tree, sequence=sequence, step=None, held_out=held_out)
