"""What a Tree window holds: its history, stored trees, selection and file.

Nothing here knows Textual. Every change is reported to the observer, which is the window.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Protocol

from treewright.engine.messages import Message, ModelError
from treewright.engine.tree.editing.history import History
from treewright.engine.tree.model import Model
from treewright.engine.tree.predictor import Predictor
from treewright.engine.tree.settings import Settings
from treewright.engine.tree.strategy.pricing import MONEY

from .view_state import ViewState

READ_ONLY = Message("This tree comes from another tool. It can be viewed and can score data.")
NO_DATA = Message("This needs the rows that the tree was built on. Attach its data.")
NO_SEQUENCE = Message("The tree was edited. Make a new pruning sequence first.")


class Observer(Protocol):
    @property
    def is_working(self) -> bool:
        """Tell whether a job is under way that will replace the model, or is saving it."""

    def selection_changed(self) -> None:
        """Follow the selected node, the folded branches and the look."""

    def model_changed(self) -> None:
        """Follow the current model, the stored trees and the file."""

    def show_tree(self) -> None:
        """Bring the drawing to the front, if another tab is there."""


class TreeState:
    def __init__(
        self,
        observer: Observer,
        model: Predictor,
        path: Path | None = None,
        stored: Mapping[str, Model] | None = None,
        left_out: Sequence[str] = (),
    ) -> None:
        """Start from a model.

        `stored` comes with recovered work, which is in no file of the user's.
        """
        self._observer = observer
        # The variables that were left out by building again from another window's tree.
        self.left_out = left_out
        self.view = ViewState(model)
        self._history = History(model) if isinstance(model, Model) else None
        # Where the model was read from or last saved, and the model that is there.
        self.path = path
        self._saved = model if path else None
        # The settings that building again, or the file, would give. Recovered work has neither.
        self._settled = (
            model.settings if isinstance(model, Model) and stored is None else Settings()
        )
        # What was last typed into the dialog that decides by profit.
        self.last_decided: tuple[str, str, str] | None = None
        if stored is not None:
            self.history.stored, self._saved = dict(stored), None

    @property
    def is_foreign(self) -> bool:
        """Tell whether the tree is another tool's. Then there is no `history` and no `model`."""
        return self._history is None

    @property
    def history(self) -> History:
        if self._history is None:
            raise ModelError("{text}", text=READ_ONLY)
        return self._history

    @property
    def model(self) -> Model:
        return self.history.current

    @property
    def node_id(self) -> int:
        return int(self.model.shown.ids[self.view.selected])

    @property
    def is_at_leaf(self) -> bool:
        return bool(self.view.nodes.is_leaf[self.view.selected])

    @property
    def class_name(self) -> str | None:
        """Give the class that is chosen for gains, the ROC curve and the class distribution."""
        classes = self.view.nodes.classes
        return classes[self.view.look.label] if classes else None

    # The selection and the look

    def select(self, node: int) -> None:
        self.view.select(node)
        self._observer.selection_changed()

    def go_to(self, node: int) -> None:
        """Select a node, and bring the drawing to the front."""
        self._observer.show_tree()
        self.select(node)

    def fold(self, folded: frozenset[int]) -> None:
        self.view.fold(folded)
        self._observer.selection_changed()

    def set_look(self, **aspects: Any) -> None:
        self.view.look = replace(self.view.look, **aspects)
        self._observer.selection_changed()

    # The history and the stored trees

    def _changed(self) -> None:
        if self.view.model is not self.model:
            self.view.show(self.model)
        self._observer.model_changed()

    def take_edit(self, edited: Model, node_id: int) -> None:
        """Go on with a model that differs from the current one only below that node."""
        self.history.edit(lambda *_: edited, node_id)
        self.view.fold(self.view.folded - {self.view.selected})
        self._changed()

    def go_on_with(self, model: Model) -> None:
        self.history.push(model)
        self._changed()

    def undo(self) -> None:
        self.history.undo()
        self._changed()

    def redo(self) -> None:
        self.history.redo()
        self._changed()

    def choose_step(self, step: int | None) -> None:
        """Show a step of the sequence. That is no edit, so undo and redo stay as they are."""
        if step != self.model.step:
            self.history.current = self.model.at_step(step)
            self._changed()

    def store(self, name: str) -> None:
        self.history.store(name)
        self._changed()

    def switch_to(self, name: str) -> None:
        self.history.switch(name)
        self._changed()

    def forget(self, name: str) -> None:
        del self.history.stored[name]
        self._changed()

    # The file

    def mark_saved(self, model: Model, path: Path) -> None:
        self.path, self._saved, self._settled = path, model, model.settings
        self._changed()

    @property
    def saved_as(self) -> Path | None:
        """Give the file, if a batch command would find in it the tree that is shown."""
        return self.path if self._saved is self.view.model else None

    @property
    def has_unsaved_edits(self) -> bool:
        if self.is_foreign:
            return False
        models = self.model, *self.history.stored.values()
        if any(map(self._has_unsaved_strategy, models)):
            return True
        saved = self._saved.full if isinstance(self._saved, Model) else None
        # Building again would not give back a tree that was optimised here.
        changed = (m for m in models if m.is_edited or (m.optimisation and not m.settings.optimise))
        return any(model.full is not saved for model in changed)

    def _has_unsaved_strategy(self, model: Model) -> bool:
        """Tell whether the model has labels or money that only this window holds."""
        saved = self._saved.labels if isinstance(self._saved, Model) else {}
        is_repriced = any(getattr(model.settings, n) != getattr(self._settled, n) for n in MONEY)
        return bool((model.labels and model.labels != saved) or (model.money and is_repriced))

    # The reasons, shared by several parts, why an action does not apply

    def why_not_use_model(self) -> Message | None:
        return READ_ONLY if self.is_foreign else None

    def why_not_edit(self) -> Message | None:
        running = Message("Work is still running.") if self._observer.is_working else None
        return self.why_not_use_model() or running

    def why_not_use_data(self) -> Message | None:
        return self.why_not_edit() or (NO_DATA if self.model.data is None else None)

    def why_not_use_sequence(self) -> Message | None:
        return self.why_not_edit() or (None if self.model.sequence else NO_SEQUENCE)

    def why_not_use_measures(self) -> Message | None:
        has_none = Message("The tree has no measures. Press $ to name some.")
        return self.why_not_use_model() or (None if self.model.money.measures else has_none)

    def why_not_use_classes(self) -> Message | None:
        return None if self.view.nodes.classes else Message("A numeric target has no classes.")
