"""The classification table, the ROC curve, and the errors of a regression."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..tree.nodes.profiles import Profiles, Roc
from .gains import chosen_label


@dataclass(frozen=True, eq=False)
class ClassificationTable:
    # The actual classes. They end with any that training lacked, which are never predicted.
    actual: tuple[str, ...]
    predicted: tuple[str, ...]
    # Weights by [actual, predicted].
    counts: Floats
    # Under the priors and costs, and as the plain share of wrong rows.
    cost: float
    error: float

    @property
    def totals(self) -> Floats:
        totals: Floats = self.counts.sum(axis=1)
        return totals

    @property
    def correct_shares(self) -> Floats:
        """Give the share of each actual class that was predicted rightly, or NaN without rows."""
        right = (self.counts * np.eye(*self.counts.shape)).sum(axis=1)
        shares: Floats = right / np.where(self.totals > 0, self.totals, np.nan)
        return shares

    @property
    def error_shares(self) -> Floats:
        return 1 - self.correct_shares


def classification_table(profiles: Profiles) -> ClassificationTable:
    predicted = profiles.task.classes
    counts = np.zeros((len(predicted), len(profiles.classes)))
    np.add.at(counts, profiles.prediction, profiles.observed.counts)
    return ClassificationTable(
        profiles.classes, predicted, counts.T, profiles.cost(), profiles.error()
    )


def roc(profiles: Profiles, class_name: str | None = None) -> Roc:
    """Give the ROC curve of one class, by default that of interest, against the rest."""
    return profiles.roc(chosen_label(profiles.task, class_name))


@dataclass(frozen=True)
class RegressionErrors:
    mse: float
    mae: float
    # Of the set's own target.
    variance: float

    @property
    def rmse(self) -> float:
        return float(np.sqrt(self.mse))

    @property
    def relative_mse(self) -> float:
        return self.mse / (self.variance or np.nan)

    @property
    def r2(self) -> float:
        return 1 - self.relative_mse


def regression_errors(profiles: Profiles) -> RegressionErrors:
    observed = profiles.observed
    mae = float(observed.absolute_error.sum() / observed.weight.sum())
    return RegressionErrors(profiles.cost(), mae, profiles.variance())


def performance(profiles: Profiles) -> dict[str, float]:
    """Work out `cost`, `error` and, for two classes, `auc`; or `rmse`, `mae` and `r2`.

    NaN is undefined.
    """
    if profiles.task.is_regression:
        errors = regression_errors(profiles)
        return {"rmse": errors.rmse, "mae": errors.mae, "r2": errors.r2}
    measures = {"cost": profiles.cost(), "error": profiles.error()}
    if len(profiles.task.classes) == 2:
        measures["auc"] = roc(profiles).auc
    return measures
