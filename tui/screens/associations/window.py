"""The Associations window, which joins its state and its parts."""

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from textual import events
from textual.app import ComposeResult

from treewright.engine.associations.settings import BasketSettings
from treewright.engine.associations.sources import BasketSource
from treewright.engine.data.options import AUTOMATIC, ReadOptions
from treewright.engine.messages import Message
from treewright.engine.progress import Progress

from ...notices import attempt
from ...widgets.containers import Horizontal
from ...widgets.data_tab import DataTab
from ...widgets.fields import Field
from ...widgets.file_dialogs import shortest
from ...widgets.labels import Caption, Panel
from ...widgets.rows import Rows
from ...widgets.tabs import Tab, Tabs
from ...widgets.window import Window
from .exploring import Exploring
from .form import SettingsForm
from .loading import BasketLoader
from .mining import Mining
from .state import AssociationsState

# With this many lines, the baskets and the scatter stand below the rules too.
_TALL = 34


class AssociationsWindow(Window):
    tabs: Tabs

    DEFAULT_CSS = """
    AssociationsWindow {
        #settings { width: 54%; max-width: 64; }
        .status { height: 1; padding: 0 1; text-wrap: nowrap; text-overflow: ellipsis; }
        .help { height: 1; padding: 0 1; text-wrap: nowrap; text-overflow: ellipsis; }
        .rule { height: 3; padding: 0 1; color: $primary; }
        DataTab.-options-only { height: 5; }
        #below { height: 45%; }
        #below > Panel { width: 1fr; }
    }
    """
    NAME = Message("Associations")

    def __init__(
        self,
        path: Path | None = None,
        reading: ReadOptions = AUTOMATIC,
        kept: dict[str, Any] | None = None,
    ) -> None:
        """Open the window on a file. `kept` is what `snapshot` wrote."""
        super().__init__()
        self._kept = kept or {"form": {}, "layout": {}}
        self.state = AssociationsState(None if path is None else BasketSource(path, reading))
        self.form = SettingsForm(self.on_input_submitted)
        self.exploring = Exploring(self, self.state)
        self.loader = BasketLoader(self, self.state, self.form, self.exploring.forget_found)
        self.mining = Mining(self, self.state, self.loader, self.exploring)
        self.parts = self.mining, self.loader, self.exploring

    def compose(self) -> ComposeResult:
        loader, title = self.loader, Message("Settings")
        settings = Horizontal(Panel(title, self.form, id="settings"), loader.items)
        self.tabs = Tabs(
            Tab(
                title,
                settings,
                Caption(classes="help muted"),
                id="settings-tab",
                keywords=Message("options support confidence"),
            ),
            *self.exploring.make_tabs(),
            Tab(
                Message("Data"),
                loader.data,
                loader.lines,
                id="data-tab",
                keywords=Message("rows preview reading separator"),
            ),
            opened=self.exploring.follow,
        )
        yield self.tabs

    def on_mount(self) -> None:
        self._pristine = self.form.typed()
        self.form.retype(self._kept["form"])
        if self.state.source and (layout := self._kept["layout"]):
            self.form.show_layout(
                BasketSettings(**layout), list(filter(None, [layout["basket"], layout["item"]]))
            )
            self.state.is_layout_chosen = True
            self.call_after_refresh(attempt, self, self.loader.regather, self.state.source)
        elif self.state.source:
            self.call_after_refresh(self.loader.open, self.state.source, BasketSettings())
        else:
            self.desktop.ask_in_turn(self.loader.action_choose, self)

    def on_resize(self, event: events.Resize) -> None:
        self.exploring.below.display = event.size.height >= _TALL
        self.exploring.follow()

    # What the user does in the tabs

    def on_field_changed(self, event: Field.Changed) -> None:
        if event.field.id == "file":
            self.form.forget_names()
            self.loader.open(BasketSource(self.form.fields["file"].value), BasketSettings())
        elif event.field.id in ("layout", "basket", "item") and self.state.source:
            attempt(self, self.loader.regather, self.state.source)
        elif event.field.id in ("min_support", "min_count"):
            self.loader.show_minimum()
        self.changed()

    def on_data_tab_changed(self, event: DataTab.Changed) -> None:
        if self.state.source and self.state.source.path:
            layout = self.form.fields["layout"].value if self.state.is_layout_chosen else None
            self.loader.open(
                BasketSource(self.state.source.path, event.options), BasketSettings(layout=layout)
            )

    def on_input_submitted(self) -> None:
        attempt(self, self.mining.action_find)

    def on_listing_view_listed(self) -> None:
        self.exploring.show_statuses()

    def on_rows_moved(self, event: Rows.Moved) -> None:
        if event.view is self.exploring.rule_view:
            self.exploring.follow_soon()

    def on_rows_activated(self, event: Rows.Activated) -> None:
        if event.view is self.exploring.rule_view:
            self.tabs.open("baskets-tab")
        elif event.view is self.loader.items.bars:
            self.loader.take_count_of_item()

    # What the desktop asks

    @property
    def subject(self) -> str | None:
        return (
            Path(self.state.source.path).name
            if self.state.source and self.state.source.path
            else None
        )

    @property
    def inputs(self) -> Sequence[str]:
        return self.state.source.inputs if self.state.source else ()

    def relabel(self) -> None:
        if self.state.source:
            self.loader.show_data()

    def back(self) -> None:
        self.exploring.back()

    def snapshot(self) -> Callable[[Path], object] | None:
        """Keep only the settings, from which the rules are found anew."""
        form, source = self.form.typed(), self.state.source
        if form == self._pristine and not self.state.is_layout_chosen:
            return None
        names = (
            ("layout", "basket", "item")
            if self.state.is_layout_chosen or self.loader.items.baskets
            else ()
        )
        state = {
            "path": source and source.path and str(Path(source.path).absolute()),
            "reading": asdict(source.reading if source else AUTOMATIC),
            "form": form,
            "layout": {name: self.form.fields[name].value for name in names},
        }
        return lambda path: path.write_text(json.dumps(state))

    @classmethod
    def restore(cls, path: Path, progress: Progress) -> dict[str, Any]:
        kept = json.loads(path.read_text())
        data = kept["path"] and shortest(Path(kept["path"]))
        return {"path": data, "reading": ReadOptions(**kept["reading"]), "kept": kept}
