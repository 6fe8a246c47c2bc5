"""What an optimised tree has to keep: hand splits, size limits and monotone constraints."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Flags, Floats, Integers
from ..growth.bounds import split_directions
from ..nodes.shape import Shape
from ..settings import DEPTH_LIMIT, Settings
from ..tree import Tree


def hand_nodes(shape: Shape) -> Integers:
    """List the nodes down to the children of the last splits made by hand, or just the root."""
    return np.flatnonzero(~shape.below(~shape.leads_to_manual))


@dataclass(frozen=True)
class Limits:
    """These are the limits on the new splits of one branch."""

    # In real training rows.
    least_leaf: int
    least_parent: int
    # How many levels may lie below the branch's top.
    levels: int
    # For each variable, the way in which it may move the rate: 1, -1, or 0 for either.
    directions: Integers
    # Under monotone constraints: the lowest and the highest rate below each of the hand nodes.
    bounds: Floats | None

    @staticmethod
    def of(tree: Tree, node: int, settings: Settings) -> "Limits":
        """Gather the limits on the branch of a node."""
        rows, bounds = int(tree.train.rows[0]), None
        if tree.task.monotone:
            # The splits that will be replaced set no bounds.
            goes = ~tree.leads_to_manual
            goes[:node] = goes[tree.end[node] :] = False
            rest = tree.pruned(goes)
            bounds = rest.rate_bounds[node : rest.end[node]]
        levels = min(settings.max_depth - tree.split_depth[node], DEPTH_LIMIT - tree.depth[node])
        sizes = settings.least_leaf(rows), settings.least_parent(rows)
        return Limits(*sizes, int(levels), tree.task.directions, bounds)

    def are_large_enough(self, shape: Shape, rows: Floats | Integers) -> Flags:
        """Tell which splits keep the size limits, given the real rows of each node."""
        smaller = np.minimum(rows[shape.left], rows[shape.right])
        are_large: Flags = (rows >= self.least_parent) & (smaller >= self.least_leaf)
        return are_large

    def are_too_small(self, tree: Tree) -> Flags:
        """Mark the smaller child of each new split, if it has too few rows for a leaf."""
        rows, splits = tree.train.rows, np.flatnonzero(~tree.is_leaf & ~tree.leads_to_manual)
        left, right = tree.left[splits], tree.right[splits]
        smaller = np.where(rows[left] < rows[right], left, right)
        return np.isin(np.arange(len(tree)), smaller[rows[smaller] < self.least_leaf])

    def made_monotone(self, shape: Shape, rates: Floats, is_whole: bool = True) -> Floats:
        """Move the nodes' rates as far as it takes to keep every subtree monotone.

        A split on a constrained variable parts its node's bounds midway between its children, as in
        growing. A shape that is not the whole branch starts without bounds.
        """
        rates, bounds = rates.copy(), np.tile([-np.inf, np.inf], (len(shape), 1))
        if is_whole:
            bounds[hand_nodes(shape)] = self.bounds
        splits = shape.conditions.records[shape.conditions.firsts]
        for node, way in zip(shape.inner, split_directions(self.directions, splits), strict=True):
            if shape.leads_to_manual[node]:
                continue
            children = [node + 1, shape.right[node]][:: way or 1]
            bounds[children] = bounds[node]
            if way:
                middle = rates[children].clip(*bounds[node]).mean()
                bounds[children[0], 1] = bounds[children[1], 0] = middle
            rates[children] = rates[children].clip(*bounds[children].T)
        return rates
