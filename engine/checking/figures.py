"""The formulas of a check. What is undefined is NaN."""

import math

import numpy as np

from ..arrays import Array, Floats
from ..evaluation.segments import Z_95
from ..tree.nodes.profiles import Roc
from ..tree.nodes.tallies import Tally
from ..tree.task import ratio
from .reference import Reference

# The usual bounds of the PSI for a population that has moved somewhat, and far.
MOVED, MOVED_FAR = 0.1, 0.25


def quotient(above: Floats, below: Floats | float) -> Floats:
    return np.where(np.greater(below, 0), ratio(above, below), np.nan)


def psi(expected: Floats, actual: Floats, expected_rows: float, actual_rows: float) -> float:
    """Compare the shares of two sets of weights. An empty group counts half a row."""
    if not (expected.sum() > 0 and actual.sum() > 0):
        return math.nan
    is_used = (expected > 0) | (actual > 0)
    old, new = (
        np.where(weights > 0, weights / weights.sum(), 0.5 / rows)[is_used]
        for weights, rows in ((expected, expected_rows), (actual, actual_rows))
    )
    return float((new - old) @ np.log(new / old))


def psi_by_chance(groups: int, expected_rows: float, actual_rows: float) -> float:
    """Give the PSI that two samples of one population pass in one case of twenty.

    Scaled by the rows, the PSI is about chi-square, whose quantile is Wilson and Hilferty's.
    """
    freedom = max(groups - 1, 1)
    quantile = freedom * (1 - 2 / (9 * freedom) + 1.644854 * math.sqrt(2 / (9 * freedom))) ** 3
    return quantile * (1 / expected_rows + 1 / actual_rows)


def wilson(rate: Floats, rows: Floats) -> tuple[Floats, Floats]:
    """Give the ends of the 95% interval of some shares."""
    pull = quotient(np.full(len(rows), Z_95**2), rows)
    half = np.sqrt(pull * rate * (1 - rate) + pull**2 / 4)
    low, high = ((rate + pull / 2 + side * half) / (1 + pull) for side in (-1, 1))
    return np.where(rate == 0, 0, low), np.where(rate == 1, 1, high)


def rates(tally: Tally, label: int | None) -> Floats:
    if label is None:
        return np.where(tally.weight > 0, tally.mean, np.nan)
    return quotient(tally.counts[:, label], tally.counts.sum(axis=1))


def measures(
    tally: Tally, prediction: Array, probabilities: Floats, label: int | None
) -> dict[str, float]:
    """Measure how well some groups of rows are predicted. Priors and costs play no part."""
    total = float(tally.weight.sum())
    if not total > 0:
        return {}
    if label is None:
        mse = float(tally.squared_error.sum()) / total
        return {
            "rmse": math.sqrt(mse),
            "mae": float(tally.absolute_error.sum()) / total,
            "r2": 1 - mse / (tally.variance(prediction) or math.nan),
        }
    classes = probabilities.shape[1]
    hit = (tally.counts[:, :classes] * probabilities).sum()
    brier = (tally.weight @ (probabilities**2).sum(axis=1) - 2 * hit + total) / total
    roc, share = Roc.of(probabilities[:, label], tally, label), tally.hits(label).sum() / total
    true, false = roc.true_positive_rate, roc.false_positive_rate
    # Where all rows have the class, there is no false rate.
    taken = share * true + (1 - share) * np.nan_to_num(false)
    return {
        "error": tally.error(prediction),
        "auc": roc.auc,
        "ks": float(abs(true - false).max()),
        # Of two classes, each has the same squared error, and it is counted once.
        "brier": float(brier) / (2 if classes == 2 else 1),
        "lift": float(np.interp(0.1, taken, true)) * 10,
    }


def profits(reference: Reference, tally: Tally, has_amounts: bool = True) -> Floats:
    """Work out what acting on each leaf's rows earns."""
    model = reference.model
    if not (model and model.money.has_profit and has_amounts and tally.weight.any()):
        return np.full(len(tally), np.nan)
    earned: Floats = model.money.figures(tally).profit
    return earned
