"""The Score window: a model and a data file in, DATA.sco out, and the result on screen."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from textual.app import ComposeResult

from treewright.engine.data.identifiers import identifier_names
from treewright.engine.data.options import AUTOMATIC, ReadOptions
from treewright.engine.data.read.tables import stream_table
from treewright.engine.data.table import Table
from treewright.engine.data.values.frames import typed
from treewright.engine.exchange.model_file.load import load_model
from treewright.engine.messages import Message, TreewrightError
from treewright.engine.progress import Progress
from treewright.engine.scoring.score_file import Report
from treewright.engine.tree.predictor import Predictor

from ...actions import FILE, Action
from ...language import verbatim
from ...notices import complain
from ...views.classification import classification_grid
from ...views.scores import SCORED, score_summary, scores_grid
from ...views.summary import summary_line
from ...widgets.classification import ClassificationView
from ...widgets.data_tab import DataTab
from ...widgets.dialogs import confirm
from ...widgets.fields import Field, FileField
from ...widgets.file_dialogs import save_file
from ...widgets.grid_view import GridView
from ...widgets.labels import Caption
from ...widgets.rows import EMPTY
from ...widgets.tabs import Tab, Tabs
from ...widgets.window import Window
from .form import SCORE, ScoreForm

SCORE_INTO = Message("Score into another file…")
NO_SCORES = Message("Choose a model and a data file, then press r.")
NO_DATA = Message("Choose the data first.")
NO_TARGET = Message("The performance is shown when the data has the model's target.")
# Notices beyond these are in the Console.
SHOWN_NOTICES = 3
# So many rows show which columns are identifiers.
ROWS_FOR_IDENTIFIERS = 2_000


@dataclass(frozen=True)
class ScoreResult:
    path: Path
    report: Report
    scores: Table


class ScoreWindow(Window):
    tabs: Tabs

    NAME = SCORE
    DEFAULT_CSS = """
    ScoreWindow {
        & > Caption, & Tab > Caption { padding: 0 1; }
        & #about { height: 1; text-wrap: nowrap; text-overflow: ellipsis; }
    }
    """
    ACTIONS = (
        Action(
            "score",
            SCORE,
            "r f5 ctrl+r",
            menu=FILE,
            footer=Message("score"),
            keywords=Message("predict predictions apply classify run"),
        ),
        Action(
            "score_into",
            SCORE_INTO,
            "ctrl+s",
            menu=FILE,
            footer=Message("save as"),
            why_not="why_not_run",
            keywords=Message("export save write predictions"),
        ),
    )

    def __init__(
        self,
        model: Predictor | Path | None = None,
        saved_as: Path | None = None,
        only: str | None = None,
        likeliest: str | None = None,
    ) -> None:
        """Open the window. `saved_as` is the file of a model that is at hand already.

        For a list, `only` is a decision, and `likeliest` the class to sort by: empty for a value.
        """
        super().__init__()
        path = model if isinstance(model, Path) else saved_as
        self.model = None if isinstance(model, Path) else model
        self.reading = AUTOMATIC
        self.result: ScoreResult | None = None
        self.failure: Message | None = None
        self._written: set[Path] = set()
        self.form = ScoreForm(path, self.action_score)
        self.form.offer_choices(self.model, only, likeliest)
        # What to do once the first rows are read, since the columns to keep depend on them.
        self._when_read: Callable[[], object] | None = None
        self.about = Caption(id="about", classes="muted")
        self.summary, self.remarks = Caption(classes="heading"), Caption(classes="warning")
        self.scores = GridView(id="scores", file_name="scores.csv", empty=NO_SCORES)
        self.performance = ClassificationView(empty=NO_TARGET)
        self.preview = DataTab()

    def compose(self) -> ComposeResult:
        yield from (self.about, self.form, Caption(classes="help muted"))
        self.tabs = Tabs(
            Tab(
                Message("Scores"),
                self.summary,
                self.remarks,
                self.scores,
                id="result",
                keywords=Message("predictions results"),
            ),
            Tab(
                Message("Performance"),
                self.performance,
                id="performance",
                keywords=Message("confusion matrix accuracy errors"),
            ),
            Tab(
                Message("Data"),
                self.preview,
                id="preview",
                keywords=Message("rows preview reading separator"),
            ),
        )
        yield self.tabs

    def on_mount(self) -> None:
        # A tree from a Tree window may have no file.
        self.form.model_file.display = self.model is None
        if self.model is None and self.form.model_file.value:
            self._load(self.form.model_file.value)
        else:
            self._ask_for(self.form.data_file if self.model else self.form.model_file)
        self.relabel()

    def _ask_for(self, field: FileField) -> None:
        """Open the file dialog, since nothing can be done here without that file."""
        self.desktop.ask_in_turn(field.browse, self)

    @property
    def subject(self) -> str | None:
        return self.form.data_file.value.name if self.form.data_file.value else None

    @property
    def inputs(self) -> Sequence[Path | str]:
        built_on = self.model.data_paths if self.model else []
        return [*filter(None, (self.form.data_file.value, self.form.model_file.value)), *built_on]

    def relabel(self) -> None:
        self.about.show(*([verbatim(summary_line(self.model))] if self.model else []))
        result = self.result
        remarks = [self.failure] if self.failure else result.report.notices if result else []
        self.remarks.show(*remarks[:SHOWN_NOTICES])
        self.remarks.display, self.summary.display = bool(remarks), bool(result)
        usual = self.form.usual_output().name
        self.scores.empty = self.why_not_run() or Message("Press r to write {path}.", path=usual)
        self.scores.show(scores_grid(result.scores) if result else EMPTY)
        profiles = result.report.profiles if result else None
        self.performance.show(classification_grid([(SCORED, profiles)]) if profiles else EMPTY)
        if result:
            self.summary.show(verbatim(f"{result.path.name} · {score_summary(result.report)}"))

    def on_field_changed(self, event: Field.Changed) -> None:
        if event.field is self.form.model_file and self.form.model_file.value:
            self._load(self.form.model_file.value)
        elif event.field is self.form.data_file:
            self._show(None)
            self._read_with(AUTOMATIC)
            if self.model:
                self.form.button.focus()
        elif event.field in (self.form.only, self.form.order):
            self._show(None)

    def on_input_submitted(self) -> None:
        self.action_score()

    def on_data_tab_changed(self, event: DataTab.Changed) -> None:
        self._read_with(event.options)

    def _show(self, result: ScoreResult | None, failure: Message | None = None) -> None:
        self.drop_job("main")
        self.result, self.failure = result, failure
        self.relabel()
        self.changed()

    def _fail(self, error: Exception) -> None:
        if isinstance(error, TreewrightError):
            self._show(None, error.message)
        else:
            complain(self, error)

    def _load(self, path: Path) -> None:
        def done(model: Predictor) -> None:
            self.model = model
            self.form.offer_choices(model)
            self.form.keep_identifiers(self.model)
            self.relabel()
            self.tell(*model.notices)
            if self.form.data_file.value is None:
                self.form.data_file.focus()
                self._ask_for(self.form.data_file)

        self.model = None
        self._show(None)
        label = Message("Reading the model")
        self.run_job(label, lambda p: load_model(path, p), done, failed=self._fail, slot="model")

    def _read_with(self, reading: ReadOptions) -> None:
        """Read the first rows with these options, for the Data tab."""
        self.reading, path = reading, self.form.data_file.value
        if path is None:
            return

        def first_rows(progress: Progress) -> tuple[Table, list[str]]:
            table = next(stream_table(path, reading, progress))
            top = Table(table.frame[:ROWS_FOR_IDENTIFIERS], origin=table.origin)
            return table, identifier_names(typed(top, progress))

        def failed(error: Exception) -> None:
            self._when_read = None
            self.preview.show(None, reading)
            self._fail(error)

        def done(result: tuple[Table, list[str]]) -> None:
            table, self.form.identifiers = result
            self.preview.show(table, reading)
            self.form.keep_identifiers(self.model)
            then, self._when_read = self._when_read, None
            if then:
                then()

        self.run_job(Message("Opening"), first_rows, done, failed=failed, slot="preview")

    def why_not_run(self) -> Message | None:
        if self.model is None:
            return NO_SCORES
        return None if self.form.data_file.value else NO_DATA

    def action_score(self) -> None:
        path = self.form.usual_output()
        if self.model is None:
            self.tell(NO_SCORES)
        elif self.form.data_file.value is None:
            self.form.data_file.browse()
        elif path.exists() and path not in self._written:
            question = Message("{path} exists.", path=str(path))
            confirm(self, question, Message("Replace it"), lambda: self._score(path))
        else:
            self._score(path)

    def action_score_into(self) -> None:
        save_file(self, SCORE_INTO, self._score, self.form.usual_output())

    def _score(self, path: Path) -> None:
        assert self.model
        if "preview" in self.jobs:
            self._when_read = partial(self._score, path)
            return
        scoring, inputs = self.form.scoring(self.model, self.reading), self.desktop.inputs
        command = self.form.command(path, self.reading)

        def work(progress: Progress) -> ScoreResult:
            report = scoring.save(path, progress, inputs)
            return ScoreResult(path, report, scoring.read_back(path, progress))

        def done(result: ScoreResult) -> None:
            self._written.add(path)
            self._show(result)
            saved = Message("Saved {path}.", path=str(path))
            details = [verbatim(score_summary(result.report))]
            self.record(saved, notices=result.report.notices, command=command, details=details)
            self.tell(saved)
            self.tabs.open("result")

        self.run_job(Message("Scoring"), work, done, failed=self._fail)
