"""The sorted lists of a growing tree, and the kernels' work on them shared among threads."""

import threading
from collections.abc import Callable
from copy import copy
from functools import partial
from itertools import groupby
from typing import NamedTuple

import numpy as np

from ...arrays import Array, Flags, Floats, Integers
from ...workers import Workers
from ..kernels import branches, dividing, records, search, sorting
from ..kernels.records import CONDITION, SPAN, Objective, Scratch, Work
from ..nodes.conditions import Conditions
from ..settings import Settings
from ..task import Task
from ..training.dataset import Dataset
from .bounds import pass_bounds_down, split_directions
from .tiling import Tile, tiles

# Parting a node's rows takes about as long as parting this many lists.
ROW_WORK = 4
# Counting into more slots than these would wait for memory.
MOST_SLOTS = 1 << 15
NO_NODES, NO_CONDITIONS = np.empty(0, SPAN), Conditions.empty()
UNBOUNDED = np.array([-np.inf, np.inf])


class Division(NamedTuple):
    """These nodes of a workspace have had their rows parted, and their lists have yet to be."""

    origin: "Workspace"
    parents: Array


def make_objective(task: Task, settings: Settings, data: Dataset) -> Objective:
    """Put the criterion and the constraints in the form that the kernels take."""
    costs = (task.costs + task.costs.T) / 2
    curvature = 0.0
    if task.criterion == "symgini":
        # A split's excesses sum to zero, so only the costs' centred part bends the criterion.
        centring = np.eye(len(costs)) - 1 / len(costs)
        curvature = max(float(np.linalg.eigvalsh(-centring @ costs @ centring)[-1]), 0.0)
    return Objective(
        criterion=getattr(records, task.criterion.upper()),
        factors=np.append(task.factors, 0.0) if task.is_regression else task.split_factors,
        costs=costs,
        curvature=curvature,
        min_parent=settings.least_parent(len(data)),
        min_leaf=settings.least_leaf(len(data)),
        learns_blanks=settings.missing == "learn",
        counts_flags=data.class_count == 2 and not data.source.is_weighted,
        is_monotone=bool(task.monotone),
    )


def _allocate(variables: Integers, size: int) -> Work:
    return Work(
        variables=variables,
        lists=np.empty((len(variables), size), np.uint64),
        rows=np.empty(size, np.uint32),
        contributions=np.empty((size, 2)),
        sides=np.empty(size, np.uint8),
        moves=np.empty(size, np.uint32),
        labels=np.empty(size, np.int32),
        sums=np.empty(size),
    )


class Workspace:
    """A workspace holds rows of a dataset, sorted once by each given variable (by default, all)."""

    def __init__(
        self,
        data: Dataset,
        task: Task,
        settings: Settings,
        workers: Workers,
        rows: Integers | None = None,
        variables: Integers | None = None,
    ) -> None:
        self.data, self.task, self.settings, self.workers = data, task, settings, workers
        self.source = data.source
        self.objective = make_objective(task, settings, data)
        self.size = len(data) if rows is None else len(rows)
        self.most_categories = max((len(v.categories) for v in data.variables), default=0)
        every_variable = np.arange(len(data.variables))
        self.work = _allocate(every_variable if variables is None else variables, self.size)
        self.work.rows[:] = np.arange(self.size) if rows is None else rows
        self.is_fold = False
        self._local = threading.local()
        self._spare_copy: Workspace | None = None
        flags = np.zeros(self.size, bool)
        if self.objective.counts_flags:
            flags = (data.target if rows is None else data.target[rows]) == 1
        workers.map(lambda tile: self._sort(tile, flags), self.tiles(np.array([self.size])))

    def _sort(self, tile: Tile, flags: Flags) -> None:
        variables, lists = (part[tile[2] : tile[3]] for part in self.work[:2])
        states = np.empty(len(lists), np.int64)
        arguments = self.source.values, variables, self.work.rows, lists, states, flags
        counts = np.zeros(min(8 * self.size + 2, MOST_SLOTS), np.uint32)
        sorting.start_lists(*arguments, np.empty(self.size, np.uint32), counts)
        first = 0
        # Neighbours go to NumPy together, since each call has to win the GIL back.
        for is_counted, run in groupby((states == sorting.COUNTED).tolist()):
            stop = first + len(list(run))
            if not is_counted:
                lists[first:stop].sort(axis=1)
            first = stop
        sorting.rank_keys(*arguments)

    def tiles(self, sizes: Integers) -> list[Tile]:
        """Cut the work on nodes of these sizes into pieces for the threads."""
        return tiles(sizes, len(self.work.variables), self.is_fold)

    @property
    def scratch(self) -> Scratch:
        """Return the calling thread's own scratch memory."""
        if not hasattr(self._local, "scratch"):
            self._local.scratch = self.data.new_scratch()
        scratch: Scratch = self._local.scratch
        return scratch

    @property
    def _spare(self) -> Array:
        """Return the calling thread's room for one list."""
        if not hasattr(self._local, "spare"):
            self._local.spare = np.empty(len(self.work.rows), np.uint64)
        spare: Array = self._local.spare
        return spare

    def spare_copy(self) -> "Workspace":
        """Return a workspace to divide this one into, which leaves this one as it is."""
        if self._spare_copy is None:
            self._spare_copy = self._blank_copy()
        return self._spare_copy

    def _blank_copy(self) -> "Workspace":
        other = copy(self)
        other.work, other._spare_copy = _allocate(self.work.variables, len(self.work.rows)), None
        return other

    def without(self, left_out: Integers, task: Task, workers: Workers) -> "Workspace":
        """Return a fold's workspace, of the other rows. They are in order already."""
        other = self._blank_copy()
        other.size, other.task, other.workers = self.size - len(left_out), task, workers
        other.is_fold = len(left_out) > 0
        other.objective = make_objective(task, self.settings, self.data)
        # Folds run side by side, so each brings its own sides.
        whole = copy(other)
        whole.work = self.work._replace(sides=other.work.sides)
        whole.work.sides[:] = records.LEFT
        whole.work.sides[left_out] = records.RIGHT
        root = np.zeros(1, SPAN)
        root["size"] = self.size
        whole._divide(other, parents=root, children=np.empty(2, SPAN))
        division = Division(self, root)
        workers.map(lambda tile: other.divide_lists(division, tile), self.tiles(root["size"]))
        return other

    def root(self, levels: int, bounds: Floats = UNBOUNDED) -> Array:
        """Return the node that holds all the rows, from which `levels` levels may grow."""
        root = np.zeros(1, SPAN)
        root["size"], root["levels"] = self.size, levels
        root["low"], root["high"] = bounds
        self._divide(self, children=root)
        return root

    def sum_again(self, nodes: Array) -> None:
        """Sum the nodes anew, after their rows' targets or weights have changed."""
        self._divide(self, children=nodes)

    def _divide(
        self,
        into: "Workspace",
        nodes: Array = NO_NODES,
        conditions: Conditions = NO_CONDITIONS,
        firsts: Integers = NO_CONDITIONS.codes,
        seed: int = -1,
        parents: Array = NO_NODES,
        children: Array = NO_NODES,
    ) -> None:
        """Call `divide_nodes`, which skips each step whose arguments are left out."""
        context = self.source, self.objective, self.work, into.work, self.scratch
        dividing.divide_nodes(*context, nodes, *conditions, firsts, seed, parents, children)

    def collect(
        self,
        nodes: Array,
        tile: Tile,
        per_list: int,
        find: Callable[[Array, Integers], tuple[int, int]],
    ) -> Conditions:
        """Make room for the conditions that a kernel finds in a tile, and return them.

        It may find `per_list` of them for each node and list, or one for each node if that is 0.
        """
        count, per_node = tile[1] - tile[0], per_list * (tile[3] - tile[2]) or 1
        most_codes = count * self.most_categories
        if most_codes > 10_000:
            most_codes = min(most_codes, int(nodes["size"][tile[0] : tile[1]].sum()))
        found = np.empty(count * per_node, CONDITION)
        codes = np.empty(most_codes * per_node, np.int64)
        count, code_count = find(found, codes)
        return Conditions(found[:count], codes[:code_count].copy())

    def search(self, nodes: Array, mode: int, division: Division | None = None) -> Conditions:
        """Find candidate splits for the open nodes. Each node's are in the order of the variables.

        The division that made the nodes is finished on the way, so that each list is searched while
        it is still in the processor's cache.
        """
        spans, first_node = _spans_to_tile(nodes, division)
        per_list = {search.BEST: 0, search.EACH_VARIABLE: 1, search.WITH_QUARTILES: 4}[mode]

        def run(tile: Tile) -> Conditions:
            if division:
                self.divide_lists(division, tile)
            own = first_node[tile[0]], first_node[tile[1]], tile[2], tile[3]
            return self.collect(nodes, own, per_list, partial(self.search_tile, nodes, own, mode))

        return Conditions.join(self.workers.map(run, self.tiles(spans["size"])))

    def search_tile(
        self, nodes: Array, tile: Tile, mode: int, found: Array, codes: Integers
    ) -> tuple[int, int]:
        """Call the kernel of that name."""
        stop_flag = np.frombuffer(self.workers.progress.stop_flag, np.uint8)
        context = self.source, self.objective, self.work, self.scratch, self._spare, stop_flag
        return branches.search_tile(*context, self.task.directions, nodes, tile, mode, found, codes)

    def mark_known_sides(self, nodes: Array, splits: Conditions) -> None:
        """Give the rows their sides under splits without surrogates. Blanks become UNKNOWN."""
        bare = splits.records.copy()
        bare["blank_side"] = records.UNKNOWN
        self._divide(self, nodes, Conditions(bare, splits.codes), np.arange(len(bare)))

    def score_given(self, nodes: Array, conditions: Conditions) -> None:
        """Work out the improvements of splits from elsewhere, and any open side for blanks."""
        firsts = conditions.firsts
        splits = conditions.take(firsts)
        self.mark_known_sides(nodes, splits)
        search.score_given(self.objective, self.work, self.scratch, nodes, splits.records)
        conditions.records[firsts] = splits.records

    def every_cut(self) -> Floats:
        """Return the cuts of the first variable and their improvements, as two rows."""
        curve = np.empty((2, self.size))
        count = search.score_every_cut(
            self.source, self.objective, self.work, self.scratch, self.root(1), curve
        )
        return curve[:, :count]

    def divide_rows(
        self, nodes: Array, conditions: Conditions, into: "Workspace"
    ) -> tuple[Array, Array]:
        """Part the rows, and return the nodes that were split and two children of each."""
        firsts = conditions.firsts
        parents = nodes.take(conditions.records["node"][firsts])
        children = np.empty(2 * len(parents), SPAN)

        def divide(tile: Tile) -> None:
            first, stop = tile[:2]
            own = parents[first:stop], children[2 * first : 2 * stop]
            self._divide(into, nodes, conditions, firsts[first:stop], int(self.settings.seed), *own)

        self.workers.map(divide, tiles(parents["size"] * ROW_WORK, 1, self.is_fold))
        if self.objective.is_monotone:
            directions = split_directions(self.task.directions, conditions.records[firsts])
            pass_bounds_down(parents, children, directions)
        return parents, children

    def divide_lists(self, division: Division, tile: Tile) -> None:
        """Finish a division for the parents and the lists of one tile."""
        origin, parents = division
        dividing.divide_lists(
            origin.work, self.work, parents, tile, self._spare, origin is not self
        )


def _spans_to_tile(nodes: Array, division: Division | None) -> tuple[Array, list[int]]:
    """Return the spans whose lists are whole, and where each one's nodes start and the last end."""
    spans = nodes if division is None else division.parents
    return spans, [*nodes["start"].searchsorted(spans["start"]).tolist(), len(nodes)]
