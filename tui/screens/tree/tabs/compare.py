"""The current tree, the stored ones and those of other windows, by the same measures."""

from collections.abc import Callable, Mapping
from pathlib import Path

from treewright.engine.checking.comparing import compare, compare_test_rows, share_test_rows
from treewright.engine.checking.comparison import Comparison
from treewright.engine.data.table import distinct_names
from treewright.engine.messages import Message
from treewright.engine.progress import Progress
from treewright.engine.tree.model import Model

from ....actions import Action
from ....language import _
from ....views.comparison import (
    are_comparable,
    comparison_grid,
    comparison_remarks,
    differences_grid,
    paired_grid,
    swaps_grid,
    swaps_title,
)
from ....views.grid import Grid
from ....views.text import CHOSEN_MARK, shorten
from ....widgets.containers import Vertical
from ....widgets.dialogs import confirm
from ....widgets.file_dialogs import open_file
from ....widgets.grid_view import GridView
from ....widgets.labels import Caption, shown
from ....widgets.window import Window
from ..state import TreeState
from .table_tab import CHOOSE_CLASS, TableTab, ticked

FORGET = Message("Forget this tree")
IS_CURRENT = Message("This is the current tree.")
OTHER_ROWS = Action(
    "other_rows",
    Message("Compare on a file's rows, or on each tree's own"),
    "d",
    keywords=Message("data same rows paired new"),
)
SWAPS = Action(
    "swaps",
    Message("The swap set, or the differences"),
    "v",
    keywords=Message("decisions disagree strategy"),
)


class CompareTab(TableTab):
    ACTIONS = (
        Action(
            "switch",
            Message("Switch to this tree"),
            "enter",
            footer=Message("switch"),
            why_not="why_not_switch",
            keywords=Message("use restore load"),
        ),
        Action(
            "forget",
            FORGET,
            "x delete",
            footer=Message("forget"),
            why_not="why_not_forget",
            keywords=Message("delete remove"),
        ),
        OTHER_ROWS,
        SWAPS,
        CHOOSE_CLASS,
    )
    KEYWORDS = Message("stored models versus windows")
    DEFAULT_CSS = "CompareTab Caption { padding: 0 1; }"

    def __init__(
        self, window: Window, state: TreeState, other_trees: Callable[[], Mapping[Window, Model]]
    ) -> None:
        self._other_trees = other_trees
        # For each row after the current tree's, the name of a stored tree or another window.
        self._listed: list[str | Window] = []
        self.remark = Caption(classes="warning")
        # The file whose rows all trees are judged on, in place of their own test rows.
        self._file: Path | None = None
        # The current tree against those that were judged on the same rows, and their table rows.
        self._paired: Comparison | None = None
        self._paired_rows: list[int] = []
        self.shows_swaps = False
        self.verdict = Caption()
        self.differences = GridView(file_name="differences.csv", empty=Message("There are none."))
        below = Vertical(self.remark, self.verdict, self.differences)
        table = GridView(file_name="trees.csv", widest=24, stretch=-1, pinned=1)
        super().__init__(window, state, Message("Compare"), table, below, id="compare")

    def options(self) -> dict[Action, Message]:
        name = shorten(self._file.name, 30) if self._file else Message("each tree's own")
        rows = {OTHER_ROWS: Message("rows: {name}", name=name)}
        return rows | {SWAPS: ticked(self.shows_swaps, Message("swap set"))} | self.class_option()

    def other_inputs(self) -> list[tuple[str | Window, str, Model]]:
        """List the trees beside the current one, each with its place and its name."""
        stored, current = self.state.history.stored, self.state.model
        return [
            *((name, name, model) for name, model in stored.items()),
            *(
                (window, shown(window.title), model)
                for window, model in self._other_trees().items()
                if are_comparable(current, model)
            ),
        ]

    def fill(self) -> None:
        others, class_name = self.other_inputs(), self.state.class_name
        self._listed = [tree[0] for tree in others]
        trees = [(f"{CHOSEN_MARK} {_('current')}", self.state.model), *(t[1:] for t in others)]
        alone = Message("Press S to store this tree, or build another one for the same target.")
        path = self._file if others else None
        remarks = [] if path else comparison_remarks([tree[1] for tree in trees])
        self.remark.show(*remarks, *[alone] * (not others))
        self.remark.display = bool(self.remark.messages)
        current, names = trees[0][1], distinct_names([_("current"), *(t[1] for t in others)])
        rows = [at for at, tree in enumerate(trees) if path or share_test_rows(current, tree[1])]
        paired = {names[at]: trees[at][1] for at in rows}

        def work(progress: Progress) -> tuple[Grid, Comparison | None]:
            if path:
                found = compare(paired, path, class_name=class_name, progress=progress)
                return paired_grid(found), found
            own = comparison_grid(trees, class_name)
            return own, compare_test_rows(paired, class_name, progress) if rows[1:] else None

        def done(result: tuple[Grid, Comparison | None]) -> None:
            grid, self._paired = result
            self._paired_rows = rows
            self.table.stretch = None if path else -1
            self.table.show(grid)
            self.place_panes()
            self.window.tell(*self._paired.notices[:1] if self._paired else ())
            self._show_differences()

        self._paired = None
        self._show_differences()
        self.compute(work, done)

    def place_panes(self) -> None:
        super().place_panes()
        self.table.styles.height = "1fr" if self.maximised else self.table.grid.row_count + 2
        self.table.styles.max_height = "100%" if self.maximised else "50%"

    def _show_differences(self) -> None:
        """Hold the cursor's tree against the current one. From that one, take the next."""
        row, found = self.table.cursor or 1, self._paired
        self.differences.display = row in self._paired_rows and found is not None
        if found and self.differences.display:
            place = self._paired_rows.index(row)
            title = swaps_title(found.models[place])
            self.verdict.show(title if self.shows_swaps else found.verdict[place - 1])
            self.differences.show(
                (swaps_grid if self.shows_swaps else differences_grid)(found, place)
            )
            return
        advice = Message("Press d to judge them on one file, and tell a difference from noise.")
        self.verdict.show(*[advice] * bool(self._listed and not self._file))

    def on_rows_moved(self, event: GridView.Moved) -> None:
        if event.view is self.table:
            self._show_differences()

    def action_swaps(self) -> None:
        self.shows_swaps = not self.shows_swaps
        self._show_options()
        self._show_differences()

    def action_other_rows(self) -> None:
        def take(path: Path | None) -> None:
            self._file = path
            self.update()

        if self._file:
            take(None)
        else:
            open_file(self.window, Message("Compare on a file…"), take)

    @property
    def _at_cursor(self) -> str | Window | None:
        return [None, *self._listed][min(self.table.cursor, len(self._listed))]

    def why_not_switch(self) -> Message | None:
        return self.state.why_not_edit() or (IS_CURRENT if self._at_cursor is None else None)

    def action_switch(self) -> None:
        if isinstance(chosen := self._at_cursor, Window):
            self.window.desktop.bring_to_front(chosen)
        elif chosen is not None:
            self.state.switch_to(chosen)
            self.state.go_to(self.state.view.selected)

    def on_rows_activated(self, event: GridView.Activated) -> None:
        if event.view is self.table and not self.why_not_switch():
            self.action_switch()

    def why_not_forget(self) -> Message | None:
        elsewhere = Message("This tree is in a window of its own. Close that to drop it.")
        return self.why_not_switch() or (elsewhere if isinstance(self._at_cursor, Window) else None)

    def action_forget(self) -> None:
        name = str(self._at_cursor)
        question = Message("The stored tree {name} will be lost.", name=name)
        confirm(self, question, FORGET, lambda: self.state.forget(name))
