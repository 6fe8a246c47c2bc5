"""The Builder's actions, in groups. The window lists the groups in its `parts`."""

import secrets
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from treewright.engine.data.options import reading_flags
from treewright.engine.flags import settings_flags
from treewright.engine.messages import Message
from treewright.engine.progress import Progress
from treewright.engine.tree.settings import CRITERIA, LOOKAHEAD, Settings

from ...actions import FILE, Action, Part
from ...journal import data_argument
from ...notices import complain
from ...widgets.classes_tab import PRIORS
from ...widgets.file_dialogs import open_file
from ...widgets.sampling import offer_sample
from ...widgets.window import Window
from ..kinds import window_class
from .loading import TableLoader
from .model_tab import BUILD, TEST_FILE, VALIDATE
from .panels import BuilderPanels
from .state import NO_TABLE, BuilderState, Entries
from .validating import ValidateDialog

if TYPE_CHECKING:
    from treewright.engine.evaluation.validation import Validation
    from treewright.engine.tree.model import Model

ALGORITHM, PRIORS_MENU = Message("Algorithm"), Message("Priors")
BUILDING = Message("Building")


class BuilderPart(Part):
    def __init__(
        self, window: Window, state: BuilderState, panels: BuilderPanels, loader: TableLoader
    ) -> None:
        self.window, self.state, self.panels, self.loader = window, state, panels, loader

    def why_not_use_table(self) -> Message | None:
        return None if self.state.overview or "table" in self.window.jobs else NO_TABLE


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
        table, settings, reading = (
            self.state.overview.table,
            self.panels.settings(),
            self.state.reading,
        )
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
        table, settings, reading = (
            self.state.overview.table,
            self.panels.settings(),
            self.state.reading,
        )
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


class InputFiles(BuilderPart):
    """Chooses the files, and reads them again."""

    ACTIONS = (
        Action(
            "browse",
            Message("Training data…"),
            menu=FILE,
            args=("path",),
            keywords=Message("open load file table"),
        ),
        Action(
            "test_file",
            Message("Test file…"),
            menu=FILE,
            keywords=Message("holdout validation data"),
        ),
        Action(
            "browse",
            Message("Settings from a saved model…"),
            menu=FILE,
            args=("model",),
            why_not="why_not_use_table",
            keywords=Message("load reuse"),
        ),
        Action(
            "associate",
            Message("Find association rules in this table"),
            "a",
            menu=FILE,
            footer=Message("baskets"),
            minor=True,
            keywords=Message("market baskets apriori"),
        ),
        Action(
            "reread",
            Message("Read the data again"),
            "ctrl+r",
            menu=FILE,
            keywords=Message("reload refresh"),
        ),
    )

    def action_browse(self, name: str) -> None:
        self.panels.form.fields[name].browse()

    def action_test_file(self) -> None:
        form = self.panels.form

        def chosen(path: Path) -> None:
            form["testing"] = "test"
            form.fields["test"].pick(path)

        open_file(self.window, TEST_FILE, chosen)

    def action_associate(self) -> None:
        self.window.open_window("associations", path=self.state.path, reading=self.state.reading)

    def action_reread(self) -> None:
        self.loader.read_again(self.panels.rows)


def _pick(menu: Message, name: str, value: object, label: Message, why_not: str | None) -> Action:
    return Action(
        "pick",
        label,
        menu=menu,
        args=(name, value),
        checked="is_picked",
        why_not=why_not,
        keywords=Message("setting method"),
    )


class SettingMenus(BuilderPart):
    """Sets fields of the form from the Algorithm and Priors menus."""

    ACTIONS = (
        *(
            _pick(
                ALGORITHM,
                "criterion",
                *item,
                "why_not_use_variance" if item[0] == "variance" else "why_not_use_classes",
            )
            for item in CRITERIA.items()
        ),
        *(
            _pick(ALGORITHM, "lookahead", levels, Message("Look-ahead: {text}", text=label), None)
            for levels, label in LOOKAHEAD.items()
        ),
        *(_pick(PRIORS_MENU, "priors", *item, "why_not_use_classes") for item in PRIORS.items()),
    )

    def why_not_use_classes(self) -> Message | None:
        is_regression = self.panels.form.is_regression
        return Message("This needs a categorical target.") if is_regression else None

    def why_not_use_variance(self) -> Message | None:
        return None if self.panels.form.is_regression else Message("This needs a numeric target.")

    def is_picked(self, name: str, value: object) -> bool:
        form = self.panels.form
        return bool(form[name] == value) and not (name == "priors" and form.is_regression)

    def action_pick(self, name: str, value: object) -> None:
        self.panels.form.fields[name].pick(value)
        if value == "own":
            self.panels.tabs.open("classes")
