"""The Builder window, which joins its state, its tabs and its parts."""

import json
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from textual.app import ComposeResult

from treewright.engine.data.options import AUTOMATIC, ReadOptions
from treewright.engine.messages import Message
from treewright.engine.progress import Progress
from treewright.engine.tree.settings import Settings

from ...widgets.classes_tab import ClassesTab
from ...widgets.fields import Field
from ...widgets.file_dialogs import shortest
from ...widgets.window import Window
from .building import Building
from .loading import TableLoader
from .model_tab import ModelTab
from .panels import BuilderPanels
from .parts import InputFiles, SettingMenus
from .prepare_tab import PrepareTab
from .state import BuilderState, Entries
from .variables_tab import VariablesTab

if TYPE_CHECKING:
    from ...widgets.data_tab import DataTab


class BuilderWindow(Window):
    NAME = Message("Builder")
    FIRST_FOCUS = "target-field"

    def __init__(
        self, path: Path, reading: ReadOptions = AUTOMATIC, kept: Entries | None = None
    ) -> None:
        """Open the window on a file. `kept` is what `snapshot` wrote."""
        super().__init__()
        self._kept = kept
        self.state = BuilderState(path, reading)
        # The tabs call on the parts and the loader, which are made after them.
        self.form = ModelTab(lambda: building.action_build(), lambda: building.action_validate())
        prepare = PrepareTab(
            lambda edit, refused: self.loader.change_choices(edit, refused),
            lambda then: self.loader.when_ready(then),
        )
        variables = VariablesTab(
            lambda edit: self.loader.change_choices(edit),
            self.state.monotone,
            self.changed,
            prepare,
        )
        self.panels = BuilderPanels(
            self.state, self.form, variables, ClassesTab(self._take_classes)
        )
        self.tabs = self.panels.tabs
        self.loader: TableLoader = TableLoader(self, self.state, self.panels)
        given = self, self.state, self.panels, self.loader
        building: Building = Building(*given)
        self.parts = building, InputFiles(*given), SettingMenus(*given)

    def compose(self) -> ComposeResult:
        self.form.load(Settings())
        yield self.panels.tabs

    def on_mount(self) -> None:
        state = self.state
        state.pristine = state.last_built = self.panels.entries()
        if self._kept:
            self.form.retype(self._kept["form"])
            if "money" in self._kept:
                self.panels.money.form.retype(self._kept["money"])
            state.take_over(self._kept)
        sample = self.panels.new_sample((self._kept or {}).get("rows"))
        self.loader.read(state.path, state.reading, state.choices, sample)

    # What the user changes in the tabs

    def on_field_changed(self, event: Field.Changed) -> None:
        name = (event.field.id or "").removesuffix("-field")
        if name not in self.form.fields:
            self.changed()
            return
        value, loader, panels = self.form[name], self.loader, self.panels
        if name == "path":
            loader.read(value, AUTOMATIC, self.state.choices, None)
        elif name == "model":
            self.form["model"] = None
            loader.when_ready(partial(loader.load_settings, value))
        elif name == "target":
            loader.change_choices(partial(panels.variables.roles.with_target, value))
        elif name == "weights":
            loader.change_choices(partial(panels.variables.roles.with_weights, value))
        elif name in ("testing", "test"):
            loader.read_test_file()
        elif (name, value) == ("priors", "own") and not panels.classes_tab.parameters.priors:
            panels.classes_tab.adopt_priors()
        panels.show_classes()
        self.changed()

    def _take_classes(self, priors: str | None) -> None:
        """Follow a change in the Class parameters tab, which may have chosen other priors."""
        if priors:
            self.form.fields["priors"].pick(priors)
        self.panels.show_classes()
        self.changed()

    def on_data_tab_changed(self, event: "DataTab.Changed") -> None:
        self.loader.read(self.state.path, event.options, self.state.choices, self.panels.sample)

    def on_data_tab_sampled(self, event: "DataTab.Sampled") -> None:
        self.loader.read_again(event.rows)

    # What the desktop asks

    @property
    def subject(self) -> str:
        return self.state.path.name

    @property
    def inputs(self) -> Sequence[Path]:
        return list(filter(None, [self.state.path, self.form["test"]]))

    def relabel(self) -> None:
        self.panels.show_classes()

    def back(self) -> None:
        tabs, variables = self.panels.tabs, self.panels.variables
        if tabs.current is variables and variables.pattern:
            variables.set_filter("")
        elif tabs.current is not self.form:
            tabs.open("model")

    def unsaved(self) -> Message | None:
        if self.panels.entries() in (self.state.pristine, self.state.last_built):
            return None
        return Message("No tree has been built with these settings.")

    def snapshot(self) -> Callable[[Path], object] | None:
        if (entries := self.panels.entries()) == self.state.pristine:
            return None
        text = json.dumps({**entries, "path": str(self.state.path.absolute())})
        return lambda path: path.write_text(text)

    @classmethod
    def restore(cls, path: Path, progress: Progress) -> dict[str, Any]:
        kept = json.loads(path.read_text())
        return {"path": shortest(Path(kept["path"])), "kept": kept}
