"""The nodes that a split would make: two as boxes, and more as a table."""

from dataclasses import replace

from rich.segment import Segment
from textual.containers import VerticalGroup

from treewright.engine.tree.bands.figures import BandFigures
from treewright.engine.tree.model import Model
from treewright.engine.tree.tree import Tree

from ....themes import palette
from ....views.bands import bands_grid
from ....views.grid import Grid
from ....views.text import Line, padded
from ....views.tree.boxes import Boxes, Look, Zoom
from ....views.tree.nodes import Nodes, OwnNodes
from ....widgets.rows import EMPTY, Rows
from ....widgets.sheet import Sheet

# The lines that a child's box may take, and the bands that are in view at once.
BOX_ROOM, BANDS_IN_VIEW = 7, 8


def _nodes_of(model: Model, tree: Tree) -> Nodes:
    """Give the nodes of a preview the model's money. They have no names or decisions yet."""
    return OwnNodes(tree).with_model(replace(model, full=tree, sequence=None, labels={}))


class _TwoBoxes(Sheet):
    def __init__(self, model: Model, look: Look) -> None:
        super().__init__()
        self.model = model
        self.look = replace(look, zoom=Zoom.LARGE, detail="breakdown")
        self.styles.height = (
            Boxes(_nodes_of(model, model.shown), self.look, palette(), BOX_ROOM).height + 1
        )
        self.preview: Tree | None = None

    def draw(self) -> list[Line]:
        if self.preview is None:
            return []
        nodes, half = _nodes_of(self.model, self.preview), self.size.width // 2
        boxes = Boxes(nodes, self.look, palette(), BOX_ROOM)
        if boxes.width > half:
            boxes = Boxes(nodes, replace(self.look, zoom=Zoom.BOXES), palette(), BOX_ROOM)
        margin = Segment(" " * ((half - boxes.width) // 2))
        sides = (
            [
                [Segment(padded(" " + nodes.branch(node, boxes.width - 1), boxes.width))],
                *boxes.lines(node, False),
            ]
            for node in (1, 2)
        )
        pairs = zip(*sides, strict=True)
        return [[margin, *left, margin, margin, *right] for left, right in pairs]


class _BandRows(Rows, can_focus=False):
    DEFAULT_CSS = "_BandRows { overflow-x: hidden; }"


class Children(VerticalGroup):
    def __init__(self, model: Model, look: Look, class_name: str | None) -> None:
        self.boxes, self.table = _TwoBoxes(model, look), _BandRows(stretch=0)
        super().__init__(self.boxes, self.table)
        self.class_name, self.table.display = class_name, False

    def show(self, figures: BandFigures | None, band: int = 0) -> None:
        """Show a split's children, with the cursor on one. Without a split, the room stays."""
        if figures:
            count = len(figures.train.rows)
            self.boxes.display, self.table.display = count == 2, count > 2
            self.table.styles.height = min(count, BANDS_IN_VIEW) + 1
        if self.table.display:
            self.table.show(self._grid(figures) if figures else EMPTY, band)
        self.boxes.preview = figures.preview if figures and self.boxes.display else None
        self.boxes.repaint()

    def _grid(self, figures: BandFigures) -> Grid:
        strategy = _nodes_of(self.boxes.model, figures.preview).strategy
        return bands_grid(figures, self.class_name, strategy, self.boxes.look.statistic)
