"""From cuts or groups to a chain of binary splits."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from numbers import Integral, Real
from typing import Literal

import numpy as np

from ...arrays import Integers
from ...data.values.formatting import parse_value
from ...data.variables import Variable
from ...messages import ModelError
from ..model import Model
from ..nodes.conditions import Conditions
from ..nodes.placement import place
from ..nodes.shape import Shape
from ..nodes.splits import Categories, Condition, Split, Threshold, pack
from ..nodes.tallies import Tally, tally
from ..task import Task
from ..tree import Tree

MOST_BANDS = 20
# A child of their own, the number of the band that takes them, from 0, or None for automatic.
Blanks = Literal["own"] | int | None


@dataclass(frozen=True)
class Bands:
    """This is a proposed split into several children, by cuts or else by groups."""

    variable: str
    # They rise, and each is the highest value of its band.
    cuts: tuple[float, ...] = ()
    # The categories in no group make one more, if the node has any.
    groups: tuple[tuple[str, ...], ...] = ()
    blanks: Blanks = None

    @property
    def count(self) -> int:
        """Give the number of bands or groups that are named, without one for the blanks."""
        return len(self.groups) or len(self.cuts) + 1

    @staticmethod
    def by_cuts(variable: Variable, cuts: Iterable[object], blanks: Blanks = None) -> "Bands":
        """Check cuts that come in any order: numbers, dates, or the last categories of bands."""
        if not variable.has_order:
            raise ModelError("{name} is categorical, and has no cuts.", name=variable.name)
        if isinstance(cuts, str) or not isinstance(cuts, Iterable):
            raise ModelError("Give the cuts as a list, such as [10, 14, 18].")
        values = sorted({_cut_value(variable, cut) for cut in cuts})
        if not variable.is_categorical:
            return Bands(variable.name, tuple(values), blanks=blanks)
        stops = [int(value) + 1 for value in values]
        runs = map(slice, [0, *stops], [*stops, None])
        return Bands.by_groups(variable, [variable.categories[run] for run in runs], blanks)

    @staticmethod
    def by_groups(
        variable: Variable, groups: Iterable[Iterable[object]], blanks: Blanks = None
    ) -> "Bands":
        """Check groups of categories. A group of one may be given as that category."""
        if not variable.is_categorical:
            raise ModelError("{name} has no categories. Split it at cuts.", name=variable.name)
        named = [tuple(map(str, [one] if isinstance(one, str | Real) else one)) for one in groups]
        seen: set[str] = set()
        for group in named:
            if twice := seen.intersection(group):
                raise ModelError("The category {name} is in two groups.", name=min(twice))
            seen.update(group)
        return Bands(variable.name, groups=tuple(named), blanks=blanks)

    @staticmethod
    def of_node(tree: Tree, node: int) -> "Bands":
        """Describe the split that a node has, so that it can be adjusted."""
        splits = [split for link in tree.chain(node) if (split := tree.split(link))]
        variable = tree.task.variable(splits[0].condition.variable)
        cuts, groups, rest = [], [], dict.fromkeys(variable.categories)
        for condition in (split.condition for split in splits):
            if isinstance(condition, Threshold):
                cuts.append(condition.cut)
            else:
                groups.append(tuple(name for name in condition.left if name in rest))
                rest = {name: None for name in rest if name not in condition.left}
        blanks: Blanks = None
        if cuts[-1:] == [math.inf] or (groups and not rest):
            cuts, blanks = cuts[:-1], "own"
        elif splits[0].had_blanks and not splits[0].surrogates and not splits[0].is_imputed:
            blanks = [*(split.missing_go_to_left for split in splits), True].index(True)
        groups += [tuple(rest)] if rest else []
        return Bands(variable.name, tuple(cuts), tuple(groups), blanks)


def _cut_value(variable: Variable, cut: object) -> float:
    is_number = isinstance(cut, Real) and not variable.is_categorical
    value = float(cut) if is_number else parse_value(variable, str(cut))  # type: ignore[arg-type]
    if not math.isfinite(value):
        raise ModelError("The cut {cut} is not a number.", cut=cut)
    return value


def chain_shape(splits: Sequence[Split], task: Task) -> Shape:
    """Lay out manual splits down the right side, each but the first continuing its parent's."""
    conditions = Conditions.join([pack(split, task) for split in splits])
    conditions.records["node"] = 2 * np.arange(len(splits))
    conditions.records["continues"][1:] = True
    end = np.arange(1, 2 * len(splits) + 2)
    end[::2] = len(end)
    return Shape(end, conditions)


def as_splits(bands: Bands, model: Model, rows: Integers) -> list[Split]:
    """Turn bands into the splits of a chain, for a node with these training rows."""
    variable = model.task.variable(bands.variable)
    count = len(bands.groups) if variable.is_categorical else bands.count
    if count > MOST_BANDS:
        raise ModelError("A split has at most {most} bands.", most=MOST_BANDS)
    # A first pass keeps everything apart: each band, then the other categories, then the blanks.
    conditions = _conditions(bands, variable)
    shape = chain_shape([Split(condition, False) for condition in conditions], model.task)
    train = model.dataset("train")
    sums = tally(shape, place(shape, train, rows), train)[shape.leaves]
    if variable.is_categorical and sums.rows[count]:
        count += 1
    elif variable.is_categorical and count:
        # Categories that the node does not have go where most of its rows went.
        largest = int(sums.weight[:count].argmax())
        groups = [*bands.groups]
        groups[largest] += tuple(conditions[count].left)  # type: ignore[union-attr]
        conditions = _conditions(replace(bands, groups=tuple(groups)), variable)
    _check(bands, sums, count)

    if bands.blanks == "own":
        # The last link parts every known value from the blanks.
        last: Condition = conditions[-1]
        if variable.is_categorical:
            last = Categories(variable.name, variable.categories)
        return [Split(condition, False) for condition in (*conditions[: count - 1], last)]
    if bands.blanks is None and (count == 2 or model.settings.missing != "learn"):
        return [Split(condition) for condition in conditions[: count - 1]]
    band = _nearest_band(sums, count) if bands.blanks is None else bands.blanks
    return [Split(conditions[link], link == band) for link in range(count - 1)]


def _conditions(bands: Bands, variable: Variable) -> list[Condition]:
    """List a condition for each band, with one more for the categories that are in no group."""
    if not variable.is_categorical:
        return [Threshold(variable.name, cut) for cut in (*bands.cuts, math.inf)]
    grouped = {name for group in bands.groups for name in group}
    rest = tuple(name for name in variable.categories if name not in grouped)
    return [Categories(variable.name, group) for group in (*bands.groups, rest)]


def _check(bands: Bands, sums: Tally, count: int) -> None:
    blanks, is_own = bands.blanks, bands.blanks == "own"
    if not (blanks is None or is_own or (isinstance(blanks, Integral) and 0 <= blanks < count)):
        raise ModelError(
            "blanks is 'own', or the number of a band from 0 to {last}, not {value}.",
            last=count - 1,
            value=blanks,
        )
    if is_own and not sums.rows[-1]:
        raise ModelError("No training row of this node has a blank {name}.", name=bands.variable)
    empty = np.flatnonzero(sums.rows[:count] == 0)
    if count + is_own < 2 or (len(empty) and count == 2):
        raise ModelError("That split would leave one side without training rows.")
    if len(empty):
        raise ModelError("Band {number} would have no training rows.", number=int(empty[0]) + 1)


def _nearest_band(sums: Tally, count: int) -> int:
    """Choose the band whose rate is nearest to that of the blanks, or else the largest.

    The blanks move that band's rate towards their own, so the order of the rates stays as it is.
    """
    if not sums.rows[-1]:
        return int(sums.weight[:count].argmax())
    outcomes = sums.shares() if sums.counts.shape[1] else sums.mean[:, None]
    return int(np.square(outcomes[:count] - outcomes[-1]).sum(axis=1).argmin())
