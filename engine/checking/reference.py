"""What a model leads one to expect of new rows, be it Treewright's or another tool's."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Array, Flags, Floats, Integers
from ..data.variables import Variable
from ..exchange.pmml.foreign.tree import ForeignTree
from ..messages import ModelError
from ..tree.describing.distributions import Distribution
from ..tree.model import Model
from ..tree.nodes.tallies import Tally
from ..tree.predictor import Predictor
from ..tree.strategy.deciding import pays
from ..tree.task import class_index


@dataclass(frozen=True, eq=False)
class Reference:
    """Each array has an item for each node at which rows can end. Those are called leaves here."""

    tree: Predictor
    target: Variable
    # The index of the class whose rate is given. None for a numeric target.
    label: int | None
    # Indices into the tree's nodes.
    nodes: Integers
    ids: Array
    prediction: Array
    probabilities: Floats
    # Zero where the file has no counts for a leaf, as `is_counted` tells.
    train: Tally
    is_counted: Flags

    def __len__(self) -> int:
        return len(self.nodes)

    @property
    def model(self) -> Model | None:
        return self.tree if isinstance(self.tree, Model) else None

    @property
    def class_name(self) -> str | None:
        return None if self.label is None else self.target.categories[self.label]

    @property
    def variables(self) -> tuple[Variable, ...]:
        return self.tree.needed_variables

    @property
    def columns(self) -> Sequence[Variable]:
        """Give all that the model knows of, used or not."""
        return self.model.columns if self.model else self.variables

    @property
    def weights(self) -> Variable | None:
        return self.tree.weights

    @property
    def group(self) -> Variable | None:
        return self.model.row_rules.group if self.model else None

    @property
    def amounts(self) -> tuple[Variable, ...]:
        """Give the columns that the profit needs. The other measures play no part in a check."""
        if not (self.model and self.model.money.has_profit):
            return ()
        return self.model.task.amounts

    @cached_property
    def distributions(self) -> Mapping[str, Distribution]:
        return self.model.distributions(self.model.shown) if self.model else {}

    @cached_property
    def names(self) -> Array:
        return self.model.names[self.nodes] if self.model else np.full(len(self), "", object)

    @cached_property
    def decisions(self) -> Array:
        return self.model.decisions[self.nodes] if self.model else np.full(len(self), "", object)

    @cached_property
    def is_acted_on(self) -> Flags:
        """Mark the leaves whose decision pays in training or, lacking one, that do so."""
        if not self.model:
            return np.zeros(len(self), bool)
        own = self.model.money.figures(self.train)
        groups = np.unique(self.decisions.astype(str), return_inverse=True)[1]
        rows, profit, squares = (
            np.bincount(groups, each)[groups] for each in (own.rows, own.profit, own.profit_squares)
        )
        together = own._replace(rows=rows, profit=profit, profit_squares=squares)
        return np.where(self.decisions == "", pays(own), pays(together))

    def leaves_of(self, nodes: Integers) -> Integers:
        """Turn the outcomes of rows into places among the leaves. Any other outcome gives -1."""
        return self._places.take(nodes, mode="clip")

    @cached_property
    def _places(self) -> Integers:
        places = np.full(self.nodes[-1] + 2, -1)
        places[self.nodes] = np.arange(len(self))
        return places


def reference_of(tree: Predictor, class_name: str | None = None) -> Reference:
    """Take the selected tree's figures. The class is the one of interest unless it is named."""
    target = tree.target_variable
    label = tree.class_of_interest if target.is_categorical else None
    if class_name is not None:
        label = class_index(target, class_name)
    if not isinstance(tree, Model):
        assert isinstance(tree, ForeignTree)
        return _of_foreign(tree, label)
    shown, leaves = tree.shown, tree.shown.leaves
    return Reference(
        tree,
        target,
        label,
        nodes=leaves,
        ids=shown.ids[leaves],
        prediction=shown.prediction[leaves],
        probabilities=shown.probabilities[leaves],
        train=tree.scored[leaves],
        is_counted=np.ones(len(leaves), bool),
    )


def _of_foreign(tree: ForeignTree, label: int | None) -> Reference:
    """Take another tool's figures. Rows may end at an inner node, whose counts are not theirs."""
    nodes = np.flatnonzero(tree.outcomes.has_prediction[: len(tree)])
    if not len(nodes):
        raise ModelError("No node of the tree has a prediction.")
    prediction, chances = tree.outcomes.prediction[nodes], tree.outcomes.chances[nodes]
    is_leaf = np.array([not tree.children[node] for node in nodes], bool)
    is_counted = is_leaf & (tree.rows[nodes] > 0)
    # sklearn2pmml may write each leaf's shares as if they were the counts of one row.
    is_counted &= not np.allclose(tree.rows[nodes][is_counted], 1)
    rows, zeros = np.where(is_counted, tree.rows[nodes], 0), np.zeros(len(nodes))
    counts = np.nan_to_num(tree.probabilities[nodes]) * rows[:, None]
    train = Tally(rows, rows, counts, zeros if tree.classes else prediction, zeros, zeros)
    target, ids = tree.target_variable, tree.ids[nodes]
    return Reference(tree, target, label, nodes, ids, prediction, chances, train, is_counted)
