"""Variables by importance, and by the goodness of their best split."""

import math
from collections.abc import Mapping, Sequence
from functools import partial

from treewright.engine.data.variables import Variable
from treewright.engine.evaluation.importance import Importance
from treewright.engine.tree.study import Goodness

from ..language import _
from .grid import Grid, Heading
from .text import bar, count, number, percent, rounded_number


def kind_letter(variable: Variable) -> str:
    return "C" if variable.is_categorical else "N"


def importance_grid(ranked: Sequence[Importance]) -> Grid:
    is_shuffled = any(item.deviation is not None for item in ranked)
    headings = [
        Heading(_("Variable")),
        Heading(_("Splits"), count),
        Heading(_("Rise in cost") if is_shuffled else _("Improvement"), number),
        *[Heading(_("Deviation"), partial(number, digits=2))] * is_shuffled,
        Heading(_("Share"), percent),
        Heading(_("Relative"), partial(bar, width=20)),
    ]
    best = max((item.value for item in ranked), default=0)

    def row(index: int) -> list[object]:
        item = ranked[index]
        spread = [item.deviation] * is_shuffled
        relative = item.value / best if best > 0 else 0
        return [item.variable.name, item.splits, item.value, *spread, item.share, relative]

    return Grid(headings, len(ranked), row)


def goodness_grid(
    ranked: Sequence[Goodness], held_out: Mapping[str, float] | None, *, with_bars: bool
) -> Grid:
    """List each variable's goodness of split, on the training rows and on held-out rows.

    N is numeric and C categorical, and NA cannot split the node. `held_out` is None until known.
    """
    best = max((item.split.improvement for item in ranked if item.split), default=0)
    # All figures have the decimals that give the best one three digits, so that they line up.
    decimals = max(2 - math.floor(math.log10(best)), 0) if best > 0 else 0
    is_plain = decimals <= 6 and best < 1e6

    def figure(value: float) -> str:
        return (
            f"{round(value, decimals) + 0.0:,.{decimals}f}"
            if is_plain
            else rounded_number(value, 3)
        )

    headings = [Heading(_("Variable")), Heading(""), Heading(_("Train"), figure)]
    headings += [Heading(_("Held out"), figure), *[Heading("", partial(bar, width=6))] * with_bars]

    def row(index: int) -> list[object]:
        variable, split = ranked[index].variable, ranked[index].split
        figures: list[object] = ["NA", None, None]
        if split:
            judged = "…" if held_out is None else held_out.get(variable.name, "–")
            figures = [split.improvement, judged, split.improvement / (best or 1)]
        return [variable.name, kind_letter(variable), *figures][: len(headings)]

    return Grid(headings, len(ranked), row)
