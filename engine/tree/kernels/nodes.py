"""Passes over the nodes of a finished tree, which are in preorder."""

import numpy as np

from ...arrays import Array, Floats, Integers
from ...compiling import kernel, subroutine


@kernel
def lay_out(left_child: Integers, place: Integers, size: Integers) -> None:
    """Find each node's place in preorder and its branch's size, from nodes numbered by level."""
    for node in range(len(left_child) - 1, -1, -1):
        left = left_child[node]
        size[node] = 1 if left < 0 else 1 + size[left] + size[left + 1]
    place[0] = 0
    for node in range(len(left_child)):
        left = left_child[node]
        if left >= 0:
            place[left], place[left + 1] = place[node] + 1, place[node] + 1 + size[left]


@kernel
def count_classes(
    end: Integers,
    rows: Array,
    start: Integers,
    size: Integers,
    target: Floats,
    weights: Floats,
    counts: Floats,
) -> None:
    """Sum the weights by node and class. The rows are in the order of the leaves."""
    for node in range(len(end) - 1, -1, -1):
        if end[node] == node + 1:
            for row in rows[start[node] : start[node] + size[node]]:
                counts[node, np.uint32(target[row])] += weights[row]
        else:
            for label in range(counts.shape[1]):
                counts[node, label] = counts[node + 1, label] + counts[end[node + 1], label]


@kernel
def sum_distances(
    end: Integers,
    rows: Array,
    start: Integers,
    size: Integers,
    target: Floats,
    weights: Floats,
    sums: Floats,
) -> None:
    """Note each node's first target, its weight, and its rows' weighted distance from that target.

    Measured from one of its own values, a pure node's mean is exactly that value.
    """
    anchor, weight, distance = sums[0], sums[1], sums[2]
    for node in range(len(end) - 1, -1, -1):
        anchor[node] = target[rows[start[node]]] if size[node] else 0.0
        weight[node] = distance[node] = 0.0
        if end[node] == node + 1:
            for row in rows[start[node] : start[node] + size[node]]:
                weight[node] += weights[row]
                distance[node] += weights[row] * (target[row] - anchor[node])
        else:
            for child in (node + 1, end[node + 1]):
                weight[node] += weight[child]
                distance[node] += distance[child] + weight[child] * (anchor[child] - anchor[node])


@kernel
def sum_errors(
    start: Integers, size: Integers, target: Floats, weights: Floats, centre: Floats, sums: Floats
) -> None:
    """Sum w, we, w|e|, we², w²e² and w²e⁴ by node, where e is a row's distance from `centre`."""
    for node in range(len(start)):
        values = target[start[node] : start[node] + size[node]]
        own = weights[start[node] : start[node] + size[node]]
        weight = signed = absolute = squared = second = fourth = 0.0
        for row in range(len(values)):
            error = values[row] - centre[node]
            weighted = own[row] * error
            weight += own[row]
            signed += weighted
            absolute += abs(weighted)
            squared += weighted * error
            second += weighted * weighted
            fourth += (weighted * error) ** 2
        sums[0, node], sums[1, node], sums[2, node] = weight, signed, absolute
        sums[3, node], sums[4, node], sums[5, node] = squared, second, fourth


@kernel
def find_weakest_links(
    end: Integers, risk: Floats, sums: Floats, heaps: Integers, cut_with: Integers
) -> None:
    """Find the alpha at which each split is cut, and the highest split that is cut with it.

    A link is a split with those below it that are still there when it is cut. Its strength is the
    risk that they save, for each of them. From the bottom up, a split takes in the links below it
    that are stronger than it is, strongest first. The links that are left hang under it as a heap.

    The strengths go into `sums[0]`. A leaf is cut with itself.
    """
    strength, saving, splits = sums[0], sums[1], sums[2]
    for node in range(len(end) - 1, -1, -1):
        if end[node] == node + 1:
            continue
        left, right = node + 1, end[node + 1]
        saving[node], splits[node] = risk[node] - risk[left] - risk[right], 1
        one, other = left if right > left + 1 else -1, right if end[right] > right + 1 else -1
        while True:
            top = _merge_heaps(strength, heaps, one, other)
            strength[node] = saving[node] / splits[node]
            if top < 0 or strength[top] <= strength[node]:
                break
            saving[node] += saving[top]
            splits[node] += splits[top]
            one, other = heaps[top, 0], heaps[top, 1]
        heaps[node, 0], heaps[node, 1] = top, -1

    cut_with[0] = 0
    for node in range(len(end)):
        if end[node] > node + 1:
            for child in (node + 1, end[node + 1]):
                goes_first = end[child] == child + 1 or strength[child] < strength[cut_with[node]]
                cut_with[child] = child if goes_first else cut_with[node]


@subroutine
def _merge_heaps(strength: Floats, heaps: Integers, one: int, other: int) -> int:
    """Merge two skew heaps, strongest on top, and return that top. An empty heap is -1.

    `heaps` holds the two heaps that hang under each node.
    """
    top = last = -1
    while True:
        if one < 0 or (other >= 0 and strength[other] > strength[one]):
            one, other = other, one
        if last < 0:
            top = one
        else:
            heaps[last, 0] = one
        if other < 0:
            return top
        last, one = one, heaps[one, 1]
        heaps[last, 1] = heaps[last, 0]
