"""Names for the kinds of array that the engine passes around, and look-ups by encoded values."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Flags = NDArray[np.bool_]
# Records, packed integers and other arrays whose layout is told where they are made.
Array = NDArray[Any]


def looked_up(table: ArrayLike, codes: Floats) -> Floats:
    """Give the table's item for each code of a category. A blank stays blank."""
    items = np.append(np.asarray(table, np.float64), np.nan)
    return items.take(np.fmin(codes, len(items) - 1).astype(np.intp))


def occurring(codes: Array, count: int) -> Flags:
    """Tell which of so many codes occur. A blank is NaN or -1."""
    occurs, start = np.zeros(count + 1, bool), 0
    # The first rows often have them all.
    while start < len(codes) and np.count_nonzero(occurs[:-1]) < count:
        stop = 8 * start + 1024
        occurs[np.fmin(codes[start:stop], float(count)).astype(np.intp)] = True
        start = stop
    return occurs[:-1]
