"""The Tree window, which joins the state, the panels and the parts."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from textual.app import ComposeResult

from treewright.engine.messages import Message
from treewright.engine.progress import Progress
from treewright.engine.tree.model import Model
from treewright.engine.tree.predictor import Predictor

from ...views.summary import source_name
from ...widgets.window import Window
from .data_search import DataSearch, continue_search
from .panels.layout import TREE, Panels
from .parts.arranging import Arranging
from .parts.checking import Checking
from .parts.deciding import Deciding
from .parts.editing import Editing
from .parts.files import Files
from .parts.finding import Finding
from .parts.looks import Looks
from .parts.maps import Maps
from .parts.optimising import Optimising
from .parts.pruning import Pruning
from .parts.storing import Storing
from .parts.undoing import Undoing
from .recovery_file import read_work, write_work
from .state import TreeState

# Menus, their entries and the footer list the actions in this order.
PARTS = (
    Files,
    Undoing,
    Pruning,
    Storing,
    Editing,
    Optimising,
    Deciding,
    Checking,
    Finding,
    Looks,
    Maps,
    Arranging,
)


class TreeWindow(Window):
    DEFAULT_CSS = """
    TreeWindow {
        & #stage { layers: tree map; align-horizontal: right; }
        & #floating { layer: map; background: $background; }
        & #main { width: 1fr; }
    }
    """
    NAME = TREE
    FIRST_FOCUS = "canvas"

    def __init__(
        self,
        model: Predictor,
        path: Path | None = None,
        *,
        stored: Mapping[str, Model] | None = None,
        seen: Collection[Message] = (),
        search: DataSearch | None = None,
        left_out: Sequence[str] = (),
    ) -> None:
        """Open the window, and show the model's notices except those that the user has `seen`.

        `search` has failed to find the model's data, so that the user is asked for it. `left_out`
        names the variables that this tree lacks and the tree that it was built from had.
        """
        super().__init__()
        self._seen, self._search = seen, search
        self.state = TreeState(self, model, path, stored, left_out)
        self.panels = Panels(self, self.state, self._other_trees)
        self.tabs = self.panels.tabs
        self.parts = [part(self, self.state, self.panels) for part in PARTS]

    def compose(self) -> ComposeResult:
        yield from self.panels.compose()

    def on_mount(self) -> None:
        self.panels.show_summary()
        self.panels.place()
        self.tell(*(notice for notice in self.state.view.model.notices if notice not in self._seen))
        if self._search:
            self.call_after_refresh(continue_search, self, self.state, self._search)

    def on_resize(self) -> None:
        self.panels.place()

    def on_show(self) -> None:
        # The comparison holds the trees of other windows, which may have changed meanwhile.
        self.panels.show_details()

    def on_unmount(self) -> None:
        if self.desktop.is_running and self not in self.desktop.windows:
            self.panels.close_map_window()

    def _other_trees(self) -> dict[Window, Model]:
        trees = (window for window in self.desktop.windows if isinstance(window, TreeWindow))
        return {t: t.state.model for t in trees if t is not self and not t.state.is_foreign}

    # What the state reports

    @property
    def is_working(self) -> bool:
        return "main" in self.jobs

    def selection_changed(self) -> None:
        self.panels.show_selection()

    def model_changed(self) -> None:
        self.panels.show_summary()
        self.panels.show_selection()
        self.changed()

    def show_tree(self) -> None:
        self.panels.tabs.open("tree")

    # What the desktop asks

    @property
    def subject(self) -> Message | str:
        state = self.state
        if state.path:
            return state.path.name
        name = source_name(state.view.model)
        if not state.left_out:
            return name
        return Message("without {names} · {name}", names=", ".join(state.left_out), name=name)

    @property
    def inputs(self) -> Sequence[Path | str]:
        if self.state.is_foreign:
            return [self.state.path] if self.state.path else []
        return self.state.model.data_paths

    def relabel(self) -> None:
        self.panels.show_summary()
        self.panels.show_details()

    def back(self) -> None:
        self.panels.back()

    def unsaved(self) -> Message | None:
        if self.state.has_unsaved_edits:
            return Message("A tree that was edited by hand is not saved.")
        return None

    def snapshot(self) -> Callable[[Path], object] | None:
        state = self.state
        if state.is_foreign or not (state.has_unsaved_edits or state.history.stored):
            return None
        return partial(write_work, state.model, dict(state.history.stored), state.path)

    @classmethod
    def restore(cls, path: Path, progress: Progress) -> dict[str, Any]:
        return read_work(path, progress)
