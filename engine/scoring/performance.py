"""How well scores match the target, summed up chunk by chunk."""

import numpy as np

from ..arrays import Floats
from ..data.match.columns import has_column
from ..data.match.encoding import encode_like, encode_target
from ..data.table import Table, listing
from ..messages import Message
from ..tree.model import Model
from ..tree.nodes.profiles import Profiles
from ..tree.nodes.tallies import Tally
from ..tree.outcomes import Outcomes, Scores
from ..tree.predictor import Predictor
from ..tree.settings import Criterion
from ..tree.task import Task, ratio


class Performance:
    """Compares scores with the target, for the rows that have one."""

    def __init__(self, model: Predictor) -> None:
        self._own = model if isinstance(model, Model) else None
        self.target = model.target_variable
        self._weights = model.weights
        self.variables = [each for each in (self.target, self._weights) if each and each.name]
        # By [outcome, column]: rows, then the weight of each class and of unknown classes, or the
        # weight and the weighted sums of the error, its size and its square.
        self._sums: dict[Outcomes, Floats] = {}
        self._unknown: dict[str, None] = {}
        self._left_out = 0

    def add(self, table: Table, scores: Scores) -> None:
        if not self.target.name or not has_column(table, self.target):
            return
        column, weights = encode_target(table, self.target), np.ones(len(table))
        if self._weights and has_column(table, self._weights):
            weights = encode_like(table, [self._weights]).columns[0]
        outcomes, classes = scores.outcomes, len(self.target.categories)
        counts = ~np.isnan(column.values) & (weights > 0) & outcomes.has_prediction[scores.index]
        actual, weights, index = column.values[counts], weights[counts], scores.index[counts]
        self._left_out += len(table) - len(index)
        size = len(outcomes.prediction)
        if classes:
            if len(self._unknown) < 6:
                self._unknown |= dict.fromkeys(column.variable.categories[classes : classes + 6])
            cells = index * (classes + 1) + np.minimum(actual, classes).astype(np.int64)
            sums = np.bincount(cells, weights, size * (classes + 1)).reshape(size, -1).T
        else:
            error = actual - outcomes.prediction[index]
            amounts = (weights, weights * error, weights * abs(error), weights * error**2)
            sums = np.array([np.bincount(index, amount, size) for amount in amounts])
        whole = np.column_stack([np.bincount(index, minlength=size), *sums])
        self._sums[outcomes] = self._sums.get(outcomes, 0) + whole

    @property
    def notices(self) -> list[Message]:
        notices = []
        if self._unknown:
            notices.append(
                Message(
                    "{name} holds classes that the model lacks, which count as errors: {new}. The "
                    "model's are: {known}.",
                    name=self.target.name,
                    new=listing(self._unknown),
                    known=listing(self.target.categories),
                )
            )
        if self._left_out and self.profiles():
            notices.append(
                Message(
                    "Rows left out of the performance, for want of a target, a weight or a "
                    "prediction: {count:,}.",
                    count=self._left_out,
                )
            )
        return notices

    def profiles(self) -> Profiles | None:
        """Give None where no row has a target that the model could have predicted."""
        classes = self.target.categories
        if not any(sums[:, 1 : 1 + (len(classes) or 1)].any() for sums in self._sums.values()):
            return None
        sums = np.concatenate(list(self._sums.values()))
        has_rows = sums[:, 0] > 0
        prediction = np.concatenate([each.prediction for each in self._sums])[has_rows]
        probabilities = np.concatenate([each.chances for each in self._sums])[has_rows]
        rows, *columns = sums[has_rows].T
        if classes:
            classes += (listing(self._unknown),) if self._unknown else ()
            counts, unused = np.column_stack(columns[: len(classes)]), np.zeros(len(rows))
            observed = Tally(
                rows.astype(np.int64), counts.sum(axis=1), counts, unused, unused, unused
            )
        else:
            weight, signed, absolute, squared = columns
            mean = prediction + ratio(signed, weight)
            observed = Tally(rows.astype(np.int64), weight, probabilities, mean, squared, absolute)
        if self._own:
            tree = self._own.shown
            ids, train = tree.ids[has_rows], tree.train[has_rows]
            return Profiles(tree.task, classes, ids, prediction, probabilities, train, observed)
        task = self._plain_task(observed)
        return Profiles(task, classes, None, prediction, probabilities, observed, observed)

    def _plain_task(self, observed: Tally) -> Task:
        """Make a task in which every error costs 1, and the priors are the shares of these rows."""
        count = len(self.target.categories)
        totals = (
            observed.counts.sum(axis=0)[:count] if count else observed.weight.sum(keepdims=True)
        )
        criterion: Criterion = "gini" if count else "variance"
        return Task((), self.target, criterion, totals, totals / totals.sum(), 1 - np.eye(count))
