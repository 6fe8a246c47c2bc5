"""The tree as an indented list, one node a line."""

import math
from collections.abc import Collection

import numpy as np

from treewright.engine.arrays import Integers

from ...language import _
from ..grid import Grid, Heading, plain
from ..money import Statistic
from ..summary import share_heading
from ..text import count, number, percent
from .nodes import FOLDED_MARK, Nodes

# Deeper nodes are indented no further, and say their depth.
MOST_LEVELS = 12
LIST_WIDTH = 36


def outline_grid(
    nodes: Nodes,
    listed: Integers | None = None,
    folded: Collection[int] = (),
    brief: bool = False,
    label: int | None = None,
    statistic: Statistic = "sum",
) -> Grid:
    """List all the nodes, or those `listed`. A brief list leaves out the test rows.

    Of two classes, every share is that of the class `label`. Of more, it is the predicted one's.
    """
    listed = np.flatnonzero(~nodes.is_hidden) if listed is None else listed
    headings = [Heading(_("Node"), str), Heading(_("Condition"))]
    fixed = (
        (nodes.label_of_interest if label is None else label) if len(nodes.classes) == 2 else None
    )
    if nodes.classes:
        headings += [Heading(_("Prediction")), Heading(_("Rows"), count)]
        headings += [share_heading(nodes.classes, fixed)]
        tested = [Heading(_("Test rows"), count), Heading(_("Test share"), percent)]
    else:
        value = _("Smoothed") if nodes.has_smoothed else _("Mean")
        headings += [Heading(value, number), Heading(_("Rows"), count)]
        headings += [Heading(_("Deviation"), number)]
        tested = [Heading(_("Test rows"), count), Heading(_("Test mean"), number)]
    sets = nodes.rows[:1] if brief else nodes.rows
    headings += tested * (len(sets) - 1)
    strategy = nodes.strategy
    headings += strategy.headings(statistic) if strategy else []

    def row(index: int) -> list[object]:
        node = int(listed[index])
        text = nodes.condition(node, LIST_WIDTH) or _("all rows")
        mark = f" {FOLDED_MARK}" if node in folded else ""
        shown, figures = nodes.label(node) if fixed is None else fixed, nodes.figures(node)
        if nodes.classes:
            outcome: object = nodes.prediction(node)
            ends = [math.nan if shown is None else shares[shown] for shares in figures]
        else:
            outcome, ends = plain(nodes.outcome[node]), [figures[0][1], figures[-1][0]]
        cells = [nodes.marked_name(node), _guides(nodes, node) + text + mark, outcome]
        for rows, end in zip(sets, ends, strict=False):
            cells += [plain(rows[node]), plain(end)]
        return cells + (strategy.cells(node, statistic, label) if strategy else [])

    return Grid(headings, len(listed), row)


def _guides(nodes: Nodes, node: int) -> str:
    depth = int(nodes.depth[node])
    guides: list[str] = []
    while node and len(guides) < (MOST_LEVELS if depth <= MOST_LEVELS else MOST_LEVELS - 2):
        parent = nodes.parent[node]
        is_last = bool(nodes.end[node] == nodes.end[parent])
        guides.append(("│ ", "  ")[is_last] if guides else ("├ ", "└ ")[is_last])
        node = parent
    return (f"{depth:<3}…" if node else "") + "".join(reversed(guides))
