"""Changing the tree at the selected node, and building again without that node's variable."""

from functools import partial

from treewright.engine.data.options import reading_flags
from treewright.engine.flags import settings_flags
from treewright.engine.messages import Message
from treewright.engine.progress import Progress
from treewright.engine.tree.editing import (
    copy_branch,
    expand_node,
    prune_node,
    rebuilt_without,
)
from treewright.engine.tree.model import Model
from treewright.engine.tree.study import Goodness, NodeStudy
from treewright.engine.tree.tree import Tree

from ....actions import Action
from ....journal import data_argument
from ..edits import edit_node
from ..priors_dialog import PriorsDialog
from ..splitting.opening import open_split_dialog
from .base import BRANCH, NODE, TREE, TreePart

_NO_SPLIT = Message("A leaf has no split.")
_GROW = Message("grow deeper")
_split = partial(Action, "expand", menu=NODE, why_not="why_not_split", keywords=_GROW)
_expand = partial(Action, "expand", menu=BRANCH, why_not="why_not_grow", keywords=_GROW)
_prune = partial(
    Action,
    "prune",
    Message("Prune"),
    "p",
    why_not="why_not_prune",
    keywords=Message("cut delete remove branch"),
)


class Editing(TreePart):
    ACTIONS = (
        _split(Message("Split one level"), "s", args=(1,), footer=Message("split")),
        _split(Message("Split automatically"), "a", args=(None,)),
        Action(
            "rank",
            Message("Goodness of split: split by hand"),
            "g",
            menu=NODE,
            footer=Message("by hand"),
            why_not="why_not_grow",
            keywords=Message("manual edit change force cut threshold bands bins rank competitors"),
        ),
        Action(
            "change",
            Message("Change the split, and keep the branch…"),
            "G",
            menu=NODE,
            why_not="why_not_change",
            keywords=Message("adjust move cut bands bins groups keep branch"),
        ),
        _prune(menu=NODE, footer=Message("prune")),
        Action(
            "leave_out",
            Message("Build again without this node's variable"),
            "D",
            menu=NODE,
            footer=Message("drop variable"),
            minor=True,
            why_not="why_not_leave_out",
            keywords=Message("drop exclude ignore remove leave out leak rebuild retrain column"),
        ),
        _expand(Message("Expand one level"), "e", args=(1,)),
        _expand(Message("Expand two levels"), "x", args=(2,)),
        _expand(Message("Expand three levels"), "X", args=(3,)),
        _expand(Message("Expand all"), "E", args=(None,)),
        _prune(menu=BRANCH),
        Action(
            "copy",
            Message("Copy the branch"),
            "y",
            menu=BRANCH,
            why_not="why_not_copy",
            keywords=Message("duplicate subtree"),
        ),
        Action(
            "paste",
            Message("Paste the branch here"),
            "v",
            menu=BRANCH,
            why_not="why_not_paste",
            keywords=Message("copy graft repeat subtree"),
        ),
        Action(
            "reweigh",
            Message("Priors, costs and class of this tree…"),
            "%",
            menu=TREE,
            why_not="why_not_reweigh",
            keywords=Message("change loss misclassification cut-off interest"),
        ),
    )
    _copied: Tree | None = None

    def why_not_grow(self) -> Message | None:
        return self.panels.why_not_use_drawing() or self.state.why_not_use_data()

    def why_not_split(self) -> Message | None:
        is_split = Message("This node is split already. Prune it first, or expand its branch.")
        return self.why_not_grow() or (None if self.state.is_at_leaf else is_split)

    def action_expand(self, levels: int | None) -> None:
        edit_node(
            self.window,
            self.state,
            lambda model, node_id, progress: expand_node(model, node_id, levels, progress),
            Message("Expanded node {node}.", node=self.state.node_id),
        )

    def action_rank(self) -> None:
        self.panels.visit("node")

    def why_not_change(self) -> Message | None:
        return self.why_not_grow() or (_NO_SPLIT if self.state.is_at_leaf else None)

    def action_change(self) -> None:
        window, state = self.window, self.state
        model, node_id = state.model, state.node_id
        variable = model.task.variables[model.shown.split_variable[state.view.selected]]

        def work(progress: Progress) -> tuple[NodeStudy, Goodness]:
            study = NodeStudy(model, node_id, progress)
            return study, next(each for each in study.ranked(progress) if each.variable is variable)

        window.compute(
            work, lambda found: open_split_dialog(window, state, *found, keep_branch=True)
        )

    def why_not_copy(self) -> Message | None:
        reason = self.panels.why_not_use_drawing() or self.state.why_not_use_model()
        return reason or (_NO_SPLIT if self.state.is_at_leaf else None)

    def action_copy(self) -> None:
        self._copied = self.state.model.shown.branch(self.state.view.selected)
        copied = Message(
            "Copied the branch of node {node}. Select another, and press v.",
            node=self.state.node_id,
        )
        self.window.tell(copied)

    def why_not_paste(self) -> Message | None:
        return self.why_not_grow() or (None if self._copied else Message("No branch was copied."))

    def action_paste(self) -> None:
        if branch := self._copied:
            names = {"source": int(branch.ids[0]), "node": self.state.node_id}
            step = Message("Copied the branch of node {source} to node {node}.", **names)
            edit_node(self.window, self.state, partial(copy_branch, source=branch), step)

    def why_not_reweigh(self) -> Message | None:
        return self.state.why_not_use_classes() or self.state.why_not_use_data()

    def action_reweigh(self) -> None:
        self.window.app.push_screen(PriorsDialog(self.window, self.state))

    def why_not_prune(self) -> Message | None:
        view = self.state.view
        is_leaf = Message("Node {node} is already a leaf.", node=view.nodes.name(view.selected))
        reason = self.panels.why_not_use_drawing() or self.state.why_not_edit()
        return reason or (is_leaf if self.state.is_at_leaf else None)

    def action_prune(self) -> None:
        step = Message("Pruned node {node}.", node=self.state.node_id)
        edit_node(self.window, self.state, lambda model, node, _: prune_node(model, node), step)

    def why_not_leave_out(self) -> Message | None:
        no_variable = Message("A leaf has no variable. Select a node that the variable splits.")
        return self.why_not_grow() or (no_variable if self.state.is_at_leaf else None)

    def action_leave_out(self) -> None:
        """Build in a new window, so that this tree stays to be compared with."""
        window, state, model = self.window, self.state, self.state.model
        name = model.task.variables[model.shown.split_variable[state.view.selected]].name

        def done(rebuilt: Model) -> None:
            built = Message("Built again without {name}.", name=name)
            window.record(built, notices=rebuilt.notices, command=_build_command(rebuilt))
            window.open_window("tree", model=rebuilt, left_out=(*state.left_out, name))
            window.tell(built, Message("Press C to compare it with the earlier tree."))

        window.run_job(Message("Building"), partial(rebuilt_without, model, name), done)


def _build_command(model: Model) -> list[str]:
    """Give the batch command that builds the model, if its rows came from a file."""
    if model.origin is None:
        return []
    flags = [*settings_flags(model.settings), *reading_flags(model.origin.options)]
    return ["build", data_argument(model.origin.path), *flags]
