"""A Grid on screen, with a cursor. Only the visible cells are made, so size does not matter."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from textwrap import wrap
from typing import ClassVar

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Region, Size
from textual.message import Message as Event
from textual.scroll_view import ScrollView
from textual.strip import Strip

from treewright.engine.messages import Message

from ..actions import Action
from ..themes import palette
from ..views.grid import Grid
from ..views.text import literal, shorten
from .labels import shown

EMPTY = Grid.of_rows([], [])
# A space on each side of a cell.
PADDING = 2
# About this many cells are measured to choose the first widths of the columns.
MEASURED_CELLS = 800
# Of a wider table, only this many columns are measured, from the first in view.
MEASURED_COLUMNS = 60

UP, DOWN = Message("Up"), Message("Down")
LEFT, RIGHT = Message("Left"), Message("Right")


def _marked_where_cut(text: str, start: int, end: int) -> str:
    """Mark where the view, from `start` to `end`, cuts a cell, lest half a number look whole."""
    width = cell_len(text)
    if 0 < end < cell_len(text.rstrip()):
        text = set_cell_size(set_cell_size(text, end - 1) + "…", width)
    if width - cell_len(text.lstrip()) < start < cell_len(text.rstrip()):
        text = " " * start + "…" + Strip([Segment(text)]).crop(start + 1, width).text
    return text


JUMPS = (
    Action("jump", Message("First row"), "home", args=(False,), movement=True),
    Action("jump", Message("Last row"), "end", args=(True,), movement=True),
)


class Rows(ScrollView, can_focus=True, inherit_bindings=False):
    DEFAULT_CSS = "Rows { height: 1fr; scrollbar-size: 1 1; }"
    ACTIONS: ClassVar[tuple[Action, ...]] = (
        Action("step", UP, "up k", args=(-1,), movement=True),
        Action("step", DOWN, "down j", args=(1,), movement=True),
        Action("page", Message("Page up"), "pageup", args=(-1,), movement=True),
        Action("page", Message("Page down"), "pagedown", args=(1,), movement=True),
        *JUMPS,
    )

    @dataclass
    class RowEvent(Event):
        view: "Rows"
        row: int

        @property
        def control(self) -> "Rows":
            return self.view

    class Moved(RowEvent):
        """The user moved the cursor."""

    class Activated(RowEvent):
        """The user pressed enter on a row, or clicked it twice."""

    def __init__(
        self,
        grid: Grid = EMPTY,
        *,
        header: bool = True,
        empty: Message | None = None,
        row_style: Callable[[int], Style | None] | None = None,
        widest: int = 40,
        stretch: int | None = None,
        pinned: int = 0,
        id: str | None = None,
        classes: str | None = None,
    ) -> None:
        """Show a grid's rows.

        `empty` stands in for the rows when there are none. A column is at most `widest` cells, and
        the column numbered `stretch` grows or shrinks so that the table fits the widget. The first
        `pinned` columns stay in view when the others scroll.
        """
        super().__init__(id=id, classes=classes)
        self.header_height = int(header)
        self.empty = empty
        self.row_style = row_style
        self.widest = widest
        self.stretch, self.pinned = stretch, pinned
        self.cursor = 0
        self._edges = [0]
        self._base_style, self._room = Style(), 0
        self.show(grid)

    def show(self, grid: Grid, cursor: int | None = None) -> None:
        """Show another table, or the same one anew. The cursor stays unless one is given."""
        self.grid = grid
        self._made: dict[int, Sequence[object]] = {}
        self._measured: set[tuple[int, int]] = set()
        self._widths = [min(cell_len(self._title(i)), self.widest) for i in self._columns]
        measured = min(grid.row_count, max(2, MEASURED_CELLS // max(1, len(grid.headings))), 100)
        self._measure([*range(measured), *range(grid.row_count)[-1:]])
        self.move_to(self.cursor if cursor is None else cursor)

    def move_to(self, row: int) -> None:
        """Put the cursor on a row and bring it into view. No Moved is sent."""
        self._place_cursor(row)
        self.refresh()

    def _place_cursor(self, row: int) -> None:
        self.cursor = max(0, min(row, self.grid.row_count - 1))
        if self.size:
            top = min(max(self.scroll_offset.y, self.cursor - self._page + 1), self.cursor)
            self.scroll_to(y=top, animate=False, force=True)
            self._measure(self._visible_rows)

    def reveal_column(self, column: int) -> None:
        if column in self._columns:
            least = self._edges[column + 1] - self.scrollable_content_region.width
            left = min(max(self.scroll_offset.x, least), self._edges[column])
            self.scroll_to(x=left, animate=False, force=True)
        self.refresh()

    @property
    def natural_width(self) -> int:
        return sum(self._widths) + PADDING * len(self._widths)

    @property
    def _columns(self) -> range:
        return range(len(self.grid.headings))

    def _column_at(self, x: int) -> int:
        return min(bisect_right(self._edges, x) - 1, len(self._widths))

    @property
    def _pinned_width(self) -> int:
        width = self._edges[min(self.pinned, len(self._edges) - 1)]
        return width if 2 * width <= self._room else 0

    @property
    def _page(self) -> int:
        return max(1, self.scrollable_content_region.height - self.header_height)

    @property
    def _visible_rows(self) -> range:
        top = self.scroll_offset.y
        return range(top, min(top + self._page, self.grid.row_count))

    def _title(self, column: int) -> str:
        return literal(self.grid.headings[column].title) if self.header_height else ""

    def _values(self, row: int) -> Sequence[object]:
        if row not in self._made:
            if len(self._made) > 400:
                del self._made[next(iter(self._made))]
            self._made[row] = self.grid.row(row)
        return self._made[row]

    def _measure(self, rows: Iterable[int]) -> None:
        """Measure these rows, and widen the columns in which they have a wider cell."""
        first = self._column_at(self.scroll_offset.x) * (len(self._widths) > MEASURED_COLUMNS)
        for row in rows:
            if (row, first) not in self._measured:
                self._measured.add((row, first))
                values = self._values(row)
                for column in self._columns[first : first + MEASURED_COLUMNS]:
                    width = cell_len(self.grid.headings[column].show(values[column]))
                    self._widths[column] = max(self._widths[column], min(width, self.widest))
        # A hidden table expects the room that it had, so that it need not be drawn twice.
        room = self.scrollable_content_region.width or self._room
        widths = self._fitted_widths(room - self.natural_width) if room else self._widths
        edges = [0, *accumulate(width + PADDING for width in widths)]
        if edges != self._edges:
            self._edges = edges
            self.refresh()
        # The space after the last cell is not worth a scroll bar.
        width = self._edges[-1] - (0 < room == self._edges[-1] - 1)
        self.virtual_size = Size(width, self.grid.row_count + self.header_height)

    def _fitted_widths(self, spare: int) -> list[int]:
        widths = list(self._widths)
        if self.stretch is not None and widths:
            widths[self.stretch] = max(min(8, widths[self.stretch]), widths[self.stretch] + spare)
        return widths

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        self._measure(self._visible_rows)
        super().watch_scroll_y(old_value, new_value)

    def watch_scroll_x(self, old_value: float, new_value: float) -> None:
        self._measure(self._visible_rows)
        super().watch_scroll_x(old_value, new_value)

    def watch_show_vertical_scrollbar(self) -> None:
        # Textual moves only a scroll bar that is shown.
        self.vertical_scrollbar.position = self.scroll_y
        self.call_later(self._measure, ())

    def on_resize(self) -> None:
        self._place_cursor(self.cursor)

    def render_lines(self, crop: Region) -> list[Strip]:
        # Textual works these out anew each time, which takes longer than drawing a line.
        self._base_style, self._room = self.rich_style, self.scrollable_content_region.width
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        row, base = self.scroll_offset.y + y - self.header_height, self._base_style
        if y < self.header_height:
            return self._line(self._title, base, self._heading_style)
        if row >= self.grid.row_count:
            reason = shown(self.empty) if self.empty and not self.grid.row_count else ""
            lines = wrap(reason, max(self._room - 2, 1))
            text = lines[row] if row < len(lines) else ""
            strip = Strip([Segment(f" {text}", base + palette().dim)])
            return strip.crop_extend(0, self._room, base)
        values, headings = self._values(row), self.grid.headings
        return self._line(
            lambda column: headings[column].show(values[column]),
            base + self._style_of(row),
            lambda column: self._cell_style(row, column),
        )

    def _line(
        self, cell: Callable[[int], str], style: Style, more: Callable[[int], Style | None]
    ) -> Strip:
        pinned, left = self._pinned_width, self.scroll_offset.x
        if not (pinned and left):
            return self._cells(left, left + self._room, cell, style, more)
        spans = (0, pinned), (left + pinned, left + self._room)
        return Strip.join(self._cells(*span, cell, style, more) for span in spans)

    def _cells(
        self,
        left: int,
        right: int,
        cell: Callable[[int], str],
        style: Style,
        more: Callable[[int], Style | None],
    ) -> Strip:
        first, segments = self._column_at(left), []
        for column in self._columns[first : bisect_right(self._edges, right)]:
            room = self._edges[column + 1] - self._edges[column] - PADDING
            text = self.grid.headings[column].pad(shorten(cell(column), room), room)
            start = self._edges[column] + 1
            if start < left or start + room > right:
                text = _marked_where_cut(text, left - start, right - start)
            segments.append(Segment(f" {text} ", style + more(column)))
        start = left - self._edges[first]
        return Strip(segments).crop_extend(start, start + right - left, style)

    def _heading_style(self, column: int) -> Style:
        return palette().heading + palette().dim

    def _cell_style(self, row: int, column: int) -> Style | None:
        return None

    def _style_of(self, row: int) -> Style:
        style = Style() + (self.row_style(row) if self.row_style else None)
        if row != self.cursor:
            return style
        # A list that cannot take the focus is steered from a field beside it.
        in_use = self.has_focus or not self.can_focus
        return style + (palette().cursor if in_use else palette().resting_cursor)

    def go(self, row: int) -> None:
        """Move the cursor as the user would."""
        before = self.cursor
        self._place_cursor(row)
        if self.cursor != before:
            # Only two lines go to the terminal, unless the table has scrolled.
            for changed in filter(self._visible_rows.__contains__, (before, self.cursor)):
                y = changed - self.scroll_offset.y + self.header_height
                self.refresh(Region(0, y, self.size.width, 1))
            self.post_message(self.Moved(self, self.cursor))

    def action_step(self, rows: int) -> None:
        self.go(self.cursor + rows)

    def action_page(self, pages: int) -> None:
        self.go(self.cursor + pages * self._page)

    def action_jump(self, to_end: bool) -> None:
        self.go(self.grid.row_count if to_end else 0)

    def key_enter(self) -> None:
        if self.grid.row_count:
            self.post_message(self.Activated(self, self.cursor))

    def cell_at(self, event: events.MouseEvent) -> tuple[int, int] | None:
        """Find the row and column under the pointer. The header is row -1."""
        offset = event.get_content_offset(self)
        if offset is None or not self._columns:
            return None
        in_header = offset.y < self.header_height
        row = -1 if in_header else offset.y + self.scroll_offset.y - self.header_height
        column = self._column_at(offset.x + self.scroll_offset.x * (offset.x >= self._pinned_width))
        return (row, min(column, self._columns[-1])) if row < self.grid.row_count else None

    def on_click(self, event: events.Click) -> None:
        if cell := self.cell_at(event):
            self.clicked(*cell, event)

    def clicked(self, row: int, column: int, event: events.Click) -> None:
        if row >= 0:
            self.go(row)
            if event.button == 1 and (event.chain == 2 or not self.can_focus):
                self.key_enter()
