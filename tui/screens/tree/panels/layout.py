"""The Tree window's widgets, where they stand, and how they follow the state."""

from collections.abc import Callable, Mapping

from textual.app import ComposeResult
from textual.geometry import Size
from textual.widget import Widget

from treewright.engine.messages import Message
from treewright.engine.tree.model import Model

from ....views.summary import method_parts, verdict_parts
from ....views.tree.facts import node_status
from ....widgets.containers import Container, Horizontal, Vertical, first_focusable, is_shown
from ....widgets.labels import Panel
from ....widgets.tabs import Tab, Tabs
from ....widgets.window import Window
from ..state import TreeState
from ..tabs.compare import CompareTab
from ..tabs.figures import ClassificationTab, ImportanceTab, StatisticsTab
from ..tabs.lift import LiftTab
from ..tabs.scoring import ScoringTab
from ..tabs.segments import SegmentsTab
from ..tabs.table_tab import TableTab
from .arrangement import ROOMY, Arrangement, MapPlace, PanelName
from .canvas import Canvas, Outline
from .map_view import MAP, MapView, MapWindow
from .node_panel import NodePanel
from .phrases import Phrases
from .pruning_panel import PruningPanel
from .resizable import ResizablePanel

TREE = Message("Tree")
# The tabs between the drawing and the comparison.
TABS = LiftTab, ClassificationTab, ScoringTab, ImportanceTab, StatisticsTab, SegmentsTab


class Panels:
    def __init__(
        self, window: Window, state: TreeState, other_trees: Callable[[], Mapping[Window, Model]]
    ) -> None:
        """Make the window's panels.

        `other_trees` gives the current tree of every other Tree window, for the comparison.
        """
        self._window, self._state = window, state
        self.arrangement = Arrangement()
        self.verdict, self.method, self.status = Phrases(), Phrases(is_plain=True), Phrases()
        self.canvas = Canvas(state.view, state.select, self._repaint_maps)
        self.outline = Outline(state.view, state.select)
        self.outline.display = False
        # The docked map, the floating one, and that of `map_window` while there is one.
        self.maps = [MapView(self.canvas, state.go_to), MapView(self.canvas, state.go_to)]
        self.map_window: MapWindow | None = None
        self.docked_map = ResizablePanel(MAP, self.maps[0], id="docked", grow=self.grow)
        self.floating_map = Panel(MAP, self.maps[1], id="floating")
        self.node_panel = NodePanel(window, state, self.grow)
        self.pruning_panel = PruningPanel(window, state, self.grow)
        stage = Container(self.canvas, self.outline, self.floating_map, id="stage")
        tabs = [Tab(TREE, stage, self.status, id="tree", keywords=Message("drawing diagram"))]
        if not state.is_foreign:
            tabs += [*(tab(window, state) for tab in TABS), CompareTab(window, state, other_trees)]
        self.tabs = Tabs(*tabs, opened=self.restore, id="tabs")
        self.main = Vertical(self.tabs, self.pruning_panel, id="main")
        self.side = Vertical(self.node_panel, self.docked_map, id="side")

    def compose(self) -> ComposeResult:
        yield from (self.verdict, self.method)
        yield Horizontal(self.main, self.side)

    # Following the state

    def show_summary(self) -> None:
        self.verdict.show(*verdict_parts(self._state.view.model))
        self.method.show(*method_parts(self._state.view.model))

    def show_selection(self) -> None:
        if self.outline.display:
            self.outline.follow()
            self._repaint_maps()
        else:
            self.canvas.follow()
        self.show_details()

    def show_details(self) -> None:
        """Bring all but the drawing up to date. What is hidden waits until it is shown."""
        view = self._state.view
        self.status.show(*node_status(view.nodes, view.selected))
        self.node_panel.update()
        self.pruning_panel.update()
        if isinstance(self.tabs.current, TableTab):
            self.tabs.current.update()

    def _repaint_maps(self) -> None:
        for view in self.maps:
            view.follow()

    # Where the panels stand

    @property
    def _room(self) -> Size:
        # The window has no size of its own until it is shown, and by then the panels stand.
        return self._window.size or self._window.desktop.room

    @property
    def is_roomy(self) -> bool:
        return self._room.width >= ROOMY[0] and self._room.height >= ROOMY[1]

    @property
    def map_place(self) -> MapPlace:
        return self.arrangement.map or ("docked" if self.is_roomy else "hidden")

    def shows(self, panel: PanelName) -> bool:
        """Tell whether a panel is wanted, where the tab leaves room for it."""
        if panel == "pruning" and self._state.is_foreign:
            return False
        chosen: bool | None = getattr(self.arrangement, panel)
        return self.is_roomy if chosen is None else chosen

    def why_not_use_drawing(self) -> Message | None:
        return None if self.tabs.current.id == "tree" else Message("Open the Tree tab first.")

    def place(self) -> None:
        """Show, hide and size the panels as the arrangement says."""
        is_tree, only = self.tabs.current.id == "tree", self.arrangement.maximised
        wanted: dict[Widget, bool] = {
            self.tabs: True,
            self.pruning_panel: self.shows("pruning"),
            self.node_panel: is_tree and self.shows("node"),
            self.docked_map: is_tree and self.map_place == "docked",
        }
        for panel, is_wanted in wanted.items():
            panel.display = is_wanted if only is None else panel.id == only
        self.verdict.display = only is None
        self.method.display = only is None and not self._state.is_foreign
        self.floating_map.display = self.map_place == "floating"
        self.main.display = self.tabs.display or self.pruning_panel.display
        self.side.display = self.node_panel.display or self.docked_map.display

        side, pruning, shown_map = self.arrangement.sizes(*self._room)
        self.side.styles.width = side if self.main.display else "1fr"
        self.pruning_panel.styles.height = pruning if self.tabs.display else "1fr"
        self.docked_map.styles.height = shown_map if self.node_panel.display else "1fr"
        is_full = only == "tabs" and self.maps[1].has_focus
        self.floating_map.styles.width = "100%" if is_full else side * 3 // 4
        self.floating_map.styles.height = "100%" if is_full else shown_map
        focused, is_in_front = (
            self._window.screen.focused,
            self._window.desktop.window is self._window,
        )
        if is_in_front and not (focused and focused.can_focus and is_shown(focused)):
            self.focus_on(self.tabs.current)
        self.show_details()

    def restore(self) -> None:
        """Place the panels with none of them maximised."""
        self.arrangement.maximised = None
        for tab in self.tabs.all:
            if isinstance(tab, TableTab) and tab.maximised:
                tab.maximise(None)
        self.place()

    def maximise(self) -> None:
        """Fill the window with the focused panel, or undo that. A tab's panes take turns."""
        panel, tab = self.focused_panel.replace("floating", "tabs"), self.tabs.current
        if panel == "tabs" and isinstance(tab, TableTab):
            tab.maximise(tab.next_pane)
            self.arrangement.maximised = panel if tab.maximised else None
        else:
            self.arrangement.maximised = None if self.arrangement.maximised else panel
        self.place()

    def grow(self, panel: str, columns: int, lines: int) -> None:
        self.arrangement.grow(panel, columns, lines, self._room)
        self.place()

    def toggle(self, panel: PanelName) -> None:
        setattr(self.arrangement, panel, not self.shows(panel))
        self.restore()

    def use_outline(self, is_wanted: bool) -> None:
        had_focus = self._window.screen.focused in (self.canvas, self.outline)
        self.outline.display, self.canvas.display = is_wanted, not is_wanted
        if had_focus:
            self.focus_on(self.tabs.current)

    # The focus

    def focus_on(self, container: Widget) -> None:
        self._window.screen.set_focus(first_focusable(container) or container, scroll_visible=False)

    @property
    def focused_panel(self) -> str:
        focused = self._window.screen.focused
        around = focused.ancestors if focused else []
        panels = self.floating_map, self.docked_map, self.node_panel, self.pruning_panel
        return next((panel.id or "" for panel in panels if panel in around), "tabs")

    def visit(self, panel: PanelName) -> None:
        """Put the focus on a panel's list, or hide the panel if the focus is there."""
        rows = self.node_panel.ranking if panel == "node" else self.pruning_panel.steps
        if not self.shows(panel) or self._window.screen.focused is rows:
            self.toggle(panel)
        else:
            self.restore()
        if self.shows(panel):
            self.focus_on(rows)

    def back(self) -> None:
        """Go back by one step: to the whole window, then out of a panel, and then to the tree."""
        chosen = self.arrangement
        if not chosen.maximised and self.focused_panel == "tabs" and self.why_not_use_drawing():
            self.tabs.open("tree")
        elif not chosen.maximised:
            self.focus_on(self.tabs.current)
            if not self.is_roomy:
                chosen.node = chosen.pruning = None
                chosen.map = chosen.map if self.map_window else None
        self.restore()

    # The map in a window of its own

    def adopt_map(self, window: MapWindow) -> None:
        self.close_map_window()
        self.map_window = window
        self.maps.append(window.view)

    def release_map(self, window: MapWindow) -> None:
        if window is self.map_window and self._window.desktop.is_running:
            self.map_window, self.arrangement.map = None, None
            del self.maps[2:]
            self.place()

    def close_map_window(self) -> None:
        if window := self.map_window:
            self.map_window = None
            del self.maps[2:]
            self._window.desktop.close_window(window)
