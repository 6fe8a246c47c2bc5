"""The gains table: which leaves hold a class, richest first."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Integers
from ..tree.nodes.profiles import Profiles
from ..tree.task import Task, class_index, ratio

COLUMNS = (
    "hits",
    "richness",
    "class_share",
    "cumulative_class_share",
    "cumulative_population_share",
    "population_share",
    "cases",
    "cumulative_lift",
    "lift",
)


@dataclass(frozen=True, eq=False)
class Gains:
    """Gains come from observed weights. Shares are NaN where the set lacks the class.

    For a numeric target, `hits` is the target's sum, so `richness` is its mean.
    """

    # The leaves' ids. None for deciles, and for the leaves of fold trees.
    ids: Integers | None
    hits: Floats
    cases: Floats

    @property
    def richness(self) -> Floats:
        return self.hits / self.cases

    @property
    def class_share(self) -> Floats:
        shares: Floats = self.hits / (self.hits.sum() or np.nan)
        return shares

    @property
    def cumulative_class_share(self) -> Floats:
        return np.cumsum(self.class_share)

    @property
    def population_share(self) -> Floats:
        shares: Floats = self.cases / self.cases.sum()
        return shares

    @property
    def cumulative_population_share(self) -> Floats:
        return np.cumsum(self.population_share)

    @property
    def cumulative_lift(self) -> Floats:
        return self.cumulative_class_share / self.cumulative_population_share

    @property
    def lift(self) -> Floats:
        return self.class_share / self.population_share

    def to_dicts(self) -> list[dict[str, object]]:
        """List the ten columns, a line for each leaf."""
        columns = {name: getattr(self, name).tolist() for name in COLUMNS}
        ids = [None] * len(self.hits) if self.ids is None else self.ids.tolist()
        return [
            {"node": node, **{name: column[line] for name, column in columns.items()}}
            for line, node in enumerate(ids)
        ]

    def deciles(self) -> "Gains":
        """Cut the rows into ten equal parts. A leaf on a border is shared in proportion."""
        cases, hits = (np.append(0, np.cumsum(column)) for column in (self.cases, self.hits))
        borders = np.linspace(0, cases[-1], 11)
        return Gains(None, np.diff(np.interp(borders, cases, hits)), np.diff(borders))


def chosen_label(task: Task, class_name: str | None) -> int:
    return task.class_of_interest if class_name is None else class_index(task.target, class_name)


def gains(profiles: Profiles, class_name: str | None = None, training_order: bool = True) -> Gains:
    """Rank the leaves that have rows in the set, by the class of interest unless one is named.

    Without `training_order`, test rows sort the leaves themselves, which flatters their lift. Fold
    trees always keep their training order: their held-out rows are too few to sort by.
    """
    task = profiles.task
    label = None if task.is_regression else chosen_label(task, class_name)
    observed = profiles.observed
    ranking = profiles.train if training_order or profiles.ids is None else observed
    order = np.lexsort((-ranking.weight, -ratio(ranking.hits(label), ranking.weight)))
    order = order[observed.weight[order] > 0]
    ids = None if profiles.ids is None else profiles.ids[order]
    return Gains(ids, observed.hits(label)[order], observed.weight[order])
