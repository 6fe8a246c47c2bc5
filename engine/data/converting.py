"""Numbers that a new file has in another form than the training data: 0.12 for 12%, yes for 1."""

import numpy as np
import pandas as pd

from ..arrays import Floats
from .interpreting import parse
from .ranges import better_fit, is_likelier
from .table import Table
from .texts import Texts, is_blank
from .truths import truth
from .variables import Habits

# With fewer rows, a column shows too little of itself to be judged as a whole.
FEW_ROWS = 5
# By this factor, a new rate may well lie outside the training values.
_MARGIN = 2


def from_texts(texts: Texts, habits: Habits) -> Floats | None:
    """For a numeric variable with texts that are not numbers. None if they have no one meaning."""
    yes = _number_for_yes(habits)
    if yes and all(truth(text) is not None or is_blank(text) for text in texts.texts):
        return yes * np.array(list(map(truth, texts.texts)), np.float64) + 0.0
    if habits.span and habits.span[0] >= 19e6 and habits.span[1] <= 21e6:
        return _as_eight_digits(texts)
    return None


def _number_for_yes(habits: Habits) -> int | None:
    if habits.span is None:
        return 1
    if habits.decimals:
        return None
    return 1 if habits.span in ((0, 1), (1, 1)) else -1 if habits.span == (-1, 0) else None


def _as_eight_digits(texts: Texts) -> Floats:
    """Such as 20240128."""
    seconds = parse(texts, "date").answered().values
    days = pd.DatetimeIndex((seconds // 86_400).astype("m8[D]") + np.datetime64(0, "s"))
    return np.asarray(days.year * 10_000 + days.month * 100 + days.day, np.float64)


def rescaled(
    table: Table, name: str, values: Floats, habits: Habits, is_percent: bool
) -> Floats | None:
    """None where the values are on the scale of training already."""
    if not (is_percent or habits.is_percent):
        return _flipped(values, habits)
    decided, key = table.decided_for(name), "percent factor" if is_percent else "factor"
    if key not in decided:
        if not (abs(values) > 0).any():
            return None
        is_off = _are_hundredfold if is_percent else _are_hundredths
        decided[key] = (0.01 if is_percent else 100) if is_off(table, values, habits) else 1
    # Rounded, as 0.07 times 100 is not quite 7.
    return None if decided[key] == 1 else np.round(values * decided[key], 12)


def _flipped(values: Floats, habits: Habits) -> Floats | None:
    """Access writes -1 for yes."""
    yes = _number_for_yes(habits)
    if not yes or len(values) <= FEW_ROWS or (values == yes).any():
        return None
    return 0 - values if set(np.unique(values[~np.isnan(values)])) == {0, -yes} else None


def _are_hundredths(table: Table, values: Floats, habits: Habits) -> bool:
    """For plain numbers, where training had 12%."""
    if (better := better_fit(values, values * 100, habits, _MARGIN)) is not None:
        return bool(better)
    # A workbook stores 12% as 0.12. Elsewhere, a few such rows may be small rates.
    is_telling = len(values) > FEW_ROWS or bool(table.origin and table.origin.sheets)
    return is_telling and is_likelier(values * 100, values, habits)


def _are_hundredfold(table: Table, values: Floats, habits: Habits) -> bool:
    """For 12%, which was read as 12."""
    if not (habits.span and habits.sizes) or habits.sizes[1] > _MARGIN:
        return False
    better = better_fit(values, values / 100, habits, _MARGIN)
    are_shares = max(map(abs, habits.span)) <= 1
    # A DataFrame may have been divided by 100 since it was read, for training or now.
    if habits.is_percent:
        return are_shares and habits.separator is None and bool(better)
    if better is not None:
        return bool(better)
    return are_shares and (table.origin is not None or is_likelier(values / 100, values, habits))
