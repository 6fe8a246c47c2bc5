"""Reading the Builder's table, its test file and a saved model's settings, in jobs."""

from collections.abc import Callable, Sequence
from dataclasses import fields
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from treewright.engine.associations.settings import HoldsBaskets
from treewright.engine.data.choices import Choices
from treewright.engine.data.options import ReadOptions, Sample, reading_flags
from treewright.engine.memory import TooLarge
from treewright.engine.messages import DataError, Message, TreewrightError
from treewright.engine.progress import Progress
from treewright.engine.tree.settings import Settings

from ...commands.reading import read_data, sample_flags
from ...journal import data_argument
from ...notices import attempt, complain
from ...preferences import remember_file
from ...widgets.class_parameters import ClassParameters
from ...widgets.sampling import offer_sample
from ...widgets.window import Window
from .panels import READING, BuilderPanels
from .state import NO_TABLE, BuilderState
from .variables_tab import Edit

if TYPE_CHECKING:
    from .overview import Overview

Refused = Callable[[Message], object] | None

OTHER_READING = Message("The Data tab changes how it is read. For a basket a line, press a.")
BASKETS = Message("This file seems to hold a basket on each line. To find its rules, press a.")


class TableLoader:
    def __init__(self, window: Window, state: BuilderState, panels: BuilderPanels) -> None:
        self.window, self.state, self.panels = window, state, panels
        self._waiting: list[Callable[[], object]] = []

    def _announce(self, notices: Sequence[Message]) -> None:
        if notices:
            self.window.tell(
                *notices, Message("You can change this in the Variables and Data tabs.")
            )
            # Had the user typed ahead, the notices would go by unread.
            if not self._waiting and self.window.desktop.window is self.window:
                self.state.seen.update(notices)

    def when_ready(self, then: Callable[[], object]) -> None:
        """Put off what a key asks for while the table is being read or studied."""
        self._waiting.append(then)
        self._go_on()

    def _go_on(self) -> None:
        while self._waiting and "table" not in self.window.jobs:
            attempt(self.window, self._waiting.pop(0))

    def _study(
        self,
        work: Callable[[Progress], Any],
        done: Callable[[Any], object],
        with_rows: Callable[[int | None], object] | None = None,
        refused: Refused = None,
    ) -> None:
        """Run a job on the table. `with_rows` tries it again on a sample."""

        def succeeded(result: Any) -> None:
            attempt(self.window, done, result)
            self.panels.show_table()
            self.window.changed()
            self._go_on()

        def failed(error: Exception) -> None:
            self._waiting.clear()
            if refused and isinstance(error, TreewrightError):
                refused(error.message)
                return
            if isinstance(error, HoldsBaskets) and not self.state.overview:
                self.window.tell(BASKETS)
                self.panels.show_table(BASKETS)
                return
            is_misread = (
                isinstance(error, DataError)
                and not isinstance(error, TooLarge)
                and not self.state.overview
                and self.state.path.is_file()
            )
            complain(self.window, error, *[OTHER_READING] * is_misread)
            self.panels.show_table(error.message if isinstance(error, TreewrightError) else None)
            offer_sample(self.window, error, with_rows or self.read_again)

        self.window.run_job(READING, work, succeeded, failed=failed, slot="table")

    def read_again(self, rows: int | None) -> None:
        """Read a sample of so many rows of the same file, or all of them."""
        self.read(
            self.state.path, self.state.reading, self.state.choices, self.panels.new_sample(rows)
        )

    def read(
        self, path: Path, reading: ReadOptions, choices: Choices, sample: Sample | None
    ) -> None:
        """Read a table. If that fails, the table that was open stays."""

        def work(progress: Progress) -> "tuple[Overview, list[Message]]":
            from .overview import overview_of

            table = read_data(path, reading, sample, progress)
            try:
                return overview_of(table, choices, progress), []
            except DataError as error:
                lost = Message("The choice of variables was reset. {text}", text=error.message)
                return overview_of(table, Choices(), progress), [lost]

        def done(result: "tuple[Overview, list[Message]]") -> None:
            from ...views.table_rows import table_grid

            self.state.overview, notices = result
            self.state.path, self.state.reading = path, reading
            self.panels.variables.pattern = ""
            notices += self.state.overview.summary.notices
            size = {
                "rows": len(self.state.overview.table),
                "columns": len(self.state.overview.table.names),
            }
            self.window.record(
                Message("Read {path}. Rows: {rows:,}, columns: {columns:,}.", path=path, **size),
                notices=notices,
                command=[
                    "describe",
                    data_argument(path),
                    *sample_flags(sample),
                    *reading_flags(reading),
                ],
            )
            self._announce(notices)
            remember_file(self.window.preferences, path)
            self.panels.form.show_rows(table_grid(self.state.overview.table))
            # Ahead of time, but only once the user sees that the table is there.
            self.window.call_after_refresh(self.panels.make_data_tab)
            self.read_test_file()

        if self.state.overview is None:
            self.state.path, self.state.reading, self.state.first_choices = path, reading, choices
            self.panels.show_table(READING)
        self._study(
            work, done, lambda rows: self.read(path, reading, choices, self.panels.new_sample(rows))
        )

    def change_choices(self, edit: Edit, refused: Refused = None) -> None:
        """Make an edit. If the table does not allow it, `refused` is told why, or else the user."""
        self.when_ready(lambda: self._choose(edit, refused))

    def _choose(self, edit: Edit, refused: Refused) -> None:
        from .overview import overview_of

        def done(overview: "Overview") -> None:
            earlier, self.state.overview = self.state.overview, overview
            if earlier:
                self._announce(
                    [n for n in overview.summary.notices if n not in earlier.summary.notices]
                )
            if not earlier or earlier.target != overview.target:
                self.read_test_file()

        try:
            if self.state.overview:
                self._study(
                    partial(overview_of, self.state.overview.table, edit()), done, None, refused
                )
        except TreewrightError:
            self.panels.show_table()
            raise

    def load_settings(self, path: Path) -> None:
        """Take all of a saved model's settings, or none if they do not fit the table."""
        if (current := self.state.overview) is None:
            self.window.tell(NO_TABLE)
            return

        def work(progress: Progress) -> "tuple[Settings, Overview, ClassParameters]":
            from treewright.engine.data.names import Names
            from treewright.engine.exchange.model_file.load import load_settings
            from treewright.engine.tree.describing.money import profit_by_class

            from ...widgets.weighing import parameters_of
            from .overview import overview_of

            settings = load_settings(path)
            choices = Choices(**{f.name: getattr(settings, f.name) for f in fields(Choices)})
            overview = overview_of(current.table, choices, progress)
            names = Names([*current.table.names, *dict(settings.derive)])
            ways = [(name, way) for glob, way in settings.monotone for name in names.matching(glob)]
            settings = settings.updated(monotone=ways)
            settings = settings.updated(profit=profit_by_class(overview.target, settings))
            return settings, overview, parameters_of(settings, overview.target)

        def done(result: "tuple[Settings, Overview, ClassParameters]") -> None:
            settings, self.state.overview, parameters = result
            self.state.parameters[self.state.overview.target.name] = parameters
            self.state.monotone.clear()
            self.state.monotone.update(settings.monotone)
            self.panels.form.load(settings)
            self.panels.show_money(self.state.overview)
            self.panels.money.form.load(settings, dict(settings.profit))
            self.panels.form["model"] = path
            message = Message("Took the settings of {path}.", path=path)
            self.window.record(message)
            self.window.tell(message)
            if settings.row_sample != self.panels.sample:
                self.read(
                    self.state.path, self.state.reading, self.state.choices, settings.row_sample
                )
            self.read_test_file()

        self._study(work, done)

    def read_test_file(self) -> None:
        self.state.test_totals = None
        if (
            self.state.overview
            and not self.state.overview.problem
            and self.panels.form["testing"] == "test"
            and self.panels.form["test"]
        ):
            from .overview import totals_in_test_file

            def done(totals: list[float]) -> None:
                self.state.test_totals = totals
                self.panels.show_classes()

            work = partial(
                totals_in_test_file,
                self.panels.form["test"],
                self.state.overview,
                self.state.reading,
            )
            self.window.run_job(READING, work, done, slot="test")
