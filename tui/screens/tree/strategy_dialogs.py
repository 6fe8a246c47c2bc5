"""Asking for measures and profit, for a node's name and decision, and how to decide by profit."""

from collections.abc import Callable, Sequence
from typing import Any

from textual.app import ComposeResult
from textual.widgets import Input

from treewright.engine.data.table import listing
from treewright.engine.messages import Message, TreewrightError
from treewright.engine.progress import Progress
from treewright.engine.tree.describing.labels import Label
from treewright.engine.tree.describing.money import profit_by_class
from treewright.engine.tree.model import Model
from treewright.engine.tree.strategy.deciding import decide_by_profit, label_node, without_decisions
from treewright.engine.tree.strategy.pricing import number_columns, set_money, with_hit

from ...language import _
from ...widgets.dialogs import Dialog
from ...widgets.fields import ChoiceField, Field, Form, TextField, typed_number
from ...widgets.labels import Caption
from ...widgets.money_form import MoneyForm
from ...widgets.window import Window
from .state import TreeState

MONEY = Message("Profit and measures…")
DECIDE = Message("Decide by profit…")
NAME = Message("Name and decision…")
_APPLY = Message("Enter applies, up and down move between the fields.")

Work = Callable[[Progress], Model]


class StrategyDialog(Dialog):
    """Changes the model in a job. If that is refused, its form stays, and says why."""

    DEFAULT_CSS = "StrategyDialog .help { height: 2; padding: 0 1; }"

    def __init__(
        self, window: Window, state: TreeState, title: Message, form: Form, first: Field
    ) -> None:
        super().__init__(title, _APPLY)
        self.window, self.state, self.form, self._first = window, state, form, first
        # What to do once the change is made.
        self.then: Callable[[], object] = lambda: None

    def body(self) -> ComposeResult:
        yield from (self.form, Caption(classes="help muted"))

    def on_mount(self) -> None:
        self._first.focus()

    def change(self) -> tuple[Message, Work]:
        """Read the fields. Give the step for the Console, and the work that makes the new model."""
        raise NotImplementedError

    def take(self, model: Model) -> None:
        """Go on with the new model, and let the drawing show what has changed."""
        had_decisions = self.state.model.leaf_decisions
        self.state.go_on_with(model)
        if self.state.model.leaf_decisions and not had_decisions:
            self.state.set_look(colour="decision")

    def on_input_submitted(self, event: Input.Submitted) -> None:
        def done(model: Model) -> None:
            notices = [each for each in model.notices if each not in self.state.model.notices]
            self.window.record(step, notices=notices)
            self.take(model)
            self.answer(self.then)
            if notices:
                self.window.tell(*notices)

        try:
            step, work = self.change()
        except TreewrightError as error:
            self.refuse(error)
            return
        self.say_below(Message("Working"))
        self.window.compute(work, done, failed=self.refuse, moments=2)

    def action_close(self) -> None:
        self.window.drop_job("main")
        super().action_close()


class MoneyDialog(StrategyDialog):
    def __init__(self, window: Window, state: TreeState) -> None:
        model = state.model
        form = MoneyForm(len(model.task.classes), asks_hit=True)
        numbers = list(number_columns(model.data.train)) if model.data else []
        form.set_task(model.task.classes, state.view.look.label, numbers)
        form.load(model.settings, profit_by_class(model.task.target, model.settings))
        first = form.worth if form.is_simple else form.earnings[0]
        super().__init__(window, state, MONEY, form, first)
        self.fields = form

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if event.input is self.fields.worth.input and event.value and not self.fields.cost.value:
            event.prevent_default()
            self.fields.cost.focus()

    def change(self) -> tuple[Message, Work]:
        model, keywords = self.state.model, self.fields.keywords()
        if self.fields.is_simple and keywords["profit"]:
            model = with_hit(model, self.fields.hit.value)
        step = Message("Changed the profit and the measures.")
        return step, lambda progress: set_money(model, progress, **keywords)

    def take(self, model: Model) -> None:
        super().take(model)
        if self.fields.is_simple:
            self.state.set_look(label=model.task.classes.index(self.fields.hit.value))


class DecideDialog(StrategyDialog):
    def __init__(self, window: Window, state: TreeState) -> None:
        earlier = state.last_decided or (_("act"), _("skip"), "")
        self.decision = TextField(
            Message("Leaves that pay"),
            earlier[0],
            help=Message("The decision for each leaf that earns something on its training rows."),
        )
        self.otherwise = TextField(
            Message("The others"),
            earlier[1],
            help=Message("All decisions that the tree has now are replaced."),
        )
        self.budget = TextField(
            Message("At most"),
            earlier[2],
            help=Message(
                "A budget, if there is one: a share such as 20%, or a number of the {rows:,.0f} "
                "training rows. The best leaves are taken first.",
                rows=state.model.shown.train.weight[0],
            ),
        )
        form = Form(self.decision, self.otherwise, self.budget)
        super().__init__(window, state, DECIDE, form, self.decision)

    def change(self) -> tuple[Message, Work]:
        model, typed = self.state.model, (self.decision.value, self.otherwise.value)
        text = self.budget.value.strip()
        self.state.last_decided = (*typed, text)
        budget: Any = (
            text if "%" in text else typed_number(text, self.budget.label) if text else None
        )
        return Message("Decided by profit."), lambda _: decide_by_profit(model, *typed, budget)


class LabelDialog(StrategyDialog):
    """Labels one node or several leaves. It applies only the fields that the user changes."""

    def __init__(
        self, window: Window, state: TreeState, nodes: Sequence[int], first: str = "name"
    ) -> None:
        model, tree = state.model, state.model.shown
        self.ids: list[int] = tree.ids[nodes].tolist()
        labels = {model.shown_labels.get(node_id, Label()) for node_id in self.ids}
        used = listing(sorted(set(model.decisions.tolist()) - {""})) or _("accept, refer, decline")
        described = {
            "name": (Message("Name"), Message("The segment's name in tables, scores and exports.")),
            "decision": (
                Message("Decision"),
                Message("Any text, such as {texts}. The leaves below inherit it.", texts=used),
            ),
            "note": (Message("Note"), Message("A remark for the node panel and the rules.")),
        }
        self.fields: dict[str, TextField] = {}
        for part, (label, help) in described.items():
            texts = {getattr(one, part) for one in labels}
            self.fields[part] = TextField(label, texts.pop() if len(texts) == 1 else "", help=help)
        self._before = {part: field.value for part, field in self.fields.items()}
        ways = [(False, Message("Keep their own")), (True, Message("Take this one"))]
        self.below = ChoiceField(Message("Decided leaves"), ways, True)
        node = nodes[0]
        self.below.display = bool(
            (model.decisions[node : tree.end[node]] != model.decisions[node]).any()
        )
        title = Message("Leaves: {count:,}", count=len(nodes))
        title = title if len(nodes) > 1 else Message("Node {node}", node=self.ids[0])
        form = Form(*self.fields.values(), self.below)
        super().__init__(window, state, title, form, self.fields[first])

    def change(self) -> tuple[Message, Work]:
        model = self.state.model
        texts = {
            p: field.value for p, field in self.fields.items() if field.value != self._before[p]
        }
        replaces = self.below.display and self.below.value and bool(texts.get("decision"))

        def work(progress: Progress) -> Model:
            cleared = without_decisions(model, self.ids[0]) if replaces else model
            return label_node(cleared, self.ids, **texts)

        return Message("Labelled nodes: {nodes}.", nodes=listing(map(str, self.ids), 10)), work
