"""The segments table, the totals by decision, and the profit chart."""

from collections.abc import Callable, Iterator

import numpy as np

from treewright.engine.arrays import Flags, Floats
from treewright.engine.evaluation.segments import Group, Segments, Total
from treewright.engine.messages import Message
from treewright.engine.tree.describing.money import Figures
from treewright.engine.tree.model import Model, SetName

from ..language import _, say
from .grid import Grid, Heading, plain
from .money import (
    Statistic,
    amount,
    brief_amount,
    measure_headings,
    measure_values,
    money_cells,
    money_headings,
)
from .rules import rule_texts
from .series import Axis, Plot, Series
from .summary import TRAIN, set_label
from .text import OFF_MARK, count, literal, number, percent, rounded_number, shorten

PEAK_MARK = "◀"
# A heading, and what gives the value in each row.
GridColumn = tuple[Heading, Callable[[int], object]]


class _Marked(float):
    """A number that is shown with its column's mark. It is copied and saved as a plain one."""


def _column(heading: Heading, values: Floats) -> GridColumn:
    return heading, lambda at: plain(values[at])


def _marked_column(heading: Heading, values: Floats, is_marked: Flags, mark: str) -> GridColumn:
    def show(value: float) -> str:
        return heading.show(value) + (mark if isinstance(value, _Marked) else " ")

    def cell(at: int) -> float | None:
        return _Marked(values[at]) if is_marked[at] else plain(values[at])

    return Heading(heading.title, show), cell


def _rate_heading(table: Segments, title: str | None = None) -> Heading:
    if table.label is None:
        return Heading(title or _("Mean"), number)
    return Heading(title or f"% {_class_name(table)}", percent)


def _class_name(table: Segments) -> str:
    task = table.model.task
    name = task.target.name if table.label is None else task.classes[table.label]
    return shorten(literal(name), 8)


def segments_grid(
    table: Segments,
    set_name: SetName = "train",
    statistic: Statistic = "sum",
    paths: bool = False,
    is_narrow: bool = False,
) -> Grid:
    """List the leaves best first, with their figures in one set and their rate in the other.

    A column that the model has no use for is left out. A narrow table makes room for the profit.
    """
    model, figures, leaves = table.model, table.figures(set_name), table.leaves
    tree, money, rule = model.shown, model.money, rule_texts(model.shown, paths)
    is_crowded, has_decisions = is_narrow and bool(money), bool(model.leaf_decisions)
    columns: list[GridColumn] = [(Heading(_("Leaf"), str), table.ids.item)]
    if any(table.names):
        columns.append((Heading(_("Name")), table.names.item))
    if has_decisions:
        columns.append((Heading(_("Decision")), table.decisions.item))
    elif table.label is not None and not is_crowded:
        columns.append((Heading(_("Prediction")), lambda at: tree.predicted(leaves[at])))
    columns.append(_column(Heading(_("Rows"), count), figures.weight))
    if not is_crowded:
        columns.append(
            _column(Heading(_("% rows"), percent), figures.weight / figures.weight.sum())
        )
    columns.append(_column(_rate_heading(table), figures.rate))
    if other := table.train if set_name == "test" else table.test:
        heading = _rate_heading(table, _("Train") if set_name == "test" else _("Test"))
        columns.append(_marked_column(heading, other.rate, table.is_off, OFF_MARK))
    if table.label is None and not is_crowded:
        deviations = getattr(tree, set_name).deviation(tree.prediction)[leaves]
        columns.append(_column(Heading(_("Deviation"), number), deviations))
    values = measure_values(figures, statistic).T
    measures, profits = list(map(_column, measure_headings(money, statistic), values)), []
    if money.has_profit:
        cumulative, is_peak = np.cumsum(figures.profit), np.arange(len(table)) == table.peak - 1
        profits = [
            _column(Heading(_("Profit"), amount), figures.profit),
            _marked_column(Heading(_("Cum profit"), amount), cumulative, is_peak, PEAK_MARK),
        ]
    columns += profits + measures if is_crowded else measures + profits
    columns.append((Heading(_("Path") if paths else _("Rule")), lambda at: rule(int(leaves[at]))))
    headings = [heading for heading, _cell in columns]
    return Grid(headings, len(table), lambda at: [cell(at) for _heading, cell in columns])


def _groups(table: Segments) -> dict[str, Group]:
    """Name each decision's leaves or, while there is no decision, the leaves that pay."""
    if table.by_decision:
        decided_first = sorted(table.by_decision.items(), key=lambda item: not item[0])
        return {literal(name) or _("undecided"): one for name, one in decided_first}
    return {_("at the peak"): table.at_peak} if table.peak else {}


def totals_grid(table: Segments, statistic: Statistic = "sum") -> Grid:
    """Sum the leaves up by decision, with a line for each set of rows."""
    model, money = table.model, table.model.money
    headings = [
        Heading(_("Decision")),
        Heading(_("Set")),
        Heading(_("Rows"), count),
        Heading(_("% rows"), percent),
        _rate_heading(table),
        Heading(_("Of sum") if table.label is None else _("Of all"), percent),
        *money_headings(money, statistic),
        *[Heading(_("Return"), "{:.0%}".format)] * bool(money.spend),
    ]

    def row(name: str, set_name: SetName, total: Total) -> list[object]:
        figures = total.figures
        # A stretch of the held-out ranking may end within a leaf.
        weight = figures.weight.round() if abs(figures.weight) >= 100 else figures.weight
        return [
            name,
            say(set_label(model, set_name)),
            *map(plain, (weight, total.share, figures.rate, total.class_share)),
            *money_cells(money, figures, statistic),
            *[plain(figures.return_on_spend)] * bool(money.spend),
        ]

    rows = []
    for name, group in _groups(table).items():
        rows.append(row(name, "train", group.train))
        rows += [row(name, "test", group.test)] if group.test else []
    return Grid.of_rows(headings, rows)


def verdict_lines(table: Segments) -> Iterator[Message]:
    """Say what the first decision comes to, and what it earns on rows that did not choose it."""
    model, groups = table.model, _groups(table)
    if not groups:
        yield from [Message("No leaf earns anything.")] * model.money.has_profit
        return
    name, group = next(iter(groups.items()))
    if model.money.has_profit:
        yield Message(
            "{name}: {rows} rows ({share}), {hits} of all {kind}, profit {profit}",
            name=shorten(name, 20),
            rows=count(float(group.train.figures.weight)),
            share=percent(group.train.share),
            hits=percent(group.train.class_share) or "–",
            kind=_class_name(table),
            profit=amount(float(group.train.figures.profit)),
        )
        if test := group.test:
            yield Message(
                "{rows}: {profit} ± {margin}, or {scaled} for every 1,000 rows scored",
                rows=Message("held out, at the same ranks") if model.held_out else Message("test"),
                profit=amount(float(test.figures.profit)),
                margin=rounded_number(test.margin, 2),
                scaled=rounded_number(1000 * float(test.figures.profit / test.whole.weight), 3),
            )
    if not all(each.test for each in groups.values()):
        yield _why_untested(model)


def _why_untested(model: Model) -> Message:
    if model.held_out:
        return Message("A decision whose leaves are apart in the ranking has no held-out figures.")
    if model.settings.cv:
        return Message("No held-out figures: since the edit, there is no pruning sequence.")
    return Message("No test figures: these are the training rows, which flatter the tree.")


def segment_lines(table: Segments, set_name: SetName = "train") -> Iterator[str]:
    """Write the table, the totals and the verdict, as the commands print them."""
    yield from segments_grid(table, set_name).lines()
    if (totals := totals_grid(table)).row_count:
        yield from ("", *totals.lines())
    if verdict := list(map(say, verdict_lines(table))):
        yield from ("", *verdict)


def profit_plot(table: Segments, row: int | None = None) -> Plot:
    """Chart the cumulative profit, with its peak. Sets of any size compare, per 1,000 rows."""
    sets: dict[Message, Figures | None] = {
        TRAIN: table.train,
        set_label(table.model, "test"): table.test or table.held_out,
    }
    series = [Series(None, [0, 1], [0, 0], "guide")]
    for colour, (name, figures) in enumerate(sets.items()):
        if figures is not None:
            series.append(Series(name, *figures.profit_curve(), colour=colour))
    x, y = table.train.profit_curve()
    if row is not None:
        series.append(Series(None, x[row + 1 :][:1], y[row + 1 :][:1], "marks", colour=0, sign="●"))
    peak = Message("peak at {share}", share=percent(x[table.peak]))
    series.append(Series(peak, [x[table.peak]], [y[table.peak]], "marks", colour=2, sign="▲"))
    across = Axis(Message("Share of the rows, best first"), 0, 1, format="{:.0%}".format)
    ticks = [(value, brief_amount(value)) for value in dict.fromkeys((y.min(), 0.0, y.max()))]
    return series, across, Axis(Message("Profit per 1,000 rows"), ticks=ticks)
