"""Trees for one target, side by side and by the same measures."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

from treewright.engine.checking.comparison import (
    MEASURE_NAMES,
    Comparison,
    Contestant,
    Difference,
    measure_text,
)
from treewright.engine.evaluation.measures import regression_errors, roc
from treewright.engine.messages import Message
from treewright.engine.tree.model import Model

from ..language import _, say
from .grid import Grid, Heading, plain
from .summary import rate_title, set_label
from .text import count, literal, number, percent, rounded_number, shorten

EDITED_MARK, BETTER_MARK, WORSE_MARK = "◆", "▲", "▼"
_MOST_SWAPS = 20


def are_comparable(one: Model, other: Model) -> bool:
    """Tell whether two trees predict the same target, with the same classes."""
    first, second = one.task, other.task
    return (first.target.name, first.classes) == (second.target.name, second.classes)


def comparison_grid(trees: Sequence[tuple[str, Model]], class_name: str | None) -> Grid:
    """Judge named trees under the priors and costs of the first. The AUC is for `class_name`.

    A tree that is not tested has no figures beside trees that are: its own would flatter it.
    """
    task, settings = trees[0][1].task, trees[0][1].settings
    # Otherwise the cost is the error.
    has_cost = bool(settings.cost) or not settings.has_train_priors
    any_tested = any(model.is_tested for _name, model in trees)
    if task.is_regression:
        measures = [Heading(_("RMSE"), rounded_number), Heading(_("MAE"), rounded_number)]
        measures.append(Heading("R²", _three_decimals))
    else:
        measures = [Heading(_("Error"), percent), Heading(_("AUC"), _three_decimals)]
        measures += [Heading(_("Brier"), rounded_number)]
        measures += [Heading(_("Cost"), rounded_number)] * has_cost

    def figures(model: Model) -> list[float]:
        profiles = replace(model.profiles(model.judged_set), task=task)
        if task.is_regression:
            errors = regression_errors(profiles)
            return [errors.rmse, errors.mae, errors.r2]
        found = [profiles.error(), roc(profiles, class_name).auc, profiles.cost("brier")]
        return found + [profiles.cost()] * has_cost

    def row(name: str, model: Model) -> list[object]:
        first = model.shown.split(0)
        judged: list[object] = [_("untested"), *[None] * len(measures)]
        if model.is_tested or not any_tested:
            judged = [say(set_label(model, model.judged_set)), *figures(model)]
        name = f"{EDITED_MARK} {name}" if model.is_edited else name
        return [name, model.leaves, *judged, first and first.condition.variable]

    headings = [Heading(_("Tree")), Heading(_("Leaves"), count), Heading(_("Rows")), *measures]
    return Grid.of_rows([*headings, Heading(_("Root"))], [row(*tree) for tree in trees])


def comparison_remarks(models: Sequence[Model]) -> list[Message]:
    """Say what keeps the figures of these trees from being compared at face value."""
    remarks = []
    tested = [model for model in models if model.is_tested]
    if any(_test_rows(model) != _test_rows(tested[0]) for model in tested):
        remarks.append(Message("These trees were not all tested on the same rows."))
    if any(model.is_edited for model in models):
        remarks.append(
            Message(
                "{mark} was edited by hand, so its figures are no independent estimate.",
                mark=EDITED_MARK,
            )
        )
    return remarks


def _test_rows(model: Model) -> tuple[object, ...]:
    """Give what decides on which rows a tree is tested, and how much each of them counts."""
    settings, origin = model.settings, model.test_origin or model.origin
    rows = int(model.profiles("test").observed.rows.sum())
    # Under cross-validation every row is held out once, whatever the seed.
    is_sampled = model.held_out is None and settings.test is None
    is_sampled = is_sampled and settings.test_where is None
    chosen = settings.where, settings.test_where, is_sampled and (settings.seed, settings.group)
    return origin and origin.fingerprint, rows, settings.weights, chosen


def _three_decimals(value: float) -> str:
    return "" if math.isnan(value) else f"{value:.3f}"


def paired_grid(comparison: Comparison) -> Grid:
    """List the trees with their measures. A mark shows a difference from the first beyond noise."""
    first = comparison.models[0]
    names = [n for n in first.measures if any(_is_known(m, n) for m in comparison.models)]
    headings = [Heading(_("Tree")), Heading(_("Leaves"), count)]
    for name in names:
        title = _("Lift") if name == "lift" else say(MEASURE_NAMES[name])
        headings += [Heading(title, partial(measure_text, name)), Heading("")]

    def cells(tree: Contestant, name: str) -> tuple[object, str]:
        found = tree.differences.get(name)
        return plain(tree.measures[name]), _mark(found) if found else ""

    rows = [
        [tree.name, tree.leaves, *(cell for name in names for cell in cells(tree, name))]
        for tree in comparison.models
    ]
    return Grid.of_rows(headings, rows)


def _is_known(tree: Contestant, name: str) -> bool:
    return not math.isnan(tree.measures[name])


def _mark(found: Difference) -> str:
    return (BETTER_MARK if found.is_better else WORSE_MARK) * found.is_beyond_noise


def differences_grid(comparison: Comparison, place: int) -> Grid:
    """Hold each measure of the tree at that place against the first tree's."""
    headings = [Heading(_("Measure")), Heading(_("Difference"), str)]
    headings += [Heading(_("95% interval"), str), Heading("")]
    rows = []
    for name, found in comparison.models[place].differences.items():
        value, low, high = (measure_text(name, figure, "+") for figure in found[1:])
        judged = _("better") if found.is_better else _("worse")
        judged = f"{_mark(found)} {judged}" if found.is_beyond_noise else _("within noise")
        between = _("{low} to {high}", low=low, high=high)
        rows += [[say(MEASURE_NAMES[name]), value, between, judged]] * bool(low)
    return Grid.of_rows(headings, rows)


def swaps_title(tree: Contestant) -> Message:
    if tree.by_decisions:
        return Message("The rows that they decide differently:")
    return Message("The rows that they classify differently:")


def swaps_grid(comparison: Comparison, place: int) -> Grid:
    """List the swap set of the first tree and the one at that place."""
    first, tree = comparison.models[0], comparison.models[place]
    headings = [Heading(shorten(each.name, 20)) for each in (first, tree)]
    headings += [Heading(_("Rows"), count), Heading(_("Share"), percent)]
    show = number if comparison.class_name is None else percent
    headings.append(Heading(rate_title(comparison.class_name), show))
    rows = [[s.first or _("(none)"), s.other or _("(none)"), *s[2:]] for s in tree.swaps]
    return Grid.of_rows(headings, rows)


def comparison_lines(comparison: Comparison) -> Iterator[str]:
    """Yield what the command prints."""
    yield from (literal(say(sentence)) for sentence in comparison.verdict)
    yield from ("", _("Rows: {count:,}", count=comparison.rows), *paired_grid(comparison).lines())
    first, *others = comparison.models
    for place, tree in enumerate(others, 1):
        yield from ("", literal(_("{name} against {first}", name=tree.name, first=first.name)))
        yield from differences_grid(comparison, place).lines()
        if tree.swaps:
            swaps = islice(swaps_grid(comparison, place).lines(), _MOST_SWAPS + 1)
            yield from ("", say(swaps_title(tree)), *swaps)
