"""The tabs for the classification table, importance and variable statistics."""

from treewright.engine.evaluation.importance import permutation_importance, split_importance
from treewright.engine.evaluation.statistics import variable_statistics
from treewright.engine.messages import Message
from treewright.engine.progress import Progress
from treewright.engine.tree.model import SetName

from ....actions import Action
from ....views.charts import fit_plot
from ....views.classification import classification_grid, judged
from ....views.grid import Grid
from ....views.importance import importance_grid
from ....views.series import Plot
from ....views.statistics import statistics_grid
from ....widgets.bar_table import BarTable
from ....widgets.chart import Chart
from ....widgets.classification import ClassificationView
from ....widgets.grid_view import GridView
from ....widgets.window import Window
from ..state import TreeState
from .table_tab import CHOOSE_CLASS, SCOPE, TableTab, toggle

CLASSIFICATION, ERRORS = Message("Classification"), Message("Errors")
SHUFFLE = toggle(
    "is_shuffled", Message("By improvements, or by permutation"), "v", Message("shuffle method")
)


class ClassificationTab(TableTab):
    ACTIONS = (CHOOSE_CLASS,)
    KEYWORDS = Message("confusion matrix accuracy errors roc auc rmse performance evaluate")
    DEFAULT_CSS = "ClassificationTab > Chart { margin-top: 1; }"

    def __init__(self, window: Window, state: TreeState) -> None:
        self.chart = Chart()
        title = CLASSIFICATION if state.view.nodes.classes else ERRORS
        self.counts = ClassificationView()
        super().__init__(window, state, title, self.counts, self.chart, id="classification")
        self.panes.append(self.chart)

    def place_panes(self) -> None:
        super().place_panes()
        whole = self.counts.height_within(self.window.size.width)
        self.table.styles.height = "1fr" if self.maximised else whole
        self.table.styles.max_height = None if self.maximised else "50%"

    def options(self) -> dict[Action, Message]:
        return self.class_option()

    def fill(self) -> None:
        model, class_name = self.state.model, self.state.class_name

        def work(progress: Progress) -> tuple[Grid, Plot]:
            sets = judged(model)
            return classification_grid(sets), fit_plot(sets, class_name)

        def done(result: tuple[Grid, Plot]) -> None:
            grid, plot = result
            self.table.show(grid)
            self.place_panes()
            self.chart.show(*plot)

        self.compute(work, done)


class ImportanceTab(TableTab):
    ACTIONS = (SHUFFLE,)
    KEYWORDS = Message("features variables drivers permutation")

    def __init__(self, window: Window, state: TreeState) -> None:
        table = BarTable(file_name="importance.csv", widest=28)
        super().__init__(window, state, Message("Importance"), table, id="importance")
        self.is_shuffled = False

    def options(self) -> dict[Action, Message]:
        if self.is_shuffled:
            return {SHUFFLE: Message("by permutation: each variable shuffled in held-out rows")}
        return {SHUFFLE: Message("by improvements: summed over each variable's splits")}

    def fill(self) -> None:
        model = self.state.model
        if self.is_shuffled:
            self.compute_grid(lambda at: importance_grid(permutation_importance(model, at)))
        else:
            self.compute_grid(lambda _: importance_grid(split_importance(model)))


class StatisticsTab(TableTab):
    ACTIONS = (SCOPE,)
    KEYWORDS = Message("describe summary mean counts")

    def __init__(self, window: Window, state: TreeState) -> None:
        table = GridView(file_name="statistics.csv", widest=24)
        super().__init__(window, state, Message("Statistics"), table, id="statistics")

    def options(self) -> dict[Action, Message]:
        return {SCOPE: self.scope_state()}

    def fill(self) -> None:
        model, node_id = self.state.model, self.scope
        names: list[SetName] = ["train"] if model.shown.test is None else ["train", "test"]
        self.compute_grid(
            lambda progress: statistics_grid(
                {name: variable_statistics(model, name, node_id, progress) for name in names}
            )
        )
