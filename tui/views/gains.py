"""The gains table."""

from treewright.engine.evaluation.gains import Gains

from ..language import _
from .grid import Grid, Heading, plain
from .text import count, number, percent


def lift_text(lift: float) -> str:
    return f"{lift:.2f}" if 0.1 <= lift < 100 else number(lift, 2)


def gains_grid(gains: Gains, is_regression: bool = False) -> Grid:
    """Lay out the gains table.

    Hits are the rows of the chosen class, or the sum of a numeric target.
    """
    if is_regression:
        own = [Heading(_("Sum"), number), Heading(_("Mean"), number)]
        own += [Heading(_("% sum"), percent), Heading(_("Cum sum"), percent)]
    else:
        own = [Heading(_("Hits"), count), Heading(_("% leaf"), percent)]
        own += [Heading(_("% hits"), percent), Heading(_("Cum hits"), percent)]
    headings = [
        Heading(_("Part") if gains.ids is None else _("Leaf"), str),
        *own,
        Heading(_("Cum pop"), percent),
        Heading(_("% pop"), percent),
        Heading(_("Rows"), count),
        Heading(_("Cum lift"), lift_text),
        Heading(_("Lift"), lift_text),
    ]
    columns = [
        *(gains.hits, gains.richness, gains.class_share, gains.cumulative_class_share),
        *(gains.cumulative_population_share, gains.population_share, gains.cases),
        *(gains.cumulative_lift, gains.lift),
    ]

    def row(index: int) -> list[object]:
        name = index + 1 if gains.ids is None else int(gains.ids[index])
        return [name, *(plain(column[index]) for column in columns)]

    return Grid(headings, len(gains.cases), row)
