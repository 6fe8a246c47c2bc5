"""How well new numbers fit those that a model was trained on."""

from typing import Any

import numpy as np

from ..arrays import Floats
from .variables import Habits

_SAMPLE = 1000
# Numbers with this many decimals, or more, could be written like thousands.
_FINE = 3
# The factor by which a number must miss the training values to be of another order.
FAR = 10


def sample_rows(count: int) -> Any:
    if count <= _SAMPLE:
        return slice(None)
    # Even steps could fall in with a pattern of the rows.
    return (np.arange(_SAMPLE) * 0.6180339887 % 1 * count).astype(np.intp)


def decimals(values: Floats) -> Any:
    """The most that are needed along the last axis, up to three."""
    with np.errstate(over="ignore", invalid="ignore"):
        return sum((abs(values.round(n) - values) > 0).any(axis=-1) for n in range(_FINE))


def share_outside(values: Floats, habits: Habits, factor: float) -> float:
    """Of the numbers but zero: those smaller or larger, by this factor, than all in training."""
    sizes = _sizes(values)
    if not (habits.span and habits.sizes and len(sizes)):
        return 0
    least, most = habits.sizes[0], max(map(abs, habits.span))
    return float(np.mean((sizes < least / factor) | (sizes > most * factor)))


def any_near(values: Floats, habits: Habits, may_be_shares: bool) -> bool:
    """Whether some number but zero is like those of training, in sign and order of size."""
    if habits.span and habits.span[0] >= 0:
        values = values[values > 0]
    if may_be_shares and habits.sizes and habits.sizes[1] > 1:
        values = values[abs(values) > 1]
    return len(_sizes(values)) > 0 and share_outside(values, habits, FAR) < 1


def better_fit(first: Floats, second: Floats, habits: Habits, factor: float) -> int | None:
    """0 or 1, where the training values rule out the other reading."""
    one, other = (share_outside(values, habits, factor) for values in (first, second))
    return 0 if 4 * one < other else 1 if 4 * other < one else None


def is_likelier(values: Floats, others: Floats, habits: Habits) -> bool:
    """Whether these are no larger than in training, and nearer in size to its middle value."""
    sizes = _sizes(values)
    if not (habits.span and habits.sizes and len(sizes)):
        return False
    if np.mean(sizes > 1.01 * max(map(abs, habits.span))) > 0.02:
        return False
    one, other = (
        abs(np.log(np.median(_sizes(each))) - np.log(habits.sizes[1])) for each in (values, others)
    )
    return bool(one < other)


def _sizes(values: Floats) -> Floats:
    sizes = abs(values)
    return np.asarray(sizes[sizes > 0])
