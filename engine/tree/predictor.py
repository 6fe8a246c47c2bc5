"""What Treewright's own models and other tools' trees have in common: they score rows."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from ..arrays import Array
from ..data.table import Origin, Table
from ..data.values.frames import as_table
from ..data.variables import Variable
from ..messages import Message, ModelError
from ..progress import Progress
from .outcomes import Scores

Result = TypeVar("Result", "pd.Series[Any]", pd.DataFrame)


class Predictor(ABC):
    """A tree from any source. It has to give each row an outcome, and gets `predict` for that.

    Code that only scores, shows or draws takes a Predictor. What needs splits, settings or
    training figures takes a Model.
    """

    notices: tuple[Message, ...] = ()
    # The program that wrote it.
    producer: str = "Treewright"
    # The files that it was built and tested on, and its column of weights, where those are known.
    origin: Origin | None = None
    test_origin: Origin | None = None
    weights: Variable | None = None

    @property
    @abstractmethod
    def target_variable(self) -> Variable:
        """Give the target, whose categories are the classes."""

    @property
    @abstractmethod
    def needed_variables(self) -> tuple[Variable, ...]:
        """Give the columns that a row needs in order to be scored."""

    @property
    @abstractmethod
    def leaves(self) -> int:
        """Count the leaves."""

    @property
    @abstractmethod
    def class_of_interest(self) -> int:
        """Give the index of the class whose rate matters, which is mostly the rarest."""

    @abstractmethod
    def score(self, table: Table, progress: Progress) -> Scores:
        """Find each row's outcome."""

    @abstractmethod
    def split_branches(self) -> list[tuple[str, list[slice]]]:
        """List each split's variable, with the nodes of each of its branches."""

    @abstractmethod
    def to_dict(self) -> dict[str, Any]:
        """Give what `show --json` prints."""

    @property
    def training_variables(self) -> tuple[Variable, ...]:
        """Give all the predictors of the training table, as far as they are known."""
        return self.needed_variables

    @property
    def leaf_decisions(self) -> list[str]:
        """List the different decisions that leaves have."""
        return []

    @property
    def data_paths(self) -> list[str]:
        """List the files of its data, which no output may replace."""
        return [origin.path for origin in (self.origin, self.test_origin) if origin]

    def predict(self, data: pd.DataFrame | Table) -> "pd.Series[Any]":
        """Give each row's class or value. `attrs["notices"]` tells of new categories and the like.

        Another tool's tree may give a row none, which is then blank.
        """
        target = self.target_variable
        scores = self._scores(data)
        values = scores.outcomes.prediction.take(scores.index)
        if target.is_categorical:
            classes = self._classes
            if scores.remarks.unscored:
                classes = np.array([*classes.tolist(), None], object)
            values = classes.take(values)
        return self._for_rows(data, scores, pd.Series, values, name=target.name)

    def predict_proba(self, data: pd.DataFrame | Table, observed: bool = False) -> pd.DataFrame:
        """Give a column for each class: its probability, or its share of the training rows."""
        if not self.target_variable.is_categorical:
            raise ModelError("A numeric target has no classes.")
        scores = self._scores(data)
        figures = scores.outcomes.shares if observed else scores.outcomes.probabilities
        if not figures.shape[1]:
            raise ModelError("Another tool's tree gives probabilities, but no shares of rows.")
        figures = figures.take(scores.index, axis=0)
        return self._for_rows(data, scores, pd.DataFrame, figures, columns=self._classes.copy())

    def predict_node(self, data: pd.DataFrame | Table) -> "pd.Series[Any]":
        """Give the id of each row's leaf."""
        scores = self._scores(data)
        ids = scores.outcomes.node_ids.take(scores.index)
        return self._for_rows(data, scores, pd.Series, ids, name="node")

    @cached_property
    def _classes(self) -> Array:
        return class_values(self.target_variable)

    def _scores(self, data: pd.DataFrame | Table) -> Scores:
        scores = self.score(as_table(data), Progress())
        scores.remarks.mismatches.refuse_wrong_kind()
        return scores

    @staticmethod
    def _for_rows(
        data: pd.DataFrame | Table,
        scores: Scores,
        kind: Callable[..., Result],
        values: Array,
        **labels: object,
    ) -> Result:
        """Make a Series or a DataFrame of the rows' values, under the rows' own index."""
        index = (data.frame if isinstance(data, Table) else data).index
        result = kind(values, index, dtype=values.dtype, copy=False, **labels)
        result.attrs["notices"] = [str(notice) for notice in scores.remarks.notices]
        return result


def class_values(target: Variable) -> Array:
    """Give the classes as the table had them: numbers, booleans or text."""
    if target.stored_as == "number":
        return np.asarray(pd.to_numeric(list(target.categories)))
    if target.stored_as == "boolean":
        return np.array([name.casefold() == "true" for name in target.categories])
    return np.array(target.categories, dtype=object)
