"""Optimising a finished model, as an edit of its tree or of one branch."""

from dataclasses import replace

import numpy as np

from ...arrays import Integers
from ...checks import check_whole_number
from ...data.table import listing
from ...messages import Message
from ...progress import Progress
from ..completing.optimised import optimised_model, optimiser_of, optimising_notices, record_of
from ..describing.labels import carried_over
from ..model import Model
from ..nodes.placement import place
from ..optimising.limits import hand_nodes
from ..optimising.standing import Budget
from ..tree import Tree
from .branches import edited, node_rows, open_workers
from .by_hand import new_sequence


def optimise(
    model: Model,
    node_id: int | None = None,
    *,
    leaves: int | None = None,
    progress: Progress | None = None,
) -> Model:
    """Replace the selected tree, or a node's branch, by a better one with no more leaves.

    `leaves` allows another number. Splits made by hand stay, and so do those above them. The other
    nodes are new, and take the lowest ids that are free.
    """
    tree = model.shown
    node = 0 if node_id is None else tree.visible_index(node_id)
    old = tree.branch(node)
    budget = Budget(len(old.leaves), model.test_rows_chose_size)
    if leaves is not None:
        check_whole_number("leaves", leaves, 1, 2**31 - 1)
        budget = Budget(int(leaves))
    if not node and model.settings.cv and not model.is_tested:
        # An edited tree has no held-out figures yet, and the result is to be compared with those.
        model = new_sequence(model, progress).at_step(None)
    with open_workers(model, progress) as workers:
        if not node:
            result = optimised_model(model, budget, workers)
            new = replace(result.full, ids=_lasting_ids(result.full, old, model.next_id))
            labels = carried_over(model.labels, model.full, new)
            return _finished(replace(result, full=new, labels=labels), model)
        train_rows, test_rows = node_rows(model, node)
        optimiser = optimiser_of(model, workers)
        branch = optimiser.branch(tree, node, train_rows, budget)
        # As after any edit, the folds no longer fit, so without test rows the training rows judge.
        record = record_of(replace(model, held_out=None), optimiser, budget)
    branch = replace(branch, ids=_lasting_ids(branch, old, model.next_id))
    if test_rows is not None:
        test = model.dataset("test")
        branch = branch.tested(place(branch, test, test_rows), test)
    result = replace(edited(model, tree.grafted(node, branch)), optimisation=record)
    result = replace(result, notices=tuple(optimising_notices(model, result, optimiser)))
    return _finished(result, model)


def _finished(result: Model, before: Model) -> Model:
    """Give the new nodes the lowest ids that are free, and say which labels were lost.

    Until the labels are carried over, those nodes need ids that the earlier tree never had.
    """
    ids = result.full.ids.copy()
    is_new = ids >= before.next_id
    free = np.setdiff1d(np.arange(1, len(ids) + 1), ids[~is_new])
    ids[is_new] = free[ids[is_new].argsort().argsort()]
    notices = list(result.notices)
    if lost := [each for each in before.shown_labels if each not in result.labels]:
        names = (before.labels[each].name or str(each) for each in sorted(lost))
        notices.append(
            Message(
                "Optimising replaced these nodes, so their names, decisions and notes are gone: "
                "{nodes}.",
                nodes=listing(names, 8),
            )
        )
    tree = replace(result.full, ids=ids)
    return replace(result, full=tree, next_id=int(ids.max()) + 1, notices=tuple(notices))


def _lasting_ids(new: Tree, old: Tree, next_id: int) -> Integers:
    """Give the hand nodes their old ids, and all the others fresh ones, level by level."""
    ids = np.full(len(new), -1)
    ids[hand_nodes(new)] = old.ids[hand_nodes(old)]
    fresh = np.flatnonzero(ids < 0)
    ids[fresh[np.argsort(new.ids[fresh])]] = next_id + np.arange(len(fresh))
    return ids
