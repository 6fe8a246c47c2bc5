"""What new rows add up to in each leaf and bin. Every figure of a check follows from this."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Integers
from ..messages import ModelError
from ..tree.nodes.tallies import Tally
from ..tree.task import ratio
from ..tree.training.examples import category_codes
from .reference import Reference
from .rows import ScoredChunk

# What is summed. The errors are for a numeric target. Then come three sums for each amount.
ROWS, WEIGHT, SQUARED_WEIGHT, SIGNED, ABSOLUTE, SQUARED, AMOUNTS = range(7)
_MOST_BYTES = 1 << 29


@dataclass(frozen=True, eq=False)
class Counts:
    """The sums of one period, or of all."""

    # By [leaf, slot, sum]. The slots are the classes, any other class, and no target.
    # A numeric target has only the last two.
    sums: Floats
    # By variable, the weight in each bin of its distribution.
    bins: dict[str, Floats]
    has_amounts: bool

    @property
    def judged(self) -> Floats:
        """Give the sums of the rows with a target, by [leaf, sum]."""
        judged: Floats = self.sums[:, :-1].sum(axis=1)
        return judged

    def tally(self, reference: Reference) -> Tally:
        """Give the rows with a target as a tree's own test rows are given."""
        sums, judged = self.sums[:, :-1], self.judged
        counts = sums[:, :, WEIGHT] if reference.target.is_categorical else sums[:, :0, WEIGHT]
        mean = reference.prediction + ratio(judged[:, SIGNED], judged[:, WEIGHT])
        shape = *sums.shape[:2], len(reference.amounts), 3
        return Tally(
            rows=judged[:, ROWS].astype(np.int64),
            weight=judged[:, WEIGHT],
            counts=counts,
            mean=mean,
            squared_error=judged[:, SQUARED],
            absolute_error=judged[:, ABSOLUTE],
            amounts=sums[:, :, AMOUNTS:].reshape(shape).swapaxes(1, 2),
        )


class LeafCounter:
    """This adds rows up by leaf and period. A period is a number from 0, with room for any."""

    def __init__(self, reference: Reference, bins: bool = True) -> None:
        self.reference, self.has_amounts, self.weightless = reference, True, 0
        self.slots = len(reference.target.categories) + 2
        self.sums = np.zeros((1, len(reference), self.slots, AMOUNTS + 3 * len(reference.amounts)))
        known = reference.distributions if bins else {}
        names = [variable.name for variable in reference.variables if variable.name in known]
        self.bins = {name: np.zeros((1, len(known[name].weights))) for name in names}

    def make_room(self, periods: int) -> None:
        def longer(sums: Floats) -> Floats:
            return np.concatenate([sums, np.zeros((periods - len(sums), *sums.shape[1:]))])

        if periods > 1 and periods * self.sums[0].nbytes > _MOST_BYTES:
            raise ModelError(
                "The tree has too many leaves ({count:,}) for this. Select a smaller one.",
                count=len(self.reference),
            )
        if periods > len(self.sums):
            self.sums = longer(self.sums)
            self.bins = {name: longer(sums) for name, sums in self.bins.items()}

    def add(self, batch: ScoredChunk, periods: Integers | None = None) -> None:
        is_counted = batch.leaves >= 0
        if batch.weights is not None:
            self.weightless += int(np.count_nonzero(~(batch.weights > 0)))
            is_counted &= batch.weights > 0
        if not is_counted.all():
            batch, periods = (
                batch.only(is_counted),
                None if periods is None else periods[is_counted],
            )
        self.has_amounts &= batch.amounts is not None
        cells = batch.leaves
        if periods is not None:
            self.make_room(int(periods.max(initial=0)) + 1)
            cells = periods * len(self.reference) + cells
        self._add_sums(batch, cells * self.slots + self.slots_of(batch))
        for name, sums in self.bins.items():
            bins = self.reference.distributions[name].bins(batch.columns[name])
            cells = bins if periods is None else periods * sums.shape[1] + bins
            sums += np.bincount(cells, batch.weights, sums.size).reshape(sums.shape)

    def slots_of(self, batch: ScoredChunk) -> Integers:
        if batch.target is None:
            return np.full(len(batch.leaves), self.slots - 1)
        # A numeric target is clipped to its one slot, and a blank goes to the last.
        return category_codes(batch.target.clip(0, self.slots - 2), self.slots - 1)

    def _add_sums(self, batch: ScoredChunk, cells: Integers) -> None:
        sums, weights = self.sums.reshape(-1, self.sums.shape[-1]), batch.weights
        if weights is None:
            sums[:, :SIGNED] += np.bincount(cells, minlength=len(sums))[:, None]
            terms, weights = {}, np.ones(len(cells))
        else:
            terms = {ROWS: np.ones(len(cells)), WEIGHT: weights, SQUARED_WEIGHT: weights**2}
        if batch.target is not None and not self.reference.target.is_categorical:
            error = np.nan_to_num(batch.target - self.reference.prediction[batch.leaves])
            signed = weights * error
            terms |= {SIGNED: signed, ABSOLUTE: abs(signed), SQUARED: signed * error}
        for at, values in enumerate(batch.amounts or ()):
            weighted = np.nan_to_num(weights * values)
            parts = weights * ~np.isnan(values), weighted, weighted**2
            terms |= dict(enumerate(parts, AMOUNTS + 3 * at))
        for column, term in terms.items():
            sums[:, column] += np.bincount(cells, term, len(sums))

    def counts(self, period: int | None = None) -> Counts:
        """Give the sums of one period or, by default, of all."""
        chosen = slice(None) if period is None else slice(period, period + 1)
        bins = {name: sums[chosen].sum(axis=0) for name, sums in self.bins.items()}
        return Counts(self.sums[chosen].sum(axis=0), bins, self.has_amounts)
