"""How frequent each item is, to choose the support by."""

import numpy as np
from rich.style import Style
from textual import events
from textual.app import ComposeResult

from treewright.engine.associations.baskets import Baskets
from treewright.engine.messages import Message

from ...themes import palette
from ...views.associations import frequency_grid
from ...views.series import Axis, Series
from ...views.text import percent
from ...widgets.chart import Chart
from ...widgets.grid_view import GridView
from ...widgets.labels import Caption, Panel
from ...widgets.rows import EMPTY

SUPPORT = Message("Support")
NO_DATA = Message("Choose the data first.")
# With fewer lines, the bars alone are shown.
_ROOM_FOR_CURVE = 30


class ItemBars(GridView):
    """Lists the items with a bar each. Those below the minimum support are dim."""

    DEFAULT_CSS = "ItemBars { scrollbar-gutter: stable; overflow-x: hidden; }"

    def __init__(self) -> None:
        super().__init__(id="items", file_name="items.csv", empty=NO_DATA)
        self.baskets: Baskets | None = None
        self.frequent = self._width = 0

    def on_resize(self) -> None:
        if self.size.width != self._width:
            self.relabel()

    def relabel(self) -> None:
        self._width = self.size.width
        room = self.scrollable_content_region.width - 13
        bar = max(4, room * 3 // 10 if room < 40 else room // 2)
        self.widest = max(bar, room - bar)
        self.show(EMPTY if self.baskets is None else frequency_grid(self.baskets, bar))

    def _cell_style(self, row: int, column: int) -> Style | None:
        if row == self.cursor:
            return None
        return (
            palette().dim if row >= self.frequent else palette().series(0) if column == 2 else None
        )


class ItemsPanel(Panel):
    DEFAULT_CSS = "ItemsPanel { width: 1fr; & > Caption { padding: 0 1; } }"

    def __init__(self) -> None:
        super().__init__(Message("Items"))
        self.count_line = Caption(classes="muted")
        self.curve = Chart()
        self.bars = ItemBars()

    def compose(self) -> ComposeResult:
        yield from (self.count_line, self.curve, self.bars)

    def on_resize(self, event: events.Resize) -> None:
        self.curve.display = event.size.height >= _ROOM_FOR_CURVE

    @property
    def baskets(self) -> Baskets | None:
        return self.bars.baskets

    @property
    def chosen(self) -> tuple[str, int]:
        """Give the item under the cursor, and its count."""
        assert self.baskets is not None
        item = self.baskets.commonest[self.bars.cursor]
        return self.baskets.names[item], int(self.baskets.counts[item])

    def show(self, baskets: Baskets | None, why_none: Message = NO_DATA) -> None:
        self.bars.empty = why_none
        self.bars.refresh()
        if baskets is not self.baskets:
            self.count_line.show()
            self.curve.show([])
            self.bars.baskets = baskets
            self.bars.relabel()
            self.bars.move_to(0)

    def show_minimum(self, min_count: int) -> None:
        assert self.baskets is not None
        counts, total = self.baskets.counts[self.baskets.commonest], len(self.baskets)
        self.bars.frequent = int(np.count_nonzero(counts >= min(min_count, total + 1)))
        self.count_line.show(
            Message("Baskets: {count:,}", count=total),
            Message(
                "Frequent items: {count:,} of {all:,}", count=self.bars.frequent, all=len(counts)
            ),
        )
        least = min(min_count, total) / total
        places = np.unique(np.geomspace(1, len(counts), 150).round().astype(int))
        self.curve.show(
            [
                Series(None, places, counts[places - 1] / total),
                Series(Message("Minimum support"), [1, len(counts)], [least, least], "guide"),
            ],
            Axis(Message("Items, from the most frequent"), whole=True),
            Axis(SUPPORT, format=percent, log=True),
        )
        self.bars.refresh()
