"""What every edit does: find a node's rows, grow a branch on them, and put it in the model."""

from dataclasses import replace

import numpy as np

from ...arrays import Floats, Integers
from ...compiling import ensure_compiled
from ...progress import Progress
from ...workers import Workers
from .. import kernels
from ..describing.labels import carried_over
from ..growth.growing import Plan, grow
from ..growth.workspace import Workspace
from ..model import Model
from ..nodes.placement import place
from ..tree import Tree

NO_VARIABLES = np.empty(0, np.int64)
# A node's training rows, and its test rows if the tree has any.
NodeRows = tuple[Integers, Integers | None]


def open_workers(model: Model, progress: Progress | None) -> Workers:
    workers = Workers(model.settings.threads, progress)
    ensure_compiled(kernels.__name__, workers.progress)
    return workers


def node_rows(model: Model, node: int) -> NodeRows:
    """Find the node's training rows and test rows."""
    return model.rows_in(node, "train"), model.rows_in(node, "test") if model.shown.test else None


def grown_branch(
    model: Model,
    rows: NodeRows,
    plan: Plan,
    variables: Integers | None,
    planned_ids: Integers,
    workers: Workers,
) -> Tree:
    """Grow a plan on some rows. Nodes beyond it, or with the id -1, get new ids level by level."""
    train = model.dataset("train")
    growth = grow(Workspace(train, model.task, model.settings, workers, rows[0], variables), plan)
    ids = np.where(growth.planned >= 0, planned_ids[growth.planned], -1)
    fresh = np.flatnonzero(ids < 0)
    # Nobody sees the nodes within a chain, so its bands get the ids that follow each other.
    order = np.lexsort((growth.number[fresh], growth.shape.continues[fresh]))
    ids[fresh[order]] = model.next_id + np.arange(len(fresh))
    branch = replace(Tree.of_growth(growth, model.task, train), ids=ids)
    if model.shown.smoothed is not None:
        branch = branch.with_smoothed(_still_smoothed(model.shown, branch), growth.placement, train)
    if rows[1] is None:
        return branch
    test = model.dataset("test")
    return branch.tested(place(branch, test, rows[1]), test)


def _still_smoothed(tree: Tree, branch: Tree) -> Floats:
    """Give the smoothed values of the nodes that keep both their ids and their rows."""
    _, old, new = np.intersect1d(tree.ids, branch.ids, return_indices=True)
    was, now = tree.train[old], branch.train[new]
    is_same = (was.rows == now.rows) & np.isclose(was.mean, now.mean, 1e-9, 0)
    is_same &= np.isclose(was.counts, now.counts, 1e-9, 0).all(axis=1)
    smoothed = branch.smoothed_or_blank
    smoothed[new[is_same]] = tree.smoothed_or_blank[old[is_same]]
    return smoothed


def edited(model: Model, tree: Tree) -> Model:
    """Give the model this tree, in place of its full tree and its pruning sequence."""
    return replace(
        model,
        full=tree,
        sequence=None,
        step=None,
        held_out=None,
        optimisation=None,
        next_id=max(model.next_id, int(tree.ids.max()) + 1),
        is_edited=True,
        labels=carried_over(model.labels, model.full, tree),
        notices=(),
        saved_scored=None if model.data else model.scored_in(tree),
    )
