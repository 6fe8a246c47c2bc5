"""An optimised tree beside the tree that it replaced, and beside its teacher."""

from treewright.engine.tree.model import Model
from treewright.engine.tree.optimising.standing import Standing

from ..language import _, say
from .grid import Grid, Heading, plain
from .summary import measure_name, set_label
from .text import count, percent, rounded_number


def optimising_grid(model: Model) -> Grid:
    """Give a row each to the tree before and after optimising, and to the ceiling."""
    record, set_name = model.optimisation, model.judged_set
    assert record is not None
    after = Standing.of(model.profiles(set_name), model.settings.pruning_measure)
    cost = measure_name(model)
    headings = [
        Heading(_("Rows: {rows}", rows=say(set_label(model, set_name)))),
        Heading(_("Leaves"), count),
        Heading(cost[0].upper() + cost[1:], rounded_number),
    ]
    if model.task.is_regression:
        headings += [Heading(_("RMSE"), rounded_number), Heading(_("R²"), "{:.3f}".format)]
    else:
        headings.append(Heading(_("Error"), percent))
    if len(model.task.classes) == 2:
        headings.append(Heading(_("AUC"), "{:.3f}".format))

    def row(name: str, leaves: int | None, standing: Standing) -> list[object]:
        verdict = standing.verdict
        rank = verdict.r2 if model.task.is_regression else verdict.auc
        cells: list[object] = [name, leaves, standing.cost, verdict.error, plain(rank)]
        return cells[: len(headings)]

    rows = [
        row(_("before"), record.leaves_before, record.before),
        row(_("optimised"), model.leaves, after),
    ]
    if record.ceiling:
        rows.append(row(_("ceiling (boosting)"), None, record.ceiling))
    return Grid.of_rows(headings, rows)
