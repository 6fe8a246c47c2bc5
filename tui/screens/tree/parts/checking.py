"""Checking the tree on other rows, and a node's split against chance."""

from functools import partial

from textual.app import ComposeResult

from treewright.engine.messages import Message
from treewright.engine.tree.study.stability import Stability, split_stability

from ....actions import Action
from ....views.stability import stability_grid, stability_verdict
from ....widgets.bar_table import BarTable
from ....widgets.dialogs import Dialog
from ....widgets.labels import Caption
from .base import NODE, TREE, TreePart


class Checking(TreePart):
    ACTIONS = (
        Action(
            "check",
            Message("Check this tree on other rows"),
            "V",
            menu=TREE,
            keywords=Message("monitor drift psi validate verify backtest holds"),
        ),
        Action(
            "stability",
            Message("Stability of this node's split"),
            "I",
            menu=NODE,
            why_not="state.why_not_use_data",
            keywords=Message("bootstrap resample robust chance"),
        ),
    )

    def action_check(self) -> None:
        state = self.state
        self.window.open_window(
            "check", model=state.view.model, saved_as=state.saved_as, class_name=state.class_name
        )

    def action_stability(self) -> None:
        window, model, node = self.window, self.state.model, self.state.node_id
        command = ["stability", self.state.saved_as or "MODEL.xml", "--node", node]

        def done(found: Stability) -> None:
            window.record(stability_verdict(found), command=command)
            show = partial(window.app.push_screen, StabilityDialog(found))
            window.desktop.ask_in_turn(show, window)

        label = Message("Resampling")
        window.run_job(label, lambda p: split_stability(model, node, progress=p), done)


class StabilityDialog(Dialog):
    """Shows how often each variable wins at the node when its rows are resampled."""

    DEFAULT_CSS = """
    StabilityDialog > Panel { width: 100; }
    StabilityDialog GridView { margin-top: 1; }
    """

    def __init__(self, found: Stability) -> None:
        super().__init__(
            Message("Stability of node {node}", node=found.node), Message("Escape closes this.")
        )
        self._found = found

    def body(self) -> ComposeResult:
        yield Caption(stability_verdict(self._found))
        table = BarTable(bars=2, file_name="stability.csv", stretch=-1)
        table.show(stability_grid(self._found))
        table.styles.height = min(len(self._found.contenders) + 1, self.app.size.height - 8)
        yield table
