"""A tree's nodes and splits, without any figures.

Nodes are in preorder, so a branch is a slice: node i's runs up to `end[i]`. Its left child is
i + 1, and its right child comes where the left child's branch ends.

A split into bands or groups is a chain of binary splits down the right side. Each but the first
`continues`. People see the chain as one node with several children, and never the nodes within it.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...arrays import Flags, Integers
from .conditions import Conditions


@dataclass(frozen=True, eq=False)
class Shape:
    """A shape is a tree's nodes and splits. Its arrays have an item for each node."""

    end: Integers
    # In node order.
    conditions: Conditions

    @staticmethod
    def single_leaf() -> "Shape":
        return Shape(np.ones(1, np.int64), Conditions.empty())

    def __len__(self) -> int:
        return len(self.end)

    @cached_property
    def is_leaf(self) -> Flags:
        is_leaf: Flags = self.end == np.arange(1, len(self) + 1)
        return is_leaf

    @cached_property
    def leaves(self) -> Integers:
        """List the leaves from left to right."""
        return np.flatnonzero(self.is_leaf)

    @cached_property
    def inner(self) -> Integers:
        return np.flatnonzero(~self.is_leaf)

    @cached_property
    def left(self) -> Integers:
        """Give each node's left child, or -1 at a leaf."""
        return np.where(self.is_leaf, -1, np.arange(1, len(self) + 1))

    @cached_property
    def right(self) -> Integers:
        return np.where(self.is_leaf, -1, self.end[self.left])

    @cached_property
    def parent(self) -> Integers:
        """Give each node's parent, or -1 at the root."""
        parent = np.full(len(self), -1)
        parent[self.left[self.inner]] = parent[self.right[self.inner]] = self.inner
        return parent

    @cached_property
    def depth(self) -> Integers:
        # Of the nodes before one, those whose branches have not ended are its ancestors.
        ended = np.cumsum(np.bincount(self.end, minlength=len(self) + 1))
        depth: Integers = np.arange(len(self)) - ended[:-1]
        return depth

    @cached_property
    def first_condition(self) -> Integers:
        """Find each node's split among the conditions. A leaf has -1."""
        first = np.full(len(self), -1)
        first[self.inner] = self.conditions.firsts
        return first

    @cached_property
    def split_variable(self) -> Integers:
        """Give each node's variable, as an index into the task's. A leaf has -1."""
        variable = np.full(len(self), -1)
        variable[self.inner] = self.conditions.records["variable"][self.conditions.firsts]
        return variable

    @cached_property
    def narrowed(self) -> "Shape":
        """Give the same splits, with the variables numbered among those that they use."""
        conditions = self.conditions.compacted()
        records = conditions.records
        records["variable"] = np.unique(records["variable"], return_inverse=True)[1]
        return Shape(self.end, conditions)

    @cached_property
    def is_manual(self) -> Flags:
        records = self.conditions.records
        is_manual = np.zeros(len(self), bool)
        is_manual[records["node"][records["is_manual"]]] = True
        return is_manual

    @cached_property
    def continues(self) -> Flags:
        """Mark the nodes within a chain, whose splits go on with their parent's."""
        records = self.conditions.records
        continues = np.zeros(len(self), bool)
        continues[records["node"][records["continues"]]] = True
        return continues

    @cached_property
    def split_depth(self) -> Integers:
        """Give the depth as people count it, with a chain as one split."""
        links = np.flatnonzero(self.continues)
        opened = np.bincount(links, minlength=len(self) + 1)
        closed = np.bincount(self.end[links], minlength=len(self) + 1)
        depth: Integers = self.depth - np.cumsum(opened - closed)[:-1]
        return depth

    def chain(self, node: int) -> list[int]:
        """List the nodes whose binary splits make up this node's split, starting with itself."""
        chain = [] if self.is_leaf[node] else [node]
        while chain and self.continues[self.right[chain[-1]]]:
            chain.append(int(self.right[chain[-1]]))
        return chain

    def children(self, node: int) -> list[int]:
        """List the children that people see, from left to right."""
        chain = self.chain(node)
        return [link + 1 for link in chain] + [int(self.right[link]) for link in chain[-1:]]

    def improvement(self, node: int) -> float:
        """Add up the improvements of the binary splits that make up a node's split."""
        return float(self.conditions.records["score"][self.first_condition[self.chain(node)]].sum())

    def head(self, node: int) -> int:
        """Return the first node of the chain that a node is in, or else the node itself."""
        while self.continues[node]:
            node = int(self.parent[node])
        return node

    @cached_property
    def leads_to_manual(self) -> Flags:
        """Mark the nodes that were split by hand, and those above them."""
        manual_before = np.append(0, np.cumsum(self.is_manual))
        leads: Flags = manual_before[self.end] > manual_before[:-1]
        return leads

    def path(self, node: int) -> list[int]:
        """List the nodes from the root down to this one."""
        path: list[int] = np.flatnonzero(self.end[: node + 1] > node).tolist()
        return path

    def below(self, tops: Flags) -> Flags:
        """Mark the descendants of the marked nodes."""
        marked = np.flatnonzero(tops)
        opened = np.bincount(marked + 1, minlength=len(self) + 1)
        closed = np.bincount(self.end[marked], minlength=len(self) + 1)
        inside: Flags = np.cumsum(opened - closed)[:-1] > 0
        return inside

    def part(self, nodes: Integers) -> "Shape":
        """Make the tree of these nodes, in which each keeps both of its children or neither."""
        end = np.searchsorted(nodes, self.end[nodes])
        places = np.arange(len(nodes))
        new_node = np.full(len(self), -1)
        new_node[nodes] = np.where(end > places + 1, places, -1)
        return Shape(end, self.conditions.renumbered(new_node).compacted())

    def contracted(self, is_reached: Flags) -> tuple[Integers, "Shape"]:
        """Take out the nodes that no row reaches, and the splits above them.

        Return the nodes that stay, and their tree.
        """
        parts_rows = is_reached[self.left] & is_reached[self.right]
        kept = np.flatnonzero(is_reached & (self.is_leaf | parts_rows))
        shape = self.part(kept)
        records = shape.conditions.records
        for index in np.flatnonzero(records["continues"]).tolist():
            # A link becomes the head of its chain once all the links before it are gone.
            link = records["node"][index]
            heads = self.head(kept[link]), self.head(kept[shape.parent[link]])
            records["continues"][index] = link > 0 and heads[0] == heads[1]
        return kept, shape

    def with_branch(self, node: int, branch: "Shape") -> "Shape":
        stop = int(self.end[node])
        growth = len(branch) - (stop - node)
        end = np.where(self.end >= stop, self.end + growth, self.end)
        new_node = np.arange(len(self))
        new_node[node:stop] = -1
        new_node[stop:] += growth
        both = Conditions.join(
            [
                self.conditions.renumbered(new_node),
                branch.conditions.renumbered(np.arange(len(branch)) + node),
            ]
        )
        return Shape(
            np.concatenate([end[:node], branch.end + node, end[stop:]]),
            both.renumbered(np.arange(len(self) + growth)).compacted(),
        )
