"""The names, decisions and notes on a tree's nodes.

A node without a name or a decision of its own has that of its nearest ancestor with one.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from ...arrays import Array
from ..tree import Tree


@dataclass(frozen=True)
class Label:
    """What a node was given. An empty text means none."""

    name: str = ""
    decision: str = ""
    note: str = ""

    def __bool__(self) -> bool:
        return bool(self.name or self.decision or self.note)

    def to_dict(self) -> dict[str, str]:
        """Give the texts that it has, by name."""
        return {part: text for part, text in vars(self).items() if text}


# By the node's id. No label is empty.
Labels = Mapping[int, Label]


def inherited(labels: Labels, tree: Tree, part: str) -> Array:
    """Give each node of the tree its `name` or its `decision`, as an array of texts."""
    texts = np.full(len(tree), "", object)
    nodes = np.flatnonzero(np.isin(tree.ids, list(labels)))
    # In preorder a node comes after its ancestors, and so writes over them.
    spans = zip(nodes.tolist(), tree.end[nodes].tolist(), tree.ids[nodes].tolist(), strict=True)
    for node, end, node_id in spans:
        if text := getattr(labels[node_id], part):
            texts[node if end == node + 1 else slice(node, end)] = text
    return texts


def carried_over(labels: Labels, old: Tree, new: Tree) -> Labels:
    """Keep the labels of the nodes that are still there.

    A node that lost its branch takes the decision of that branch's leaves, if they all agreed.
    """
    if not labels or old is new:
        return labels
    ids = np.array(list(labels))
    kept = {node_id: labels[node_id] for node_id in ids[np.isin(ids, new.ids)].tolist()}
    if len(kept) == len(labels):
        return labels
    stays, decisions = np.isin(old.ids, new.ids), inherited(labels, old, "decision")
    cut = old.inner[stays[old.inner] & ~stays[old.inner + 1]]
    labelled_before = np.append(0, np.cumsum(np.isin(old.ids, ids)))
    for node in cut[labelled_before[old.end[cut]] > labelled_before[cut + 1]].tolist():
        branch, node_id = slice(node, old.end[node]), int(old.ids[node])
        below = decisions[branch][old.is_leaf[branch]]
        if below[0] != decisions[node] and (below == below[0]).all():
            kept[node_id] = replace(kept.get(node_id, Label()), decision=below[0])
    return kept
