"""The part of a tree that is in view, drawn top-down. Its cost does not grow with the tree."""

import math
from collections.abc import Collection, Iterator
from functools import lru_cache

import numpy as np
from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style

from treewright.engine.arrays import Integers
from treewright.engine.tree.nodes.tidy import Levels, TidyTree

from ..text import Line, shorten
from .boxes import Boxes, Zoom

# Each starts at a column of the view. On one line they do not overlap.
Pieces = list[tuple[int, Line]]

FEWEST_LEVELS = 3
# Who zooms out wants to see more levels, even if siblings then lie several screens apart.
_SCREENS_APART = {Zoom.LABELS: 2, Zoom.IDS: math.inf, Zoom.CELLS: math.inf}
SHORTEST_TITLE, LONGEST_TITLE = 7, 36

# By whether a line leaves the cell to the left and to the right.
_DOWN = {(False, True): "╭", (True, False): "╮", (True, True): "┬", (False, False): "│"}
_THROUGH = {"╭": "├", "╮": "┤", "┬": "┼", "│": "│", "─": "┴"}


class Drawing:
    """A view that starts at the level `top` and the column `left`.

    Only the levels in view are laid out. Were the deeper ones given room too, the children of a
    large tree's root would lie many screens apart.
    """

    def __init__(self, levels: Levels, boxes: Boxes, width: int, height: int, top: int = 0):
        self.levels, self.boxes, self.nodes = levels, boxes, boxes.nodes
        self.width, self.height = width, height
        self.step = boxes.height + boxes.gap
        self.half = boxes.width // 2
        self.left = 0
        self._band = lru_cache(4)(self._make_band)
        self._lay_out(top)

    # Where things are

    def _margin(self, top: int) -> int:
        """Count the lines above the first boxes.

        Below the root, the view starts with the forks that lead into its first level.
        """
        return self.boxes.gap if top else 0

    def _last_level(self, top: int, lines: int) -> int:
        """Find the deepest level of whose boxes that many lines would be in view."""
        return top + max((self.height - self._margin(top) - lines) // self.step, 0)

    def _last_whole(self, top: int) -> int:
        return self._last_level(top, self.boxes.height)

    def _make_band(self, top: int) -> TidyTree:
        """Lay out as many levels as the height allows while boxes keep their siblings in view."""
        last = min(self._last_level(top, min(self.boxes.height, 3)), self.levels.deepest)
        room = (self.width - self.boxes.width) * _SCREENS_APART.get(self.boxes.look.zoom, 1)
        while True:
            layout = TidyTree(self.levels, top, last, self.boxes.pitch)
            if last - top < FEWEST_LEVELS or layout.widest_gap() <= room:
                return layout
            last -= 1

    def _shows_whole(self, top: int, level: int) -> bool:
        return self._last_whole(top) >= level and self._band(top).last >= level

    def _lay_out(self, top: int) -> None:
        deepest = self.levels.deepest
        top = min(max(top, 0), deepest)
        # No further down than it takes to see the deepest level.
        while top and self._shows_whole(top - 1, deepest):
            top -= 1
        self.top, self.layout = top, self._band(top)

    def _line_of(self, level: int) -> int:
        return self._margin(self.top) + (level - self.top) * self.step

    def _in_view(self, level: int, beyond: int = 0) -> Integers:
        low, high = self.left - self.half, self.left + self.width + self.half - 1
        return self.layout.between(level, low, high, beyond)

    def in_view(self) -> Integers:
        levels = range(self.top, self.layout.last + 1)
        return np.concatenate([self._in_view(level) for level in levels])

    def node_at(self, column: int, line: int) -> int | None:
        """Find the node at a cell of the view. The label above a box counts as the box."""
        level = self.top + (line - self._margin(self.top) + self.boxes.gap - 1) // self.step
        if not self.top <= level <= self.layout.last:
            return None
        node = self.layout.nearest(level, self.left + column)
        return node if abs(self.layout.centre(node) - self.left - column) <= self.half else None

    def middle(self) -> int:
        """Find the node that is nearest to the middle of the view."""
        x, level = self.left + self.width // 2, (self.top + self.layout.last) / 2
        nearest = [self.layout.nearest(at, x) for at in range(self.top, self.layout.last + 1)]
        return min(
            nearest,
            key=lambda node: (
                abs(self.layout.centre(node) - x) / self.boxes.pitch
                + abs(self.nodes.depth[node] - level)
            ),
        )

    # Moving the view

    def slide(self, left: int) -> None:
        spare = self.layout.width - self.width
        self.left = spare // 2 if spare <= 0 else min(max(left, 0), spare)

    def _hold(self, node: int, top: int, column: int | None) -> None:
        """Start at another level, with the node at a column, by default the middle one."""
        if top != self.top:
            self._lay_out(top)
        self.slide(self.layout.centre(node) - (self.width // 2 if column is None else column))

    def column_of(self, node: int) -> int | None:
        """Give the column of the node's middle, if that is in view."""
        column = self.layout.centre(node) - self.left if node in self.layout else -1
        return column if 0 <= column < self.width else None

    def centre_on(self, node: int) -> None:
        level = int(self.nodes.depth[node])
        top = max(level - (self._last_whole(1) - 1) // 2, 0)
        while self._band(top).last < level:
            top += 1
        self._hold(node, top, None)

    def pan(self, columns: int, levels: int) -> None:
        if levels:
            x, old = self.left + self.width // 2, self.layout
            self._lay_out(self.top + levels)
            shared = range(max(old.first, self.top), min(old.last, self.layout.last) + 1)
            near = [old.nearest(level, x) for level in shared]
            if near:
                node = min(near, key=lambda node: abs(old.centre(node) - x))
                self.left += self.layout.centre(node) - old.centre(node)
            else:
                self.left = x * self.layout.width // old.width - self.width // 2
        self.slide(self.left + columns)

    def follow(self, node: int, column: int | None = None) -> None:
        """Move as little as it takes to see the node and, where they fit, its near relatives."""
        level, children = int(self.nodes.depth[node]), self.levels.children(node)
        top = min(self.top, max(level - 1, 0))
        below = level + bool(len(children))
        while top < level and not (self._shows_whole(top, level) and self._band(top).last >= below):
            top += 1
        self._hold(node, top, self.column_of(node) if column is None else column)

        parent = int(self.nodes.parent[node])
        siblings = self.levels.children(parent).tolist() if node else []
        wanted = [node]
        for relatives in (children.tolist(), [parent] if node else [], siblings):
            more = wanted + [other for other in relatives if other in self.layout]
            if np.ptp(self.layout.x_of(np.array(more))) + self.boxes.width <= self.width:
                wanted = more
        x = self.layout.x_of(np.array(wanted))
        least, most = int(x.max()) + self.half + 1 - self.width, int(x.min()) - self.half
        self.slide(min(max(self.left, least), most))

    # Drawing

    def lines(self, selected: int) -> list[Line]:
        """Draw each line of the view, as wide as the view."""
        path = set(self.nodes.path(selected))
        lines: list[Pieces] = [[] for _ in range(self.height)]
        for line, column, segments in self._pieces(selected, path):
            if 0 <= line < self.height:
                lines[line].append((column, segments))
        return [_joined(pieces, self.width) for pieces in lines]

    def _pieces(self, selected: int, path: Collection[int]) -> Iterator[tuple[int, int, Line]]:
        boxes, styles = self.boxes, self.boxes.styles
        for level in range(self.top, self.layout.last + 1):
            line, nodes = self._line_of(level), self._in_view(level)
            if level:
                for column, segments in self._forks(level, path):
                    yield line - boxes.gap, column, segments
            columns = self.layout.x_of(nodes) - self.left
            for node, x in zip(nodes.tolist(), columns.tolist(), strict=True):
                for row, segments in enumerate(boxes.lines(node, node == selected)):
                    yield line + row, x - self.half, segments
                if level and boxes.gap > 1:
                    text = self.boxes.branch(node, boxes.width)
                    style = styles.accent if node in path else styles.text
                    yield line - 1, x - cell_len(text) // 2, [Segment(text, style)]
                if level == self.layout.last and len(self.levels.children(node)):
                    text = self._stub(node)
                    yield line + boxes.height, x - cell_len(text) // 2, [Segment(text, styles.dim)]

    def _stub(self, node: int) -> str:
        """Make the sign for a branch that goes on below the view."""
        title = self.nodes.title(node)
        has_room = title and self.boxes.look.zoom >= Zoom.LABELS
        return f"▾ {shorten(title, self.boxes.width - 2)}" if has_room else "▾"

    def _forks(self, level: int, path: Collection[int]) -> Iterator[tuple[int, Line]]:
        # A fork may cross the view on its way to children on both sides of it.
        for parent in np.unique(self.nodes.parent[self._in_view(level, beyond=1)]).tolist():
            children = self.levels.children(parent)
            x = (self.layout.x_of(children) - self.left).tolist()
            if x[-1] + self.half >= 0 and x[0] - self.half < self.width:
                taken = [at for child, at in zip(children, x, strict=True) if child in path]
                yield self._fork(parent, x, taken)

    def _fork(self, parent: int, x: list[int], taken: list[int]) -> tuple[int, Line]:
        """Draw the line from a parent to its children at `x`.

        The way to the selected node is lit.
        """
        styles, middle = self.boxes.styles, (x[0] + x[-1]) // 2
        # Beyond the view, only as much is made as a title at its edge could need.
        start = min(max(x[0], -LONGEST_TITLE - 4), x[-1])
        stop = max(min(x[-1], self.width + LONGEST_TITLE + 4), start) + 1
        cells = ["─"] * (stop - start)
        for at in x:
            if start <= at < stop:
                cells[at - start] = _DOWN[at > x[0], at < x[-1]]
        if start <= middle < stop:
            cells[middle - start] = _THROUGH[cells[middle - start]]

        def piece(first: int, end: int, style: Style) -> Segment:
            return Segment("".join(cells[max(first - start, 0) : max(end - start, 0)]), style)

        def stretch(first: int, end: int) -> Line:
            if not taken:
                return [piece(first, end, styles.border)]
            low, high = (min(max(at, first), end) for at in sorted([middle, taken[0]]))
            high = min(high + (first <= max(middle, taken[0])), end)
            lit = piece(low, high, styles.accent)
            return [piece(first, low, styles.border), lit, piece(high, end, styles.border)]

        room = min(x[-1] - x[0] - 3, LONGEST_TITLE)
        title = self.nodes.title(parent) if self.boxes.look.zoom >= Zoom.IDS else ""
        if not title or room < min(cell_len(title), SHORTEST_TITLE) or stop - start < room + 4:
            return start, stretch(start, stop)
        title = f" {shorten(title, room)} "
        size = cell_len(title)
        # The title stays in sight for as long as its fork does.
        at = min(max(middle - size // 2, 1), self.width - size - 1)
        at = min(max(at, start + 1), stop - 1 - size)
        named = Segment(title, styles.heading + (styles.accent if taken else None))
        return start, [*stretch(start, at), named, *stretch(at + size, stop)]


def _joined(pieces: Pieces, width: int) -> Line:
    """Join the pieces of a line with spaces, and crop them to the view."""
    line: Line = []
    reached = 0
    for column, segments in sorted(pieces, key=lambda piece: piece[0]):
        for segment in segments:
            length = segment.cell_length
            if column + length > reached and column < width:
                if column < reached:
                    segment = segment.split_cells(reached - column)[1]
                elif column > reached:
                    line.append(Segment(" " * (column - reached)))
                line.append(segment)
                reached = column + length
            column += length
    return Segment.adjust_line_length(line, width)
