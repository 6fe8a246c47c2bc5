"""The rows of the data, each with its prediction and its rule."""

from treewright.engine.arrays import Integers
from treewright.engine.evaluation.scored_rows import scored_rows
from treewright.engine.messages import Message
from treewright.engine.progress import Progress

from ....actions import Action
from ....language import verbatim
from ....views.grid import Grid
from ....views.rules import scoring_grid
from ....widgets.grid_view import GridView
from ....widgets.labels import Caption
from ....widgets.window import Window
from ..state import TreeState
from .table_tab import OTHER_SET, SCOPE, TO_LEAF, TableTab, ticked, toggle, with_first_rows

ERRORS_ONLY = toggle(
    "errors_only",
    Message("Only the errors, or all rows"),
    "e",
    Message("wrong misclassified mistakes filter"),
)


class ScoringTab(TableTab):
    """Shows the rule of the cursor's row below the table, since its column may cut it short."""

    ACTIONS = (OTHER_SET, SCOPE, ERRORS_ONLY, TO_LEAF)
    KEYWORDS = Message("rows records cases fitted")
    DEFAULT_CSS = """
    ScoringTab > Caption {
        height: 25%; max-height: 8; padding: 0 1; border-top: solid $border-blurred;
    }
    """

    def __init__(self, window: Window, state: TreeState) -> None:
        self.whole = Caption()
        table = GridView(file_name="scoring.csv", widest=24)
        super().__init__(window, state, Message("Scoring"), table, self.whole, id="scoring")
        self.errors_only = False
        self._leaves: Integers | None = None

    def why_not_use_test(self) -> Message | None:
        has_none = self.state.model.shown.test is None
        return Message("This tree has no test rows.") if has_none else None

    def options(self) -> dict[Action, Message]:
        errors = Message("errors only") if self.state.class_name else Message("beyond the RMSE")
        return {
            OTHER_SET: self.set_state(),
            SCOPE: self.scope_state(),
            ERRORS_ONLY: ticked(self.errors_only, errors),
        }

    def fill(self) -> None:
        model, choices = self.state.model, (self.set_name, self.scope, self.errors_only)

        def work(progress: Progress) -> tuple[Grid, Integers]:
            scored = scored_rows(model, *choices)
            return with_first_rows(scoring_grid(model, scored), progress), scored.leaf

        def done(result: tuple[Grid, Integers]) -> None:
            grid, self._leaves = result
            self.table.stretch = len(grid.headings) - 1
            self.table.show(grid, cursor=0)
            self.on_rows_moved()

        self.compute(work, done)

    def clear(self, reason: Message) -> None:
        super().clear(reason)
        self._leaves = None
        self.whole.show()

    def on_rows_moved(self) -> None:
        if self.table.grid.row_count:
            self.whole.show(verbatim(self.table.grid.row(self.table.cursor)[-1]))

    def why_not_go_to_leaf(self) -> Message | None:
        return self.table.why_not_use_rows()

    def action_to_leaf(self) -> None:
        if self._leaves is not None and len(self._leaves):
            self.state.go_to(int(self._leaves[self.table.cursor]))

    def on_rows_activated(self) -> None:
        self.action_to_leaf()
