"""Changing the costs, the priors and the class of interest of the tree at hand."""

from typing import Any, ClassVar

from textual.app import ComposeResult

from treewright.engine.messages import Message
from treewright.engine.progress import Progress
from treewright.engine.tree.editing import reweigh
from treewright.engine.tree.model import Model
from treewright.engine.tree.settings import Settings

from ...actions import Action
from ...widgets.classes_tab import ClassesTab
from ...widgets.dialogs import CLOSE, Dialog
from ...widgets.weighing import parameters_of, weigh
from ...widgets.window import Window
from .state import TreeState

_CHANGED = Message("Changed the priors, costs and class. The splits are as they were.")


class PriorsDialog(Dialog):
    DEFAULT_CSS = """
    PriorsDialog > Panel { width: 80; height: 24; }
    PriorsDialog ClassesTab { height: 1fr; }
    """
    ACTIONS: ClassVar[tuple[Action, ...]] = (CLOSE, Action("apply", Message("Apply"), "a ctrl+s"))

    def __init__(self, window: Window, state: TreeState) -> None:
        hint = Message("Type over a cell · p priors · c class · a apply to this tree")
        super().__init__(Message("Priors, costs and class of this tree"), hint)
        self.tree_window, self.state, settings = window, state, state.model.settings
        self.parameters = parameters_of(settings, state.model.task.target)
        self.kind: str = "own" if settings.prior else settings.priors
        self.tab = ClassesTab(self._follow)

    def body(self) -> ComposeResult:
        yield self.tab

    def on_mount(self) -> None:
        self._follow(None)

    def _keywords(self) -> dict[str, Any]:
        return self.parameters.as_settings(self.state.model.task.classes, self.kind)

    def _follow(self, kind: str | None) -> None:
        """Follow a change in the tab, which may have chosen another kind of priors."""
        if kind == "own" and not self.parameters.priors:
            self.tab.adopt_priors()
        self.kind = kind or self.kind
        task, test = self.state.model.task, self.state.model.shown.test
        totals, own = task.totals.tolist(), self.parameters.priors if self.kind == "own" else {}
        tested = test.counts[0, : len(totals)].tolist() if test else None
        weighing = weigh(
            task.target, totals, lambda: Settings(**self._keywords(), sample=0), own, tested
        )
        self.tab.show(task.classes, totals, self.parameters, weighing, self.kind)
        self.say_below(None)

    def action_apply(self) -> None:
        window, state, before = self.tree_window, self.state, self.state.model

        def work(progress: Progress) -> Model:
            return reweigh(before, progress, **self._keywords())

        def done(after: Model) -> None:
            self.action_close()
            window.record(_CHANGED)
            state.go_on_with(after)
            if after.task.class_of_interest != before.task.class_of_interest:
                state.set_look(label=after.task.class_of_interest)
            window.tell(_CHANGED)

        if self.tab.confirm():
            window.compute(work, done, failed=self.refuse)
