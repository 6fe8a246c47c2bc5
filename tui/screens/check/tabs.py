"""The tabs that show a check: its leaves, variables, measures, periods and decisions."""

from rich.style import Style

from treewright.engine.checking.result import Check, LeafCheck
from treewright.engine.messages import Message
from treewright.engine.tree.predictor import Predictor

from ...actions import Action
from ...language import verbatim
from ...themes import palette
from ...views import check as views
from ...widgets.bar_table import BarTable
from ...widgets.chart import Chart
from ...widgets.containers import Horizontal
from ...widgets.grid_view import GridView
from ...widgets.labels import Caption
from ...widgets.rows import EMPTY
from ...widgets.tabs import Tab, Tabs

NO_ROWS = Message("Press d to choose a file of new rows, or D for a table in a database.")
NO_TARGET = Message("This needs the target, which these rows lack.")
NO_PERIODS = Message("Press b to choose a date, or another column, to check by.")


class CheckTabs(Tabs):
    """Shows a check, and below each table the details of the row at its cursor."""

    DEFAULT_CSS = """
    CheckTabs {
        & #variables, & #periods { height: auto; max-height: 45%; }
        & #rule { height: 4; }
        & #bins, & #rule { border-top: solid $border-blurred; }
    }
    """
    ACTIONS = (
        Action(
            "next_chart",
            Message("Chart the next measure"),
            "v",
            footer=Message("chart"),
            panel="by_period",
            keywords=Message("plot graph metric"),
        ),
    )

    def __init__(self, model: Predictor) -> None:
        self._model = model
        # The whole check, and what the tabs show of it: the same, or one period.
        self._whole: Check | None = None
        self._found: Check | None = None
        self._ranked: list[LeafCheck] = []
        self._chart = 0
        self.rule, self.remarks = Caption(id="rule"), Caption(classes="muted")
        self.leaves = GridView(
            id="leaves",
            file_name="leaves.csv",
            empty=NO_ROWS,
            pinned=1,
            widest=16,
            row_style=self._leaf_style,
        )
        self.variables = GridView(id="variables", file_name="variables.csv", empty=NO_ROWS)
        self.bins = BarTable(id="bins", file_name="bins.csv")
        self.measures = GridView(id="measures", file_name="measures.csv", empty=NO_ROWS)
        self.decisions = GridView(file_name="decisions.csv")
        self.periods = GridView(id="periods", file_name="periods.csv", empty=NO_PERIODS)
        self.calibration, self.chart = Chart(), Chart()
        self.notices = Caption()
        self.rule.display = self.bins.display = False
        super().__init__(
            Tab(
                Message("Leaves"),
                *(self.leaves, self.rule, self.remarks),
                id="by_leaf",
                keywords=Message("segments off rates"),
            ),
            Tab(
                Message("Variables"),
                *(self.variables, self.bins),
                id="by_variable",
                keywords=Message("psi drift shift moved"),
            ),
            Tab(
                Message("Measures"),
                Horizontal(self.measures, self.calibration),
                id="by_measure",
                keywords=Message("auc ks brier calibration"),
            ),
            Tab(
                Message("Periods"),
                *(self.periods, self.chart),
                id="by_period",
                keywords=Message("months time trend"),
            ),
            Tab(
                Message("Decisions"),
                self.decisions,
                id="by_decision",
                keywords=Message("profit money strategy"),
            ),
            Tab(Message("Notices"), self.notices, id="notices", keywords=Message("warnings")),
        )

    def show(self, whole: Check, found: Check) -> None:
        """Show a check, or the one of its periods that `found` is."""
        self._whole, self._found, self._ranked = whole, found, views.ranked_leaves(found)
        self.rule.display = True
        self.leaves.show(views.leaves_grid(found, self._ranked))
        self.remarks.show(*views.leaf_remarks(found))
        self.remarks.display = bool(found.off)
        self.variables.empty = None
        self.variables.show(views.variables_grid(found))
        self.measures.empty = NO_TARGET
        self.measures.show(views.measures_grid(found))
        self.measures.styles.width = self.measures.natural_width + 2 if found.measures else "1fr"
        self.calibration.show(*views.calibration_plot(found))
        self.calibration.display = bool(found.measures)
        self.decisions.show(views.decisions_grid(found))
        self.periods.show(views.periods_grid(whole))
        self.periods.styles.height = len(whole.periods) + 2
        self.variables.styles.height = len(found.variables) + 1
        self.notices.show(*(notices := [*views.routing_remarks(whole), *whole.notices]))
        undecided = Message("No leaf has a decision.")
        self.disable("by_decision", None if found.decisions else undecided)
        self.disable("notices", None if notices else Message("There are no notices."))
        self._show_rule()
        self._show_bins()
        self._show_chart()

    def _leaf_style(self, row: int) -> Style | None:
        return palette().warning if self._ranked[row].is_off else None

    def _show_rule(self) -> None:
        self.rule.show(verbatim(views.leaf_rule(self._model, self._ranked[self.leaves.cursor])))

    def _show_bins(self) -> None:
        chosen = self._found.variables[self.variables.cursor :][:1] if self._found else ()
        self.bins.show(views.bins_grid(chosen[0]) if chosen else EMPTY, 0)
        self.bins.display = bool(self.bins.grid.row_count)

    def _show_chart(self) -> None:
        plots = views.periods_plots(self._whole) if self._whole and self._whole.periods else []
        self.chart.display = bool(plots)
        if plots:
            self.chart.show(*plots[self._chart % len(plots)])

    def on_rows_moved(self, event: GridView.Moved) -> None:
        if event.view is self.variables:
            self._show_bins()
        elif event.view is self.leaves and self._found:
            self._show_rule()

    def action_next_chart(self) -> None:
        self._chart += 1
        self._show_chart()
