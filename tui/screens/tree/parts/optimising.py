"""Optimising the tree or a branch, and showing what that gained."""

from functools import partial
from itertools import count

from textual.app import ComposeResult

from treewright.engine.messages import Message
from treewright.engine.tree.editing.optimising import optimise
from treewright.engine.tree.model import Model

from ....actions import Action
from ....language import _, verbatim
from ....views.optimising import optimising_grid
from ....widgets.dialogs import CLOSE, Dialog
from ....widgets.labels import Caption
from .base import BRANCH, TREE, TreePart

_BETTER = Message("optimize improve better accurate boosting ceiling")


class Gains(Dialog):
    """Shows the figures before and after optimising, and the ceiling."""

    ACTIONS = (CLOSE, Action("close", Message("Close"), "enter"))

    def __init__(self, model: Model) -> None:
        hint = Message("Enter closes this. Then u undoes it, and C compares the trees.")
        super().__init__(Message("Before and after"), hint)
        self.model = model

    def body(self) -> ComposeResult:
        for line in optimising_grid(self.model).lines():
            yield Caption(verbatim(line))
        notices = list(self.model.notices)
        if self.model.settings.cv and not self.model.is_tested:
            notices.append(Message("For held-out figures, make a new pruning sequence (r)."))
        for notice in notices:
            yield Caption(notice, classes="warning" if notice in self.model.notices else "muted")


class Optimising(TreePart):
    ACTIONS = (
        Action(
            "optimise",
            Message("Optimise this branch, or at the root the tree"),
            "O",
            args=(False,),
            menu=BRANCH,
            footer=Message("optimise"),
            minor=True,
            why_not="why_not_optimise_branch",
            keywords=_BETTER,
        ),
        Action(
            "optimise",
            Message("Optimise the whole tree"),
            args=(True,),
            menu=TREE,
            why_not="state.why_not_use_data",
            keywords=_BETTER,
        ),
        Action(
            "gains",
            Message("Before and after optimising"),
            menu=TREE,
            why_not="why_not_compare",
            keywords=_BETTER,
        ),
    )

    def why_not_optimise_branch(self) -> Message | None:
        state = self.state
        is_leaf = Message("A leaf has no branch to optimise. Select a node above it.")
        reason = self.panels.why_not_use_drawing() or state.why_not_use_data()
        return reason or (is_leaf if state.is_at_leaf and state.view.selected else None)

    def action_optimise(self, is_whole: bool) -> None:
        window, state, before = self.window, self.state, self.state.model
        node_id, step = None, Message("Optimised the tree.")
        if state.view.selected and not is_whole:
            node_id = state.node_id
            step = Message("Optimised the branch of node {node}.", node=node_id)

        def done(after: Model) -> None:
            window.record(step, notices=after.notices)
            self._store_for_comparing(before)
            state.select(0 if node_id is None else before.shown.index_of(node_id))
            state.go_on_with(after)
            self.action_gains()

        work = partial(optimise, before, node_id)
        window.run_job(Message("Optimising"), lambda progress: work(progress=progress), done)

    def _store_for_comparing(self, model: Model) -> None:
        """Store the current tree, unless the user has done so."""
        stored, name = self.state.history.stored, _("before optimising")
        looks = model.full, model.step, model.labels
        if all((one.full, one.step, one.labels) != looks for one in stored.values()):
            names = (f"{name} {number}" if number > 1 else name for number in count(1))
            self.state.store(next(each for each in names if each not in stored))

    def why_not_compare(self) -> Message | None:
        is_not = Message("This tree was not optimised, or has changed since.")
        return self.state.why_not_use_model() or (None if self.state.model.optimisation else is_not)

    def action_gains(self) -> None:
        window, dialog = self.window, Gains(self.state.model)
        window.desktop.ask_in_turn(partial(window.app.push_screen, dialog), window)
