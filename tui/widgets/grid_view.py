"""A table to work with: select rows, sort, find, copy and save."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

from rich.style import Style
from textual import events
from textual.message import Message as Event

from treewright.engine.data.writing import CLIPBOARD, write_rows
from treewright.engine.messages import DataError, Message
from treewright.engine.progress import Progress

from .. import clipboard
from ..actions import FILE, Action
from ..glyphs import ascii_mode
from ..themes import palette
from ..views.grid import Grid
from .dialogs import ask
from .file_dialogs import save_file
from .rows import EMPTY, LEFT, RIGHT, Rows
from .window import window_of

FINDING, WRITING = Message("Finding"), Message("Writing")


class GridView(Rows):
    ACTIONS = (
        *Rows.ACTIONS,
        Action("sideways", LEFT, "left h", args=(-1,), movement=True),
        Action("sideways", RIGHT, "right l", args=(1,), movement=True),
        Action("extend", Message("Select upwards"), "shift+up K", args=(-1,), movement=True),
        Action("extend", Message("Select downwards"), "shift+down J", args=(1,), movement=True),
        Action("extend_all", Message("Select to the top"), "shift+home", args=(-1,), movement=True),
        Action("extend_all", Message("Select to the end"), "shift+end", args=(1,), movement=True),
        Action(
            "select_all",
            Message("Select all rows, or none"),
            "ctrl+a",
            why_not="why_not_use_rows",
            keywords=Message("mark everything"),
        ),
        Action(
            "save",
            Message("Save the table, or its selected rows…"),
            "Y",
            menu=FILE,
            footer=Message("save table"),
            minor=True,
            why_not="why_not_use_rows",
            keywords=Message("export write csv file"),
        ),
        Action(
            "find",
            Message("Find…"),
            "/",
            footer=Message("find"),
            minor=True,
            why_not="why_not_use_rows",
            keywords=Message("search locate"),
        ),
        Action(
            "find_next",
            Message("Find next"),
            "n",
            why_not="why_not_use_rows",
            keywords=Message("search locate"),
        ),
        Action(
            "copy",
            Message("Copy the table, or its selected rows"),
            "y ctrl+c",
            footer=Message("copy"),
            minor=True,
            why_not="why_not_use_rows",
            keywords=Message("clipboard export"),
        ),
    )
    SORT = Action(
        "sort",
        Message("Sort by this column"),
        "o",
        footer=Message("sort"),
        why_not="why_not_use_rows",
        keywords=Message("order rank"),
    )

    @dataclass
    class Sorted(Event):
        """The user asks for another order. The owner shows a Grid in that order."""

        view: "GridView"
        column: int
        descending: bool

        @property
        def control(self) -> "GridView":
            return self.view

    def __init__(
        self,
        grid: Grid = EMPTY,
        *,
        sortable: bool = False,
        file_name: str = "table.csv",
        **options: Any,
    ) -> None:
        """Show a grid.

        `file_name` is suggested when saving. The other options are those of Rows.
        """
        self.sortable = sortable
        self.file_name = file_name
        self.column = 0
        # The column that the rows are sorted by, and whether downwards. The heading shows it.
        self.order: tuple[int, bool] | None = None
        self._anchor: int | None = None
        self._sought = ""
        super().__init__(grid, **options)

    def actions(self) -> tuple[Action, ...]:
        return (*self.ACTIONS, self.SORT) if self.sortable else self.ACTIONS

    def why_not_use_rows(self) -> Message | None:
        return None if self.grid.row_count else Message("The table is empty.")

    def show(self, grid: Grid, cursor: int | None = None) -> None:
        if self._anchor is not None and grid.row_count != self.grid.row_count:
            self._anchor = None
        self.column = max(0, min(self.column, len(grid.headings) - 1))
        super().show(grid, cursor)

    @property
    def selected(self) -> range:
        """Give the selected rows, or else the cursor's."""
        anchor = self.cursor if self._anchor is None else self._anchor
        last = min(max(anchor, self.cursor), self.grid.row_count - 1)
        return range(min(anchor, self.cursor), last + 1)

    def _title(self, column: int) -> str:
        title = super()._title(column)
        if self.order and self.order[0] == column:
            return title + " " * ascii_mode() + ("▼" if self.order[1] else "▲")
        return title

    def _heading_style(self, column: int) -> Style:
        if self.sortable and self.has_focus and column == self.column:
            return palette().heading + palette().accent + Style(underline=True)
        return super()._heading_style(column)

    def _style_of(self, row: int) -> Style:
        style = super()._style_of(row)
        return style + palette().selection if row != self.cursor and row in self.selected else style

    def go(self, row: int) -> None:
        if self._anchor is not None:
            self._anchor = None
            self.refresh()
        super().go(row)

    def _select(self, anchor: int, row: int) -> None:
        self.go(row)
        self._anchor = anchor
        self.refresh()

    def action_extend(self, rows: int) -> None:
        self._select(self.cursor if self._anchor is None else self._anchor, self.cursor + rows)

    def action_extend_all(self, way: int) -> None:
        self.action_extend(way * self.grid.row_count)

    def action_select_all(self) -> None:
        if len(self.selected) == self.grid.row_count:
            self.go(self.cursor)
        else:
            self._select(self.grid.row_count - 1, 0)

    def action_sideways(self, step: int) -> None:
        left, leap = self.scroll_offset.x, self.scrollable_content_region.width // 2
        if self.sortable:
            self.column = max(0, min(self.column + step, len(self._columns) - 1))
            self.reveal_column(self.column)
            return
        stops = [edge - self._pinned_width for edge in self._edges[::step]]
        if ahead := [stop for stop in stops if (stop - left) * step > 0]:
            self.scroll_to(x=max(left - leap, min(ahead[0], left + leap)), animate=False)

    def action_sort(self) -> None:
        is_number = self.grid.headings[self.column].format is not None
        again = self.order is not None and self.order[0] == self.column
        self.order = self.column, not self.order[1] if self.order and again else is_number
        self._anchor = None
        self.post_message(self.Sorted(self, *self.order))

    def clicked(self, row: int, column: int, event: events.Click) -> None:
        self.column = column
        self.refresh()
        if row < 0 and self.sortable and self.grid.row_count:
            self.action_sort()
        elif row >= 0 and (event.shift or event.ctrl):
            self.action_extend(row - self.cursor)
        elif event.button == 1 or row not in self.selected:
            super().clicked(row, column, event)

    def action_find(self) -> None:
        ask(self, Message("Find"), partial(self._find, start=self.cursor), value=self._sought)

    def action_find_next(self) -> None:
        if self._sought:
            self._find(self._sought, self.cursor + 1)
        else:
            self.action_find()

    def _find(self, text: str, start: int) -> None:
        self._sought = text
        window_of(self).run_job(
            FINDING, partial(_search, self.grid, text, start), self.go, slot=self
        )

    @property
    def _chosen(self) -> range:
        return range(self.grid.row_count) if self._anchor is None else self.selected

    def action_copy(self) -> None:
        grid, rows = self.grid, self._chosen

        def lines(progress: Progress) -> Iterator[str]:
            length = 0
            for line in map(CLIPBOARD.line, _titled_rows(grid, rows, progress)):
                length += len(line)
                clipboard.check_length(length)
                yield line

        window_of(self).run_job(
            WRITING,
            lambda progress: "".join(lines(progress)),
            partial(clipboard.copy, self),
            slot=self,
        )

    def action_save(self) -> None:
        window, grid, rows = window_of(self), self.grid, self._chosen

        def save(path: Path) -> None:
            inputs = window.desktop.inputs

            def work(progress: Progress) -> None:
                write_rows(path, _titled_rows(grid, rows, progress), inputs=inputs)

            window.run_job(WRITING, work, lambda _: window.saved(path), slot=path)

        save_file(self, Message("Save the table"), save, self.file_name)


def _titled_rows(grid: Grid, rows: range, progress: Progress) -> Iterator[Sequence[object]]:
    yield [heading.title for heading in grid.headings]
    for done, row in enumerate(rows):
        progress.report(WRITING, done / len(rows))
        yield grid.row(row)


def _search(grid: Grid, text: str, start: int, progress: Progress) -> int:
    """Find the first row that shows the text, going from `start` round to it again."""
    folded = text.casefold()
    for done, row in enumerate(chain(range(start, grid.row_count), range(start))):
        progress.report(FINDING, done / grid.row_count)
        if folded in "\n".join(grid.cells(row)).casefold():
            return row
    raise DataError("Nothing matches {text}.", text=text)
