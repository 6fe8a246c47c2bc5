"""A check of a fixed tree as tables and charts, for the command and the Check window."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Any

from treewright.engine.checking.comparison import MEASURE_NAMES, measure_text
from treewright.engine.checking.figures import MOVED, MOVED_FAR
from treewright.engine.checking.result import Check, LeafCheck, VariableCheck
from treewright.engine.checking.verdict import has_moved
from treewright.engine.data.table import listing
from treewright.engine.exchange.export.wording import value_text
from treewright.engine.messages import Message
from treewright.engine.tree.model import Model
from treewright.engine.tree.predictor import Predictor

from ..language import _, say
from .grid import Grid, Heading, plain
from .money import amount
from .series import Axis, Plot, Series
from .summary import rate_title
from .text import OFF_MARK, bar, count, literal, number, percent, shorten
from .tree.branches import rule_text
from .tree.nodes import nodes_of

EXPECTED, PSI = Message("Expected"), Message("PSI")
# A command lists at most this many leaves.
_MOST_LISTED = 60
_RULE_WIDTH = 60


def _psi(value: float) -> str:
    return f"{value:.3f}"


def _show_rate(check: Check) -> Callable[[Any], str]:
    return number if check.class_name is None else percent


def _grid(columns: Sequence[tuple[Heading, Sequence[Any]]]) -> Grid:
    """Make a table of those columns that hold anything."""
    cells = [[plain(v) if isinstance(v, float) else v for v in values] for _h, values in columns]
    kept = [at for at, own in enumerate(cells) if any(v not in (None, "") for v in own)]
    rows = list(zip(*(cells[at] for at in kept), strict=True))
    return Grid.of_rows([columns[at][0] for at in kept], rows)


def _of(items: Sequence[Any], name: str) -> list[Any]:
    return [getattr(item, name) for item in items]


def _group_columns(check: Check, groups: Sequence[Any]) -> list[tuple[Heading, Sequence[Any]]]:
    """Give the figures that leaves and decisions share, each beside its value in training."""
    show = _show_rate(check)
    return [
        (Heading(_("Rows"), count), _of(groups, "rows")),
        (Heading(_("Share"), percent), _of(groups, "share")),
        (Heading(_("was"), percent), _of(groups, "expected_share")),
        (Heading(rate_title(check.class_name), show), _of(groups, "rate")),
        (Heading(_("was"), show), _of(groups, "expected_rate") * bool(check.judged_rows)),
    ]


def ranked_leaves(check: Check) -> list[LeafCheck]:
    """List the leaves as training ranked them, so that one that is out of line shows."""
    return sorted(
        check.leaves, key=lambda x: -x.expected_rate if x.expected_share > 0 else math.inf
    )


def leaves_grid(check: Check, leaves: Sequence[LeafCheck]) -> Grid:
    show = _show_rate(check)
    intervals = ["" if math.isnan(x.low) else f"{show(x.low)} – {show(x.high)}" for x in leaves]
    return _grid(
        [
            (Heading(_("Leaf"), str), _of(leaves, "node")),
            (Heading(""), [OFF_MARK * leaf.is_off for leaf in leaves]),
            (Heading(_("Name")), _of(leaves, "name")),
            (Heading(_("Decision")), _of(leaves, "decision")),
            *_group_columns(check, leaves),
            (Heading(_("95% interval"), str), intervals),
            (Heading(_("Profit"), amount), _of(leaves, "profit")),
        ]
    )


def leaf_rule(model: Predictor, leaf: LeafCheck) -> str:
    """Say in words which rows a leaf holds."""
    if isinstance(model, Model):
        return rule_text(model.shown, model.shown.index_of(int(leaf.node)), width=_RULE_WIDTH)
    nodes = nodes_of(model)
    path = nodes.path(nodes.ids.tolist().index(leaf.node))
    return " → ".join(nodes.condition(node, _RULE_WIDTH) for node in path[1:])


def leaf_remarks(check: Check) -> list[Message]:
    """Explain the mark, and name the leaves that swapped rank."""
    remarks = [Message("{mark} differs from training by more than chance.", mark=OFF_MARK)]
    if check.swaps:
        pairs = [
            say(Message("{first} fell below {other}", first=a, other=b)) for a, b in check.swaps
        ]
        remarks.append(Message("Leaves that swapped rank: {names}.", names=listing(pairs)))
    return remarks if check.off else []


def _movement(found: Check | VariableCheck) -> str:
    if not has_moved(found):
        return ""
    return _("moved far") if found.psi > MOVED_FAR else _("moved")


def variables_grid(check: Check) -> Grid:
    found = check.variables
    has_blanks = any(each.blanks > 0 or each.expected_blanks > 0 for each in found)
    return _grid(
        [
            (Heading(_("Variable")), _of(found, "name")),
            (Heading(say(PSI), _psi), _of(found, "psi")),
            (Heading(""), list(map(_movement, found))),
            (Heading(_("Blank"), percent), _of(found, "blanks") * has_blanks),
            (Heading(_("was"), percent), _of(found, "expected_blanks") * has_blanks),
            (Heading(_("New"), count), [each.new or None for each in found]),
        ]
    )


def bins_grid(found: VariableCheck) -> Grid:
    """Show where a variable's rows are now, and where they were in training."""
    variable, distribution = found.variable, found.distribution
    if variable is None or distribution is None:
        return Grid.of_rows([], [])
    names = [*(variable.categories[code] for code in distribution.codes), _("(other)")]
    if len(distribution.cuts):
        cuts = [value_text(variable, cut, 6) for cut in distribution.cuts.tolist()]
        between = (_("{low} to {high}", low=f"> {low}", high=high) for low, high in pairwise(cuts))
        names = [f"<= {cuts[0]}", *between, f"> {cuts[-1]}"]
    elif not variable.is_categorical:
        names = [_("(not blank)")]
    before = (distribution.weights / distribution.weights.sum()).tolist()
    rows = [r for r in zip([*names, _("(blank)")], found.shares, before, strict=True) if any(r[1:])]
    if variable.is_categorical:
        rows.sort(key=lambda row: -abs(row[1] - row[2]))
    most = max(found.shares)
    headings = [Heading(variable.name), Heading(_("Share"), percent), Heading(_("was"), percent)]
    return Grid.of_rows([*headings, Heading("")], [(*r, bar(r[1] / most, 20)) for r in rows])


def measures_grid(check: Check) -> Grid:
    """Set the measures beside those of the tree's own test or training rows."""
    show, now, then = _show_rate(check), check.measures, check.expected_measures
    rows = [
        [
            say(MEASURE_NAMES[name]),
            *(measure_text(name, m.get(name, math.nan)) for m in (now, then)),
        ]
        for name in now
    ]
    if now:
        rows.append([rate_title(check.class_name), show(check.rate), show(check.expected_rate)])
        rows.append([_("Calibration error"), show(check.calibration_error), ""])
    if not math.isnan(check.profit):
        rows.append([_("Profit"), amount(check.profit), amount(check.expected_profit)])
    headings = [Heading(_("Measure")), Heading(_("Now"), str), Heading(say(EXPECTED), str)]
    return Grid.of_rows(headings, [row for row in rows if row[1]])


def decisions_grid(check: Check) -> Grid:
    found = check.decisions
    return _grid(
        [
            (Heading(_("Decision")), [each.decision or _("(none)") for each in found]),
            *_group_columns(check, found),
            (Heading(_("Profit"), amount), _of(found, "profit")),
            (Heading(say(EXPECTED), amount), _of(found, "expected_profit")),
        ]
    )


def _power(check: Check) -> str:
    return "rmse" if check.class_name is None else "auc"


def periods_grid(check: Check) -> Grid:
    periods, show, power = list(check.periods.values()), _show_rate(check), _power(check)
    moved = [next((v.name for v in each.variables if has_moved(v)), "") for each in periods]
    return _grid(
        [
            (Heading(check.by or ""), [name or _("(blank)") for name in check.periods]),
            (Heading(_("Rows"), count), _of(periods, "rows")),
            (Heading(say(PSI), _psi), _of(periods, "psi")),
            (Heading(rate_title(check.class_name), show), _of(periods, "rate")),
            (Heading(say(EXPECTED), show), _of(periods, "expected_rate")),
            (
                Heading(say(MEASURE_NAMES[power]), lambda value: measure_text(power, value)),
                [each.measures.get(power) for each in periods],
            ),
            (Heading(_("Profit"), amount), _of(periods, "profit")),
            (Heading(_("Leaves off"), count), [len(each.off) or None for each in periods]),
            (Heading(_("Moved most")), moved),
        ]
    )


def periods_plots(check: Check) -> list[Plot]:
    """Chart the periods by their PSI and, where the rows allow, by rate, power and profit."""
    periods, places = list(check.periods.values()), range(len(check.periods))
    ticks = [
        (float(at), shorten(name or _("(blank)"), 10)) for at, name in enumerate(check.periods)
    ]
    across, ends = Axis(check.by, ticks=ticks), [0, len(periods) - 1]
    bounds = [Series(None, ends, [bound] * 2, "guide") for bound in (MOVED, MOVED_FAR)]

    def lines(*named: tuple[Message | None, list[float]]) -> list[Series]:
        kind: Any = "line" if len(periods) > 1 else "scatter"
        return [Series(name, places, y, kind, at) for at, (name, y) in enumerate(named)]

    def against_expected(name: str) -> list[Series]:
        expected = _of(periods, f"expected_{name}")
        return lines((Message("Actual"), _of(periods, name)), (EXPECTED, expected))

    plots: list[Plot] = [([*bounds, *lines((None, _of(periods, "psi")))], across, Axis(PSI, 0))]
    if check.judged_rows:
        power = [each.measures.get(_power(check), math.nan) for each in periods]
        up = Axis(rate_title(check.class_name), format=_show_rate(check))
        plots.append((against_expected("rate"), across, up))
        plots.append((lines((None, power)), across, Axis(MEASURE_NAMES[_power(check)])))
    if not math.isnan(check.profit):
        plots.append((against_expected("profit"), across, Axis(MEASURE_NAMES["profit"])))
    return plots


def calibration_plot(check: Check) -> Plot:
    """Plot each leaf's rate against its training rate. One that holds lies on the diagonal."""
    leaves = [leaf for leaf in check.leaves if not math.isnan(leaf.rate + leaf.expected_rate)]
    ends = [f(_of(leaves, "expected_rate"), default=math.nan) for f in (min, max)]
    series = [Series(None, ends, ends, "guide")]
    for is_off, name in enumerate((Message("Leaves"), Message("Leaves off"))):
        own = [leaf for leaf in leaves if leaf.is_off == is_off]
        series.append(Series(name, _of(own, "expected_rate"), _of(own, "rate"), "scatter", is_off))
    show = number if check.class_name is None else "{:.0%}".format
    return series, Axis(EXPECTED, format=show), Axis(Message("Actual"), format=show)


def routing_remarks(check: Check) -> list[Message]:
    """Say how the database's leaves compared with Treewright's own, on the fetched rows."""
    if check.fetched_rows is None:
        return []
    if not check.misrouted:
        agreed = Message(
            "The database and Treewright put all {rows:,} fetched rows in the same leaves.",
            rows=check.fetched_rows,
        )
        return [agreed]
    return [
        Message(
            "Leaf {other} in the database, and {node} here: {values}",
            other=row.database_node,
            node=row.node,
            values=", ".join(f"{name} = {value!r}" for name, value in row.values.items()),
        )
        for row in check.misrouted[:5]
    ]


def check_lines(check: Check) -> Iterator[str]:
    """Yield what the command prints: the verdict, and then each table that has rows."""
    yield from (literal(say(sentence)) for sentence in (*check.verdict, *routing_remarks(check)))
    leaves, remarks = ranked_leaves(check), leaf_remarks(check)
    if len(leaves) > _MOST_LISTED:
        chosen = sorted(leaves, key=lambda leaf: (not leaf.is_off, -leaf.rows))[:_MOST_LISTED]
        more = len(leaves) - len(chosen)
        leaves = [leaf for leaf in leaves if leaf.node in _of(chosen, "node")]
        remarks.append(Message("Smaller leaves that only --json lists: {count:,}.", count=more))
    yield from ("", *leaves_grid(check, leaves).lines())
    yield from (literal(say(remark)) for remark in remarks)
    moved = [bins_grid(each) for each in check.variables[:1] if has_moved(each)]
    tables = variables_grid(check), *moved, measures_grid(check), decisions_grid(check)
    for grid in (*tables, _with_bars(periods_grid(check), _of([*check.periods.values()], "psi"))):
        yield from ("", *grid.lines()) if grid.row_count else ()


def _with_bars(grid: Grid, values: list[float]) -> Grid:
    """Add a chart of the PSI, which is to scale up to a population that has moved far."""
    most = max([MOVED_FAR, *values])
    rows = [[*grid.row(at), bar(value / most, 12)] for at, value in enumerate(values)]
    return Grid.of_rows([*grid.headings, Heading(say(PSI))], rows)
