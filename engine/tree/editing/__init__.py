"""Making one model from another. A model never changes, so every edit returns a new one.

by_hand      the edits that shape a tree: prune, expand, split and copy. They are listed below
optimising   the edit that optimises the tree, or one branch
history      undo, redo and stored trees
branches     what every edit does: find a node's rows, grow a branch on them and graft it
hand_splits  makes the branch for splits that a person chose
saved_rows   gives a saved model its rows again, or runs other rows through its splits
"""

from .by_hand import (
    copy_branch,
    expand_node,
    new_sequence,
    prune_node,
    pruned_by,
    rebuilt_without,
    reweigh,
    split_into_bands,
    split_into_groups,
    split_node,
)

__all__ = [
    "copy_branch",
    "expand_node",
    "new_sequence",
    "prune_node",
    "pruned_by",
    "rebuilt_without",
    "reweigh",
    "split_into_bands",
    "split_into_groups",
    "split_node",
]
