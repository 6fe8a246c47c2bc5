"""Opening the split dialog on one variable of the selected node."""

from collections.abc import Callable
from functools import partial

from treewright.engine.messages import ModelError
from treewright.engine.progress import Progress
from treewright.engine.tree.study import Goodness, NodeStudy

from ....widgets.window import Window
from ..state import TreeState
from .cuts import CutDialog
from .dialog import SplitDialog
from .groups import GroupDialog
from .subject import Subject


def open_split_dialog(
    window: Window, state: TreeState, study: NodeStudy, best: Goodness, *, keep_branch: bool = False
) -> None:
    name = best.variable.name
    if best.variable.is_categorical and not best.variable.categories:
        raise ModelError("That split would leave one side without training rows.")

    def work(progress: Progress) -> Callable[[], SplitDialog]:
        # Sorted now, the rows are ready for every key in the dialog.
        study.sorted_rows(name)
        subject = Subject(window, state, study, best, study.blanks(name), keep_branch)
        if best.variable.is_categorical:
            return partial(GroupDialog, subject, study.categories(name))
        return partial(CutDialog, subject, study.curve(name, progress))

    def show(make: Callable[[], SplitDialog]) -> None:
        is_current = study.model is state.model and study.node == state.view.selected
        if is_current and window.desktop.window is window:
            window.app.push_screen(make())

    window.compute(work, show)
