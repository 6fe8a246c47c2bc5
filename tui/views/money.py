"""Amounts of money as text, and the measures and profit as columns of any table."""

import math
from typing import Literal

import numpy as np

from treewright.engine.arrays import Floats
from treewright.engine.messages import Message
from treewright.engine.tree.describing.money import Figures, Money

from ..language import _
from .grid import Heading, plain
from .text import number, percent

# What is shown of each measure.
Statistic = Literal["sum", "mean", "share"]
STATISTICS: dict[Statistic, Message] = {
    "sum": Message("Measures as sums"),
    "mean": Message("Measures as means"),
    "share": Message("Measures as the share in the class"),
}
_SCALES = ("", "k", "M", "G", "T")


def amount(value: float | None) -> str:
    """Write an amount: whole from a hundred up, and with four digits below that."""
    return number(value, 3 if value and abs(value) >= 100 else 4)


def brief_amount(value: float) -> str:
    """Fit an amount into five cells, as 412k or -4.4M. One that is undefined is a dash."""
    if math.isnan(value):
        return "–"
    if abs(value) < 1:
        return f"{round(value, 2) + 0.0:g}"
    for power, scale in enumerate(_SCALES):
        for digits in (4, 3, 2)[bool(power) :]:
            rounded = float(f"{value / 1000**power:.{digits}g}")
            text = f"{rounded:g}{scale}"
            if len(text) <= 5 and abs(rounded) < (1000 if power else 10_000):
                return text
    return f"{value:.0e}".replace("e+", "e")


def measure_values(figures: Figures, statistic: Statistic) -> Floats:
    """Give that statistic of each measure."""
    values = {"sum": figures.sums, "mean": figures.means, "share": figures.class_shares}
    return np.asarray(values[statistic])


def measure_headings(money: Money, statistic: Statistic) -> list[Heading]:
    if statistic == "share":
        return [Heading(f"% {name}", percent) for name in money.measures]
    titles = (
        name if statistic == "sum" else _("Mean {name}", name=name) for name in money.measures
    )
    return [Heading(title, amount) for title in titles]


def money_headings(money: Money, statistic: Statistic = "sum") -> list[Heading]:
    """Head a column for each measure, and one for the profit if there is one."""
    return measure_headings(money, statistic) + [Heading(_("Profit"), amount)] * money.has_profit


def money_cells(money: Money, figures: Figures, statistic: Statistic = "sum") -> list[object]:
    """Fill those columns with the figures of one group."""
    values = (
        measure_values(figures, statistic).tolist() + [float(figures.profit)] * money.has_profit
    )
    return list(map(plain, values))
