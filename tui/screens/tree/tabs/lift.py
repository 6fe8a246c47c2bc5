"""The gains table, with the gain, lift and cumulative lift charts."""

from treewright.engine.evaluation.gains import Gains, gains
from treewright.engine.messages import Message
from treewright.engine.progress import Progress
from treewright.engine.tree.model import SetName

from ....actions import Action
from ....delay import Delay
from ....views.charts import GAINS_CHARTS, gains_plot
from ....views.gains import gains_grid
from ....views.summary import set_label, sets_of
from ....views.text import percent
from ....widgets.chart import Chart
from ....widgets.containers import Horizontal
from ....widgets.grid_view import GridView
from ....widgets.labels import Caption
from ....widgets.window import Window
from ..state import TreeState
from .table_tab import CHOOSE_CLASS, OTHER_SET, TO_LEAF, TableTab, ticked, toggle

BOTH = toggle(
    "paints_both",
    Message("Chart train and test together"),
    "b",
    Message("overlay overfitting"),
    "why_not_use_test",
)
DECILES = toggle("by_deciles", Message("By deciles, or by leaves"), "d", Message("groups bins"))
ORDER = toggle(
    "keeps_order",
    Message("Keep the training order on test rows"),
    "o",
    Message("sort"),
    "why_not_keep_order",
)
CHART = Action(
    "next_chart",
    Message("Next chart, or none"),
    "v",
    footer=Message("chart"),
    keywords=Message("plot graph gain lift"),
)
# From this width on, the three charts stand side by side.
ROOM_FOR_ALL = 120


class LiftTab(TableTab):
    ACTIONS = (CHOOSE_CLASS, OTHER_SET, BOTH, DECILES, ORDER, CHART, TO_LEAF)
    KEYWORDS = Message("gains deciles cumulative response chart")
    DEFAULT_CSS = """
    LiftTab {
        & > GridView { height: 2fr; }
        & > Caption { height: 1; padding: 0 1; }
        & > Horizontal { height: 3fr; }
    }
    """

    def __init__(self, window: Window, state: TreeState) -> None:
        self.charts = {name: Chart() for name in GAINS_CHARTS}
        self.chart_row = Horizontal(*self.charts.values())
        table = GridView(file_name="gains.csv")
        self.reading = Caption(classes="muted")
        super().__init__(
            window, state, Message("Lift"), table, self.reading, self.chart_row, id="lift"
        )
        self.paints_both, self.by_deciles, self.keeps_order = True, False, True
        self.panes.append(self.chart_row)
        self._chart_turn = 0
        self._gains: Gains | None = None
        self._curves: list[tuple[Message, Gains]] = []
        # The charts wait for the cursor to rest, so that a held key is not slowed by them.
        self._charting = Delay(self, 0.15, self._draw_charts)

    def options(self) -> dict[Action, Message]:
        return self.class_option() | {
            OTHER_SET: self.set_state(),
            BOTH: ticked(self.paints_both, Message("both")),
            DECILES: ticked(self.by_deciles, Message("deciles")),
            ORDER: ticked(self.keeps_order, Message("train order")),
        }

    def clear(self, reason: Message) -> None:
        super().clear(reason)
        self._gains = None
        self.reading.show()

    def on_rows_moved(self) -> None:
        self._read_row()
        self._charting.restart()

    def _draw_charts(self) -> None:
        if self._gains is not None:
            for kind, chart in self.charts.items():
                chart.show(*gains_plot(kind, self._curves, self.table.cursor))

    def _read_row(self) -> None:
        if self._gains is not None and self.table.grid.row_count:
            row, class_name = self.table.cursor, self.state.class_name
            target = self.state.model.task.target.name
            self.reading.show(
                Message(
                    "Down to this row, {rows} of the rows hold {hits} of {name}.",
                    rows=percent(self._gains.cumulative_population_share[row]),
                    hits=percent(self._gains.cumulative_class_share[row]) or "–",
                    name=target if class_name is None else f"{target} = {class_name}",
                )
            )

    def fill(self) -> None:
        model, class_name, chosen = self.state.model, self.state.class_name, self.set_name
        names = sets_of(model) if self.paints_both else [chosen]
        keeps_order, by_deciles = self.keeps_order, self.by_deciles

        def work(progress: Progress) -> dict[SetName, Gains]:
            found = {name: gains(model.profiles(name), class_name, keeps_order) for name in names}
            return {name: one.deciles() if by_deciles else one for name, one in found.items()}

        def done(found: dict[SetName, Gains]) -> None:
            self._gains = found[chosen]
            self.table.show(gains_grid(self._gains, model.task.is_regression))
            self._read_row()
            # The table's own set comes first, and gets the solid line.
            order = sorted(found, key=lambda name: name != chosen)
            self._curves = [(set_label(model, name), found[name]) for name in order]
            self._draw_charts()

        self.compute(work, done)

    def on_mount(self) -> None:
        self.place_panes()

    def on_resize(self) -> None:
        self.place_panes()

    def place_panes(self) -> None:
        turns = [[name] for name in self.charts]
        if (self.size.width or self.app.size.width) >= ROOM_FOR_ALL:
            turns.insert(0, list(self.charts))
        # The last turn shows no chart, unless the charts are all that is shown.
        turns += [[]] * (self.maximised is not self.chart_row)
        wanted = turns[self._chart_turn % len(turns)]
        super().place_panes()
        self.chart_row.display = bool(wanted) and self.chart_row.display
        for name, chart in self.charts.items():
            chart.display = name in wanted

    def action_next_chart(self) -> None:
        self._chart_turn += 1
        self.place_panes()

    def why_not_keep_order(self) -> Message | None:
        return self.why_not_use_test() or (
            Message("Held-out rows always keep the training order.")
            if self.state.model.held_out
            else None
        )

    def why_not_go_to_leaf(self) -> Message | None:
        if self._gains is None or self._gains.ids is None or not len(self._gains.ids):
            return Message("This row is not a leaf of the tree.")
        return None

    def action_to_leaf(self) -> None:
        if self._gains is not None and self._gains.ids is not None:
            leaf = int(self._gains.ids[self.table.cursor])
            self.state.go_to(self.state.model.shown.index_of(leaf))

    def on_rows_activated(self) -> None:
        self.action_to_leaf()
