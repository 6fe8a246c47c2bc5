"""Why a node is a leaf, and why a whole tree is no more than its root."""

import numpy as np

from ...messages import Message
from ..model import Model


def stopping_rule(model: Model, node: int) -> Message | None:
    """Name the rule that keeps a node of the selected tree from being searched, if one does."""
    tree, task, settings = model.shown, model.task, model.settings
    rows = int(tree.train.rows[node])
    if task.is_regression:
        is_pure = tree.train.squared_error[node] == 0
    else:
        is_pure = np.count_nonzero(tree.train.counts[node]) < 2
    if is_pure:
        return Message("It is pure: a split has nothing left to tell apart.")
    if task.classes and np.count_nonzero(tree.train.counts[node] * task.split_factors) < 2:
        return Message("A prior or cost of 0 leaves at most one of its classes that counts.")
    if rows < model.least_parent:
        return Message(
            "Its rows ({rows:,}) are fewer than the minimum parent size, {size:,}.",
            rows=rows,
            size=model.least_parent,
        )
    if tree.split_depth[node] >= settings.max_depth:
        return Message("It is at the greatest depth, {depth}.", depth=settings.max_depth)
    return None


def no_split_improves(model: Model) -> Message:
    if model.task.monotone:
        return Message(
            "No split improves it, keeps the tree monotone and leaves each side the minimum leaf "
            "size, {size:,}.",
            size=model.least_leaf,
        )
    return Message(
        "No split improves it and leaves each side the minimum leaf size, {size:,}.",
        size=model.least_leaf,
    )


def leaf_reason(model: Model, node: int) -> Message | None:
    """Say why a node of the selected tree is a leaf, or give None where it is not."""
    tree = model.shown
    if not tree.is_leaf[node]:
        return None
    if not model.full.is_leaf[model.full.index_of(int(tree.ids[node]))]:
        return Message("It was pruned: its branch is not worth its size at this step.")
    if rule := stopping_rule(model, node):
        return rule
    if model.optimisation or tree.is_smoothed[node]:
        return Message("The optimiser left it as a leaf: more leaves gain more elsewhere.")
    if model.is_edited:
        return Message("It was left as a leaf when the tree was edited.")
    return no_split_improves(model)


def root_notices(model: Model) -> list[Message]:
    sequence = model.sequence
    if model.optimisation:
        return []
    if len(model.full) == 1:
        return [Message("The root was not split. {reason}", reason=leaf_reason(model, 0))]
    if sequence is not None and sequence.leaves[0] == 1:
        return [
            Message(
                "Pruning leaves the root alone, because under these priors and costs no split "
                "changes the predicted class. Try pruning by Brier score, or a higher cost for "
                "the rarer class."
            )
        ]
    choices = sequence.choices if sequence else {}
    if model.leaves == 1 and model.step == choices.get(str(model.settings.select), -1):
        return [
            Message(
                "The root alone was selected, because no larger tree did clearly better on "
                "held-out rows. Try showing the best tree (--select best), look-ahead, or other "
                "variables."
            )
        ]
    return []


def stopped_by_depth(model: Model) -> bool:
    """Tell whether some leaf of the full tree would have been searched but for its depth."""
    tree, settings = model.full, model.settings
    deepest = tree.train[np.flatnonzero(tree.split_depth >= settings.max_depth)]
    is_impure = (deepest.squared_error > 0) | (np.count_nonzero(deepest.counts, axis=1) > 1)
    return bool((is_impure & (deepest.rows >= model.least_parent)).any())
