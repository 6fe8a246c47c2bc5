"""From the counts of new rows to a check."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from ..arrays import Array, Flags, Floats
from ..data.values.categories import in_order
from ..evaluation.differences import is_off
from ..evaluation.segments import Z_95
from ..messages import Message
from ..tree.task import NO_GROUPS, ratio
from .counts import ROWS, SQUARED_WEIGHT, WEIGHT, Counts, LeafCounter
from .figures import measures, profits, psi, psi_by_chance, quotient, rates, wilson
from .groups import Pairs
from .reference import Reference
from .result import Check, DecisionCheck, LeafCheck, VariableCheck
from .rows import no_rows, weightless
from .selection import Periods
from .verdict import check_sentences


def judged(
    counter: LeafCounter,
    notices: Iterable[Message] = (),
    new: Mapping[str, int] | None = None,
    periods: Periods | None = None,
    pairs: Pairs | None = None,
    by_training: bool = False,
    **more: Any,
) -> Check:
    """Judge all rows, and each period. `new` counts the rows with new categories, by variable.

    The measures stand beside those of the model's test, unless `by_training` or there was none.
    """
    was_tested = bool((model := counter.reference.model) and model.is_tested and not by_training)
    reference = counter.reference
    if not counter.sums[..., ROWS].any():
        raise no_rows()
    shared = reference.tree.split_branches(), _when_built(reference, was_tested), was_tested
    by, places = (periods.variable.name, periods.places) if periods else (None, {})
    counter.make_room(len(places))
    places = {name: at for name, at in places.items() if counter.sums[at, ..., ROWS].any()}
    names = [*in_order(set(places) - {""}), *[""] * ("" in places)]

    def check_of(period: int | None, new: Mapping[str, int] | None = None) -> Check:
        own_pairs = None if pairs is None else pairs.get(period, 0)
        return _Judging(reference, counter.counts(period), own_pairs, new).check(*shared)

    check, by_period = check_of(None, new), {name: check_of(places[name]) for name in names}
    notices = [*notices, *weightless(counter.weightless)]
    if not reference.is_counted.any():
        notices.append(Message("The model's file has no counts of its training rows."))
    elif any(variable.distribution is None for variable in check.variables):
        notices.append(
            Message(
                "The model's file has no deciles, so a variable's PSI is that of its splits, "
                "which misses a shift within a branch."
            )
        )
    check = replace(check, by=by, periods=by_period, notices=tuple(notices), **more)
    return replace(check, verdict=check_sentences(check))


def _when_built(reference: Reference, was_tested: bool) -> dict[str, float]:
    if (model := reference.model) and was_tested:
        tested = model.profiles("test")
        return measures(tested.observed, tested.prediction, tested.probabilities, reference.label)
    if not (model or reference.train.counts.any()):
        return {}
    return measures(reference.train, reference.prediction, reference.probabilities, reference.label)


class _Judging:
    """This works out the figures of one period, or of all rows."""

    def __init__(
        self,
        reference: Reference,
        counts: Counts,
        pairs: float | None,
        new: Mapping[str, int] | None,
    ) -> None:
        self.reference, self.counts, self.new = reference, counts, new
        train, self.tally = reference.train, counts.tally(reference)
        self.rows, self.weight = counts.sums.sum(axis=1).T[[ROWS, WEIGHT]]
        self.sizes = float(train.rows.sum()), float(self.rows.sum())
        # Rows that do not name their groups are taken to come in groups like training's.
        grouping = reference.model.task.grouping if reference.model else NO_GROUPS
        own = grouping if pairs is None else grouping._replace(size=1 + pairs / self.sizes[1])
        self.row_worths = np.array([grouping.row_worth, own.row_worth])
        self.share = self.weight / self.weight.sum()
        self.expected_share = np.where(
            reference.is_counted, quotient(train.weight, train.weight.sum()), np.nan
        )
        self.rate, self.expected_rate = (rates(t, reference.label) for t in (self.tally, train))
        # Unequal weights tell as much as fewer rows of equal weight would.
        self.effective_rows = ratio(self.tally.weight**2, counts.judged[:, SQUARED_WEIGHT])
        self.profit = profits(reference, self.tally, counts.has_amounts)
        earned = ratio(profits(reference, train), train.weight) * self.tally.weight
        self.expected_profit = np.where(np.isnan(self.profit), np.nan, earned)

    def check(
        self, splits: list[tuple[str, list[slice]]], built: dict[str, float], was_tested: bool
    ) -> Check:
        reference, tally, train = self.reference, self.tally, self.reference.train
        (low, high), off = self._intervals(), self._is_off()
        # In the order of LeafCheck's fields.
        columns = (
            *(reference.ids, reference.names, reference.decisions, self.rows.astype(np.int64)),
            *(self.share, self.expected_share, self.rate, self.expected_rate, low, high),
            *(off, self.profit),
        )
        is_listed = reference.is_counted | (self.rows > 0)
        counted = self.weight * reference.is_counted
        return Check(
            target=reference.target.name,
            class_name=reference.class_name,
            rows=int(self.rows.sum()),
            judged_rows=int(tally.rows.sum()),
            psi=psi(train.weight, counted, *self.sizes),
            psi_by_chance=self._by_chance(train.weight),
            leaves=tuple(map(LeafCheck, *(column[is_listed].tolist() for column in columns))),
            variables=self._variables(splits),
            swaps=self._swaps(low, high, off),
            measures=measures(
                tally, reference.prediction, reference.probabilities, reference.label
            ),
            expected_measures=built,
            was_tested=was_tested,
            rate=_mean(self.rate, tally.weight),
            expected_rate=_mean(self.expected_rate, tally.weight),
            calibration_error=_mean(abs(self.rate - self.expected_rate), tally.weight),
            decisions=self._decisions(),
            profit=float(self.profit @ reference.is_acted_on),
            expected_profit=float(self.expected_profit @ reference.is_acted_on),
        )

    def _by_chance(self, expected: Floats) -> float:
        groups = int(np.count_nonzero(expected))
        return psi_by_chance(groups, *(self.row_worths * self.sizes)) if groups else math.nan

    def _intervals(self) -> tuple[Floats, Floats]:
        rows = self.effective_rows * self.row_worths[1]
        if self.reference.label is not None:
            return wilson(self.rate, rows)
        variance = self.tally.deviation(self.reference.prediction) ** 2
        half = Z_95 * np.sqrt(quotient(variance, (rows - 1).round(9)))
        return self.rate - half, self.rate + half

    def _is_off(self) -> Flags:
        reference, tally, train = self.reference, self.tally, self.reference.train
        # The model file has no squares of the weights, so training's are taken to vary as these do.
        effective: Array = self.effective_rows
        worth: Array = effective / np.maximum(tally.rows, 1) * ~np.isnan(self.expected_rate)
        train = replace(train, rows=train.rows * worth * self.row_worths[0])
        if reference.model is None:
            # Nor has another tool's file the variance of a numeric target.
            variance = ratio(tally.spread(reference.prediction), tally.weight)
            train = replace(train, squared_error=variance * train.weight)
        new = replace(tally, rows=effective * self.row_worths[1])
        return is_off(train, new, reference.prediction, reference.label)

    def _swaps(self, low: Floats, high: Floats, off: Flags) -> tuple[tuple[Any, Any], ...]:
        """Pair each leaf that is off with the one that it has passed by the widest margin."""
        expected, ids, pairs = self.expected_rate, self.reference.ids.tolist(), []
        for leaf in np.flatnonzero(off).tolist():
            fallen = np.where(expected < expected[leaf], low - high[leaf], 0)
            risen = np.where(expected > expected[leaf], low[leaf] - high, 0)
            margins = np.nan_to_num(fallen + risen)
            if margins[other := int(margins.argmax())] > 0:
                pairs.append((leaf, other) if fallen[other] else (other, leaf))
        return tuple((ids[higher], ids[lower]) for higher, lower in dict.fromkeys(pairs))

    def _variables(self, splits: list[tuple[str, list[slice]]]) -> tuple[VariableCheck, ...]:
        reference, found = self.reference, []
        is_binned = len(self.counts.bins) == len(reference.variables)
        for name, value in () if is_binned else self._at_splits(splits).items():
            found.append(VariableCheck(name, value, self._by_chance(reference.train.weight)))
        for variable in reference.variables if is_binned else ():
            distribution = reference.distributions[variable.name]
            expected, actual = distribution.weights, self.counts.bins[variable.name]
            found.append(
                VariableCheck(
                    variable.name,
                    psi(expected, actual, *self.sizes),
                    self._by_chance(expected),
                    blanks=float(actual[-1] / actual.sum()),
                    expected_blanks=float(expected[-1] / expected.sum()),
                    variable=variable,
                    distribution=distribution,
                    shares=tuple((actual / actual.sum()).tolist()),
                )
            )
        if self.new is not None and reference.model:
            found = [replace(each, new=self.new.get(each.name, 0)) for each in found]
        return tuple(sorted(found, key=lambda each: -each.psi))

    def _at_splits(self, splits: list[tuple[str, list[slice]]]) -> dict[str, float]:
        """Add up the PSI of the branches of each variable's splits, by the share of rows there."""
        reference, found = self.reference, defaultdict[str, float](float)
        both = np.array([reference.train.weight, self.weight * reference.is_counted])
        running, totals = np.pad(both.cumsum(axis=1), ((0, 0), (1, 0))), both.sum(axis=1)
        for name, branches in splits if totals.all() else ():
            ends = reference.nodes.searchsorted([*(b.start for b in branches), branches[-1].stop])
            weights = np.diff(running[:, ends]).round(9)
            shares = weights.sum(axis=1) / totals
            own = psi(weights[0], weights[1], *(shares * self.sizes))
            found[name] += 0.0 if math.isnan(own) else own * float(shares.mean())
        return found

    def _decisions(self) -> tuple[DecisionCheck, ...]:
        decisions, weight, found = self.reference.decisions, self.tally.weight, []
        for name in sorted(set(decisions.tolist())) if decisions.any() else ():
            own = decisions == name
            found.append(
                DecisionCheck(
                    decision=name,
                    rows=int(self.rows[own].sum()),
                    share=float(self.share[own].sum()),
                    expected_share=float(self.expected_share[own].sum()),
                    rate=_mean(self.rate[own], weight[own]),
                    expected_rate=_mean(self.expected_rate[own], self.reference.train.weight[own]),
                    profit=float(self.profit[own].sum()),
                    expected_profit=float(self.expected_profit[own].sum()),
                )
            )
        return tuple(found)


def _mean(values: Floats, weights: Floats) -> float:
    is_known = ~np.isnan(values)
    return float(values[is_known] @ weights[is_known] / (weights[is_known].sum() or math.nan))
