"""The leaves as segments, best first, and what each decision adds up to.

Leaves are ordered by their training rows, and judged on the test rows. Under cross-validation a
leaf has no held-out rows of its own, since every fold grows other leaves. What can be held out is
a stretch of the ranking, such as its best 30%: the held-out rows that the folds' trees rank there.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..arrays import Array, Flags, Floats, Integers
from ..messages import ModelError
from ..tree.describing.money import Figures
from ..tree.model import Model, SetName
from ..tree.strategy.deciding import best_first, pays
from ..tree.task import ratio
from .differences import leaves_off
from .gains import chosen_label

Z_95 = 1.959964


@dataclass(frozen=True, eq=False)
class Total:
    """What some leaves add up to in one set of rows, beside what all of that set does."""

    figures: Figures
    whole: Figures
    # Below 1 where the rows come in groups that are alike.
    row_worth: float

    @property
    def share(self) -> float:
        """Their share of the rows."""
        return float(self.figures.weight / self.whole.weight)

    @property
    def class_share(self) -> float:
        """Their share of the class, or of a numeric target's sum."""
        return float(self.figures.hits / (self.whole.hits or math.nan))

    @property
    def margin(self) -> float:
        """Half the width of the profit's 95% interval, over samples of this many rows."""
        variance = self.figures.profit_squares - self.figures.profit**2 / self.whole.rows
        return Z_95 * math.sqrt(max(float(variance), 0) / self.row_worth)


@dataclass(frozen=True, eq=False)
class Group:
    """Some leaves together. `test` is of the test or held-out rows, and None without any."""

    leaves: int
    train: Total
    test: Total | None


@dataclass(frozen=True, eq=False)
class Segments:
    """Each array has an item for each leaf, best first."""

    model: Model
    # The index of the class whose rate is given. None for a numeric target.
    label: int | None
    # Indices into `model.shown`.
    leaves: Integers
    train: Figures
    test: Figures | None
    # The held-out rows in the leaves of all the fold trees, also best first.
    held_out: Figures | None

    def __len__(self) -> int:
        return len(self.leaves)

    @cached_property
    def ids(self) -> Integers:
        return self.model.shown.ids[self.leaves]

    @cached_property
    def names(self) -> Array:
        return self.model.names[self.leaves]

    @cached_property
    def decisions(self) -> Array:
        return self.model.decisions[self.leaves]

    @cached_property
    def peak(self) -> int:
        """Give the number of leaves at which the cumulative training profit is highest."""
        return int(np.count_nonzero(pays(self.train)))

    @cached_property
    def is_off(self) -> Flags:
        """Mark the leaves whose test rate differs from training's by more than chance."""
        return leaves_off(self.model.shown, self.leaves, self.label)

    def figures(self, set_name: SetName) -> Figures:
        if set_name == "train":
            return self.train
        if self.test is None and self.held_out is not None:
            raise ModelError(
                "Under cross-validation a leaf has no test rows, since each fold grows other "
                "leaves. The held-out totals stand below the training figures."
            )
        if self.test is None:
            raise ModelError("This tree has no test figures: it was built or edited without any.")
        return self.test

    def group(self, is_member: Flags) -> Group:
        """Add some leaves up. Held-out figures need them to follow each other in the ranking."""
        test, worth = None, self.model.task.grouping.row_worth
        if self.test is not None:
            test = Total(self.test.total(is_member), self.test.total(), worth)
        elif self.held_out is not None and (shares := self._stretch(is_member)) is not None:
            test = Total(self.held_out.total(shares), self.held_out.total(), worth)
        train = Total(self.train.total(is_member), self.train.total(), worth)
        return Group(int(np.count_nonzero(is_member)), train, test)

    def _stretch(self, is_member: Flags) -> Floats | None:
        """Find how much of each fold leaf lies in the same stretch of the ranking."""
        assert self.held_out is not None
        members = np.flatnonzero(is_member)
        if not len(members) or members[-1] - members[0] >= len(members):
            return None
        own = np.append(0, np.cumsum(self.train.weight))
        folds = np.append(0, np.cumsum(self.held_out.weight))
        low, high = own[[members[0], members[-1] + 1]] / own[-1] * folds[-1]
        return ratio(np.diff(folds.clip(low, high)), self.held_out.weight)

    @cached_property
    def at_peak(self) -> Group:
        """Add up the leaves that earn something."""
        return self.group(np.arange(len(self)) < self.peak)

    @cached_property
    def by_decision(self) -> dict[str, Group]:
        """Add up each decision's leaves, best first. Those without one have the empty name."""
        decisions = dict.fromkeys(self.decisions.tolist())
        if not any(decisions):
            return {}
        return {decision: self.group(self.decisions == decision) for decision in decisions}

    def to_dicts(self, set_name: SetName = "train") -> list[dict[str, Any]]:
        """List the leaves with their figures in one set. What is undefined is None."""
        figures = self.figures(set_name)
        cumulative, has_profit = np.cumsum(figures.profit), self.model.money.has_profit
        return [
            {
                "node": node,
                "name": self.names[at] or None,
                "decision": self.decisions[at] or None,
                "note": self.model.label_of(self.leaves[at]).note or None,
                **self._as_dict(figures.take(at)),
                "is_off": bool(self.is_off[at]),
                "cumulative_profit": float(cumulative[at]) if has_profit else None,
            }
            for at, node in enumerate(self.ids.tolist())
        ]

    def totals(self) -> dict[str, Any]:
        """Give the figures of each decision and of the profit's peak, as plain values."""
        return {
            "decisions": [
                {"decision": decision or None, **self._group_as_dict(group)}
                for decision, group in self.by_decision.items()
            ],
            "peak": self._group_as_dict(self.at_peak) if self.model.money.has_profit else None,
        }

    def _group_as_dict(self, group: Group) -> dict[str, Any]:
        def as_dict(total: Total) -> dict[str, Any]:
            shares = {"share": total.share, "class_share": _plain(total.class_share)}
            margin = total.margin if self.model.money.has_profit else None
            return self._as_dict(total.figures) | shares | {"margin": margin}

        test = group.test and as_dict(group.test)
        return {"leaves": group.leaves, "train": as_dict(group.train), "test": test}

    def _as_dict(self, figures: Figures) -> dict[str, Any]:
        money = self.model.money
        measures = zip(
            money.measures, figures.sums, figures.means, figures.class_shares, strict=True
        )
        return {
            "rows": round(float(figures.rows)),
            "weight": float(figures.weight),
            "rate": _plain(figures.rate),
            "profit": float(figures.profit) if money.has_profit else None,
            "spent": float(figures.spent) if money.spend else None,
            "return": _plain(figures.return_on_spend),
            "measures": {
                name: {
                    "sum": float(total),
                    "mean": _plain(mean),
                    "class_share": _plain(share),
                }
                for name, total, mean, share in measures
            },
        }


def _plain(value: Any) -> float | None:
    return None if math.isnan(value) else float(value)


def segments(model: Model, class_name: str | None = None) -> Segments:
    """Rank the selected tree's leaves by what a row earns or, without a profit, by their rate."""
    tree, money = model.shown, model.money
    label = None if model.task.is_regression else chosen_label(model.task, class_name)
    train = money.figures(model.scored[tree.leaves], label)
    order = best_first(train, money.has_profit)
    leaves, held_out = tree.leaves[order], None
    if model.held_out:
        folds = model.profiles("test")
        ranking = best_first(money.figures(folds.train, label), money.has_profit)
        held_out = money.figures(folds.observed[ranking], label)
    test = None if tree.test is None else money.figures(tree.test[leaves], label)
    return Segments(model, label, leaves, train.take(order), test, held_out)
