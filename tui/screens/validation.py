"""The Validation window: a tab for each of a cross-validation's four outputs."""

from collections.abc import Collection, Sequence
from pathlib import Path

from textual.app import ComposeResult

from treewright.engine.evaluation.linear import LinearModel
from treewright.engine.evaluation.validation import Validation
from treewright.engine.messages import Message
from treewright.engine.tree.model import Model

from ..actions import FILE, Action
from ..language import verbatim
from ..views.charts import folds_plot
from ..views.classification import classification_grid
from ..views.names import SAMPLING
from ..views.summary import HELD_OUT, summary_line
from ..views.table_rows import table_grid
from ..views.tree.nodes import nodes_of
from ..views.tree.outline import outline_grid
from ..views.validation import (
    LEARNERS,
    coefficients_grid,
    learners_of,
    performance_grid,
    performance_lines,
    predictions_grid,
)
from ..widgets.chart import Chart
from ..widgets.classification import ClassificationView
from ..widgets.containers import Horizontal
from ..widgets.file_dialogs import save_file
from ..widgets.grid_view import WRITING, GridView
from ..widgets.labels import Caption
from ..widgets.reporting import ask_for_report, report_action
from ..widgets.tabs import Tab, Tabs
from ..widgets.window import Window

SAVE_PREDICTIONS = Message("Save the held-out predictions…")
# The table of folds scrolls sideways rather than leave its chart fewer columns.
CHART_WIDTH = 26


class ValidationWindow(Window):
    NAME = Message("Validation")
    DEFAULT_CSS = """
    ValidationWindow {
        & Caption { padding: 0 1; }
        & Horizontal { margin: 1 0; }
        & #pooled { max-height: 35%; }
        & #coefficients { border-top: solid $border-blurred; }
    }
    """
    FIRST_FOCUS = "folds"
    ACTIONS = (
        Action(
            "open_tree",
            Message("Open the tree that was built on all rows"),
            "t",
            menu=FILE,
            footer=Message("tree"),
            why_not="why_not_open_tree",
            keywords=Message("model show"),
        ),
        Action(
            "save",
            SAVE_PREDICTIONS,
            "ctrl+s",
            menu=FILE,
            footer=Message("save"),
            keywords=Message("export write scores"),
        ),
        report_action(menu=FILE),
        Action(
            "next_measure",
            Message("Chart the next measure"),
            "v",
            footer=Message("chart"),
            panel="performance",
            keywords=Message("plot graph metric"),
        ),
    )

    def __init__(
        self, result: Validation, seen: Collection[Message] = (), command: Sequence[str] = ()
    ) -> None:
        """Open the window, and show the result's notices except those that the user has `seen`."""
        super().__init__()
        self._seen, self._command = seen, command
        self.result = result
        self._measure = 0
        self.heading, self.means = Caption(classes="heading"), Caption()
        self.folds = GridView(id="folds", file_name="performance.csv")
        self.chart = Chart()
        self.both = Horizontal(self.folds, self.chart)
        self.pooled = ClassificationView(id="pooled")
        self.model_line = Caption()
        self.outline = GridView(id="outline", file_name="outline.csv", widest=48)
        self.coefficients = GridView(id="coefficients", file_name="coefficients.csv")
        self.predictions = GridView(file_name="predictions.csv")
        self.rows = GridView(file_name="data.csv")

    def compose(self) -> ComposeResult:
        optimism = Message("The figures under Performance estimate how well this model predicts.")
        model = Caption(optimism, classes="muted"), self.model_line, self.outline, self.coefficients
        yield self.heading
        self.tabs = Tabs(
            Tab(
                Message("Performance"),
                self.means,
                self.both,
                self.pooled,
                id="performance",
                keywords=Message("confusion matrix accuracy errors"),
            ),
            Tab(Message("Model"), *model, id="model", keywords=Message("tree coefficients")),
            Tab(
                Message("Predictions"),
                self.predictions,
                id="predictions",
                keywords=Message("scores held out"),
            ),
            Tab(Message("Data"), self.rows, id="data", keywords=Message("rows table")),
        )
        yield self.tabs

    def on_mount(self) -> None:
        self.relabel()
        self.tell(*(notice for notice in self.result.notices if notice not in self._seen))

    @property
    def subject(self) -> str | None:
        return self.result.pooled.task.target.name

    @property
    def inputs(self) -> Sequence[Path | str]:
        model = self.result.model
        return model.data_paths if isinstance(model, Model) else ()

    def relabel(self) -> None:
        result, learners = self.result, learners_of(self.result)
        self.heading.show(
            Message(
                "{name} · folds: {count:,} · sampling: {sampling}",
                name=result.pooled.task.target.name,
                count=len(result.performance),
                sampling=SAMPLING[result.sampling],
            )
        )
        self.means.show(*map(verbatim, performance_lines(result)))
        self.folds.show(performance_grid(result))
        sets = [
            (LEARNERS[one.learner] if result.baseline else HELD_OUT, one.pooled) for one in learners
        ]
        self.pooled.show(classification_grid(sets))
        self.predictions.show(predictions_grid(result))
        self.rows.show(table_grid(result.examples))
        self._show_models()
        self._show_chart()
        self.on_resize()

    def _show_models(self) -> None:
        self.outline.display = self.model_line.display = self.coefficients.display = False
        for model in (one.model for one in learners_of(self.result)):
            if isinstance(model, LinearModel):
                self.coefficients.display = True
                self.coefficients.show(coefficients_grid(model))
            elif model:
                self.outline.display = self.model_line.display = True
                self.outline.show(outline_grid(nodes_of(model)))
                self.model_line.show(verbatim(summary_line(model)))

    def _show_chart(self) -> None:
        measures = list(self.result.mean)
        self.chart.show(*folds_plot(self.result, measures[self._measure % len(measures)]))

    def on_resize(self) -> None:
        room = max(self.size.width - CHART_WIDTH, 1)
        self.folds.styles.width = min(self.folds.natural_width + 1, room)
        self.pooled.styles.height = self.pooled.height_within(self.size.width)

    def action_next_measure(self) -> None:
        self._measure += 1
        self._show_chart()

    def why_not_open_tree(self) -> Message | None:
        is_linear = isinstance(self.result.model, LinearModel)
        return Message("The model is a linear regression.") if is_linear else None

    def action_open_tree(self) -> None:
        self.open_window("tree", model=self.result.model, seen=self.result.notices)

    def on_rows_activated(self, event: GridView.Activated) -> None:
        if event.view is self.outline:
            self.action_open_tree()

    def action_report(self) -> None:
        again = [*self._command, "--report"] if self._command else []
        ask_for_report(
            self, self.result, "validation.html", made_by=self._command, repeated_by=again
        )

    def action_save(self) -> None:
        def save(path: Path) -> None:
            inputs = self.desktop.inputs
            self.run_job(
                WRITING,
                lambda _: self.result.save_predictions(path, inputs),
                lambda _: self.saved(path),
            )

        save_file(self, SAVE_PREDICTIONS, save, "predictions.csv")
