"""How much each variable matters to a tree."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..data.variables import Variable
from ..messages import Message, ModelError
from ..progress import Progress
from ..tree.completing.testing import folding_of
from ..tree.editing.branches import open_workers
from ..tree.folds.running import run_folds
from ..tree.growth.workspace import Workspace
from ..tree.model import Model
from ..tree.nodes.placement import locate, used_variables
from ..tree.nodes.profiles import class_factors, class_losses
from ..tree.training.dataset import Dataset
from ..tree.tree import Tree
from ..workers import Workers

SHUFFLES = 5


@dataclass(frozen=True)
class Importance:
    variable: Variable
    value: float
    # The value as a share of all the positive values.
    share: float
    # How many splits of the selected tree use the variable.
    splits: int
    # Among the shuffles, where the value comes from shuffling.
    deviation: float | None = None


def _ranked(model: Model, values: Floats, deviations: Floats | None = None) -> list[Importance]:
    tree, variables = model.shown, model.task.variables
    splits = np.bincount(
        tree.split_variable[~tree.is_leaf & ~tree.continues], minlength=len(variables)
    )
    total = values[values > 0].sum() or 1.0
    return [
        Importance(
            variables[index],
            float(values[index]),
            float(values[index] / total),
            int(splits[index]),
            None if deviations is None else float(deviations[index]),
        )
        for index in np.argsort(-values, kind="stable")
    ]


def split_importance(model: Model) -> list[Importance]:
    """Rank the variables by the sum of their improvements in the selected tree."""
    conditions = model.shown.conditions
    splits = conditions.records[conditions.firsts]
    values = np.bincount(splits["variable"], splits["score"], len(model.task.variables))
    return _ranked(model, values.astype(np.float64))


def permutation_importance(model: Model, progress: Progress | None = None) -> list[Importance]:
    """Measure how much the test cost rises when a variable is shuffled among the held-out rows.

    Under cross-validation, this grows the folds' trees again.
    """
    if not model.is_tested:
        raise ModelError("This tree has no test figures: it was built or edited without any.")
    with open_workers(model, progress) as workers:
        if model.held_out is None:
            test = model.dataset("test")
            rises = _rises(model, model.shown, test, test.totals(), workers)
        else:
            rises = _rises_in_folds(model, workers)
    return _ranked(model, rises.mean(axis=1), rises.std(axis=1, ddof=1))


def _rises_in_folds(model: Model, workers: Workers) -> Floats:
    assert model.sequence is not None
    space = Workspace(model.dataset("train"), model.task, model.settings, workers)
    folding = folding_of(model, space, model.sequence)

    def in_fold(fold: int, own: Workers) -> Floats:
        tree, collapse, held_out, _ = folding.grow(fold, own)
        pruned = tree.pruned(collapse <= (model.step or 0))
        return _rises(model, pruned, held_out, model.task.totals, own)

    rises: Floats = np.sum(
        run_folds(in_fold, model.settings.cv or 0, workers, folding.room), axis=0
    )
    return rises


def _rises(model: Model, tree: Tree, data: Dataset, totals: Floats, workers: Workers) -> Floats:
    """Measure the rise in cost by [variable, shuffle].

    `totals` weigh the classes of all held-out rows.
    """
    task, used = model.task, used_variables(tree)
    known = max(len(task.classes), 1)
    labels = np.zeros(len(data), np.intp) if task.is_regression else data.target.astype(np.intp)
    # Rows of a class that training lacked have no part in the cost.
    labels, is_known = np.minimum(labels, known - 1), labels < known
    weights = data.weights * class_factors(task, totals[:known])[labels] * is_known
    if not task.is_regression:
        losses = class_losses(
            task, tree.prediction, tree.probabilities, model.settings.pruning_measure
        )

    def cost(columns: list[Floats]) -> float:
        leaf = locate(tree, [task.variables[index] for index in used], columns, len(data), workers)
        if task.is_regression:
            return float(weights @ (data.target - tree.prediction[leaf]) ** 2)
        return float(weights @ losses[leaf, labels])

    columns = [data.values[index] for index in used]
    rises, before = np.zeros((len(task.variables), SHUFFLES)), cost(columns)
    generator = np.random.default_rng(model.settings.seed)
    for shuffle in range(SHUFFLES):
        order = generator.permutation(len(data))
        for place, index in enumerate(used):
            done = (shuffle + place / len(used)) / SHUFFLES
            workers.progress.report(Message("Shuffling variables"), done)
            shuffled = [*columns[:place], columns[place][order], *columns[place + 1 :]]
            rises[index, shuffle] = cost(shuffled) - before
    return rises
