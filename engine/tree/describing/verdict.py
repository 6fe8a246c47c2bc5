"""How well a tree predicts, beside how well one would do without it."""

import math
from dataclasses import dataclass

from ..nodes.profiles import Profiles


@dataclass(frozen=True)
class Verdict:
    """Plain figures, which ignore priors and costs. What is undefined is NaN."""

    # The share of wrong classes, or the root mean squared error.
    error: float
    # The error of always predicting training's commonest class, or the target's deviation.
    baseline: float
    # Only for two classes.
    auc: float = math.nan
    # Only for a numeric target.
    r2: float = math.nan


def verdict_on(profiles: Profiles) -> Verdict:
    task, observed = profiles.task, profiles.observed
    if task.is_regression:
        mse, variance = profiles.cost(), profiles.variance()
        return Verdict(math.sqrt(mse), math.sqrt(variance), r2=1 - mse / (variance or math.nan))
    baseline = 1 - observed.counts[:, task.commonest_class].sum() / observed.weight.sum()
    auc = profiles.roc(task.class_of_interest).auc if len(task.classes) == 2 else math.nan
    return Verdict(profiles.error(), float(baseline), auc)
