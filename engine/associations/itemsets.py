"""Frequent, closed and maximal itemsets."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from ..arrays import Array
from ..messages import Message
from ..progress import Progress
from ..workers import Workers
from .apriori import Apriori
from .baskets import Baskets
from .kernels.lattice import keep_maximal_or_closed
from .listing import Listing, Mined
from .settings import ITEMSET_MEASURES, ItemsetSettings


@dataclass(frozen=True, eq=False, repr=False)
class Itemsets(Listing):
    """This lists itemsets. Until they are sorted, the shorter ones come first."""

    SIDES: ClassVar = {"items": 0}
    MEASURES = ITEMSET_MEASURES


def find_itemsets(baskets: Baskets, settings: ItemsetSettings, progress: Progress) -> Itemsets:
    """Run Apriori, and keep the itemsets of the kind and length that the settings ask for."""
    min_count = settings.least_count(len(baskets))
    counts = np.where(baskets.matching(*settings.without), 0, baskets.counts)
    frequent = np.flatnonzero(counts >= min(min_count, len(baskets) + 1))
    items = frequent[np.argsort(counts[frequent], kind="stable")].astype(np.int32)
    # Whether the longest itemsets are closed or maximal shows only in the level after theirs.
    selective = settings.itemsets != "frequent"
    with Workers(settings.threads, progress) as workers:
        apriori = Apriori(baskets, items, min_count, workers)
        lattice = apriori.run(settings.max_length, one_more=selective)
    rows = np.arange(1, len(lattice.length), dtype=np.int32)[:, None]
    if selective:
        chosen = lattice.length <= min(settings.max_length or 255, 255)
        chosen[0] = False
        keep_maximal_or_closed(lattice, settings.itemsets == "closed", chosen, apriori.stop)
        progress.check()
        rows = rows[chosen[1:]]
    mined = Mined(baskets, settings, lattice, items, len(rows))
    return Itemsets(mined, rows, None if len(rows) else _why_none(mined, counts))


def _why_none(mined: Mined, counts: Array) -> Message:
    """Say which setting to change, when no itemset was found."""
    if len(mined.item_of_rank):
        return Message("No such itemset is short enough. Raise the maximum length.")
    return Message(
        "No item is frequent. Lower the minimum support: the highest is {support:.3g}% "
        "(count {count:,}).",
        support=100 * counts.max() / len(mined.baskets),
        count=counts.max(),
    )
