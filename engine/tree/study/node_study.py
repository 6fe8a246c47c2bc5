"""The splitting centre: how each variable, cut and set of categories would split one node."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, get_args

import numpy as np

from ...arrays import Floats, Integers
from ...checks import check_option, check_whole_number
from ...data.variables import Variable
from ...messages import ModelError
from ...progress import Progress
from ...workers import Workers
from ..bands.chain import MOST_BANDS, Bands
from ..bands.figures import BandFigures, band_figures
from ..bands.rounding import rounded_cuts
from ..bands.search import Goal, Measure, best_edges
from ..bands.significance import log_ways_to_cut, log_ways_to_group
from ..bands.sorted_rows import SortedRows
from ..editing.branches import node_rows, open_workers
from ..editing.hand_splits import split_branch
from ..growth.workspace import UNBOUNDED, Workspace
from ..kernels.search import EACH_VARIABLE
from ..model import Model
from ..nodes.conditions import Conditions
from ..nodes.splits import Split, unpack
from ..task import class_index
from ..training.dataset import Dataset
from ..training.examples import category_codes
from ..tree import Tree
from .held_out_goodness import cross_validated_goodness, goodness_on


@dataclass(frozen=True)
class Goodness:
    variable: Variable
    # Its best split, with the improvement. None where the variable cannot split the node.
    split: Split | None


@dataclass(frozen=True)
class Curve:
    """Every cut of a variable, ascending. Blanks take their better side, if that is learned."""

    cuts: Floats
    improvement: Floats


@dataclass(frozen=True)
class CategoryFigures:
    """These have an item for each category of the variable, and a last one for the blanks."""

    rows: Integers
    weight: Floats
    # Shares by [category, class] or, for a numeric target, one column of means. NaN without rows.
    outcome: Floats


def workspace_of(
    model: Model, rows: Integers, workers: Workers, variables: Integers | None = None
) -> Workspace:
    """Sort a node's rows. A person may split a node that is too small to be split unasked."""
    settings = model.settings.updated(min_parent=2)
    return Workspace(model.dataset("train"), model.task, settings, workers, rows, variables)


def bounds_at(tree: Tree, node: int) -> Floats:
    """Give the rates between which a node's children keep the tree monotone."""
    return tree.rate_bounds[node] if tree.task.monotone else UNBOUNDED


class NodeStudy:
    """One node of the selected tree. Making this finds the node's rows, so keep it."""

    def __init__(self, model: Model, node_id: int, progress: Progress | None = None) -> None:
        self.model, self.node = model, model.shown.visible_index(node_id)
        self._bounds = bounds_at(model.shown, self.node)
        with open_workers(model, progress):
            self._rows = node_rows(model, self.node)
        self._found: tuple[Conditions, Floats] | None = None
        # The rows in the order of the variable that was last asked about.
        self._by_variable: dict[str, SortedRows] = {}

    def _sorted(self, workers: Workers, variables: Integers | None = None) -> Workspace:
        return workspace_of(self.model, self._rows[0], workers, variables)

    def _best_splits(self, progress: Progress | None) -> tuple[Conditions, Floats]:
        """Search once for each variable's best split. The node's impurity comes with them."""
        if self._found is None:
            with open_workers(self.model, progress) as workers:
                space = self._sorted(workers)
                root = space.root(1, self._bounds)
                self._found = space.search(root, EACH_VARIABLE), root["impurity"]
        return self._found

    def ranked(self, progress: Progress | None = None) -> list[Goodness]:
        """List every variable with its best split, the best first."""
        task, (found, impurity) = self.model.task, self._best_splits(progress)
        place = {variable: index for index, variable in enumerate(found.records["variable"])}
        score = np.full(len(task.variables), -np.inf)
        score[found.records["variable"]] = found.records["score"] / impurity
        return [
            Goodness(
                task.variables[index], unpack(found, place[index], task) if index in place else None
            )
            for index in np.argsort(-score.round(10), kind="stable")
        ]

    def held_out_goodness(self, progress: Progress | None = None) -> dict[str, float]:
        """Judge each variable's best split on rows that did not choose it, by variable name.

        Those are the node's test rows. If the model has none, the search is cross-validated
        within the node. A split that only fits chance gets about 0, or less.
        """
        model, (train, test) = self.model, self._rows
        if len(train) < 2 or (test is not None and not len(test)):
            return {}
        found, task = self._best_splits(progress)[0], model.task
        with open_workers(model, progress) as workers:
            if test is None:
                goodness = cross_validated_goodness(self._sorted(workers), train)
            else:
                sets = (model.dataset("train"), train), (model.dataset("test"), test)
                goodness = goodness_on(found, task, *sets, workers.progress)
        return {task.variables[at].name: float(goodness[at]) for at in found.records["variable"]}

    def curve(self, name: str, progress: Progress | None = None) -> Curve:
        task = self.model.task
        if task.variable(name).is_categorical:
            raise ModelError("{name} is categorical, and has no cuts.", name=name)
        with open_workers(self.model, progress) as workers:
            return Curve(*self._sorted(workers, np.array([task.index_of(name)])).every_cut())

    def categories(self, name: str) -> tuple[CategoryFigures, CategoryFigures | None]:
        """Sum up each category in the training rows, and in the test rows."""
        index, (train, test) = self.model.task.index_of(name), self._rows
        return (
            _by_category(self.model.dataset("train"), train, index),
            None if test is None else _by_category(self.model.dataset("test"), test, index),
        )

    def blanks(self, name: str) -> int:
        """Count the node's training rows that have no value."""
        return int(np.isnan(self._values(name)).sum())

    def preview(self, split: Split | Bands, progress: Progress | None = None) -> Tree:
        """Make the node and its children as `split_node` would, or refuse as it would."""
        with open_workers(self.model, progress) as workers:
            return split_branch(self.model, self.node, self._rows, split, workers.alone())

    def figures(
        self, split: Split | Bands, class_name: str | None = None, progress: Progress | None = None
    ) -> BandFigures:
        """Judge a split by its children's rows and rates, its information value and its p-value."""
        preview = self.preview(split, progress)
        bands = Bands.of_node(preview, 0)
        variable = preview.task.variable(bands.variable)
        values, count = len(self.sorted_rows(variable.name).edges) - 1, len(preview.children(0))
        count -= bands.blanks == "own"
        log_ways = (log_ways_to_cut if variable.has_order else log_ways_to_group)(values, count)
        # Blanks that joined one band could have joined any.
        log_ways += math.log(count) if isinstance(bands.blanks, int) else 0
        rows = self._effective_rows * preview.task.grouping.row_worth
        return band_figures(preview, self._label(class_name), rows, log_ways)

    @cached_property
    def _effective_rows(self) -> float:
        """Count the rows of equal weight that would tell as much as the node's weighted ones."""
        weights = self.model.dataset("train").weights[self._rows[0]]
        return float(weights.sum() ** 2 / np.square(weights).sum())

    def _label(self, class_name: str | None) -> int:
        task = self.model.task
        if class_name is None or task.is_regression:
            return task.class_of_interest
        return class_index(task.target, class_name)

    def sorted_rows(self, name: str) -> SortedRows:
        """Sort the node's training rows by a variable, unless that has just been done."""
        found = self._by_variable.get(name) or self._in_order_of(self._values(name))
        self._by_variable = {name: found}
        return found

    def _values(self, name: str) -> Floats:
        values: Floats = self.model.dataset("train").values[self.model.task.index_of(name)]
        return values[self._rows[0]]

    def _in_order_of(self, values: Floats) -> SortedRows:
        train, rows = self.model.dataset("train"), self._rows[0]
        weights = train.weights[rows] if train.source.is_weighted else None
        return SortedRows.of(values, train.target[rows], weights, train.class_count)

    def best_bands(
        self,
        name: str,
        count: int,
        monotone: bool | str | None = None,
        *,
        by: Measure = "criterion",
        class_name: str | None = None,
        min_rows: int = 1,
    ) -> list[Any]:
        """Find the cuts of the best `count` bands, or of fewer if the limits make those better.

        `monotone` is `up`, `down`, True for whichever is better, or False. By default the bands
        keep to the model's constraints. The cuts of ordered categories are categories.
        Each band has at least `min_rows` rows, or the model's minimum leaf if that is more.
        """
        variable = self.model.task.variable(name)
        if not variable.has_order:
            raise ModelError("{name} is categorical, and has no cuts.", name=name)
        rows = self.sorted_rows(name)
        edges = best_edges(rows, self._goal(name, count, monotone, by, class_name, min_rows))
        if variable.is_categorical:
            return [variable.categories[int(code)] for code in rows.values[edges - 1]]
        return rows.cuts_at(edges)

    def best_groups(
        self,
        name: str,
        count: int,
        *,
        by: Measure = "criterion",
        class_name: str | None = None,
        min_rows: int = 1,
    ) -> list[list[str]]:
        """Find the best `count` groups of the node's categories, in the order of their rates."""
        variable = self.model.task.variable(name)
        if not variable.is_categorical:
            raise ModelError("{name} has no categories. Split it at cuts.", name=name)
        figures = _by_category(
            self.model.dataset("train"), self._rows[0], self.model.task.index_of(name)
        )
        order = np.argsort(figures.outcome[:-1, self._label(class_name)], kind="stable")
        ranks = np.append(np.argsort(order), np.nan)
        rows = self._in_order_of(ranks[category_codes(self._values(name), len(order))])
        edges = best_edges(rows, self._goal("", count, None, by, class_name, min_rows))
        present = order[: np.count_nonzero(figures.rows[:-1])]
        groups = np.split(present, rows.values[edges].astype(np.int64))
        return [[variable.categories[code] for code in np.sort(group)] for group in groups]

    def _goal(
        self,
        name: str,
        count: int,
        monotone: bool | str | None,
        by: Measure,
        class_name: str | None,
        min_rows: int,
    ) -> Goal:
        task, label = self.model.task, self._label(class_name)
        check_whole_number("count", count, 2, MOST_BANDS)
        check_option("by", by, ("criterion",) if task.is_regression else get_args(Measure))
        low, high = UNBOUNDED if monotone is False else self._bounds
        own = int(task.directions[task.index_of(name)]) if name and monotone is not False else 0
        if task.classes and label == 0:
            # The tree's constraints are about the second class.
            low, high, own = 1 - high, 1 - low, -own
        directions = (own,) if own or not monotone else (1, -1)
        if isinstance(monotone, str):
            check_option("monotone", monotone, ("up", "down"))
            directions = (1 if monotone == "up" else -1,)
        check_whole_number("min_rows", min_rows, 1, np.inf)
        least = max(self.model.least_leaf, min_rows)
        return Goal(task, count, least, by, label, directions, (low, high))

    def rounded(self, name: str, cuts: Sequence[float]) -> list[float]:
        """Move each cut to the roundest value that changes the bands beside it little."""
        variable = self.model.task.variable(name)
        if variable.is_categorical:
            raise ModelError("{name} is categorical, and has no cuts.", name=name)
        checked = Bands.by_cuts(variable, cuts).cuts
        return rounded_cuts(variable, checked, self.sorted_rows(name).values)


def _by_category(data: Dataset, rows: Integers, index: int) -> CategoryFigures:
    count = len(data.variables[index].categories) + 1
    codes = category_codes(data.values[index][rows], count - 1)
    target, weights = data.target[rows], data.weights[rows]
    weight = np.bincount(codes, weights, count).astype(np.float64)
    if data.class_count:
        cells = codes * data.class_count + target.astype(np.intp)
        sums = np.bincount(cells, weights, count * data.class_count)
    else:
        sums = np.bincount(codes, weights * target, count)
    with np.errstate(invalid="ignore"):
        outcome = sums.reshape(count, -1) / weight[:, None]
    return CategoryFigures(np.bincount(codes, minlength=count), weight, outcome)
