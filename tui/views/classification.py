"""How well the predictions fit: the classification table, or the errors of a regression."""

from collections.abc import Sequence

from treewright.engine.evaluation.measures import classification_table, regression_errors
from treewright.engine.messages import Message
from treewright.engine.tree.model import Model, SetName
from treewright.engine.tree.nodes.profiles import Profiles

from ..language import _, say
from .grid import Grid, Heading, plain
from .summary import set_label, sets_of
from .text import count, number, percent

Judged = Sequence[tuple[Message, Profiles]]


def judged(model: Model, sets: Sequence[SetName] | None = None) -> Judged:
    """Gather the model's predictions on these sets of rows, or on all that it has."""
    return [(set_label(model, name), model.profiles(name)) for name in sets or sets_of(model)]


def classification_grid(sets: Judged) -> Grid:
    task = sets[0][1].task
    if task.is_regression:
        return _errors_grid(sets)
    headings = [Heading(_("Set")), Heading(_("Actual")), Heading(_("Rows"), count)]
    headings += [Heading(_("Correct"), percent), Heading(_("Error"), percent)]
    headings += [Heading(_("Cost"), number)]
    headings += [Heading(_("as {name}", name=name), count) for name in task.classes]
    rows: list[list[object]] = []
    for label, profiles in sets:
        table = classification_table(profiles)
        for name, total, correct, error, counts in zip(
            *(table.actual, table.totals, table.correct_shares, table.error_shares, table.counts),
            strict=True,
        ):
            shares = plain(correct), plain(error)
            rows.append([say(label), name, plain(total), *shares, None, *map(plain, counts)])
        figures = table.totals.sum(), 1 - table.error, table.error, table.cost
        counts = table.counts.sum(axis=0)
        rows.append([say(label), _("all rows"), *map(plain, figures), *map(plain, counts)])
    return Grid.of_rows(headings, rows)


def _errors_grid(sets: Judged) -> Grid:
    headings = [Heading(_("Set")), Heading(_("Rows"), count)]
    titles = _("RMSE"), _("MAE"), _("R²"), _("MSE"), _("MSE / variance")
    rows = []
    for label, profiles in sets:
        errors = regression_errors(profiles)
        figures = errors.rmse, errors.mae, errors.r2, errors.mse, errors.relative_mse
        rows.append([say(label), int(profiles.observed.rows.sum()), *map(plain, figures)])
    return Grid.of_rows(headings + [Heading(title, number) for title in titles], rows)
