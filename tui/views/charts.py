"""What each chart of a model plots."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from treewright.engine.evaluation.gains import Gains
from treewright.engine.evaluation.measures import roc
from treewright.engine.evaluation.validation import Validation
from treewright.engine.messages import Message
from treewright.engine.tree.model import Model
from treewright.engine.tree.study import Curve

from ..language import say
from .classification import Judged
from .series import Axis, Plot, Series
from .summary import TRAIN, measure_name, set_label
from .text import number, rounded_number
from .validation import LEARNERS, MEASURES, learners_of

GainsChart = Literal["gain", "lift", "cumulative"]
GAINS_CHARTS: dict[GainsChart, Message] = {
    "gain": Message("Gain"),
    "lift": Message("Lift"),
    "cumulative": Message("Cumulative lift"),
}


def _colour(set_name: Message) -> int:
    """Give training rows one colour in every chart, and the other rows another."""
    return int(set_name != TRAIN)


def _shares(label: Message) -> Axis:
    return Axis(label, 0, 1, format="{:.0%}".format)


def gains_plot(chart: GainsChart, sets: Sequence[tuple[Message, Gains]], row: int) -> Plot:
    """Plot the gains of each set. A `row` of the first set's table is marked on its curve."""
    series = [Series(None, [0, 1], [0, 1] if chart == "gain" else [1, 1], "guide")]
    for name, gains in sets:
        x = np.append(0, gains.cumulative_population_share)
        if chart == "gain":
            y = np.append(0, gains.cumulative_class_share)
        elif chart == "lift":
            # A leaf's lift holds across its whole share of the population.
            x, y = np.repeat(x, 2)[1:-1], np.repeat(gains.lift, 2)
        else:
            y = np.append(gains.cumulative_lift[:1], gains.cumulative_lift)
        series.append(Series(name, x, y, colour=_colour(name)))
        if gains is sets[0][1]:
            at = 2 * row + 1 if chart == "lift" else row + 1
            mark = x[at : at + 1], y[at : at + 1]
            series.append(Series(None, *mark, "marks", colour=_colour(name), sign="●"))
    label = GAINS_CHARTS[chart]
    is_negative = any((gains.hits < 0).any() for _, gains in sets)
    up = Axis(label) if is_negative else _shares(label) if chart == "gain" else Axis(label, 0)
    return series, _shares(Message("Share of the population")), up


def fit_plot(sets: Judged, class_name: str | None) -> Plot:
    """Plot the ROC curve of a class or, for a numeric target, the actual means by prediction."""
    if class_name is None:
        ends = [sets[0][1].prediction.min(), sets[0][1].prediction.max()]
        series = [Series(None, ends, ends, "guide")]
        for name, profiles in sets:
            seen = profiles.observed.weight > 0
            points = profiles.prediction[seen], profiles.observed.mean[seen]
            series.append(Series(name, *points, "scatter", colour=_colour(name)))
        return series, Axis(Message("Prediction")), Axis(Message("Actual"))
    series = [Series(None, [0, 1], [0, 1], "guide")]
    for name, profiles in sets:
        curve = roc(profiles, class_name)
        label = f"{say(name)}: AUC {number(curve.auc, 3)}"
        rates = curve.false_positive_rate, curve.true_positive_rate
        series.append(Series(label, *rates, colour=_colour(name)))
    title = Message("ROC of {name}", name=class_name)
    return series, _shares(Message("False positive rate")), _shares(title)


def pruning_plot(model: Model) -> Plot:
    sequence, series = model.sequence, []
    if sequence is None:
        return [], Axis(), Axis()
    # Evenly along a logarithmic axis, where nearly all steps would crowd at the far end.
    places = np.geomspace(1, len(sequence), 180).round().astype(int)
    steps = np.union1d(len(sequence) - places, np.arange(len(sequence))[-20:])
    cost = sequence.train_cost if sequence.test_cost is None else sequence.test_cost
    # The smallest trees cost far more than the rest, and would flatten the curve's trough.
    high = max(cost[0], cost[model.step or 0], np.median(cost)) * 1.5
    if sequence.test_cost is not None and len(sequence) > 20:
        steps = steps[steps <= np.flatnonzero(cost <= high)[-1]]
    costs = {set_label(model, "test"): sequence.test_cost, TRAIN: sequence.train_cost}
    for name, own in costs.items():
        if own is not None:
            series.append(Series(name, sequence.leaves[steps], own[steps], colour=_colour(name)))
    if model.step is not None:
        ends = [sequence.train_cost[0], cost[steps].max()]
        series.append(Series(Message("this tree"), [model.leaves] * 2, ends, "guide"))
    across = Axis(Message("Leaves"), whole=True, log=sequence.leaves[0] > 20)
    return series, across, Axis(measure_name(model), format=rounded_number)


def goodness_plot(curve: Curve, chosen: Sequence[float], marked: int, across: Axis) -> Plot:
    """Plot the improvement, also as a share of the best, with a line at each chosen cut."""
    best = float(curve.improvement.max(initial=0)) or 1.0
    finite = slice(curve.cuts.searchsorted(np.inf))
    cuts, improvement = curve.cuts[finite], curve.improvement[finite]
    series = [Series(None, cuts, improvement, colour=0, sign="·")]
    places = np.clip(chosen, cuts[0], cuts[-1]) if len(cuts) and np.isfinite(chosen).all() else ()
    series += [Series(None, [at, at], [0, best], "guide") for at in places]
    for at in places[marked : marked + 1]:
        height = improvement[cuts.searchsorted(at)]
        series.append(Series(Message("cut"), [at], [height], "marks", colour=1, sign="▼"))
    ticks = [
        (best * share, f"{rounded_number(best * share, 3)} {share:>4.0%}") for share in (0, 0.5, 1)
    ]
    return series, across, Axis(Message("Goodness: actual, normalised"), 0, best, ticks=ticks)


def folds_plot(result: Validation, measure: str) -> Plot:
    """Plot one measure in each fold, with a faint line at its mean."""
    folds = result.performance.index.to_numpy()
    series = []
    for place, one in enumerate(learners_of(result)):
        values = one.performance[measure].to_numpy()
        series.append(Series(None, folds[[0, -1]], [one.mean[measure]] * 2, "guide"))
        series.append(Series(LEARNERS[one.learner], folds, values, "scatter", colour=place))
    return series, Axis(Message("Fold"), whole=True), Axis(MEASURES[measure])
