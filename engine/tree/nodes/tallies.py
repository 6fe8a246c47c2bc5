"""What the rows in each node add up to."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from ...arrays import Array, Flags, Floats, Integers
from ..kernels.nodes import count_classes, sum_distances, sum_errors
from ..training.dataset import Dataset
from .placement import Placement
from .shape import Shape

# What is summed of an amount: the weight where it is not blank, the weighted value, and its square.
KNOWN, SUM, SQUARES = range(3)


@dataclass(frozen=True, eq=False)
class Tally:
    """A tally holds the sums of some groups of rows, such as nodes, with an item for each."""

    rows: Integers
    weight: Floats
    # Weights by [node, class]. A numeric target has no classes.
    counts: Floats
    # For a numeric target, and otherwise 0. The errors are those of the node's prediction.
    mean: Floats
    squared_error: Floats
    absolute_error: Floats
    # By [node, amount, class, KNOWN | SUM | SQUARES]. A numeric target counts as one class.
    amounts: Floats = field(default_factory=lambda: np.empty(0))

    def __post_init__(self) -> None:
        if self.amounts.ndim == 1:
            no_amounts = np.empty((len(self), 0, self.counts.shape[1] or 1, 3))
            object.__setattr__(self, "amounts", no_amounts)

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, chosen: Integers | Flags | slice) -> "Tally":
        if isinstance(chosen, slice) or chosen.dtype == bool:
            return Tally(*(column[chosen] for column in vars(self).values()))
        # On the counts, this is several times quicker than an index.
        return Tally(*(column.take(chosen, axis=0) for column in vars(self).values()))

    @staticmethod
    def join(parts: Sequence["Tally"]) -> "Tally":
        columns = zip(*(vars(part).values() for part in parts), strict=True)
        return Tally(*map(np.concatenate, columns))

    def shares(self) -> Floats:
        """Give the observed share of each class, or NaN without rows."""
        with np.errstate(all="ignore"):
            return self.counts / self.weight[:, None]

    def hits(self, label: int | None) -> Floats:
        """Give the weight of one class or, for a numeric target, the target's sum."""
        return self.counts[:, label] if self.counts.shape[1] else self.mean * self.weight

    def spread(self, prediction: Floats) -> Floats:
        """Give the weighted sum of squares around the rows' own mean."""
        bias = self.weight * (self.mean - prediction) ** 2
        return np.maximum(self.squared_error - bias, 0)

    def error(self, prediction: Array) -> float:
        """Work out the share of all the rows whose class is not their group's prediction."""
        right = self.counts[np.arange(len(self)), prediction]
        return float((self.weight - right).sum() / self.weight.sum())

    def variance(self, prediction: Floats) -> float:
        """Work out a numeric target's variance among the rows of all the groups."""
        between = self.weight @ (self.mean - np.average(self.mean, weights=self.weight)) ** 2
        squares = self.spread(prediction).sum() + between
        # What is left of a constant target's variance is rounding error.
        is_real = squares > self.squared_error.sum() * 1e-13
        return float(squares / self.weight.sum()) if is_real else 0.0

    def deviation(self, prediction: Floats) -> Floats:
        """Give the target's standard deviation, dividing by the weight, or NaN without rows."""
        with np.errstate(invalid="ignore"):
            return np.sqrt(self.spread(prediction) / self.weight)


def class_weights(shape: Shape, placement: Placement, data: Dataset, power: int = 1) -> Floats:
    counts = np.zeros((len(shape), data.class_count))
    spans, weights = (placement.rows, placement.start, placement.size), data.weights**power
    count_classes(shape.end, *spans, data.target, weights, counts)
    return counts


def error_sums(placement: Placement, data: Dataset, centre: Floats) -> Floats:
    """Work out the six rows of `sum_errors`."""
    sums = np.empty((6, len(centre)))
    target, weights = data.target.take(placement.rows), data.weights.take(placement.rows)
    sum_errors(placement.start, placement.size, target, weights, centre, sums)
    return sums


def amount_sums(shape: Shape, placement: Placement, data: Dataset) -> Floats:
    """Sum each of the data's amounts in every node, as `Tally.amounts` holds them."""
    leaves, classes = shape.leaves, data.class_count or 1
    sums = np.zeros((len(shape), len(data.amounts), classes, 3))
    if not data.amounts:
        return sums
    rows = placement.rows.astype(np.intp)
    cells = np.repeat(leaves * classes, placement.size[leaves])
    if data.class_count:
        cells += data.target.take(rows).astype(np.intp)
    weights = data.weights.take(rows) if data.source.is_weighted else None

    def by_cell(terms: Floats | None, chosen: Flags | slice = slice(None)) -> Array:
        terms = None if terms is None else terms[chosen]
        return np.bincount(cells[chosen], terms, len(shape) * classes).reshape(-1, classes)

    whole = by_cell(weights)
    for at, column in enumerate(data.amounts):
        values = column.values.take(rows)
        is_blank = np.isnan(values)
        values[is_blank] = 0
        if weights is not None:
            values *= weights
        sums[:, at, :, KNOWN] = by_cell(weights, ~is_blank) if is_blank.any() else whole
        sums[:, at, :, SUM] = by_cell(values)
        sums[:, at, :, SQUARES] = by_cell(np.square(values, out=values))
    deepest_first = shape.inner[np.argsort(-shape.depth[shape.inner], kind="stable")]
    for level in np.split(deepest_first, np.flatnonzero(np.diff(shape.depth[deepest_first])) + 1):
        sums[level] = sums[shape.left[level]] + sums[shape.right[level]]
    return sums


def node_means(shape: Shape, placement: Placement, data: Dataset) -> Floats:
    """Work out each node's mean. One without rows takes that of the nearest above it."""
    anchor, weight, distance = sums = np.empty((3, len(shape)))
    spans = placement.rows, placement.start, placement.size
    sum_distances(shape.end, *spans, data.target, data.weights, sums)
    donor = nearest_with_rows(shape, placement.size)
    means: Floats = anchor[donor] + distance[donor] / weight[donor]
    return means


def nearest_with_rows(shape: Shape, rows: Integers) -> Integers:
    """Give each node itself or, if given splits left it empty, its nearest ancestor with rows."""
    donor = np.arange(len(shape))
    while (is_empty := (rows[donor] == 0) & (donor > 0)).any():
        donor[is_empty] = shape.parent[donor[is_empty]]
    return donor


def tally(shape: Shape, placement: Placement, data: Dataset, means: Floats | None = None) -> Tally:
    """Add up the rows of each node.

    `means` are a regression tree's predictions. Without them, these are its training rows.
    """
    amounts = amount_sums(shape, placement, data)
    if data.class_count:
        counts = class_weights(shape, placement, data)
        unused = np.zeros(len(shape))
        return Tally(placement.size, counts.sum(axis=1), counts, unused, unused, unused, amounts)
    centre = node_means(shape, placement, data) if means is None else means
    weight, signed, absolute, squared = error_sums(placement, data, centre)[:4]
    if means is not None:
        centre = centre + signed / np.where(weight > 0, weight, 1)
    no_classes = np.zeros((len(shape), 0))
    return Tally(placement.size, weight, no_classes, centre, squared, absolute, amounts)


def tally_rows(target: Floats, weights: Floats, prediction: Array, class_count: int) -> Tally:
    """Tally each row as a group of its own."""
    rows, unused = np.ones(len(target), np.int64), np.zeros(len(target))
    counts = np.zeros((len(target), class_count))
    if class_count:
        counts[np.arange(len(target)), target.astype(np.intp)] = weights
        return Tally(rows, weights, counts, unused, unused, unused)
    errors = np.abs(target - prediction)
    return Tally(rows, weights, counts, target, weights * errors**2, weights * errors)
