"""The leaves best first, with their decisions, money and rules, and what those add up to."""

from dataclasses import dataclass
from functools import partial

from rich.text import Text

from treewright.engine.evaluation.segments import Segments, segments
from treewright.engine.messages import Message
from treewright.engine.progress import Progress

from ....actions import Action
from ....delay import Delay
from ....language import _, verbatim
from ....views.grid import Grid
from ....views.money import STATISTICS
from ....views.segments import profit_plot, segments_grid, totals_grid, verdict_lines
from ....widgets.chart import Chart
from ....widgets.grid_view import GridView
from ....widgets.labels import Caption
from ....widgets.window import Window
from ..state import TreeState
from ..strategy_dialogs import NAME, LabelDialog
from .table_tab import CHOOSE_CLASS, OTHER_SET, TO_LEAF, TableTab, ticked, toggle, with_first_rows

PATHS = toggle("as_paths", Message("Paths, or rules"), "v", Message("conditions"))
STATISTIC = Action(
    "next_statistic",
    Message("Measures as sums, means or shares"),
    "s",
    why_not="state.why_not_use_measures",
    keywords=Message("average total money"),
)
CHART = Action(
    "chart",
    Message("The profit chart, or the totals"),
    "g",
    why_not="why_not_chart",
    keywords=Message("plot graph cumulative peak"),
)
_label = partial(
    Action, "label", why_not="why_not_label", keywords=Message("label rename note selected leaves")
)
LABELS = (
    _label(Message("Decide…"), "d", args=("decision",), footer=Message("decide")),
    _label(NAME, "N", args=("name",), footer=Message("name")),
)
# In a narrower window, the table leaves out what the money can do without.
ROOM_FOR_ALL = 110
# In a higher tab, the chart and the totals are both shown.
ROOM_FOR_BOTH = 34


@dataclass(frozen=True)
class _Made:
    table: Segments
    grid: Grid
    totals: Grid
    verdict: list[Message]


class SegmentsTab(TableTab):
    ACTIONS = (CHOOSE_CLASS, OTHER_SET, PATHS, STATISTIC, CHART, *LABELS, TO_LEAF)
    KEYWORDS = Message("rules leaves conditions explain decisions profit money strategy")
    DEFAULT_CSS = """
    SegmentsTab {
        & > #leaves { height: 2fr; min-height: 4; }
        & > Caption { padding: 0 1; }
        & > #rule { border-top: solid $border-blurred; }
        & > #totals { border-top: solid $border-blurred; border-title-color: $text-muted; }
        & > Chart { height: 3fr; }
    }
    """

    def __init__(self, window: Window, state: TreeState) -> None:
        self.whole, self.verdict = Caption(id="rule"), Caption(classes="heading")
        self.totals, self.chart = (
            GridView(id="totals", file_name="decisions.csv"),
            Chart(),
        )
        table = GridView(id="leaves", file_name="segments.csv", pinned=1)
        more = self.whole, self.totals, self.chart, self.verdict
        super().__init__(window, state, Message("Segments"), table, *more, id="segments")
        self.as_paths = False
        # Whether the user asked for the chart. Until then, it is shown while nothing is decided.
        self._wants_chart: bool | None = None
        self._made: _Made | None = None
        # The chart waits for the cursor to rest, so that a held key is not slowed by it.
        self._charting = Delay(self, 0.15, self._draw_chart)

    # The options

    def why_not_use_test(self) -> Message | None:
        if self.state.model.held_out:
            return Message(
                "Under cross-validation a leaf has no test rows: folds have other leaves."
            )
        return super().why_not_use_test()

    def why_not_chart(self) -> Message | None:
        has_none = not self.state.model.money.has_profit
        return Message("The tree has no profit. Press $ to give one.") if has_none else None

    def options(self) -> dict[Action, Message]:
        options = self.class_option() | {OTHER_SET: self.set_state()}
        options[PATHS] = ticked(self.as_paths, Message("paths"))
        if not self.state.why_not_use_measures():
            statistic = self.state.view.look.statistic
            words = {"sum": Message("sums"), "mean": Message("means"), "share": Message("shares")}
            options[STATISTIC] = words[statistic]
        if not self.why_not_chart():
            options[CHART] = ticked(self._shows_chart, Message("chart"))
        return options

    def other_inputs(self) -> object:
        return self._is_narrow

    @property
    def _is_narrow(self) -> bool:
        return self.app.size.width < ROOM_FOR_ALL

    @property
    def _shows_chart(self) -> bool:
        if self.why_not_chart() or self._wants_chart is not None:
            return not self.why_not_chart() and bool(self._wants_chart)
        return self.size.height >= ROOM_FOR_BOTH or not self.state.model.leaf_decisions

    def action_chart(self) -> None:
        self._wants_chart = not self._shows_chart
        self.update()

    def action_next_statistic(self) -> None:
        turns = list(STATISTICS)
        now = turns.index(self.state.view.look.statistic)
        self.state.set_look(statistic=turns[(now + 1) % len(turns)])

    # Filling

    def clear(self, reason: Message) -> None:
        super().clear(reason)
        self._made = None
        self.whole.show()
        self.verdict.show()
        self.totals.show(Grid.of_rows([], []))
        self.chart.show([])

    def fill(self) -> None:
        model, class_name, statistic = (
            self.state.model,
            self.state.class_name,
            self.state.view.look.statistic,
        )
        choices = self.set_name, statistic, self.as_paths, self._is_narrow

        def work(progress: Progress) -> _Made:
            table = segments(model, class_name)
            grid = with_first_rows(segments_grid(table, *choices), progress)
            return _Made(table, grid, totals_grid(table, statistic), list(verdict_lines(table)))

        def done(made: _Made) -> None:
            self._made = made
            self.table.stretch = len(made.grid.headings) - 1
            self.table.widest = self.totals.widest = 14 if self._is_narrow and model.money else 24
            self.table.show(made.grid)
            self.totals.show(made.totals)
            title = _("Totals. The profit is that of acting on the rows")
            self.totals.border_title = Text(title if model.money.has_profit else _("Totals"))
            self.verdict.show(*made.verdict)
            self.place_panes()
            self._read_row()
            self._draw_chart()

        self.compute(work, done)

    def on_mount(self) -> None:
        self.place_panes()

    def on_resize(self) -> None:
        self.place_panes()
        self.update()

    def place_panes(self) -> None:
        self.panes = [self.table, *[self.chart] * (not self.why_not_chart())]
        if self.maximised not in self.panes:
            self.maximised = None
        super().place_panes()
        if self.maximised:
            return
        is_high, rows = self.size.height >= ROOM_FOR_BOTH, self.totals.grid.row_count
        self.chart.display = self._shows_chart
        self.totals.display = bool(rows) and (is_high or not self._shows_chart)
        self.totals.styles.height = min(rows, 8 if is_high else 6) + 2
        self.verdict.display = bool(self.verdict.messages)
        is_plain = not (self.chart.display or self.totals.display)
        self.whole.display = is_high or not self.chart.display
        self.whole.styles.height = 5 if is_plain else 3

    def on_rows_moved(self) -> None:
        self._read_row()
        self._charting.restart()

    def _read_row(self) -> None:
        """Show the cursor's rule in full, since its column may cut it short."""
        if self._made:
            self.whole.show(verbatim(self._made.grid.row(self.table.cursor)[-1]))

    def _draw_chart(self) -> None:
        if self._made and not self.why_not_chart():
            self.chart.show(*profit_plot(self._made.table, self.table.cursor))

    # The selected leaves

    def why_not_go_to_leaf(self) -> Message | None:
        return self.table.why_not_use_rows()

    def action_to_leaf(self) -> None:
        if self._made:
            self.state.go_to(int(self._made.table.leaves[self.table.cursor]))

    def on_rows_activated(self, event: GridView.Activated) -> None:
        if event.view is self.table:
            self.action_to_leaf()

    def why_not_label(self) -> Message | None:
        return self.state.why_not_edit() or self.table.why_not_use_rows()

    def action_label(self, first: str) -> None:
        if self._made:
            leaves = self._made.table.leaves[self.table.selected].tolist()
            self.app.push_screen(LabelDialog(self.window, self.state, leaves, first))
