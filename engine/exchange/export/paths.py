"""What a row has to satisfy to reach a node. Rules and SQL both put this into words."""

import math
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from ...data.variables import Variable
from ...tree.nodes.category_set import CategorySet
from ...tree.nodes.splits import Categories, Condition, Split
from ...tree.tree import Tree


class Turn(NamedTuple):
    """One way out of a node."""

    node_id: int
    split: Split
    goes_left: bool


class Requirement(NamedTuple):
    """What one or more turns ask of one variable."""

    variable: Variable
    # A known value lies above `low` and not above `high`, or is one of the categories.
    low: float = -math.inf
    high: float = math.inf
    categories: CategorySet = CategorySet((), ())
    # A blank or a new category passes if this is true and the surrogates of each of these turns
    # send it along.
    admits_blank: bool = False
    surrogate_turns: tuple[Turn, ...] = ()

    @property
    def admits_known(self) -> bool:
        return bool(self.categories) if self.variable.is_categorical else self.low < self.high

    @property
    def other_categories(self) -> CategorySet:
        return ~self.categories

    def __and__(self, later: "Requirement") -> "Requirement":
        admits_blank = self.admits_blank and later.admits_blank
        return Requirement(
            self.variable,
            max(self.low, later.low),
            min(self.high, later.high),
            self.categories & later.categories,
            admits_blank,
            self.surrogate_turns + later.surrogate_turns if admits_blank else (),
        )


def known_values(tree: Tree, condition: Condition, goes_left: bool) -> Requirement:
    """Give the known values that a condition sends one way."""
    variable = tree.task.variable(condition.variable)
    if isinstance(condition, Categories):
        left = CategorySet.of(variable.categories, condition.left)
        return Requirement(variable, categories=left if goes_left else ~left)
    if goes_left == condition.low_goes_left:
        return Requirement(variable, high=condition.cut)
    return Requirement(variable, low=condition.cut)


def requirement_of(tree: Tree, turn: Turn) -> Requirement:
    split = turn.split
    known = known_values(tree, split.condition, turn.goes_left)
    if split.surrogates:
        return known._replace(admits_blank=True, surrogate_turns=(turn,))
    if split.missing_go_to_left == turn.goes_left:
        return known._replace(admits_blank=True)
    return known


def turns(tree: Tree, node: int) -> tuple[Turn, Turn]:
    """Give the two ways out of an inner node, the left one first."""
    split, node_id = tree.split(node), int(tree.ids[node])
    assert split is not None
    return Turn(node_id, split, True), Turn(node_id, split, False)


def turns_into(tree: Tree, child: int) -> list[Turn]:
    """List the turns from the parent that people see to a child: one, or several along a chain."""
    taken: list[Turn] = []
    while not taken or tree.continues[child]:
        parent = int(tree.parent[child])
        taken.append(turns(tree, parent)[child != parent + 1])
        child = parent
    return taken[::-1]


# Puts a requirement in words, or in SQL.
Word = Callable[[Requirement], str]
# Says what a turn requires: of any row, or only of what training had.
Require = Callable[[Tree, Turn], Requirement]
# Gives what a node's last turn requires, by the node.
Steps = Callable[[int], Requirement]
# By variable where they are merged, and otherwise by depth, with a chain as one split.
_Path = dict[str | int, tuple[Requirement, str]]


def _extended(path: _Path, step: Requirement, word: Word, merged: bool, continues: bool) -> _Path:
    key = step.variable.name if merged else len(path) - continues
    if key in path:
        step = path[key][0] & step
    return {**path, key: (step, word(step))}


def _texts(path: _Path) -> list[str]:
    return [text for _, text in path.values() if text]


def leaf_clauses(
    tree: Tree, word: Word, merged: bool, require: Require = requirement_of
) -> Iterator[tuple[int, list[str]]]:
    """Yield each leaf from left to right, with the clauses of its rule.

    `merged` gives one clause for each variable, and otherwise there is one for each split.
    """
    rights = tree.right.tolist()
    waiting: list[tuple[int, _Path]] = [(0, {})]
    while waiting:
        node, path = waiting.pop()
        if rights[node] < 0:
            yield node, _texts(path)
            continue
        left, right = turns(tree, node)
        for child, turn in (rights[node], right), (node + 1, left):
            step = require(tree, turn)
            waiting.append((child, _extended(path, step, word, merged, turn.split.continues)))


def steps_of(tree: Tree, require: Require) -> Steps:
    """Tell by node what the turn into it requires. The steps that many rules share are kept."""

    @lru_cache(1024)
    def step_into(node: int) -> Requirement:
        parent = int(tree.parent[node])
        return require(tree, turns(tree, parent)[node != parent + 1])

    return step_into


def node_clauses(tree: Tree, node: int, word: Word, merged: bool, steps: Steps) -> list[str]:
    """Word the requirements of one node. Empty words are left out."""
    path: _Path = {}
    for child in tree.path(node)[1:]:
        # Words come last, since a step near the root may have most of a variable's categories.
        continues = bool(tree.continues[tree.parent[child]])
        path = _extended(path, steps(child), lambda _: "", merged, continues)
    return [text for requirement, _ in path.values() if (text := word(requirement))]
