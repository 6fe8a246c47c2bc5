"""What the drawing and the outline say about each node, of our own trees and of other tools'."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from treewright.engine.arrays import Array, Flags, Floats, Integers
from treewright.engine.evaluation.differences import leaves_off
from treewright.engine.exchange.pmml.foreign.tree import ForeignTree
from treewright.engine.tree.model import Model
from treewright.engine.tree.predictor import Predictor
from treewright.engine.tree.task import ratio
from treewright.engine.tree.tree import Tree

from ..text import OFF_MARK, literal, number, shorten
from .branches import branch_text, wording
from .strategy import Strategy

MANUAL_MARK, FOLDED_MARK, SMOOTHED_MARK = "◆", "▸", "~"
# A split that breaks a monotone constraint has this in place of the manual mark.
BREACH_MARK = "✗"


class Nodes(ABC):
    """This says what to show of each node, by its index in preorder. All text is safe to draw."""

    parent: Integers
    depth: Integers
    # Where each node's branch ends.
    end: Integers
    ids: Array
    # Empty for a numeric target.
    classes: Sequence[str]
    # One item for the training rows and, if there are any, one for the test rows.
    rows: Sequence[Array]
    # The number of each node's class, or its value. NaN where it predicts nothing.
    outcome: Array
    # The number of the class whose rate is shown, unless the user chooses another.
    label_of_interest: int
    # The nodes within a chain of splits, which are never shown. Their children are the chain's.
    is_hidden: Flags
    # Whether optimising has given some nodes other values than their rows' own.
    has_smoothed = False
    # The model that shows the tree, if it is one of our own.
    model: Model | None = None
    # Money, names and decisions, in a tree that has any.
    strategy: Strategy | None = None

    def __len__(self) -> int:
        return len(self.parent)

    @cached_property
    def is_leaf(self) -> Flags:
        is_leaf: Flags = self.end == np.arange(1, len(self) + 1)
        return is_leaf

    def name(self, node: int) -> str:
        return literal(str(self.ids[node]))

    def is_off(self, node: int) -> bool:
        """Tell whether a leaf's test rows differ from its training rows by more than chance."""
        return False

    def surrogates(self, node: int) -> list[str]:
        """Word the surrogates on the way into a node, which only other tools' trees have there."""
        return []

    def marked_name(self, node: int) -> str:
        return f"{self.name(node)} {OFF_MARK}" if self.is_off(node) else self.name(node)

    def label(self, node: int) -> int | None:
        """Give the number of the predicted class."""
        outcome = self.outcome[node]
        return int(outcome) if self.classes and not np.isnan(outcome) else None

    def prediction(self, node: int) -> str:
        label = self.label(node)
        return number(float(self.outcome[node])) if label is None else literal(self.classes[label])

    def path(self, node: int) -> list[int]:
        """List the nodes from the root down to this one."""
        is_above = (self.end[: node + 1] > node) & ~self.is_hidden[: node + 1]
        path: list[int] = np.flatnonzero(is_above).tolist()
        return path

    @cached_property
    def predicts_one_class(self) -> bool:
        """Tell whether the leaves differ only in their rates, as they do where an event is rare."""
        leaves = self.outcome[self.is_leaf]
        has_rates = bool(self.classes) and not np.isnan(self.figures(0)[0]).any()
        return has_rates and len(leaves) > 1 and bool((leaves == leaves[0]).all())

    def heats(self, label: int) -> Floats:
        """Place each node from 0 to 1, by its rate of a class or by its value.

        Rates count from 0 up to the highest, so that those of a rare event differ in colour.
        """
        values = self.rates(label) if self.classes else self.outcome - np.fmin.reduce(self.outcome)
        return np.nan_to_num(ratio(values, np.fmax.reduce(values)))

    @abstractmethod
    def rates(self, label: int) -> Floats:
        """Give each node's share of a class among its training rows."""

    @abstractmethod
    def figures(self, node: int) -> list[Floats]:
        """Give each set of rows its share of each class, or its mean and deviation."""

    @abstractmethod
    def title(self, node: int) -> str:
        """Name the variable that splits the node, with a mark if that was done by hand."""

    @abstractmethod
    def branch(self, node: int, width: int) -> str:
        """Say what leads to the node, to stand below its parent's title."""

    @abstractmethod
    def condition(self, node: int, width: int | None = None) -> str:
        """Say what leads to the node. `width` is the room for a list of categories."""

    @abstractmethod
    def split_on(self, text: str) -> Integers:
        """Find the nodes that are split by a variable whose name holds the text."""

    def matching(self, text: str) -> Integers:
        """Find the node with that id, or else those split by such a variable."""
        sought = text.strip()
        if self.ids.dtype == object:
            found = np.flatnonzero(self.ids == sought)
        else:
            is_id = sought.isdecimal() and len(sought) < 18
            found = np.flatnonzero(self.ids == (int(sought) if is_id else -1))
        found = found if len(found) or not sought else self.split_on(sought.casefold())
        return found[~self.is_hidden[found]]


class OwnNodes(Nodes):
    def __init__(self, tree: Tree, breaches: Mapping[int, str] | None = None) -> None:
        self.tree, self._breaches = tree, breaches or {}
        self.parent, self.is_hidden = tree.parent.copy(), tree.continues
        for link in np.flatnonzero(tree.continues).tolist():
            self.parent[[link + 1, tree.right[link]]] = self.parent[link]
        self.depth, self.end, self.ids = tree.split_depth, tree.end, tree.ids
        self.classes, self.outcome = tree.task.classes, tree.prediction
        self._tallies = [tree.train] if tree.test is None else [tree.train, tree.test]
        self.rows = [tally.rows for tally in self._tallies]
        self.label_of_interest = tree.task.class_of_interest
        self.has_smoothed = tree.smoothed is not None

    @cached_property
    def _off(self) -> Flags:
        tree, off = self.tree, np.zeros(len(self), bool)
        label = self.label_of_interest if self.classes else None
        off[tree.leaves] = leaves_off(tree, tree.leaves, label)
        return off

    def is_off(self, node: int) -> bool:
        return bool(self.is_leaf[node] and self._off[node])

    def prediction(self, node: int) -> str:
        is_marked = not self.classes and self.tree.is_smoothed[node]
        return SMOOTHED_MARK * bool(is_marked) + super().prediction(node)

    def with_model(self, model: Model) -> "OwnNodes":
        """Add the model that shows this tree, with any money and labels."""
        self.model = model
        self.strategy = Strategy(model) if model.money or model.labels else None
        return self

    def figures(self, node: int) -> list[Floats]:
        here = slice(node, node + 1)
        if self.classes:
            return [tally[here].shares()[0] for tally in self._tallies]
        return [
            np.append(part.mean, part.deviation(self.outcome[here]))
            if part.rows[0]
            else np.full(2, np.nan)
            for part in (tally[here] for tally in self._tallies)
        ]

    def title(self, node: int) -> str:
        if self.is_leaf[node]:
            return ""
        name = literal(self.tree.task.variables[self.tree.split_variable[node]].name)
        return self._marked(node, name)

    def _marked(self, node: int, text: str) -> str:
        if node in self._breaches:
            return f"{BREACH_MARK} {text}"
        return f"{MANUAL_MARK} {text}" if self.tree.is_manual[node] else text

    def branch(self, node: int, width: int) -> str:
        return branch_text(self.tree, node, width)

    def condition(self, node: int, width: int | None = None) -> str:
        if not node:
            return ""
        return self._marked(int(self.parent[node]), wording(width).branch(self.tree, node))

    def rates(self, label: int) -> Floats:
        return self.tree.shares[:, label]

    def split_on(self, text: str) -> Integers:
        names = [variable.name.casefold() for variable in self.tree.task.variables]
        exact = [index for index, name in enumerate(names) if name == text]
        wanted = exact or [index for index, name in enumerate(names) if text in name]
        return np.flatnonzero(np.isin(self.tree.split_variable, wanted))


class ForeignNodes(Nodes):
    def __init__(self, tree: ForeignTree) -> None:
        self.tree = tree
        self.parent, self.depth, self.end = tree.parent, tree.depth, tree.end
        self.ids, self.is_hidden = tree.ids, np.zeros(len(tree), bool)
        self.classes, self.rows = tree.classes, [tree.rows]
        outcomes = tree.outcomes
        self.outcome = np.where(outcomes.has_prediction, outcomes.prediction, np.nan)[: len(tree)]
        self.label_of_interest = tree.class_of_interest

    def rates(self, label: int) -> Floats:
        return self.tree.probabilities[:, label]

    def figures(self, node: int) -> list[Floats]:
        return [
            self.tree.probabilities[node] if self.classes else np.append(self.outcome[node], np.nan)
        ]

    def surrogates(self, node: int) -> list[str]:
        return self.tree.surrogates(node)

    def title(self, node: int) -> str:
        return ""

    def branch(self, node: int, width: int) -> str:
        text = self.condition(node)
        name, space, rest = text.partition(" ")
        # The end of a condition tells siblings apart, so a long name gives way first.
        return shorten(shorten(name, max(width - len(rest) - 1, width // 3)) + space + rest, width)

    def condition(self, node: int, width: int | None = None) -> str:
        text = literal(self.tree.label(node))
        return text if width is None else shorten(text, width + 20)

    def split_on(self, text: str) -> Integers:
        found = [node for node in range(1, len(self)) if text in self.tree.label(node).casefold()]
        return np.unique(self.parent[found])


def nodes_of(model: Predictor) -> Nodes:
    if isinstance(model, ForeignTree):
        return ForeignNodes(model)
    assert isinstance(model, Model)
    return OwnNodes(model.shown, model.breaches).with_model(model)
