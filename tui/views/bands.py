"""The children that a split would make: a line for each, and what they are worth together."""

import math

import numpy as np

from treewright.engine.messages import Message
from treewright.engine.tree.bands.figures import BandFigures

from ..language import _
from .grid import Grid, Heading, plain
from .money import Statistic
from .text import count, number, percent, shorten
from .tree.branches import branch_text
from .tree.strategy import Strategy

CONDITION_WIDTH, BAR_WIDTH = 30, 8
SMALLEST_P = 1e-99


def bands_grid(
    figures: BandFigures,
    class_name: str | None,
    strategy: Strategy | None = None,
    statistic: Statistic = "sum",
) -> Grid:
    """List each band's rows and its rate of the class, or its mean, on train and on test."""
    train, test, children = figures.train, figures.test, figures.preview.children(0)
    rate = Heading(_("Mean"), number) if class_name is None else Heading(class_name, percent)
    rate = Heading(shorten(rate.title, 8), rate.format)
    headings = [Heading(_("Band")), Heading(_("Rows"), count), Heading(_("% rows"), percent), rate]
    # The bars give way to the money.
    headings += [] if strategy else [Heading("")]
    headings += [Heading(_("Test"), count), rate] if test else []
    headings += strategy.headings(statistic) if strategy else []
    lengths = train.rate - min(train.rate.min(), 0)
    lengths = np.nan_to_num(lengths / (lengths.max() or 1))
    rows = [
        [
            f"{band + 1}  {branch_text(figures.preview, child, CONDITION_WIDTH)}",
            int(train.rows[band]),
            train.rows[band] / train.rows.sum(),
            plain(train.rate[band]),
            *([] if strategy else ["━" * round(lengths[band] * BAR_WIDTH)]),
            *([int(test.rows[band]), plain(test.rate[band])] if test else []),
            *(strategy.cells(child, statistic) if strategy else []),
        ]
        for band, child in enumerate(children)
    ]
    return Grid.of_rows(headings, rows)


def worth(figures: BandFigures) -> Message:
    """Give the information value, where there is one, and the adjusted p-value."""
    p = f"= {figures.p_value:.2g}" if figures.p_value >= SMALLEST_P else f"< {SMALLEST_P:g}"
    chance = Message("Adjusted p {value}", value=p)
    train = figures.train.information_value
    test = figures.test.information_value if figures.test else math.nan
    if math.isnan(train):
        return chance
    value = Message("Information value {value:.3f}", value=train)
    if not math.isnan(test):
        value = Message("{train}, on test {value:.3f}", train=value, value=test)
    return Message("{first} · {second}", first=value, second=chance)


def cost_of_rounding(before: BandFigures, after: BandFigures) -> Message:
    """Say how the goodness and the information value changed."""
    change = f"{after.improvement / before.improvement - 1:+.1%}" if before.improvement else "–"
    old, new = before.train.information_value, after.train.information_value
    if math.isnan(old):
        return Message("Rounding changed the goodness by {change}.", change=change)
    return Message(
        "Rounding changed the goodness by {change}, and the information value by {gap:+.3f}.",
        change=change,
        gap=new - old,
    )
