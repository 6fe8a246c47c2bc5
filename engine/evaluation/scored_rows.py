"""Each training or test row with its actual value, its prediction and its leaf."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array, Floats, Integers
from ..tree.model import Model, SetName


@dataclass(frozen=True, eq=False)
class ScoredRows:
    """These rows are in the order of the data. Classes are indices into `classes`."""

    classes: tuple[str, ...]
    # The row's number in its table, from 1.
    case: Integers
    actual: Floats
    predicted: Array
    # An index into the model's selected tree.
    leaf: Integers
    weight: Floats

    def __len__(self) -> int:
        return len(self.case)


def scored_rows(
    model: Model, set_name: SetName, node_id: int | None = None, errors_only: bool = False
) -> ScoredRows:
    """List the rows of a set with their predictions.

    For a numeric target, the errors are the rows that are off by more than the set's RMSE.
    """
    data, tree = model.dataset(set_name), model.shown
    leaf = model.placement(set_name).leaf_of_rows(tree)
    node = 0 if node_id is None else tree.index_of(node_id)
    is_kept = (node <= leaf) & (leaf < tree.end[node])
    if errors_only:
        usual = np.sqrt(model.profiles(set_name).cost()) if model.task.is_regression else 0
        is_kept &= np.abs(data.target - tree.prediction[leaf]) > usual
    leaf = leaf[is_kept]
    return ScoredRows(
        data.target_variable.categories,
        data.table_rows[is_kept] + 1,
        data.target[is_kept],
        tree.prediction[leaf],
        leaf,
        data.weights[is_kept],
    )
