"""Shaping a tree by hand. Each edit takes a node's id, acts on the selected tree, and returns
a new model, which has no pruning sequence until `new_sequence` makes one."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from ...checks import check_whole_number
from ...data.names import Names
from ...messages import DataError, Message, ModelError, SettingsError
from ...progress import Progress
from ..bands.chain import Bands, Blanks
from ..build import fit_data, task_for
from ..completing.reasons import no_split_improves, root_notices, stopping_rule
from ..completing.testing import with_sequence
from ..describing.traps import find_leaks, leak_notices
from ..growth.growing import Plan
from ..growth.workspace import Workspace
from ..model import Data, Model
from ..nodes.shape import Shape
from ..nodes.splits import Split
from ..pruning.sequence import weakest_links
from ..settings import DEPTH_LIMIT
from ..training.dataset import Dataset
from ..tree import Tree
from .branches import NO_VARIABLES, edited, grown_branch, node_rows, open_workers
from .hand_splits import refitted, split_branch, with_hand_branch, with_old_branches

WEIGHING = ("priors", "prior", "cost", "class", "class_of_interest")


def prune_node(model: Model, node_id: int) -> Model:
    """Make the node a leaf. Pruning the root starts a tree from scratch."""
    tree = model.shown
    node = tree.visible_index(node_id)
    if tree.is_leaf[node]:
        raise ModelError("Node {node} is already a leaf.", node=node_id)
    return edited(model, tree.pruned(np.arange(len(tree)) == node))


def expand_node(
    model: Model, node_id: int, levels: int | None = None, progress: Progress | None = None
) -> Model:
    """Grow that many levels below each leaf of the node's branch, or as far as the settings let."""
    levels = DEPTH_LIMIT if levels is None else levels
    check_whole_number("levels", levels, 1, DEPTH_LIMIT)
    tree = model.shown
    node = tree.visible_index(node_id)
    old = tree.branch(node)
    with open_workers(model, progress) as workers:
        span = slice(node, tree.end[node])
        bounds = tree.rate_bounds[span] if tree.task.monotone else None
        room = np.minimum(levels, DEPTH_LIMIT - tree.depth[span])
        plan = Plan(old, room, int(tree.split_depth[node]), bounds)
        branch = grown_branch(model, node_rows(model, node), plan, None, old.ids, workers)
    if len(branch) == len(old):
        reason = Message("None of the leaves below it can be split.")
        if len(old) == 1:
            reason = stopping_rule(model, node) or no_split_improves(model)
        raise ModelError("Node {node} cannot grow. {reason}", node=node_id, reason=reason)
    return edited(model, tree.grafted(node, branch))


def split_node(
    model: Model,
    node_id: int,
    split: Split | Bands,
    progress: Progress | None = None,
    *,
    keep_branch: bool = False,
) -> Model:
    """Give the node this split. Its children are leaves, or keep the branches of the old ones."""
    node = model.shown.visible_index(node_id)
    with open_workers(model, progress) as workers:
        rows = node_rows(model, node)
        branch = split_branch(model, node, rows, split, workers)
        if keep_branch and not model.shown.is_leaf[node]:
            branch = with_old_branches(model, node, rows, branch, workers)
    return with_hand_branch(model, node, branch)


def split_into_bands(
    model: Model,
    node_id: int,
    name: str,
    cuts: Iterable[object],
    progress: Progress | None = None,
    *,
    blanks: Blanks = None,
    keep_branch: bool = False,
) -> Model:
    """Give the node one child for each band. A cut is the highest value of its band."""
    bands = Bands.by_cuts(model.task.variable(name), cuts, blanks)
    return split_node(model, node_id, bands, progress, keep_branch=keep_branch)


def split_into_groups(
    model: Model,
    node_id: int,
    name: str,
    groups: Iterable[Iterable[object]],
    progress: Progress | None = None,
    *,
    blanks: Blanks = None,
    keep_branch: bool = False,
) -> Model:
    """Give the node one child for each group of categories, and one more for any others."""
    bands = Bands.by_groups(model.task.variable(name), groups, blanks)
    return split_node(model, node_id, bands, progress, keep_branch=keep_branch)


def copy_branch(
    model: Model, node_id: int, progress: Progress | None = None, *, source: int | Tree
) -> Model:
    """Give the node the splits below the node with the id `source`, or those of a branch."""
    tree = model.shown
    node = tree.visible_index(node_id)
    copied = source if isinstance(source, Tree) else tree.branch(tree.visible_index(source))
    if len(copied) == 1:
        raise ModelError("Node {node} is a leaf, and has no branch.", node=int(copied.ids[0]))
    if copied.task.variables != model.task.variables:
        raise ModelError("That branch comes from a tree with other variables.")
    conditions = copied.conditions.compacted()
    conditions.records["is_manual"] = ~conditions.records["is_surrogate"]
    shape, ids = Shape(copied.end, conditions), np.full(len(copied), -1)
    with open_workers(model, progress) as workers:
        branch = refitted(model, node, node_rows(model, node), shape, ids, workers)
    if len(branch) == 1:
        raise ModelError("No split of that branch parts the rows of node {node}.", node=node_id)
    return with_hand_branch(model, node, branch)


def new_sequence(model: Model, progress: Progress | None = None) -> Model:
    """Prune the full tree anew, and select a subtree. Every step keeps the splits made by hand."""
    with open_workers(model, progress) as workers:
        train, settings = model.dataset("train"), model.settings
        space = Workspace(train, model.task, settings, workers) if settings.cv else None
        sequence = weakest_links(model.full, settings.pruning_measure, workers)
        model = replace(model, optimisation=None, notices=())
        renewed = with_sequence(model, sequence, space, workers)
    return renewed.select(settings.select if settings.select in ("auto", "1se") else "best")


def pruned_by(model: Model, measure: str, progress: Progress | None = None) -> Model:
    """Prune the same full tree anew, by `cost` or by `brier`."""
    return new_sequence(replace(model, settings=model.settings.updated(prune_by=measure)), progress)


def reweigh(model: Model, progress: Progress | None = None, **keywords: Any) -> Model:
    """Keep the selected tree's splits under other `priors` or `cost`, or another class of interest.

    Its classes, probabilities and improvements follow them.
    """
    if other := keywords.keys() - set(WEIGHING):
        raise SettingsError("Changing {name} takes a new tree.", name=min(other))
    settings, tree = model.settings.updated(**keywords), model.shown
    data = Data(model.dataset("train"), model.dataset("test") if tree.test else None)
    task = task_for(data, settings)
    if task.monotone and task.class_of_interest != model.task.class_of_interest:
        raise ModelError("The monotone constraints are about the present class of interest.")
    model = edited(replace(model, settings=settings), replace(tree, task=task))
    with open_workers(model, progress) as workers:
        plan, rows = Plan.below(tree, 0), node_rows(model, 0)
        return replace(model, full=grown_branch(model, rows, plan, NO_VARIABLES, tree.ids, workers))


def rebuilt_without(model: Model, name: str, progress: Progress | None = None) -> Model:
    """Build from scratch on the same rows and with the same settings, less one variable."""
    train, index, old = model.dataset("train"), model.task.index_of(name), model.settings
    if len(train.variables) == 1:
        raise ModelError("{name} is the only variable, so it cannot be left out.", name=name)

    def narrowed(rows: Dataset) -> Dataset:
        variables = rows.variables[:index] + rows.variables[index + 1 :]
        return replace(rows, variables=variables, values=np.delete(rows.values, index, axis=0))

    data = Data(narrowed(train), narrowed(model.dataset("test")) if model.full.test else None)
    # `use` outranks `ignore`, so its patterns are written out, without the name.
    names = Names([variable.name for variable in train.variables])
    use: list[str] = []
    for pattern in old.use:
        # A pattern may stand only for the target or the weights.
        with suppress(DataError):
            use += [used for used in names.matching(pattern) if used != name]
    monotone = [entry for entry in model.task.monotone if entry[0] != name]
    settings = old.updated(ignore=(*old.ignore, name), use=tuple(use), monotone=monotone)
    with open_workers(model, progress) as workers:
        rebuilt = fit_data(data, settings, workers)
        leaks = find_leaks(rebuilt.full, data.train, settings, workers)
    notices = *leak_notices(leaks, model.task.target.name), *rebuilt.notices, *root_notices(rebuilt)
    rebuilt = replace(rebuilt, weights=model.weights, row_rules=model.row_rules, leaks=leaks)
    return replace(rebuilt, origin=model.origin, test_origin=model.test_origin, notices=notices)
