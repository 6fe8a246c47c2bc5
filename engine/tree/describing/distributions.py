"""How a variable was spread over the training rows, so that new rows can be held against it."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from ...arrays import Array, Floats, Integers
from ..training.dataset import Dataset
from ..training.examples import category_codes

# Rarer categories share a bin, since each nearly empty bin adds noise to the PSI.
MOST_CATEGORIES = 50
# The cuts come from at most this many rows. The weights in the bins are always of all.
_SORTED_ROWS = 100_000


@dataclass(frozen=True, eq=False)
class Distribution:
    """The bins of a variable, with their training weights. The last bin holds the blanks.

    Numbers and dates have a bin up to each cut, and one above the last. Categories have a bin for
    each of the `codes`, and one for all others.
    """

    cuts: Floats
    codes: Integers
    weights: Floats

    def bins(self, values: Floats) -> Array:
        """Find the bin of each encoded value."""
        blank = len(self.cuts) + len(self.codes) + 1
        if len(self.codes):
            size = int(self.codes.max()) + 2
            by_code = np.append(np.full(size, blank - 1), blank)
            by_code[self.codes] = np.arange(len(self.codes))
            return by_code[category_codes(np.minimum(values, size - 1), size)]
        # With so few cuts, this is several times quicker than a search.
        bins = np.isnan(values) * np.uint8(blank)
        for cut in self.cuts:
            bins += values > cut
        return bins


def distributions_of(data: Dataset, variables: Iterable[int]) -> dict[str, Distribution]:
    """Bin the variables at these indices, and give them by name."""
    found, row_weights = {}, data.weights if data.source.is_weighted else None
    for at in variables:
        variable, values = data.variables[at], data.values[at]
        cuts, codes = np.empty(0), np.empty(0, np.int64)
        if count := len(variable.categories):
            weights = np.bincount(category_codes(values, count), row_weights, count + 1)[:-1]
            codes = np.sort(np.argsort(-weights, kind="stable")[:MOST_CATEGORIES])
        else:
            some = values[:: len(values) // _SORTED_ROWS + 1]
            cuts = _deciles(np.sort(some[~np.isnan(some)]))
        bins = Distribution(cuts, codes, np.empty(0)).bins(values)
        weights = np.bincount(bins, row_weights, len(cuts) + len(codes) + 2)
        found[variable.name] = Distribution(cuts, codes, weights.astype(np.float64))
    return found


def _deciles(ordered: Floats) -> Floats:
    """Cut midway between a decile and the next value, so that a cut is no row's own value."""
    if not len(ordered):
        return ordered
    deciles = ordered[(np.arange(1, 10) * len(ordered) - 1) // 10]
    above = ordered.searchsorted(deciles, "right")
    # Where a decile is the largest value, the cut goes below that.
    above[above == len(ordered)] = ordered.searchsorted(ordered[-1])
    above = above[above > 0]
    return np.unique(ordered[above - 1] / 2 + ordered[above] / 2)
