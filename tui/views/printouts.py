"""What the batch commands print about a model."""

from collections.abc import Iterator

import numpy as np

from treewright.engine.data.table import listing
from treewright.engine.evaluation.linear import LinearModel
from treewright.engine.evaluation.segments import segments
from treewright.engine.evaluation.validation import Validation
from treewright.engine.exchange.export.wording import preparation_in_words
from treewright.engine.tree.completing.reasons import stopped_by_depth
from treewright.engine.tree.model import Model
from treewright.engine.tree.task import Task

from ..language import _, say
from .classification import classification_grid, judged
from .optimising import optimising_grid
from .segments import verdict_lines
from .summary import HELD_OUT, cut_off_advice, summary_lines
from .text import literal, number
from .tree.nodes import nodes_of
from .tree.outline import outline_grid
from .validation import coefficients_grid, performance_grid, performance_lines

# A build shows as many whole levels of its tree as fit in this many lines.
BRIEF_NODES = 63
# With more classes, the table is too wide to be read in passing.
BRIEF_CLASSES = 10


def task_line(task: Task) -> str:
    name = literal(task.target.name)
    if task.is_regression:
        return _("Regression of {name}", name=name)
    return _(
        "Classification of {name}: {classes}", name=name, classes=literal(listing(task.classes))
    )


def monotone_line(task: Task) -> str:
    """Say what is kept monotone, since up and down are about one class."""
    ways = ", ".join(
        _("up with {name}", name=literal(name))
        if way == "up"
        else _("down with {name}", name=literal(name))
        for name, way in task.monotone
    )
    if task.is_regression:
        return _("Monotone: the mean goes {ways}", ways=ways)
    name = literal(task.classes[task.class_of_interest])
    return _("Monotone: the rate of {name} goes {ways}", name=name, ways=ways)


def heading_lines(model: Model) -> Iterator[str]:
    task, tree, settings = model.task, model.shown, model.settings
    yield task_line(task)
    train, test = tree.train.rows[0], tree.test.rows[0] if tree.test else 0
    if settings.cv:
        parts = [_("Rows: {rows:,}, in {folds:,} folds", rows=train, folds=settings.cv)]
    else:
        parts = [_("Rows: {train:,} train, {test:,} test", train=train, test=test)]
    parts.append(_("seed {seed}", seed=settings.seed))
    parts += [_("weights: {name}", name=literal(settings.weights))] if settings.weights else []
    yield " · ".join(parts)
    yield from map(say, preparation_in_words(settings))
    if task.monotone:
        yield monotone_line(task)
    if settings.cost and not settings.has_train_priors:
        weights = zip(task.classes, task.effective_weights, strict=True)
        shown = listing([f"{literal(name)} {number(weight, 3)}" for name, weight in weights])
        yield _("With priors and costs, a row weighs: {weights}", weights=shown)
    yield from summary_lines(model)
    if advice := cut_off_advice(model):
        yield _("{advice} The flag is --cost ACTUAL PREDICTED VALUE.", advice=advice)
    if stopped_by_depth(model):
        yield _("The depth limit, {depth}, stopped growth (--max-depth).", depth=settings.max_depth)


def build_lines(model: Model) -> Iterator[str]:
    yield from heading_lines(model)
    if model.optimisation:
        yield ""
        yield from optimising_grid(model).lines()
    yield ""
    depth, is_shown = model.shown.split_depth, ~model.shown.continues
    levels = np.count_nonzero(np.cumsum(np.bincount(depth[is_shown])) <= BRIEF_NODES)
    listed = np.flatnonzero((depth < levels) & is_shown)
    folded = frozenset(
        listed[(depth[listed] == levels - 1) & ~model.shown.is_leaf[listed]].tolist()
    )
    yield from outline_grid(nodes_of(model), listed, folded).lines()
    if folded:
        yield _("These are the top levels. Save the model with -o, and `show` lists every node.")
    if model.money.has_profit:
        yield from ("", *map(say, verdict_lines(segments(model))))
    if len(model.task.classes) <= BRIEF_CLASSES:
        yield ""
        yield from classification_grid(judged(model)).lines()


def validation_lines(result: Validation) -> Iterator[str]:
    task = result.pooled.task
    yield task_line(task)
    yield from performance_lines(result)
    yield ""
    yield from performance_grid(result).lines()
    if 0 < len(task.classes) <= BRIEF_CLASSES:
        yield ""
        yield from classification_grid([(HELD_OUT, result.pooled)]).lines()
    if result.model is None:
        return
    yield ""
    yield _("The model on all rows:")
    if isinstance(result.model, LinearModel):
        yield from coefficients_grid(result.model).lines()
    else:
        yield from summary_lines(result.model)
