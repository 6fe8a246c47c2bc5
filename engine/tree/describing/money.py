"""Measures and profit, as they follow from the sums in a tally."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ...arrays import Flags, Floats, Integers
from ...data.names import Names
from ...data.variables import Variable
from ...messages import DataError, Message
from ..nodes.tallies import KNOWN, SQUARES, SUM, Tally
from ..setting_entries import ALL_CLASSES
from ..setting_kinds import Amount
from ..settings import Settings
from ..task import Task, class_index, ratio
from ..training.amounts import amount_names

# An array with an item for each group. Of one group, or of a total, it is that item alone.
PerGroup = Any


class Figures(NamedTuple):
    """What some groups of rows add up to, one item for each. A row counts by its weight."""

    rows: PerGroup
    weight: PerGroup
    # The weight of the class or, for a numeric target, the target's sum.
    hits: PerGroup
    profit: PerGroup
    # The sum of the rows' squared profits, from which the standard error comes.
    profit_squares: PerGroup
    spent: PerGroup
    # By [group, measure]: the sum, the weight of the rows that are not blank, and the class's sum.
    sums: PerGroup
    known: PerGroup
    class_sums: PerGroup

    def take(self, groups: Integers | slice | int) -> "Figures":
        return Figures(*(column[groups] for column in self))

    def total(self, shares: Floats | Flags | None = None) -> "Figures":
        """Add the groups up, each in full or by its share. The result has no axis of groups."""
        shares = np.ones(len(self.rows)) if shares is None else shares
        return Figures(*(shares @ column for column in self))

    def profit_curve(self) -> tuple[Floats, Floats]:
        """Add the groups up in their order, into shares of the rows and profits per 1,000 rows."""
        weight, profit = (np.append(0, np.cumsum(one)) for one in (self.weight, 1000 * self.profit))
        return weight / weight[-1], profit / weight[-1]

    @property
    def rate(self) -> PerGroup:
        """Give the class's share or the target's mean. Like the next three, NaN if undefined."""
        return _quotient(self.hits, self.weight)

    @property
    def means(self) -> PerGroup:
        return _quotient(self.sums, self.known)

    @property
    def class_shares(self) -> PerGroup:
        return _quotient(self.class_sums, self.sums)

    @property
    def return_on_spend(self) -> PerGroup:
        return _quotient(self.profit, self.spent)


def _quotient(above: Floats, below: Floats) -> Floats:
    return np.where(below != 0, ratio(above, below), np.nan)[()]


@dataclass(frozen=True, eq=False)
class Money:
    """The measures and the profit of some settings, as they apply to a task."""

    task: Task
    settings: Settings

    def __bool__(self) -> bool:
        return bool(self.settings.measure or self.settings.profit)

    def check(self) -> None:
        """Refuse a profit for a class that the target lacks, and a column that is not summed."""
        amount_names(self._amounts, self.settings)
        profit_by_class(self.task.target, self.settings)

    @property
    def has_profit(self) -> bool:
        return bool(self.settings.profit)

    @cached_property
    def _amounts(self) -> list[str]:
        return [variable.name for variable in self.task.amounts]

    def _place(self, name: str) -> int:
        return self._amounts.index(Names(self._amounts).one(name))

    @cached_property
    def measures(self) -> list[str]:
        """Give the names of the measures, as the table spells them."""
        return Names(self._amounts).all_matching(self.settings.measure)

    @cached_property
    def profits(self) -> list[Amount]:
        """List what a row of each class earns. The last is for any other, or a numeric target."""
        classes, texts = self.task.classes, profit_by_class(self.task.target, self.settings)
        other = "0" if ALL_CLASSES in classes else texts.get(ALL_CLASSES, "0")
        return list(map(Amount.of, [*(texts.get(name, other) for name in classes), other]))

    @cached_property
    def spend(self) -> Amount | None:
        """Give what acting on a row costs: as given, or else what every miss loses alike."""
        if self.settings.spend is not None:
            return Amount.of(self.settings.spend)
        misses = self.profits[:-1]
        if len(misses) < 2:
            return None
        hit, loss = misses.pop(self.task.class_of_interest), misses[0]
        if set(misses) != {loss} or loss.column or loss.factor >= 0:
            return None
        return Amount(-loss.factor) if hit.column or hit.factor > loss.factor else None

    def figures(self, tally: Tally, label: int | None = None) -> Figures:
        """Work out the figures of a tally's groups. The class is the one of interest by default."""
        label = self.task.class_of_interest if label is None else label
        weights = tally.counts if self.task.classes else tally.weight[:, None]
        profit, squares, spent = np.zeros((3, len(tally)))
        for at in range(weights.shape[1] if self.has_profit else 0):
            amount = self.profits[min(at, len(self.profits) - 1)]
            sums, weight = tally.amounts[:, :, at], weights[:, at]
            profit += self._total(amount, sums, weight)
            squares += self._squares(amount, sums, weight)
            spent += self._total(self.spend or Amount(0), sums, weight)
        measured = tally.amounts[:, [self._place(name) for name in self.measures]]
        sums, known = measured[..., SUM].sum(axis=2), measured[..., KNOWN].sum(axis=2)
        in_class = measured[:, :, label, SUM] if self.task.classes else np.full(sums.shape, np.nan)
        rows, hits = tally.rows.astype(np.float64), tally.hits(label)
        return Figures(rows, tally.weight, hits, profit, squares, spent, sums, known, in_class)

    def _total(self, amount: Amount, sums: Floats, weight: Floats) -> Floats:
        if amount.column is None:
            return amount.factor * weight
        return amount.factor * sums[:, self._place(amount.column), SUM]

    def _squares(self, amount: Amount, sums: Floats, weight: Floats) -> Floats:
        if amount.column is not None:
            return amount.factor**2 * sums[:, self._place(amount.column), SQUARES]
        # The weighted sum of the weights is the sum of their squares.
        weights = self.settings.weights
        return amount.factor**2 * (sums[:, self._place(weights), SUM] if weights else weight)

    def notices(self, *tallies: Tally | None) -> list[Message]:
        """Tell of blanks in the profit's columns, given the tallies of a tree."""
        blank = set()
        for tally in filter(None, tallies):
            weights = tally.counts[0] if self.task.classes else tally.weight[:1]
            for at, (amount, weight) in enumerate(zip(self.profits, weights, strict=False)):
                if amount.column is not None:
                    place = self._place(amount.column)
                    if tally.amounts[0, place, at, KNOWN] < weight * (1 - 1e-10):
                        blank.add(self._amounts[place])
        return [
            Message("{name} is blank in some rows, whose profit counts as 0.", name=name)
            for name in sorted(blank)
        ]


def profit_by_class(target: Variable, settings: Settings) -> dict[str, str]:
    """Give the profit's amounts as they were typed, by `all` or as the target spells the class."""
    classes, texts = target.categories, {}
    for name, text in settings.profit:
        if name.casefold() == ALL_CLASSES and name not in classes:
            texts[ALL_CLASSES] = text
        elif classes:
            texts[classes[class_index(target, name)]] = text
        else:
            raise DataError(
                "The target {name} is numeric, so give its profit for the class 'all'.",
                name=target.name,
            )
    return texts
