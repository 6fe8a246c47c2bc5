"""How often each variable would win at a node, and how far its cut would stray."""

import math

from treewright.engine.data.table import listing
from treewright.engine.exchange.export.wording import value_text
from treewright.engine.messages import Message
from treewright.engine.tree.study.stability import Contender, Stability

from ..language import _
from .grid import Grid, Heading
from .text import CHOSEN_MARK, bar

# A variable that wins this share of the resamples is a clear winner.
CLEAR = 0.8


def _split_text(each: Contender) -> str:
    if each.group:
        names, share = listing(each.group, 3), f"{each.agreement:.0%}"
        return _("{share} of the time: {names}", share=share, names=names)
    if math.isnan(each.cut):
        return _("(blank)")
    low, cut, high = (value_text(each.variable, at, 4) for at in (each.low, each.cut, each.high))
    between = "" if low == high else f" ({_('{low} to {high}', low=low, high=high)})"
    return f"<= {cut}{between}"


def stability_grid(found: Stability) -> Grid:
    headings = [Heading(_("Variable")), Heading(_("Wins"), "{:.0%}".format), Heading("")]
    rows = [
        [
            f"{CHOSEN_MARK if each.variable.name == found.current else ' '} {each.variable.name}",
            *(each.wins, bar(each.wins, 10), _split_text(each)),
        ]
        for each in found.contenders
    ]
    return Grid.of_rows([*headings, Heading(_("Cut (90% of the time)"))], rows)


def stability_verdict(found: Stability) -> Message:
    if not found.contenders:
        return Message("No variable can split node {node}.", node=found.node)
    first = found.contenders[0]
    figures = {"count": found.resamples, "rows": found.rows, "share": f"{first.wins:.0%}"}
    if first.wins >= CLEAR:
        return Message(
            "{name} is the clear choice: it wins {share} of {count:,} resamples of the node's "
            "{rows:,} rows.",
            name=first.variable.name,
            **figures,
        )
    return Message(
        "No variable is a clear choice: {name} wins most often, but only {share} of {count:,} "
        "resamples of the node's {rows:,} rows.",
        name=first.variable.name,
        **figures,
    )
