"""Building a tree from the Builder's settings, and validating them."""

import secrets
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from treewright.engine.data.options import reading_flags
from treewright.engine.flags import settings_flags
from treewright.engine.messages import Message
from treewright.engine.progress import Progress
from treewright.engine.tree.settings import Settings

from ...actions import FILE, Action
from ...journal import data_argument
from ...notices import complain
from ...widgets.sampling import offer_sample
from ..kinds import window_class
from .model_tab import BUILD, VALIDATE
from .parts import BuilderPart
from .state import NO_TABLE, Entries
from .validating import ValidateDialog

if TYPE_CHECKING:
    from treewright.engine.evaluation.validation import Validation
    from treewright.engine.tree.model import Model

BUILDING = Message("Building")


class Building(BuilderPart):
    """Builds a tree or validates the settings, and opens a window on the result."""

    ACTIONS = (
        Action(
            "build",
            BUILD,
            "b f5",
            menu=FILE,
            footer=Message("build"),
            why_not="why_not_use_table",
            keywords=Message("train fit grow learn run model"),
        ),
        Action(
            "validate",
            VALIDATE,
            "v",
            menu=FILE,
            footer=Message("validate"),
            why_not="why_not_use_table",
            keywords=Message("cross-validation cv folds evaluate"),
        ),
    )

    def action_build(self) -> None:
        if self.panels.classes_tab.confirm():
            self.loader.when_ready(self._build)

    def action_validate(self) -> None:
        def ask() -> None:
            self.panels.settings()
            is_regression = self.panels.form.is_regression
            self.window.app.push_screen(
                ValidateDialog(self.state.how_to_validate, is_regression, self._validate)
            )

        if self.panels.classes_tab.confirm():
            self.loader.when_ready(ask)

    def _command(self, name: str, settings: Settings) -> list[str]:
        return [
            name,
            data_argument(self.state.path),
            *settings_flags(settings),
            *reading_flags(self.state.reading),
        ]

    def _draws_anew(self, then: Callable[[], object]) -> bool:
        """Draw the sample again if the seed has changed since, and go on afterwards."""
        if (sample := self.panels.settings().row_sample) == self.panels.sample:
            return False
        self.loader.read(self.state.path, self.state.reading, self.state.choices, sample)
        self.loader.when_ready(then)
        return True

    def _failed(self, again: Callable[[], object], error: Exception) -> None:
        def with_rows(rows: int | None) -> None:
            self.loader.read_again(rows)
            self.loader.when_ready(again)

        complain(self.window, error)
        offer_sample(self.window, error, with_rows)

    def _build(self) -> None:
        if self.state.overview is None:
            self.window.tell(NO_TABLE)
            return
        if self._draws_anew(self._build):
            return
        table, reading = self.state.overview.table, self.state.reading
        settings = self.panels.settings()
        command, entries = self._command("build", settings), self.panels.entries()

        def work(progress: Progress) -> "Model":
            from treewright.engine.tree.build import build_model

            window_class("tree")
            return build_model(table, settings, progress, reading=reading)

        def done(model: "Model") -> None:
            built = Message(
                "Built a tree for {name}. Leaves: {leaves:,}.",
                name=model.task.target.name,
                leaves=model.leaves,
            )
            grown = Message("Leaves before pruning: {leaves:,}.", leaves=len(model.full.leaves))
            self.window.record(built, notices=model.notices, command=command, details=[grown])
            self._finish(entries)
            self.window.open_window("tree", model=model, seen=self.state.seen)

        self.window.run_job(BUILDING, work, done, failed=partial(self._failed, self._build))

    def _validate(self, how: dict[str, Any]) -> None:
        again = partial(self._validate, how)
        if self.state.overview is None or self._draws_anew(again):
            return
        self.state.how_to_validate |= how
        table, reading = self.state.overview.table, self.state.reading
        settings = self.panels.settings()
        flags = [word for name, value in how.items() for word in (f"--{name}", str(value))]
        command, entries = self._command("validate", settings) + flags, self.panels.entries()

        def work(progress: Progress) -> "Validation":
            from treewright.engine.evaluation.validation import cross_validate

            window_class("validation")
            return cross_validate(table, settings, reading=reading, progress=progress, **how)

        def done(result: "Validation") -> None:
            validated = Message("Validated {path}.", path=self.state.path)
            self.window.record(validated, notices=result.notices, command=command)
            self._finish(entries)
            self.window.open_window(
                "validation", result=result, seen=self.state.seen, command=command
            )

        self.window.run_job(Message("Validating"), work, done, failed=partial(self._failed, again))

    def _finish(self, entries: Entries) -> None:
        is_unchanged = entries == self.panels.entries()
        if not self.window.preferences.keep_seed:
            self.panels.form["seed"] = str(secrets.randbelow(100_000))
        self.state.last_built = self.panels.entries() if is_unchanged else entries
        self.window.changed()
