"""How much a node's split owes to chance: the search again, on resamples of the node's rows."""

import math
from collections import Counter
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ...checks import check_whole_number
from ...data.variables import Variable
from ...messages import Message
from ...progress import Progress
from ...workers import Workers
from ..editing.branches import open_workers
from ..kernels.search import EACH_VARIABLE
from ..model import Model
from ..nodes.conditions import Conditions
from ..nodes.splits import Categories, unpack
from .node_study import bounds_at, workspace_of

RESAMPLES = 100
_RESAMPLING = Message("Resampling")


class Contender(NamedTuple):
    """One variable. Its cuts and groups are of its own best split, whether or not that won."""

    variable: Variable
    # The share of the resamples in which its split was the best.
    wins: float
    # The 5th, 50th and 95th percentile of its cut. NaN for categories.
    low: float
    cut: float
    high: float
    # The smaller group of its commonest split of categories, and the share that had that split.
    group: tuple[str, ...]
    agreement: float


@dataclass(frozen=True)
class Stability:
    """The variables that can split a node, the most frequent winner first."""

    node: int
    rows: int
    resamples: int
    # The variable that splits the node now. None at a leaf.
    current: str | None
    contenders: tuple[Contender, ...]

    def to_dict(self) -> dict[str, Any]:
        """Give what `stability --json` prints."""
        variables = [
            {"name": each.variable.name}
            | {n: v if v == v else None for n, v in each._asdict().items() if n != "variable"}
            for each in self.contenders
        ]
        return {n: v for n, v in vars(self).items() if n != "contenders"} | {"variables": variables}


def split_stability(
    model: Model, node_id: int, resamples: int = RESAMPLES, progress: Progress | None = None
) -> Stability:
    """Draw the node's training rows, or their groups, with replacement, and search each time."""
    check_whole_number("resamples", resamples, 2, 10_000)
    tree = model.shown
    node = tree.visible_index(node_id)
    seed, bounds = model.settings.seed, bounds_at(tree, node)
    found: list[Conditions] = []

    def search(number: int, workers: Workers) -> None:
        workers.progress.report(_RESAMPLING, len(found) / resamples)
        draws = np.random.default_rng([seed, number]).integers(count, size=count)
        drawn = np.repeat(rows, np.bincount(draws, minlength=count)[group_of_row])
        space = workspace_of(model, drawn, workers.alone())
        found.append(space.search(space.root(1, bounds), EACH_VARIABLE))

    with open_workers(model, progress) as workers:
        rows = model.rows_in(node, "train")
        groups = model.dataset("train").groups_of(rows)
        group_of_row = np.arange(len(rows)) if groups is None else pd.factorize(groups)[0]
        count = int(group_of_row.max(initial=0)) + 1
        workers.map(lambda number: search(number, workers), range(resamples * (len(rows) > 1)))
    split = tree.split(node)
    current = split.condition.variable if split else None
    return Stability(node_id, len(rows), resamples, current, _contenders(model, found))


def _contenders(model: Model, found: list[Conditions]) -> tuple[Contender, ...]:
    task, wins, gains = model.task, Counter[int](), np.zeros(len(model.task.variables))
    cuts: dict[int, list[float]] = {}
    groups: dict[int, Counter[tuple[str, ...]]] = {}
    for splits in (each for each in found if len(each.records)):
        variables, scores = splits.records["variable"], splits.records["score"]
        # As in growing, the first of equally good variables wins.
        wins[int(variables[(scores >= scores.max() * (1 - 1e-10)).argmax()])] += 1
        gains[variables] += scores
        for place, at in enumerate(variables.tolist()):
            condition = unpack(splits, place, task).condition
            if isinstance(condition, Categories):
                groups.setdefault(at, Counter())[_smaller_group(condition)] += 1
            else:
                cuts.setdefault(at, []).append(condition.cut)

    def contender(at: int) -> Contender:
        # An infinite cut only parts the blanks from the rest.
        finite = [cut for cut in cuts.get(at, ()) if math.isfinite(cut)] or [math.nan]
        low, cut, high = np.quantile(finite, [0.05, 0.5, 0.95], method="inverted_cdf").tolist()
        group, count = max(groups[at].items(), key=_by_count) if at in groups else ((), math.nan)
        shares = wins[at] / len(found), count / len(found)
        return Contender(task.variables[at], shares[0], low, cut, high, group, shares[1])

    order = sorted({*cuts, *groups}, key=lambda at: (-wins[at], -gains[at].round(9), at))
    return tuple(map(contender, order))


def _smaller_group(condition: Categories) -> tuple[str, ...]:
    left = set(condition.left)
    sides = [tuple(n for n in condition.present if (n in left) == side) for side in (True, False)]
    return min(sides, key=lambda side: (len(side), side))


def _by_count(item: tuple[tuple[str, ...], int]) -> tuple[int, tuple[str, ...]]:
    """Break ties by the names, since the resamples end in any order."""
    return item[1], item[0]
