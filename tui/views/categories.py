"""A variable's categories in one node, each in the group that it would join."""

from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np

from treewright.engine.data.variables import Variable
from treewright.engine.tree.study import CategoryFigures

from ..language import _
from .grid import Grid, Heading, plain
from .text import count, number, percent, shorten

NAME_WIDTH = 20


def category_order(train: CategoryFigures, label: int, is_left: Sequence[bool]) -> list[int]:
    """Order categories by a class's share or the mean, the left side first and absent ones last."""
    outcome = train.outcome[:-1, label]
    rising = np.argsort(outcome, kind="stable")
    order: list[int] = (rising if is_left[rising[0]] else np.argsort(-outcome)).tolist()
    return order


def categories_grid(
    variable: Variable,
    codes: Sequence[int],
    figures: tuple[CategoryFigures, CategoryFigures | None],
    class_name: str | None,
    label: int,
    group_of: Mapping[str, int],
) -> Grid:
    """List the categories: on their sides if there are two groups, or else by their numbers."""
    groups = max(group_of.values(), default=0) + 1
    # Both sides are as wide as the longest name, so that the columns stay still.
    width = min(max(map(len, variable.categories), default=0), NAME_WIDTH)
    outcome = partial(Heading, format=number if class_name is None else percent)
    name = _("Mean") if class_name is None else shorten(class_name, 8)
    headings = [Heading(_("Left").ljust(width)), Heading(_("Right").ljust(width))]
    if groups > 2:
        headings = [Heading(_("Category").ljust(width)), Heading(_("Group").ljust(2 * groups))]
    headings += [Heading(_("Rows"), count), outcome(name)]
    if figures[1]:
        headings += [Heading(_("Test"), count), outcome(name)]

    def row(index: int) -> list[object]:
        code = codes[index]
        category = variable.categories[code]
        group = group_of[category]
        cells: list[object] = [None, category] if group else [category, None]
        if groups > 2:
            cells = [category, "· " * group + str(group + 1)]
        for one in filter(None, figures):
            cells += [int(one.rows[code]), plain(one.outcome[code, label])]
        return cells

    return Grid(headings, len(codes), row)
