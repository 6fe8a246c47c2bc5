"""Several trees on the same rows: their measures, and whether they differ by more than noise.

The rows are dealt at random into groups, the same for every tree. How a difference varies as each
group in turn is left out gives its standard error, which is the jackknife. So the intervals are
paired, hold for every measure and for weights, and need no row to be kept. Rows that a model's
setting `group` keeps together are dealt together.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from ..arrays import Array, Floats
from ..data.names import folded
from ..data.options import AUTOMATIC, ReadOptions
from ..messages import DataError, Message, ModelError, SettingsError
from ..progress import Progress
from ..tree.model import Model
from ..tree.predictor import Predictor
from ..tree.training.row_rules import ALONE
from .comparison import Comparison, Contestant, Difference, Swap, comparison_sentences
from .counts import ROWS, Counts, LeafCounter
from .figures import measures, profits
from .reference import Reference, reference_of
from .rows import NewRows, Router, ScoredChunk, chunks, own_rows, weightless
from .selection import RowFilter

GROUPS = 200
Trees = Sequence[Predictor] | Mapping[str, Predictor]


def compare(
    models: Trees,
    data: NewRows,
    *,
    where: str | None = None,
    class_name: str | None = None,
    reading: ReadOptions = AUTOMATIC,
    progress: Progress | None = None,
) -> Comparison:
    """Score the same rows with each tree, and hold each against the first. A file is streamed.

    The trees are a list, or a dict by name. The first one's weights count for all.
    """
    progress, contest = progress or Progress(), _Contest(models, class_name)
    routers = list(map(Router, contest.references))
    selection = RowFilter(where, contest.references)
    for chunk in chunks(contest.references, data, reading, progress, selection.variables):
        if len(table := selection.wanted(chunk)):
            contest.add([router.batch(table, progress.silent()) for router in routers])
    notices = [*selection.notices, *(notice for each in routers for notice in each.finish())]
    return contest.result(dict.fromkeys(notices), progress)


def share_test_rows(one: Model, other: Model) -> bool:
    """Tell whether two models hold the very same test rows."""
    first, second = (each.data and each.data.test for each in (one, other))
    if not (first and second):
        return False
    origins = [each.test_origin or each.origin for each in (one, other)]
    return (
        len({origin and origin.fingerprint for origin in origins}) == 1
        and np.array_equal(first.table_rows, second.table_rows)
        and np.array_equal(first.target, second.target)
    )


def compare_test_rows(
    models: Mapping[str, Model], class_name: str | None, progress: Progress
) -> Comparison:
    """Compare models on their test rows, which they must share."""
    contest = _Contest(models, class_name)
    contest.add([own_rows(reference, "test") for reference in contest.references])
    return contest.result((), progress)


def _references(trees: Mapping[str, Predictor], class_name: str | None) -> list[Reference]:
    if len(trees) < 2:
        raise SettingsError("A comparison takes two trees or more.")
    first = reference_of(next(iter(trees.values())), class_name)
    for name, tree in trees.items():
        target = tree.target_variable
        if folded(target.name) != folded(first.target.name) or (
            target.is_categorical != first.target.is_categorical
        ):
            raise ModelError(
                "{name} has another target than the first tree, so they cannot be compared.",
                name=name,
            )
    return [reference_of(tree, first.class_name) for tree in trees.values()]


class _Contest:
    """This adds up the same rows for each tree, by group, and for each pair of decisions."""

    def __init__(self, models: Trees, class_name: str | None) -> None:
        if not isinstance(models, Mapping):
            models = {f"#{number}": model for number, model in enumerate(models, 1)}
        self.names, self.references = list(models), _references(models, class_name)
        self.counters = [LeafCounter(reference, bins=False) for reference in self.references]
        self._random = np.random.default_rng(0)
        first, *others = self.references
        self._swap_sets = [_SwapSet(first, other) for other in others]

    def add(self, batches: list[ScoredChunk]) -> None:
        if any(batch.target is None for batch in batches):
            raise DataError(
                "Comparing needs the target, and the data has no column {name}.",
                name=self.references[0].target.name,
            )
        # Drawn as floats, the groups do not depend on where a chunk ends.
        groups = (self._random.random(len(batches[0].leaves)) * GROUPS).astype(np.int64)
        for keys in [batch.groups for batch in batches if batch.groups is not None][:1]:
            groups = np.where(keys == ALONE, groups, keys % GROUPS)
        is_scored = np.logical_and.reduce([batch.leaves >= 0 for batch in batches])
        weights = batches[0].weights
        batches = [replace(b, leaves=np.where(is_scored, b.leaves, -1)) for b in batches]
        for counter, batch in zip(self.counters, batches, strict=True):
            counter.add(replace(batch, weights=weights), groups)
        for swap_set, batch in zip(self._swap_sets, batches[1:], strict=True):
            swap_set.add(batches[0], batch)

    def result(self, notices: Iterable[Message], progress: Progress) -> Comparison:
        first = self.counters[0]
        by_group = first.sums[:, :, :-1, ROWS].sum(axis=(1, 2))
        if not (rows := int(by_group.sum())):
            name = first.reference.target.name
            raise DataError("No row is left that has a value of {name}.", name=name)
        figures = [_figures(each, np.flatnonzero(by_group), progress) for each in self.counters]
        trees = tuple(
            Contestant(
                name,
                counter.reference.tree.leaves,
                {measure: float(values[0]) for measure, values in own.items()},
                {m: _difference(m, own[m] - figures[0][m]) for m in own if swap_set},
                swap_set.swaps() if swap_set else (),
                bool(swap_set and swap_set.by_decisions),
            )
            for name, counter, own, swap_set in zip(
                self.names, self.counters, figures, [None, *self._swap_sets], strict=True
            )
        )
        notices = [*notices, *weightless(first.weightless)]
        if blanks := int(first.sums[:, :, -1, ROWS].sum()):
            notices.append(
                Message(
                    "Rows left out because {name} is blank: {count:,}.",
                    name=first.reference.target.name,
                    count=blanks,
                )
            )
        models = filter(None, (reference.model for reference in self.references))
        if len({model.settings.profit for model in models} - {()}) > 1:
            notices.append(Message("The trees do not reckon their profits by the same amounts."))
        target, class_name = first.reference.target.name, first.reference.class_name
        return Comparison(
            target, class_name, rows, trees, comparison_sentences(trees), tuple(notices)
        )


def _figures(counter: LeafCounter, groups: Array, progress: Progress) -> dict[str, Floats]:
    """Give each measure on all rows, and then without each of the groups."""
    reference, whole, found = counter.reference, counter.counts(), []
    for sums in [0, *counter.sums[groups]] if len(groups) > 1 else [0]:
        progress.check()
        tally = Counts(whole.sums - sums, {}, whole.has_amounts).tally(reference)
        found.append(
            measures(tally, reference.prediction, reference.probabilities, reference.label)
        )
        earned = profits(reference, tally, whole.has_amounts)
        # The profit is scaled to all of the rows, as the other measures are means.
        scale = whole.judged[:, ROWS].sum() / tally.rows.sum()
        found[-1]["profit"] = earned @ reference.is_acted_on * scale
    return {name: np.array([each[name] for each in found]) for name in found[0]}


def _difference(measure: str, values: Floats) -> Difference:
    whole, parts = float(values[0]), values[1:]
    freedom = len(parts) - 1
    half = _t_95(freedom) * math.sqrt(freedom * parts.var()) if len(parts) else math.nan
    return Difference(measure, whole, whole - half, whole + half)


def _t_95(freedom: int) -> float:
    """Approximate Student's t for 95% by Fisher's series, which is within 1% from 3 degrees up."""
    terms = 1.959964, 2.372272, 2.822499, 2.555850, 1.589534
    return sum(term / freedom**power for power, term in enumerate(terms))


class _SwapSet:
    """This counts rows by two trees' decisions or, unless both have some, by their classes."""

    def __init__(self, first: Reference, other: Reference) -> None:
        self.by_decisions = bool(first.decisions.any() and other.decisions.any())
        self._label = first.label
        texts = [self._decisions(reference) for reference in (first, other)]
        self._names, codes = np.unique(np.concatenate(texts).astype(str), return_inverse=True)
        self._codes = np.split(codes, [len(first)])
        # By pair of decisions: the rows, their weight, and that of the class or the target's sum.
        self._sums = np.zeros((3, len(self._names) ** 2))

    def _decisions(self, reference: Reference) -> Array:
        if self.by_decisions:
            return reference.decisions
        if reference.label is None:
            return np.full(len(reference), "")
        classes: Array = np.array(reference.target.categories)[reference.prediction]
        return classes

    def add(self, first: ScoredChunk, other: ScoredChunk) -> None:
        assert first.target is not None
        weights = np.ones(len(first.leaves)) if first.weights is None else first.weights
        rows = (first.leaves >= 0) & (weights > 0) & ~np.isnan(first.target)
        pairs = self._codes[0][first.leaves] * len(self._names) + self._codes[1][other.leaves]
        hits = first.target if self._label is None else first.target == self._label
        for sums, terms in zip(self._sums, (rows, weights, weights * hits), strict=True):
            sums += np.bincount(pairs[rows], terms[rows], len(sums))

    def swaps(self) -> tuple[Swap, ...]:
        names, total = self._names.tolist(), float(self._sums[1].sum())
        pairs = ((first, other) for first in names for other in names)
        found = [
            Swap(first, other, int(rows), weight / total, hits / weight)
            for (first, other), (rows, weight, hits) in zip(
                pairs, self._sums.T.tolist(), strict=True
            )
            if rows and first != other
        ]
        return tuple(sorted(found, key=lambda swap: -swap.rows))
