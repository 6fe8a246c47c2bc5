"""A tree with its figures. It never changes: an edit makes another."""

from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from ..arrays import Array, Flags, Floats, Integers
from ..memory import refuse_if_too_many_nodes
from ..messages import ModelError
from .growth.blanks import settle_open_sides
from .growth.growing import Growth
from .nodes.conditions import Conditions
from .nodes.monotone import breaches, rate_bounds
from .nodes.ordered import with_ends
from .nodes.placement import Placement
from .nodes.shape import Shape
from .nodes.splits import Split, unpack
from .nodes.tallies import Tally, nearest_with_rows, tally
from .task import Task, ratio
from .training.dataset import Dataset

# Expected costs this close, relatively, are a tie.
CLASS_TIE = 1e-12
# A tree with at most this many nodes times classes works out all its predictions at once.
KEPT_OUTCOMES = 50_000


@dataclass(frozen=True, eq=False)
class Tree(Shape):
    """A tree is a shape with its task, its ids and its tallies.

    Arrays and methods go by a node's index. Its id is what people see, and it lasts.
    """

    task: Task
    ids: Integers
    train: Tally
    test: Tally | None = None
    # By [node, class], the shares that an optimised node predicts by in place of its rows' own.
    # For a numeric target, one column holds its value. It is NaN at other nodes.
    smoothed: Floats | None = None

    @staticmethod
    def of_growth(growth: Growth, task: Task, data: Dataset) -> "Tree":
        shape = growth.shape
        refuse_if_too_many_nodes(len(shape), data.class_count * (1 + 3 * len(data.amounts)))
        train = tally(shape, growth.placement, data)
        settle_open_sides(shape, train.weight, task.variables)
        conditions = with_ends(_with_present_categories(growth, data), growth.placement, data)
        return Tree(shape.end, conditions, task, growth.number + 1, train)

    def tested(self, placement: Placement, data: Dataset) -> "Tree":
        # A copy keeps what has been worked out so far, none of which depends on the test rows.
        tree = copy(self)
        object.__setattr__(tree, "test", self.tally_of(placement, data))
        return tree

    def with_smoothed(self, smoothed: Floats, placement: Placement, data: Dataset) -> "Tree":
        """Give the nodes these values to predict by. The placement is of the training rows."""
        if np.isnan(smoothed).all():
            return self
        tree = replace(self, smoothed=smoothed)
        # The errors are those of the new predictions, and the means stay the rows' own.
        return replace(tree, train=replace(tree.tally_of(placement, data), mean=self.train.mean))

    def tally_of(self, placement: Placement, data: Dataset) -> Tally:
        return tally(self, placement, data, self.prediction if self.task.is_regression else None)

    @property
    def has_imputed(self) -> bool:
        """Tell whether some blanks of the training rows went where new blanks do not."""
        records = self.conditions.records
        return bool((records["is_imputed"] & records["had_blanks"]).any())

    @cached_property
    def is_smoothed(self) -> Flags:
        """Mark the nodes that predict by a smoothed value."""
        if self.smoothed is None:
            return np.zeros(len(self), bool)
        return ~np.isnan(self.smoothed[:, 0])

    @property
    def smoothed_or_blank(self) -> Floats:
        """Copy the smoothed values, also of a tree that has none."""
        if self.smoothed is None:
            return np.full((len(self), len(self.task.priors)), np.nan)
        return self.smoothed.copy()

    @property
    def predicted_from(self) -> Tally:
        """Give the training tally, with the smoothed values in place of the rows' own."""
        if self.smoothed is None:
            return self.train
        if self.task.is_regression:
            return replace(self.train, mean=self.prediction)
        smoothed = self.smoothed * self.train.weight[:, None]
        return replace(self.train, counts=np.where(np.isnan(smoothed), self.train.counts, smoothed))

    def index_of(self, node_id: int) -> int:
        found = np.flatnonzero(self.ids == node_id)
        if not len(found):
            raise ModelError("The tree has no node {node}.", node=node_id)
        return int(found[0])

    def visible_index(self, node_id: int) -> int:
        """Find a node that can be edited, which one within a chain cannot."""
        node = self.index_of(node_id)
        if self.continues[node]:
            raise ModelError(
                "Node {node} is only a part of the split of node {head}.",
                node=node_id,
                head=int(self.ids[self.head(node)]),
            )
        return node

    @cached_property
    def breaches(self) -> dict[int, str]:
        """Find the nodes whose splits break a monotone constraint, with the variable's name."""
        return breaches(self, self.predicted_from, self.task)

    @cached_property
    def rate_bounds(self) -> Floats:
        """Find the lowest and the highest rate that keep the tree monotone, below each node."""
        return rate_bounds(self, self.predicted_from, self.task)

    def split(self, node: int) -> Split | None:
        first = int(self.first_condition[node])
        return None if first < 0 else unpack(self.conditions, first, self.task)

    @cached_property
    def node_probability(self) -> Floats:
        """Work out p(t), under the priors."""
        if self.task.is_regression:
            return self.train.weight / self.task.totals
        return self.train.counts @ self.task.factors

    @cached_property
    def _donor(self) -> Integers:
        return nearest_with_rows(self, self.train.rows)

    @cached_property
    def shares(self) -> Floats:
        """Give each class's observed share of the training rows, by [node, class]."""
        return self.train[self._donor].shares()

    @cached_property
    def _outcomes(self) -> tuple[Array, Floats]:
        return self._outcomes_of(slice(None))

    @property
    def prediction(self) -> Array:
        """Give the index of each node's class, or its mean."""
        return self._outcomes[0]

    @property
    def probabilities(self) -> Floats:
        """Give p(j|t), under the priors, by [node, class]."""
        return self._outcomes[1]

    def outcomes(self, nodes: Integers) -> tuple[Array, Floats]:
        """Give the predictions and probabilities of some nodes. Those of all nodes can be huge."""
        if self.train.counts.size > KEPT_OUTCOMES:
            return self._outcomes_of(nodes)
        return self.prediction[nodes], self.probabilities.take(nodes, axis=0)

    def _outcomes_of(self, nodes: Integers | slice) -> tuple[Array, Floats]:
        if self.task.is_regression:
            mean = self._or_smoothed(self.train.mean[nodes, None], nodes)
            return mean[:, 0], self.train.counts[nodes]
        # Stored by class, sums across a few classes are several times faster.
        donors = self._donor[nodes]
        counts = np.asfortranarray(self._or_smoothed(self.train.counts.take(donors, 0), donors))
        probabilities = counts * self.task.factors
        mass = probabilities.sum(axis=1)
        # Where a node holds only classes of prior 0, its rows speak for themselves.
        if len(massless := np.flatnonzero(mass == 0)):
            probabilities[massless], mass[massless] = counts[massless], counts[massless].sum(axis=1)
        probabilities /= mass[:, None]

        expected = self.task.expected_costs(probabilities)
        expected[:, self.task.totals == 0] = np.inf
        is_least = expected <= expected.min(axis=1, keepdims=True) * (1 + CLASS_TIE)
        # Among equals, the class with most training rows here, and then the first.
        return np.where(is_least, counts, -1).argmax(axis=1), np.ascontiguousarray(probabilities)

    def _or_smoothed(self, own: Floats, nodes: Integers | slice) -> Floats:
        if self.smoothed is None:
            return own
        return np.where(self.is_smoothed[nodes, None], self.smoothed[nodes], own)

    def predicted(self, node: int) -> str | float:
        value = self.prediction[node]
        return float(value) if self.task.is_regression else self.task.classes[value]

    def shown_class(self, node: int) -> int:
        """Choose the class whose share a node shows.

        Of two classes, every node shows the share of the same one. Of more, that of its own.
        """
        has_two = len(self.task.classes) == 2
        return self.task.class_of_interest if has_two else int(self.prediction[node])

    def superclasses(self, node: int) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """List twoing's groups: the node's classes that lean left, and those that lean right."""
        counts = self.train.counts[[self.left[node], self.right[node]]]
        left, right = (ratio(side, side.sum()) for side in counts * self.task.split_factors)
        present = np.flatnonzero(self.train.counts[node])
        return (
            tuple(self.task.classes[label] for label in present if left[label] >= right[label]),
            tuple(self.task.classes[label] for label in present if left[label] < right[label]),
        )

    def _of_nodes(self, nodes: Integers) -> "Tree":
        shape = self.part(nodes)
        test = None if self.test is None else self.test[nodes]
        smoothed = self.smoothed_or_blank[nodes] if self.is_smoothed[nodes].any() else None
        ids, train = self.ids[nodes], self.train[nodes]
        return Tree(shape.end, shape.conditions, self.task, ids, train, test, smoothed)

    def pruned(self, new_leaves: Flags) -> "Tree":
        return self._of_nodes(np.flatnonzero(~self.below(new_leaves)))

    def branch(self, node: int) -> "Tree":
        return self._of_nodes(np.arange(node, self.end[node]))

    def grafted(self, node: int, branch: "Tree") -> "Tree":
        """Put `branch` in the place of the node and all below it."""
        shape, stop = self.with_branch(node, branch), self.end[node]

        def spliced(whole: Tally, part: Tally) -> Tally:
            return Tally.join([whole[:node], part, whole[stop:]])

        smoothed, was = None, self.is_smoothed
        if was[:node].any() or branch.is_smoothed.any() or was[stop:].any():
            around = self.smoothed_or_blank
            smoothed = np.concatenate([around[:node], branch.smoothed_or_blank, around[stop:]])
        return Tree(
            shape.end,
            shape.conditions,
            self.task,
            np.concatenate([self.ids[:node], branch.ids, self.ids[stop:]]),
            spliced(self.train, branch.train),
            spliced(self.test, branch.test) if self.test and branch.test else None,
            smoothed,
        )


def _with_present_categories(growth: Growth, data: Dataset) -> Conditions:
    """Make each given split list the categories in its node first, as a found split does."""
    conditions, placement = growth.shape.conditions, growth.placement
    records = conditions.records
    records["absent_count"] = 0
    records["had_blanks"][records["is_surrogate"]] = False
    if growth.planned[1:].max(initial=-1) < 0:
        return conditions
    # A node whose child was planned had its split given.
    is_given = (growth.planned[records["node"] + 1] >= 0) & ~records["is_surrogate"]
    is_given &= np.isnan(records["threshold"])
    pools, size = [conditions.codes], len(conditions.codes)
    for index in np.flatnonzero(is_given & (records["code_count"] > 0)).tolist():
        record = records[index]
        listed = conditions.codes[record["first_code"] :][: record["code_count"]]
        other = int(record["other_side"])
        apart = listed[listed & 1 != other] >> 1
        rows = placement.rows[placement.start[record["node"]] :][: placement.size[record["node"]]]
        values = pd.unique(data.values[record["variable"]][rows])
        present = np.sort(values[~np.isnan(values)]).astype(np.int64)
        absent = np.setdiff1d(apart, present)
        codes = np.append(2 * present + (other ^ np.isin(present, apart)), 2 * absent + 1 - other)
        record["first_code"], record["code_count"] = size, len(codes)
        record["absent_count"] = len(absent)
        pools.append(codes)
        size += len(codes)
    return Conditions(records, np.concatenate(pools)).compacted() if pools[1:] else conditions
