"""Splits in bulk: the flat table that kernels read and write."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...arrays import Array, Integers
from ..kernels.records import CONDITION


class Conditions(NamedTuple):
    """This holds CONDITION records, and the pool of category codes that they point into."""

    records: Array
    codes: Integers

    @classmethod
    def empty(cls) -> "Conditions":
        return cls(np.empty(0, CONDITION), np.empty(0, np.int64))

    @classmethod
    def join(cls, parts: Sequence["Conditions"]) -> "Conditions":
        """Put several tables one after the other, with one pool."""
        if len(parts) == 1:
            return parts[0]
        records = np.empty(sum(len(part.records) for part in parts), CONDITION)
        place = offset = 0
        for part in parts:
            # As bytes: NumPy copies records field by field, which is many times slower.
            own = records[place : place + len(part.records)]
            own.view(np.uint8)[:] = part.records.view(np.uint8)
            own["first_code"] += offset
            place, offset = place + len(own), offset + len(part.codes)
        return cls(records, np.concatenate([np.empty(0, np.int64), *(p.codes for p in parts)]))

    @property
    def firsts(self) -> Integers:
        """Return where each node's split stands. Its surrogates follow it."""
        return (~self.records["is_surrogate"]).nonzero()[0]

    def take(self, chosen: Integers) -> "Conditions":
        """Return a copy of the chosen records, which shares the pool."""
        return Conditions(self.records.take(chosen), self.codes)

    def renumbered(self, new_node: Integers) -> "Conditions":
        """Return a copy in node order, with node i as `new_node[i]`. Nodes that become -1 go."""
        nodes = new_node[self.records["node"]]
        kept = np.flatnonzero(nodes >= 0)
        order = kept[np.argsort(nodes[kept], kind="stable")]
        result = self.take(order)
        result.records["node"] = nodes[order]
        return result

    def compacted(self) -> "Conditions":
        """Return a copy whose pool holds only the codes that the records use."""
        records, counts = copy_of(self.records), self.records["code_count"].copy()
        records["first_code"] = counts.cumsum() - counts
        used = ranges(self.records["first_code"], counts)
        return Conditions(records, self.codes[used])


def copy_of(records: Array) -> Array:
    """Copy records as bytes. NumPy copies them field by field, which is many times slower."""
    return records.view(np.uint8).copy().view(records.dtype)


def ranges(starts: Integers, counts: Integers) -> Integers:
    """Return several ranges of indices, one after the other."""
    indices: Integers = (starts - counts.cumsum() + counts).repeat(counts)
    indices += np.arange(len(indices))
    return indices
