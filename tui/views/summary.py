"""A model in two lines, and the names of its sets of rows."""

from collections.abc import Sequence
from pathlib import Path

from treewright.engine.messages import Message
from treewright.engine.tree.model import Model, SetName
from treewright.engine.tree.predictor import Predictor
from treewright.engine.tree.settings import CRITERIA

from ..language import _, say
from .grid import Heading
from .text import literal, percent, rounded_number, shorten

TRAIN, TEST, HELD_OUT = Message("train"), Message("test"), Message("held out")
NOT_INDEPENDENT = Message(
    "This tree was edited by hand, so its test cost is no longer an independent estimate."
)
# In the first line of a summary, a name gives way to the figures.
_NAME_WIDTH = 14


def sets_of(model: Model) -> list[SetName]:
    """List the sets of rows that the model has figures for."""
    return ["train", "test"] if model.is_tested else ["train"]


def set_label(model: Model, set_name: SetName) -> Message:
    return TRAIN if set_name == "train" else HELD_OUT if model.held_out else TEST


def measure_name(model: Model) -> str:
    """Name what the model's costs are."""
    if model.task.is_regression:
        return _("MSE")
    return _("cost") if model.settings.pruning_measure == "cost" else _("Brier score")


def source_name(model: Predictor) -> str:
    return Path(model.origin.path).name if model.origin else model.target_variable.name


def share_heading(classes: Sequence[str], label: int | None) -> Heading:
    """Head the shares of one class or, without a label, those of each row's predicted class."""
    if label is None:
        return Heading(_("Share"), percent)
    return Heading(_("Share of {name}", name=shorten(literal(classes[label]), 8)), percent)


def verdict_parts(model: Predictor) -> list[str]:
    """Say how well the tree predicts, beside how well one would do without it."""
    if not isinstance(model, Model):
        leaves = _("leaves: {count:,}", count=model.leaves)
        return [
            literal(model.target_variable.name),
            leaves,
            literal(model.producer),
            _("read-only"),
        ]
    task, verdict, rows = model.task, model.verdict, say(set_label(model, model.judged_set))
    if task.is_regression:
        error, baseline = rounded_number(verdict.error), rounded_number(verdict.baseline)
        parts = [f"{_('RMSE')} ({rows}) {error}", f"{_('deviation')} {baseline}"]
        rank = f"{_('R²')} {verdict.r2:.2f}" if verdict.baseline else ""
    else:
        commonest = shorten(literal(task.classes[task.commonest_class]), 8)
        parts = [
            f"{_('error')} ({rows}) {percent(verdict.error)}",
            _("always {name} errs {share}", name=commonest, share=percent(verdict.baseline)),
        ]
        rank = f"{_('AUC')} {verdict.auc:.3f}" if verdict.auc >= 0 else ""
    return [shorten(literal(task.target.name), _NAME_WIDTH), *parts, *filter(None, [rank])]


def method_parts(model: Predictor) -> list[str]:
    """Say what the verdict rests on. What could be misread comes first."""
    if not isinstance(model, Model):
        return []
    settings, has_classes = model.settings, not model.task.is_regression
    cost = model.train_cost if model.test_cost is None else model.test_cost
    margin = f" ± {rounded_number(model.test_se, 2)}" if model.test_se else ""
    priors = _("P under {priors}", priors=say(settings.priors_in_words))
    return [
        _("leaves: {count:,}", count=model.leaves),
        *[priors] * (has_classes and not settings.has_train_priors),
        *[_("edited by hand")] * model.is_edited,
        *[_("optimised, smoothed")] * (model.shown.smoothed is not None),
        *[_("the same rows chose the size")] * model.test_rows_chose_size,
        *_ceiling_parts(model),
        f"{measure_name(model)} {rounded_number(cost)}{margin}",
        say(CRITERIA[model.task.criterion]),
    ]


def _ceiling_parts(model: Model) -> list[str]:
    """Give the teacher's error, in the form that the verdict gives the tree's."""
    if not (model.optimisation and (ceiling := model.optimisation.ceiling)):
        return []
    error = (rounded_number if model.task.is_regression else percent)(ceiling.verdict.error)
    return [_("ceiling {error}", error=error)]


def summary_lines(model: Predictor) -> list[str]:
    return [" · ".join(parts) for parts in (verdict_parts(model), method_parts(model)) if parts]


def summary_line(model: Predictor) -> str:
    return " · ".join(summary_lines(model))


def cut_off_advice(model: Model) -> str:
    """Say how to make leaves predict the rare class, if none does. Otherwise it is empty."""
    tree, task = model.shown, model.task
    predicted = tree.prediction[tree.leaves]
    if task.is_regression or len(predicted) < 2 or (predicted != predicted[0]).any():
        return ""
    rare = task.class_of_interest
    rate = float(tree.probabilities[0, rare])
    if predicted[0] == rare or not rate:
        return _("Every leaf predicts {name}.", name=literal(task.classes[predicted[0]]))
    # A leaf predicts the class once its chance passes 1 / (1 + cost).
    cost = max(round(1 / rate - 1), 2)
    return _(
        "Every leaf predicts {usual}. For a cut-off at {share}, let a missed {rare} cost {cost:,}.",
        usual=literal(task.classes[predicted[0]]),
        rare=literal(task.classes[rare]),
        share=percent(1 / (1 + cost)),
        cost=cost,
    )


def rate_title(class_name: str | None) -> str:
    return _("Mean") if class_name is None else shorten(literal(class_name), 10)
