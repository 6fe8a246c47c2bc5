"""Rules, itemsets, items and baskets as tables and sentences."""

import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import islice, zip_longest
from typing import Any

import numpy as np
from rich.cells import cell_len, chop_cells

from treewright.engine.arrays import Floats, Integers
from treewright.engine.associations.baskets import Baskets
from treewright.engine.associations.listing import WRITING, Listing
from treewright.engine.associations.rules import Rules
from treewright.engine.messages import Message
from treewright.engine.progress import Progress

from ..language import _, say
from .grid import Grid, Heading
from .text import bar, count, number, percent


def _ratio(value: float) -> str:
    return "inf" if value == math.inf else f"{value:,.2f}"


# In the order shown: what is read most comes first, since a narrow screen cuts off the rest.
_COLUMNS: dict[str, tuple[Message, Callable[[Any], str] | None]] = {
    "items": (Message("Items"), None),
    "if": (Message("If"), None),
    "then": (Message("Then"), None),
    "support": (Message("Support"), percent),
    "confidence": (Message("Confidence"), percent),
    "lift": (Message("Lift"), _ratio),
    "count": (Message("Count"), count),
    "length": (Message("Length"), count),
    "leverage": (Message("Leverage"), lambda value: number(value, 3)),
    "conviction": (Message("Conviction"), _ratio),
}
# Printed only where there is room for them, or the rules are sorted by one.
_MINOR = ("leverage", "conviction")
_GAP, _NARROWEST = "  ", 10
_BLOCK = 256
# By column, its title and then its cells as they are shown.
ShownColumns = Mapping[str, Sequence[str]]


def _heading(column: str) -> Heading:
    title, format = _COLUMNS[column]
    return Heading(say(title), format)


def shown_columns(listing: Listing) -> list[str]:
    return [column for column in _COLUMNS if column in listing.columns]


def listing_grid(listing: Listing) -> Grid:
    columns = shown_columns(listing)

    @lru_cache(8)
    def block(index: int) -> list[tuple[object, ...]]:
        part = listing[index * _BLOCK : (index + 1) * _BLOCK]
        return list(zip(*(part.values(name, as_text=True) for name in columns), strict=True))

    headings = list(map(_heading, columns))
    return Grid(headings, len(listing), lambda row: block(row // _BLOCK)[row % _BLOCK])


def listing_lines(
    listing: Listing, width: float = math.inf, sorted_by: str | None = None
) -> Iterator[str]:
    """Lay a listing out within a width. Long lists of items go on in the lines below.

    Columns are aligned within each part, so that millions of rows need little memory.
    """
    columns: list[str] = []
    for index, part in enumerate(listing.parts(WRITING, Progress())):
        grid = listing_grid(part)
        headings = dict(zip(shown_columns(part), grid.headings, strict=True))
        rows = [[heading.title for heading in grid.headings], *map(grid.cells, range(len(part)))]
        cells = dict(zip(headings, zip(*rows, strict=True), strict=True))
        columns = columns or _fitting_columns(cells, width, sorted_by)
        widths = _widths({name: cells[name] for name in columns}, width)
        shown = [headings[name] for name in columns]
        for row in islice(zip(*(cells[name] for name in columns), strict=True), bool(index), None):
            for line in zip_longest(*map(_wrapped, row, widths), fillvalue=""):
                yield _GAP.join(map(Heading.pad, shown, line, widths)).rstrip()


def _fitting_columns(cells: ShownColumns, width: float, sorted_by: str | None) -> list[str]:
    """Leave out minor measures before a rule needs two lines, and the count before an item does."""
    whole = {name: max(map(cell_len, texts)) + len(_GAP) for name, texts in cells.items()}
    if sum(whole.values()) - len(_GAP) <= width:
        return list(cells)
    columns = [name for name in cells if name not in _MINOR or name == sorted_by]
    least = sum(_least_width(cells[name]) + len(_GAP) for name in columns) - len(_GAP)
    is_crowded = least > width and sorted_by != "count" and "lift" in columns
    return [name for name in columns if not (is_crowded and name == "count")]


def _least_width(texts: Sequence[str]) -> int:
    """Measure the widest item, with its indent and its comma."""
    return max(
        cell_len(item) + 2 * (item != text) for text in set(texts) for item in text.split(", ")
    )


def _widths(cells: ShownColumns, width: float) -> list[int]:
    """Narrow the columns of items in turn, the widest first, until the table fits."""
    widths = {name: max(map(cell_len, texts)) for name, texts in cells.items()}
    excess = sum(widths.values()) + len(_GAP) * (len(widths) - 1) - width
    sides = [name for name in widths if _COLUMNS[name][1] is None] if excess > 0 else []
    least = {name: _least_width(cells[name]) for name in sides}
    while excess > 0 and max(map(widths.__getitem__, sides)) > _NARROWEST:
        # An item is broken only once neither side has room to spare.
        spare = [name for name in sides if widths[name] > least[name]]
        widths[max(spare or sides, key=widths.__getitem__)] -= 1
        excess -= 1
    return list(widths.values())


def _wrapped(text: str, width: int) -> list[str]:
    """Break a list of items after its commas. The later lines are indented."""
    if cell_len(text) <= width:
        return [text]
    lines = [""]
    for item in re.split("(?<=, )", text):
        if lines[-1] and cell_len(lines[-1] + item.rstrip()) > width:
            lines.append(" ")
        lines[-1] += item
    return [piece for line in lines for piece in chop_cells(line.rstrip(), width)]


def summary(listing: Listing) -> Message:
    mined = listing.mined
    found = Message(
        "Baskets: {baskets:,} · minimum count: {count:,} · itemsets: {itemsets:,}",
        baskets=len(mined.baskets),
        count=mined.min_count,
        itemsets=mined.itemset_count,
    )
    if isinstance(listing, Rules):
        return Message("{found} · rules: {rules:,}", found=found, rules=len(listing))
    return found


def rule_sentence(rules: Rules, row: int) -> Message:
    rule = rules[row : row + 1]
    condition, outcome = (rule.values(side, as_text=True)[0] for side in rules.SIDES)
    return Message("If {condition} then {outcome}", condition=condition, outcome=outcome)


def frequency_grid(baskets: Baskets, width: int) -> Grid:
    """List the items from the most frequent down, each with a bar of at most that width."""
    order, counts = baskets.commonest, baskets.counts

    def row(index: int) -> Sequence[object]:
        here = int(counts[order[index]])
        # Even the rarest item gets an eighth of a cell.
        drawn = bar(max(here / counts[order[0]], 1 / (8 * width)), width).rstrip()
        return baskets.names[order[index]], here / len(baskets), drawn

    return Grid([Heading(_("Item")), _heading("support"), Heading("")], len(order), row)


def _basket_cells(baskets: Baskets, basket: int) -> tuple[str, str]:
    return str(baskets.label(basket)), ", ".join(baskets.quoted_names[baskets.items_of(basket)])


def baskets_grid(baskets: Baskets) -> Grid:
    headings = [Heading(_("Basket")), _heading("items")]
    return Grid(headings, len(baskets), partial(_basket_cells, baskets))


def behind_grid(baskets: Baskets, right: Integers, wrong: Integers) -> Grid:
    """List the baskets behind a rule: first those that bear it out, then the exceptions."""
    yes, no = _("yes"), _("no")

    def row(index: int) -> Sequence[object]:
        holds = index < len(right)
        basket = int(right[index] if holds else wrong[index - len(right)])
        label, items = _basket_cells(baskets, basket)
        return label, yes if holds else no, items

    headings = [Heading(_("Basket")), _heading("then"), _heading("items")]
    return Grid(headings, len(right) + len(wrong), row)


def scatter_points(rules: Rules, most: int, progress: Progress) -> tuple[Floats, Floats]:
    """Give the support and confidence of one rule in each occupied cell, so no outlier is lost."""
    support, confidence = rules.measure("support"), rules.measure("confidence")
    if len(rules) <= most:
        return support, confidence
    side = 128
    across, up = (
        ((values - values.min()) / (np.ptp(values) or 1) * (side - 1)).astype(np.int32)
        for values in (np.log(support), confidence)
    )
    progress.check()
    cells = np.full((side, side), -1)
    cells[across, up] = np.arange(len(rules))
    while np.count_nonzero(cells >= 0) > most:
        side //= 2
        cells = cells.reshape(side, 2, side, 2).max(axis=(1, 3))
    chosen = cells[cells >= 0]
    return support[chosen], confidence[chosen]
