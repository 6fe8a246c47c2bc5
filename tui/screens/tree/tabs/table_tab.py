"""What the tabs have in common: each is filled when it is looked at, and has a line of options."""

from collections.abc import Callable
from typing import ClassVar, TypeVar

from textual.widget import Widget

from treewright.engine.messages import Cancelled, Message, TreewrightError
from treewright.engine.progress import Progress
from treewright.engine.tree.model import SetName

from ....actions import Action, BoundAction
from ....notices import complain
from ....themes import palette
from ....views.grid import Grid
from ....views.summary import set_label
from ....widgets.bars import Bar, key_piece
from ....widgets.grid_view import GridView
from ....widgets.rows import EMPTY, MEASURED_CELLS
from ....widgets.tabs import Tab
from ....widgets.window import WORKING, Window
from .. import edits
from ..state import TreeState

Result = TypeVar("Result")

NO_TEST = Message("This tree has no test figures: it was built or edited without any.")
OTHER_SET = Action(
    "other_set",
    Message("Train or test rows"),
    "t",
    why_not="why_not_use_test",
    keywords=Message("set held out validation"),
)
SCOPE = Action(
    "scope", Message("The selected node, or all rows"), "f", keywords=Message("filter segment")
)
CHOOSE_CLASS = Action(
    "choose_class",
    edits.CHOOSE_CLASS,
    "c",
    why_not="state.why_not_use_classes",
    keywords=Message("positive event outcome"),
)
TO_LEAF = Action(
    "to_leaf",
    Message("Go to this leaf"),
    "enter",
    footer=Message("leaf"),
    why_not="why_not_go_to_leaf",
    keywords=Message("node select"),
)


class TableTab(Tab):
    ACTIONS: ClassVar[tuple[Action, ...]] = ()
    # Other words by which the palette finds the tab.
    KEYWORDS: ClassVar[Message]
    DEFAULT_CSS = "TableTab > Bar { background: $background; }"

    def __init__(
        self,
        window: Window,
        state: TreeState,
        title: Message,
        table: GridView,
        *more: Widget,
        id: str,
    ) -> None:
        self.window, self.state, self.table = window, state, table
        self._more = more
        # What `z` fills the tab with, in turn, and the one of them that fills it now.
        self.panes: list[Widget] = [table]
        self.maximised: Widget | None = None
        self.bar = Bar()
        self.set_name: SetName = "train"
        self.is_of_node = False
        # What the tab shows, or is about to.
        self._shows: object = None
        super().__init__(title, self.bar, table, *more, id=id, keywords=self.KEYWORDS)

    def fill(self) -> None:
        """Show the model, under the options."""
        raise NotImplementedError

    def options(self) -> dict[Action, Message]:
        """Map each action that changes an option to the option's present state."""
        return {}

    def other_inputs(self) -> object:
        """Give whatever else the tab depends on, besides the model, the class and its options."""
        return None

    @property
    def next_pane(self) -> Widget | None:
        turns = [None, *self.panes, None]
        return turns[turns.index(self.maximised) + 1]

    def maximise(self, pane: Widget | None) -> None:
        """Fill the tab with one of its panes, or with None show all of it again."""
        self.maximised = pane
        # A chart cannot take the focus, which the tab's keys need.
        self.can_focus = pane not in (None, self.table)
        self.place_panes()

    def place_panes(self) -> None:
        """Show and size the tab's widgets. A tab adds to this where its sizes vary."""
        for widget in (self.table, *self._more):
            widget.display = self.maximised in (None, widget)

    def clear(self, reason: Message) -> None:
        self.table.empty = reason
        self.table.show(EMPTY)

    def update(self) -> None:
        """Fill the tab if it is in view and out of date."""
        state = self.state
        if not self.display:
            return
        if self.why_not_use_test():
            self.set_name = "train"
        options = self.options()
        wanted = (
            state.model,
            self.scope,
            state.class_name,
            options,
            self.other_inputs(),
        )
        if wanted != self._shows:
            self._shows = wanted
            self.fill()
        self._show_options()

    def _show_options(self) -> None:
        pieces = []
        for action, setting in self.options().items():
            bound = BoundAction(action, self, self, self)
            pieces.append(key_piece(bound, setting))
            if bound.why_not:
                pieces[-1][0].stylize(palette().dim)
        self.bar.display = bool(pieces)
        self.bar.show_all(pieces)

    def relabel(self) -> None:
        self._shows = None
        self.update()

    def compute(self, work: Callable[[Progress], Result], done: Callable[[Result], object]) -> None:
        cursor = self.table.cursor
        self.clear(WORKING)

        def present(result: Result) -> None:
            self.table.empty, self.table.cursor = Message("The table is empty."), cursor
            done(result)

        self.window.compute(work, present, failed=self._failed, slot=self)

    def compute_grid(self, work: Callable[[Progress], Grid]) -> None:
        self.compute(work, self.table.show)

    def _failed(self, error: Exception) -> None:
        self.clear(error.message if isinstance(error, TreewrightError) else Message("Cancelled."))
        if isinstance(error, Cancelled):
            self._shows = None
        elif not isinstance(error, TreewrightError):
            complain(self, error)

    # Options that several tabs have

    def why_not_use_test(self) -> Message | None:
        return None if self.state.model.is_tested else NO_TEST

    def set_state(self) -> Message:
        return Message("set: {name}", name=set_label(self.state.model, self.set_name))

    def action_other_set(self) -> None:
        self.set_name = "test" if self.set_name == "train" else "train"
        self.update()

    @property
    def scope(self) -> int | None:
        """Give the id of the node whose rows are wanted, or None for all rows."""
        return self.state.node_id if self.is_of_node else None

    def scope_state(self) -> Message:
        return (
            Message("all rows") if self.scope is None else Message("Node {node}", node=self.scope)
        )

    def action_scope(self) -> None:
        self.is_of_node = not self.is_of_node
        self.update()

    def class_option(self) -> dict[Action, Message]:
        name = self.state.class_name
        return {} if name is None else {CHOOSE_CLASS: Message("class: {name}", name=name[:20])}

    def action_choose_class(self) -> None:
        edits.choose_class(self.window, self.state)

    def action_toggle_option(self, name: str) -> None:
        setattr(self, name, not getattr(self, name))
        self.update()


def with_first_rows(grid: Grid, progress: Progress) -> Grid:
    """Make the rows that a table will measure, so that their rules are worded off the UI thread."""
    for row in range(min(grid.row_count, MEASURED_CELLS // len(grid.headings))):
        progress.report(WORKING)
        grid.row(row)
    return grid


def toggle(
    name: str, label: Message, key: str, keywords: Message, why_not: str | None = None
) -> Action:
    """Make an action that turns one of a tab's attributes on or off."""
    return Action("toggle_option", label, key, args=(name,), why_not=why_not, keywords=keywords)


def ticked(is_on: bool, label: Message) -> Message:
    return Message("{mark} {text}", mark="[x]" if is_on else "[ ]", text=label)
